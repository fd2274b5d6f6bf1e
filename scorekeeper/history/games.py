"""Finding games: the filters that choose them, the ones beside a game, and one by its day."""

import re
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Integer,
    SQLColumnExpression,
    Text,
    and_,
    cast,
    exists,
    func,
    select,
    true,
    tuple_,
    type_coerce,
)

from ..rummy.refusal import Refused
from ..rummy.words import count, fold, listing
from ..store.db import db, reading
from ..store.models import GameResult, GameRow, RuleCopyRow, SeatRow
from ..store.saved import (
    KEPT,
    NEWEST_FIRST,
    OLDEST_FIRST,
    ORDER_KEY,
    OVER,
    SavedGame,
    load_game,
)
from .search import mentioning

_PLACE = tuple_(ORDER_KEY, GameRow.number)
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
        wanted = [mentioning(self.search, rules_played()) if self.search else true()]
        if self.year:
            wanted.append(during(self.year, GameRow.played_on))
        if self.player:
            wanted.append(exists().where(SeatRow.player == self.player, SeatRow.game == GameRow.number))
        if self.rules:
            wanted.append(GameRow.rule_copy.in_(select(RuleCopyRow.id).where(RuleCopyRow.name == self.rules)))
        return and_(*wanted)


class Neighbours(NamedTuple):
    before: str | None
    after: str | None


def during(year: int | None, day: SQLColumnExpression[Any]) -> ColumnElement[bool]:
    """Match the rows whose day, or order key, is in this year. With no year, match all."""
    return type_coerce(day, Text).between(f"{year:04}-", f"{year:04}-13") if year else true()


def year_of(day: SQLColumnExpression[Any]) -> ColumnElement[int]:
    return cast(func.substr(day, 1, 4), Integer)


def neighbours(saved: SavedGame) -> Neighbours:
    """Return the ids of the games before and after this one, among those that History lists."""
    listed, day = select(GameRow.id).where(OVER).limit(1), saved.played_on
    with reading():
        here = tuple_(
            *db.session.execute(select(*_PLACE.clauses).where(GameRow.number == saved.number)).one()
        )
        before = listed.where(GameRow.played_on <= day, here > _PLACE).order_by(*NEWEST_FIRST)
        after = listed.where(GameRow.played_on >= day, here < _PLACE).order_by(*OLDEST_FIRST)
        return Neighbours(db.session.scalar(before), db.session.scalar(after))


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
