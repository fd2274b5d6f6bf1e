"""What a sheet means, what is asked about it, and what is refused."""

from datetime import date, datetime

import pytest
from helpers import CASES, stored_game
from sheets import as_workbook, case, games_of, planned, results, stopped, totals

from scorekeeper.rummy.rules_file import preset
from scorekeeper.spreadsheet.export import exported
from scorekeeper.store.rule_sets import save_rule_set

GAME = "|Round,Ann,Bob,Cy|1,0,25,40|2,31,0,18|3,12,64,0"
TOTALS = "Ann 43, Cy 58, Bob 89"
NORA = "Nora 140, Quin 195, Pia 220, Otto 225"


@pytest.fixture
def read(app):
    """Reads a sheet in a household that knows Ann, Bob, Cy and Di. Its date is 2020 unless it says."""
    stored_game()
    return lambda sheet, **choices: planned(sheet, **{"rules": "runs-and-sets", "date": "2020"} | choices)


UNASKED = {
    "contracts-across": ["2011-04-09 Vic 215, Uma 287, Wren 327, Xan 360, Yoli 460"],
    "digit-date-titles": [f"2024-09-18 {NORA}", "2024-09-25 Rex 130, Pia 155, Otto 170, Quin 185"],
    "blank-block": [
        "2007-04-13 Katie 160, Dad 209, Tom 211, Mom 236",
        "2007-05-20 Katie 118, Tom 155, Mom 241, Dad 281",
    ],
    "year-in-title": [
        "2009-03-03 Dad 141, Mom 179, Tom 297, Katie 333",
        "2009-12-26 Dad 149, Katie 162, Tom 217, Mom 260",
    ],
    "who-heading": ["2024-01-05 Bob 25, Ann 45", "2024-01-12 Ann 35, Bob 40"],
    "one-blank": ["2010-11-25 Mom 115, Dad 127, Ann 243"],
    "short-year": ["1986 Dad 95, Bob 183, Mom 195, Ann 332", "1987 Mom 149, Bob 160, Ann 167, Dad 232"],
    "underscore-total": ["2024-03-02 Finn 35, Gil 50, Edie 55"],
    "year-column": ["2024-01-05 Ann 10, Bob 25"],
    "cards-dealt": ["2024-01-05 Bob 180, Cy 335, Ann 410"],
}


@pytest.mark.parametrize("name", UNASKED)
def test_these_come_in_rightly_unasked(app, name):
    assert results(planned(case(name), "runs-and-sets")) == UNASKED[name]


ASKED = {
    "discard-column": ("“Discard”", {"players": "Nora,Otto,Pia"}, ["Nora 140, Pia 190, Otto 225"]),
    "gm-is-a-player": (
        "“GM”",
        {"players": "Ann,Bob,GM"},
        ["GM 105, Bob 187, Ann 212", "Ann 140, GM 199, Bob 260"],
    ),
    "hands-then-sums": ("“So far 1”", {"players": "Uma,Vic"}, ["Vic 45, Uma 55"]),
    "two-row-heading": ("“Uma Total”", {"players": "Uma,Vic,Wren"}, ["Vic 166, Uma 178, Wren 187"]),
    "word-for-out": ("“Game” is not a score", {"word_game": "0", "date": "2020"}, [NORA]),
    "stage-columns": ("“Zola Phase”", {"players": "Wren,Yusuf,Zola"}, ["Yusuf 170, Zola 210, Wren 245"]),
    "summary-rows": (
        "“Games played”",
        {"players": "Ann,Bob,Cy", "row": "skip"},
        ["Ann 120, Bob 250, Cy 310", "Bob 90, Cy 280, Ann 300"],
    ),
    "wrong-sum": (
        "“Mom”",
        {"players": "Mom,Dad,Ann,Bob", "totals": "written"},
        ["Dad 137, Ann 162, Bob 220, Mom 239"],
    ),
}


@pytest.mark.parametrize("name", ASKED)
def test_these_come_in_rightly_once_answered(app, name):
    asked_about, answers, expected = ASKED[name]
    assert asked_about in stopped(planned(case(name), "runs-and-sets"))
    assert totals(planned(case(name), "runs-and-sets", **answers)) == expected


