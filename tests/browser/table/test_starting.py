"""Home, New game, the ending, and the way back through them."""

import re

import pytest
from helpers import CASES, FOUR, worked_game
from playwright.sync_api import expect
from screens import button, enter_round, expect_sent, expect_totals, heading, link, menu, seat, sitter, tap
from tablets import round_of

from scorekeeper.rummy.rules_file import read_rules
from scorekeeper.store.rule_sets import save_rule_set

FIRST = [0, 25, 40, 7]
COTTAGE = read_rules((CASES / "house-rules.toml").read_bytes())


def finish(laptop, game, hands=FIRST):
    laptop.score(game, 1, hands)
    laptop.move(game, kind="finish", round=2)


def expect_seated(page, names, dealer):
    expect(page.locator(".seat b")).to_have_text(names)
    expect(sitter(page, dealer)).to_contain_text("deals")


def test_a_stranger_is_asked_for_the_code_and_sees_nothing_of_the_household(device, game):
    page = device(paired=False)
    expect(page.get_by_label("Household code")).to_be_visible()
    assert "Ann" not in page.content() + str(page.evaluate("({ ...localStorage })"))


def test_a_browser_that_is_too_old_gets_one_sentence(device):
    page = device("/token")
    page.add_init_script("delete window.HTMLDialogElement")
    page.goto("/")
    expect(page.locator("body")).to_have_text(
        re.compile(r"^This browser is too old[^.]*15\.4[^.]*\.$"), use_inner_text=True
    )


def test_a_first_run_shows_the_code_until_a_game_is_started(device):
    page = device()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    link(page, "New game").tap()
    seat(page, "Ann", "Bob")
    tap(page, "Start game")
    page.go_back()
    expect(link(page, "Continue")).to_be_visible()
    expect(page.get_by_role("img", name="QR code")).to_have_count(0)


def test_home_says_when_the_file_of_scores_is_damaged(page, server):
    (server.folder / "scorekeeper.db").write_text("spoilt" * 100)
    page.goto("/")
    expect(link(page, "Restore a backup")).to_be_visible()
    expect(link(page, "Continue")).to_be_visible()


def test_new_game_opens_with_the_last_table_seated_and_a_tap_deals_moves_or_leaves(device, laptop, game):
    finish(laptop, game)
    page = device()
    link(page, "New game").tap()
    expect_seated(page, FOUR, "Bob")
    for name, *ways in (("Di", "Di is not playing"), ("Ann", "Move on ↻", "Done"), ("Cy", "Cy deals")):
        sitter(page, name).tap()
        tap(page, *ways)
    tap(page, "Di")
    expect_seated(page, ["Bob", "Ann", "Cy", "Di"], "Cy")
    page.get_by_role("radio", name="May I").check()
    page.get_by_label("Simple counting").check()
    tap(page, "Start game")
    expect(page.get_by_role("rowheader")).to_have_text(["Bob", "Ann", "Cy", "Di"])
    expect(page.locator(".dealer")).to_contain_text("Cy deals")
    page.reload()
    expect(page.locator(".news")).to_have_text("May I, simple counting")


def test_new_game_says_what_is_wrong_and_warns_of_a_dry_pot_and_of_free_buys(app, device):
    save_rule_set("cottage", COTTAGE)
    page = device("/#new")
    seat(page, "Ann", " ann")
    expect(page.get_by_text("Ann already has a seat")).to_be_visible()
    seat(page, "x" * 31)
    expect(page.get_by_text("up to 30 letters")).to_be_visible()
    seat(page, "Di")
    page.get_by_label("Play for the pot").check()
    expect(page.get_by_text("2 players put in 30¢, and 7 go-outs would take 35¢.")).to_be_visible()
    tap(page, "Change the stakes")
    page.get_by_label("Ante").fill("0.15")
    tap(page, "Start game")
    expect(page.get_by_label("Ante")).to_have_accessible_description(re.compile("must be a whole number"))
    page.goto("/rules/cottage")
    link(page, "Play this game").tap()
    page.get_by_label("Play for the pot").uncheck()
    expect(page.get_by_text("Buys are free tonight")).to_be_visible()


def test_play_this_game_chooses_rules_that_the_tablet_is_yet_to_hear_of(app, device):
    page = device()
    page.wait_for_function("() => localStorage.kit")
    save_rule_set("cottage", read_rules((CASES / "house-rules.toml").read_bytes()))
    page.goto("/#new/cottage")
    expect(page.locator("[name=rules][value=cottage]")).to_be_checked()


