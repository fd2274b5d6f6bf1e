"""The games that History lists, the filters that choose them, and finding one by its day."""

import re
from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Integer,
    Select,
    SQLColumnExpression,
    Text,
    and_,
    cast,
    exists,
    func,
    select,
    true,
    type_coerce,
)

from ..rummy.dates import RoughDate
from ..rummy.refusal import Refused
from ..rummy.words import Precision, count, fold, listing
from ..store.db import db, reading
from ..store.models import GameResult, GameRow, PlayerRow, RuleCopyRow, SeatResult, SeatRow
from ..store.people import Person, together
from ..store.saved import (
    ENDED_AT,
    FINISHED,
    KEPT,
    NEWEST_FIRST,
    OLDEST_FIRST,
    OVER,
    SavedGame,
    load_game,
)
from .search import mentioning

PAGE = 20
_KEPT = select(GameRow).where(KEPT)
_DAY = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?::(\d{1,4}))?")


class Filters(NamedTuple):
    """What History has been asked to show."""

    player: int | None = None
    rules: str = ""
    """The name of the rules."""
    year: int | None = None
    search: str = ""

    def condition(self) -> ColumnElement[bool]:
        wanted = [mentioning(self.search)]
        if self.year:
            wanted.append(during(self.year, GameRow.played_on))
        if self.player:
            wanted.append(exists().where(SeatRow.player == self.player, SeatRow.game == GameRow.number))
        if self.rules:
            wanted.append(GameRow.rule_copy.in_(select(RuleCopyRow.id).where(RuleCopyRow.name == self.rules)))
        return and_(*wanted)


class Line(NamedTuple):
    name: str
    total: int | None
    place: int | None
    person: Person | None = None


@dataclass(frozen=True)
class PastGame:
    id: str
    played_on: date
    title: str
    note: str
    status: str
    lines: list[Line]
    precision: Precision = "day"
    begun_on: date | None = None

    @property
    def winners(self) -> list[str]:
        return [line.name for line in self.lines if line.place == 1]

    @property
    def outcome(self) -> str:
        if self.winners:
            return f"{listing(self.winners)} won"
        return {"open": "Unfinished", "abandoned": "Abandoned"}.get(self.status, "Finished")


class GamesOfADay(NamedTuple):
    """The games of one evening, or of a month or a year where no more is known."""

    when: str
    weekday: str
    games: list[PastGame]


class Page(NamedTuple):
    games: list[PastGame]
    more: bool


def during(year: int | None, day: SQLColumnExpression[Any]) -> ColumnElement[bool]:
    """Match the rows whose day, or order key, is in this year. With no year, match all."""
    return type_coerce(day, Text).between(f"{year:04}-", f"{year:04}-13") if year else true()


def year_of(day: SQLColumnExpression[Any]) -> ColumnElement[int]:
    return cast(func.substr(day, 1, 4), Integer)


def past_games(
    page: int = 1,
    player: int | None = None,
    rules: str = "",
    year: int | None = None,
    binned: bool = False,
    search: str = "",
) -> Page:
    """One page of games, with the newest day first and each day's games in the order played."""
    query = (
        select(GameRow)
        .where(~KEPT if binned else OVER, Filters(player, rules, year, search).condition())
        .order_by(GameRow.played_on.desc(), GameRow.precision, ENDED_AT, GameRow.number)
    )
    found = _with_lines(query.offset((page - 1) * PAGE).limit(PAGE + 1))
    return Page(found[:PAGE], len(found) > PAGE)


def by_evening(games: list[PastGame]) -> list[GamesOfADay]:
    return [
        GamesOfADay(str(when), f"{when.day:%A}" if when.precision == "day" else "", list(of_that_day))
        for when, of_that_day in groupby(games, lambda game: RoughDate(game.played_on, game.precision))
    ]


def recent_results(how_many: int) -> list[PastGame]:
    return _with_lines(select(GameRow).where(FINISHED).order_by(*NEWEST_FIRST).limit(how_many))