@pytest.mark.parametrize(
    ("sheet", "players"),
    [
        (case("another-game"), "Uma,Vic,Wren"),
        (case("highest-no-outs"), "Nell,Otis"),
        (case("wins-as-ones"), "Tam,Uma"),
        ((CASES / "misread" / "highest-wins.csv").read_text(), "Ann,Bob"),
    ],
)
def test_a_game_that_the_highest_may_win_is_asked_about_whoever_plays(app, sheet, players):
    assert "the lowest total wins" in stopped(planned(sheet, "runs-and-sets", players, numbers="hands"))


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Ann,Bob,Cy|0,20,|9,0,5", "Ann 9, Bob 20, Cy 25"),
        ("Ann,Bob,Cy|0,20,1|9,0,", "Ann 9, Bob 20, Cy left"),
        ("Ann,Bob,Cy|0,20,4|9,0,|0,3,2", "Ann 9, Cy 15, Bob 23"),
        ("Ann,Bob,Cy|0,20,4|9,0,sat out", "Ann 9, Cy 13, Bob 20"),
        ("Round,Ann,Bob,Cy|1,,20,4|2,9,,1", "Cy 5, Ann 9, Bob 20"),
        ("Round,Ann,Bob|1,0,20|2,9,0|3,,|4,,", "Ann 9, Bob 20"),
        ("Round,Ann,Bob|Total,120,95", "Bob 95, Ann 120"),
        ("Round,Ann,Bob|1,0,5|2,?,0|Total,9,5", "Bob 5, Ann 9"),
        ("Round,Ann,Bob|1,0,5|Total as written,9,5", "Bob 5, Ann 9"),
        ("Ann,Bob,Cy|12,−25,0|0,4.0E+01,7", "Cy 7, Ann 12, Bob 15"),
        ("Round,Player,Score,Penalty|1,Ann,0,|1,Bob,5,50|2,Ann,9,|2,Bob,0,", "Ann 9, Bob 55"),
        ("Round,Ann,Bob,Winner|1,0,5,Ann|2,4,0,Bob|3,0,7,Ann", "Ann 4, Bob 12"),
        ("Round,Ann,Bob,Winner|1,0,5,|2,5,0,Tie: Ann & Bob", "Ann 5, Bob 5"),
        ("Round,Ann,Bob|1,0,5|Place,1st,2nd|Winner,Ann!", "Ann 0, Bob 5"),
        ("Date,Name,1,2|2020,Ann,0,9|2020,Di,,|2020,Bob,5,0", "Bob 5, Ann 9"),
        ("Round,Contract,Ann,Bob|1,2 sets,0,5|2,1 set 1 run,9,0", "Bob 5, Ann 9"),
        ("Player,Score|Ann,0|Bob,5|Ann,9|Bob,0", "Bob 5, Ann 9"),
        ("Round,Ann,Bob|Total,9,5|1,0,5|2,9,0", "Bob 5, Ann 9"),
        ("Round,Ann,Bob|1,0,5|,0,5|2,9,0|,9,5|3,0,2|,9,7", "Bob 7, Ann 9"),
        ("Name,R1,R2,Place|Ann,0,9,2nd|Bob,5,0,1st|Low score wins", "Bob 5, Ann 9"),
        ("Round,Ann,Bob|1,0,5|2,9,0|Hands won,1,1", "Bob 5, Ann 9"),
        ("Ann,Bob|-,5|9,-", "Bob 5, Ann 9"),
        ("Round,Ann,Bob|1,0*,5|2,9*,0", "Bob 5, Ann 9"),
        ("Round,Ann,Bob|2 sets,0,5|Total,0,5|1 set 1 run,9,0|Total,9,5", "Bob 5, Ann 9"),
        ("Round,Ann,Bob|Total,9,5|2 sets,0,5|1 set 1 run,9,0", "Bob 5, Ann 9"),
        ("Name,Score,SS,SR|Ann,9,0,9|Bob,5,5,0", "Bob 5, Ann 9"),
        ("Round,Ann,Bob|1,0,5|Round,Ann,Bob|2,9,0", "Bob 5, Ann 9"),
    ],
)
def test_the_markers_that_the_manual_lists(read, sheet, expected):
    assert totals(read(sheet)) == [expected]


