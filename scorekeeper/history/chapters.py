"""A chapter is whatever games History is showing. This gives it a heading, and gathers it for an album."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select

from ..rummy.dates import RoughDate
from ..rummy.words import capital, count
from ..store.db import db, reading
from ..store.models import GameRow, PhotoRow, SeatResult
from ..store.people import Person, people
from ..store.photos import Photo, photos_of
from ..store.saved import NEWEST_FIRST, OVER, SavedGame, load_game
from .games import Filters
from .search import SMALL_WORDS

LEADING_PLACES = 3
MOST_GAMES, MOST_PHOTOS = 100, 60
"""An album's limits. The longest takes about ten seconds of the minute that the printer allows."""


class Chapter(NamedTuple):
    title: str
    games: int
    evenings: int
    """0 if any of its games has only a month or a year, since the evenings cannot then be counted."""
    leaders: list[tuple[Person, int]]
    """The few players who won most, with their wins."""

    @property
    def extent(self) -> str:
        """For example, "9 games on 5 evenings"."""
        games = count(self.games, "game")
        return f"{games} on {count(self.evenings, 'evening')}" if self.evenings and self.games > 1 else games


class AlbumEvening(NamedTuple):
    when: RoughDate
    games: list[SavedGame]
    photos: list[Photo]


class Album(NamedTuple):
    chapter: Chapter
    """The heading of the games that are in it."""
    evenings: list[AlbumEvening]
    """Oldest first."""
    left_out: int
    """How many older games the limits had no room for."""


def chapter(filters: Filters) -> Chapter:
    with reading():
        return _heading(_title(filters), OVER & filters.condition())


def album(filters: Filters) -> Album:
    """Return the newest evenings of a chapter, as many as the limits allow."""
    photos = select(func.count()).where(PhotoRow.game == GameRow.number).scalar_subquery()
    among = OVER & filters.condition()
    with reading():
        newest = select(GameRow, photos).where(among).order_by(*NEWEST_FIRST).limit(MOST_GAMES + 1)
        rows = _that_fit([(row, its_photos) for row, its_photos in db.session.execute(newest)])
        heading = _heading(_title(filters), GameRow.number.in_([row.number for row in rows]))
        left_out = (db.session.scalar(select(func.count()).select_from(GameRow).where(among)) or 0) - len(
            rows
        )
        games = sorted(map(load_game, reversed(rows)), key=_when)
        pictured = photos_of([saved.id for saved in games])
    evenings = []
    for when, group in groupby(games, _when):
        played = list(group)
        evenings.append(AlbumEvening(when, played, [photo for each in played for photo in pictured[each.id]]))
    return Album(heading, evenings, left_out)


def _when(saved: SavedGame) -> RoughDate:
    return RoughDate(saved.played_on, saved.precision)


def _that_fit(newest: list[tuple[GameRow, int]]) -> list[GameRow]:
    """Return the first of these games, given with their numbers of photos. Only a lone evening is cut."""
    kept: list[GameRow] = []
    photos = 0
    for row, its_photos in newest:
        photos += its_photos
        if len(kept) == MOST_GAMES or photos > MOST_PHOTOS:
            return [each for each in kept if each.played_on != row.played_on] or kept
        kept.append(row)
    return kept


def _title(filters: Filters) -> str:
    search = " ".join(
        word if word in (*SMALL_WORDS, "to") else capital(word) for word in filters.search.split()
    )
    player = people().get(filters.player) if filters.player else None
    whose = f"{player.name}’s games" if player else ""
    parts = (whose, filters.rules, search, str(filters.year or ""))
    return " · ".join(filter(None, parts)) or "Our games"


def _heading(title: str, among: ColumnElement[bool]) -> Chapter:
    # One query, since a search is slow enough to be worth running only once.
    won = (SeatResult.game == GameRow.number) & (SeatResult.place == 1)
    its_winners = select(func.group_concat(SeatResult.player)).where(won).scalar_subquery()
    query = select(
        func.count(),
        func.count(GameRow.played_on.distinct()),
        func.count().filter(GameRow.precision != "day"),
        func.group_concat(its_winners),
    )
    games, days, roughly_dated, winners = db.session.execute(query.where(among)).one()
    wins = Counter(map(int, winners.split(",") if winners else ()))
    everyone = people()
    leaders = [(everyone[player], number) for player, number in _leading(wins.most_common())]
    return Chapter(title, games, 0 if roughly_dated else days, leaders)


def _leading(wins: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Return the first few players and their wins. A tie that does not fit is dropped, unless for first."""
    next_best = wins[LEADING_PLACES][1] if len(wins) > LEADING_PLACES else 0
    return [(player, number) for player, number in wins if number > next_best or number == wins[0][1]]
