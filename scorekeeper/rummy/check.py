"""Whether a new move may be made. Stored moves are never checked again."""

from collections.abc import Mapping
from typing import NamedTuple

from . import moves as m
from .limits import MOST_BUYS
from .moves import Seat
from .refusal import Conflict, Refused
from .replay import Game
from .rules import FEWEST_PLAYERS, HIGHEST_HAND, MOST_PLAYERS, Rules
from .table import Round
from .words import count, listing, plural

Names = Mapping[Seat, str]
MOST_CARDS = 60


def is_duplicate(game: Game, move: m.Move) -> bool:
    """Another device has already done just this, so there is nothing to store and nothing to refuse."""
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
                and _facts(game.rules, round.score) == _facts(game.rules, move)
                and all(round.buys[seat] == number for seat, number in buys.items())
            )
    return False


def _facts(rules: Rules, score: m.Hands) -> object:
    return (
        score.out,
        score.out_known,
        {name: score.holders(name) for name in score.bonuses if score.holders(name)},
        {s: rules.count(hand) for s, hand in score.hands.items()},
    )


def check(game: Game, move: m.Move, names: Names) -> None:
    if isinstance(move, m.Undo | m.Redo):
        stack = game.done if isinstance(move, m.Undo) else game.undone
        if not stack or stack[-1].id != move.target:
            raise Refused("The game has moved on since that button was shown, so nothing was changed.")
        if isinstance(move, m.Undo) and not game.can_undo:
            raise Refused("A game copied from paper can’t be reopened. Tap a round to correct it instead.")
        return
    if isinstance(move, m.BySeat) and not isinstance(move, m.Join) and move.seat not in game.table.order:
        raise Refused("That player is not in this game.")
    match move:
        case m.Correct():
            _correction(game, move, names)
        case m.Score() if 1 <= move.round <= len(game.rows):
            raise Conflict(f"Round {move.round} was already saved with other numbers.")
        case m.Adjust():
            _adjustment(game, move)
        case m.Totals():
            _totals(game, move, names)
        case _:
            _in_play(game, _current(game, move.round), move, names)


def _current(game: Game, number: int) -> Round:
    if not game.current:
        raise Refused("This game is over. Undo its end to play on.")
    if number != game.current.number:
        raise Refused(f"That was for round {number}, but the game is in round {game.current.number}.")
    return game.current


def _in_play(game: Game, round: Round, move: m.Play, names: Names) -> None:
    buy = game.rules.words.buy
    match move:
        case m.Buy() | m.SitOut() | m.Deal() if move.seat not in round.playing:
            raise Refused(f"{names[move.seat]} is not playing this round.")
        case m.Buy() if game.buys_left(move.seat, round.number) == 0 or round.buys[move.seat] >= MOST_BUYS:
            raise Refused(f"{names[move.seat]} has no {plural(buy)} left.")
        case m.TakeBack() if not round.buys[move.seat]:
            raise Refused(f"{names[move.seat]} has no {buy} to take back.")
        case m.Score() if len(round.playing) < FEWEST_PLAYERS:
            raise Refused("A round needs two players. Bring someone back, or end the game.")
        case m.Score():
            _hands(game.rules, round, move, names)
        case m.SitOut() if len(round.playing) <= FEWEST_PLAYERS:
            raise Refused("A round needs two players, so nobody else can sit this one out.")
        case m.Leave() if move.seat in game.table.left:
            raise Refused(f"{names[move.seat]} has already left.")
        case m.Leave() if round.playing == {move.seat}:
            raise Refused(f"{names[move.seat]} is the only one playing. Finish or abandon the game instead.")
        case m.ComeBack() if move.seat in round.playing:
            raise Refused(f"{names[move.seat]} is already playing.")
        case m.Join():
            _join(game, move, names)
        case m.Reseat() if sorted(move.order) != sorted(game.table.order):
            raise Refused("Give every player a seat of their own.")
        case m.Finish() if not game.rows:
            raise Refused("No round has been scored, so nobody has won. Abandon the game instead.")


