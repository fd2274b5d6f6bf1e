"""Copying old paper sheets."""

import html
import re

import pytest
from helpers import stored_game, words, worked_game

from scorekeeper.history import records
from scorekeeper.history.standings import game_kinds, standings
from scorekeeper.store import players
from scorekeeper.store.saved import get_game

SHEET = {
    "id": "old",
    "save": "",
    "rules": "runs-and-sets",
    "date": "1998-07-04",
    "name-1": "Ann",
    "name-2": "Di",
}
POT = {"pot-runs-and-sets": "on", "ante-runs-and-sets": 15, "go_out-runs-and-sets": 5}


def test_a_past_game_by_rounds(tablet):
    grid = {
        f"{n}-{seat}": hand or "out"
        for n, row in enumerate(worked_game(3)[1], 1)
        for seat, hand in enumerate(row, 1)
    }
    for _ in range(2):
        tablet.send("/history/add", SHEET | POT | grid)
    assert get_game("old").game.totals == {1: 64, 2: 97}
    assert [tuple(each)[2:] for each in standings()] == [(1, 1, 1, 4, None, 0), (1, 0, 2, 3, None, 0)]


def test_totals_alone_leave_the_rest_unknown_and_can_be_corrected(tablet):
    page = tablet.send("/history/add", SHEET | POT | {"total-1": 64, "total-2": 97}, follow_redirects=True)
    assert "Ann wins" in words(page)
    assert "Undo" not in words(page)
    assert tuple(standings()[0])[1:] == ("Ann", 1, 1, 1, None, None, None)
    found = records.records(game_kinds()[0].key)
    assert [record.title for record in found] == ["Best game", "Worst game", "Closest finish"]
    tablet.move("old", kind="totals", round=7, total_1=164, total_2=97)
    assert "Totals: Ann from 64 to 164" in words(tablet.get("/games/old/rounds"))
    assert standings()[0].name == "Di"


@pytest.mark.parametrize(
    ("grid", "reason"),
    [
        ({"1-1": 0, "1-2": 5}, "Ann has nothing in round 2, and a blank is not a 0"),
        ({"1-1": 0, "1-2": 5, "total-2": 6, "rounds": 1}, "Di’s rounds add up to 5, not 6"),
        ({"1-1": "a lot"}, "Ann’s hand in round 1 must be a whole number"),
        ({"total-3": 9}, "Column 3 has scores but no name"),
        ({"total-1": 1, "total-2": 2, "date": ""}, "Give the date"),
    ],
)
def test_a_sheet_that_does_not_add_up_is_handed_back(tablet, grid, reason):
    reply = tablet.send("/history/add", SHEET | grid)
    assert (reply.status_code, reason in words(reply), 'value="Di"' in reply.text) == (422, True, True)
    assert players.all_players() == []


def test_a_sheet_with_a_gap_follows_corrections_to_the_hands_that_it_had(tablet):
    grid = {"rounds": 2, "1-1": 0, "2-1": 30, "1-2": 25, "total-2": 60}
    tablet.send("/history/add", SHEET | grid)
    tablet.move("old", kind="correct", round=2, replaces=get_game("old").moves[1].id, hand_1=90, hand_2=35)
    assert (get_game("old").game.totals, standings()[0].name) == ({1: 90, 2: 60}, "Di")


def column(seat, hands):
    return {f"{number}-{seat}": hand for number, hand in enumerate(hands, 1)}


ANN, DI = [0, 30, 5, 0, 0, 25, 0], [12, 0, 0, 40, 7, 0, 19]
WHOLE = SHEET | column(1, ANN) | column(2, DI)
RUNNING = SHEET | column(1, [0, 30, 35, 35, 35, 60, 60]) | column(2, [12, 12, 12, 52, 59, 59, 78])


def sure_of(page):
    return [html.unescape(each) for each in re.findall(r'name="sure" value="([^"]*)"', page.text)]


def test_running_totals_are_noticed_asked_about_and_converted(tablet):
    asked = tablet.send("/history/add", RUNNING)
    assert (asked.status_code, "These numbers keep rising" in words(asked)) == (422, True)
    tablet.send("/history/add", RUNNING | {"numbers": "running", "total-1": 60})
    assert [[row[seat].hand for row in get_game("old").game.rows] for seat in (1, 2)] == [ANN, DI]


@pytest.mark.parametrize(
    ("odd", "said", "totals"),
    [
        ({"2-1": 300}, "300 is an unlikely hand for Ann in round 2.", {1: 330, 2: 78}),
        ({"2-1": 0}, "Ann and Di have 0 in round 2, but only one can go out.", {1: 30, 2: 78}),
        ({"total-2": 88}, "Di’s rounds add up to 78, not 88.", {1: 60, 2: 88}),
        ({"date": "2091-01-02"}, "January 2, 2091 is in the future.", {1: 60, 2: 78}),
    ],
)
def test_what_is_odd_is_asked_about_once(tablet, odd, said, totals):
    asked = tablet.send("/history/add", WHOLE | odd)
    assert (sure_of(asked), players.all_players()) == ([said], [])
    tablet.send("/history/add", WHOLE | odd | {"sure": said})
    assert get_game("old").game.totals == totals


