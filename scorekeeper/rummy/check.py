"""Whether a new move may be made. Stored moves are never checked again."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from . import Refused
from . import moves as m
from .limits import MOST_BUYS
from .moves import Seat
from .replay import Game, replay
from .rules import FEWEST_PLAYERS, HIGHEST_HAND, HIGHEST_TOTAL, MOST_PLAYERS, Rules
from .table import Round, Seating
from .words import listing, plural, short_text, whole_number

Names = Mapping[Seat, str]
MOST_CARDS = 60
LONGEST_REASON = 60
_NOT_HERE = "That player is not in this game."


def is_duplicate(game: Game, move: m.Move) -> bool:
    """Return whether the game already is as this move would make it, so that there is nothing to store."""
    match move:
        case m.Undo():
            return any(play.id == move.target for play in game.undone)
        case m.Redo():
            return any(play.id == move.target for play in game.done)
        case m.Hands() if 1 <= move.round <= len(game.rows):
            round = game.table.rounds[move.round - 1]
            buys = move.buys if isinstance(move, m.Correct) else {}
            return (
                round.score is not None
                and round_facts(game.rules, round.score) == round_facts(game.rules, move)
                and all(round.buys[seat] == number for seat, number in buys.items())
            )
    return False


def round_facts(rules: Rules, score: m.Hands) -> object:
    """Return what a round's score says, in a form that is equal for two ways of entering it."""
    return (
        score.out,
        score.out_known,
        score.missed,
        {name: score.holders(name) for name in score.bonuses if score.holders(name)},
        {s: rules.count(hand) for s, hand in score.hands.items()},
    )


def check(game: Game, move: m.Move, names: Names) -> None:
    """Raise `Refused`, with the reason, unless the move may be made now."""
    if isinstance(move, m.BySeat) and not isinstance(move, m.Join) and move.seat not in game.table.order:
        raise Refused(_NOT_HERE)
    match move:
        case m.Undo() | m.Redo():
            _step(game, move)
        case m.Correct():
            _correction(game, move, names)
        case m.Score():
            _score(game, move, names)
        case m.Buy() | m.TakeBack():
            _buy(game, move, names)
        case m.Adjust():
            _adjustment(game, move)
        case m.Totals():
            _totals(game, move, names)
        case m.Join():
            _join(game, move, names)
        case _:
            _in_play(game, _current(game, move.round), move, names)


def check_stored(rules: Rules, seating: Seating, moves: Sequence[m.Move], seats: Collection[Seat]) -> Game:
    """Return the game that these moves make, if they could have been stored. They are not judged again."""
    with suppress(LookupError):
        game = replay(rules, seating, moves)
        named = {*game.table.order, *(seat for move in game.done for seat in _seats_in(move))}
        numbers = [*game.totals.values(), *(cell.points for row in game.rows for cell in row.values())]
        is_sound = all(1 <= move.round <= len(game.table.rounds) for move in game.done) and game.table.present
        if is_sound and named <= set(seats) and all(abs(number) <= HIGHEST_TOTAL for number in numbers):
            return game
    raise Refused("Scorekeeper can’t make sense of that game.")


def _seats_in(move: m.Play | m.Hands) -> list[Seat]:
    if isinstance(move, m.Hands):
        holders = [seat for name in move.bonuses for seat in move.holders(name)]
        return [*move.hands, *holders, *([] if move.out is None else [move.out])]
    return [move.seat] if isinstance(move, m.BySeat) else []


def _step(game: Game, move: m.Undo | m.Redo) -> None:
    may = game.undone[-1:] if isinstance(move, m.Redo) else _undoable(game)
    if move.target not in [each.id for each in may]:
        raise Refused("The game has moved on since that button was shown, so nothing was changed.")
    if isinstance(move, m.Undo) and not game.can_undo:
        raise Refused("A game copied from paper can’t be reopened. Edit its sheet instead.")


