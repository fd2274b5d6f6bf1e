"""Eight long names, on a tablet both ways and on a phone."""

import pytest
from helpers import EIGHT, FOUR
from playwright.sync_api import expect
from screens import LANDSCAPE, PHONE, PORTRAIT, button, enter_round, expect_totals, finger, tap

SIZES = pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, PHONE], ids=["landscape", "portrait", "phone"])
TABLETS = pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT], ids=["landscape", "portrait"])
OVERFLOWING = """(parts) => [...document.querySelectorAll(parts)]
    .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map((e) => `${e.tagName} ${e.className}: ${e.scrollWidth} by ${e.scrollHeight}`)"""
SMALLEST = (
    "(all) => Math.min(...all.filter((e) => e.offsetParent).flatMap((e) => [e.offsetWidth, e.offsetHeight]))"
)
SMALLEST_TEXT = """(all) => Math.min(...all
    .filter((e) => e.offsetParent && [...e.childNodes].some((node) => node.data?.trim()))
    .map((e) => parseFloat(getComputedStyle(e).fontSize)))"""
BOXES = "(all) => all.filter((e) => e.offsetParent).map((e) => e.getBoundingClientRect().toJSON())"
KEYS = ".digits button, .cards button, .whose > button, .ways button"


def round_seven(laptop, rules="runs-and-sets", names=EIGHT):
    game = laptop.start("eight", names, rules)
    for number in range(1, 7):
        laptop.score(
            game, number, [0 if seat == 4 and number > 3 else 40 + 9 * seat for seat in range(len(names))]
        )
    return game


@TABLETS
@pytest.mark.parametrize(("rules", "buy"), [("runs-and-sets", "Buy"), ("may-i", "May I")])
def test_round_seven_fits_with_every_round_and_reads_across_the_table(device, laptop, size, rules, buy):
    page = device(round_seven(laptop, rules), size)
    tap(page, f"{buy} for Great Uncle Richard")
    assert page.evaluate(OVERFLOWING, "html, main, button, .news p") == []
    expect(page.locator("td.round button:visible")).to_have_count(6 * 8)
    assert page.locator(":not(.round) > :is(button, .button)").evaluate_all(SMALLEST) >= 48
    assert page.locator("#screen *").evaluate_all(SMALLEST_TEXT) >= 18
    assert page.locator("td.total b").evaluate_all(SMALLEST_TEXT) >= 44


@TABLETS
def test_twelve_players_are_all_in_sight(device, laptop, size):
    page = device(round_seven(laptop, names=[*EIGHT, "Ed", "Flo", "Gus", "Hal"]), size)
    expect(page.get_by_role("rowheader")).to_have_count(12)
    assert page.evaluate(OVERFLOWING, "html, main") == []
    tap(page, "Ann went out")
    assert page.evaluate(OVERFLOWING, "html, .list") == []


@SIZES
def test_no_key_moves_or_leaves_the_screen_while_hands_are_entered(device, laptop, size):
    page = device(round_seven(laptop, "may-i"), size)
    tap(page, "Ann went out")
    before = page.locator(KEYS).evaluate_all(BOXES)
    for name in [
        *"999",
        "King",
        "King",
        "Two",
        "Three",
        "Four",
        "Five",
        "Ace",
        "Joker",
        "Delete",
        "Next: Great Uncle Richard",
        "Next: Grandma Josephine",
    ]:
        tap(page, name)
        assert page.locator(KEYS).evaluate_all(BOXES) == before
    assert max(box["bottom"] for box in before) <= size["height"]
    expect(page.locator(".hand[aria-current]")).to_be_in_viewport(ratio=0.9)
    assert page.evaluate(OVERFLOWING, "html, .keypad, .cards button") == []
    assert page.locator(KEYS).evaluate_all(SMALLEST) >= (42 if size == PHONE else 56)
    if size != PHONE:
        assert page.evaluate(OVERFLOWING, ".list, .extras") == []
        assert page.locator("#screen *").evaluate_all(SMALLEST_TEXT) >= 18


@SIZES
def test_nine_taps_a_moment_apart_all_count(device, game, size):
    page = device(game, size, hasty=True)
    touch = finger(page)
    for name in ["Ann went out", "2", "5", "Next: Cy", "4", "0", "Next: Di", "7", "Save round"]:
        touch(button(page, name), after=340 if name == "2" else 150)
    expect_totals(page, [0, 25, 40, 7])


@SIZES
def test_undo_and_redo_keep_their_places(device, laptop, size):
    page = device(laptop.start("eight", EIGHT), size)
    expect(page.get_by_role("table")).to_be_visible()
    before = page.locator("footer nav > *").evaluate_all(BOXES)
    for name in [
        "Buy for Great Uncle Richard",
        "Undo Great Uncle Richard’s buy",
        "Redo Great Uncle Richard’s buy",
    ]:
        tap(page, name)
        assert page.locator("footer nav > *").evaluate_all(BOXES) == before


@pytest.mark.parametrize(
    "size", [LANDSCAPE, PHONE, {"width": 512, "height": 340}], ids=["tablet", "phone", "zoomed"]
)
def test_twelve_of_the_longest_names_stay_usable(device, laptop, size):
    names = [f"{letter}olfeschlegelsteinhausenberger" for letter in "ABCDEFGHIJKL"]
    page = device(laptop.start("twelve", names), size)
    tap(page, f"{names[0]} went out")
    page.keyboard.type("\n".join(map(str, range(2, 13))))
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    tap(page, "Save round")
    expect_totals(page, [0, *range(2, 13)])
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def test_a_round_can_be_scored_with_text_at_twice_the_size(page):
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(page.locator("body")).to_have_css("font-size", "36px")
    enter_round(page, FOUR, [0, 25, 40, 7])
    expect_totals(page, [0, 25, 40, 7])
    assert page.evaluate("document.documentElement.scrollWidth") <= LANDSCAPE["width"]


def test_a_phone_on_its_side_shows_every_key(device, laptop):
    page = device(round_seven(laptop), {"width": 640, "height": 360})
    tap(page, "Ann went out")
    assert page.evaluate(OVERFLOWING, "html, .keypad, .digits, .cards") == []