@pytest.mark.parametrize(
    ("typed", "shown", "kept"),
    [
        ("1987", "1987", "1987-01-01"),
        ("july 1987", "July 1987", "1987-07-01"),
        ("1987-07", "July 1987", "1987-07-01"),
        ("July 4, 1987", "July 4, 1987", "1987-07-04"),
        ("25/12/1987", "December 25, 1987", "1987-12-25"),
    ],
)
def test_a_date_is_kept_as_far_as_it_is_known(tablet, typed, shown, kept):
    tablet.send("/history/add", WHOLE | {"date": typed})
    assert (get_game("old").when, str(get_game("old").played_on)) == (shown, kept)


@pytest.mark.parametrize(("typed", "said"), [("4/7/1987", "could be"), ("July 4", "Give the date")])
def test_a_date_that_is_not_clear_is_not_guessed(tablet, typed, said):
    assert said in words(tablet.send("/history/add", WHOLE | {"date": typed}))


def test_a_date_may_name_its_occasion(tablet):
    tablet.send("/history/add", WHOLE | {"date": "Christmas ’87"})
    assert (get_game("old").when, get_game("old").note) == ("1987", "Christmas")


@pytest.mark.parametrize(
    ("change", "said"),
    [({}, "This game is already here."), ({"2-1": 35}, "Ann’s round 2 is 35 instead of 30")],
)
def test_a_sheet_that_was_copied_before_is_noticed(tablet, change, said):
    tablet.send("/history/add", WHOLE | {"id": "first"})
    asked = tablet.send("/history/add", WHOLE | change)
    assert said in words(asked)
    assert tablet.send("/history/add", WHOLE | change | {"sure": sure_of(asked)}).status_code == 303


@pytest.mark.parametrize(("answer", "rounds"), [("4", 4), ("", 7)])
def test_four_rounds_with_their_sums_may_be_a_short_game(tablet, answer, rounds):
    sheet = SHEET | column(1, ANN[:4]) | column(2, DI[:4]) | {"total-1": 35, "total-2": 52}
    asked = tablet.send("/history/add", sheet)
    assert "Did it stop after round 4?" in words(asked)
    assert '<option selected value="4">' in asked.text
    tablet.send("/history/add", sheet | {"rounds": answer, "sure": sure_of(asked)})
    assert len(get_game("old").game.rows) == rounds


def test_an_old_sheet_is_not_given_tonights_pot(tablet):
    stored_game(*worked_game(1))
    ticked = re.compile(r"<input checked[^>]*pot-runs-and-sets")
    assert not ticked.search(tablet.get("/history/add").text)
    sheet = {key: value for key, value in (WHOLE | POT).items() if key != "save"} | {"another": ""}
    assert ticked.search(tablet.send("/history/add", sheet, follow_redirects=True).text)


def test_save_and_add_another_keeps_the_players_the_game_and_the_year(tablet):
    sheet = WHOLE | {"rules": "may-i", "another": "", "note": "First"}
    del sheet["save"]
    page = tablet.send("/history/add", sheet, follow_redirects=True)
    assert "July 4, 1998 is in the book: Ann wins" in words(page)
    typed = dict(re.findall(r'name="([\w-]+)"[^>]* type="(?:text|hidden)" value="([^"]+)"', page.text))
    assert (typed["name-1"], typed["name-2"], typed["date"]) == ("Ann", "Di", "1998")
    assert not {"note", "1-2"} & set(typed)
    assert re.search(r'id="rules-may-i"[^>]* checked', page.text)


def test_new_totals_for_a_paper_game_get_the_same_check(tablet):
    tablet.send("/history/add", SHEET | {"1-1": 50, "total-1": 64, "total-2": 97})
    fix = {"id": "fix", "kind": "totals", "round": 7, "total-1": 46, "total-2": 97}
    asked = tablet.send("/games/old/moves", fix)
    assert "Ann’s total of 46 is less than the 50" in words(asked)
    assert get_game("old").game.totals[1] == 64
    tablet.send("/games/old/moves", fix | {"sure": sure_of(asked)})
    assert get_game("old").game.totals[1] == 46


def hands(*written):
    return {f"hand-{number}": hand for number, hand in enumerate(written, 1)}


def test_a_forgotten_player_is_as_though_they_had_been_copied_with_the_rest(tablet):
    others, cy = column(1, [9, *ANN[1:]]) | column(2, DI), [0, 5, 5, 8, 5, 5, 3]
    tablet.send("/history/add", SHEET | POT | others | column(3, cy) | {"id": "whole", "name-3": "Cy"})
    tablet.send("/history/add", SHEET | POT | others)
    for _ in range(2):
        tablet.send("/games/old/forgotten", {"name": "cy", **hands(*cy)})
    whole, mended = get_game("whole").game, get_game("old").game
    assert (mended.rows, mended.money, mended.winners) == (whole.rows, whole.money, [3])
    assert (standings()[0].name, standings()[0].wins) == ("Cy", 2)


@pytest.mark.parametrize("sheet", [WHOLE, SHEET | {"total-1": 60, "total-2": 78}], ids=["rounds", "totals"])
def test_a_forgotten_player_may_have_only_a_total(tablet, sheet):
    tablet.send("/history/add", sheet)
    assert "a blank is not a 0" in words(tablet.send("/games/old/forgotten", {"name": "Cy"}))
    tablet.send("/games/old/forgotten", {"name": "Cy", "total": 70})
    assert (get_game("old").game.totals, get_game("old").can_undo) == ({1: 60, 2: 78, 3: 70}, False)


def test_nobody_is_added_afterwards_to_a_game_scored_at_the_table(tablet):
    game = stored_game(*worked_game(3))
    assert "only to a game copied from paper" in words(
        tablet.send(f"/games/{game}/forgotten", {"name": "Cy", "total": 9})
    )