def _undoable(game: Game) -> list[m.Play]:
    """Return the last move, and the earlier ones that nothing rests on, which another screen may undo."""
    corrections = [round.score for round in game.table.rounds if isinstance(round.score, m.Correct)]
    small = [move for move in game.done if isinstance(move, m.Buy | m.TakeBack | m.Adjust)]
    return [*game.done[-1:], *corrections, *small]


def _score(game: Game, move: m.Score, names: Names) -> None:
    if 1 <= move.round <= len(game.rows):
        raise Refused(f"Round {move.round} was already saved with other numbers.")
    round = _current(game, move.round)
    if len(round.playing) < FEWEST_PLAYERS:
        raise Refused("A round needs two players. Bring someone back, or end the game.")
    _hands(game.rules, round, move, names)


def _buy(game: Game, move: m.Buy | m.TakeBack, names: Names) -> None:
    """Check a buy. It may be for a round that another screen saved before it came."""
    is_late = 1 <= move.round <= len(game.rows)
    round = game.table.rounds[move.round - 1] if is_late else _current(game, move.round)
    name, word, bought = names[move.seat], game.rules.words.buy, round.buys[move.seat]
    if isinstance(move, m.TakeBack):
        if not bought:
            raise Refused(f"{name} has no {word} to take back.")
    elif move.seat not in round.playing:
        raise Refused(f"{name} is not playing this round.")
    elif game.buys_left(move.seat, round.number) == 0 or bought >= MOST_BUYS:
        raise Refused(f"{name} has no {plural(word)} left.")


def _current(game: Game, number: int) -> Round:
    if not game.current:
        raise Refused("This game is over. Undo its end to play on.")
    if number != game.current.number:
        raise Refused(f"That was for round {number}, but the game is in round {game.current.number}.")
    return game.current


def _in_play(game: Game, round: Round, move: m.Play, names: Names) -> None:
    match move:
        case m.SitOut() | m.Deal() if move.seat not in round.playing:
            raise Refused(f"{names[move.seat]} is not playing this round.")
        case m.SitOut() if len(round.playing) <= FEWEST_PLAYERS:
            raise Refused("A round needs two players, so nobody else can sit this one out.")
        case m.Leave() if move.seat in game.table.left:
            raise Refused(f"{names[move.seat]} has already left.")
        case m.Leave() if round.playing == {move.seat}:
            raise Refused(f"{names[move.seat]} is the only one playing. End the game instead.")
        case m.ComeBack() if move.seat in round.playing:
            raise Refused(f"{names[move.seat]} is already playing.")
        case m.Reseat() if sorted(move.order) != sorted(game.table.order):
            raise Refused("Give every player a seat of their own.")
        case m.Finish() if not game.rows:
            raise Refused("No round has been scored, so nobody has won. Give the game up instead.")


def _join(game: Game, move: m.Join, names: Names) -> None:
    _current(game, move.round)
    if move.seat in game.table.order:
        raise Refused(f"{names[move.seat]} already has a column in this game.")
    if len(game.table.order) >= MOST_PLAYERS:
        raise Refused(f"A game has room for {MOST_PLAYERS} players.")
    if move.after is not None and move.after not in game.table.order:
        raise Refused("Choose whom the new player sits next to.")
    if move.start is not None and not game.rows:
        raise Refused("No round has been missed yet, so leave the starting total empty.")
    whole_number(str(move.start or 0), "A starting total", -HIGHEST_HAND, HIGHEST_TOTAL)


def _adjustment(game: Game, move: m.Adjust) -> None:
    if game.table.written_totals:
        raise Refused("This game was entered by its totals. Edit its sheet instead.")
    if not 1 <= move.round <= len(game.table.rounds):
        raise Refused(f"The game has not reached round {move.round}.")
    if move.points == 0:
        raise Refused("Say how many points to add or take off.")
    whole_number(str(move.points), "The points", -HIGHEST_HAND, HIGHEST_HAND)
    short_text(move.note, "The reason", LONGEST_REASON)


