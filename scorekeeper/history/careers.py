"""One player's years at the table: their wins, their bests, and how they do against each of the others."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from ..store.db import db, reading
from ..store.models import SeatResult
from ..store.people import Person, people, together
from ..store.players import about_player, get_player
from .records import Record, current_run, longest_run, placed_games, records, wins_and_losses
from .standings import GameKind, Standing, champions, game_kinds, standings, with_records

BESTS = ("Best game", "Most times out in a game", "Biggest comeback")


class Rival(NamedTuple):
    """Another player, and the games in which this one finished ahead of them, tied with them or behind."""

    person: Person
    ahead: int
    tied: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.tied + self.behind


@dataclass(frozen=True)
class Career:
    person: Person
    about: str
    standing: Standing | None
    streak: int
    longest_streak: int
    titles: list[int]
    """The years in which they had most wins, oldest first. This year is not over, so it is left out."""
    kind: GameKind | None
    """The kind of game that they have played most, in which their `bests` were set."""
    bests: list[Record]
    rivals: list[Rival]
    """Most often met first."""


def career(player_id: int) -> Career:
    with reading():
        player, everyone, results = get_player(player_id), people(), wins_and_losses(player_id)
        kind = next(iter(with_records(game_kinds(player=player_id))), None)
        own_records = records(kind.key, player=player_id, titles=BESTS) if kind else []
        years = [each.year for each in champions() if player_id in each.players]
        return Career(
            # Someone whose only join was undone is not listed, but an old link may still lead here.
            person=everyone.get(player_id) or together({player_id: (player.name, 0, "")})[player_id],
            about=about_player(player_id),
            standing=next(iter(standings(player=player_id)), None),
            streak=current_run(results),
            longest_streak=longest_run(results),
            titles=sorted(year for year in years if year < date.today().year),
            kind=kind,
            bests=own_records,
            rivals=_rivals(player_id, everyone),
        )


def _rivals(player: int, everyone: dict[int, Person]) -> list[Rival]:
    mine, theirs = SeatResult, aliased(SeatResult)
    ahead = func.count().filter(mine.place < theirs.place)
    tied = func.count().filter(mine.place == theirs.place)
    behind = func.count().filter(mine.place > theirs.place)
    query = (
        select(theirs.player, ahead, tied, behind)
        .join_from(mine, theirs, theirs.game == mine.game)
        .where(placed_games(player), theirs.player != player, theirs.place.is_not(None))
        .group_by(theirs.player)
        .order_by(func.count().desc(), theirs.player)
    )
    return [Rival(everyone[other], *games) for other, *games in db.session.execute(query)]
