"""What stands beside a sheet's games, such as sums, standings and stray dates, is never taken for one."""

import pytest
from sheets import as_workbook, games_of, planned, results, stopped, totals

pytestmark = pytest.mark.usefixtures("app")
HEADINGS = "|Round,Hal,Ivy"
ROUNDS, LATER_ROUNDS = "|1,0,20|2,15,0", "|1,0,44|2,9,0"
GAME, LATER_GAME = f"2019-06-08{HEADINGS}{ROUNDS}", HEADINGS + LATER_ROUNDS
FIRST, SECOND = "2019-06-08 Hal 15, Ivy 20", "2019-06-15 Hal 9, Ivy 44"


@pytest.mark.parametrize(
    "below",
    [
        "||Final standings|Player,Total|Hal,15|Ivy,20",
        "||Player,Total|Hal,15|Ivy,20",
        f"||Buys{HEADINGS}|1,2,0|2,0,1",
    ],
)
def test_a_table_with_no_date_is_asked_about_if_it_has_a_title_or_repeats_the_totals(below):
    assert "[row " in stopped(planned(GAME + below))
    assert results(planned(GAME + below, row="skip")) == [FIRST]


def test_so_is_a_tab_but_not_one_that_is_blank_or_called_a_game():
    game, later = ([row.split(",") for row in text.split("|") if row] for text in (GAME, LATER_GAME))
    assert "“Summary”, with no date" in stopped(planned(as_workbook(June=game, Summary=later)))
    tabs = {"June": game, "Game 2": later, "Template": [later[0], ["Total", 0, 0]]}
    assert len(results(planned(as_workbook(**tabs)))) == 2


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Hal,Ivy,Date|1,0,20|2,15,0|Total,15,20,2019-06-08|1,0,44|2,9,0|Total,9,44,2019-06-15",
        f"Round,Hal,Ivy,,2019-06-08{ROUNDS}||Round,Hal,Ivy,,2019-06-15{LATER_ROUNDS}",
        f"2019|Jun-08{HEADINGS}{ROUNDS}||Jun-15{LATER_GAME}",
        f"2019-06-08{HEADINGS}|1,0,20|Total,0,20|2,15,0|Total,15,20||2019-06-15{LATER_GAME}",
    ],
)
def test_each_game_gets_its_own_date_and_its_last_total(sheet):
    assert results(planned(sheet)) == [FIRST, SECOND]


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Hal,,Ivy,|,Hand,Total,Hand,Total|1,0,0,20,20|2,15,15,0,20",
        "Round,Hal,,Ivy,|,Hand,Running,Hand,Running|1,0,0,20,20|2,15,15,0,20",
        "Player,R1,Total,R2,Total|Hal,0,0,15,15|Ivy,20,20,0,20",
        "Player,R1,R2,Won $|Hal,0,15,0.20|Ivy,20,0,-0.20",
    ],
)
def test_naming_the_players_finds_their_hands_among_other_numbers(sheet):
    assert results(planned(f"2019-06-08|{sheet}", players="Hal,Ivy")) == [FIRST]


def test_a_years_sum_among_whole_games_is_asked_about():
    sheet = "Date,Hal,Ivy|2019-06-08,177,191|2019-06-15,169,132|2019 total,346,323"
    assert "Row 4 is the sum" in stopped(planned(sheet, players="Hal,Ivy"))
    assert len(results(planned(sheet, players="Hal,Ivy", row="skip"))) == 2


def test_a_total_that_does_not_add_up_may_be_a_player():
    sheet = "2019-06-08|Name,R1,R2|Hal,0,25|Ivy,30,0|Tot,5,4"
    assert "Row 5 is not the sum" in stopped(planned(sheet))
    assert results(planned(sheet, players="Hal,Ivy,Tot", row="count")) == ["2019-06-08 Tot 9, Hal 25, Ivy 30"]


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        (f"{GAME}|Bonus,,50", "This bonus was added"),
        ("Date,Player,Score,Bonus|2019,Hal,120,-50|,Ivy,85,", "extra points were left out"),
        (f"{GAME}|Hal +50 for reneging||2019-06-15{LATER_GAME}", "Row 5 is not understood"),
        (f"2019-06-08{HEADINGS}|1,0,20{ROUNDS}", "Row 4: A new game begins here"),
        ("Hal,Ivy|0,10|15,0|0,5|15,15|0,6|7,0|0,3|9,0", "Row 6: A new game begins here"),
        (f"2019-06-08{HEADINGS}|1,0,-60|2,-15,0", "Every score is 0 or below"),
        ("2019-06-08,,,,2019-06-15|Round,Hal,Ivy,,Round,Joy,Gus|1,0,20,,1,0,5|2,15,0,,2,6,0", "side by side"),
        ("2019-06-08|Round,Hal,,Ivy,|,Left,Total,Left,Total|1,0,0,20,20|2,15,15,0,20", "under “Hal Left”"),
    ],
)
def test_what_would_come_in_wrongly_stops_the_reading(sheet, said):
    assert said in stopped(planned(sheet, players="Hal,Ivy", date="2019"))


