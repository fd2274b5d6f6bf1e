"""What stands beside a sheet's games, such as sums, standings and stray dates, is never taken for one."""

import pytest
from sheets import as_workbook, planned, results, stopped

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
        (f"2019-06-08{HEADINGS}|1,0,-60|2,-15,0", "Every score is 0 or below"),
        ("2019-06-08,,,,2019-06-15|Round,Hal,Ivy,,Round,Joy,Gus|1,0,20,,1,0,5|2,15,0,,2,6,0", "side by side"),
        ("2019-06-08|Round,Hal,,Ivy,|,Left,Total,Left,Total|1,0,0,20,20|2,15,15,0,20", "under “Hal Left”"),
    ],
)
def test_what_would_come_in_wrongly_stops_the_reading(sheet, said):
    assert said in stopped(planned(sheet, players="Hal,Ivy", date="2019"))
