"""Wins in a row."""

import re
from collections.abc import Iterator
from datetime import date

from sqlalchemy import Connection

from .db import reading
from .history import year_span
from .records import Filter, Holder, Record, set_in
from .saved import SavedGame

STREAK = "Longest winning streak"
SHORTEST_STREAK = 2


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


def streak_broken(saved: SavedGame) -> list[Record]:
    """The longest streak, if this game made it longer than any before."""
    when = (saved.played_on.isoformat(), saved.number)
    before: Filter = ("(played_on, game) < (?, ?)", when)
    since_last_loss = """
        SELECT count(*) FROM seat_results WHERE player = :player AND place = 1
        AND (played_on, game) < (:day, :game) AND (played_on, game) > (
            SELECT * FROM (
                SELECT played_on, game FROM seat_results WHERE player = :player AND place > 1
                AND (played_on, game) < (:day, :game) ORDER BY played_on DESC, game DESC LIMIT 1
            ) UNION ALL SELECT '', 0 LIMIT 1)"""
    streaks = {}
    with reading() as connection:
        for seat in saved.game.winners:
            known = {"player": saved.players[seat], "day": when[0], "game": when[1]}
            streaks[seat] = 1 + connection.exec_driver_sql(since_last_loss, known).scalar_one()
        best = max(streaks.values())
        if best < SHORTEST_STREAK or any("1" * best in form for _, _, form in _forms(connection, before)):
            return []
    return [set_in(saved, STREAK, streaks, best)]
