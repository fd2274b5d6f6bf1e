"""What a new game starts from: the last game's players, and each rule set's last choices."""

from datetime import date

from sqlalchemy import func, select

from ..rummy.rules import Pot, Rules
from .db import db, reading, writing
from .games import (
    _STARTED_HERE,
    rematch,
)
from .models import GameRow, RuleSetRow
from .players import all_players
from .rule_sets import all_rule_sets
from .saved import (
    NEWEST_FIRST,
    OPEN,
    OVER,
    SavedGame,
    game_row,
    get_game,
    load_game,
)


def last_time(today: date) -> SavedGame | None:
    """Returns the latest game to have ended, by its date, so that copying an old sheet changes nothing.

    None while its rematch is still to be finished, or if one of its players has retired.
    """
    has_happened = GameRow.rule_set.is_not(None) | (GameRow.played_on <= today)
    latest = select(GameRow).where(OVER, has_happened)
    with reading():
        row = db.session.scalar(latest.order_by(*NEWEST_FIRST).limit(1))
        if row is None or _is_open(row.rematch):
            return None
        saved, retired = load_game(row), {player.id for player in all_players() if player.retired}
    return None if any(saved.players[seat] in retired for seat in saved.game.staying) else saved


def _is_open(game_id: str | None) -> bool:
    query = select(GameRow.id).where(GameRow.id == game_id, OPEN)
    return db.session.scalar(query) is not None


def rules_for_rematch(saved: SavedGame) -> tuple[str | None, Rules]:
    """The id of the rule set, if it is known, and its rules of today with this game's counting and stakes.

    A game from paper or a spreadsheet has no id, and its copy of the rules may have been bent to fit the
    sheet. It gets the household's rules of the same name.
    """
    then = saved.game.rules
    if saved.rule_set:
        return saved.rule_set, edited_rules(saved) or then
    for rules_id, offered in all_rule_sets().items():
        if offered.name == then.name:
            counting = then.counting if then.counting in offered.countings else ""
            return rules_id, offered.for_game(counting, then.pot)
    return None, then


def rematch_of_sheet(game_id: str, played_on: date) -> str:
    """Starts the rematch of a game from paper or a spreadsheet, and returns its id."""
    with writing():
        rules_id, rules = rules_for_rematch(get_game(game_id))
        again = rematch(game_id, played_on, rules)
        game_row(again).rule_set = rules_id
        return again


def edited_rules(saved: SavedGame) -> Rules | None:
    """The game's house rules as they are now, with that game's choices made, if they differ."""
    with reading():
        if not (row := db.session.get(RuleSetRow, saved.rule_set or "")):
            return None
        offered, stakes_are_new = row.body, saved.number <= row.stakes_since
    then = saved.game.rules
    counting = then.counting if then.counting in offered.countings else ""
    pot = (offered.pot if stakes_are_new else then.pot) if offered.pot and then.pot else None
    now = offered.for_game(counting, pot)
    return None if now.model_dump() == then.model_dump() else now


def last_started() -> SavedGame | None:
    query = select(GameRow).where(*_STARTED_HERE).order_by(GameRow.number.desc()).limit(1)
    with reading():
        row = db.session.scalar(query)
        return load_game(row) if row else None


def last_played_to() -> dict[str, Rules]:
    """For each rule set, the rules of its latest game, with that game's counting and stakes."""
    latest = select(func.max(GameRow.number)).where(*_STARTED_HERE).group_by(GameRow.rule_set)
    with reading():
        rows = db.session.scalars(select(GameRow).where(GameRow.number.in_(latest)))
        return {str(row.rule_set): row.rules.body for row in rows}


def last_stakes() -> dict[str, Pot]:
    """For each rule set, the stakes of its latest game for the pot, unless its own have been edited since."""
    edited_after = select(RuleSetRow.stakes_since).where(RuleSetRow.id == GameRow.rule_set).scalar_subquery()
    latest = (
        select(func.max(GameRow.number)).where(*_STARTED_HERE).group_by(GameRow.rule_set, GameRow.rule_copy)
    )
    query = select(GameRow).where(GameRow.number.in_(latest), GameRow.number > func.coalesce(edited_after, 0))
    with reading():
        rows = db.session.scalars(query.order_by(GameRow.number))
        return {str(row.rule_set): pot for row in rows if (pot := row.rules.body.pot)}
