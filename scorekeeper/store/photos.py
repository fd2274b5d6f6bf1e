"""Games' photos and players' portraits. Each is a file named by a hash of its contents, its digest."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.dialects.sqlite import insert

from ..rummy import Refused
from .db import Missing, db, reading, writing
from .games import editing
from .household import current_household, write_whole
from .jpegs import CENTRED, Square, cut_square, size_of
from .models import GameRow, PhotoRow, PlayerRow
from .players import get_player, refresh_screens

MOST_PHOTOS = 6
NO_ROOM = f"A game has room for {MOST_PHOTOS} photos."
FACE_SIDE = 400
"""In pixels. A winner's face is shown about half as wide, and a tablet has two dots to the pixel."""


def digest_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()[:32]


def photo_path(folder: Path, digest: str) -> Path:
    return folder / f"{digest}.jpg"


@contextmanager
def keeping(folder: Path) -> Iterator[Callable[[bytes], None]]:
    """Give a function that stores a photo. If the block fails, the files that it added are deleted."""
    added: list[Path] = []

    def keep(jpeg: bytes) -> None:
        digest = digest_of(jpeg)
        if not read_photo(folder, digest):
            folder.mkdir(exist_ok=True)
            write_whole(path := photo_path(folder, digest), jpeg)
            added.append(path)

    try:
        yield keep
    except Exception:
        for path in added:
            path.unlink(missing_ok=True)
        raise


def read_photo(folder: Path, digest: str) -> bytes | None:
    """Return the photo, unless it is missing or damaged."""
    with suppress(FileNotFoundError, NotADirectoryError):
        jpeg = photo_path(folder, digest).read_bytes()
        if digest_of(jpeg) == digest:
            return jpeg
    return None


class Photo(NamedTuple):
    game_id: str
    digest: str
    width: int
    height: int
    path: Path


def photos_of(game_ids: Collection[str]) -> defaultdict[str, list[Photo]]:
    """Return each game's photos, in the order in which they were added.

    One whose file is missing is left out.
    """
    query = (
        select(GameRow.id, PhotoRow.digest, PhotoRow.width, PhotoRow.height)
        .join(GameRow)
        .where(GameRow.id.in_(game_ids))
        .order_by(PhotoRow.number)
    )
    found = defaultdict(list)
    with reading():
        for game_id, digest, width, height in db.session.execute(query):
            if (path := photo_path(current_household().photos, digest)).exists():
                found[game_id].append(Photo(game_id, digest, width, height, path))
    return found


def get_photo(game_id: str, digest: str) -> Photo:
    for photo in photos_of([game_id])[game_id]:
        if photo.digest == digest:
            return photo
    raise Missing("That photo is not here. It may have been removed.")


def add_photos(game_id: str, jpegs: Sequence[bytes]) -> None:
    """Add all these photos from `jpeg_to_keep`, or none. One that the game has already is passed over."""
    with keeping(current_household().photos) as keep, editing(game_id) as row:
        had = {photo.digest for photo in photos_of([game_id])[game_id]}
        new = {digest: jpeg for jpeg in jpegs if (digest := digest_of(jpeg)) not in had}
        if len(had) + len(new) > MOST_PHOTOS:
            raise Refused(f"{NO_ROOM} This one has {len(had)} already.")
        for digest, jpeg in new.items():
            keep(jpeg)
            width, height = size_of(jpeg)
            photo = insert(PhotoRow).values(game=row.number, digest=digest, width=width, height=height)
            db.session.execute(photo.on_conflict_do_nothing())  # The row outlives a file that was lost.


def remove_photo(game_id: str, digest: str) -> None:
    """Take a photo off a game. Its file stays for as long as a backup needs it."""
    with editing(game_id) as row:
        db.session.execute(delete(PhotoRow).filter_by(game=row.number, digest=digest))


class Portrait(NamedTuple):
    jpeg: bytes
    square: Square

    @property
    def size(self) -> tuple[int, int]:
        return size_of(self.jpeg)


def _player_row(player_id: int) -> PlayerRow:
    return db.session.get_one(PlayerRow, get_player(player_id).id)


def get_portrait(player_id: int) -> Portrait:
    with reading():
        row = _player_row(player_id)
        if not (jpeg := read_photo(current_household().photos, row.portrait)):
            raise Missing(f"{row.name} has no portrait here. It may have been removed.")
        return Portrait(jpeg, row.square)


def get_face(digest: str) -> bytes:
    if not (jpeg := read_photo(current_household().photos, digest)):
        raise Missing("That portrait is not here. It may have been removed.")
    return jpeg


def set_portrait(player_id: int, jpeg: bytes, square: Square = CENTRED) -> None:
    """Give the player a portrait from `jpeg_to_keep`, in place of any that they had."""
    face = cut_square(jpeg, square, FACE_SIDE)
    with keeping(current_household().photos) as keep, writing():
        row = _player_row(player_id)
        keep(jpeg)
        keep(face)
        row.portrait, row.square, row.face = digest_of(jpeg), square, digest_of(face)
        refresh_screens(player_id)


def remove_portrait(player_id: int) -> None:
    """Put the player's initials back. The files stay for as long as a backup needs them."""
    with writing():
        row = _player_row(player_id)
        row.portrait, row.square, row.face = "", CENTRED, ""
        refresh_screens(player_id)
