"""A second tap does nothing more than the first, whether it comes before the laptop's answer or after it."""

import shutil

import pytest
from helpers import FOUR
from playwright.sync_api import expect
from screens import button
from servers import Caller
from tapping import AT_ONCE_MS, LATE_MS, Bench, differences, furnish
from walk import Walk

TABLE = "/games/open"


@pytest.fixture(scope="module")
def furnished(tmp_path_factory, empty_database):
    folder = tmp_path_factory.mktemp("furnished")
    shutil.copy(empty_database, folder)
    furnish(folder)
    return folder


@pytest.fixture
def data_folder(tmp_path, furnished):
    return shutil.copytree(furnished, tmp_path / "data")


@pytest.fixture
def bench(device, server, tmp_path):
    return Bench(device("/token", hasty=True, reduced_motion="reduce"), server, tmp_path / "spare")


def at(path, *taps):
    return lambda bench: bench.go(path, *taps)


def two_rounds_waiting(bench):
    """Both have been saved on another screen meanwhile, with other numbers."""
    bench.go(TABLE)
    bench.page.context.set_offline(True)
    other = Caller(bench.server)
    for number in (2, 3):
        bench.tap("Ann went out", "5", "Next: Cy", "5", "Next: Di", "5", "Save round")
        other.score(TABLE, number, [0, 5, 5, 8])
    bench.tap("Buy for Di")  # With something behind each, their notices are of one height.
    bench.page.context.set_offline(False)
    expect(button(bench.page, "Keep the saved numbers")).to_be_visible()


def a_guest_has_counted(bench):
    bench.go(Caller(bench.server).guest_link(TABLE), "Bob", "Count my hand", "King")


def a_guest_has_sent(bench):
    a_guest_has_counted(bench)
    bench.tap("Send to the scorer")
    expect(bench.page.get_by_text("The scorer has the last word")).to_be_visible()


def signed_out(bench):
    bench.page.context.clear_cookies()
    bench.go("/code")
    bench.page.get_by_label("Household code").fill(bench.server.code)


ROUND_TYPED = at(TABLE, "Ann went out", "5", "Next: Cy", "5", "Next: Di", "5")
SLIPS = {
    # The scene, the button, and another that one tap leaves on the page.
    "two buys": (at(TABLE), "Buy for Bob", "Undo Bob’s buy"),
    "a hand skipped": (at(TABLE, "Ann went out", "5"), "Next: Cy", "Next: Di"),
    "the next round's pad": (ROUND_TYPED, "Save round", "Undo round 2"),
    "two players removed": (at("/games/new", *FOUR[:3]), "Remove Ann", "Remove Bob"),
    "two rounds removed": (at("/rules/new/edit?copy=may-i"), "Remove round 2", "Remove round 6"),
    "two imports taken back": (at("/import"), "Take back 2002.csv", "Take back 2001.csv"),
    "a waiting round dropped": (two_rounds_waiting, "Keep the saved numbers", "Use mine"),
    "every device locked out": (at("/settings"), "Make a new code", "Make a new code"),
}
BEFORE_THE_ANSWER = ("two buys", "every device locked out")


@pytest.mark.parametrize("slip", SLIPS)
def test_a_second_tap_does_nothing_more(bench, slip, pytestconfig):
    scene, name, left = SLIPS[slip]
    scene(bench)
    before, control = bench.state(), button(bench.page, name)
    point = bench.first_tap(control)
    once = bench.state()
    assert differences(before, once).keys() - {"sent"}
    assert bench.late_second_tap(point) == {}
    expect(bench.page.get_by_text("the second was not taken")).to_be_visible()
    expect(button(bench.page, left)).to_be_visible()
    if slip in BEFORE_THE_ANSWER or pytestconfig.getoption("--long"):
        assert bench.quick_second_tap(scene, control, once) == {}


def test_a_second_tap_does_not_choose_the_game_that_the_first_has_moved_under_the_finger(bench):
    bench.go("/games/new")
    may_i = bench.page.get_by_role("radio", name="May I")
    assert bench.late_second_tap(bench.first_tap(may_i)) == {}
    expect(may_i).to_be_checked()


def test_two_real_buys_a_second_apart_both_count(bench):
    bench.go(TABLE)
    bench.touch(bench.first_tap(button(bench.page, "Buy for Bob")), after=1000)
    assert sum('"kind":"buy"' in row for row in bench.state()["database"]) == 2


def test_digits_cards_and_delete_repeat(bench):
    def twice(name, total, gap=AT_ONCE_MS):
        bench.touch(bench.touch(button(bench.page, name)), after=gap)
        expect(bench.page.locator("output.sum")).to_have_text(total)

    bench.go(TABLE, "Ann went out")
    twice("5", "55")
    bench.tap("Next: Cy", "Count cards")
    twice("King", "20", LATE_MS)
    bench.tap("5")
    twice("Delete", "10")


def test_a_tick_that_adds_a_line_above_it_stays_under_the_finger(bench):
    bench.go("/rules/new/edit?copy=runs-and-sets", bench.page.locator("summary", has_text="More"))
    tick = bench.page.get_by_label("A short game may end here").first
    before = bench.touch(tick)
    bench.rest()
    assert bench.touch(tick) == pytest.approx(before, abs=2)


@pytest.mark.long
def test_every_control_on_every_page(bench):
    walk = Walk(bench)
    # These are the scenes that no link leads to, nor any one tap after another.
    walk.through(
        ROUND_TYPED,
        two_rounds_waiting,
        a_guest_has_sent,
        a_guest_has_counted,
        signed_out,
        at("/games/house/rematch"),
    )
    assert walk.faults == {}
    assert walk.refused == {}, "Add what these forms need to TYPED or CHOSEN."
    assert walk.routes_not_reached() == set()
