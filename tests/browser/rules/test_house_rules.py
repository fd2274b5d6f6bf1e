"""Making a family's own game on the tablet, and playing games with bonuses."""

import re
from pathlib import Path

from helpers import CASES
from playwright.sync_api import expect
from pypdf import PdfReader
from screens import enter_round, expect_sent, expect_totals, tap

from scorekeeper.rummy.rules_file import read_rules


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).tap()


def fill(page, fields):
    for label, typed in fields.items():
        page.get_by_label(label, exact=True).fill(str(typed))


def press(page, *names):
    """A tap that makes the editor redraw its lists."""
    for name in names:
        tap(page, name)
        expect(page.locator("form[aria-busy]")).to_have_count(0)


def unfold(page, heading):
    page.locator("summary", has_text=heading).tap()


def cards_drawn(page, round):
    return page.locator(".contracts tr").nth(round - 1).locator(".meld b")


def download(page, name):
    with page.expect_download() as started:
        follow(page, name)
    return Path(started.value.path())


def build_cottage_rummy(page):
    fill(page, {"Name of the game": "Cottage Rummy"})
    press(page, "Remove round 6", "Remove round 5", "Add a round")
    expect(page.get_by_label("Contract, round 6")).to_be_focused()
    page.keyboard.type("seven cards of one colour")
    press(page, "Move round 6 up")
    fill(page, {"Contract, round 3": "two books of four", "Contract, round 4": "a set and a run of 7"})
    expect(cards_drawn(page, 4)).to_have_count(10)
    unfold(page, "More")
    page.get_by_label("A short game may end here, round 3").check()
    fill(page, {"Most buys, round 1": 0, "Deal, round 4": 12, "Deal, round 6": 12})
    fill(page, {"Most buys, round 6": 3, "Note, round 6": "No discard.", "Points for Ace": 15})
    fill(page, {"Points for 2": 20})
    press(page, "Add a joker or special card")
    fill(page, {"Card, special card 1": "joker", "Points, special card 1": 50})
    fill(page, {"Penalty cards": 1, "A buy costs": 1, "Each puts in": 25})
    press(page, "Add a bonus or penalty", "Add a bonus or penalty", "Add another way to count")
    fill(page, {"Name, bonus 1": "Exact cut", "By how much, bonus 1": 50})
    fill(page, {"Name, bonus 2": "Down and out", "By how much, bonus 2": 2})
    page.get_by_label("What it does, bonus 2").select_option(label="Multiplies the other hands")
    fill(page, {"Name, counting 1": "simple", "What changes, counting 1": "3 to 9 count 5"})


def test_cottage_rummy_is_built_played_and_printed(device):
    page = device("/rules/runs-and-sets")
    follow(page, "Make a copy")
    build_cottage_rummy(page)
    expect(page.get_by_role("region", name="Rule card")).to_contain_text("3 to 9 count 5")
    tap(page, "Save these rules")
    ours = read_rules(download(page, "Download to share").read_bytes())
    theirs = read_rules((CASES / "house-rules.toml").read_bytes())
    for part in ("name", "deal", "rounds", "values", "countings", "buys", "pot", "bonuses"):
        assert getattr(ours, part) == getattr(theirs, part)

    follow(page, "Play this game")
    for name in ("Ann", "Bob"):
        fill(page, {"Player name": name})
        tap(page, "Add player")
    page.get_by_role("checkbox", name="Play for the pot").check()
    tap(page, "Start game")
    expect(page.get_by_text("No buys left")).to_have_count(2)
    tap(page, "Ann went out", "Two", "Joker", re.compile("^Exact cut"), "Save round")
    expect_totals(page, [0, 20])
    tap(page, "Buy for Bob")
    expect(page.locator(".pot")).to_contain_text("46¢")
    tap(page, "Bob went out", "1", "5", "Save round")
    expect_totals(page, [15, 20])
    enter_round(page, ["Ann", "Bob"], [0, 30])
    expect_totals(page, [15, 50])
    tap(page, "Finish here")
    expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()
    expect_sent(page)
    follow(page, "Share or print")
    follow(page, "Print")
    sheet = PdfReader(download(page, "Download")).pages[0].extract_text()
    for phrase in ("Cottage Rummy", "Ann wins", "2 sets of 4", "Exact cut for Bob (−50)"):
        assert phrase in sheet


def test_kalooki_with_a_doubled_round(device, laptop):
    page = device(laptop.start("tonight", ["Ann", "Bob", "Cy"], "kalooki", pot=False))
    tap(page, "Call for Cy", "Ann went out", re.compile("^Down and out"))
    tap(page, "Black A", "Red A", "Next: Cy", "Joker", "Save round")
    expect_totals(page, [0, 32, 100])
    expect(page.get_by_text("Down and out for Ann")).to_be_visible()


def test_a_mistake_shows_as_it_is_typed_and_can_be_found_when_folded_away(device):
    page = device("/rules/ours/edit?copy=may-i")
    unfold(page, "More")
    fill(page, {"Decks": 9})
    expect(page.get_by_label("Decks")).to_have_accessible_description("Must be from 1 to 8, not 9.")
    unfold(page, "More")
    follow(page, "1 thing to put right")
    expect(page.get_by_label("Decks")).to_be_focused()


def test_enter_in_a_field_moves_no_round(device):
    page = device("/rules/ours/edit?copy=may-i")
    fill(page, {"Contract, round 1": "4 sets"})
    with page.expect_response("**/edit*"):
        page.keyboard.press("Enter")
    expect(cards_drawn(page, 1)).to_have_count(12)
    expect(page.get_by_label("Contract, round 2")).to_have_value("1 set, 1 run")
