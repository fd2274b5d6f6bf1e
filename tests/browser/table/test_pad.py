"""The sheet and the pad, with the slips that could put in a number which nobody meant."""

import re

import pytest
from helpers import CASES, FOUR, stored_game, worked_game
from playwright.sync_api import expect
from screens import PHONE, PORTRAIT, button, enter_round, expect_sent, expect_totals, heading, link, menu, tap

from scorekeeper.rummy.rules_file import read_rules

FIRST = [0, 25, 40, 7]


def expect_on_the_keys(page, name, total):
    expect(page.locator(".whose .name, .whose output")).to_have_text([name, str(total)])


def test_digits_after_a_counted_hand_are_still_digits(page):
    tap(page, "Ann went out", "King", "Four", "Next: Cy", "3", "5", "Next: Di", "6", "2", "Save round")
    expect_totals(page, [0, 14, 35, 62])


def test_digits_and_cards_in_one_hand_add_up_and_are_stored_as_its_total(page, laptop, game):
    tap(page, "Ann went out", "1", "2", "King", "5", "Next: Cy", "King", "King", "Seven", "Remove King")
    tap(page, "Next: Di", "4", "1", "Delete", "Save round")
    expect_totals(page, [0, 27, 17, 4])
    assert laptop.state(game)["moves"][0]["hands"] == {"2": 27, "3": ["K", "7"], "4": 4}


def test_questions_come_one_at_a_time_with_their_hand_on_the_keys(page):
    tap(page, "Ann went out", "0", "Next: Cy", "2", "5", "0", "Next: Di", "7", "Save round")
    expect(page.locator(".remark")).to_have_text("Bob has 0. Did Bob go out?")
    expect_on_the_keys(page, "Bob", 0)
    tap(page, "2", "5", "Save round")
    expect(page.locator(".remark")).to_contain_text("250 is an unlikely hand")
    expect_on_the_keys(page, "Cy", 250)
    tap(page, "Type it again", "4", "0", "Save round")
    expect_totals(page, FIRST)


@pytest.mark.parametrize(
    ("answer", "totals"),
    [(["Bob has 0"], [0, 0, 250, 7]), (["Bob went out", "9", "Save round"], [9, 0, 250, 7])],
)
def test_buttons_name_the_answers(page, answer, totals):
    tap(
        page,
        "Ann went out",
        "0",
        "Next: Cy",
        "2",
        "5",
        "0",
        "Next: Di",
        "7",
        "Save round",
        *answer,
        "Cy has 250",
    )
    expect_totals(page, totals)


def test_someone_who_sat_out_shows_with_their_score_and_the_scorer_may_type_another(page, laptop, game):
    laptop.move(game, kind="sit_out", round=1, seat=3)
    expect(page.get_by_text("Sits out")).to_be_visible()
    tap(page, "Ann went out", "9", "6", "Next: Di", "7")
    tap(page, "Cy’s hand: (96) sat out", "2", "0", "Save round")
    expect_totals(page, [0, 96, 20, 7])
    tap(page, "Cy, round 1: (20)", "Delete", "Delete", "Save round")
    expect_totals(page, [0, 96, 96, 7])


def test_a_buy_says_how_many_are_left_and_is_taken_back_whatever_came_since(page):
    tap(page, "Buy for Bob", "Buy for Cy", "Buy for Cy")
    expect(page.get_by_role("row", name="Cy")).to_contain_text("No buys left")
    expect(button(page, "Buy for Cy")).to_have_count(0)
    tap(page, "Take back Bob’s buy")
    expect(button(page, "Buy for Bob")).to_have_accessible_description("2 left")
    tap(page, "Undo taking back Bob’s buy", "Undo Cy’s buy", "Redo Cy’s buy")
    expect(button(page, "Buy for Cy")).to_have_count(0)
    expect(button(page, "Buy for Bob")).to_have_accessible_description("1 left")


def test_the_sheet_names_the_dealer_the_contracts_to_come_and_how_far_behind_everyone_is(page):
    enter_round(page, FOUR, FIRST)
    expect(page.locator(".dealer")).to_have_text("Bob deals 11")
    expect(page.locator(".progress")).to_contain_text(re.compile("Round 2 of 7 · then 2 runs .* 3 runs"))
    expect(page.locator("td.total")).to_have_text(["0 leads", "25 25 behind", "40 40 behind", "7 7 behind"])