def _join(game: Game, move: m.Join, names: Names) -> None:
    if move.seat in game.table.order:
        raise Refused(f"{names[move.seat]} already has a column in this game.")
    if len(game.table.order) >= MOST_PLAYERS:
        raise Refused(f"A game has room for {MOST_PLAYERS} players.")
    if move.after is not None and move.after not in game.table.order:
        raise Refused("Choose whom the new player sits next to.")
    if move.start is not None and not game.rows:
        raise Refused("No round has been missed yet, so leave the starting total empty.")


def _adjustment(game: Game, move: m.Adjust) -> None:
    if game.table.written_totals:
        raise Refused("This game was entered by its totals. Correct those instead.")
    if not 1 <= move.round <= len(game.table.rounds):
        raise Refused(f"The game has not reached round {move.round}.")
    if move.points == 0:
        raise Refused("Say how many points to add or take off.")


def _totals(game: Game, move: m.Totals, names: Names) -> None:
    if not (game.table.written_totals or (game.seating.on_paper and move.rounds is not None)):
        raise Refused("This game’s totals come from its rounds. Tap a round to correct it.")
    if not set(move.totals) <= set(game.table.order):
        raise Refused("That player is not in this game.")
    played = len(game.rows) if move.rounds is None else move.rounds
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
        raise Conflict(f"Round {move.round} was changed on another screen in the meantime.")
    _hands(game.rules, round, move, names)
    for seat, buys in move.buys.items():
        if seat not in game.table.order:
            raise Refused("That player is not in this game.")
        most = game.buys_allowed(seat, round)
        if not 0 <= buys <= most:
            word = plural(game.rules.words.buy)
            raise Refused(f"{names[seat]} can have from 0 to {most} {word} in round {move.round}.")


def _hands(rules: Rules, round: Round, score: m.Hands, names: Names) -> None:
    holders = [seat for name in score.bonuses for seat in score.holders(name)]
    for seat in (*score.hands, score.out, *holders):
        if seat is not None and seat not in round.playing:
            raise Refused(f"{names.get(seat, 'That player')} is not playing in round {round.number}.")
    if blank := [names[seat] for seat in sorted(round.playing - {score.out, *score.hands})]:
        raise Refused(f"There is no hand yet for {listing(blank)}. A blank is not a 0.")
    for seat, hand in score.hands.items():
        if seat == score.out:
            raise Refused(f"{names[seat]} went out, and so has no hand to count.")
        check_hand(rules, hand, names[seat])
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


def queries(rules: Rules, score: m.Hands, names: Names) -> list[str]:
    """Totals to ask about once, before accepting them."""
    return [
        f"{names[seat]} has 0 but did not go out."
        if hand == 0
        else f"{hand} is an unlikely hand for {names[seat]}."
        for seat, hand in score.hands.items()
        if isinstance(hand, int) and not rules.is_likely(score.round, hand)
    ]


class Seen(NamedTuple):
    """The game as the screen that made a move had it. None is something that the screen did not say."""

    deal: str | None = None
    buys: int | None = None
    """The number that this buy, or this taking back, leaves the player with in the round."""


def check_seen(game: Game, move: m.Move, seen: Seen, names: Names) -> None:
    """Refuses what may be a double. Only the people at the table know whether it really happened twice."""
    now = game.current
    if not now or not isinstance(move, m.InRound) or move.round != now.number:
        return
    if seen.deal is not None and seen.deal != game.deal:
        raise Refused(f"Another screen has had round {now.number} dealt again since.")
    if seen.buys is None or not isinstance(move, m.Buy | m.TakeBack) or move.seat not in game.table.order:
        return
    counted, name, word = now.buys[move.seat], names[move.seat], game.rules.words.buy
    if isinstance(move, m.Buy) and counted >= seen.buys:
        raise Refused(f"Another screen has already counted {count(counted, word)} for {name} this round.")
    if isinstance(move, m.TakeBack) and counted <= seen.buys:
        raise Refused(f"Another screen has already taken back {name}’s {word}.")
