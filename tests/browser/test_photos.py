"""A photo or a portrait is sent as soon as it is chosen, and a face shows with the laptop away."""

from contextlib import ExitStack
from datetime import date

import pytest
from helpers import FOUR, stored_game, worked_game
from playwright.sync_api import expect
from screens import link, tap
from servers import WarmServer
from snapshots import snapshot
from travelling import Chromium, WebKit

from scorekeeper.store.bin import bin_game
from scorekeeper.store.household import current_household
from scorekeeper.store.photos import set_portrait

HAS_FETCHED_A_FACE = "return performance.getEntriesByType('resource').some(({ name }) => /faces/.test(name))"
WIDTH_OF_FACE = "return document.querySelector('.badge img')?.naturalWidth"


def choose(page, *pictures, label="Add a photo"):
    with page.expect_file_chooser() as asking:
        page.get_by_label(label).tap()
    asking.value.set_files(
        [{"name": "ours.jpg", "mimeType": "image/jpeg", "buffer": each} for each in pictures]
    )


def test_photos_are_added_to_a_result_seen_large_removed_and_put_back(device, laptop):
    game = laptop.start("g", FOUR)
    for number, hands in enumerate(worked_game(1)[1], 1):
        laptop.score(game, number, hands)
    page = device(game)
    choose(page, b"A shopping list")
    expect(page.get_by_text("“ours.jpg” is not a JPEG, PNG or WebP picture.")).to_be_visible()
    tap(page, "Close")
    page.get_by_text("Change the note").tap()
    page.get_by_label("Note").fill("Half a thought")
    choose(page, snapshot("red", (3000, 2000)), snapshot("blue"))
    expect(link(page, "Photo 2")).to_be_visible()
    expect(page.get_by_label("Note")).to_have_value("Half a thought")
    link(page, "Photo 1").tap()
    expect(page.get_by_alt_text("A photo from this game")).to_have_js_property("naturalWidth", 2048)
    tap(page, "Remove this photo", "Put it back")
    expect(link(page, "Photo 2")).to_be_visible()


def test_a_photo_is_added_on_an_evenings_page(device, laptop):
    game = laptop.start("g", FOUR)
    laptop.move(game, kind="abandon", round=1)
    page = device(f"{game}/evening")
    choose(page, snapshot())
    expect(link(page, "Photo 1")).to_be_visible()
    assert page.url.endswith("/evening")


def test_a_portrait_is_sent_at_once_and_its_square_follows_a_tap(device, laptop):
    laptop.start("g", FOUR)
    page = device("/players/1")
    choose(page, snapshot("red", (1200, 400)), label="Add a portrait")
    link(page, "Move the portrait").tap()
    page.get_by_label("Size").fill("50")
    page.get_by_role("img").tap(position={"x": 5, "y": page.get_by_role("img").bounding_box()["height"] / 2})
    expect(page.get_by_label("Left or right")).to_have_value("0")
    tap(page, "Save")
    expect(page.locator(".portrait img")).to_have_js_property("naturalWidth", 200)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["chromium", "webkit"])
def test_a_face_that_was_never_on_the_screen_shows_with_the_laptop_away(engine, browser, app, tmp_path):
    stored_game(["Ann", "Bob"], [[0, 9]], played_on=date(2019, 6, 1), finish=True)
    bin_game(stored_game(["Cy", "Di"]))
    set_portrait(3, snapshot("red", (90, 90)))
    if engine == "webkit" and not WebKit.is_installed():
        pytest.skip("There is no WebKit for the system's Python. scripts/test installs it.")
    with ExitStack() as running:
        with WarmServer(current_household().folder) as server:
            where = tmp_path / "profile", server.port
            tablet = Chromium(*where, browser) if engine == "chromium" else WebKit(*where)
            running.callback(tablet.close)
            tablet.start()
            tablet.open(f"/?code={server.code}")
            tablet.until(lambda: tablet.run(HAS_FETCHED_A_FACE), "No face was fetched")
            tablet.run("fetch('/token').then(() => document.body.append('A new cookie'))")
            tablet.expect("A new cookie")
        tablet.restart()
        tablet.open("/#new")
        tablet.until(lambda: tablet.run(WIDTH_OF_FACE) == 90, "Cy has no face")


def test_a_file_field_names_the_file_that_was_picked(device):
    page = device("/restore")
    with page.expect_file_chooser() as asking:
        page.get_by_label("Backup file").tap()
    asking.value.set_files({"name": "ours.db", "mimeType": "application/vnd.sqlite3", "buffer": b"Games"})
    expect(page.get_by_text("ours.db")).to_be_visible()


def test_a_paper_sheets_photo_outlasts_a_mistake_and_a_reload(device):
    page = device("/history/add")
    page.get_by_label("Date").fill("1987")
    choose(page, snapshot("red"), snapshot("blue"))
    expect(page.get_by_role("checkbox", name="Keep photo 2")).to_be_checked()
    page.reload()
    page.get_by_role("checkbox", name="Keep photo 2").uncheck()
    save = page.locator("[name=save]")
    save.tap()
    expect(page.locator(".mistakes [role=alert], .mistake:not(:empty)").first).to_be_visible()
    for name, text in {"name-1": "Ann", "name-2": "Bob", "total-1": "80", "total-2": "120"}.items():
        page.locator(f"[name={name}]").fill(text)
    save.tap()
    expect(link(page, "Photo 1")).to_be_visible()
    expect(link(page, "Photo 2")).to_have_count(0)