@pytest.mark.parametrize(
    ("sheet", "go_outs"),
    [
        ("Ann,Bob,Cy|0,0,5", [None, None, 0]),
        ("Ann,Bob,Cy,Went out|0,0,5,bob|0,7,,Cy|0,3,4,nobody", [0, 1, 1]),
        ("Ann,Bob,Cy|12,-25,0", [0, 0, 1]),
        ("Ann,Bob,Cy|12,-25,7", [0, 1, 0]),
    ],
)
def test_who_went_out(read, sheet, go_outs):
    [game] = games_of(read(sheet, trust="yes", numbers="hands"))
    assert [result.go_outs for result in game.outcome.seats] == go_outs


@pytest.mark.parametrize("out", [0, -25])
def test_the_rules_points_for_going_out_count_once(read, out):
    save_rule_set("ours", preset("may-i").model_copy(update={"name": "Ours", "out_points": -25}))
    sheet = f"Rules,Round,Ann,Bob|Ours,1,{out},5|,2,9,0|Total,,-16,-20"
    assert totals(read(sheet, numbers="hands")) == ["Bob −20, Ann −16"]


def test_the_sheet_may_name_each_games_rules_and_counting(read):
    found = read('Game,Rules,Round,Ann,Bob|1,may i,1,0,5|2,"May I, simple counting",1,0,5|3,,1,0,5')
    assert [game.rules for game in found.games] == ["May I", "May I, simple counting", "Runs and Sets"]


def test_a_title_gives_the_game_a_note_and_the_date(read):
    titles = ["May I - March 3 2003", "Lake house - August 2015", "Liverpool trip 2016"]
    found = read("||".join(title + GAME for title in titles))
    assert [
        (str(each.when), each.rules, game.note)
        for each, game in zip(found.games, games_of(found), strict=True)
    ] == [
        ("March 3, 2003", "May I", ""),
        ("August 2015", "Runs and Sets", "Lake house"),
        ("2016", "Runs and Sets", "Liverpool trip"),
    ]


def test_a_games_occasion_and_notes_are_joined(read):
    [game] = games_of(read("Date,Ann,Bob,Notes|Thanksgiving 1992,0,5,At the lake|,4,0,|,0,3,Rain"))
    assert game.note == "Thanksgiving; At the lake; Rain"


def test_a_workbook_may_have_its_date_as_a_tab_or_a_year_in_a_date_cell(read):
    rows = [row.split(",") for row in GAME.split("|")[1:]]
    assert results(read(as_workbook(**{"Dec 25 2019": rows}))) == [f"2019-12-25 {TOTALS}"]
    dated = [["Date", *rows[0]], *([datetime(1905, 6, 9), *row] for row in rows[1:])]
    assert results(read(as_workbook(Scores=dated))) == [f"1987 {TOTALS}"]


@pytest.mark.parametrize("title", ["Our games since 1990", "Updated 2020-01-02", "2018 to 2020", "2018-19"])
def test_a_title_that_is_not_the_games_date_is_not_taken_for_it(read, title):
    assert "[date]" in stopped(read(title + GAME, date=""))


@pytest.mark.parametrize(("order", "day"), [("day", date(2020, 2, 1)), ("month", date(2020, 1, 2))])
def test_a_date_that_reads_two_ways_is_asked_about(read, order, day):
    assert "[order]" in stopped(read("01/02/2020" + GAME))
    assert read("01/02/2020" + GAME, order=order).games[0].when.day == day


def test_a_year_is_title_enough_and_a_day_is_preferred_to_it(read):
    assert results(read("1987" + GAME + "|1988" + GAME)) == [f"1987 {TOTALS}", f"1988 {TOTALS}"]
    assert results(read("Year,Date,Ann,Bob|1987,1987-07-04,0,5", players="Ann,Bob")) == [
        "1987-07-04 Ann 0, Bob 5"
    ]


