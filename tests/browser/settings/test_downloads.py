"""From a Home Screen icon, no file takes the page's place."""

import pytest
from playwright.sync_api import expect
from screens import tap

from scorekeeper.assets import STATIC


def from_icon(page):
    page.add_init_script("navigator.standalone = true")
    page.reload()
    return page


def add(page, html):
    page.locator("main").evaluate("(main, html) => main.insertAdjacentHTML('afterbegin', html)", html)


def saved_by(page, control):
    with page.expect_download() as saving:
        control.tap()
    return saving.value.suggested_filename, saving.value.path().read_bytes()


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_an_icon_is_offered_the_file_that_a_browser_saves_at_once(device, laptop):
    laptop.score(laptop.start("g", ["Zoë", "Bob"]), 1, [0, 31])
    browser, icon = device("/settings"), from_icon(device("/settings"))
    for name in ("Download a backup", "Export rounds", "Export results"):
        file = saved_by(browser, link(browser, name))
        link(icon, name).tap()
        expect(icon.get_by_role("dialog")).to_contain_text(f"{file[0]} is ready.")
        assert saved_by(icon, link(icon, "Save")) == file
        tap(icon, "Done")
        expect(icon.get_by_role("dialog")).to_have_count(0)
        assert icon.url == browser.url


def test_a_picture_is_shown_in_any_browser_with_how_to_send_it(device):
    page = device("/settings")
    page.route("**/sample.png", lambda route: route.fulfill(path=STATIC / "images" / "icon-512.png"))
    add(page, '<a href="/sample.png" data-download>Share</a>')
    link(page, "Share").tap()
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_js_property("naturalWidth", 512)
    expect(page.get_by_role("dialog")).to_contain_text("hold a finger on the picture")
    assert saved_by(page, link(page, "Save"))[0] == "sample.png"


@pytest.mark.parametrize("reason", ["The laptop is not answering", "needs the household code"])
def test_with_no_file_it_says_why_and_the_page_is_still_there(device, server, reason):
    page = from_icon(device("/settings"))
    if "laptop" in reason:
        server.kill()
    else:
        page.wait_for_load_state("networkidle")  # An answer that is on its way would renew the cookie.
        page.context.clear_cookies()
    link(page, "Export rounds").tap()
    expect(page.get_by_role("dialog")).to_contain_text(reason)
    tap(page, "Done")
    expect(page.get_by_role("heading", name="Backups")).to_be_visible()


def test_over_plain_http_chrome_is_told_what_to_tap_and_safari_is_not(device):
    chrome, safari = device("/settings"), device("/settings", user_agent="Version/17.0 Safari/605.1.15")
    for page, notices in ((chrome, 1), (safari, 0)):
        saved_by(page, link(page, "Download a backup"))
        expect(page.get_by_text("tap Keep")).to_have_count(notices)
