from helpers import FOUR
from playwright.sync_api import expect
from screens import button, tap


def test_two_sheets_are_copied_with_taps_and_enter(device, laptop):
    laptop.start("g", FOUR)
    page = device("/history/add")
    tap(page, "Di", "Ann")
    expect(page.locator(".names b")).to_have_text(["Di", "Ann"])
    page.get_by_label("Date").fill("July 1987")
    page.get_by_label("Round 1, player 1").focus()
    page.keyboard.type("0\n12\n30\n0\n5\n0\n0\n40\n0\n7\n25\n0\n0\n19\n\n\n\n")
    expect(page.locator(".sums td")).to_have_text(["60", "78", "", "", "", ""])
    assert page.url.endswith("/history/add")

    tap(page, "Save and add another")
    expect(page.get_by_text("July 1987 is in the book: Di wins.")).to_be_visible()
    expect(button(page, "Di")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("Total, player 1").fill("90")
    page.get_by_label("Total, player 2").fill("80")
    tap(page, "Add this game")
    expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()


def test_a_wrong_sum_is_asked_about_and_the_game_is_edited_afterwards(device):
    page = device("/history/add")
    page.get_by_label("Date").fill("1992")
    page.get_by_label("Name, player 1").focus()
    page.keyboard.type("Nana\nPop\n\n0\n130\n137\n0")
    page.get_by_label("Total, player 1").fill("127")
    tap(page, "Add this game", "It stopped after round 2", "127, as written")
    expect(page.get_by_role("heading", name="Nana wins")).to_be_visible()

    page.goto(f"/games/{page.url.rpartition('/')[2]}/edit")
    page.get_by_label("Total, player 1").fill("")
    page.get_by_label("Played for the pot").check()
    expect(page.get_by_label("Ante, in cents")).to_be_visible()
    tap(page, "Save the changes")
    expect(page.get_by_role("heading", name="Pop wins")).to_be_visible()
