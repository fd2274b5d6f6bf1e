"""Games from start to finish, counting the taps."""

import pytest
from helpers import FOUR, worked_game
from playwright.sync_api import expect
from screens import button, enter_round, expect_sent, expect_totals, link, seat, tap

COUNT_TAPS = (
    "addEventListener('touchend', () => sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1, true)"
)
FOCUSED = """() => {
    const focused = document.activeElement;
    return (focused.getAttribute('aria-label') ?? (focused.labels?.[0] ?? focused).textContent).trim();
}"""


def taps_since_last_asked(page):
    return page.evaluate(
        "() => { const taps = Number(sessionStorage.taps); sessionStorage.taps = 0; return taps }"
    )


@pytest.mark.whole_game
def test_a_new_tablet_pairs_and_plays_worked_game_one_across_a_restart(device, server):
    page = device("/token", paired=False, timezone_id="Pacific/Auckland")
    page.add_init_script(COUNT_TAPS)
    page.goto("/")
    page.get_by_label("Household code").fill(server.code)
    assert page.evaluate("isSecureContext") is False
    tap(page, "Come in")
    link(page, "New game").tap()
    seat(page, *FOUR)
    page.get_by_role("checkbox", name="Play for the pot").check()
    expect(page.get_by_text("2 decks, no jokers")).to_be_visible()
    tap(page, "Start game")
    expect(page.locator(".dealer")).to_have_text("Ann deals 11")
    expect(page.locator(".pot")).to_have_text("60¢ in the pot")

    rounds = worked_game(1)[1]
    taps_since_last_asked(page)
    enter_round(page, FOUR, rounds[0])
    expect_totals(page, [0, 25, 40, 7])
    assert taps_since_last_asked(page) == 9
    expect(page.locator(".news")).to_have_text("Ann went out in round 1 and takes 5¢.")
    for number, hands in enumerate(rounds[1:], 2):
        if number == 4:
            server.kill()
            server.start()
        enter_round(page, FOUR, hands)

    expect(page.get_by_role("heading", name="Cy wins")).to_be_visible()
    expect(page.get_by_text("Cy takes the 25¢ left in the pot.")).to_be_visible()
    expect(page.locator("main table").first.locator("tbody tr")).to_have_text(
        ["1Cy143+20¢", "2Ann153−5¢", "3Di159−10¢", "4Bob193−5¢"]
    )
    tap(page, "Rematch")
    expect(page.locator(".dealer")).to_have_text("Di deals 11")
    expect_sent(page)


def test_a_short_may_i_by_counting_cards(device):
    page = device("/#new")
    page.evaluate(COUNT_TAPS)
    seat(page, "Ann", "Bob", "Cy")
    page.get_by_role("radio", name="May I").check()
    page.get_by_role("checkbox", name="Simple counting").check()
    tap(page, "Start game", "May I for Bob", "May I for Bob", "May I for Bob")
    expect(button(page, "May I for Bob")).to_contain_text("× 3")
    tap(page, "Ann went out", "Jack", "Remove Jack", "Back to the sheet")
    for _ in range(4):
        expect(button(page, "Finish here")).to_have_count(0)
        taps_since_last_asked(page)
        tap(
            page,
            "Ann went out",
            "King",
            "King",
            "Seven",
            "Ace",
            "Next: Cy",
            "Four",
            "Queen",
            "Joker",
            "Save round",
        )
        assert taps_since_last_asked(page) == 10
    expect_totals(page, [0, 160, 140])
    tap(page, "Finish here")
    expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()


def test_a_whole_game_by_keyboard_alone_is_heard_round_by_round(device):
    page = device()

    def press(name):
        for _ in range(80):
            if page.evaluate(FOCUSED) == name:
                return page.keyboard.press("Enter") if name != "Player name" else None
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    expect(link(page, "New game")).to_be_visible()
    press("New game")
    press("Player name")
    page.keyboard.type("Ann\nDi\n")
    expect(page.locator(".seat b")).to_have_text(["Ann", "Di"])
    press("Start game")
    for number, (ann, di) in enumerate(worked_game(3)[1], 1):
        press("Di went out" if ann else "Ann went out")
        page.keyboard.type(f"{ann or di}\n")
        if number < 7:
            expect(page.locator("#said[role=status]")).to_contain_text(f"Round {number} is saved.")
        if number == 1:
            expect(page.locator("#said")).to_contain_text(f"Totals: Ann {ann} and Di {di}.")
    expect(page.get_by_role("heading", name="Ann wins")).to_be_visible()
