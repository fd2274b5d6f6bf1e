"""Copying old paper sheets, and editing them in the same grid."""

import shutil
from dataclasses import replace
from datetime import date

import pytest
from helpers import CASES, MAY_I, Device, app_for, stop, stored_game, words, worked_game
from pages import Page
from snapshots import snapshot

from scorekeeper.history import records
from scorekeeper.history.games import finished_ids
from scorekeeper.history.standings import game_kinds, standings
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.rules import Pot
from scorekeeper.rummy.rules_file import read_rules
from scorekeeper.rummy.written import WrittenGame, WrittenRound
from scorekeeper.store.bin import binned_games
from scorekeeper.store.games import start_game
from scorekeeper.store.past import add_finished, from_sheet
from scorekeeper.store.photos import add_photos, photos_of
from scorekeeper.store.play import make_move
from scorekeeper.store.players import all_players
from scorekeeper.store.saved import get_game


def column(player, hands):
    return {f"Round {number}, player {player}": hand for number, hand in enumerate(hands, 1)}


def totals(*written):
    return {f"Total, player {player}": total for player, total in enumerate(written, 1)}


ANN, DI = [0, 30, 5, 0, 0, 25, 0], [12, 0, 0, 40, 7, 0, 19]
SHEET = {"Date": "1998-07-04", "Name, player 1": "Ann", "Name, player 2": "Di"}
WHOLE = column(1, ANN) | column(2, DI)
POT = {"Played for the pot": "y"}


@pytest.fixture
def add(tablet):
    def add(typed, button="Add this game"):
        return Page(tablet, tablet.get("/history/add")).fill(SHEET | typed).tap(button)

    return add


@pytest.fixture
def edit(tablet):
    def edit(typed=None):
        return Page(tablet, tablet.get(f"/games/{latest().id}/edit")).fill(typed or {})

    return edit


def latest():
    return get_game(finished_ids()[-1])


def test_a_past_game_by_rounds_is_stored_once_however_often_it_is_sent(tablet):
    ann, di = ([hand or "out" for hand in hands] for hands in zip(*worked_game(3)[1], strict=True))
    page = Page(tablet, tablet.get("/history/add")).fill(SHEET | POT | column(1, ann) | column(2, di))
    for _ in range(2):
        page.tap("Add this game")
    assert latest().game.totals == {1: 64, 2: 97}
    assert [tuple(each)[2:] for each in standings()] == [(1, 1, 1, 4, None, 0), (1, 0, 2, 3, None, 0)]


def test_totals_alone_leave_the_rest_unknown(add):
    assert "Ann wins" in words(add(POT | totals(64, 97)))
    assert tuple(standings()[0])[1:] == ("Ann", 1, 1, 1, None, None, None)
    found = records.records(game_kinds()[0].key)
    assert [record.title for record in found] == ["Best game", "Worst game", "Closest finish"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (WHOLE | {"Round 2, player 1": ""}, "Ann has nothing in round 2, and a blank is not a 0"),
        (WHOLE | {"Rounds played": "4"}, "Round 7 is filled in"),
        ({"Round 1, player 1": "a lot"}, "A hand must be a whole number"),
        (totals(1, 2, 9), "Column 3 has scores but no name"),
        (totals(1, 2) | {"Date": "July 4"}, "Give the date"),
        (totals(1, 2) | {"Date": "4/7/1987"}, "could be"),
    ],
)
def test_a_sheet_that_makes_no_game_is_handed_back(add, typed, reason):
    page = add(typed)
    assert reason in words(page)
    assert (page.response.status_code, page["Name, player 2"], all_players()) == (422, "Di", [])


@pytest.mark.parametrize(("button", "winner"), [("78, as it adds up", "Ann"), ("58, as written", "Di")])
def test_a_total_that_differs_from_its_rounds_has_a_button_for_each_number(add, button, winner):
    asked = add(WHOLE | totals(60, 58))
    assert "Di’s rounds add up to 78, not 58." in words(asked)
    assert "Add this game" not in asked.buttons
    assert f"{winner} wins" in words(asked.tap(button))


def test_an_answer_does_not_outlast_the_numbers_that_it_was_about(add):
    asked = add(WHOLE | totals(60, 58)).fill(totals(60, 48)).tap("58, as written")
    assert ("48, as written" in asked.buttons, finished_ids()) == (True, [])


