"""The Wi-Fi drops, replies get lost, and several screens follow one game."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from helpers import CASES, FOUR, worked_game
from playwright.sync_api import expect
from screens import button, enter_round, expect_sent, expect_totals, heading, link, menu, seat, tap

from scorekeeper.rummy.rules import Pot
from scorekeeper.rummy.rules_file import read_rules
from scorekeeper.store.rule_sets import save_rule_set
from scorekeeper.store.saved import get_game, tonight

FIRST, SECOND, BOTH = [0, 25, 40, 7], [31, 0, 18, 52], [31, 25, 58, 59]
FIRST_RELEASE = CASES.parent / "formats" / "0001" / "tablet.json"


def stored_kinds(server):
    with closing(sqlite3.connect(server.folder / "scorekeeper.db")) as database:
        return [kind for (kind,) in database.execute("SELECT body ->> 'kind' FROM moves ORDER BY position")]


def give_the_code(page, laptop):
    page.get_by_label("Household code").fill(laptop.get("/settings")[1].partition('class="code">')[2][:9])
    tap(page, "Come in")


def test_a_whole_game_is_played_offline_to_its_ending_and_then_stored_once(page, server):
    server.kill()
    tap(page, "Buy for Bob")
    for number, hands in enumerate(worked_game(1)[1], 1):
        expect(page.locator(".pot b")).to_have_text(f"{65 - 5 * number}¢")
        enter_round(page, FOUR, hands)
    tap(page, "Undo round 7")
    expect(page.get_by_text("Kept on this tablet")).to_be_visible()
    tap(page, "Redo round 7")
    expect(heading(page, "Cy wins")).to_be_visible()
    expect(button(page, "Save as a file")).to_be_visible()
    server.start()
    expect(link(page, "Share or print")).to_be_visible()
    expect_sent(page)
    assert stored_kinds(server) == ["buy", *["score"] * 7, "undo", "redo"]


def test_a_reply_lost_after_the_move_was_stored_does_not_double_it(page, server):
    def lose_the_reply(route):
        route.fetch(
            url=route.request.url.replace("kitchen.test", "127.0.0.1"), headers=route.request.all_headers()
        )
        route.abort()

    page.route("**/hand-over*", lose_the_reply, times=2)
    tap(page, "Buy for Bob")
    expect(page.get_by_text("Kept on this tablet")).to_be_visible()
    tap(page, "Buy for Cy")
    expect_sent(page)
    assert stored_kinds(server) == ["buy", "buy"]


def test_a_closed_tab_and_a_spoilt_form_token_lose_nothing(page, server):
    context = page.context
    context.set_offline(True)
    enter_round(page, FOUR, FIRST)
    page.close()
    context.set_offline(False)
    again = context.new_page()
    again.route("**/token", lambda route: route.fulfill(json={"token": "long expired"}), times=1)
    again.goto("/")
    expect(again.get_by_text("1 game came home.")).to_be_visible()
    assert stored_kinds(server) == ["score"]


def test_a_signed_out_tablet_plays_on_and_the_code_page_says_that_games_wait(page, laptop, server):
    laptop.post("/settings/code", {})
    for hands in (FIRST, SECOND):
        enter_round(page, FOUR, hands)
    link(page, "Enter the code").tap()
    expect(page.get_by_text("This device has 1 game waiting")).to_be_visible()
    give_the_code(page, laptop)
    link(page, "Continue").tap()
    expect_totals(page, BOTH)


def test_a_full_disk_is_named_and_the_round_is_kept(page):
    page.route("**/hand-over*", lambda route: route.fulfill(status=503, json={"reason": "The disk is full."}))
    enter_round(page, FOUR, FIRST)
    expect(page.get_by_text("The disk is full.")).to_be_visible()
    expect_totals(page, FIRST, saved=False)
    page.unroute("**/hand-over*")
    expect_totals(page, FIRST)


def test_no_key_moves_when_the_laptop_falls_asleep(page):
    tap(page, "Ann went out")
    before = button(page, "1").bounding_box()
    with page.expect_event("requestfailed"):
        page.context.set_offline(True)
    tap(page, "5")
    assert button(page, "1").bounding_box() == before


@pytest.mark.parametrize(
    ("answer", "totals"),
    [
        (["Use mine", "Save round"], [0, 25, 40, 8]),
        (["Keep those"], FIRST),
        (["Mine are round 2", "Save round"], [0, 50, 80, 15]),
    ],
)
def test_hands_put_aside_outlast_another_screens_saving_that_round(page, laptop, game, answer, totals):
    enter_round(page, FOUR, [0, 25, 40, 8], save=False)
    tap(page, "Back to the sheet")
    laptop.score(game, 1, FIRST)
    expect(page.get_by_text("Another screen saved round 1, with other hands.")).to_be_visible()
    tap(page, "Continue", "Save round")
    expect(page.get_by_text("Another screen saved round 1, with Di 7.")).to_be_visible()
    tap(page, *answer)
    expect_totals(page, totals)


@pytest.mark.parametrize(
    ("answer", "totals"),
    [(("Keep this one", 0), SECOND), (("Keep this one", 1), FIRST), (("They are different rounds", 0), BOTH)],
)
def test_at_the_table_the_question_comes_at_once_and_every_screen_takes_the_answer(
    page, device, game, answer, totals
):
    second = device(game)
    page.context.set_offline(True)
    enter_round(page, FOUR, FIRST)
    enter_round(second, FOUR, SECOND)
    expect_sent(second)
    page.context.set_offline(False)
    expect(heading(page, "This game went two ways")).to_be_visible()
    expect(link(second, "Choose")).to_be_visible()
    button(page, answer[0]).nth(answer[1]).tap()
    for screen in (page, second):
        expect_totals(screen, totals)
        expect(link(screen, "Choose")).to_have_count(0)


def test_a_buy_that_two_screens_took_down_counts_once_and_both_say_so(page, device, game):
    second = device(game)
    page.context.set_offline(True)
    for screen in (page, second):
        tap(screen, "Buy for Bob")
    expect_sent(second)
    page.context.set_offline(False)
    for screen in (page, second):
        expect(screen.get_by_text("Two screens took down Bob’s buy. It counts once.")).to_be_visible()
        expect(button(screen, "Buy for Bob")).to_have_accessible_description("1 left")


@pytest.mark.parametrize("kind", ["misdeal", "finish", "abandon"])
def test_the_pad_closes_when_its_deal_is_called_off_and_comes_back_with_it(page, laptop, game, kind):
    enter_round(page, FOUR, FIRST)
    expect_totals(page, FIRST)
    enter_round(page, FOUR, SECOND, save=False)
    laptop.move(game, kind=kind, round=2)
    expect(button(page, "Save round")).to_be_hidden()
    tap(page, re.compile("^Undo"), "Save round")
    expect_totals(page, BOTH)


def test_an_undo_from_a_stale_screen_undoes_nothing_else(page, laptop, game):
    tap(page, "Buy for Bob")
    expect_sent(page)
    page.context.set_offline(True)
    laptop.score(game, 1, FIRST)
    tap(page, "Undo Bob’s buy")
    page.context.set_offline(False)
    expect_totals(page, FIRST)


def test_a_ruling_reaches_a_table_that_has_its_topic_open(page, laptop):
    link(page, "Rules").tap()
    tap(page, "Buying")
    laptop.post("/rules/runs-and-sets/rulings", {"key": "a", "topic": "Buying", "text": "Nan buys first."})
    expect(page.get_by_role("group", name="Nan buys first.")).to_be_visible()


def test_an_entry_that_is_wrong_in_itself_stays_with_its_reason_until_it_is_undone(page, server):
    page.context.set_offline(True)
    enter_round(page, FOUR, FIRST)
    tap(page, "Buy for Bob", "Buy for Cy")
    spoilt = page.evaluate("localStorage['queue:g']").replace('"round":2', '"round":2,"odd":1', 1)
    page.evaluate("(queue) => localStorage['queue:g'] = queue", spoilt)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text(
        "the last 2 entries are not saved. Scorekeeper can’t make sense"
    )
    assert stored_kinds(server) == ["score"]
    expect(button(page, "Save as a file")).to_be_visible()
    tap(page, "Undo them")
    expect_totals(page, FIRST)


def test_another_households_games_wait_until_the_family_says_to_bring_them_in(page, server):
    page.context.set_offline(True)
    enter_round(page, FOUR, FIRST)
    with closing(sqlite3.connect(server.folder / "scorekeeper.db")) as file, file:
        file.execute("UPDATE household SET id = 'another'")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("played for another household")
    assert stored_kinds(server) == []
    tap(page, "Bring into this household")
    expect_totals(page, FIRST)


def test_entries_for_a_game_that_is_nowhere_leave_only_in_a_file(page):
    page.evaluate("""() => localStorage["queue:gone"] = '[{"id":"a","kind":"buy","round":1,"seat":2}]'""")
    page.goto("/")
    with page.expect_download() as saving:
        tap(page, "Save as a file and remove")
    assert json.loads(saving.value.path().read_text())["games"][0]["entries"][0]["id"] == "a"
    expect_sent(page)


@pytest.mark.parametrize("days", [1, 4 * 365, -3])
def test_a_tablet_with_a_wrong_clock_stamps_by_the_laptops(app, device, server, days):
    page = device("/token")
    page.clock.set_system_time(datetime.now() + timedelta(days))
    page.goto("/")
    link(page, "New game").tap()
    server.kill()
    seat(page, *FOUR)
    tap(page, "Start game")
    enter_round(page, FOUR, FIRST)
    menu(page, "End the game", "Finish here")
    server.start()
    expect_sent(page)
    saved = get_game(page.url.rpartition("/")[2])
    assert (saved.played_on, saved.begun_on, bool(saved.guest_link)) == (tonight(), None, True)
    expect(button(page, "Undo finishing early")).to_be_enabled()


def test_a_fast_clock_that_is_put_right_while_away_changes_no_date(app, device, server):
    page = device("/token")
    page.clock.set_system_time(datetime.now() + timedelta(4 * 365))
    page.goto("/")
    link(page, "New game").tap()
    server.kill()
    page.clock.set_system_time(datetime.now())
    seat(page, *FOUR)
    tap(page, "Start game")
    enter_round(page, FOUR, FIRST)
    server.start()
    expect_sent(page)
    saved = get_game(page.url.rpartition("/")[2])
    assert (saved.played_on, saved.begun_on) == (tonight(), None)


def test_a_game_begun_away_after_the_stakes_were_edited_does_not_cancel_them(app, device, server):
    rules = read_rules((CASES / "house-rules.toml").read_bytes())
    save_rule_set("cottage", rules)
    page = device("/rules/cottage")
    link(page, "Play this game").tap()
    expect(page.locator("[name=rules][value=cottage]")).to_be_checked()
    seat(page, *FOUR)
    server.kill()
    save_rule_set("cottage", rules.model_copy(update={"pot": Pot(ante=50, go_out=5)}))
    page.get_by_label("Play for the pot").check()
    tap(page, "Start game")
    enter_round(page, FOUR, FIRST)
    menu(page, "End the game", "Finish here")
    server.start()
    expect_sent(page)
    page.goto("/")
    page.wait_for_function("() => JSON.parse(localStorage.kit).last")
    tap(page, "Same as last time")
    expect(page.locator(".pot b")).to_have_text("$2.00")


def test_what_the_first_release_left_on_a_tablet_is_taken_up(device, game):
    page = device("/token")
    page.evaluate("(kept) => Object.assign(localStorage, kept)", json.loads(FIRST_RELEASE.read_text()))
    page.goto(game)
    tap(page, "Continue", "8", "Next: Di", "5", "2", "Save round")
    expect_totals(page, BOTH)


def test_a_game_that_never_waited_is_not_said_to_come_home(page):
    enter_round(page, FOUR, FIRST)
    menu(page, "End the game", "Finish here")
    expect_sent(page)
    held = []
    page.route("**/hand-over*", lambda route: held.append(route), times=1)
    with page.expect_request("**/hand-over*"):
        page.get_by_label("Note").fill("At the lake")
        link(page, "Home").tap()
    expect(link(page, "New game")).to_be_visible()
    held[0].continue_()
    page.wait_for_function("() => localStorage.kit.includes('At the lake')")
    expect(page.get_by_text("came home")).to_be_hidden()