def test_a_lone_year_under_a_dated_title_is_asked_about(read):
    assert "“Year”" in stopped(read("Jan 16 1993|Ann,Bob,Year|0,5,1992"))


def test_a_remark_that_is_taken_for_headings_loses_no_round_in_silence(read):
    sheet = GAME + "|,Somebody spilled,the tea|4,0,9,5"
    assert "Row 7 has scores, but none of them is a player’s" in stopped(
        read(sheet, players="Ann,Bob,Cy", row_7="count")
    )


def test_one_clear_date_settles_the_others(read):
    found = read("Date,Round,Ann,Bob|1/2/99,1,0,5|13/2/99,1,0,5")
    assert [game.when.day for game in found.games] == [date(1999, 2, 1), date(1999, 2, 13)]


def test_two_spellings_of_a_player_can_be_given_one_name(read):
    sheet = "Game,Round,Mum,Mom,Bob,Out|1,1,0,,5,Mum|2,1,,0,6,Mom"
    assert totals(read(sheet, uses={"mum": "Player: Ann", "d": "Player: Ann"})) == [
        "Ann 0, Bob 5",
        "Ann 0, Bob 6",
    ]


@pytest.mark.parametrize("heading", ["Game", "Day", "Pot", "Note", "Dealer", "Won", "Round", "Total"])
def test_a_listed_word_is_not_taken_over_a_column_that_does_not_fit_it(read, heading):
    sheet = f"Ann,Bob,{heading}|0,45,20|30,0,9|0,9,3"
    assert f"“{heading}” may or may not be a player" in stopped(read(sheet))
    assert totals(read(sheet, players=f"Ann,Bob,{heading}")) == [f"Ann 30, {heading} 32, Bob 54"]


RUNNING = "Ann,Bob,Cy|0,25,40|31,25,58|43,89,58|43,114,86"
EIGHT_ROUNDS = "Ann,Bob" + "|0,5|6,0" * 4