def test_running_totals_are_asked_about_and_each_answer_is_kept_for_the_next_question(add):
    running = column(1, [0, 30, 35, 35, 35, 60, 60]) | column(2, [12, 12, 12, 52, 59, 59, 78])
    asked = add(running | totals(61), "Save and add another").tap("Each player’s total so far")
    assert "Now the next sheet" in words(asked.tap("60, as it adds up"))
    assert [[row[seat].hand for row in latest().game.rows] for seat in (1, 2)] == [ANN, DI]


@pytest.mark.parametrize(
    ("odd", "said", "expected"),
    [
        ({"Round 2, player 1": 300}, "300 is an unlikely hand for Ann in round 2.", {1: 330, 2: 78}),
        ({"Round 2, player 1": 0}, "Ann and Di have 0 in round 2, but only one can go out.", {1: 30, 2: 78}),
        ({"Date": "2091-01-02"}, "January 2, 2091 is in the future.", {1: 60, 2: 78}),
        ({"Round 1, player 1": ""} | totals(46), "Ann’s total of 46 is less than the 60", {1: 46, 2: 78}),
    ],
)
def test_what_is_odd_is_asked_about(add, odd, said, expected):
    asked = add(WHOLE | odd)
    assert (said in words(asked), all_players()) == (True, [])
    asked.tap("Keep it as written")
    assert latest().game.totals == expected


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1987", "1987"),
        ("july 1987", "July 1987"),
        ("1987-07", "July 1987"),
        ("25/12/1987", "December 25, 1987"),
    ],
)
def test_a_date_is_kept_as_far_as_it_is_known(add, typed, shown):
    add(WHOLE | {"Date": typed})
    assert (latest().when, latest().note) == (shown, "")


@pytest.mark.parametrize(("note", "kept"), [("", "Thanksgiving"), ("It snowed", "Thanksgiving; It snowed")])
def test_a_date_may_name_its_occasion(add, note, kept):
    add(WHOLE | {"Date": "Thanksgiving ’92", "Note": note})
    assert (latest().when, latest().note) == ("1992", kept)


@pytest.mark.parametrize(
    ("change", "said"),
    [({}, "This game is already here."), ({"Round 2, player 1": 35}, "Ann’s round 2 is 35 instead of 30")],
)
def test_a_sheet_that_was_copied_before_is_noticed(add, change, said):
    add(WHOLE)
    asked = add(WHOLE | change)
    assert said in words(asked)
    asked.tap("Keep both games")
    assert len(finished_ids()) == 2


@pytest.mark.parametrize(("button", "rounds"), [("It stopped after round 4", 4), ("All 7 were played", 7)])
def test_four_rounds_may_be_a_short_game(add, button, rounds):
    add(column(1, ANN[:4]) | column(2, DI[:4]) | totals(35, 52)).tap(button)
    assert len(latest().game.rows) == rounds


def test_only_the_sheet_before_gives_the_next_its_players_game_pot_and_year(tablet, add):
    stored_game(*worked_game(1))
    assert not Page(tablet, tablet.get("/history/add"))["Played for the pot"]
    typed = WHOLE | POT | {"Which game?": "May I", "Note": "First", "Ante, in cents": 25}
    page = add(typed, "Save and add another")
    assert "July 4, 1998 is in the book: Ann wins" in words(page)
    kept = [page[label] for label in ("Which game?", "Date", "Ante, in cents", "Note", "Round 1, player 2")]
    assert (page.fields["name-1"], kept) == ("Di", ["may-i", "1998", "25", "", ""])


def test_a_first_sheet_starts_from_the_game_last_played(tablet):
    start_game("tonight", MAY_I, ["Ann", "Di"], 0, date(2026, 1, 1), "may-i")
    assert Page(tablet, tablet.get("/history/add"))["Which game?"] == "may-i"


