"""What Home remembers: the latest results, this week in another year, and who has most wins this year."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import func, select

from ..rummy.results import kind_key, margin
from ..rummy.words import count, listing
from ..store.db import db, reading
from ..store.models import GameResult, GameRow, PhotoRow
from ..store.people import Person
from ..store.saved import FINISHED, NEWEST_FIRST, OLDEST_FIRST, SavedGame, load_game
from .games import year_of
from .records import records
from .standings import Standing, sets_records, standings

DAYS_EITHER_SIDE = 3
A_LEAP_YEAR = 2000
_FINISHED = select(GameRow).where(FINISHED)


@dataclass(frozen=True)
class Memory:
    """A finished game, as it is told."""

    saved: SavedGame

    @property
    def winners(self) -> list[Person]:
        return [self.saved.people[seat] for seat in self.saved.game.winners]

    @property
    def total(self) -> int:
        return self.saved.game.totals[self.saved.game.winners[0]]

    @property
    def margin(self) -> int | None:
        return margin(self.saved.game)

    @property
    def runners_up(self) -> list[str]:
        """Those who came next after the winners."""
        game = self.saved.game
        return [self.saved.names[s] for s, place in game.places.items() if place == len(game.winners) + 1]

    def when(self, today: date) -> str:
        """The date as one would say it today: "Yesterday", "Saturday" or "Jan 2"."""
        played_on = self.saved.played_on
        days_ago = (today - played_on).days
        if self.saved.precision != "day":
            return self.saved.when
        if 0 <= days_ago < 7:
            return {0: "Today", 1: "Yesterday"}.get(days_ago, f"{played_on:%A}")
        return f"{played_on:%b} {played_on.day}" + (
            "" if played_on.year == today.year else f", {played_on.year}"
        )


class Race(NamedTuple):
    """Who has most wins in a year. Everywhere else, a race is the totals after each round."""

    year: int
    standings: list[Standing]
    days_left: int | None
    """None once the year is over."""

    @property
    def story(self) -> str:
        leaders = self._with(self.standings[0].wins)
        if self.days_left is None:
            champion = "was champion" if len(leaders) == 1 else "were champions"
            return f"{listing(leaders)} {champion}. Nobody has won yet this year."
        state = f"{listing(leaders)} are level" if len(leaders) > 1 else self._lead()
        left = f"with {count(self.days_left, 'day')} to go" if self.days_left else "on the last day"
        return f"{state}, {left}."

    def _lead(self) -> str:
        leader, *rest = self.standings
        second = rest[0].wins if rest else 0
        gap, chasers = count(leader.wins - second, "win"), self._with(second)
        if second and len(chasers) == 1:
            return f"{chasers[0]} is {gap} behind {leader.name}"
        return f"{leader.name} leads by {gap}"

    def _with(self, wins: int) -> list[str]:
        return [each.name for each in self.standings if each.wins == wins]


def lately(how_many: int) -> list[Memory]:
    query = _FINISHED.order_by(*NEWEST_FIRST).limit(how_many)
    with reading():
        return [Memory(load_game(row)) for row in db.session.scalars(query).all()]


def this_week(today: date) -> Memory | None:
    """A game from these days of an earlier year. A photo is preferred, then a note, then the oldest."""
    # Counted in a leap year, so that February 29 comes round every year.
    middle = today.replace(year=A_LEAP_YEAR)
    week = [f"{middle + timedelta(days):%m-%d}" for days in range(-DAYS_EITHER_SIDE, DAYS_EITHER_SIDE + 1)]
    has_photo = GameRow.number.in_(select(PhotoRow.game))
    query = _FINISHED.where(
        GameRow.precision == "day",
        func.substr(GameRow.played_on, 6).in_(week),
        GameRow.played_on < today - timedelta(weeks=1),
        year_of(GameRow.played_on) < today.year,
    ).order_by(~has_photo, GameRow.note == "", *OLDEST_FIRST)
    with reading():
        row = db.session.scalar(query.limit(1))
        return Memory(load_game(row)) if row else None


def records_standing(saved: SavedGame) -> list[str]:
    """The titles of the records that were set in this game and have not been beaten."""
    game = saved.game
    unbeaten = records(kind_key(game.rules, len(game.rows))) if sets_records(game) else []
    return [record.title for record in unbeaten if record.holders[0].game_id == saved.id]


def race(today: date) -> Race | None:
    """Most wins this year or, until its first game, in the last year that had any."""
    last_day = date(today.year, 12, 31)
    latest = select(year_of(func.max(GameResult.played_on))).where(GameResult.played_on <= last_day)
    with reading():
        if not (year := db.session.scalar(latest)):
            return None
        days_left = (last_day - today).days if year == today.year else None
        return Race(year, standings(year), days_left)