@pytest.mark.parametrize(
    ("sheet", "topic", "answer", "expected"),
    [
        (RUNNING, "numbers", "running", ["Ann 43, Cy 86, Bob 114"]),
        ("Ann,Bob,Cy|-,25,40|31,-,58|43,89,-|-,114,86", "numbers", "running", ["Ann 43, Cy 86, Bob 114"]),
        ("Ann,Bob|212,187|145,260", "numbers", "games", ["Bob 187, Ann 212", "Ann 145, Bob 260"]),
        ("Game,Ann,Bob|1,0,5|2,9,0|3,0,7|4,0,1", "numbers", "hands", ["Ann 9, Bob 13"]),
        ("Player,Total|Ann,0|Bob,205|Cy,99", "zeros", "absent", ["Cy 99, Bob 205"]),
        ("Player,Total|Ann,0|Bob,205|Cy,99", "zeros", "scored", ["Ann 0, Cy 99, Bob 205"]),
        ("Game,Ann,Bob,Cy|1,-,205,99|2,190,-,140", "numbers", "games", ["Cy 99, Bob 205", "Cy 140, Ann 190"]),
        ("Game,Ann,Bob,Cy|1,sat out,205,99", "numbers", "games", ["Cy 99, Bob 205"]),
        (
            "Player,Score|Ann,120|Bob,90|Ann,70|Bob,85",
            "numbers",
            "games",
            ["Bob 90, Ann 120", "Ann 70, Bob 85"],
        ),
        (EIGHT_ROUNDS, "extra", "split", ["Ann 18, Bob 20", "Bob 0, Ann 6"]),
        (EIGHT_ROUNDS, "extra", "keep", ["Bob 20, Ann 24"]),
        ("Ann,Bob|0,5|6,0||0,7", "gaps", "split", ["Bob 5, Ann 6", "Ann 0, Bob 7"]),
        ("Ann,Bob|0,5|6,0||0,7", "gaps", "keep", ["Ann 6, Bob 12"]),
        ("Ann,Bob|0,45|30,0|15,23", "row 4", "skip", ["Ann 30, Bob 45"]),
        ("Round,Ann,Bob|1,0,45|The big one,30,0", "row the big one", "count", ["Ann 30, Bob 45"]),
        (GAME + "|Total,43,89,58|Final,93,89,58", "row 7", "skip", [TOTALS]),
        ("Round,Player,Score|1,Ann,0|1,Bob,5|1,,9", "row 4", "skip", ["Ann 0, Bob 5"]),
        (GAME + "|Total,43,98,58", "totals", "sums", [TOTALS]),
        ("Ann,Bob|0,5|9,0|0,2o", "word 2o", "20", ["Ann 9, Bob 25"]),
        ("Ann,Bob|0,5|9,0|0,12.5", "word 12.5", "12", ["Ann 9, Bob 17"]),
        ("Name,R1,R2|Ann,0,9|Bob,5,-0-", "word -0-", "0", ["Bob 5, Ann 9"]),
        (GAME + "|Cut bonus,,-50", "row cut bonus", "extra", ["Bob 39, Ann 43, Cy 58"]),
        (GAME + "|Ann gets 25 off for the cut", "row 6", "skip", [TOTALS]),
        ("Player,Total|Ann,100|Bob,95?|Cy,130", "word 95?", "95", ["Bob 95, Ann 100, Cy 130"]),
        ("Player,Total|Ann,100|Bob,away|Cy,130", "word away", "sat out", ["Ann 100, Cy 130"]),
        ("Round,Ann,Bob,Cy|1,0,5,4|2,9,0,|Total,9,5,bed", "word bed", "sat out", ["Bob 5, Ann 9, Cy left"]),
        (
            ",Ann,Bob,Cy|Game 1,,120,130|Game 2,90,,100",
            "numbers",
            "games",
            ["Bob 120, Cy 130", "Ann 90, Cy 100"],
        ),
        ("Rules,Ann,Bob|Gin,0,5", "called gin", "may-i", ["Ann 0, Bob 5"]),
        (GAME + GAME.replace("64", "999"), "trust", "skip", [TOTALS]),
    ],
)
def test_what_reads_two_ways_is_asked(read, sheet, topic, answer, expected):
    assert f"[{topic}]" in stopped(read(sheet))
    assert totals(read(sheet, **{topic: answer})) == expected


ODD = [
    ("2050-01-01" + GAME, "January 1, 2050 is in the future"),
    ("June 9 1905" + GAME, "June 9, 1905 is too long ago"),
    (GAME + "|4,0,999,5", "Row 6: 999 is an unlikely hand for Bob in round 4"),
    (GAME + "|4,0,0,5", "Ann and Bob have 0 in round 4"),
    (GAME + "|4,,9,5", "Ann’s blank was read as going out"),
    (GAME + "|Winner,Bob", "Row 6: The sheet has another winner, but Ann scored the least"),
    (GAME + "|Place,3rd,1st,2nd", "another winner"),
    (GAME + "|Winner,,,x", "another winner"),
    (GAME + "|Place,3,1,2", "another winner"),
    (GAME + "|Bob wins!", "another winner"),
    (GAME + "|Winner: Zed", "another winner"),
    ("Name,1,2,Winner|Ann,0,9,yes|Bob,5,0,no", "another winner"),
    ("Player,Total,Rank|Ann,300,1|Bob,200,2", "another winner"),
    ("Player,Total|Ann,300|Bob,200|Cy,250|Ann,100|Bob,150", "Cy was put with the game above"),
]


@pytest.mark.parametrize(("sheet", "said"), ODD)
def test_what_does_not_add_up_is_asked_about(read, sheet, said):
    assert said in stopped(read(sheet))
    assert totals(read(sheet, trust="yes"))


def test_totals_that_only_rise_from_game_to_game_are_asked_about(read):
    sheet = "Year,Ann,Bob,Cy|1990,120,250,310|1991,420,340,590|1992,630,670,685"
    assert "carried forward" in stopped(read(sheet, players="Ann,Bob,Cy"))