def test_an_edited_game_keeps_its_address_note_and_photos_and_the_old_one_is_in_the_bin(add, edit):
    add(WHOLE | {"Note": "At the lake"})
    before = latest()
    add_photos(before.id, [snapshot()])
    forgotten = {"Name, player 3": "Cy"} | column(3, [5] * 7)
    edit(POT | forgotten | {"Which game?": "May I", "Date": "1999"}).tap("Save the changes")
    after = latest()
    assert (finished_ids(), after.note, len(photos_of([after.id])[after.id])) == (
        [before.id],
        "At the lake",
        1,
    )
    assert (after.when, after.game.rules.name, after.game.money.net[3]) == ("1999", "May I", -5)
    assert (standings()[0].name, standings()[0].wins) == ("Cy", 1)
    [binned], _ = binned_games()
    assert (binned.moves, binned.names, binned.when) == (before.moves, before.names, before.when)


def test_a_player_can_be_taken_out_or_be_someone_else(add, edit):
    add({"Name, player 3": "Cy"} | totals(60, 78, 90))
    page = edit(totals(60, "")).tap("Di").tap("Cy").fill({"Name, player 3": "Ed"})
    page.tap("Save the changes")
    assert (latest().names, latest().game.totals) == ({1: "Ann", 3: "Ed"}, {1: 60, 3: 90})


def eventful_game():
    """With its own house rules, a bonus, a latecomer, a leaver, a written total and a later correction."""
    rules = read_rules((CASES / "house-rules.toml").read_bytes()).for_game("simple", Pot(ante=25))
    rounds = [
        WrittenRound({1: 0, 2: 10, 3: 35}, out=1, dealer=2, bonuses={"Exact cut": 3}),
        WrittenRound({1: 20, 2: 0, 3: 0, 4: 30}, out=2, bonuses={"Down and out": 2}),
        WrittenRound({1: 5, 2: 15, 4: 0}, out=4, adjustments=[(4, -5, "Made the tea")]),
    ]
    names = {1: "Ann", 2: "Bob", 4: "Di", 3: "Cy"}
    game = WrittenGame(rules, date(1987, 7, 1), names, rounds, "Rain", {2: 99}, True, precision="month")
    add_finished([from_sheet(replace(game, starts={4: 20}, joined={4: 2}, left={3: 3}))])
    replaces = latest().game.table.rounds[2].score.id
    make_move(latest().id, m.Correct(round=3, replaces=replaces, out=4, hands={1: 10, 2: 15}))
    return latest()


def test_saving_a_game_unchanged_changes_nothing(tablet, edit):
    before = eventful_game()
    assert "wins" in words(edit().tap("Save the changes"))
    assert (latest().revision, latest().moves, binned_games()[0]) == (before.revision, before.moves, [])


def test_what_the_grid_does_not_show_is_carried_over(tablet, edit):
    before = eventful_game()
    edit({"Round 3, player 1": 40}).tap("Save the changes")
    after = latest().game
    assert after.totals == before.game.totals | {1: before.game.totals[1] + 30}
    assert (after.rules, after.rows[:2], after.table.left) == (
        before.game.rules,
        before.game.rows[:2],
        {3: 3},
    )
    assert [round.dealer for round in after.table.scored] == [r.dealer for r in before.game.table.scored]


def test_a_bonus_keeps_its_worth_under_other_rules(tablet, edit):
    before = eventful_game()
    edit({"Which game?": "May I"}).tap("Save the changes")
    assert (latest().game.rules.rounds, latest().game.totals) == (MAY_I.rounds, before.game.totals)


def test_a_new_note_alone_puts_nothing_in_the_bin(add, edit):
    add(totals(64, 97))
    edit({"Note": "At the lake"}).tap("Save the changes")
    assert (latest().note, binned_games()[0]) == ("At the lake", [])


def test_a_game_scored_at_the_table_has_no_grid(tablet):
    assert "scored at the table" in words(tablet.get(f"/games/{stored_game(*worked_game(3))}/edit"))


@pytest.mark.parametrize(("format", "game_id"), [("0001", "paper"), ("0002", "rough"), ("0003", "mended")])
def test_a_game_stored_by_an_earlier_release_keeps_its_scores_through_an_edit(tmp_path, format, game_id):
    shutil.copy(CASES.with_name("formats") / format / "scorekeeper.db", tmp_path)
    with (app := app_for(tmp_path)).app_context():
        before, device = get_game(game_id).game, Device(app).paired()
        Page(device, device.get(f"/games/{game_id}/edit")).fill({"Date": "1950"}).tap("Save the changes")
        after = get_game(game_id)
    stop(app)
    assert (after.when, after.game.rows, after.game.totals) == ("1950", before.rows, before.totals)
