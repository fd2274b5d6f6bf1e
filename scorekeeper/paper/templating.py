"""What templates may call, on screen and on paper alike. Paper has its pictures in their addresses."""

import io
from base64 import b64encode
from functools import lru_cache
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from ..rummy import telling, words
from ..rummy.moves import new_id
from ..rummy.values import value_groups
from ..store.household import current_household
from ..store.jpegs import smaller
from ..store.photos import Photo, photo_path
from .charts import bar_length, bars_by_wins

PHOTO_SIDE, FACE_SIDE = 1000, 96
"""In pixels. A photo is printed up to 90 mm long and a face 8 mm, so each has over 200 dots to the inch."""


def qr_code(address: str, standalone: bool = False) -> Markup:
    import segno

    drawn = io.BytesIO()
    segno.make(address, micro=False).save(
        drawn, "svg", xmldecl=False, svgns=standalone, omitsize=True, light="#fff", border=3, svgclass="qr"
    )
    return Markup(drawn.getvalue().decode())


def add_filters(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    wording = ("capital", "day", "gain", "listing", "money", "ordinal", "plural", "points", "signed")
    environment.filters.update({name: getattr(words, name) for name in wording}, counted=words.count)
    environment.filters.update(average=words.average, percent=words.percent)
    environment.globals.update(
        telling=telling,
        bar_length=bar_length,
        bars_by_wins=bars_by_wins,
        new_id=new_id,
        qr_code=qr_code,
        value_groups=value_groups,
    )


def embedded_photo(photo: Photo) -> str:
    return _embedded(photo.path, PHOTO_SIDE)


def embedded_face(digest: str) -> str:
    """Return the face, or nothing if its file is missing."""
    path = photo_path(current_household().photos, digest)
    return _small_face(path) if path.exists() else ""


@lru_cache(maxsize=64)
def _small_face(path: Path) -> str:
    """Return a face to embed. It is remembered, because an album shows each one hundreds of times."""
    return _embedded(path, FACE_SIDE)


def _embedded(path: Path, longest_side: int) -> str:
    return f"data:image/jpeg;base64,{b64encode(smaller(path, longest_side)).decode()}"
