"""One player's years at the table."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from .db import reading
from .streaks import longest_run, wins_and_losses

RECENT_GAMES = 12


class Finish(NamedTuple):
    game_id: str
    played_on: date
    place: int


class Season(NamedTuple):
    year: int
    games: int
    wins: int
    average_place: float


class Rival(NamedTuple):
    player: int
    name: str
    ahead: int
    level: int
    behind: int


@dataclass(frozen=True)
class Career:
    recent: list[Finish]
    seasons: list[Season]
    rivals: list[Rival]
    streak: int
    longest_streak: int


def career(player: int) -> Career:
    with reading() as connection:
        run = connection.exec_driver_sql
        recent = run(
            """SELECT id, games.played_on, place FROM seat_results JOIN games ON number = game
               WHERE player = ? AND place IS NOT NULL
               ORDER BY seat_results.played_on DESC, game DESC LIMIT ?""",
            (player, RECENT_GAMES),
        ).all()
        seasons = run(
            """SELECT CAST(substr(played_on, 1, 4) AS INTEGER) AS year, count(*), sum(place = 1), avg(place)
               FROM seat_results WHERE player = ? AND place IS NOT NULL GROUP BY year ORDER BY year DESC""",
            (player,),
        ).all()
        rivals = run(
            """SELECT id, name, ahead, met - ahead - behind, behind FROM (
                   SELECT them.player, count(*) AS met, sum(me.place < them.place) AS ahead,
                          sum(me.place > them.place) AS behind
                   FROM seat_results AS me CROSS JOIN seat_results AS them ON them.game = me.game
                   WHERE me.player = ? AND them.player != me.player AND me.place > 0 AND them.place > 0
                   GROUP BY them.player
               ) JOIN players ON id = player ORDER BY met DESC, folded""",
            (player,),
        ).all()
        form = wins_and_losses(connection, player)
    return Career(
        [Finish(game_id, date.fromisoformat(on), place) for game_id, on, place in reversed(recent)],
        [Season(*row) for row in seasons],
        [Rival(*row) for row in rivals],
        len(form) - len(form.rstrip("1")),
        longest_run(form),
    )


def average_hands(player: int, key: str) -> dict[int, float]:
    """By round, over comparable games. Rounds that the player missed are not in it."""
    query = "SELECT round, avg(hand) FROM hand_results WHERE player = ? AND comparable = ? GROUP BY round"
    with reading() as connection:
        return dict(connection.exec_driver_sql(query, (player, key)).all())
