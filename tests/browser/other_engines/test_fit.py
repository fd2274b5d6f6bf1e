"""Eight long names, on a tablet both ways and on a phone."""

import pytest
from helpers import EIGHT
from screens import LANDSCAPE, PHONE, PORTRAIT

OVERFLOWING = """return [...document.querySelectorAll(arguments[0])]
    .filter((e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)
    .map((e) => e.textContent.trim().slice(0, 40))"""
BOXES = """return [...document.querySelectorAll(arguments[0])]
    .filter((e) => e.offsetParent).map((e) => e.getBoundingClientRect().toJSON())"""


def smallest_in_view(screen, controls, size):
    boxes = screen.run(BOXES, controls)
    assert [box for box in boxes if box["bottom"] > size["height"] or box["right"] > size["width"]] == []
    return round(min(min(box["width"], box["height"]) for box in boxes))


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, PHONE], ids=["landscape", "portrait", "phone"])
def test_round_seven_and_its_pad_fit_without_scrolling(screen, laptop, size):
    game = laptop.start("g", EIGHT)
    for number in range(1, 7):
        laptop.score(game, number, [0 if seat == 4 and number > 3 else 40 + 9 * seat for seat in range(8)])
    screen.resize(**size)
    screen.open(game)
    screen.tap("Buy for Great Uncle Richard")
    screen.until(lambda: screen.texts(".sheet:not(.unsaved)"), "The buy was not saved")
    if size != PHONE:
        assert screen.run(OVERFLOWING, "html, main, button, .news p") == []
        assert smallest_in_view(screen, ".buys button, .out button, .foot .button", size) >= 48
    screen.tap("Ann went out", "9", "King", "Seven", "Ace")
    screen.until(lambda: screen.run("return !document.getAnimations().length"), "The pad is still sliding")
    assert screen.run(OVERFLOWING, "html, .keypad") == []
    assert smallest_in_view(screen, ".keypad [data-key], .ways button", size) >= (42 if size == PHONE else 56)
