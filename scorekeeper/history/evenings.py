"""Evenings: the games of one day, with their photos, and who came out ahead.

Games of which only the month or the year is known make an evening together if they have the same note.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import case, func, select

from ..rummy.dates import RoughDate
from ..rummy.pot import payments
from ..rummy.telling import A_COMEBACK
from ..rummy.words import Precision, listing, money
from ..store.db import Missing, db, reading
from ..store.models import GameRow, SeatResult
from ..store.people import Person, people
from ..store.photos import Photo, photos_of
from ..store.saved import OLDEST_FIRST, OVER, load_game
from .games import Filters

PAGE = 13
"""One large evening, and six rows of two."""
_EVENING = (GameRow.played_on, GameRow.precision, case((GameRow.precision == "day", ""), else_=GameRow.note))
_Key = tuple[date, Precision, str]


class Line(NamedTuple):
    """One player's part in a game. Nobody has a place or a total in one that was abandoned."""

    person: Person
    net: int | None
    place: int | None = None
    total: int | None = None
    comeback: int | None = None


@dataclass(frozen=True)
class PastGame:
    id: str
    title: str
    note: str
    begun_on: date | None
    lines: list[Line]
    """The winner first."""

    @property
    def winners(self) -> list[Person]:
        return [line.person for line in self.lines if line.place == 1]

    @property
    def how(self) -> str:
        """How it was won, such as "by 18, from 87 behind". A shared win has nothing to tell."""
        totals = [line.total for line in self.lines if line.total is not None]
        if len(self.winners) != 1 or len(totals) < 2:
            return ""
        lead, behind = totals[1] - totals[0], self.lines[0].comeback or 0
        return f"by {lead}, from {behind} behind" if behind >= A_COMEBACK else f"by {lead}"


class Tally(NamedTuple):
    person: Person
    wins: int
    net: int | None
    """None if none of their games had a pot that can be worked out."""


class Claim(NamedTuple):
    payee: Person
    owed_by: dict[Person, int]

    @property
    def in_words(self) -> str:
        return listing(f"{money(cents)} from {payer.name}" for payer, cents in self.owed_by.items())


@dataclass(frozen=True)
class Evening:
    when: RoughDate
    games: list[PastGame]
    """In the order played. After a search, only those that it found."""
    photos: list[Photo]
    title: str
    """Its first note, if it has any."""

    def with_only(self, game_ids: Collection[str]) -> "Evening":
        """Return the evening as a search found it. A note that was found comes before any other."""
        games = [game for game in self.games if game.id in game_ids]
        return replace(self, games=games, title=next((game.note for game in games if game.note), self.title))

    @property
    def date_in_full(self) -> str:
        return f"{self.when.day:%A}, {self.when}" if self.when.precision == "day" else str(self.when)

    @property
    def tallies(self) -> list[Tally]:
        """One for each player, with most wins first, and then most money."""
        wins, nets = Counter[Person](), Counter[Person]()
        for line in (line for game in self.games for line in game.lines):
            wins[line.person] += line.place == 1
            if line.net is not None:
                nets[line.person] += line.net
        best_first = sorted(wins, key=lambda person: (-wins[person], -nets[person], person.id))
        return [Tally(person, wins[person], nets.get(person)) for person in best_first]

    @property
    def ahead(self) -> list[Person]:
        """Whoever heads the tallies, if anyone won a game."""
        tallies = self.tallies
        best = tallies[0]
        return [
            each.person for each in tallies if best.wins and (each.wins, each.net) == (best.wins, best.net)
        ]

    @property
    def also_there(self) -> list[Person]:
        """Those who won no game."""
        return [each.person for each in self.tallies if not each.wins]

    @property
    def claims(self) -> list[Claim]:
        """How to settle up, at a table that had no coins."""
        tallies = {each.person.id: each for each in self.tallies}
        owed: dict[Person, dict[Person, int]] = defaultdict(dict)
        for payer, payee, cents in payments({player: each.net or 0 for player, each in tallies.items()}):
            owed[tallies[payee].person][tallies[payer].person] = cents
        return [Claim(payee, owed_by) for payee, owed_by in owed.items()]


class Page(NamedTuple):
    evenings: list[Evening]
    more: bool


def evenings(filters: Filters, page: int = 1, size: int = PAGE) -> Page:
    """Return one page of the evenings that have a game of this kind, the newest first."""
    query = (
        select(*_EVENING, func.group_concat(GameRow.id))
        .where(OVER, filters.condition())
        .group_by(*_EVENING)
        .order_by(GameRow.played_on.desc(), *_EVENING[1:])
    )
    with reading():
        rows = db.session.execute(query.offset((page - 1) * size).limit(size + 1)).all()
        found = {(day, precision, note): set(ids.split(",")) for day, precision, note, ids in rows[:size]}
        whole = _whole_evenings(found)
    return Page([whole[key].with_only(ids) for key, ids in found.items()], len(rows) > size)


def evening_of_game(game_id: str) -> Evening:
    with reading():
        if not (row := db.session.execute(select(*_EVENING).where(OVER, GameRow.id == game_id)).first()):
            raise Missing("That evening is not here. Its game may have been deleted or opened again.")
        (evening,) = _whole_evenings([(row[0], row[1], row[2])]).values()
    return evening


def _whole_evenings(keys: Collection[_Key]) -> dict[_Key, Evening]:
    on_those_days = select(GameRow, *_EVENING).where(OVER, GameRow.played_on.in_({day for day, _, _ in keys}))
    rows: dict[_Key, list[GameRow]] = {key: [] for key in keys}
    for row, day, precision, note in db.session.execute(on_those_days.order_by(*OLDEST_FIRST)):
        if (day, precision, note) in rows:
            rows[day, precision, note].append(row)
    games = past_games([row for its_rows in rows.values() for row in its_rows])
    photos = photos_of(games)
    return {
        key: Evening(
            when=RoughDate(*key[:2]),
            games=[games[row.id] for row in its_rows],
            photos=[photo for row in its_rows for photo in photos[row.id]],
            title=next((row.note for row in its_rows if row.note), ""),
        )
        for key, its_rows in rows.items()
    }


def past_games(rows: Sequence[GameRow]) -> dict[str, PastGame]:
    """Return these games by their ids. Call it inside `reading`."""
    everyone = people()
    figures = (SeatResult.net, SeatResult.place, SeatResult.total, SeatResult.comeback)
    query = (
        select(SeatResult.game, SeatResult.player, *figures)
        .where(SeatResult.game.in_([row.number for row in rows]))
        .order_by(SeatResult.place.nulls_last(), SeatResult.seat)
    )
    lines = defaultdict(list)
    for number, player, *its_figures in db.session.execute(query):
        lines[number].append(Line(everyone[player], *its_figures))
    return {
        row.id: PastGame(
            row.id,
            row.rules.body.title,
            row.note,
            row.begun_on,
            lines[row.number] or _abandoned(row, everyone),
        )
        for row in rows
    }


def _abandoned(row: GameRow, everyone: dict[int, Person]) -> list[Line]:
    """Return the lines of an abandoned game, which has no stored result, though money changed hands."""
    saved = load_game(row)
    pot = saved.game.money
    return [Line(everyone[who.id], pot.net[seat] if pot else None) for seat, who in saved.people.items()]
