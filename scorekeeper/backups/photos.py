"""How photos travel with backups.

A database holds only digests, so all the backups in one place share one folder of photos. A backup that is to
be carried away is still one SQLite file, with the photos packed into a table of their own.
"""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from ..store.db import Damaged, connect, explained
from ..store.photos import digest_of, keeping, photo_path, read_photo

_DIGEST = re.compile("[0-9a-f]{32}")


def _packed(file: sqlite3.Connection, digest: str) -> bytes | None:
    """Return the photo from inside a backup, unless it is missing or damaged."""
    if not _has_table(file, "photo_files"):
        return None
    row = file.execute("SELECT CAST(jpeg AS BLOB) FROM photo_files WHERE digest = ?", [digest]).fetchone()
    return row[0] if row and row[0] and digest_of(row[0]) == digest else None


def _has_table(file: sqlite3.Connection, name: str) -> bool:
    return bool(file.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def digests_in(database: Path, with_faces: bool = True) -> set[str]:
    """Return the photos that a database or a backup lists, with its portraits. Older formats have neither."""
    with explained(), closing(connect(database)) as file:
        if not _has_table(file, "photos"):
            return set()
        listed = {digest for (digest,) in file.execute("SELECT digest FROM photos")}
        if file.execute("SELECT 1 FROM pragma_table_info('players') WHERE name = 'face'").fetchone():
            for portrait, face in file.execute("SELECT portrait, face FROM players WHERE face != ''"):
                listed |= {portrait, face} if with_faces else {portrait}
    if not all(isinstance(digest, str) and _DIGEST.fullmatch(digest) for digest in listed):
        raise Damaged("is damaged")  # A digest names a file, so nothing else may pass for one.
    return listed


def pack(copy: Path, folders: Sequence[Path]) -> None:
    """Put into a copy of a database each photo that it lists and lacks, if one of the folders has it."""
    with explained(), closing(sqlite3.connect(copy, isolation_level=None)) as file:
        file.executescript("PRAGMA synchronous=OFF; PRAGMA journal_mode=OFF")
        for digest in digests_in(copy):
            found = filter(None, (read_photo(folder, digest) for folder in folders))
            if not _packed(file, digest) and (jpeg := next(found, None)):
                file.execute("CREATE TABLE IF NOT EXISTS photo_files (digest TEXT PRIMARY KEY, jpeg BLOB)")
                file.execute("REPLACE INTO photo_files VALUES (?, ?)", [digest, jpeg])


def lacking_photos(backup: Path, folder: Path) -> set[str]:
    """Return the digests of a backup's photos that are neither packed in it nor in the folder."""
    with explained(), closing(connect(backup)) as file:
        return {each for each in digests_in(backup) if not (_packed(file, each) or read_photo(folder, each))}


def unpack(database: Path, folder: Path) -> None:
    """Move any photos that are packed in a database out of it, and into the folder."""
    with explained(), closing(connect(database)) as file:
        if not _has_table(file, "photo_files"):
            return
        with keeping(folder) as keep:
            for digest in digests_in(database):
                if jpeg := _packed(file, digest):
                    keep(jpeg)
        file.executescript("PRAGMA secure_delete=OFF; DROP TABLE photo_files; VACUUM")


def copy_new(backup: Path, source: Path, destination: Path) -> None:
    """Copy from one folder of photos to another those of a backup's photos that the other lacks."""
    with keeping(destination) as keep:
        for digest in digests_in(backup):
            if not photo_path(destination, digest).exists() and (jpeg := read_photo(source, digest)):
                keep(jpeg)