TOTALS_TAB = [["Date", "Player", "Total"], ["2019-06-08", "Hal", 15], ["", "Ivy", 20]]


@pytest.mark.parametrize("first", ["Results", "June"])
def test_a_table_without_rounds_beside_games_that_have_them_is_asked_about(first):
    tabs = {"Results": TOTALS_TAB, "June": [row.split(",") for row in GAME.split("|")]}
    book = as_workbook(**{first: tabs[first]} | tabs)
    assert "Row 2 of Results begins a table without rounds" in stopped(planned(book))
    assert results(planned(book, row="skip")) == [FIRST]
    assert len(results(planned(book, row="count"))) == 2


WHOLE_GAMES = ["Ivy 85, Hal 120", "Hal 60, Ivy 95"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Hal,Ivy|2019-06-01,120,85|2019-06-08,60,95|2019 average,90,90",
        "Name,2019-06-01,2019-06-08,2019 total|Hal,120,60,180|Ivy,85,95,180",
        "Date,Player,Total|2019-06-01,Hal,120|,Ivy,85|2019-06-08,Hal,60|,Ivy,95|Average,Hal,90|,Ivy,90",
    ],
)
def test_sums_and_averages_among_whole_games_are_no_games(sheet):
    assert totals(planned(sheet, players="Hal,Ivy", row="skip")) == WHOLE_GAMES


def test_each_evenings_sum_is_left_out():
    evening = "|Hal,Ivy|120,85|60,95|180,180"
    assert totals(planned(f"2018{evening}||2019{evening}", players="Hal,Ivy")) == WHOLE_GAMES * 2


@pytest.mark.parametrize(
    ("sheet", "answers", "expected"),
    [
        ("Hal,Ivy,Joy|120,85,-|60,95,-", {"numbers": "games"}, WHOLE_GAMES),
        (
            "Year,Hal,Ivy,Joy|2018,9,8,-|2018,6,-,5|2019,-,7,4|2019,3,9,-",
            {"numbers": "games"},
            ["Ivy 8, Hal 9", "Joy 5, Hal 6", "Joy 4, Ivy 7", "Hal 3, Ivy 9"],
        ),
        ("Player,Total,Points|Hal,120,1|Ivy,85,3", {"uses": {"points": "ignore"}}, WHOLE_GAMES[:1]),
        ("Name,1,2,Last|Hal,0,15,90|Ivy,20,0,0", {"uses": {"last": "hand"}}, ["Ivy 20, Hal 105"]),
        ("Player,Total|Hal,120|Ivy,85||Joy,7|Gus,9", {"gaps": "split"}, [WHOLE_GAMES[0], "Joy 7, Gus 9"]),
        ("Hal,Ivy|0,10|0,15|0,25|30,0|0,5", {"row": "count"}, ["Hal 30, Ivy 55"]),
        ("Hal,Ivy,Joy|,10,20|15,,25|30,5,|45,15,55", {"row": "skip"}, ["Ivy 15, Hal 45, Joy 45"]),
        (
            "Round,Hal,Ivy|1,0,40|2,25,40|Penalty,25,|3,70,40|4,70,80",
            {"totals": "written"},
            ["Hal 70, Ivy 80"],
        ),
    ],
)
def test_saying_who_plays_does_not_settle_what_is_not_about_players(sheet, answers, expected):
    players = ",".join(name for name in ("Hal", "Ivy", "Joy", "Gus") if name in sheet)
    given = {"players": players, "date": "2019"}
    if "row" in answers or "totals" in answers:
        given["numbers"] = "running" if "totals" in answers else "hands"
    assert not planned(sheet, **given).games
    assert totals(planned(sheet, **given | answers)) == expected


@pytest.mark.parametrize("out", ["", "-10"])
def test_someone_with_a_dash_in_every_round_was_away_however_the_others_go_out(out):
    sheet = f"2019|Round,Hal,Ivy,Joy,Gus|1,{out},10,20,-|2,15,{out},25,-|3,30,5,{out},-"
    [game] = games_of(planned(sheet, players="Hal,Ivy,Joy,Gus", trust="yes"))
    assert list(game.names.values()) == ["Hal", "Ivy", "Joy"]


def test_skipping_a_games_first_row_leaves_the_rest_of_it():
    sheet = "Date,Round,Player,Score|2019-06-08,Ante,Hal,15|,1,Hal,0|,,Ivy,20|,2,Hal,15|,,Ivy,0"
    assert totals(planned(sheet, row="skip", date="2019", players="Hal,Ivy", uses={"round": "round"})) == [
        "Hal 15, Ivy 20"
    ]
