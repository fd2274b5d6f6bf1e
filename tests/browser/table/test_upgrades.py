"""What a tablet keeps comes through an upgrade of the laptop whole."""

import shutil
import subprocess
import sys

import pytest
from helpers import FOUR, worked_game
from servers import Caller, Server
from travelling import stored

from scorekeeper.assets import ROOT

pytestmark = pytest.mark.parametrize("engine", ["chromium", "webkit"])

FIRST = [0, 25, 40, 7]
TOTALS = "SELECT group_concat(total) FROM (SELECT total FROM seat_results ORDER BY game, seat)"


def server_from(folder, like):
    server = Server(
        like.folder, env={"PYTHONPATH": str(folder)}, command=[sys.executable, "-P", "-m", "scorekeeper"]
    )
    server.port = like.port
    return server


def test_an_open_table_renews_itself_and_is_then_the_kept_page(travelling, server, tmp_path):
    for part in ("scorekeeper", "static", "templates"):
        shutil.copytree(ROOT / part, tmp_path / "later" / part)
    with (tmp_path / "later/static/table/app.js").open("a") as script:
        script.write("document.documentElement.dataset.later = 'yes';")
    is_later = "return document.documentElement.dataset.later"

    travelling.open(Caller(server).start("g", FOUR))
    travelling.tap("Buy for Bob")
    server.kill()
    travelling.enter_round(FOUR, FIRST)
    travelling.tap("Bob went out", "3")
    with server_from(tmp_path / "later", server):
        travelling.until(lambda: travelling.run(is_later), "The table was not renewed")
        travelling.tap("1", "Next: Cy", "5", "Next: Di", "5", "Save round")
        travelling.until(lambda: len(stored(server.folder, "SELECT * FROM moves")) == 3, "Not stored")
    travelling.restart()
    travelling.open("/")
    travelling.expect("Ann 31")
    assert travelling.run(is_later)
    server.start()


@pytest.fixture
def third_release(new_tablet, server, tmp_path):
    """The release of format 0003, from git's history, running in today's place with the tablet let in."""
    archive = subprocess.run(["git", "archive", "3a589bd"], cwd=ROOT, capture_output=True, check=True)
    (old := tmp_path / "old").mkdir()
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=old, check=True)
    server.kill()
    (server.folder / "scorekeeper.db").unlink()
    with server_from(old, server) as released:
        new_tablet.open(f"/?code={released.code}")
        new_tablet.until(
            lambda: new_tablet.run("return localStorage.kit && location.pathname == '/'"), "No kit"
        )
        yield released


def start_a_game(tablet):
    tablet.tap("New game")
    for name in FOUR:
        tablet.fill("Player name", name)
        tablet.tap("Add player")
        tablet.use("button", f"Remove {name}", "return true")
    tablet.tap("Start game")


@pytest.mark.long
def test_a_tablet_cached_by_the_third_release_with_a_game_and_a_half_waiting(
    new_tablet, third_release, server
):
    third_release.kill()
    new_tablet.open("/tablet")
    start_a_game(new_tablet)
    for hands in worked_game(1)[1]:
        new_tablet.enter_round(FOUR, hands)
    new_tablet.tap("Rematch")
    new_tablet.enter_round(FOUR, FIRST)
    new_tablet.tap("Bob went out", "3", "1", "Next: Cy", "Count cards", "King")
    new_tablet.restart()

    server.start()
    new_tablet.open("/tablet")
    new_tablet.tap("Continue")
    new_tablet.expect("Round 2 is waiting, with 2 of 3 hands in.")
    new_tablet.tap(
        "Continue", "Eight", "Next: Di", "5", "2", "Save round", "Menu", "End the game", "Finish here"
    )
    expected = [("153,193,143,159,31,25,58,59",)]
    new_tablet.until(lambda: stored(server.folder, TOTALS) == expected, "The games did not come home")
    server.kill()
    new_tablet.restart()
    new_tablet.open("/tablet")
    new_tablet.expect("Away from the laptop")
    new_tablet.tap("New game")
    new_tablet.expect("Tap to take the next seat")
    server.start()


@pytest.mark.long
def test_a_tab_of_the_third_release_that_was_left_open(new_tablet, third_release, server):
    start_a_game(new_tablet)
    new_tablet.enter_round(FOUR, FIRST)
    new_tablet.until(lambda: stored(server.folder, "SELECT * FROM moves"), "Not stored")
    third_release.kill()
    new_tablet.enter_round(FOUR, [31, 0, 18, 52])
    new_tablet.tap("Ann went out", "2")

    server.start()
    new_tablet.until(
        lambda: new_tablet.run("return !!document.querySelector('#screen .sheet')"), "Not renewed"
    )
    new_tablet.tap(
        "Continue", "5", "Next: Cy", "5", "Next: Di", "5", "Save round", "Menu", "End the game", "Finish here"
    )
    new_tablet.until(
        lambda: stored(server.folder, TOTALS) == [("31,50,63,64",)], "The game did not come home"
    )


@pytest.mark.long
def test_a_round_that_the_third_release_marked_as_refused_is_asked_about(new_tablet, third_release, server):
    start_a_game(new_tablet)
    new_tablet.enter_round(FOUR, FIRST)
    new_tablet.until(lambda: stored(server.folder, "SELECT * FROM moves"), "Not stored")
    third_release.kill()
    new_tablet.enter_round(FOUR, [31, 0, 18, 52])
    [(game,)] = stored(server.folder, "SELECT id FROM games")
    with Server(server.folder, env=third_release.env, command=third_release.command) as elsewhere:
        hands = {"id": "theirs", "kind": "score", "round": 2, "out": 1, "hand-2": 5, "hand-3": 5, "hand-4": 5}
        assert Caller(elsewhere).post(f"/games/{game}/moves", hands)[0] == 200
    third_release.start()
    new_tablet.expect("Use mine")
    third_release.kill()

    server.start()
    new_tablet.tap("They are different rounds", "Menu", "End the game", "Finish here")
    new_tablet.until(lambda: stored(server.folder, TOTALS) == [("31,30,63,64",)], "A round was lost")
