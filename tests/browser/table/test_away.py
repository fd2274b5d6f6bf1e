"""A week with no laptop, in browsers that keep their cache on disk."""

import json
from contextlib import closing, nullcontext

import pytest
from click.testing import CliRunner
from helpers import FOUR, only_long, worked_game
from playwright.sync_api import expect
from screens import button, enter_round, expect_totals, heading, link, menu, tap
from servers import WarmServer
from travelling import Chromium, never_answering, stored

from scorekeeper.cli import main

ROUNDS = worked_game(1)[1]
FIRST = [0, 25, 40, 7]
FILL_THE_STORAGE = """() => {
    for (let size = 1 << 22, key = 0; size; key++) {
        try { localStorage[`filler ${key}`] = "x".repeat(size) } catch { size >>= 1 }
    }
}"""


def a_holiday(tablet, between_evenings=lambda: None):
    """Two whole games, and half of a third with a late joiner."""
    tablet.tap("New game")
    for name in FOUR:
        tablet.fill("Player name", name)
        tablet.tap("Add player")
    tablet.tap("Play for the pot", "Start game", "Buy for Bob")
    for hands in ROUNDS:
        tablet.enter_round(FOUR, hands)
    tablet.expect("Cy takes the 25¢ left in the pot.")
    tablet.tap("Rematch")
    tablet.expect("Round 1 of 7")
    tablet.tap("Menu", "More")
    tablet.fill("Note", "At Grandma’s")
    tablet.tap("Back to the sheet")
    for hands in ROUNDS:
        tablet.enter_round(FOUR, hands[::-1])
    tablet.expect("Bob wins")
    between_evenings()
    tablet.open("/tablet")
    tablet.tap("Same as last time")
    tablet.enter_round(FOUR, FIRST)
    tablet.tap("Menu", "Players")
    tablet.fill("Player name", "Ed")
    tablet.tap("Add player", "Buy for Ed")
    for hands in ([5, 0, 6, 7, 8], [9, 9, 9, 9, 0]):
        tablet.enter_round([*FOUR, "Ed"], hands)
    tablet.expect("Round 4 of 7")


@pytest.fixture(scope="module")
def at_home(browser, tmp_path_factory):
    """What the same taps store with the laptop there."""
    folder = tmp_path_factory.mktemp("home")
    with (
        WarmServer(folder / "data") as server,
        closing(Chromium(folder / "b", server.port, browser)) as tablet,
    ):
        tablet.start()
        tablet.let_in(server)
        a_holiday(tablet)
        tablet.until(lambda: tablet.run("return !document.querySelector('.unsaved')"), "Still unsaved")
    return stored(folder / "data")


@pytest.mark.parametrize(
    ("engine", "laptop_is"),
    [("chromium", "gone"), ("webkit", "gone"), ("chromium", "dozing"), only_long("webkit", "dozing")],
)
def test_a_holiday_comes_home_just_as_if_it_had_been_played_there(travelling, server, laptop_is, at_home):
    server.kill()
    with never_answering(server.port) if laptop_is == "dozing" else nullcontext():
        travelling.restart()
        travelling.open("/")
        travelling.expect("Away from the laptop")
        a_holiday(travelling, between_evenings=travelling.restart)
        travelling.restart()
        travelling.open("/")
        travelling.expect("3 games are kept on this tablet")
        travelling.tap("Continue")
        travelling.expect("Round 4 of 7")
        restored_tab = travelling.run("return location.href")
        travelling.restart()
        travelling.go(restored_tab)
        travelling.expect("Round 4 of 7")
        travelling.restart()
    server.start()
    travelling.open("/history")
    travelling.expect("3 games came home.")
    assert stored(server.folder) == at_home
    assert [row[6] for row in at_home[:4]] == [-5, -5, 20, -10]


@pytest.mark.parametrize("engine", ["chromium"])
def test_with_the_server_and_the_browser_killed_in_mid_hand_over_all_is_stored_once(
    travelling, server, at_home
):
    def hand_over_until_an_answer_is_held(number):
        sent = []

        def deliver(route):
            address = route.request.url.replace("kitchen.test", "127.0.0.1")
            sent.append(route.fetch(url=address, headers=route.request.all_headers()))
            if len(sent) < number:
                route.fulfill(response=sent[-1])

        travelling.restart()
        server.start()
        travelling.page.route("**/hand-over*", deliver)
        travelling.open("/")
        travelling.until(lambda: travelling.words() and len(sent) == number, "Nothing was sent")

    server.kill()
    travelling.open("/")
    a_holiday(travelling)
    hand_over_until_an_answer_is_held(1)
    travelling.kill()
    server.kill()
    hand_over_until_an_answer_is_held(2)
    travelling.expect("Bringing games home: 1 of 3")
    server.kill()
    travelling.restart()
    server.start()
    travelling.open("/history")
    travelling.expect("2 games came home.")
    assert stored(server.folder) == at_home


@pytest.fixture
def tablet(device, laptop):
    """At Home, with one game finished and the kit fetched."""
    laptop.score(laptop.start("old", FOUR), 1, FIRST)
    laptop.move("/games/old", kind="finish", round=2)
    page = device()
    page.wait_for_function("() => localStorage.kit")
    return page


