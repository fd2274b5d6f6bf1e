"""An evening at the table."""

import pytest
from engine_screen import Screen
from helpers import FOUR, worked_game
from screens import PHONE


@pytest.mark.whole_game
def test_a_whole_game_from_home_to_the_rematch(screen):
    assert screen.run("return isSecureContext") is False
    screen.tap("New game")
    for name in FOUR:
        screen.seat(name)
    screen.tap("Play for the pot", "Start game", "Buy for Bob", "Undo Bob’s buy")
    for hands in worked_game(1)[1]:
        screen.enter_round(FOUR, hands)
    screen.expect("Cy wins")
    screen.expect("Cy takes the 25¢ left in the pot.")
    screen.tap("Rematch")
    screen.expect("Di deals 11")


def test_rounds_entered_while_the_laptop_is_away_are_sent_when_it_is_back(screen, laptop, server):
    game = laptop.start("g", ["Ann", "Bob"])
    screen.open(game)
    screen.expect("Round 1 of 7")
    server.kill()
    screen.enter_round(["Ann", "Bob"], [0, 25])
    screen.tap("Bob went out", "King", "King", "Seven", "Save round")
    screen.expect_totals([27, 25], saved=False)
    screen.expect("Kept on this tablet")
    screen.driver.get("about:blank")
    server.start()
    screen.open(game)
    screen.expect_totals([27, 25])

    server.kill()
    screen.enter_round(["Ann", "Bob"], [0, 4])
    screen.expect("Kept on this tablet")
    server.start()
    screen.expect_totals([27, 29])
    assert len(laptop.state(game)["moves"]) == 3


def test_a_guest_counts_a_hand_and_the_scorer_saves_it(screen, driver, laptop):
    game = laptop.start("g", ["Ann", "Bob"])
    phone = Screen(driver)
    phone.open(laptop.guest_link(game))
    phone.resize(**PHONE)
    phone.tap("Bob", "Count my hand", "King", "Ten", "Five", "Send to the scorer")
    phone.expect("The scorer has the last word")
    screen.open(game)
    screen.tap("Ann went out", "Save round")
    screen.expect_totals([0, 25])
