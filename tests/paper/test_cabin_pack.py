"""Printing for a week with no laptop, from the Print page and from the command line."""

import html
import re
from datetime import date

import pytest
from click.testing import CliRunner
from helpers import FOUR, MAY_I, stored_game, worked_game
from pdfs import SIZES, Paper

from scorekeeper.cli import main
from scorekeeper.paper.documents import as_typed, seats
from scorekeeper.store.people import people


def names_in(page):
    return re.search(r'name="names"[^>]* value="([^"]*)"', page.text)[1]


@pytest.fixture
def command(app, tmp_path):
    """The PDF, or else what was said."""

    def run(*arguments):
        folder, output = app.extensions["household"].folder, tmp_path / "out.pdf"
        result = CliRunner().invoke(main, ["--data", str(folder), "print", *arguments, "-o", str(output)])
        return result.output if result.exit_code else Paper(output.read_bytes())

    return run


@pytest.mark.slow
def test_the_pack_is_for_the_last_games_players(tablet):
    stored_game(["Ann", "Bob", "Cy", "Di", "Ed", "Flo"])
    (address,) = re.findall(
        r'id="download"\s+href="(.*?)"', tablet.get("/print?what=pack&rules=may-i&paper=a4").text
    )
    pack = Paper(tablet.get(html.unescape(address)).data)
    assert pack.sizes == [SIZES["a4"]] * (2 + 2 + 7)
    assert pack.says(
        "May I", "Ties are shared", "How to play", "Ann", "Flo", *["Date", "Note", "Ann", "Flo", "Total"] * 7
    )


def test_an_open_games_pack_has_no_code_that_needs_the_laptop(tablet):
    assert "Scan to follow" not in tablet.get(f"/print?what=pack&game={stored_game()}").text


@pytest.mark.parametrize("what", ["sheet", "pocket"])
def test_the_households_players_have_their_colours_and_strangers_none(tablet, what):
    stored_game()
    (cy,) = (person for person in people().values() if person.name == "Cy")
    page = tablet.get(f"/print?what={what}&names=cy,Stranger").text
    assert re.findall(r"colour-(\d+)", page) == [str(cy.colour)]


def test_names_typed_are_kept_for_the_next_visit_and_can_be_emptied(tablet):
    stored_game()
    assert names_in(tablet.get("/print?what=sheet")) == "Ann, Bob, Cy, Di"
    assert names_in(tablet.get("/print?what=sheet&names=")) == ""
    tablet.get("/print?what=sheet&names=Nan,Pop")
    assert names_in(tablet.get("/print?what=pocket&rules=may-i")) == "Nan, Pop"


def test_the_names_of_an_earlier_game_do_not_outlast_a_newer_one(tablet):
    stored_game()
    tablet.get("/print?what=pack&names=Ann, Bob, Cy, Di")  # As choosing the pack sends the suggested names.
    stored_game(["Ed", "Flo"])
    assert names_in(tablet.get("/print?what=pack")) == "Ed, Flo"


def test_names_are_listed_as_people_say_them():
    for typed in ("Ann, Sandy and Cy", "Ann, Sandy, and Cy", "Ann & Sandy & Cy"):
        assert seats(typed) == ["Ann", "Sandy", "Cy"]
    for couple in (["Mum and Dad", "Cy"], ["Cy", "Mum and Dad"]):
        assert seats(as_typed(couple)) == couple


@pytest.mark.parametrize("path", ["/print", "/print?what=records", "/rules/may-i"])
def test_every_link_to_a_file_is_marked(tablet, path):
    links = re.findall(r"<a [^>]*(?:\.pdf|/download)[^>]*>", tablet.get(path).text)
    assert links
    assert all("data-download" in link for link in links)


def test_the_command_makes_the_pack(command):
    pack = command("pack", "--players", "Ann,Bob", "--sheets", "2")
    assert len(pack.pages) == 5
    assert pack.says("Ties are shared", "Ann", "Bob", "Total", "Ann", "Bob", "Total")


@pytest.mark.slow
def test_the_command_prints_the_last_game_or_one_by_its_date_and_the_records(command):
    stored_game(*worked_game(1))
    stored_game(FOUR[:2], [[0, 77]], MAY_I, date(2020, 5, 1), finish=True)
    assert command("game").says("Cy wins")
    assert command("game", "--game", "2020-5-1").says("May I", "77")
    assert command("records", "--year", "2020").says("2020", "Ann")


@pytest.mark.slow
def test_the_command_names_a_card_that_it_does_not_understand(tmp_path):
    file = tmp_path / "ours.toml"
    file.write_text('name = "Ours"\ndeal = 9\nrounds = [{ contract = "2 sets" }]\nvalues = { Biggies = 9 }')
    arguments = ["--data", tmp_path, "print", "pocket", "--rules", file, "-o", tmp_path / "out.pdf"]
    assert "“Biggies” is none of the usual cards" in CliRunner().invoke(main, map(str, arguments)).stderr


@pytest.mark.slow
def test_a_day_with_two_games_lists_them(command):
    stored_game(*worked_game(1))
    stored_game(["Ed", "Flo"], rules=MAY_I)
    assert "2026-11-21:2  May I, with Ed and Flo" in command("game", "--game", "2026-11-21")
    assert command("game", "--game", "2026-11-21:2").says("Flo")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("game", "No game has been played yet"),
        ("game --game 1999-01-01", "No game was played on 1999-01-01"),
        ("game --game christmas", "Say last, or a date"),
        ("sheet --sheets 3", "--sheets goes with print pack"),
        ("records --rules may-i", "not print records"),
    ],
)
def test_the_command_says_what_it_cannot_print(command, arguments, said):
    assert said in command(*arguments.split())
