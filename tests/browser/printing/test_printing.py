"""The Print page on a tablet."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from screens import LANDSCAPE, PHONE, PORTRAIT, link, menu, tap


def downloaded(page):
    with page.expect_download() as download:
        link(page, "Download").tap()
    return download.value.suggested_filename, PdfReader(download.value.path())


def test_from_the_table_to_a_pdf_and_back(device, laptop):
    game = laptop.start("tonight", ["Ann", "Bob", "Cy"])
    laptop.score(game, 1, [0, 25, 40])
    page = device(game)
    menu(page, "More")
    link(page, "Print").tap()
    expect(page.get_by_role("region", name="Preview")).to_contain_text("For 3 players, use 2 decks")
    page.get_by_label("This game’s sheet").tap()
    expect(page.get_by_role("row", name="So far 0 25 40")).to_be_visible()
    name, sheet = downloaded(page)
    assert name.startswith("runs-and-sets-20")
    assert "Bob deals round 2" in sheet.pages[0].extract_text()
    link(page, "Back").tap()
    expect(page.get_by_role("button", name="Ann went out")).to_be_visible()


def test_names_just_typed_are_on_the_download_and_on_the_printout(device):
    page = device("/print?what=sheet")
    page.add_init_script("window.print = () => { document.body.dataset.printed = 'yes' }")
    page.get_by_label("Names").fill("Ann, Bob")
    assert "Bob" in downloaded(page)[1].pages[0].extract_text()
    tap(page, "Print")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    expect(page.get_by_role("columnheader", name="Bob")).to_be_visible()


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_browser_prints_the_document_alone_on_one_page(device, paper):
    page = device(color_scheme="dark")
    for choice in ("what=rules", "what=pocket", "what=sheet", "what=sheet&players=8"):
        page.goto(f"/print?{choice}&paper={paper}")
        page.evaluate("document.fonts.ready")
        (printed,) = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
        assert "3 runs" in printed.extract_text()
        assert "Download" not in printed.extract_text()


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, PHONE], ids=["landscape", "portrait", "phone"])
def test_the_preview_fits_the_screen(device, size):
    page = device("/print?what=sheet&players=8", size)
    box = page.locator(".doc").bounding_box()
    assert size["width"] / 2 < box["x"] + box["width"] <= size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]


def test_names_outlast_a_reload_and_other_choices(device):
    page = device("/rules")
    link(page, "Print").tap()
    page.get_by_label("Blank score sheet").tap()
    page.get_by_label("Names").fill("Ann, Bob")
    page.reload()
    expect(page.get_by_role("columnheader", name="Bob")).to_be_visible()
    page.locator("summary", has_text="More").tap()
    page.get_by_label("Record book").tap()
    expect(page.get_by_label("Year")).to_be_visible()
    page.get_by_label("Pocket cards").tap()
    expect(page.get_by_label("Names")).to_have_value("Ann, Bob")


def test_the_browser_prints_how_to_play_on_one_page(device):
    page = device("/print?what=how&rules=may-i")
    page.evaluate("document.fonts.ready")
    (printed,) = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert "Counting" in printed.extract_text()


def test_the_cabin_pack_has_the_names_just_typed(device):
    page = device("/print?what=sheet")
    page.get_by_label("Names").fill("Ann, Bob")
    page.get_by_label("Cabin pack").tap()
    expect(page.get_by_label("Score sheets")).to_be_visible()
    name, pack = downloaded(page)
    assert (name, len(pack.pages)) == ("runs-and-sets-cabin-pack.pdf", 10)
    assert "Bob" in pack.pages[-1].extract_text()


def test_the_paper_size_chosen_on_one_device_is_offered_to_the_next(device):
    page = device("/print")
    with page.expect_navigation(url=re.compile("paper=a4")):
        page.get_by_label("Paper").select_option("a4")
    expect(device("/print").get_by_label("Paper")).to_have_value("a4")


def test_download_says_what_is_wrong_with_names_just_typed(device):
    page = device("/print?what=sheet")
    page.get_by_label("Names").fill(",".join("ABCDEFGHIJKLM"))
    link(page, "Download").tap()
    expect(page.get_by_label("Names")).to_have_accessible_description(re.compile("that is 13 names"))


def test_a_choice_made_while_the_laptop_sleeps_leaves_the_page_as_it_was(device):
    page = device("/print?what=sheet")
    page.get_by_label("Names").fill("Ann, Bob")
    page.context.set_offline(True)
    page.get_by_label("Cabin pack").tap()
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.get_by_label("Names")).to_have_value("Ann, Bob")
