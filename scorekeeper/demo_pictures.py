"""The sample family's portraits and photos. They are drawings, so that nobody takes them for real people."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from .assets import font_file

PHOTO = (1600, 1100)
INK = "#3a2418"


class Looks(NamedTuple):
    skin: str
    hair: str
    has_long_hair: bool = False
    has_glasses: bool = False


class Sitter(NamedTuple):
    looks: Looks
    shirt: str


def portrait(sitter: Sitter) -> bytes:
    picture = Image.new("RGB", (1200, 900), "#dfe7da")
    _draw_person(ImageDraw.Draw(picture), sitter, 600, 440, 230)
    return _as_jpeg(picture)


def group_photo(sitters: Sequence[Sitter], wall: str) -> bytes:
    """Return these people behind a table, each with some cards in front of them."""
    picture, (width, height) = Image.new("RGB", PHOTO, wall), PHOTO
    pen, room = ImageDraw.Draw(picture), width / (len(sitters) + 1)
    places = [room * number for number in range(1, len(sitters) + 1)]
    for number, (sitter, x) in enumerate(zip(sitters, places, strict=True)):
        _draw_person(pen, sitter, x, 500 + 40 * (number % 2), 110)
    pen.rectangle((0, 780, width, height), "#7a5230")
    for x in places:
        for left, suit in ((x - 80, "#b3261e"), (x - 35, INK), (x + 10, "#b3261e")):
            pen.rounded_rectangle((left, 830, left + 70, 930), 8, "white", INK, 2)
            pen.regular_polygon((left + 22, 856, 14), 4, 45, suit)
    return _as_jpeg(picture)


def sheet_photo(rows: Sequence[Sequence[object]]) -> bytes:
    """Return a score sheet in blue ink on old paper."""
    picture = Image.new("RGB", (1100, 1100), "#e6d9ae")
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(str(font_file("serif-bold.ttf")), 52)
    across, down = 960 / len(rows[0]), 960 / len(rows)
    for line, row in enumerate(rows):
        y = 70 + down * line
        pen.line((70, y + down, 1030, y + down), "#8a826c", 3)
        for column, written in enumerate(row):
            pen.text((70 + across * (column + 0.5), y + down / 2), str(written), "#2b3f7a", font, "mm")
    return _as_jpeg(picture)


def _draw_person(pen: ImageDraw.ImageDraw, sitter: Sitter, x: float, y: float, unit: float) -> None:
    """Draw a head and shoulders. The face has its middle at x and y, and is two units wide."""

    def box(across: float, down: float, half_width: float, half_height: float) -> list[float]:
        left, top = x + (across - half_width) * unit, y + (down - half_height) * unit
        return [left, top, left + 2 * half_width * unit, top + 2 * half_height * unit]

    looks, stroke = sitter.looks, round(unit / 11)
    pen.ellipse(box(0, 0, 1.3, 1.45) if looks.has_long_hair else box(0, -0.4, 1.08, 0.98), looks.hair)
    pen.ellipse(box(0, 2.5, 1.7, 1.55), sitter.shirt)
    pen.ellipse(box(0, 0.1, 1, 1.05), looks.skin)
    for side in (-0.4, 0.4):
        pen.ellipse(box(side, 0, 0.11, 0.11), INK)
        if looks.has_glasses:
            pen.ellipse(box(side, 0, 0.36, 0.32), outline=INK, width=stroke // 2)
    pen.arc(box(0, 0.3, 0.5, 0.45), 30, 150, INK, stroke)


def _as_jpeg(picture: Image.Image) -> bytes:
    """Return the picture at half its size, which smooths its edges."""
    file = io.BytesIO()
    picture.reduce(2).save(file, "JPEG", quality=90)
    return file.getvalue()
