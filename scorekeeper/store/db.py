"""Connections and transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from ..rummy.refusal import Refused

BUSY_SECONDS = 5.0

db = SQLAlchemy()


class Missing(Refused):
    """No such game, player or rule set."""


class Unavailable(Exception):
    """The database cannot be used just now. Nothing was changed, and trying again is safe."""


def connect(path: Path) -> sqlite3.Connection:
    # The driver's own transactions start too late to make read-then-write safe, so they are turned off.
    connection = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # Not WAL: this way the data is one file, and a plain copy of it is whole.
        connection.executescript("PRAGMA synchronous=EXTRA; PRAGMA foreign_keys=ON")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def trouble(error: BaseException | None) -> str | None:
    """What to tell the family about a database error, if it is not a fault of ours."""
    return {
        sqlite3.SQLITE_BUSY: "The scores are busy: another program is using them. Try again in a moment.",
        sqlite3.SQLITE_FULL: "The computer’s disk is full. Make some room on it.",
        sqlite3.SQLITE_IOERR: "The computer’s disk can’t be written to. If it is full, make some room.",
        sqlite3.SQLITE_READONLY: "The data folder can’t be written to. Check its permissions.",
        sqlite3.SQLITE_CANTOPEN: "The data folder can’t be reached. Check that its disk is plugged in.",
        sqlite3.SQLITE_CORRUPT: "The file of scores is damaged. Restore a backup from Settings.",
    }.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        if message := trouble(error.orig if isinstance(error, DBAPIError) else error):
            raise Unavailable(message) from error
        raise


@contextmanager
def reading() -> Iterator[Connection]:
    with explained(), db.engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


@contextmanager
def writing() -> Iterator[Connection]:
    with explained(), db.engine.connect() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection
        connection.commit()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
