"""The data folder, and the few settings kept beside the database so that a restore cannot revive them."""

import errno
import json
import os
import secrets
import sqlite3
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, cast

from flask import current_app
from sqlalchemy import select

from ..assets import outside_the_clone
from ..rummy import Refused
from .db import connect, reading
from .models import HouseholdRow

PHOTOS = "scorekeeper-photos"
"""The folder of photos, in the data folder and in the second backup folder alike."""
_HOUSEHOLD_ID = select(HouseholdRow.id)
RENAME_PAUSES = (0, 0.05, 0.1, 0.2, 0.4, 0.8)
"""Seconds before each try. Windows renames no open file, and a virus scanner opens each new one."""


def new_code() -> str:
    return f"{secrets.randbelow(10**8):08}"


@dataclass(frozen=True)
class Settings:
    secret: str = field(default_factory=secrets.token_hex)
    code: str = field(default_factory=new_code)
    pass_id: str = field(default_factory=secrets.token_hex)
    """What a device holds once it has given the code."""
    paper: str = "letter"
    """The paper size."""
    backup_trouble: str = ""


class Household:
    def __init__(self, folder: Path, backup_to: Path | None = None) -> None:
        self.folder = folder.resolve()
        self.database = self.folder / "scorekeeper.db"
        self.backups = self.folder / "backups"
        self.uploads = self.folder / "uploads"
        self.photos = self.folder / PHOTOS
        self.backup_to = backup_to
        self.outside = None if backup_to else outside_the_clone(self.folder)
        """For data in a clone, a folder outside it. Each household backs up to a folder of its own there."""
        self.settings_file = self.folder / "household.json"
        self._lock = threading.Lock()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            self._new_draft().unlink(missing_ok=True)
            self.settings = self._read()
        except OSError as error:
            raise Refused(
                f"Scorekeeper can’t keep its data in {folder}: {error.strerror}. "
                "Make that folder writable, or choose another with --data."
            ) from None

    @property
    def backup_folders(self) -> list[Path]:
        return [self.backups, second] if (second := self.second_folder()) else [self.backups]

    def second_folder(self, backup: Path | None = None) -> Path | None:
        """Return where else this backup belongs, or else where those of the present games do."""
        if self.outside and (household := _household_in(backup or self.database)):
            return self.outside / household
        return self.backup_to

    def _read(self) -> Settings:
        if not self.settings_file.exists():
            return self._write(Settings())
        try:
            saved = json.loads(self.settings_file.read_bytes())
            return Settings(
                **{each.name: saved[each.name] for each in fields(Settings) if each.name in saved}
            )
        except (ValueError, TypeError):
            raise Refused(
                f"{self.settings_file} is damaged. Delete it and start again: no game is lost, "
                "and there will be a new household code."
            ) from None

    def _new_draft(self) -> Path:
        # Not `tempfile`: in a folder that Windows protects, it tries other names for hours.
        draft = self.folder / f"household-{secrets.token_hex(8)}.part"
        draft.touch(mode=0o600, exist_ok=False)
        return draft

    def _write(self, settings: Settings) -> Settings:
        draft = self._new_draft()
        try:
            draft.write_text(json.dumps(asdict(settings), indent=2))
            put_in_place(draft, self.settings_file)
        finally:
            draft.unlink(missing_ok=True)
        return settings

    def change(self, **changes: Any) -> None:
        """Change settings. If they cannot be written to disk, raise and change nothing."""
        with self._lock:
            if (changed := replace(self.settings, **changes)) != self.settings:
                self.settings = self._write(changed)

    def note(self, **changes: Any) -> None:
        """Change settings. If they cannot be written to disk, they still hold until the server stops."""
        with self._lock, suppress(OSError):
            if (changed := replace(self.settings, **changes)) != self.settings:
                self.settings = changed
                self._write(changed)

    def make_new_code(self) -> None:
        self.change(code=new_code(), pass_id=secrets.token_hex())


def _household_in(database: Path) -> str | None:
    """Return the household's id, unless the file is gone, damaged, or of a format that had none."""
    if not database.exists():
        return None
    with suppress(sqlite3.Error), closing(connect(database)) as file:
        (found,) = file.execute("SELECT CAST(max(id) AS TEXT) FROM household").fetchone()
        return found if found and found.isalnum() else None  # It names a folder.
    return None


def current_household() -> Household:
    """Return the household that the running app serves."""
    return cast(Household, current_app.extensions["household"])


def household_id() -> str:
    """Return the random id that names this household. It is in the database, and so in every backup."""
    with reading() as connection:
        return connection.execute(_HOUSEHOLD_ID).scalar_one()


def write_whole(destination: Path, contents: bytes) -> None:
    """Write a file that is whole or absent after a crash. `clear_unfinished` deletes a leftover draft."""
    draft = destination.with_name(f"scorekeeper-{secrets.token_hex(8)}.part")
    try:
        draft.write_bytes(contents)
        put_in_place(draft, destination)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, destination: Path) -> None:
    """Rename the draft, once it is wholly on the disk."""
    with draft.open("r+b") as file:
        _sync(file.fileno())
    for pause in RENAME_PAUSES:
        time.sleep(pause)
        with suppress(PermissionError):
            draft.replace(destination)
            return
    raise PermissionError(errno.EACCES, "It is read-only, or open in another program", str(destination))


def _sync(file: int) -> None:
    os.fsync(file)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves it in the drive's own cache. Some sticks and shares can do no better.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
