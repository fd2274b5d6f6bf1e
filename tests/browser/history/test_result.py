"""A finished game's page in the book."""

from helpers import EIGHT, FOUR
from playwright.sync_api import expect
from screens import PHONE, PORTRAIT, tap

TOO_WIDE_BY = "(box) => box.scrollWidth - box.clientWidth"


def played(laptop, game_id, names):
    game = laptop.start(game_id, names)
    for number in range(1, 8):
        out = number % len(names)
        laptop.score(game, number, [0 if seat == out else 5 * (seat + number) for seat in range(len(names))])
    return game


def test_the_whole_sheet_of_eight_long_names_fits_a_tablet_and_the_totals_show_on_a_phone(device, laptop):
    page = device(played(laptop, "g", EIGHT), PORTRAIT)
    assert page.get_by_role("group", name="The sheet").evaluate(TOO_WIDE_BY) == 0
    page.set_viewport_size(PHONE)
    assert page.locator("html").evaluate(TOO_WIDE_BY) == 0
    expect(page.get_by_role("columnheader", name="Total")).to_be_in_viewport(ratio=0.9)


def test_a_note_is_kept_and_a_date_in_the_future_is_asked_about_in_sight(device, laptop):
    page = device(played(laptop, "g", FOUR))
    page.get_by_text("Change the note or the date").tap()
    page.get_by_label("Note").fill("At the lake")
    page.get_by_label("Date", exact=True).fill("2091")
    tap(page, "Save")
    expect(page.get_by_text("2091 is in the future.")).to_be_in_viewport()
    page.get_by_label("Date", exact=True).fill("1991")
    tap(page, "Save")
    expect(page.get_by_text("Runs and Sets · 1991")).to_be_visible()
    expect(page.locator(".remembered")).to_have_text("At the lake")


def test_share_shows_the_picture_with_a_way_back(device, laptop):
    page = device(played(laptop, "g", FOUR))
    page.get_by_role("link", name="Share").tap()
    expect(page.locator("dialog img")).to_have_js_property("naturalWidth", 1080)
    tap(page, "Done")
    expect(page.get_by_role("dialog")).to_be_hidden()
