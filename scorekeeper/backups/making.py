"""Checked copies of the database, made by themselves and thinned out as they age."""

import logging
import re
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from ..rummy import Refused
from ..rummy.words import day
from ..store.db import Unavailable, connect, explained, format_of, trouble
from ..store.household import PHOTOS, Household, put_in_place
from ..store.photos import photo_path
from .photos import copy_new, digests_in, pack

Reason = Literal["game", "restore", "upgrade", "takeback", "correction", "bin"]
BEFORE = {
    "restore": "before a restore",
    "upgrade": "before an upgrade",
    "merge": "before a merge",  # Only earlier releases made these.
    "takeback": "before taking an import back",
    "correction": "before an import corrected games",
    "bin": "before erasing deleted games",
}
KEEP_LATEST, KEEP_DAYS, KEEP_MONTHS, KEEP_SAFETY = 10, 14, 12, 20
"""The latest backups, the days and months that keep their last one, and those for each reason in BEFORE."""
_STAMP = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"scorekeeper-(?P<stamp>[\d-]+)(_(?P<setbacks>\d+))?-(?P<reason>\w+)\.db")
log = logging.getLogger(__name__)


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path

    @property
    def setbacks(self) -> int:
        """How often the clock had gone back before this was made. It ranks backups where times cannot."""
        named = _NAME.fullmatch(self.path.name)
        return int(named["setbacks"] or 0) if named else 0

    @property
    def label(self) -> str:
        """Its name on the Restore page. The seconds tell one change from the next."""
        when = f"{day(self.made)}, {self.made:%H:%M:%S}"
        return f"{when}, {BEFORE[self.reason]}" if self.reason in BEFORE else when

    @property
    def way_back(self) -> str:
        return f"To undo this, restore the backup “{self.label}” in Settings."


def copy_database(source: Path, destination: Path) -> None:
    """Write one file that holds everything, photos included. It is safe during play."""
    with _checked_draft(destination) as draft:
        _copy_without_photos(source, draft)
        pack(draft, [source.with_name(PHOTOS)])


def _copy_without_photos(source: Path, draft: Path) -> None:
    with explained(), closing(connect(source)) as live, closing(sqlite3.connect(draft)) as fresh:
        fresh.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=OFF")
        # Asking first makes a locked database time out; `backup` itself would wait for ever.
        live.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        live.backup(fresh)


@contextmanager
def _checked_draft(destination: Path) -> Iterator[Path]:
    """Give a file for the block to fill. It gets its real name only once it is checked and on disk."""
    draft = destination.with_name(f"{destination.name}.part")
    try:
        draft.write_bytes(b"")
        yield draft
        try:
            format_of(draft)
        except Refused as refusal:
            raise Refused(f"The copy {refusal}.") from None
        put_in_place(draft, destination)
    finally:
        with suppress(OSError):
            draft.unlink()


def clear_unfinished(household: Household) -> None:
    """Delete the drafts and copies that a crash left. Call it only as the server starts."""
    folders = [household.folder, *household.backup_folders]
    folders += [folder / PHOTOS for folder in folders]
    drafts = [path for folder in folders for path in folder.glob("scorekeeper-*.part")]
    for pattern in ("household-*.part", "uploads/*.db", "uploads/*.download*"):
        drafts += household.folder.glob(pattern)
    for draft in drafts:
        with suppress(OSError):
            draft.unlink()
    for copy in household.folder.glob("tmp????????/restore.db"):  # The `restore` command's.
        shutil.rmtree(copy.parent, ignore_errors=True)


def _newest_first(backups: list[Backup]) -> list[Backup]:
    return sorted(backups, key=lambda backup: (backup.setbacks, backup.made), reverse=True)


def backups_in(folder: Path) -> list[Backup]:
    """Return the backups in a folder, newest first. Files that we did not name are left out."""
    found = []
    for path in folder.glob("scorekeeper-*.db"):
        if named := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(named["stamp"], _STAMP), named["reason"], path))
    return _newest_first(found)


def all_backups(household: Household) -> list[Backup]:
    """Return the household's backups, newest first. One that is in both its folders is given twice."""
    return _newest_first([backup for folder in household.backup_folders for backup in backups_in(folder)])


def latest_good(backups: list[Backup]) -> Backup | None:
    for backup in backups:
        with suppress(Refused, Unavailable):
            format_of(backup.path)
            return backup
    return None


def worth_keeping(backups: list[Backup]) -> set[Backup]:
    """Return those to keep of these backups, given newest first: the latest, and fewer older ones."""
    ordinary = [each for each in backups if each.reason not in BEFORE]
    kept = set(ordinary[:KEEP_LATEST])
    for reason in BEFORE:
        kept.update([each for each in backups if each.reason == reason][:KEEP_SAFETY])
    for period, how_many in (("%Y-%m-%d", KEEP_DAYS), ("%Y-%m", KEEP_MONTHS), ("%Y", len(backups))):
        last_of_each = {each.made.strftime(period): each for each in sorted(ordinary)}
        kept.update(_newest_first(list(last_of_each.values()))[:how_many])
    return kept