def _totals(game: Game, move: m.Totals, names: Names) -> None:
    if not (game.table.written_totals or (game.seating.on_paper and move.rounds is not None)):
        raise Refused("This game’s totals come from its rounds. Tap a round to correct it.")
    if not set(move.totals) <= set(game.table.order):
        raise Refused(_NOT_HERE)
    for total in move.totals.values():
        whole_number(str(total), "A total", -HIGHEST_HAND, HIGHEST_TOTAL)
    _rounds_played(game, len(game.rows) if move.rounds is None else move.rounds, move, names)


def _rounds_played(game: Game, played: int, move: m.Totals, names: Names) -> None:
    if not 1 <= played <= len(game.rules.rounds):
        raise Refused(f"A game of {game.rules.name} has from 1 to {len(game.rules.rounds)} rounds.")
    for number, row in enumerate(game.rows[played:], played + 1):
        if any(cell.hand is not None for cell in row.values()):
            raise Refused(f"Round {number} has hands in it, so the game can’t have ended before it.")
    for seat in game.table.order:
        gains_rounds = played > len(game.rows) and seat in game.table.present
        unknown = gains_rounds or any(row[seat].kind == "unknown" for row in game.rows[:played])
        if unknown and seat not in move.totals:
            raise Refused(f"Give {names[seat]}’s total: not all of the hands are known.")


def _correction(game: Game, move: m.Correct, names: Names) -> None:
    if not 1 <= move.round <= len(game.rows):
        raise Refused(f"Round {move.round} has not been scored, so there is nothing to correct.")
    round = game.table.rounds[move.round - 1]
    if round.score and round.score.id != move.replaces:
        raise Refused(f"Round {move.round} was changed on another screen in the meantime.")
    _hands(game.rules, round, move, names)
    for seat, buys in move.buys.items():
        if seat not in game.table.order:
            raise Refused(_NOT_HERE)
        most = game.buys_allowed(seat, round)
        if not 0 <= buys <= most:
            word = plural(game.rules.words.buy)
            raise Refused(f"{names[seat]} can have from 0 to {most} {word} in round {move.round}.")


def _hands(rules: Rules, round: Round, score: m.Hands, names: Names) -> None:
    for seat in _seats_in(score):
        if seat not in round.playing:
            raise Refused(f"{names.get(seat, 'That player')} is not playing in round {round.number}.")
    if blank := [names[seat] for seat in sorted(round.playing - {score.out, *score.hands})]:
        raise Refused(f"There is no hand yet for {listing(blank)}. A blank is not a 0.")
    for seat, hand in score.hands.items():
        if seat == score.out:
            raise Refused(f"{names[seat]} went out, and so has no hand to count.")
        check_hand(rules, hand, names[seat])
    for seat, typed in score.missed.items():
        if seat in round.playing or seat not in names:
            raise Refused(f"{names.get(seat, 'That player')} did not miss round {round.number}.")
        check_hand(rules, typed, names[seat])
    _bonuses(rules, score)


def _bonuses(rules: Rules, score: m.Hands) -> None:
    bonuses = {bonus.name: bonus for bonus in rules.bonuses}
    for name in score.bonuses:
        if name not in bonuses:
            raise Refused("This game has no such bonus.")
        if len(score.holders(name)) > 1 and not bonuses[name].several:
            raise Refused(f"Only one player can have “{name}” in a round.")
        if bonuses[name].others_times != 1 and set(score.holders(name)) - {score.out}:
            raise Refused(f"“{name}” belongs to whoever went out.")


def check_hand(rules: Rules, hand: m.Hand, name: str) -> None:
    if not isinstance(hand, int) and (len(hand) > MOST_CARDS or not set(hand) <= set(rules.values)):
        raise Refused(f"{name}’s hand must be up to {MOST_CARDS} of this game’s cards.")
    if not 0 <= rules.count(hand) <= HIGHEST_HAND:
        raise Refused(f"{name}’s hand must be a whole number from 0 to {HIGHEST_HAND:,}.")
