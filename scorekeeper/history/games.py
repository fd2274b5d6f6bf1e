"""Finding games: the filters that choose them, the ones beside a game, one by its day, and the last."""

import re
from datetime import date, datetime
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

from ..rummy import Refused
from ..rummy.rules import Pot
from ..rummy.words import count, fold, listing
from ..store.db import db, reading
from ..store.models import GameResult, GameRow, RuleCopyRow, RuleSetRow, SeatRow
from ..store.saved import KEPT, NEWEST_FIRST, OLDEST_FIRST, ORDER_KEY, OVER, SavedGame, load_game
from .search import mentioning

_PLACE = tuple_(ORDER_KEY, GameRow.number)
_KEPT = select(GameRow).where(KEPT)
_DAY = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?::(\d{1,4}))?")
_PLAYED_AT_A_TABLE = (GameRow.rule_set.is_not(None), KEPT)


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
    """Return the years that History has games in, newest first."""
    query = select(year_of(GameRow.played_on)).distinct().where(OVER)
    with reading():
        return sorted(db.session.scalars(query), reverse=True)


def rules_played() -> list[str]:
    query = select(RuleCopyRow.name).distinct().where(exists().where(GameRow.rule_copy == RuleCopyRow.id))
    with reading():
        return list(db.session.scalars(query.order_by(RuleCopyRow.name)))


def finished_ids() -> list[str]:
    """Return the id of every finished game outside the bin, oldest first."""
    query = select(GameRow.id).join(GameResult).order_by(*OLDEST_FIRST)
    with reading():
        return list(db.session.scalars(query))


def last_game() -> SavedGame | None:
    with reading():
        row = db.session.scalar(_KEPT.order_by(*NEWEST_FIRST).limit(1))
        return load_game(row) if row else None


def last_players() -> list[str]:
    """Return the names in the last game, without commas, so that they can go in a list between commas."""
    saved = last_game()
    return [name.replace(",", "") for _, name in saved.seated] if saved else []


def game_called(name: str) -> SavedGame:
    """Find a game by "last", by its day, by "2026-11-21:2" for that day's second game, or by its id."""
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


class Choices(NamedTuple):
    """How a rule set was last played."""

    counting: str = ""
    for_pot: bool = False
    counts_buys: bool = True
    stakes: Pot | None = None
    """Those of its latest game for the pot, unless its own have been edited since."""
    stakes_edited_at: datetime | None = None


def last_ended(today: date) -> SavedGame | None:
    """Return the latest game to have ended, by its date, so that copying an old sheet changes nothing."""
    has_happened = GameRow.rule_set.is_not(None) | (GameRow.played_on <= today)
    with reading():
        row = db.session.scalar(select(GameRow).where(OVER, has_happened).order_by(*NEWEST_FIRST).limit(1))
        return load_game(row) if row else None


def last_choices() -> dict[str, Choices]:
    """Return the choices for each rule set that has been played or edited, the latest to be played last."""
    latest = select(func.max(GameRow.number)).where(*_PLAYED_AT_A_TABLE)
    of_each_copy = GameRow.number.in_(latest.group_by(GameRow.rule_set, GameRow.rule_copy))
    with reading():
        edited = {row.id: row for row in db.session.scalars(select(RuleSetRow))}
        found = {rules_id: Choices(stakes_edited_at=row.stakes_edited_at) for rules_id, row in edited.items()}
        for game in db.session.scalars(select(GameRow).where(of_each_copy).order_by(GameRow.number)):
            rules_id, rules = str(game.rule_set), game.rules.body
            before = found.pop(rules_id, Choices())
            is_since_edit = rules_id not in edited or game.number > edited[rules_id].stakes_since
            found[rules_id] = before._replace(
                counting=rules.counting,
                for_pot=bool(rules.pot),
                counts_buys=game.seating.counts_buys,
                stakes=rules.pot if rules.pot and is_since_edit else before.stakes,
            )
    return found


def last_rule_set() -> str | None:
    """Return the id of the rule set that was last played at a table, or None if no game has been."""
    latest = select(GameRow.rule_set).where(*_PLAYED_AT_A_TABLE).order_by(GameRow.number.desc()).limit(1)
    with reading():
        return db.session.scalar(latest)
