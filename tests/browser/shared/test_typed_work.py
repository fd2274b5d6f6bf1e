"""What was typed survives a reload, a sleeping laptop, a new code and Back."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect
from screens import tap

LONG_FORMS = {
    "paper sheet": (
        "/history/add",
        {"Date": "1987", "Name, player 1": "Nan", "Name, player 2": "Pop"}
        | {"Total, player 1": "64", "Total, player 2": "97"},
        "Add this game",
    ),
    "house rules": (
        "/rules/ours/edit?copy=may-i",
        {"Name of the game": "Lake rules", "Contract, round 2": "4 sets"},
        "Save these rules",
    ),
}


def stored(server, query):
    with closing(sqlite3.connect(server.folder / "scorekeeper.db")) as file:
        return [value for (value,) in file.execute(query)]


def things_stored(server):
    return sum(
        stored(server, f"SELECT count(*) FROM {table}")[0] for table in ("games", "moves", "rule_sets")
    )


def fill(page, typed):
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)


def expect_filled(page, typed):
    for label, text in typed.items():
        expect(page.get_by_label(label, exact=True)).to_have_value(text)


def add_a_sheet(page, total):
    fill(page, LONG_FORMS["paper sheet"][1] | {"Total, player 1": total, "Date": f"19{total}"})
    tap(page, "Add this game")


@pytest.mark.parametrize("form", LONG_FORMS)
def test_a_long_form_outlasts_a_reload_a_stopped_server_and_a_new_code(device, laptop, server, form):
    path, typed, send = LONG_FORMS[form]
    before, page = things_stored(server), device(path)
    fill(page, typed)

    page.reload()
    expect(page.get_by_text("We brought back what you had typed")).to_be_visible()
    expect_filled(page, typed)

    server.kill()
    tap(page, send)
    expect(page.get_by_text("The laptop is not answering")).to_be_in_viewport()
    expect_filled(page, typed)

    server.start()
    laptop.post("/settings/code", {})
    tap(page, "Close", send)
    expect(page.get_by_text("This device needs the household code")).to_be_in_viewport()
    page.get_by_role("link", name="Enter the code").tap()
    fill(page, {"Household code": re.search(r"\d{4} \d{4}(?=\s*<)", laptop.get("/settings")[1])[0]})
    tap(page, "Come in")
    expect(page.get_by_text("We brought back what you had typed")).to_be_visible()
    expect_filled(page, typed)

    assert things_stored(server) == before
    with page.expect_navigation():
        tap(page, send)
    assert things_stored(server) > before
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('form:'))") == []


def test_a_draft_can_be_thrown_away(device):
    page = device("/history/add")
    fill(page, {"Note": "At the lake"})
    page.reload()
    with page.expect_navigation():
        tap(page, "Start afresh")
    expect_filled(page, {"Note": ""})


def test_a_page_that_back_restores_whole_sends_a_new_id(device, server):
    page = device()
    for total in ("64", "75"):
        page.goto("/history/add")
        page.locator("[name=id]").evaluate("(field) => field.value = 'as-before'")
        add_a_sheet(page, total)
        page.wait_for_url("**/games/*")
    assert stored(server, "SELECT played_on FROM games ORDER BY 1") == ["1964-01-01", "1975-01-01"]


def test_a_form_whose_answer_was_lost_is_stored_once(device, server):
    def lose_the_answer(route):
        address = route.request.url.replace("kitchen.test", "127.0.0.1")
        route.fetch(url=address, headers=route.request.all_headers())
        route.abort()

    page = device("/history/add")
    page.route("**/history/add", lose_the_answer, times=1)
    add_a_sheet(page, "64")
    expect(page.get_by_text("The laptop is not answering")).to_be_visible()
    tap(page, "Close", "Add this game")
    page.wait_for_url("**/games/*")
    assert stored(server, "SELECT count(*) FROM games") == [1]
