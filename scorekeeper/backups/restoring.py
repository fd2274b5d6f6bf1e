"""Replacing all the games with those of a backup: wholly, or not at all."""

import sqlite3
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from ..rummy.dates import RoughDate
from ..rummy.refusal import Refused
from ..rummy.rules import Rules
from ..rummy.table import Seating
from ..rummy.words import count
from ..store.db import connect, explained
from ..store.household import PHOTOS, Household
from ..store.models import Base
from ..store.saved import MOVES
from ..store.schema import Damaged, format_of, known_formats, migrate
from .making import Backup, back_up_first
from .photos import count_lacking, digests_in, pack, unpack


class Contents(NamedTuple):
    """What a database holds."""

    games: int = 0
    players: int = 0
    photos: int = 0
    latest: RoughDate | None = None

    def __str__(self) -> str:
        said = f"{count(self.games, 'game')} and {count(self.players, 'player')}"
        if self.photos:
            said += f", with {count(self.photos, 'photo')}"
        if self.latest:
            said += f", last played {'on' if self.latest.precision == 'day' else 'in'} {self.latest}"
        return said


def contents(path: Path) -> Contents:
    with explained(), closing(connect(path)) as file:
        # What a restore replaces may be of the first format, which hid nobody and had no rough dates.
        is_first = file.execute("SELECT version_num FROM alembic_version").fetchone() == ("0001",)
        hidden, precision = ("0", "'day'") if is_first else ("hidden", "precision")
        players = f"SELECT count(*) FROM players WHERE NOT {hidden}"
        # SQLite takes a bare column, as the precision is here, from the row that holds the max().
        query = f"SELECT count(*), ({players}), max(played_on), {precision} FROM games WHERE NOT binned"
        games, players, day, known = file.execute(query).fetchone()
    latest = RoughDate(date.fromisoformat(day), known) if day else None
    return Contents(games, players, len(digests_in(path, with_faces=False)), latest)


def present_contents(household: Household) -> Contents | None:
    """Return what a restore would replace, or None if that is damaged."""
    if not household.database.exists():
        return Contents()
    try:
        format_of(household.database)
    except Damaged:
        return None
    except Refused as refusal:
        raise Refused(f"{household.database} {refusal}.") from None
    return contents(household.database)


def prepare(copy: Path, came_from: Path | None = None) -> Contents:
    """Check a scratch copy of a backup, and bring it up to date."""
    try:
        if format_of(copy) != known_formats()[-1]:
            migrate(copy)
        _read_everything(copy)
        if came_from:
            # They are inside the second backup folder, and beside the data folder's `backups`.
            pack(copy, [came_from / PHOTOS, came_from.parent / PHOTOS])
        return contents(copy)
    except Refused as refusal:
        raise Refused(f"That file {refusal}. Nothing was changed.") from None


def about_lacking_photos(household: Household, prepared: Path) -> str:
    """Return what to say before a restore that cannot bring back every photo, or nothing if it can."""
    if not (lacking := count_lacking(prepared, household.photos)):
        return ""
    return (
        f"{count(lacking, 'photo')} can’t be found. An automatic backup keeps its photos in a folder called "
        f"“{PHOTOS}”. If you have that folder, copy what is in it to {household.photos}, now or later."
    )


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