def a_short_game(tablet):
    tablet.goto("/")
    tap(tablet, "Same as last time")
    enter_round(tablet, FOUR, FIRST)
    menu(tablet, "End the game", "Finish here")


def test_home_is_the_same_away_but_for_one_line(tablet, server):
    at_home = tablet.inner_text("main")
    assert ("Most wins in" in at_home, "Ann won Runs and Sets" in at_home) == (True, True)
    server.kill()
    tablet.goto("about:blank")
    tablet.goto("/")
    expect(tablet.get_by_text("Away from the laptop")).to_be_visible()
    assert tablet.inner_text("main").endswith(at_home)


def test_a_full_tablet_says_so_at_once_and_its_game_gets_out_as_a_file(tablet, server, tmp_path):
    server.kill()
    tablet.evaluate(FILL_THE_STORAGE)
    tap(tablet, "Same as last time")
    expect(tablet.get_by_text("This tablet can’t store the scores.")).to_be_visible()
    for hands in ROUNDS:
        enter_round(tablet, FOUR, hands)
    with tablet.expect_download() as saving:
        button(tablet, "Save as a file").first.tap()
    saving.value.save_as(file := tmp_path / "games.json")

    importing = ["--data", str(server.folder), "import", str(file)]
    assert "1 game came home." in CliRunner().invoke(main, importing).output
    assert "1 game was here already." in CliRunner().invoke(main, importing).output
    after_the_file = stored(server.folder)
    assert [row[4:7] for row in after_the_file[4:]] == [
        (153, 2, -5),
        (193, 4, -5),
        (143, 1, 20),
        (159, 3, -10),
    ]
    server.start()
    expect(tablet.get_by_text("This tablet can’t store the scores.")).to_be_hidden()
    assert stored(server.folder) == after_the_file


def test_in_a_safari_tab_the_tap_that_ends_a_game_away_also_saves_a_file(tablet, server):
    tablet.add_init_script("""
        Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (Macintosh)" });
        Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });""")
    tablet.goto("/settings")
    expect(tablet.get_by_text("Not from this tab")).to_be_visible()
    server.kill()
    with tablet.expect_download() as saving:
        a_short_game(tablet)
    (game,) = json.loads(saving.value.path().read_text())["games"]
    assert [entry["kind"] for entry in game["entries"]] == ["start", "score", "finish"]
    server.start()


def test_a_game_begun_at_home_goes_by_file_to_a_laptop_that_never_had_it(tablet, laptop, server, tmp_path):
    laptop.score(laptop.start("g", FOUR), 1, FIRST)
    laptop.move("/games/g", kind="join", round=2, seat=5, after=4, name="Ed")
    tablet.reload()
    expect(link(tablet, "Continue")).to_be_visible()
    server.kill()
    link(tablet, "Continue").tap()
    enter_round(tablet, [*FOUR, "Ed"], [5, 0, 6, 7, 8])
    tablet.goto("/")
    with tablet.expect_download() as saving:
        tap(tablet, "Save as a file")
    saving.value.save_as(file := tmp_path / "games.json")
    expect(heading(tablet, "1 game is kept on this tablet")).to_be_visible()
    assert (
        CliRunner().invoke(main, ["--data", str(tmp_path / "new"), "import", str(file)], "y\n").exit_code == 0
    )
    assert [(row[3], row[8]) for row in stored(tmp_path / "new")][-1] == ("Ed", "score,join,score")
    server.start()


def test_a_rematch_begun_while_the_laptop_dozed_is_begun_once(tablet, server):
    server.kill()
    a_short_game(tablet)
    ending = tablet.url
    tap(tablet, "Rematch", "Buy for Cy")
    tablet.goto(ending)
    tap(tablet, "Rematch")
    server.start()
    expect_totals(tablet, [0, 0, 0, 0])
    expect(button(tablet, "Undo Cy’s buy")).to_be_visible()
    assert stored(server.folder, "SELECT count(*) FROM games") == [(3,)]


def test_no_tap_on_a_ready_device_ends_on_the_browsers_error_page(tablet, server):
    tap(tablet, "Same as last time")
    history = tablet.context.new_page()
    history.goto("/history")
    server.kill()
    menu(tablet, "More")
    link(tablet, "Print").tap()
    expect(tablet.get_by_text("That needs the laptop")).to_be_visible()

    link(history, "Records").tap()
    expect(history.get_by_text("That needs the laptop")).to_be_visible()
    link(history, "Play without it").tap()
    link(history, "Rules").tap()
    link(history, "Runs and Sets").tap()
    tap(history, "Buying")
    expect(history.get_by_text("from the deck").first).to_be_visible()
    server.start()


def test_a_signed_out_device_forgets_the_household_and_keeps_its_waiting_games(tablet, laptop, server):
    tablet.goto(laptop.start("other", ["Secret", "Player"]))
    expect(tablet.get_by_role("table")).to_be_visible()
    server.kill()
    tablet.goto("/#new")
    tap(tablet, "Start game")
    tablet.goto("about:blank")
    server.start()
    laptop.post("/settings/code", {})
    tablet.goto("/")
    expect(link(tablet, "Enter the code")).to_be_visible()
    kept = tablet.evaluate("({ ...localStorage })")
    assert ("Secret" in json.dumps(kept), "kit" in kept) == (False, False)
    assert sorted(key.partition(":")[0] for key in kept if ":" in key) == ["game", "queue"]
