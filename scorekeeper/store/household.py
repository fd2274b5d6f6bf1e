"""The data folder, and the few settings kept beside the database so that a restore cannot revive them."""

import json
import secrets
import threading
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, cast

from flask import current_app
from sqlalchemy import select

from ..rummy.refusal import Refused
from .db import reading
from .disk import put_in_place
from .models import HouseholdRow

PHOTOS = "scorekeeper-photos"
"""The folder of photos, in the data folder and in the second backup folder alike."""
_HOUSEHOLD_ID = select(HouseholdRow.id)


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
    def __init__(self, folder: Path, second_folder: Path | None = None) -> None:
        self.folder = folder.resolve()
        self.database = self.folder / "scorekeeper.db"
        self.backups = self.folder / "backups"
        self.uploads = self.folder / "uploads"
        self.photos = self.folder / PHOTOS
        self.second_folder = second_folder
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
        return [self.backups, self.second_folder] if self.second_folder else [self.backups]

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


def current_household() -> Household:
    """Return the household that the running app serves."""
    return cast(Household, current_app.extensions["household"])


def household_id() -> str:
    """Return the random id that names this household. It is in the database, and so in every backup."""
    with reading() as connection:
        return connection.execute(_HOUSEHOLD_ID).scalar_one()
