"""Restoring a backup, wholly or not at all, and finding at start-up whether one is needed."""

import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

from ..rummy import Refused
from ..rummy.rules import Rules
from ..rummy.table import Seating
from ..rummy.words import listing
from ..store.db import Damaged, connect, explained, format_of, known_formats, migrate
from ..store.household import PHOTOS, Household
from ..store.models import Base
from ..store.saved import MOVES
from .describing import present_contents
from .making import Backup, all_backups, back_up, back_up_first, backups_in, latest_good
from .photos import pack, unpack


def prepare(copy: Path, came_from: Path | None = None) -> None:
    """Check a scratch copy of a backup, and bring it up to date."""
    try:
        if format_of(copy) != known_formats()[-1]:
            migrate(copy)
        _read_everything(copy)
        if came_from:
            # They are inside the second backup folder, and beside the data folder's `backups`.
            pack(copy, [came_from / PHOTOS, came_from.parent / PHOTOS])
    except Refused as refusal:
        raise Refused(f"That file {refusal}. Nothing was changed.") from None


def _read_everything(path: Path) -> None:
    """Refuse a file with a value that cannot be read. SQLite's own check does not look inside them."""
    with closing(connect(path)) as file:
        try:
            for table in Base.metadata.tables.values():
                file.execute(f"SELECT {', '.join(table.c.keys())} FROM {table.name} LIMIT 0")
            for (body,) in file.execute("SELECT body FROM rule_copies UNION ALL SELECT body FROM rule_sets"):
                Rules.model_validate_json(body)
            for seating, played_on in file.execute("SELECT seating, played_on FROM games"):
                Seating.model_validate_json(seating)
                date.fromisoformat(played_on)
            for (bodies,) in file.execute("SELECT group_concat(body) FROM moves GROUP BY game"):
                MOVES.validate_json(f"[{bodies}]")
        except (ValueError, sqlite3.DatabaseError):
            raise Damaged("is damaged") from None


def restore(household: Household, prepared: Path) -> Backup | None:
    """Replace the games, and return a backup of the old ones, unless they were damaged or gone."""
    damaged = present_contents(household) is None
    unpack(prepared, household.photos)
    worth_saving = household.database.exists() and not damaged
    if damaged:
        _set_aside(household.database)
    with explained(), closing(connect(prepared)) as source, closing(connect(household.database)) as live:
        # In this mode a lock outlasts its transaction. So nothing can be saved after the backup and then
        # overwritten, by this process or another, while screens can still read. The lock comes first:
        # waiting for it in this mode would keep a move that is under way from ever finishing.
        live.executescript("BEGIN IMMEDIATE; PRAGMA locking_mode=EXCLUSIVE; ROLLBACK")
        backup = back_up_first(household, "restore") if worth_saving else None
        # Asking first makes a locked database time out; `backup` itself would wait for ever.
        live.executescript("BEGIN EXCLUSIVE; COMMIT")
        source.backup(live)
    return backup


def _set_aside(damaged: Path) -> None:
    aside = damaged.with_name(f"damaged-{datetime.now():%Y-%m-%d-%H%M%S-%f}.db")
    try:
        damaged.rename(aside)
    except PermissionError:
        raise Refused(
            f"The damaged file {damaged} can’t be moved aside. Stop any other program that has it open, "
            "then try again."
        ) from None


class NeedsRestoring(Refused):
    """The database is damaged or gone. `backup` is the latest good one, if there is any."""

    def __init__(self, household: Household, fault: str, fresh_start: str) -> None:
        latest = latest_good(all_backups(household))
        self.fault, self.backup = fault, latest.path if latest else None
        advice = (
            f"The latest good backup is {self.backup}. To go back to it, run: "
            f'scorekeeper --data "{household.folder}" restore "{self.backup}"'
            if self.backup
            else "There is no good backup beside it. Restore one with “scorekeeper restore FILE”."
        )
        super().__init__(f"{fault} {advice}\nTo start afresh instead, move away {fresh_start}.")


def open_database(household: Household) -> None:
    path = household.database
    if not (path.exists() and path.stat().st_size) and not all_backups(household):
        migrate(path)
    elif _format(household) != known_formats()[-1]:
        if not back_up(household, "upgrade"):
            raise Refused(f"The scores need a backup before an upgrade. {household.settings.backup_trouble}")
        migrate(path)
    unpack(path, household.photos)  # Someone may have put a downloaded backup in the database's place.
    if household.outside and backups_in(household.backups) and not _has_second_copy(household):
        back_up(household, "game")


def _has_second_copy(household: Household) -> bool:
    folder = household.second_folder()
    return bool(folder and backups_in(folder))


def _format(household: Household) -> str:
    path = household.database
    # Starting empty beside backups would hide the loss, and in time thin out the only copies.
    backups = [f"the backups in {folder}" for folder in household.backup_folders if backups_in(folder)]
    if not path.exists():
        raise NeedsRestoring(household, f"{path} is gone, but there are backups of it.", listing(backups))
    try:
        return format_of(path, thorough=False)
    except Damaged as damage:
        fault = f"{path} {damage}, and has been left as it is."
        raise NeedsRestoring(household, fault, listing(["the file", *backups])) from None
    except Refused as refusal:
        raise Refused(f"{path} {refusal}. It has been left as it is.") from None
