"""A second tap in the same place, within half a second and with no other tap between, is ignored."""

import pytest
from helpers import FOUR
from playwright.sync_api import expect
from screens import button, expect_totals, finger


@pytest.fixture
def page(device, laptop):
    return device(laptop.start("g", FOUR), hasty=True)


@pytest.fixture
def taps(page):
    """Taps a button, and then the same place again after each pause."""
    touch = finger(page)

    def tap(name, *pauses_ms, after=1000):
        point = touch(button(page, name), after)
        for pause in pauses_ms:
            touch(point, pause)

    return tap


@pytest.mark.parametrize(("pause", "left"), [(100, "1 left"), (480, "1 left"), (600, "No buys left")])
def test_two_buys_count_only_if_they_are_half_a_second_apart(page, taps, pause, left):
    taps("Buy for Bob", pause)
    taps("Buy for Cy")
    expect(button(page, "Undo Cy’s buy")).to_be_visible()
    expect(page.get_by_role("row", name="Bob")).to_contain_text(left)


def test_with_another_tap_between_both_count(page, taps):
    for name in ("Bob", "Cy", "Bob"):
        taps(f"Buy for {name}", after=150)
    expect(page.get_by_role("row", name="Bob")).to_contain_text("No buys left")


def test_keys_delete_undo_and_redo_repeat_as_on_a_calculator(page, taps):
    taps("Ann went out")
    taps("5", 80)
    taps("Next: Cy")
    taps("King", 80, 80, 80)
    taps("Delete", 80)
    taps("Next: Di")
    taps("7")
    taps("Save round")
    expect_totals(page, [0, 55, 20, 7])
    for name in ("Bob", "Cy"):
        taps(f"Buy for {name}")
    taps("Undo Cy’s buy", 100, 100)
    expect_totals(page, [0, 0, 0, 0])
    taps("Redo round 1", 100)
    expect(button(page, "Undo Bob’s buy")).to_be_visible()


def test_a_doubled_went_out_next_or_save_does_nothing_more(page, taps):
    taps("Di went out", 200)
    for hand, onward in (("5", "Next: Bob"), ("6", "Next: Cy"), ("7", "Save round")):
        taps(hand)
        taps(onward, 450)
    expect_totals(page, [5, 6, 7, 0])
    expect(page.locator("td.now")).to_have_text([""] * 4)


def test_the_rule_holds_in_the_book_and_across_a_change_of_page(page, taps):
    page.goto("/rules/new/edit?copy=may-i")
    taps("Remove round 2", 200)
    expect(button(page, "Remove round 7")).to_have_count(0)
    expect(button(page, "Remove round 6")).to_be_visible()
