"""Players' portraits. The whole photo is kept as any other is, and so is the face that is cut from it."""

from typing import NamedTuple

from .db import Missing, db, reading, writing
from .household import current_household
from .jpegs import CENTRED, Square, cut_square, size_of
from .models import PlayerRow
from .photos import digest_of, keeping, read_photo
from .players import get_player, refresh_screens

FACE_SIDE = 400
"""In pixels. A winner's face is shown about half as wide, and a tablet has two dots to the pixel."""


class Portrait(NamedTuple):
    jpeg: bytes
    square: Square

    @property
    def size(self) -> tuple[int, int]:
        return size_of(self.jpeg)


def _row(player_id: int) -> PlayerRow:
    return db.session.get_one(PlayerRow, get_player(player_id).id)


def get_portrait(player_id: int) -> Portrait:
    with reading():
        row = _row(player_id)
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
        row = _row(player_id)
        keep(jpeg)
        keep(face)
        row.portrait, row.square, row.face = digest_of(jpeg), square, digest_of(face)
        refresh_screens(player_id)


def remove_portrait(player_id: int) -> None:
    """Put the player's initials back. The files stay for as long as a backup needs them."""
    with writing():
        row = _row(player_id)
        row.portrait, row.square, row.face = "", CENTRED, ""
        refresh_screens(player_id)
