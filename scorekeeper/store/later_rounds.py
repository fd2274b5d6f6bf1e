"""The answer "They are different rounds": the rounds that only the tablet has go after the laptop's."""

from collections.abc import Iterator, Mapping

from ..rummy import Refused
from ..rummy import moves as m
from ..rummy.check import check, is_duplicate, round_facts
from ..rummy.replay import Game, replay
from .bin import TwoWays, decide, mark_as_decided
from .db import writing
from .games import LONGEST_NOTE, add_seat, editing
from .play import add_move
from .saved import load_game


def as_later_rounds(versions: TwoWays) -> list[m.Play] | None:
    """Return the other version's own moves, renumbered to follow ours, or None if they cannot."""
    ours, other = versions
    numbers = _new_numbers(ours.game, other.game)
    rounds_in_all = numbers[len(other.game.rows) + 1] - 1
    each_has_its_own = rounds_in_all > max(len(ours.game.rows), len(other.game.rows))
    same_players = ours.players.items() <= other.players.items()
    if not (each_has_its_own and same_players and ours.game.rules.values == other.game.rules.values):
        return None
    game, following = ours.game, []
    for move in _own_moves(versions, numbers):
        if is_duplicate(game, move):
            continue
        try:
            check(game, move, other.names)
        except Refused:
            return None
        following.append(move)
        game = replay(game.rules, game.seating, [*ours.moves, *following])
    return following


def _new_numbers(ours: Game, other: Game) -> dict[int, int]:
    """Return the number that each of the other's rounds gets, and so does the one that it has yet to score.

    A round that was saved once for both versions, or alike in each, keeps the number that it has in ours.
    """
    unmatched, numbers, last = dict(enumerate(_saved_rounds(ours), 1)), {}, len(ours.rows)
    for number, (score_id, hands) in enumerate(_saved_rounds(other), 1):
        twins = (each for each, saved in unmatched.items() if score_id == saved[0] or hands == saved[1])
        if twin := next(twins, None):
            del unmatched[twin]
        else:
            last += 1
        numbers[number] = twin or last
    return numbers | {len(other.rows) + 1: last + 1}


def _saved_rounds(game: Game) -> list[tuple[str, object]]:
    """Return, for each round, the id of the move that first saved it, and what it now says."""
    ids = [move.id for move in game.done if isinstance(move, m.Score)]
    facts = [round_facts(game.rules, round.score) for round in game.table.rounds if round.score]
    return list(zip(ids, facts, strict=False))


def _own_moves(versions: TwoWays, numbers: Mapping[int, int]) -> Iterator[m.Play]:
    """Yield the other version's moves, renumbered, less the rounds, buys and points that ours has too."""
    ours, other = versions
    taken_down_here = [
        move for move in ours.game.done if isinstance(move, m.Buy | m.Adjust) and move.id not in other.ids
    ]
    for move in other.game.done:
        number = numbers[move.round]
        is_in_a_round_of_ours = number <= len(ours.game.rows) and not isinstance(move, m.Correct | m.Adjust)
        if move.id in ours.ids or is_in_a_round_of_ours:
            continue
        rounds = (number, move.round) if isinstance(move, m.Adjust) else (number,)
        if twin := next(
            (each for each in taken_down_here if each.round in rounds and _alike(each, move)), None
        ):
            taken_down_here.remove(twin)
        else:
            yield move.model_copy(update={"round": number})


def _alike(one: m.Play, other: m.Play) -> bool:
    what = {"kind", "seat", "points"}
    return one.model_dump(include=what) == other.model_dump(include=what)


def keep_both(other_id: str) -> None:
    """Put the other version's rounds and its note after ours. That version then goes to the bin."""
    with writing():
        ours, other = versions = decide(other_id)
        if (following := as_later_rounds(versions)) is None:
            raise Refused("The game has moved on, so those rounds no longer fit after its own.")
        times = dict(zip((move.id for move in other.moves), other.times, strict=True))
        with editing(ours.id) as row:
            for move in following:
                if isinstance(move, m.Join):
                    add_seat(row, load_game(row), move.seat, other.names[move.seat])
                add_move(row, load_game(row), move, times[move.id].astimezone())
            row.note = "; ".join(dict.fromkeys(filter(None, [ours.note, other.note])))[:LONGEST_NOTE]
            mark_as_decided(row)
