"""The heading of whatever History shows, the photos in it, and the album that is printed of it."""

import html
import re
from datetime import date, datetime, timedelta
from io import BytesIO

from click.testing import CliRunner
from helpers import FOUR, MAY_I, stored_game, words, worked_game
from pdfs import Paper
from PIL import Image

from scorekeeper.cli import main
from scorekeeper.history import chapters
from scorekeeper.history.games import Filters
from scorekeeper.store.bin import bin_game
from scorekeeper.store.games import describe_game
from scorekeeper.store.jpegs import jpeg_to_keep
from scorekeeper.store.photos import add_photos
from scorekeeper.store.saved import evening_of

EVE = date(2019, 12, 24)


def won_by(winner, played_on=EVE, note="", photos=0, **options):
    hands = [0 if name == winner else 9 for name in FOUR]
    game = stored_game(FOUR, [hands], played_on=played_on, finish=True, **options)
    describe_game(game, played_on, note)
    for shade in range(photos):
        file = BytesIO()
        Image.new("RGB", (400, 300), (40 * shade, 0, 0)).save(file, "PNG")
        add_photos(game, [jpeg_to_keep(file, "A photo")])
    return game


def christmas():
    describe_game(stored_game(*worked_game(1), played_on=EVE), EVE, "At the <b>lake</b>")
    won_by("Ann", photos=2, rules=MAY_I)
    won_by("Cy", EVE + timedelta(2), "Boxing Day")
    won_by("Bob", date(2019, 7, 4), "Fireworks", photos=1)
    bin_game(won_by("Di", note="A mistake"))
    stored_game(played_on=EVE)


def test_history_is_headed_by_its_games_and_who_won_most_on_every_page(tablet):
    christmas()
    for query, said in {
        "q=december+2019": "December 2019 Home .* 3 games on 2 evenings .* Cy 2 wins Ann 1 Thursday",
        "player=2&game=May+I&year=2019": "Bob’s games · May I · 2019 Home .* 1 game .* Ann 1 win",
        "page=2": "Our games Home .* 4 games since 2019",
    }.items():
        assert re.search(said, words(tablet.get(f"/history?{query}")))
    assert "Export" not in words(tablet.get("/history"))


def test_a_tie_is_named_whole_or_not_at_all_and_rough_dates_make_no_evenings(app):
    for name in FOUR:
        last = won_by(name)
    assert sorted(person.name for person, _ in chapters.chapter(Filters()).leaders) == FOUR
    won_by("Di")
    describe_game(last, date(1987, 1, 1), "", "year")
    found = chapters.chapter(Filters())
    assert (found.extent, [(person.name, wins) for person, wins in found.leaders]) == ("5 games", [("Di", 2)])


def test_an_evening_is_led_by_its_first_photo_and_every_page_loads_only_small_ones(tablet):
    this_week = evening_of(datetime.now()).replace(year=2016)
    first = won_by("Ann", this_week, "A note alone")
    game = won_by("Bob", this_week, photos=2)
    paths = ("/history", f"/games/{first}/evening", f"/games/{game}")
    pages = [*(tablet.get(path).text for path in paths), tablet.get("/kit").json["kit"]["memories"]]
    shown = [re.findall(r'<img src="/games/\w+/photos/\w+(.*?)"', page) for page in pages]
    assert shown == [["/small.jpg"] * number for number in (1, 2, 2, 2)]


def followed(tablet, page, text):
    return tablet.get(html.unescape(re.search(rf'href="([^"]*)"[^>]*>{text}<', page.text)[1]))


def test_print_makes_an_album_of_just_what_history_shows(tablet):
    christmas()
    preview = followed(tablet, tablet.get("/history?q=december&player=1"), "Print")
    assert len(re.findall(r'<img src="/games/', preview.text)) == 2
    assert 'value="december"' in followed(tablet, preview, "Back").text
    album = Paper(followed(tablet, preview, "Download").data)
    assert album.says(
        *("Ann’s games · December", "3 games on 2 evenings"),
        *("Tuesday, December 24, 2019", "At the <b>lake</b>", "Cy wins, by 10 Runs and Sets, from 48 behind"),
        *("Cy 143", "Bob 193", "Ann wins, by 9 May I, 1 round", "Thursday, December 26, 2019", "Boxing Day"),
    )
    assert not re.search("Fireworks|mistake", album.text)
    assert [len(page.images) for page in album.pages] == [2]
    assert "1 game" in words(followed(tablet, tablet.get("/history?game=May+I"), "Print"))


def test_the_command_prints_the_newest_whole_evenings_and_says_what_it_left_out(
    data_folder, app, monkeypatch
):
    christmas()
    output = data_folder.parent / "album.pdf"

    def printed(*options):
        said = CliRunner().invoke(main, ["--data", data_folder, "print", "album", "-o", output, *options])
        return said.output, Paper(output.read_bytes())

    assert printed("--search", "fireworks", "--year", "2019")[1].says("1 game", "Bob wins")
    monkeypatch.setattr(chapters, "MOST_GAMES", 2)
    said, album = printed()
    assert "leaves out 3 older games" in said
    assert album.says("1 game", "Boxing Day", "leaves out 3 older games")


def test_photos_limit_an_album_too_and_one_long_evening_is_cut(app, monkeypatch):
    christmas()
    monkeypatch.setattr(chapters, "MOST_PHOTOS", 2)
    assert chapters.album(Filters()).left_out == 1
    monkeypatch.setattr(chapters, "MOST_GAMES", 1)
    found = chapters.album(Filters(search="december 24"))
    assert (found.chapter.games, found.left_out) == (1, 1)
