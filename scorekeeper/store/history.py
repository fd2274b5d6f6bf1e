"""Lists of past games."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, Select, exists, select

from .db import reading
from .saved import load, parse_rules
from .tables import game_results, games, players, rule_copies, seat_results, seats

PAGE = 20


class Line(NamedTuple):
    name: str
    total: int | None
    place: int | None


@dataclass(frozen=True)
class PastGame:
    id: str
    played_on: date
    title: str
    note: str
    status: str
    lines: list[Line]


class Page(NamedTuple):
    games: list[PastGame]
    more: bool


def year_span(year: int | None) -> tuple[str, str]:
    return (f"{year:04}-01-01", f"{year:04}-12-31") if year else ("0000", "9999-99")


def _listed() -> Select[*tuple[object, ...]]:
    wanted = games.c["number", "id", "played_on", "note", "status"]
    return select(*wanted, rule_copies.c.body).join_from(games, rule_copies)


def past_games(
    page: int = 1, player: int | None = None, rules: str = "", year: int | None = None, binned: bool = False
) -> Page:
    """Newest day first, and each day's games in the order played."""
    query = _listed().where(games.c.binned == binned, games.c.played_on.between(*year_span(year)))
    if not binned:
        query = query.where(games.c.status != "open")
    if player:
        query = query.where(exists().where(seats.c.player == player, seats.c.game == games.c.number))
    if rules:
        query = query.where(rule_copies.c.name == rules)
    query = query.order_by(games.c.played_on.desc(), games.c.number).offset((page - 1) * PAGE).limit(PAGE + 1)
    found = _with_lines(query)
    return Page(found[:PAGE], len(found) > PAGE)


def recent_results(how_many: int) -> list[PastGame]:
    query = _listed().where(games.c.status == "finished", games.c.binned.is_(False))
    return _with_lines(query.order_by(games.c.played_on.desc(), games.c.number.desc()).limit(how_many))


def _with_lines(query: Select[*tuple[object, ...]]) -> list[PastGame]:
    with reading() as connection:
        rows = connection.execute(query).all()
        lines = defaultdict(list)
        for number, *line in connection.execute(
            select(seat_results.c.game, players.c.name, seat_results.c.total, seat_results.c.place)
            .join_from(seat_results, players, players.c.id == seat_results.c.player)
            .where(seat_results.c.game.in_([row.number for row in rows]))
            .order_by(seat_results.c.place.nulls_last(), seat_results.c.seat)
        ):
            lines[number].append(Line(*line))
        return [
            PastGame(
                row.id,
                date.fromisoformat(row.played_on),
                parse_rules(row.body).title,
                row.note,
                row.status,
                lines[row.number] or _unplaced(connection, row.id),
            )
            for row in rows
        ]


def _unplaced(connection: Connection, game_id: str) -> list[Line]:
    saved = load(connection, game_id)
    return [Line(saved.names[seat], None, None) for seat in saved.game.table.order]


def years_played() -> list[int]:
    """Newest first. Hops from year to year along the index, so it takes no longer with more games."""
    query = """
        WITH RECURSIVE years(year) AS (
            SELECT '9999-99' UNION ALL
            SELECT (SELECT substr(played_on, 1, 4) FROM games WHERE binned = 0 AND +status != 'open'
                    AND played_on < year ORDER BY played_on DESC LIMIT 1)
            FROM years WHERE year IS NOT NULL)
        SELECT year FROM years WHERE length(year) = 4"""
    with reading() as connection:
        return [int(year) for year in connection.exec_driver_sql(query).scalars()]


def rules_played() -> list[str]:
    query = select(rule_copies.c.name).distinct().where(exists().where(games.c.rule_copy == rule_copies.c.id))
    with reading() as connection:
        return list(connection.scalars(query.order_by(rule_copies.c.name)))


def finished_ids() -> list[str]:
    """Oldest first."""
    query = select(games.c.id).join(game_results)
    with reading() as connection:
        return list(connection.scalars(query.order_by(games.c.played_on, games.c.number)))
