"""Adding, showing and removing photos."""

import io
import re

import pytest
from helpers import Device, stored_game, words, worked_game
from PIL import ExifTags, Image, ImageCms, ImageFile
from snapshots import snapshot

from scorekeeper.store.jpegs import LARGEST_FILE, LONGEST_SIDE
from scorekeeper.store.photos import photos_of


@pytest.fixture
def game(app):
    return stored_game(*worked_game(1))


def add(device, game, *files):
    reply = device.send(f"/games/{game}/photos", {"photo": [(io.BytesIO(each), "ours") for each in files]})
    reply.request.input_stream.close()  # The test client keeps a large request in a temporary file.
    return reply


def saved_as(kind, size, colour=0, **options):
    Image.new("RGB" if colour else "L", size, colour).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def address(game):
    return f"/games/{game}/photos/{photos_of([game])[game][0].digest}"


def shown(device, game, ending=".jpg"):
    return Image.open(io.BytesIO(device.get(address(game) + ending).data))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_scaled_down_and_forgets_where_it_was_taken(tablet, game, kind):
    on_its_side = Image.new("RGB", (2400, 600), "blue")
    on_its_side.paste("red", (0, 0, 1200, 600))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = b"Loon Lake"
    on_its_side.save(file := io.BytesIO(), kind, exif=exif, comment="Loon Lake", xmp=b"Loon Lake")
    assert b"Loon Lake" in file.getvalue()
    assert add(tablet, game, file.getvalue()).location == f"/games/{game}"
    kept = shown(tablet, game)
    assert (kept.format, kept.size, dict(kept.getexif())) == ("JPEG", (512, LONGEST_SIDE), {})
    assert kept.getpixel((256, 10)) == pytest.approx((255, 0, 0), abs=5)
    assert b"Loon Lake" not in photos_of([game])[game][0].path.read_bytes()
    assert shown(tablet, game, "/small.jpg").size == (128, 512)


@pytest.mark.parametrize("size", [(8160, 6144), pytest.param((16_384, 12_288), marks=pytest.mark.slow)])
def test_a_phones_largest_photo_is_taken(tablet, game, size):
    add(tablet, game, saved_as("JPEG", size))
    assert shown(tablet, game).width == LONGEST_SIDE


def test_a_colour_profile_is_converted_before_it_is_dropped_and_a_broken_one_is_ignored(tablet, game):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"swap").replace(b"bXYZ", b"rXYZ").replace(b"swap", b"bXYZ")
    for profile in (red_for_blue, b"A shopping list"):
        add(tablet, game, saved_as("JPEG", (40, 30), "red", icc_profile=profile))
    converted, as_it_was = (
        Image.open(io.BytesIO(each.path.read_bytes())) for each in photos_of([game])[game]
    )
    assert converted.getpixel((5, 5)) == pytest.approx((0, 0, 255), abs=8)
    assert as_it_was.getpixel((5, 5)) == pytest.approx((255, 0, 0), abs=8)
    assert "icc_profile" not in converted.info


def test_a_photo_with_faulty_metadata_is_still_turned_upright(tablet, game):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "Sample"})
    Image.new("RGB", (40, 30)).save(file := io.BytesIO(), "JPEG", exif=exif)
    make, resolution = b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02"  # Words where a number belongs.
    assert make in file.getvalue()
    add(tablet, game, file.getvalue().replace(make, resolution))
    assert shown(tablet, game).size == (30, 40)


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "grey"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (0, 0), "PNG", 255),
        ("I;16", 128 * 256, "PNG", 128),
        ("1", 1, "PNG", 255),
        ("P", (90, 90, 90), "PNG", 90),
        ("CMYK", (0, 0, 0, 127), "JPEG", 128),
    ],
)
def test_a_scan_keeps_its_shade_however_it_was_saved(tablet, game, mode, colour, kind, grey):
    add(tablet, game, snapshot(colour, mode=mode, kind=kind))
    assert shown(tablet, game).getpixel((5, 5)) == pytest.approx((grey,) * 3, abs=2)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"", "is not a JPEG, PNG or WebP"),
        (lambda: snapshot(kind="GIF"), "is not a JPEG, PNG or WebP"),
        (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "is a HEIC photo"),
        (lambda: snapshot(size=(400, 300))[:-900], "is damaged"),
        (lambda: snapshot().ljust(LARGEST_FILE + 1), "is larger than 60 MB"),
        (lambda: snapshot(0, (8000, 6000), "1", "PNG"), "has more than 40 megapixels, the most for a PNG"),
        (lambda: saved_as("WEBP", (4200, 4100), lossless=True, method=0), "has more than 16 megapixels"),
        (lambda: saved_as("JPEG", (8000, 7000), progressive=True), "has more than 50 megapixels"),
        (lambda: saved_as("JPEG", (16_384, 13_000)), "has more than 200 megapixels"),
    ],
)
def test_anything_else_is_refused_by_name_and_nothing_is_added(tablet, game, make, reason, monkeypatch):
    # WeasyPrint turns this on. The server never imports it, but another test in this process may have.
    monkeypatch.setattr(ImageFile, "LOAD_TRUNCATED_IMAGES", False)
    reply = add(tablet, game, snapshot(), make())
    assert (reply.status_code, photos_of([game])) == (422, {})
    assert f"“ours” {reason}" in words(reply)


def test_a_game_takes_six_and_the_same_photo_twice_counts_once(tablet, game):
    seven = [snapshot((30 * number, 0, 0)) for number in range(7)]
    assert "room for 6 photos. Choose fewer." in words(add(tablet, game, *seven))
    assert [add(tablet, game, *seven[:5]).status_code for _ in range(2)] == [303, 303]
    assert "This one has 5 already" in words(add(tablet, game, *seven[5:]))
    add(tablet, game, seven[6])
    reds = [
        Image.open(io.BytesIO(photo.path.read_bytes())).getpixel((0, 0))[0]
        for photo in photos_of([game])[game]
    ]
    assert reds == pytest.approx([0, 30, 60, 90, 120, 180], abs=3)


def test_only_the_household_sees_a_photo(app, tablet, game):
    add(tablet, game, snapshot())
    stranger = Device(app)
    for path in (address(game) + ending for ending in ("", ".jpg", "/small.jpg")):
        assert (tablet.get(path).status_code, stranger.get(path).status_code) == (200, 303)
    assert tablet.get(address(game) + ".jpg").cache_control.private
    assert add(stranger, game, snapshot("green")).location == "/code"


def test_a_removed_photo_is_gone_and_can_be_put_back(tablet, game):
    add(tablet, game, snapshot())
    path, before = address(game), photos_of([game])
    page = tablet.send(f"{path}/remove", follow_redirects=True)
    assert (tablet.get(f"{path}.jpg").status_code, photos_of([game])) == (404, {})
    tablet.send(f"/games/{game}/photos", {"photo": re.search(r'name="photo" value="(\w+)"', page.text)[1]})
    assert photos_of([game]) == before
