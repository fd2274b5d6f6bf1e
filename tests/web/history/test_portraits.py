"""A portrait stands wherever a player's initials did."""

import io
import re

import pytest
from helpers import Device, app_for, stop, stored_game, words, worked_game
from pdfs import Paper
from PIL import Image
from snapshots import snapshot

from scorekeeper.store.household import current_household
from scorekeeper.store.people import people
from scorekeeper.store.photos import add_photos, set_portrait
from scorekeeper.store.players import merge_players
from scorekeeper.store.saved import get_game

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def three_stripes():
    picture = Image.new("RGB", (1500, 500), GREEN)
    picture.paste(RED, (0, 0, 500, 500))
    picture.paste(BLUE, (1000, 0, 1500, 500))
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def add_portrait(device, picture, player=1):
    return device.send(f"/players/{player}/portrait", {"portrait": (io.BytesIO(picture), "me.png")})


def faces_on(page):
    return re.findall(r'<img src="([^"]*/faces/[^"]*)"', page)


def face_of_ann(device):
    return Image.open(io.BytesIO(device.get(faces_on(device.get("/players/1").text)[0]).data))


def corners(picture):
    return [*picture.getpixel((20, 20)), *picture.getpixel((picture.width - 20, picture.height - 20))]


def test_a_portrait_is_stored_centred_and_its_square_can_be_moved(tablet):
    stored_game()
    assert add_portrait(tablet, three_stripes()).location == "/players/1"
    assert (face_of_ann(tablet).size, corners(face_of_ann(tablet))) == (
        (400, 400),
        pytest.approx(GREEN * 2, abs=5),
    )
    tablet.send("/players/1/portrait/square", {"across": 100, "down": 0, "size": 50})
    assert (face_of_ann(tablet).size, corners(face_of_ann(tablet))) == (
        (250, 250),
        pytest.approx(BLUE * 2, abs=5),
    )
    assert re.search(r'name="size"[^>]*value="50"', tablet.get("/players/1/portrait/square").text)


def test_a_bad_file_or_square_is_refused_and_the_portrait_stays(tablet):
    stored_game()
    assert "Ann has no portrait" in words(tablet.get("/players/1/portrait/square"))
    add_portrait(tablet, snapshot())
    before = people()[1].face
    assert "“me.png” is not a JPEG, PNG or WebP" in words(add_portrait(tablet, b"A shopping list"))
    assert "Choose a photo first" in words(tablet.send("/players/1/portrait"))
    refused = tablet.send("/players/1/portrait/square", {"across": 0, "down": 0, "size": 0})
    assert "“Size” must be a whole number from 10 to 100" in words(refused)
    assert people()[1].face == before != ""


def test_a_face_is_on_every_page_of_the_book_and_goes_to_the_table(tablet):
    game, playing = stored_game(*worked_game(1)), stored_game()
    seen = get_game(playing).revision
    add_portrait(tablet, snapshot(), player=3)
    face, kit = people()[3].face, tablet.get("/kit").json["kit"]
    paths = ("/history", f"/games/{game}", "/records", "/players/1", "/print?what=album")
    for page in [kit["memories"], *(tablet.get(path).text for path in paths)]:
        assert set(faces_on(page)) == {f"/faces/{face}.jpg"}
    assert [person["face"] for person in kit["people"]] == ["", "", face, ""]
    assert tablet.get(f"/games/{playing}/live?seen={seen}").json["state"]["people"]["3"]["face"] == face


def test_a_guest_sees_only_the_faces_at_their_table(app, tablet):
    game = stored_game(["Ann", "Bob"])
    stored_game(["Cy", "Di"])
    add_portrait(tablet, snapshot("red"))
    add_portrait(tablet, snapshot("blue"), player=3)
    guest, link = Device(app), f"/guest/{get_game(game).guest_link}"
    (shown,) = faces_on(guest.get(link).text)
    assert guest.get(shown).mimetype == "image/jpeg"
    assert guest.get(f"{link}/faces/{people()[3].face}.jpg").status_code == 404
    for path in (f"/faces/{people()[1].face}.jpg", "/players/1/portrait.jpg"):
        assert guest.get(path).location.startswith("/code")


def test_a_removed_portrait_can_be_put_back(tablet):
    stored_game()
    add_portrait(tablet, snapshot())
    before = people()[1].face
    page = tablet.send("/players/1/portrait/remove", follow_redirects=True)
    assert faces_on(page.text) == []
    tablet.send("/players/1/portrait", {"removed": re.search(r'name="removed" value="(\w+)"', page.text)[1]})
    assert people()[1].face == before


def test_a_merge_keeps_the_only_portrait(tablet):
    stored_game(["Mum", "Bob"])
    stored_game(["Mom", "Bob"])
    add_portrait(tablet, snapshot())
    face = people()[1].face
    merge_players(1, 3)
    assert people()[3].face == face


def test_a_backup_brings_a_portrait_to_a_new_computer_where_it_can_still_be_moved(tablet, tmp_path):
    stored_game()
    add_portrait(tablet, three_stripes())
    new = Device(app := app_for(tmp_path / "new")).paired()
    confirm = new.send("/restore", {"file": (io.BytesIO(tablet.get("/backup").data), "ours.db")}).location
    assert "with 1 photo" in words(new.get(confirm))
    new.send(confirm)
    assert corners(face_of_ann(new)) == pytest.approx(GREEN * 2, abs=5)
    new.send("/players/1/portrait/square", {"across": 0, "down": 0, "size": 100})
    assert corners(face_of_ann(new)) == pytest.approx(RED * 2, abs=5)
    stop(app)


def area_of(colour, png):
    """How many of the picture's pixels are nearly this colour."""
    counted = Image.open(io.BytesIO(png)).getcolors(10**7)
    return sum(
        times for times, each in counted if max(abs(a - b) for a, b in zip(each, colour, strict=True)) < 6
    )


@pytest.mark.slow
def test_the_shared_picture_has_faces_and_the_photo_but_a_guests_has_no_photo(app, tablet):
    game = stored_game(*worked_game(1))
    add_portrait(tablet, snapshot(GREEN))
    add_photos(game, [snapshot(BLUE, (800, 600))])
    ours = tablet.get(f"/games/{game}/result.png").data
    theirs = Device(app).get(f"/guest/{get_game(game).guest_link}/result.png").data
    assert [area_of(GREEN, png) > 2000 for png in (ours, theirs)] == [True, True]
    assert [area_of(BLUE, png) > 500_000 for png in (ours, theirs)] == [True, False]


@pytest.mark.slow
def test_the_album_has_faces_and_is_still_printed_if_their_files_are_lost(tablet):
    stored_game(*worked_game(1))
    add_portrait(tablet, snapshot())
    assert len(Paper(tablet.get("/print.pdf?what=album").data).pages[0].images) == 1
    add_portrait(tablet, snapshot("blue"), player=2)
    for path in current_household().photos.iterdir():
        path.unlink()
    assert Paper(tablet.get("/print.pdf?what=album").data).says("Cy wins")


@pytest.mark.parametrize("what", ["records", "album"])
def test_a_preview_fetches_its_faces_since_a_page_may_not_embed_pictures(tablet, what):
    stored_game(["Ann", "Bob"], [[0, 5]], finish=True)
    set_portrait(1, snapshot())
    page = tablet.get(f"/print?what={what}").text
    assert ('src="/faces/' in page, 'src="data:' in page) == (True, False)
