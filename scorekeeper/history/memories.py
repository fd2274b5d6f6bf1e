"""What the table is told of the past: Home's memories, and what a win meant."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import exists, func, select

from ..rummy.results import kind_key, margin
from ..rummy.words import count, listing
from ..store.db import db, reading
from ..store.models import GameResult, GameRow, PhotoRow, SeatResult
from ..store.people import Person
from ..store.saved import FINISHED, NEWEST_FIRST, OLDEST_FIRST, SavedGame, load_game
from .games import year_of
from .records import STREAK, Record, played_before, records, records_broken, streak_broken
from .standings import Standing, sets_records, standings

DAYS_EITHER_SIDE = 3
MOST_LATELY = 6
A_LEAP_YEAR = 2000
_FINISHED = select(GameRow).where(FINISHED)
PROUD_OF = {
    "Best game": "The best game in the book",
    STREAK: "{} wins in a row, the longest streak in the book",
    "Biggest comeback": "The biggest comeback in the book, from {} behind",
    "Most times out in a game": "Out {} times, the most in the book",
    "Closest finish": "The closest finish in the book",
}
"""The records that are announced, the best first, each with its announcement."""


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


class MostWins(NamedTuple):
    year: int
    standings: list[Standing]
    is_over: bool

    @property
    def story(self) -> str:
        leader, *rest = self.standings
        leaders, second = self._with(leader.wins), rest[0].wins if rest else 0
        if self.is_over:
            champion = "was champion" if len(leaders) == 1 else "were champions"
            return f"{listing(leaders)} {champion}. Nobody has won yet this year."
        if len(leaders) > 1:
            return f"{listing(leaders)} are tied."
        gap, chasers = count(leader.wins - second, "win"), self._with(second)
        if second and len(chasers) == 1:
            return f"{chasers[0]} is {gap} behind {leader.name}."
        return f"{leader.name} leads by {gap}."

    def _with(self, wins: int) -> list[str]:
        return [each.name for each in self.standings if each.wins == wins]


def latest_evenings(how_many: int) -> dict[str, list[Memory]]:
    """Return the finished games of the latest few evenings, by their dates in words, the newest first."""
    days = select(GameRow.played_on).distinct().where(FINISHED).order_by(GameRow.played_on.desc())
    query = _FINISHED.where(GameRow.played_on.in_(days.limit(how_many))).order_by(*NEWEST_FIRST)
    evenings = defaultdict(list)
    with reading():
        for saved in map(load_game, db.session.scalars(query.limit(MOST_LATELY)).all()):
            evenings[saved.when].append(Memory(saved))
    return evenings


def this_week(today: date) -> Memory | None:
    """Return a game from these days of an earlier year.

    A photo is preferred, then a note, then the oldest.
    """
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
    """Return the titles of the records that were set in this game and have not been beaten."""
    game = saved.game
    unbeaten = records(kind_key(game.rules, len(game.rows))) if sets_records(game) else []
    return [record.title for record in unbeaten if record.holders[0].game_id == saved.id]


def most_wins(today: date) -> MostWins | None:
    """Return who has most wins this year or, until its first game, in the last year that had any."""
    last_day = date(today.year, 12, 31)
    latest = select(year_of(func.max(GameResult.played_on))).where(GameResult.played_on <= last_day)
    with reading():
        if not (year := db.session.scalar(latest)):
            return None
        return MostWins(year, standings(year), is_over=year < today.year)


def proud_records(saved: SavedGame) -> list[Record]:
    """Return the records to be proud of that fell in this game, the best first."""
    if saved.binned or not saved.game.winners:
        return []
    fallen = (records_broken(saved) if sets_records(saved.game) else []) + streak_broken(saved)
    return [record for title in PROUD_OF for record in fallen if record.title == title]


def best_honour(saved: SavedGame) -> str:
    """Return the best thing that the book can say of this win, or nothing."""
    if saved.binned or not saved.game.winners:
        return ""
    winners = {saved.players[seat]: saved.names[seat] for seat in saved.game.winners}
    with reading():
        earlier = played_before(saved)

        def has_won(*whose: int) -> bool:
            theirs = [SeatResult.player.in_(whose)] if whose else []
            return bool(db.session.scalar(select(exists().where(earlier, SeatResult.place == 1, *theirs))))

        # In a book that is empty, the winner may well have won for years without it.
        if has_won() and (first := [name for player, name in winners.items() if not has_won(player)]):
            return f"The first win in the book for {listing(first)}"
        for record in proud_records(saved):
            if any(map(record.is_held_by, winners)):
                return PROUD_OF[record.title].format(record.value)
    return ""
