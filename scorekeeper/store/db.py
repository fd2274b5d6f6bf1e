"""Connections, transactions, and the format of the file."""

import errno
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, Engine, NullPool, create_engine, event, insert
from sqlalchemy.exc import DBAPIError, DisconnectionError
from sqlalchemy.pool import ConnectionPoolEntry

from ..rummy import Refused
from .models import Base

BUSY_SECONDS = 5.0
"""How long to wait for another writer before saying that the scores are busy."""
DAMAGED = "The file of scores is damaged. Restore a backup from Settings."
_FULL = "The computer’s disk is full. Make some room on it."
_READ_ONLY = "The data folder can’t be written to. Check its permissions."
db = SQLAlchemy(model_class=Base)
APPLICATION_ID = 1383427437
MIGRATIONS = Path(__file__).with_name("migrations")


class Missing(Refused):
    """There is no such game, player, photo or rule set."""


class Unavailable(Exception):
    """The database cannot be used just now. Nothing was changed, and trying again is safe."""


def connect(path: Path) -> sqlite3.Connection:
    # The driver's own transactions start too late to make read-then-write safe, so they are turned off.
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # Not WAL: this way the data is one file, and a plain copy of it is whole.
        connection.executescript("PRAGMA synchronous=EXTRA; PRAGMA foreign_keys=ON")
        # Without this, on macOS a commit gets no further than the drive's own cache.
        connection.execute("PRAGMA fullfsync=ON")
        # Changes wait in memory for the commit, or importing 10,000 games shuts out every screen for 10 s.
        connection.execute("PRAGMA cache_spill=OFF")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def follow_replacement(engine: Engine, path: Path) -> None:
    """Make the pool drop its connections when a restore, even in another process, replaces the file."""

    @event.listens_for(engine, "checkout")
    def check(_connection: object, pooled: ConnectionPoolEntry, _proxy: object) -> None:
        try:
            file = path.stat().st_ino
        except OSError as error:
            raise DisconnectionError from error
        if pooled.info.setdefault("file", file) != file:
            raise DisconnectionError


def trouble(error: BaseException | None) -> str | None:
    """Return what to tell the family about an error of the database or disk, unless it is our fault."""
    if isinstance(error, OSError):
        if "No usable temporary directory" in str(error):  # How `tempfile` reports a full disk.
            return _FULL
        said = {errno.ENOSPC: _FULL, errno.EDQUOT: _FULL, errno.EFBIG: _FULL, errno.EROFS: _READ_ONLY}
        return said.get(error.errno or 0)
    if str(error).startswith("no such table"):  # SQLite takes an emptied file for a sound, new database.
        return DAMAGED
    return {
        sqlite3.SQLITE_BUSY: "The scores are busy: another program is using them. Try again in a moment.",
        sqlite3.SQLITE_FULL: _FULL,
        sqlite3.SQLITE_IOERR: "The computer’s disk can’t be written to. If it is full, make some room.",
        sqlite3.SQLITE_READONLY: _READ_ONLY,
        sqlite3.SQLITE_CANTOPEN: "The data folder can’t be reached. Check that its disk is plugged in.",
        sqlite3.SQLITE_CORRUPT: DAMAGED,
        sqlite3.SQLITE_NOTADB: DAMAGED,
    }.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        if message := trouble(error.orig if isinstance(error, DBAPIError) else error):
            raise Unavailable(message) from error
        raise


def reading() -> AbstractContextManager[Connection]:
    """Open a transaction, so that all that `db.session` reads in the block is of one moment."""
    return _transaction(writes=False)


def writing() -> AbstractContextManager[Connection]:
    """Open a transaction, so that all of the block's changes are on disk when it ends, or none is."""
    return _transaction(writes=True)


@contextmanager
def _transaction(writes: bool) -> Iterator[Connection]:
    """Open a transaction. A block inside another is part of the outer one, which alone commits."""
    session = db.session()
    if "writes" in session.info:
        if writes and not session.info["writes"]:
            raise RuntimeError("writing() cannot begin inside reading(): what was read may be out of date.")
        session.flush()  # So that the connection sees what the session has changed.
        yield session.connection()
        return
    session.info["writes"] = writes
    session.expire_all()  # Whatever was loaded before the transaction may have changed since.
    try:
        with explained():
            connection = session.connection()
            # A writer takes the lock before it reads, so that two tablets cannot both act on the same sheet.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield connection
            if writes:
                session.commit()
    finally:
        del session.info["writes"]
        session.rollback()  # Not close(), which leaves the file locked after a commit that failed.


class NewRows:
    """Rows to insert in bulk, by the names of their columns. Add parents first: the order is kept."""

    def __init__(self) -> None:
        self._waiting: dict[type[Base], list[dict[str, object]]] = defaultdict(list)

    def add(self, model: type[Base], /, **values: object) -> None:
        self._waiting[model].append(values)

    def insert(self) -> None:
        db.session.flush()
        for model, rows in self._waiting.items():
            # The session's own bulk insert is slower, and an import holds the lock all the while.
            db.session.connection().execute(insert(model), rows)
        self._waiting.clear()


def now() -> datetime:
    """Return the time, to the second, as it is stored."""
    return datetime.now(UTC).replace(microsecond=0)


class Damaged(Refused):
    """The file is not a sound Scorekeeper database."""


def known_formats() -> list[str]:
    """Return the format numbers, oldest first, from file names, as Alembic is slow to import."""
    return sorted(path.name[:4] for path in MIGRATIONS.glob("versions/[0-9]*.py"))


def format_of(path: Path, thorough: bool = True) -> str:
    """Return the file's format number. A refusal, such as "is damaged", is worded to follow its name."""
    with explained(), closing(sqlite3.connect(path)) as file:
        try:
            if file.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise Damaged("is not a Scorekeeper file")
            versions = file.execute("SELECT version_num FROM alembic_version").fetchall()
            if versions and versions[0][0] not in known_formats():
                raise Refused("was made by a newer Scorekeeper. Upgrade this one, then try again")
            verdict = file.execute(f"PRAGMA {'integrity_check' if thorough else 'quick_check'}(1)").fetchone()
            orphan = thorough and file.execute("PRAGMA foreign_key_check").fetchone()
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise Damaged("is damaged, or is not a Scorekeeper file") from None
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
                raise Damaged("is damaged") from None
            raise
    if verdict != ("ok",) or orphan or not versions:
        raise Damaged("is damaged")
    return str(versions[0][0])


def migrate(path: Path) -> None:
    """Bring the file to the newest format, in one transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    engine = create_engine("sqlite://", creator=lambda: connect(path), poolclass=NullPool)
    with explained(), engine.connect() as connection:
        # With foreign keys on, rebuilding a parent table would delete all its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()