def test_our_own_exports_are_never_questioned(app):
    stored_game(["Ann", "Ann Score", "Who"], [[5, 900, 1], [6, 900, 1], [7, 900, 1]], finish=True)
    export = exported("rounds").replace(b"2026-11-21", b"2090-01-01").replace(b"Ann", b"Eve")
    assert totals(planned(export)) == ["Who 3, Eve 18, Eve Score 2700"]


REFUSED = {
    "Row 3, column B: “12000” is not a whole number": "Ann,Bob|0,5|0,12000",
    "Row 3, column C: “5o” is not a whole number": "Round,Ann,Bob|1,0,5|Penalty,,5o",
    "Row 3, column A: round 3 stands where round 2 should": "Round,Ann,Bob|1,0,5|3,7,0|2,0,4",
    "Row 3, column A: a game starts here, but with round 2": "Game,Round,Ann,Bob|1,1,0,5|2,2,7,0",
    "starts here, but with round 2": "Game,Round,Ann,Bob|1,2 sets,0,5|2,1 set and 1 run,7,0",
    "Row 2, column C: “Zed” is not one of this game’s players": "Ann,Bob,Went out|0,5,Zed",
    "Bob went out in this round": "Ann,Bob,Went out|0,5,Bob",
    "Row 3, column A: a round needs two": "Ann,Bob|0,5|0,",
    "Bob has an unknown hand": "Ann,Bob|0,?",
    "has Ann twice": "Round,Ann,Bob,Ann,Bob|1,0,5,9,0",
    "not side by side": "Round,Ann,Bob,,Round,Cy,Di|1,0,5,,1,9,0",
    "is not closed": 'Round,Ann,Bob,Note|1,0,5,"Rain|2,6,0,|3,0,9,',
    "No scores were found": "Dear Ann,|thank you for the cards.",
    "not a spreadsheet": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "save it as CSV or as .xlsx": b"PK\x03\x04 and nothing more",
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_refusal_names_its_cause(read, message):
    assert message in str(read(REFUSED[message]).problem)


def test_bare_rows_that_each_have_a_blank_are_not_taken_for_whole_games(read):
    sheet = "Ann,Bob,Cy|,25,40|31,,18|12,64,"
    assert "[numbers]" in stopped(read(sheet, players="Ann,Bob,Cy"))
    assert totals(read(sheet, numbers="hands", trust="yes")) == [TOTALS]


def test_a_total_ends_a_game_though_the_next_spells_its_contracts_otherwise(read):
    sheet = "Round,Ann,Bob|2 sets,0,5|1 set 1 run,9,0|Total,9,5|Two sets,0,7|Set and run,3,0"
    assert totals(read(sheet)) == ["Bob 5, Ann 9", "Ann 3, Bob 7"]


def test_running_totals_are_not_likely_where_someone_goes_out_of_every_round(read):
    sheet = "Round,Ann,Bob|1,,25|2,8,|3,13,|4,35,|5,,30|6,108,|7,,84"
    assert [read(each).reading.open["numbers"].likely for each in (sheet, RUNNING)] == ["", "running"]


def test_a_wrong_total_says_when_a_missed_round_is_in_it(read):
    sheet = "Round,Ann,Bob,Cy|1,0,20,4|2,9,0,sat out|Total,9,20,4"
    assert "Cy’s rounds, with points for those missed, add up to 13, not 4" in stopped(read(sheet))


def test_running_totals_are_read_where_a_row_has_no_other_score(read):
    sheet = "Round,Player,Running total|1,Ann,0|1,Bob,5|2,Ann,9|2,Bob,5|3,Ann,9|3,Bob,8"
    assert totals(read(sheet, players="Ann,Bob", numbers="running")) == ["Bob 8, Ann 9"]


def test_an_export_comes_in_though_nobody_has_a_point(app):
    stored_game(["Ann", "Bob"], [[0, 0]], finish=True)
    assert totals(planned(exported("rounds"))) == ["Ann 0, Bob 0"]