def test_an_abandoned_correction_and_a_misdealt_round_are_forgotten(page, laptop, game):
    enter_round(page, FOUR, FIRST)
    for _ in range(2):
        tap(page, "Bob, round 1: 25")
        expect_on_the_keys(page, "Bob", 25)
        tap(page, "9", "Back to the sheet")
    tap(page, "Ann went out", "9", "Back to the sheet")
    expect_sent(page)
    laptop.move(game, kind="misdeal", round=2)
    expect(page.locator(".news")).to_have_text("Misdeal.")
    tap(page, "Ann went out")
    expect(button(page, "Bob’s hand: blank")).to_be_visible()


def test_a_half_typed_round_survives_a_reload_a_rotation_and_the_rules(page):
    tap(page, "Ann went out", "2", "5", "Next: Cy", "4")
    page.reload()
    page.set_viewport_size(PORTRAIT)
    link(page, "Rules").tap()
    tap(page, "Back to the game", "0", "Next: Di", "7", "Save round")
    expect_totals(page, FIRST)


@pytest.mark.parametrize("way_back", ["Continue", "Ann went out"])
def test_the_keys_come_back_to_the_hand_that_was_half_counted(page, way_back):
    tap(page, "Ann went out", "King", "King", "Back to the sheet", way_back, "Nine", "Bob’s hand: 29", "Four")
    expect_on_the_keys(page, "Bob", 33)


def test_hands_go_in_any_order_and_who_went_out_can_change(page):
    tap(page, "Bob went out", "Di’s hand: blank", "7", "Next: Ann", "Ann went out instead", "2", "5")
    tap(page, "Next: Cy", "Save round")
    expect(page.get_by_text("Cy’s hand is still blank.")).to_be_visible()
    tap(page, "Ann’s hand: out takes 5¢", "5")
    expect(page.get_by_text("Ann went out, and so has no hand to count.")).to_be_visible()
    tap(page, "Next: Cy", "4", "0", "Save round")
    expect_totals(page, FIRST)


def test_nobody_went_out_is_in_the_menu_and_on_the_pad(page):
    menu(page, "Nobody went out", "5", "Next: Bob", "5", "Next: Cy", "5", "Next: Di", "5", "Save round")
    tap(
        page,
        "Ann went out",
        "Nobody went out",
        "6",
        "Next: Cy",
        "6",
        "Next: Di",
        "6",
        "Next: Ann",
        "6",
        "Save round",
    )
    expect_totals(page, [11] * 4)


def test_any_round_of_a_finished_game_is_corrected_on_the_pad_from_its_page_in_the_book(device, laptop, game):
    for number, hands in enumerate(worked_game(1)[1], 1):
        laptop.score(game, number, hands)
    page = device(game)
    page.get_by_role("link", name="correct").tap()
    tap(page, "Cy, round 1: 40", "6", "0", "One buy more for Cy", "Save round")
    expect(heading(page, "Ann wins")).to_be_visible()
    tap(page, "Undo the change to round 1")
    expect(heading(page, "Cy wins")).to_be_visible()


def test_on_a_phone_a_counted_hand_is_corrected_afresh_and_the_pad_says_which_round(page):
    page.set_viewport_size(PHONE)
    tap(page, "Ann went out", "King", "Next: Cy", "Queen", "Two", "Next: Di", "7", "Save round")
    tap(page, "Rounds", "Cy, round 1: 12")
    expect(heading(page, "Correct round 1")).to_be_visible()
    tap(page, "Queen", "Three", "Save round")
    expect_totals(page, [0, 10, 13, 7])
    expect(page.get_by_text("Round 1: Cy from 12 to 13.")).to_be_visible()


def test_the_pad_says_when_a_key_would_start_a_hand_again(page):
    again = page.get_by_text("The next key starts this hand again")
    tap(page, "Ann went out", "King", "Queen", "Next: Cy")
    expect(again).to_be_hidden()
    tap(page, "Bob’s hand: 20")
    expect(again).to_be_visible()
    tap(page, "Five")
    expect_on_the_keys(page, "Bob", 5)
    expect(again).to_be_hidden()


