"""Telling whether a file is ours, sound and of a format that we know, and bringing it up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import NullPool, create_engine

from ..rummy.refusal import Refused
from .db import connect, explained

APPLICATION_ID = 1383427437
MIGRATIONS = Path(__file__).with_name("migrations")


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
