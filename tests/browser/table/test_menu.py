"""What happens now and then in a game."""

import re

from helpers import FOUR
from playwright.sync_api import expect
from screens import button, enter_round, expect_sent, expect_totals, heading, link, menu, seat, sitter, tap

FIRST = [0, 25, 40, 7]


def about(page, name, *names):
    menu(page, "Players")
    sitter(page, name).tap()
    tap(page, *names)


def test_people_come_and_go(page):
    enter_round(page, FOUR, FIRST)
    menu(page, "Players")
    seat(page, "Ed")
    expect_totals(page, [*FIRST, 40])
    about(page, "Bob", "Bob sits this round out")
    about(page, "Di", "Di leaves")
    expect(page.locator(".dealer")).to_contain_text("Cy deals")
    enter_round(page, ["Ann", "Cy", "Ed"], [12, 0, 3])
    menu(page, "Add or take off points")
    page.get_by_label("Ann").check()
    page.get_by_label("Points").fill("2")
    page.get_by_label("Why").fill("Made the tea")
    tap(page, "Take them off")
    expect_totals(page, [10, 37, 40, 7, 43])
    expect(page.locator(".notes")).to_contain_text(re.compile("Ed joined.*Bob sat out.*Di left.*−2 for Ann"))
    about(page, "Ann", "Move on ↻", "Back to the sheet")
    expect_totals(page, [37, 10, 40, 7, 43])
    about(page, "Bob", "Bob deals", "Buy for Ann")
    menu(page, "Misdeal")
    expect(button(page, "Buy for Ann")).to_have_accessible_description("2 left")
    tap(page, "Undo the misdeal", "Undo Ann’s buy", "Undo Bob dealing", "Undo the change of seats")
    expect_totals(page, [10, 37, 40, 7, 43])


def test_a_mistake_is_shown_beside_its_field_with_the_typing_kept(page):
    menu(page, "Add or take off points")
    page.get_by_label("Ann").check()
    page.get_by_label("Points").fill("lots")
    page.get_by_label("Why").fill("Spilt the tea")
    tap(page, "Add them")
    expect(page.get_by_label("Points")).to_have_accessible_description(re.compile("must be a whole number"))
    expect(page.get_by_label("Points")).to_be_focused()
    expect(page.get_by_label("Why")).to_have_value("Spilt the tea")


def test_a_menu_left_open_past_the_end_of_a_round_keeps_its_typing_and_works(page, laptop, game):
    menu(page, "Players")
    page.get_by_label("Player name").fill("Ed")
    laptop.score(game, 1, FIRST)
    page.get_by_label("Or a starting total").fill("100")
    tap(page, "Add player")
    expect_totals(page, [*FIRST, 100])


def test_a_newcomer_does_not_get_the_hand_of_someone_who_was_removed(page):
    tap(page, "Ann went out", "5", "Di’s hand: blank", "7", "7", "Back to the sheet")
    about(page, "Di", "Di is not playing")
    menu(page, "Players")
    seat(page, "Ed")
    tap(page, "Continue")
    expect(button(page, "Ed’s hand: blank")).to_be_visible()


def test_away_the_counting_the_stakes_and_a_wrong_person_are_put_right(device, laptop, server):
    page = device(laptop.start("m", ["Ann", "Bbo", "Cy", "Di", "Oops"], "may-i"))
    page.wait_for_function("() => localStorage.kit")
    server.kill()
    about(page, "Oops", "Oops is not playing")
    about(page, "Bbo", "We picked the wrong person")
    page.get_by_label("Player name").fill("Bob")
    tap(page, "Put it right")
    menu(page, "More", "Simple counting")
    menu(
        page,
        "More",
        "Turn them off",
        "Ann went out",
        "Two",
        "Next: Cy",
        "Nine",
        "Next: Di",
        "Ten",
        "Save round",
    )
    expect_totals(page, [0, 5, 5, 10], saved=False)
    server.start()
    expect_totals(page, [0, 5, 5, 10])
    expect(page.get_by_role("rowheader")).to_have_text(FOUR)
    expect(button(page, "May I for Ann")).to_have_count(0)
    assert not re.search("Oops|Bbo", laptop.get("/kit")[1])


def test_the_stakes_change_as_though_from_the_start(page):
    enter_round(page, FOUR, FIRST)
    menu(page, "More")
    page.get_by_label("Ante").fill("25¢")
    tap(page, "Change the stakes")
    expect_sent(page)
    expect(page.locator(".pot b")).to_have_text("95¢")
    menu(page, "More", "Play without the pot")
    expect(page.locator(".sheet:not(.unsaved)")).to_be_visible()
    expect(page.locator(".pot")).to_have_count(0)


def test_end_the_game_asks_whether_to_stop_for_tonight_finish_here_or_give_up(page):
    enter_round(page, FOUR, FIRST)
    menu(page, "End the game", "Stop for tonight")
    link(page, "Continue").tap()
    menu(page, "End the game", "Give up")
    expect(heading(page, "Game abandoned")).to_be_visible()
    tap(page, "Undo giving up")
    menu(page, "End the game", "Finish here")
    expect(heading(page, "Ann wins")).to_be_visible()


def test_a_game_is_not_finished_unawares_while_a_round_is_waiting(device, laptop):
    game = laptop.start("m", FOUR, "may-i")
    for number in range(1, 5):
        laptop.score(game, number, FIRST)
    page = device(game)
    expect(button(page, "Finish here")).to_be_visible()
    enter_round(page, FOUR, [99, 5, 5, 0], save=False)
    tap(page, "Back to the sheet")
    expect(button(page, "Finish here")).to_be_hidden()
    menu(page, "End the game")
    expect(button(page, "Finish without round 5")).to_be_visible()


def test_a_game_goes_to_the_bin_and_its_sheet_then_takes_no_change(page, game):
    menu(page, "More", "Delete this game")
    expect(page.get_by_text("You can put it back")).to_be_visible()
    page.goto(game)
    expect(page.get_by_text("This game is deleted.")).to_be_visible()
    tap(page, "Buy for Bob")
    expect(button(page, "Buy for Bob")).to_have_accessible_description("2 left")


def test_the_highest_stake_may_be_typed_as_its_message_writes_it(page):
    menu(page, "More")
    page.get_by_label("Ante").fill("10,000")
    tap(page, "Change the stakes")
    expect(page.locator(".pot b")).to_have_text("$400.00")
