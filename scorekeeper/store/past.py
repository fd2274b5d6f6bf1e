"""Adding games that are already over: from a paper sheet, a spreadsheet or the demo."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from sqlalchemy import Connection, func, select

from ..rummy.moves import Move, Seat, new_id
from ..rummy.replay import Game, replay
from ..rummy.rules import Rules
from ..rummy.written import WrittenGame
from .db import now, writing
from .games import freeze, has_game
from .players import player_called
from .results import Outcome, add_results, insert_many, outcome_of
from .tables import games, moves, seats

_GAME_COLUMNS = (
    *("number", "id", "rule_copy", "seating", "played_on", "note", "import_id", "fingerprint"),
    *("ended_at", "revision", "status", "binned", "sent_hands"),
)


@dataclass(frozen=True)
class Finished:
    """A finished game, replayed and ready to be written, so that the lock is held for the writing alone."""

    id: str
    rules: Rules
    seating: str
    played_on: date
    note: str
    names: Mapping[Seat, str]
    moves: list[str]
    outcome: Outcome
    fingerprint: str | None = None


def finished(
    game: Game, played: Sequence[Move], names: Mapping[Seat, str], played_on: date, note: str
) -> Finished:
    bodies = [move.model_dump_json() for move in played]
    seating = game.seating.model_dump_json()
    return Finished(new_id(), game.rules, seating, played_on, note, names, bodies, outcome_of(game))


def from_sheet(written: WrittenGame) -> Finished:
    played = written.moves()
    game = replay(written.rules, written.seating, played)
    return finished(game, played, written.names, written.played_on, written.note)


def insert_finished(
    connection: Connection,
    new: Iterable[Finished],
    import_id: str | None = None,
    tick: Callable[[int], object] = bool,
) -> None:
    copies: dict[int, tuple[Rules, int]] = {}
    player = cache(lambda name: player_called(connection, name, import_id))
    at, last = now(), connection.scalar(select(func.max(games.c.number))) or 0
    for number, game in enumerate(new, last + 1):
        if id(game.rules) not in copies:
            copies[id(game.rules)] = game.rules, freeze(connection, game.rules)
        copy, played_on = copies[id(game.rules)][1], game.played_on.isoformat()
        seated = {seat: player(name) for seat, name in game.names.items()}
        row = (number, game.id, copy, game.seating, played_on, game.note, import_id, game.fingerprint)
        insert_many(connection, games, _GAME_COLUMNS, [(*row, at, new_id(), "finished", False, "{}")])
        insert_many(connection, seats, seats.c.keys(), ((number, *pair) for pair in seated.items()))
        insert_many(
            connection, moves, moves.c.keys(), ((number, n, at, body) for n, body in enumerate(game.moves, 1))
        )
        add_results(connection, number, played_on, copy, seated, game.outcome)
        tick(number - last)


def add_finished(new: Sequence[Finished]) -> None:
    """Adding an id again changes nothing."""
    with writing() as connection:
        insert_finished(connection, [game for game in new if not has_game(connection, game.id)])
