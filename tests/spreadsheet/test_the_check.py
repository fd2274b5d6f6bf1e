"""A game comes in unasked only if it looks like contract rummy and accounts for the file."""

from datetime import datetime

import pytest
from helpers import CASES, stored_game, words, worked_game
from test_import_forms import as_workbook
from test_importing import EVENING, RULES, arrive, bring, press, run, upload
from test_layouts import plan, results

from scorekeeper.history.games import finished_ids
from scorekeeper.rummy import moves as m
from scorekeeper.store.play import make_move
from scorekeeper.store.saved import get_game

__all__ = ["bring", "plan", "run"]

GAME = "|Round,Ann,Bob,Cy|1,0,25,40|2,31,0,18|3,12,64,0"
TOTALS = "Ann 43, Cy 58, Bob 89"


def case(name):
    return (CASES / "sheets" / f"{name}.csv").read_text()


RIGHT = {
    "dates-across": [
        "2024-01-05 Ann 120, Bob 250, Cy 310",
        "2024-01-12 Bob 90, Cy 280, Ann 300",
        "2024-01-19 Cy 95, Ann 210, Bob 330",
    ],
    "year-column": ["2024-01-05 Ann 10, Bob 25"],
    "who-heading": ["2024-01-05 Bob 25, Ann 45", "2024-01-12 Ann 35, Bob 40"],
    "one-blank": ["2010-11-25 Mom 115, Dad 127, Ann 243"],
    "short-year": [
        "1986-01-01 Dad 95, Bob 183, Mom 195, Ann 332",
        "1987-01-01 Mom 149, Bob 160, Ann 167, Dad 232",
    ],
    "underscore-total": ["2024-03-02 Finn 35, Gil 50, Edie 55"],
    "cards-dealt": ["2024-01-05 Bob 180, Cy 335, Ann 410"],
}


@pytest.mark.parametrize("name", RIGHT)
def test_these_come_in_rightly_unasked(plan, name):
    assert results(plan(case(name))) == RIGHT[name]


ODD = {
    "Nobody goes out in round after round": case("highest-no-outs"),
    "“Zola Phase” may not be a player: it is Zola’s name": case("stage-columns"),
    "Row 4 may be no game, but the lowest": case("summary-rows"),
    "January 1, 2050 is in the future": "2050-01-01" + GAME,
    "June 9, 1905 is too long ago": "June 9 1905" + GAME,
    "999 is an unlikely hand for Bob in round 4": "2020" + GAME + "|4,0,999,5",
    "it is blank, and nobody has 0": "2020" + GAME + "|4,,9,5",
    "it is one of several blanks": "2020|Round,Ann,Bob,Cy,Di|1,,9,5,|2,4,,6,8|3,4,7,,8",
    "The totals in row 7 are not those": "2020" + GAME + "|Total,43,89,58|Final,93,89,58",
    "“Christmas 1987”, but no game has that date": "Christmas 1987|Date,Ann,Bob|2024-12-25,0,5",
    "The title “Easter” has no date": "Christmas 1986" + GAME + "||Easter" + GAME,
    "“Beers” may not be a player: it never has more than 3": "2020|Ann,Bob,Beers|0,45,3|30,0,2|0,9,3",
    "“Spieler” may not be a player: it reads like a heading": "2020|Ann,Spieler|0,45|30,0",
    "(“Won”) was ignored, but goes out like a player": "2020|Ann,Bob,Won|0,45,20|30,0,9|8,9,0",
    "Row 5 may be no round, but the sum": "2020|Ann,Bob|0,45|30,0|30,55",
    "carried forward": "Year,Ann,Bob,Cy|1990,120,250,310|1991,420,340,590|1992,630,670,685",
    "may have stopped there": "2020|Round,Ann,Bob|1,0,45|2,30,0|3,?,?|Total,30,45",
    "the sheet’s winner, Ann": "Date,Ann,Bob|2020,300,200|Winner,Ann",
    "always names whoever": "Year,Ann,Bob,Champ|1990,120,250,Bob|1991,420,340,Ann|1992,90,170,Bob",
    "“High score wins”, but here the lowest": "High score wins|Year,Ann,Bob|1990,120,250|1991,420,340",
    "(“Month”) was ignored, so the dates lack it": "Month,Day,Year,Ann,Bob|11,25,2021,120,250",
    "“Kitty” may not be a player: it has the same": (
        "Year,Ann,Bob,Kitty|1990,120,250,60|1991,420,340,80|1992,90,170,60|1993,215,99,60"
    ),
    "“Alle” may not be a player: it always has the sum": "2020|A,B,C,Alle|0,45,5,50|30,0,8,38|4,9,0,13",
    "“Tisch” may not be a player: it never goes out": "2020|Ann,Bob,Tisch" + "|0,9,20|8,0,20" * 3,
    "“Aunt Sue” may not be a player": "2020|Sue,Bob|0,45|30,0||2021|Aunt Sue,Bob|0,5|7,0",
}


@pytest.mark.parametrize("said", ODD)
def test_what_is_odd_is_a_question_that_shows_its_rows_and_can_be_answered(plan, said):
    preview = plan(ODD[said]).preview
    assert said in preview.problem.question.cause
    assert len(preview.excerpt) > 2
    assert results(plan(ODD[said], trust="yes"))


def test_a_date_given_for_an_undated_game_must_agree_with_the_one_at_its_foot(plan):
    sheet = GAME[1:] + "||Played March 9 2019"
    assert "no game has that date" in str(plan(sheet, date="2001").preview.problem)
    assert results(plan(sheet, date="2019-03-09")) == [f"2019-03-09 {TOTALS}"]