def _with_lines(query: Select[GameRow]) -> list[PastGame]:
    with reading():
        rows = db.session.scalars(query).all()
        lines = _placed([row.number for row in rows])
        return [
            PastGame(
                row.id,
                row.played_on,
                row.rules.body.title,
                row.note,
                row.status,
                lines.get(row.number) or _unplaced(row),
                row.precision,
                row.begun_on,
            )
            for row in rows
        ]


def _placed(numbers: list[int]) -> dict[int, list[Line]]:
    """Each game's lines, winner first. Only finished games outside the bin have any."""
    query = (
        select(SeatResult.game, PlayerRow, SeatResult.total, SeatResult.place)
        .join(PlayerRow, PlayerRow.id == SeatResult.player)
        .where(SeatResult.game.in_(numbers))
        .order_by(SeatResult.place.nulls_last(), SeatResult.seat)
    )
    results = defaultdict(list)
    for number, player, total, place in db.session.execute(query):
        results[number].append((player, total, place))
    lines = {}
    for number, seats in results.items():
        shown = together({player.id: (player.name, player.colour, player.face) for player, _, _ in seats})
        lines[number] = [Line(player.name, total, place, shown[player.id]) for player, total, place in seats]
    return lines


def _unplaced(row: GameRow) -> list[Line]:
    return [Line(person.name, None, None, person) for person in load_game(row).people.values()]


def years_played() -> list[int]:
    """The years that History has games in, newest first."""
    query = select(year_of(GameRow.played_on)).distinct().where(OVER)
    with reading():
        return sorted(db.session.scalars(query), reverse=True)


def rules_played() -> list[str]:
    query = select(RuleCopyRow.name).distinct().where(exists().where(GameRow.rule_copy == RuleCopyRow.id))
    with reading():
        return list(db.session.scalars(query.order_by(RuleCopyRow.name)))


def finished_ids() -> list[str]:
    """The id of every finished game outside the bin, oldest first."""
    query = select(GameRow.id).join(GameResult).order_by(*OLDEST_FIRST)
    with reading():
        return list(db.session.scalars(query))


def last_game() -> SavedGame | None:
    with reading():
        row = db.session.scalar(_KEPT.order_by(*NEWEST_FIRST).limit(1))
        return load_game(row) if row else None


def last_players() -> list[str]:
    """The names in the last game. Their commas are dropped, so that they can go in a list between commas."""
    saved = last_game()
    return [name.replace(",", "") for _, name in saved.seated] if saved else []


def game_called(name: str) -> SavedGame:
    """Finds a game by "last", by its day, by "2026-11-21:2" for that day's second game, or by its id."""
    if fold(name) in ("last", "latest"):
        if saved := last_game():
            return saved
        raise Refused("No game has been played yet.")
    if day := _DAY.fullmatch(name.strip()):
        year, month, of_month, which = day.groups()
        return _game_on(f"{year}-{month:0>2}-{of_month:0>2}", which)
    with reading():
        if row := db.session.scalar(_KEPT.where(GameRow.id == name)):
            return load_game(row)
    raise Refused(f"No game is called “{name[:60]}”. Say last, or a date such as 2026-11-21.")


def _game_on(day: str, which: str | None) -> SavedGame:
    with reading():
        rows = db.session.scalars(
            _KEPT.where(type_coerce(GameRow.played_on, Text) == day).order_by(*OLDEST_FIRST)
        ).all()
        games = dict(enumerate(map(load_game, rows), 1))
    if not games:
        raise Refused(f"No game was played on {day}.")
    if (which or len(games) == 1) and (saved := games.get(int(which or 1))):
        return saved
    offered = (
        f"\n  {day}:{number}  {each.game.rules.title}, with {listing(each.names.values())}"
        for number, each in games.items()
    )
    raise Refused(f"That day had {count(len(games), 'game')}. Say which:{''.join(offered)}")
