"""Addresses that hold the picture itself, since the printer fetches nothing of the household's."""

from base64 import b64encode
from functools import lru_cache
from pathlib import Path

from ..store.household import current_household
from ..store.jpegs import smaller
from ..store.photos import Photo, photo_path

PHOTO_SIDE, FACE_SIDE = 1000, 96
"""In pixels. A photo is printed up to 100 mm long and a face 8 mm, so each has over 200 dots to the inch."""


def embedded_photo(photo: Photo) -> str:
    return _embedded(photo.path, PHOTO_SIDE)


def embedded_face(digest: str) -> str:
    """Return the face, or nothing if its file is missing."""
    path = photo_path(current_household().photos, digest)
    return _small_face(path) if path.exists() else ""


@lru_cache(maxsize=64)
def _small_face(path: Path) -> str:
    """Remembered, because an album shows each face hundreds of times."""
    return _embedded(path, FACE_SIDE)


def _embedded(path: Path, longest_side: int) -> str:
    return f"data:image/jpeg;base64,{b64encode(smaller(path, longest_side)).decode()}"