def test_a_half_entered_round_shows_on_the_sheet_but_not_in_the_totals(page, laptop, game):
    tap(page, "Ann went out", "2", "5", "Next: Cy", "4", "0", "Back to the sheet")
    expect(page.locator("td.now")).to_have_text(["out", "25", "40", ""])
    expect(page.get_by_text("Round 1 is waiting, with 2 of 3 hands in.")).to_be_visible()
    laptop.move(game, kind="adjust", round=1, seat=2, points=10)
    expect_totals(page, [0, 10, 0, 0])
    tap(page, "Continue", "Next: Di", "7")
    expect(page.locator(".new-total")).to_have_text(["→ 0", "→ 35", "→ 40", "→ 7"])


def test_an_undone_round_keeps_its_hands_through_a_forgotten_buy(page):
    enter_round(page, FOUR, FIRST)
    tap(page, "Undo round 1", "Buy for Cy", "Continue", "Cy’s hand: 40", "4", "5", "Save round")
    expect_totals(page, [0, 25, 45, 7])


def test_a_keyboard_adds_up_a_sum_and_refuses_what_is_no_hand(page):
    tap(page, "Ann went out")
    for typed in ("-15", "2.5", "1,2", "1O", "12345"):
        page.keyboard.type(f"{typed}\n")
        expect(page.locator(".remark")).to_have_text(re.compile("not a digit or a card|up to 9,999"))
        expect_on_the_keys(page, "Bob", "?")
        for _ in typed:
            page.keyboard.press("Backspace")
    page.keyboard.type("5 + 8")
    page.keyboard.press("Tab")
    page.keyboard.type("kk 20\n7\n")
    expect_totals(page, [0, 13, 40, 7])


def test_a_bonus_says_whose_it_will_be_and_on_a_phone_is_behind_one_button(device, laptop):
    page = device(laptop.start("k", FOUR, "kalooki"))
    tap(page, "Ann went out", "5", "Down and out × 2 for Ann", "False contract +50 for Bob", "Next: Cy", "6")
    page.set_viewport_size(PHONE)
    expect(button(page, "False contract +50 for Cy")).to_be_hidden()
    tap(page, "More", "False contract +50 for Cy")
    expect(page.get_by_text("“False contract” has moved from Bob")).to_be_visible()
    tap(page, "Next: Di", "7", "Save round")
    expect_totals(page, [0, 10, 62, 14])


def test_a_bonus_goes_to_several_where_the_rules_say_so_and_going_out_can_be_worth_points(app, device):
    rules = read_rules((CASES / "house-rules.toml").read_bytes())
    late = rules.bonuses[0].model_copy(
        update={"name": "Late", "points": 9, "others_times": 1, "several": True}
    )
    rules = rules.model_copy(update={"bonuses": (late,), "out_points": -25})
    page = device(f"/games/{stored_game(rules=rules.for_game())}")
    tap(
        page,
        "Ann went out",
        "5",
        "Late +9 for Bob",
        "Next: Cy",
        "5",
        "Late +9 for Cy",
        "Next: Di",
        "5",
        "Save round",
    )
    expect_totals(page, [-25, 14, 14, 5])
    expect(button(page, "Ann, round 1: out −25")).to_be_visible()


def test_a_round_that_the_laptop_would_refuse_stays_on_the_pad(device, laptop):
    laptop.move(laptop.start("two", FOUR[:2]), kind="leave", round=1, seat=2)
    page = device("/games/two")
    tap(page, "Ann went out", "Save round")
    expect(page.get_by_text("A round needs two players.")).to_be_visible()


def test_a_second_tab_does_not_spoil_a_half_entered_round(page, game):
    other = page.context.new_page()
    other.goto(game)
    tap(page, "Ann went out", "2", "5", "Back to the sheet")
    tap(other, "Ann went out", "Back to the sheet")
    page.reload()
    expect(page.locator("td.now")).to_have_text(["out", "25", "", ""])


@pytest.mark.parametrize(
    ("agent", "setting"),
    [("Mozilla/5.0 (Macintosh; Intel Mac OS X)", "Auto-Lock › Never"), ("Android 11", "Screen timeout")],
)
def test_the_auto_lock_tip_suits_the_device_and_is_said_once(device, game, agent, setting):
    page = device("/token", user_agent=agent)
    page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    page.goto(game)
    expect(page.get_by_text(setting)).to_be_visible()
    page.reload()
    expect(page.locator(".news")).to_have_text("Runs and Sets")


def test_a_secure_page_holds_the_screen_on(page, server):
    page.add_init_script("window.asked = 0; WakeLock.prototype.request = async () => { window.asked += 1 }")
    page.goto(f"http://127.0.0.1:{server.port}/?code={server.code}")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("asked") == 2
