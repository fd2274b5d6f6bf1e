"""Which of a tablet's days and times to believe.

Nothing is dated after the laptop's own now, unless the laptop's clock is behind its own newest move, as that
of a Raspberry Pi is until it reaches the internet.
"""

from datetime import UTC, date, datetime

from sqlalchemy import func, select

from .db import db, now, reading
from .models import GameRow, MoveRow
from .saved import tonight

_EARLIEST = datetime(2020, 1, 1, tzinfo=UTC)
"""An earlier time comes from a clock that has been reset."""


def is_behind() -> bool:
    """Return whether the game that was stored last has a move that is later than now."""
    latest_game = select(func.max(GameRow.number)).scalar_subquery()
    with reading():
        newest = db.session.scalar(select(func.max(MoveRow.at)).where(MoveRow.game == latest_game))
    return newest is not None and newest > now()


def believed_time(at: datetime | None) -> datetime | None:
    """Return the time to store for one that a tablet gave, in its zone, or None if it is of no use."""
    if at is None or at < _EARLIEST:
        return None
    at = at.replace(microsecond=0)
    return at if at <= now() or is_behind() else now().astimezone(at.tzinfo)


def believed_day(day: date | None, at: datetime | None = None) -> date:
    """Return the day to store for one that a tablet gave at this time."""
    if day is None or (at and at < _EARLIEST):
        return tonight()
    return day if day <= tonight() or is_behind() else tonight()