def test_a_namesake_who_goes_out_at_the_same_table_is_a_player(plan):
    assert results(plan("2020|Jim,Big Jim|0,45|30,0")) == ["2020-01-01 Jim 30, Big Jim 45"]


def test_a_sum_of_the_whole_column_may_count_the_totals_too(plan):
    assert results(plan("2020" + GAME + "|Total,43,89,58|Total,86,178,116")) == [f"2020-01-01 {TOTALS}"]


def test_a_sheet_of_wins_is_refused(plan):
    assert "holds wins, not scores" in str(plan(case("wins-as-ones"), trust="yes").preview.problem)


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("summary-rows", ["Ann 120, Bob 250, Cy 310.", "Bob 90, Cy 280, Ann 300."]),
        ("running-and-hands", ["Finn 35, Gil 50, Edie 55."]),
    ],
)
def test_odd_games_can_be_left_out(bring, name, games):
    assert "--skip-odd-games" in bring(case(name)).stderr
    said = bring(case(name), "--skip-odd-games").stdout
    assert [line.split("won. ")[1] for line in said.splitlines() if " won. " in line] == games


@pytest.mark.parametrize(
    ("option", "dad"), [("--totals=written", 137), ("--totals=sums", 127), ("--trust-scores", 127)]
)
def test_a_wrong_sum_is_the_familys_to_settle(bring, option, dad):
    asked = bring(case("wrong-sum")).stderr
    assert "the total is 137, but the rounds above it add up to 127" in asked
    assert ["9", "Total", "239", "137", "162", "220"] in [line.split() for line in asked.splitlines()]
    assert f"Dad {dad}," in bring(case("wrong-sum"), option).stdout


def test_the_page_shows_the_rows_and_takes_the_answer(tablet):
    asked = press(tablet, arrive(tablet, upload(tablet, case("wrong-sum").encode())), **RULES)
    assert "9 Total 239 137 162 220" in words(asked)
    assert "Dad 137" in words(press(tablet, asked, **RULES, **{"answer-totals": "written"}))


def test_our_own_exports_are_never_questioned(bring, run):
    stored_game(["Ann", "Ann Marie", "Who"], [[5, 900, 1], [6, 900, 1], [7, 900, 1]], finish=True)
    for what in ("rounds", "results"):
        export = run("export", what).stdout.replace("2026-11-21", "2090-01-01").replace("Ann", "Eve")
        assert "Eve 18" in bring(export, "--dry-run").stdout


def test_a_title_gives_the_game_a_note_and_the_date(plan):
    titles = ["Runs & Sets - March 3 2003", "Lake house - August 2015", "Liverpool trip 2016"]
    found = plan("||".join(title + GAME for title in titles))
    assert [
        (each.when, each.rules, game.note)
        for each, game in zip(found.preview.games, found.games, strict=True)
    ] == [
        ("March 3, 2003", "Runs and Sets", ""),
        ("August 2015", "May I", "Lake house"),
        ("2016", "May I", "Liverpool trip"),
    ]


def test_a_workbook_may_have_its_date_as_a_tab_or_a_year_in_a_date_cell(plan):
    rows = [row.split(",") for row in GAME.split("|")[1:]]
    assert results(plan(as_workbook(**{"Dec 25 2019": rows}))) == [f"2019-12-25 {TOTALS}"]
    dated = [["Date", *rows[0]], *([datetime(1905, 6, 9), *row] for row in rows[1:])]
    assert [game.when for game in plan(as_workbook(Scores=dated)).preview.games] == ["1987"]


@pytest.mark.parametrize(("encoding", "warned"), [("mac_roman", True), ("utf-8", False)])
def test_a_name_that_depends_on_a_guess_is_pointed_out(plan, encoding, warned):
    assumed = plan("Date,Zoë,José\n2020,0,5".encode(encoding)).preview.assumptions
    assert ("CSV UTF-8" in " ".join(assumed)) == warned


@pytest.mark.parametrize(
    ("first", "again"),
    [
        (case("totals"), case("totals-mended")),
        (case("totals"), case("totals").replace("210,180,305,150", "211,181,306,151")),
        ("Date,Ann,Bob|2020-01-01,212,187", "Date,Ann,Bob|2020-01-02,212,187"),
        ("Date,Ann,Bob|2020-01-01,212,187", "Date,Ann,Bob|2020-01-01,187,212"),
    ],
)
def test_a_mended_sheet_of_totals_is_not_added_again(bring, first, again):
    bring(first)
    before = finished_ids()
    assert "--similar" in bring(again).stderr
    assert "Corrected 1 game" in bring(again, "--similar", "correct").stdout
    assert finished_ids() == before


def test_correcting_a_game_scored_at_the_table_changes_only_its_hands(bring):
    game_id = stored_game(*worked_game(1))
    first = get_game(game_id).game.table.rounds[0].score
    make_move(
        game_id, m.Correct(round=1, replaces=first.id, out=1, hands=first.hands | {4: ("7",)}, buys={2: 2})
    )
    before = get_game(game_id).game
    assert (
        "only totals" in bring("Date,Ann,Bob,Cy,Di|2026-11-21,153,203,143,159", "--similar", "correct").stderr
    )
    mended = EVENING.replace(",1,0,25,40,7", ",1,0,35,40,7")
    assert "Corrected 1 game" in bring(mended, "--similar", "correct").stdout
    after = get_game(game_id).game
    assert (after.totals[2], after.buys(2), after.money) == (203, 2, before.money)
    assert after.table.rounds[0].score.hands[4] == ("7",)
    assert "Nothing was added" in bring(mended).stdout
