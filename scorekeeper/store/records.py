"""Standings and the record book, read from the derived rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection

from ..rummy.moves import Seat
from ..rummy.results import comparable, seat_results
from ..rummy.rules import Rules
from ..rummy.words import count, listing
from .db import reading
from .history import year_span
from .saved import SavedGame, parse_rules

SHORTEST_STREAK = 2


class Standing(NamedTuple):
    player: int
    name: str
    games: int
    wins: int
    average_place: float | None
    go_outs: int | None
    buys: int | None
    net: int | None

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None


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
STREAK = "Longest winning streak"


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


@dataclass
class Shelf:
    """Games whose points can be compared."""

    key: str
    titles: list[str]
    rules: Rules
    rounds: int
    games: int

    @property
    def label(self) -> str:
        return f"{listing(self.titles)}, {count(self.rounds, 'round')}"


def standings(year: int | None = None, player: int | None = None) -> list[Standing]:
    query = f"""
        SELECT player, name, count(place), count(*) FILTER (WHERE place = 1), avg(place),
               sum(go_outs), sum(buys), sum(net)
        FROM players CROSS JOIN seat_results ON player = id
        WHERE played_on BETWEEN ? AND ? {"AND id = ?" if player else ""} GROUP BY id"""
    with reading() as connection:
        rows = connection.exec_driver_sql(query, (*year_span(year), *filter(None, [player])))
        found = [Standing(*row) for row in rows]
    return sorted(
        found, key=lambda each: (-each.wins, -(each.win_rate or 0), each.average_place or 99, each.name)
    )


def shelves(year: int | None = None) -> list[Shelf]:
    """Most played first."""
    query = """
        SELECT comparable, body, rounds, games FROM (
            SELECT comparable, rule_copy, rounds, count(*) AS games FROM game_results
            WHERE played_on BETWEEN ? AND ? GROUP BY comparable, rule_copy, rounds
        ) JOIN rule_copies ON id = rule_copy ORDER BY id DESC"""
    found: dict[str, Shelf] = {}
    with reading() as connection:
        for key, body, rounds, games in connection.exec_driver_sql(query, year_span(year)):
            rules = parse_rules(body)
            shelf = found.setdefault(key, Shelf(key, [], rules, rounds, 0))
            shelf.games += games
            if rules.title not in shelf.titles:
                shelf.titles.append(rules.title)
    return sorted(found.values(), key=lambda shelf: -shelf.games)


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


def wins_and_losses(connection: Connection, player: int, among: Filter = ("1", ())) -> str:
    """A player's games in order, as 1 for a win and 0 for any other place."""
    query = f"""SELECT group_concat(won, '') FROM (
        SELECT place = 1 AS won FROM seat_results WHERE player = ? AND place IS NOT NULL AND {among[0]}
        ORDER BY played_on, game)"""
    return connection.exec_driver_sql(query, (player, *among[1])).scalar() or ""


def longest_run(form: str) -> int:
    return max(map(len, form.split("0")))


def _forms(connection: Connection, among: Filter) -> Iterator[tuple[int, str, str]]:
    for player, name in connection.exec_driver_sql("SELECT id, name FROM players ORDER BY folded").all():
        yield player, name, wins_and_losses(connection, player, among)


def longest_streak(year: int | None = None) -> Record | None:
    """Wins in a row among a player's own games, whatever the rules. Links to the streak's last game."""
    among: Filter = ("played_on BETWEEN ? AND ?", year_span(year))
    with reading() as connection:
        forms = list(_forms(connection, among))
        longest = max((longest_run(form) for _, _, form in forms), default=0)
        if longest < SHORTEST_STREAK:
            return None
        holders = []
        for player, name, form in forms:
            if ends := [match.end() for match in re.finditer("1" * longest, form)]:
                game_id, on = connection.exec_driver_sql(
                    f"""SELECT id, played_on FROM games WHERE number = (
                        SELECT game FROM seat_results WHERE player = ? AND place IS NOT NULL AND {among[0]}
                        ORDER BY played_on, game LIMIT 1 OFFSET ?)""",
                    (player, *among[1], ends[0] - 1),
                ).one()
                holders.append(Holder(player, name, game_id, date.fromisoformat(on), len(ends)))
    return Record(STREAK, longest, holders)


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
                broken.append(_set_in(saved, measure.title, values, pick(values.values())))
        return broken + _streak_broken(connection, saved, when)


def _set_in(saved: SavedGame, title: str, values: dict[Seat, int], best: int) -> Record:
    seats = [seat for seat, value in values.items() if value == best]
    return Record(
        title, best, [Holder(saved.players[s], saved.names[s], saved.id, saved.played_on) for s in seats]
    )


def _streak_broken(connection: Connection, saved: SavedGame, when: tuple[str, int]) -> list[Record]:
    before: Filter = ("(played_on, game) < (?, ?)", when)
    since_last_loss = """
        SELECT count(*) FROM seat_results WHERE player = :player AND place = 1
        AND (played_on, game) < (:day, :game) AND (played_on, game) > (
            SELECT * FROM (
                SELECT played_on, game FROM seat_results WHERE player = :player AND place > 1
                AND (played_on, game) < (:day, :game) ORDER BY played_on DESC, game DESC LIMIT 1
            ) UNION ALL SELECT '', 0 LIMIT 1)"""
    streaks = {}
    for seat in saved.game.winners:
        known = {"player": saved.players[seat], "day": when[0], "game": when[1]}
        streaks[seat] = 1 + connection.exec_driver_sql(since_last_loss, known).scalar_one()
    best = max(streaks.values())
    if best < SHORTEST_STREAK or any("1" * best in form for _, _, form in _forms(connection, before)):
        return []
    return [_set_in(saved, STREAK, streaks, best)]