def test_names_typed_into_new_game_survive_an_outage_and_a_new_code(device, laptop, server):
    page = device()
    link(page, "New game").tap()
    server.kill()
    seat(page, "Ann")
    page.get_by_label("Player name").fill("Zed")
    server.start()
    laptop.post("/settings/code", {})
    page.get_by_label("Household code").fill(re.search(r"\d{4} \d{4}(?=\s*<)", laptop.get("/settings")[1])[0])
    tap(page, "Come in")
    link(page, "New game").tap()
    tap(page, "Start game")
    expect(page.get_by_role("rowheader")).to_have_text(["Ann", "Zed"])


def test_same_as_last_time_plays_the_rules_as_they_are_now_for_stakes_that_were_edited(app, device, laptop):
    save_rule_set("cottage", COTTAGE)
    finish(laptop, laptop.start("g", FOUR, "cottage"))
    save_rule_set(
        "cottage", COTTAGE.model_copy(update={"deal": 9, "pot": COTTAGE.pot.model_copy(update={"ante": 50})})
    )
    page = device()
    tap(page, "Same as last time")
    expect(page.locator(".pot b")).to_have_text("$2.00")
    expect(page.locator(".dealer")).to_contain_text("Bob deals")
    page.go_back()
    expect(link(page, "Continue")).to_be_visible()
    expect(button(page, "Same as last time")).to_have_count(0)


def test_a_retired_player_is_not_dealt_in(device, laptop, game):
    finish(laptop, game)
    laptop.post("/players/4/retired", {"retired": "yes"})
    page = device()
    link(page, "New game").tap()
    expect(page.locator(".seat b")).to_have_text(FOUR[:3])


def test_back_goes_to_the_screen_before_and_never_to_an_empty_new_game(device):
    page = device()
    link(page, "New game").tap()
    seat(page, *FOUR)
    tap(page, "Start game")
    enter_round(page, FOUR, FIRST)
    tap(page, "Ann went out")
    page.go_back()
    expect_totals(page, FIRST)
    menu(page, "Players", "Back to the sheet")
    page.wait_for_timeout(300)  # As long as a finger takes to reach Back.
    page.go_back()
    expect(link(page, "Continue")).to_be_visible()


def test_the_ending_is_the_winners_with_few_controls_and_no_debts(page, laptop, game):
    page.emulate_media(reduced_motion="no-preference")
    for number, hands in enumerate(worked_game(1)[1], 1):
        laptop.score(game, number, hands)
    expect(heading(page, "Cy wins")).to_be_visible()
    expect(page.get_by_text("From 48 behind, with one round to go.")).to_be_visible()
    expect(page.locator("tbody tr")).to_have_text(["1Cy143+20¢", "2Ann153−5¢", "3Di159−10¢", "4Bob193−5¢"])
    assert page.locator(":is(a, button, input):visible").count() <= 8
    assert not re.search("Worst|owes|settle", page.inner_text("body"))
    expect(page.locator(".falling")).not_to_have_css("display", "none")
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator(".falling")).to_have_css("display", "none")


def test_a_tie_shares_the_ending_and_a_first_win_is_said(device, laptop, game):
    laptop.move(game, **round_of(1, [0, 9, 20, 30]))
    laptop.move(game, **round_of(2, [9, 0, 20, 30]))
    laptop.move(game, kind="finish", round=3)
    page = device("/#game/g")
    expect(heading(page, "Ann and Bob share the win")).to_be_visible()
    expect(page.locator(".crowned")).to_have_count(2)
    finish(laptop, laptop.start("next", FOUR), [5, 6, 7, 0])
    page.goto("/#game/next")
    expect(page.get_by_text("The first win in the book for Di")).to_be_visible()


@pytest.mark.parametrize("leaving", ["Rematch", "a reload", "a pause"])
def test_the_note_saves_itself(page, laptop, game, leaving):
    finish(laptop, game)
    page.get_by_label("Note").fill("At the lake")
    if leaving == "Rematch":
        tap(page, "Rematch")
    elif leaving == "a reload":
        page.reload()
    page.wait_for_function("() => Object.values(localStorage).join().includes('At the lake')")
    expect_sent(page)
    assert "At the lake" in laptop.get("/history")[1]


def test_a_second_screen_follows_to_the_ending_and_on_to_the_rematch(page, device, game):
    second = device(game)
    enter_round(page, FOUR, FIRST)
    menu(page, "End the game", "Finish here")
    expect(button(second, "Rematch")).to_be_visible()
    tap(page, "Rematch")
    expect(second.locator(".dealer")).to_have_text("Bob deals 11")


def test_newcomers_with_names_alike_get_initials_of_their_own(device):
    page = device("/#new")
    seat(page, "Grandma", "Grandpa", "Grace")
    assert page.locator(".seat .badge").evaluate_all("(all) => all.map((each) => each.dataset.initials)") == [
        "G",
        "Gr",
        "Ga",
    ]
