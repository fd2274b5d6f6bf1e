"""What a new game starts from: the last game's players, and each rule set's last choices."""

from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import func, select

from ..rummy.rules import Pot
from .db import db, reading
from .models import GameRow, RuleSetRow
from .saved import KEPT, NEWEST_FIRST, OVER, SavedGame, load_game

_PLAYED_AT_A_TABLE = (GameRow.rule_set.is_not(None), KEPT)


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
