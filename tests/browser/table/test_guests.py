"""Guests' phones."""

import pytest
from helpers import FOUR
from playwright.sync_api import expect
from screens import PHONE, button, enter_round, heading, link, tap


@pytest.fixture
def phone_of(device, laptop, game):
    def make(name):
        phone = device(laptop.guest_link(game), PHONE, paired=False)
        tap(phone, name)
        return phone

    return make


def test_three_phones_count_at_once_and_the_round_takes_two_taps(device, phone_of, laptop, game):
    tablet = device(game)
    hands = {"Bob": ["King", "Ten", "Five"], "Cy": ["Queen"] * 4, "Di": ["7"]}
    phones = {name: phone_of(name) for name in hands}
    for name, cards in hands.items():
        tap(phones[name], "Count my hand", *cards, "Send to the scorer")
        expect(phones[name].get_by_text("The scorer has the last word")).to_be_visible()
    tap(tablet, "Ann went out")
    expect(button(tablet, "Di’s hand: 7 sent")).to_be_visible()
    expect(phones["Bob"].locator("li > b")).to_have_text(["0"] * 4)
    tap(tablet, "Save round")
    for phone in phones.values():
        expect(phone.locator("li > b")).to_have_text(["0", "7", "25", "40"])

    tap(tablet, "Ann went out", "9")
    tap(phones["Bob"], "Count my hand", "King", "Send to the scorer")
    expect(button(tablet, "Bob’s hand: 9 sent 10")).to_be_visible()

    tap(phones["Cy"], "Count my hand", "King", "Send to the scorer")
    tap(tablet, "Cy’s hand: 10 sent", "King")
    expect(tablet.locator("output")).to_have_text("10")

    laptop.move(game, kind="finish", round=2)
    expect(heading(phones["Cy"], "Ann wins")).to_be_visible()
    assert (
        link(phones["Cy"], "Share").get_attribute("href")
        == f"{phones['Cy'].evaluate('location.pathname')}/result.png"
    )
    laptop.start("next", FOUR, "may-i")
    tap(phones["Cy"], "Count my hand", "Joker")
    expect(phones["Cy"].locator("output")).to_have_text("20")


def test_a_guest_sees_their_place_and_buys_and_is_known_while_sitting_out(phone_of, laptop, game):
    laptop.score(game, 1, [0, 25, 40, 7])
    laptop.move(game, kind="buy", round=2, seat=2)
    phone = phone_of("Bob")
    expect(phone.locator(".aside:visible")).to_have_text("Bob, you are 3rd, with 1 buy left")
    laptop.move(game, kind="sit_out", round=2, seat=2)
    expect(phone.locator(".aside:visible")).to_have_text("Bob, you are 3rd, and sit this round out")
    expect(button(phone, "Count my hand")).to_be_hidden()


def test_counted_cards_are_dropped_after_a_misdeal_and_after_not_me(phone_of, laptop, game):
    phone = phone_of("Bob")
    tap(phone, "Count my hand", "King")
    laptop.move(game, kind="misdeal", round=1)
    tap(phone, "Count my hand", "7")
    expect(phone.locator("output")).to_have_text("7")
    tap(phone, "Back to the scores", "Not me", "Cy", "Count my hand", "2")
    expect(phone.locator(".whose .name, output")).to_have_text(["Cy", "2"])


def test_a_send_that_failed_says_so_and_is_tried_again(phone_of, server):
    phone = phone_of("Bob")
    server.kill()
    tap(phone, "Count my hand", "King", "Send to the scorer")
    expect(phone.get_by_text("Not sent yet")).to_be_visible()
    server.start()
    expect(phone.get_by_text("Sent: 10.")).to_be_visible()


def test_a_hand_that_waited_through_a_misdeal_is_not_sent(phone_of, laptop, game):
    phone = phone_of("Bob")
    phone.context.set_offline(True)
    tap(phone, "Count my hand", "King", "Send to the scorer")
    laptop.move(game, kind="misdeal", round=1)
    phone.context.set_offline(False)
    expect(phone.locator(".news")).to_contain_text("The cards have been dealt again")


def test_not_me_takes_the_sent_hand_back_and_a_new_total_starts_afresh(device, phone_of, game):
    tablet, phone = device(game), phone_of("Di")
    tap(phone, "Count my hand", "2", "7", "Send to the scorer")
    expect(tablet.locator("td.now")).to_have_text(["", "", "", "27"])
    tap(phone, "Not me", "Cy", "Count my hand", "2", "5", "Send to the scorer")
    tap(phone, "Count my hand", "3", "0", "Send to the scorer")
    expect(tablet.locator("td.now")).to_have_text(["", "", "30", ""])
    tablet.context.set_offline(True)
    tap(tablet, "Buy for Bob", "Undo Bob’s buy", "Ann went out")
    expect(button(tablet, "Cy’s hand: 30 sent")).to_be_visible()


def test_a_renaming_keeps_the_hand_that_was_sent(page, phone_of, laptop):
    phone = phone_of("Bob")
    tap(phone, "Count my hand", "King", "Send to the scorer")
    expect(phone.get_by_text("Sent: 10.")).to_be_visible()
    laptop.post("/players/2/name", {"name": "Robert"})
    expect(phone.get_by_text("Robert, you are in")).to_be_visible()
    tap(page, "Ann went out")
    expect(button(page, "Robert’s hand: 10 sent")).to_be_visible()


def test_one_guests_not_me_leaves_anothers_hand(page, phone_of):
    wrong, right = phone_of("Bob"), phone_of("Bob")
    for phone, card in ((wrong, "5"), (right, "King")):
        tap(phone, "Count my hand", card, "Send to the scorer")
        expect(phone.get_by_text("The scorer has the last word")).to_be_visible()
    right.close()
    tap(wrong, "Not me", "Cy", "Count my hand", "7", "Send to the scorer")
    expect(page.locator("td.now")).to_have_text(["", "10", "7", ""])


def test_a_hand_sent_while_the_laptop_was_a_round_behind_does_not_vanish(page, phone_of):
    phone = phone_of("Bob")
    page.context.set_offline(True)
    enter_round(page, FOUR, [0, 11, 40, 7])
    tap(phone, "Count my hand", "King", "Queen", "2", "Send to the scorer")
    expect(phone.get_by_text("Sent: 22. The scorer has the last word on round 1.")).to_be_visible()
    page.context.set_offline(False)
    expect(phone.get_by_text("Round 1 was saved with 11 for you, not the 22 that you sent.")).to_be_visible()
    tap(phone, "My 22 is for round 2")
    expect(page.locator("td.now").nth(1)).to_have_text("22")


def test_a_guests_phone_keeps_nothing_of_the_household(phone_of):
    assert phone_of("Bob").evaluate("Object.keys(localStorage)") == ["guest"]
