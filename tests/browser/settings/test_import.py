from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from screens import PHONE, heading, tap

SHEET = "Our games\nDate;Mum;Bob;Cy;Kitty\n01/02/2019;out;25;40;3\n;31;out;18;9\n"


def test_a_family_brings_in_its_sheet_on_a_phone_and_takes_it_back(device, laptop):
    laptop.start("tonight", ["Ann", "Bob"])
    page = device("/import", PHONE)
    page.get_by_label("Spreadsheet").set_input_files(
        {"name": "old.csv", "mimeType": "text/csv", "buffer": SHEET.encode()}
    )
    tap(page, "Preview")
    expect(heading(page, "Who plays?")).to_be_visible()
    page.get_by_label("Cy").select_option(label="A new player")
    page.get_by_label("Kitty").select_option(label="Leave it out")
    page.get_by_label("The day, as in 25/12").check()
    page.get_by_label("Which game?").select_option(label="May I")
    page.get_by_label("Mum").select_option(label="Ann")
    assert Axe().run(page).response["violations"] == []
    tap(page, "Continue")
    expect(page.get_by_text("Bob 25, Ann 31, Cy 58")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert Axe().run(page).response["violations"] == []
    tap(page, "Import 1 game")
    expect(page.get_by_role("status")).to_have_text("Imported 1 game.")
    tap(page, "Take back old.csv")
    expect(page.get_by_role("status")).to_contain_text("Took back 1 game from old.csv, to Deleted games.")


def test_a_second_spelling_and_dates_under_the_games_are_asked_about_in_turn(device):
    game = "Round,Margaret,Bob\n1,0,25\n2,31,0\n"
    page = device("/import", PHONE)
    page.get_by_label("Or paste its cells").fill(
        f"{game}June 8 2019\n\n{game.replace('Margaret', 'Margret')}Jan 4\n"
    )
    tap(page, "Preview")
    expect(page.get_by_text("Is this Margaret?")).to_be_visible()
    expect(page.get_by_label("Under their games")).to_be_checked()
    page.get_by_label("Margret").select_option(label="Margaret")
    page.get_by_label("Which game?").select_option(label="May I")
    tap(page, "Continue")
    expect(page.get_by_text("“Jan 4” has no year.")).to_be_visible()
    page.get_by_label("When was it played?").fill("2020")
    tap(page, "Continue")
    expect(page.get_by_text("January 4, 2020")).to_be_visible()
    expect(page.get_by_text("Bob 25, Margaret 31")).to_have_count(2)
