"""The best and worst among comparable games."""

from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from ..rummy.moves import Seat
from ..rummy.results import comparable, seat_results
from .db import reading
from .history import year_span
from .saved import SavedGame


class Measure(NamedTuple):
    title: str
    column: str
    best: str
    least: int | None = None
    """Below this there is nothing to boast of."""


MEASURES = (
    Measure("Best game", "full_total", "ASC"),
    Measure("Worst game", "full_total", "DESC"),
    Measure("Worst hand", "worst_hand", "DESC", 1),
    Measure("Most go-outs in a game", "go_outs", "DESC", 1),
    Measure("Biggest comeback", "comeback", "DESC", 1),
    Measure("Closest finish", "margin", "ASC"),
)


class Holder(NamedTuple):
    """Someone who shares a record, the game in which they first set it, and how often they have."""

    player: int
    name: str
    game_id: str
    played_on: date
    times: int = 1


class Record(NamedTuple):
    title: str
    value: int
    holders: list[Holder]


Filter = tuple[str, tuple[object, ...]]


def _best(connection: Connection, measure: Measure, key: str, among: Filter) -> int | None:
    value = connection.exec_driver_sql(
        f"SELECT {measure.column} FROM seat_results WHERE comparable = ? AND {measure.column} IS NOT NULL "
        f"AND {among[0]} ORDER BY {measure.column} {measure.best} LIMIT 1",
        (key, *among[1]),
    ).scalar()
    return None if value is None or (measure.least and value < measure.least) else int(value)


def _record(connection: Connection, measure: Measure, key: str, among: Filter) -> Record | None:
    if (value := _best(connection, measure, key, among)) is None:
        return None
    rows = connection.exec_driver_sql(
        f"""SELECT player, name, games.id, games.played_on, times FROM (
                SELECT player, game, min(played_on || printf('%12d', game)), count(*) AS times
                FROM seat_results WHERE comparable = ? AND {measure.column} = ? AND {among[0]}
                GROUP BY player
            ) JOIN games ON number = game JOIN players ON players.id = player
            ORDER BY games.played_on, number, folded""",
        (key, value, *among[1]),
    )
    holders = [
        Holder(player, name, game, date.fromisoformat(on), times) for player, name, game, on, times in rows
    ]
    return Record(measure.title, value, holders)


def records(key: str, year: int | None = None, player: int | None = None) -> list[Record]:
    among: Filter = ("+player = ?", (player,)) if player else ("+played_on BETWEEN ? AND ?", year_span(year))
    with reading() as connection:
        return [record for measure in MEASURES if (record := _record(connection, measure, key, among))]


def records_broken(saved: SavedGame) -> list[Record]:
    """Those that stood before this game and fell in it. Equalling one is not breaking it."""
    when = (saved.played_on.isoformat(), saved.number)
    key, results = comparable(saved.game.rules, len(saved.game.rows)), seat_results(saved.game)
    broken = []
    with reading() as connection:
        for measure in MEASURES:
            values = {r.seat: value for r in results if (value := getattr(r, measure.column)) is not None}
            old = _best(connection, measure, key, ("(+played_on, +game) < (?, ?)", when)) if values else None
            pick = min if measure.best == "ASC" else max
            if old is not None and pick(old, *values.values()) != old:
                broken.append(set_in(saved, measure.title, values, pick(values.values())))
    return broken


def set_in(saved: SavedGame, title: str, values: dict[Seat, int], best: int) -> Record:
    seats = [seat for seat, value in values.items() if value == best]
    return Record(
        title, best, [Holder(saved.players[s], saved.names[s], saved.id, saved.played_on) for s in seats]
    )