def _thin(folder: Path, photos: Path, database: Path) -> None:
    """Delete the backups that are not worth keeping, and the photos that they alone listed.

    A photo is never deleted merely because nothing lists it: its backups may have been moved away.
    """
    backups, unwanted = backups_in(folder), set()
    for backup in set(backups) - worth_keeping(backups):
        with suppress(Refused, Unavailable):
            unwanted |= digests_in(backup.path)
        with suppress(PermissionError):  # Windows keeps a file that is being read. It can go next time.
            backup.path.unlink(missing_ok=True)
    with suppress(Refused, Unavailable, OSError):  # If a backup cannot be read, the photos stay.
        for remaining in [database, *(backup.path for backup in backups_in(folder))]:
            unwanted = unwanted and unwanted - digests_in(remaining)
        for digest in unwanted:
            photo_path(photos, digest).unlink(missing_ok=True)


def _next_backup(household: Household, reason: Reason) -> Backup:
    now, setbacks = datetime.now(), 0
    if earlier := all_backups(household):
        setbacks = earlier[0].setbacks + (now < earlier[0].made)
    stamp = now.strftime(_STAMP) + (f"_{setbacks}" if setbacks else "")
    return Backup(now, reason, household.backups / f"scorekeeper-{stamp}-{reason}.db")


def back_up(household: Household, reason: Reason) -> bool:
    """Back up, and return whether the data folder got its copy. A failure is kept for Settings to show."""
    return _make(household, reason) is not None


def _make(household: Household, reason: Reason) -> Backup | None:
    folder, made = household.backups, None
    thins = reason != "restore"  # The backup that is being restored must keep its photos.
    try:
        backup = _next_backup(household, reason)
        folder.mkdir(exist_ok=True)
        with _checked_draft(backup.path) as draft:
            _copy_without_photos(household.database, draft)
        made = backup
        if thins:
            _thin(folder, household.photos, household.database)
        if second_folder := household.second_folder(backup.path):
            folder = second_folder
            if household.outside:  # A named folder is never made: it may be a stick that is not plugged in.
                folder.mkdir(parents=True, exist_ok=True)
            with _checked_draft(folder / backup.path.name) as draft:
                shutil.copyfile(backup.path, draft)
                copy_new(backup.path, household.photos, folder / PHOTOS)
            if thins:
                _thin(folder, folder / PHOTOS, household.database)
    except Exception as error:  # Most backups have nobody waiting, who could be told in another way.
        expected = isinstance(error, OSError | Refused | Unavailable)
        log.error("The backup to %s failed: %s", folder, error, exc_info=not expected)
        now = datetime.now()
        failed = f"The backup to {folder} failed on {now:%B} {now.day} at {now:%H:%M}."
        household.note(backup_trouble=f"{failed} {_cause(error, folder == household.backups)}")
    else:
        household.note(backup_trouble="")
    return made


def _cause(error: Exception, on_this_computer: bool) -> str:
    if isinstance(error, Refused | Unavailable):
        return str(error)
    if isinstance(error, OSError):
        return (on_this_computer and trouble(error)) or f"{error.strerror or error}."
    return "Something went wrong on our side. The file scorekeeper.log, in the data folder, says what."


def back_up_first(household: Household, reason: Reason = "game") -> Backup:
    """Back up before a change that only a backup can undo, and refuse the change if that fails."""
    if not (backup := _make(household, reason)):
        raise Refused(f"Nothing was changed: this needs a backup first. {household.settings.backup_trouble}")
    return backup


@contextmanager
def backed_up(household: Household, reason: Reason) -> Iterator[Backup]:
    """Back up before the block runs.

    If the change is refused, that backup is deleted, so that it is not offered as the way to undo it.
    """
    backup = back_up_first(household, reason)
    try:
        yield backup
    except (Refused, Unavailable):
        for folder in household.backup_folders:
            with suppress(OSError):
                (folder / backup.path.name).unlink()
        raise


class BackgroundBackups:
    """Makes backups one at a time, off the request's thread. Requests that wait together share one."""

    def __init__(self, household: Household) -> None:
        self._household = household
        self._worker = ThreadPoolExecutor(1, "backup")
        self._waiting = threading.Lock()

    def request(self) -> None:
        if self._waiting.acquire(blocking=False):
            self._worker.submit(self._run)

    def _run(self) -> None:
        self._waiting.release()
        back_up(self._household, "game")

    def wait(self) -> None:
        self._worker.submit(lambda: None).result()
