"""Turning a picture from a camera or a library into the JPEG that is kept, and that into smaller ones."""

import io
from contextlib import suppress
from pathlib import Path
from typing import IO, NamedTuple

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from ..rummy import Refused

LARGEST_FILE = 60_000_000
MOST_MEGAPIXELS = {"JPEG": 200, "progressive JPEG": 50, "PNG": 40, "WebP": 16}
"""What a small computer has the memory for. Only a plain JPEG can be scaled down as it is decoded."""
MEGAPIXEL = 1024 * 1024
"""The larger reckoning, since a camera that is sold as 200 megapixels may take 16,384 × 12,288."""
LONGEST_SIDE = 2048
"""A whole score sheet then has about 180 dots to the inch, at which handwriting is easy to read."""
QUALITY = 85
FORMATS = ("JPEG", "PNG", "WEBP")

Image.MAX_IMAGE_PIXELS = None  # Pillow's one limit, for every format, is below a phone's largest photo.


class Square(NamedTuple):
    """A part of a picture, in per cent: of the room that it has to move in, and of the shorter side."""

    across: int
    down: int
    size: int


CENTRED = Square(50, 50, 100)


def jpeg_to_keep(file: IO[bytes], name: str) -> bytes:
    """Return the picture upright and scaled down, with nothing but its pixels. `name` begins a refusal."""
    try:
        if file.seek(0, io.SEEK_END) > LARGEST_FILE:
            raise Refused(f"is larger than {LARGEST_FILE // 10**6} MB. Choose a smaller copy")
        with _opened(file) as picture:
            _check_size(picture)
            return _scaled(picture, LONGEST_SIDE)
    except Refused as refusal:
        raise Refused(f"{name} {refusal}.") from None
    except MemoryError:
        raise Refused(f"{name} needs more memory than this computer has. Choose a smaller copy.") from None
    except (OSError, ValueError, SyntaxError):  # Pillow raises each of these for a broken file.
        raise Refused(f"{name} is damaged, or only part of it is there.") from None


def smaller(kept: Path, longest_side: int) -> bytes:
    """Return a kept photo as a smaller JPEG. It takes about a fiftieth of a second, so none is stored."""
    with Image.open(kept) as picture:
        return _scaled(picture, longest_side)


def cut_square(jpeg: bytes, square: Square, longest_side: int) -> bytes:
    with Image.open(io.BytesIO(jpeg)) as picture:
        side = max(1, min(picture.size) * square.size // 100)
        left = (picture.width - side) * square.across // 100
        top = (picture.height - side) * square.down // 100
        return _scaled(picture.crop((left, top, left + side, top + side)), longest_side)


def size_of(jpeg: bytes) -> tuple[int, int]:
    with Image.open(io.BytesIO(jpeg)) as picture:
        return picture.size


def _opened(file: IO[bytes]) -> Image.Image:
    """Open the picture, and decode none of it."""
    try:
        return Image.open(file, formats=FORMATS)
    except UnidentifiedImageError:
        file.seek(4)
        if file.read(8) in (b"ftypheic", b"ftypheix", b"ftypmif1"):
            raise Refused(
                "is a HEIC photo. Add it from the Photos of an iPad or iPhone, which sends it as a JPEG, "
                "or save it as a JPEG first"
            ) from None
        raise Refused("is not a JPEG, PNG or WebP picture") from None


def _check_size(picture: Image.Image) -> None:
    jpeg = "progressive JPEG" if picture.info.get("progressive") else "JPEG"
    kind = {"PNG": "PNG", "WEBP": "WebP"}.get(picture.format or "", jpeg)
    most = MOST_MEGAPIXELS[kind]
    if picture.width * picture.height > most * MEGAPIXEL:
        raise Refused(f"has more than {most} megapixels, the most for a {kind}. Choose a smaller copy")


def _scaled(picture: Image.Image, longest_side: int) -> bytes:
    shrink = min(1, longest_side / max(picture.size))
    # A JPEG can be read at a half, a quarter or an eighth of its size, which is far quicker.
    picture.draft("RGB", (round(picture.width * shrink) or 1, round(picture.height * shrink) or 1))
    turn = picture.getexif().get(ExifTags.Base.Orientation, 1)
    profile = picture.info.get("icc_profile")
    picture = _in_a_mode_that_scales(picture)
    picture.thumbnail((longest_side, longest_side))
    if profile:
        picture = _in_srgb(picture, profile)
    # A new picture inherits no metadata, and puts white behind whatever was transparent.
    plain = Image.new("RGB", picture.size, "white")
    plain.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    # It is this one that is turned, because Pillow fails to turn a picture with any faulty metadata.
    plain.getexif()[ExifTags.Base.Orientation] = turn
    jpeg = io.BytesIO()
    ImageOps.exif_transpose(plain).save(jpeg, "JPEG", quality=QUALITY)
    return jpeg.getvalue()


def _in_a_mode_that_scales(picture: Image.Image) -> Image.Image:
    """Return the picture in a mode that scales smoothly, with no copy if it is in one already."""
    if picture.mode.startswith("I"):  # A scanner's 16-bit grey, which Pillow would clip to white.
        return picture.point(lambda grey: grey / 256).convert("L")
    modes = ("RGBA",) if picture.has_transparency_data else ("RGB", "L", "CMYK")
    return picture if picture.mode in modes else picture.convert(modes[0])


def _in_srgb(picture: Image.Image, profile: bytes) -> Image.Image:
    """Return the picture in the colours that one with no profile is taken to have. A bad one is ignored."""
    from PIL import ImageCms

    mode = "RGBA" if picture.mode == "RGBA" else "RGB"
    with suppress(ImageCms.PyCMSError):
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode=mode) or picture
    return picture
