"""The rows that history reads, derived from finished games."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, insert, select

from ..rummy import results
from ..rummy.moves import Seat
from ..rummy.replay import Game
from .db import reading, writing
from .saved import SavedGame, load
from .tables import game_results, games, hand_results, results_version, seat_results

_SEAT_COLUMNS = ("game", "played_on", "comparable", "player", *results.SeatResult._fields)


class Outcome(NamedTuple):
    """All that is kept of a finished game, worked out before any lock is taken."""

    comparable: str
    rounds: int
    seats: list[results.SeatResult]
    hands: list[tuple[int, Seat, int]]


def outcome_of(game: Game) -> Outcome:
    hands = [
        (number, seat, cell.hand)
        for number, row in enumerate(game.rows, 1)
        for seat, cell in row.items()
        if cell.hand is not None
    ]
    rounds = len(game.rows)
    return Outcome(results.comparable(game.rules, rounds), rounds, results.seat_results(game), hands)


def insert_many(
    connection: Connection, table: Table, columns: Sequence[str], rows: Iterable[tuple[object, ...]]
) -> None:
    """Straight to the driver, which is several times quicker for the rows of an import."""
    if values := list(rows):
        marks = ", ".join("?" * len(columns))
        connection.exec_driver_sql(
            f"INSERT INTO {table.name} ({', '.join(columns)}) VALUES ({marks})", values
        )


def add_results(
    connection: Connection,
    number: int,
    played_on: str,
    rule_copy: int,
    players: dict[Seat, int],
    outcome: Outcome,
) -> None:
    key = outcome.comparable
    insert_many(
        connection, game_results, game_results.c.keys(), [(number, played_on, key, rule_copy, outcome.rounds)]
    )
    seat_rows = ((number, played_on, key, players[result.seat], *result) for result in outcome.seats)
    insert_many(connection, seat_results, _SEAT_COLUMNS, seat_rows)
    hand_rows = ((number, round, players[seat], key, hand) for round, seat, hand in outcome.hands)
    insert_many(connection, hand_results, hand_results.c.keys(), hand_rows)


def replace_results(connection: Connection, saved: SavedGame) -> None:
    for table in (game_results, seat_results, hand_results):
        connection.exec_driver_sql(f"DELETE FROM {table.name} WHERE game = ?", (saved.number,))
    if saved.game.table.status == "finished" and not saved.binned:
        played_on, outcome = saved.played_on.isoformat(), outcome_of(saved.game)
        add_results(connection, saved.number, played_on, saved.rule_copy, dict(saved.players), outcome)


def bring_results_up_to_date() -> None:
    with reading() as connection:
        if connection.scalar(select(results_version.c.version)) == results.VERSION:
            return
    with writing() as connection:
        for game_id in connection.scalars(select(games.c.id)).all():
            replace_results(connection, load(connection, game_id))
        connection.execute(delete(results_version))
        connection.execute(insert(results_version).values(version=results.VERSION))
