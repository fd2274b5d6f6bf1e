import re
from datetime import date

import pytest
from helpers import app_for, stop, stored_game
from playwright.sync_api import expect
from screens import PHONE, heading, link, tap

NAMES = [f"{letter}olfeschlegelsteinhausenberger" for letter in "ABCDEFGH"]


@pytest.fixture
def data_folder(data_folder):
    """Twelve years of eight long names, in which each wins in turn."""
    app = app_for(data_folder)
    with app.app_context():
        for year in range(2009, 2021):
            hands = [0 if seat == year % 8 else 10 + seat for seat in range(8)]
            stored_game(NAMES, [hands], played_on=date(year, 6, 1), finish=True)
    stop(app)
    return data_folder


def test_on_a_phone_every_page_fits_with_all_its_folds_open(device):
    page = device(size=PHONE)
    for path in ("/", "/history?year=2012", "/records", "/records?year=2012", "/players/1"):
        page.goto(path)
        page.locator("details").evaluate_all("(all) => all.forEach((each) => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"], path


def test_choosing_a_year_opens_it_and_a_tap_anywhere_on_a_record_opens_its_game(device):
    page = device("/records")
    page.get_by_label("Year", exact=True).select_option("2012")
    expect(page.get_by_text("1 game in 2012")).to_be_visible()
    page.locator(".record", has_text="Best game").tap(position={"x": 20, "y": 20})
    expect(page.get_by_role("heading", name=f"{NAMES[4]} wins")).to_be_visible()


def test_same_as_last_time_is_one_tap_from_home_to_the_table(device):
    page = device()
    tap(page, "Same as last time")
    expect(page.get_by_role("button", name=f"{NAMES[7]} went out")).to_be_visible()


def test_a_search_leads_to_an_evening_and_on_to_its_game(device):
    page = device("/history")
    link(page, "Search").tap()
    expect(page.get_by_label("Search")).to_be_focused()
    page.keyboard.type("6/2012\n")
    expect(page.get_by_role("article")).to_have_count(1)
    link(page, re.compile("June 1, 2012")).tap()
    expect(heading(page, f"{NAMES[4]} came out ahead")).to_be_visible()
    link(page, re.compile("won Runs and Sets")).tap()
    expect(heading(page, f"{NAMES[4]} wins")).to_be_visible()
