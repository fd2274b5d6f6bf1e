"""Each game gets the date that the sheet gives it, or the family is asked."""

import pytest
from sheets import as_workbook, games_of, planned, results, stopped

pytestmark = pytest.mark.usefixtures("app")
ONE, TWO = "|Round,Hal,Ivy|1,0,20|2,15,0", "|Round,Hal,Ivy|1,0,44|2,9,0"


def dates(sheet, **choices):
    return [result.split()[0] for result in results(planned(sheet, players="Hal,Ivy", **choices))]


def under(headings, first, second):
    """Two games, with these cells before the first round of each."""
    gap = "," * headings.count(",")
    return f"{headings},Round,Hal,Ivy|{first},1,0,20|{gap},2,15,0|{second},1,0,44|{gap},2,9,0"


@pytest.mark.parametrize(
    "sheet",
    [
        under("Year,Month,Day", "2019,6,8", "2019,6,15"),
        under("Day,Month,Year", "8,June,2019", "15,,"),
        under("Year,Date", "2019,June 8", ",June 15"),
        "2019|" + under("Month,Day", "Jun,8", "Jun,15"),
        under("Timestamp,Date played", "2020-01-01,2019-06-08", "2020-01-01,2019-06-15"),
        under("Day,Date,Month,Year", "Sat,8,June,2019", "Sat,15,June,2019"),
        under("Night,Date,Month", "1,2019-06-08,June", "2,2019-06-15,June"),
        f"Game 1 - 6/8/19{ONE}||Game 2 - 6/15/19{TWO}",
        f"June,8,2019{ONE}||Saturday,15,June,2019{TWO}",
        f"June 8 2019{ONE}||June 15{TWO}",
        f"June 8 2019|Reunion 2019{ONE}||2019-06-15{TWO}",
        'Date,Round,Hal,Ivy|2019-06-08,1,0,20|"""",2,15,0|2019-06-15,1,0,44|same,2,9,0',
    ],
)
def test_these_give_each_game_its_day(sheet):
    assert dates(sheet) == ["2019-06-08", "2019-06-15"]


def test_a_new_year_or_month_does_not_keep_the_day_above():
    assert dates(under("Year,Month,Day", "2019,6,8", "2020,,")) == ["2019-06-08", "2020"]
    assert dates(under("Year,Month,Day", "2019,6,8", ",7,")) == ["2019-06-08", "2019-07"]


@pytest.mark.parametrize(
    ("sheet", "heading"),
    [
        (under("Datum", "2019-06-08", "2019-06-15"), "datum"),
        (under("played_at", "20190608", "20190615"), "played_at"),
        (under("Timestamp,Date of game", "2020-01-01,2019-06-08", "2020-01-01,2019-06-15"), "date of game"),
    ],
)
def test_dates_under_a_heading_that_is_not_listed_are_asked_about_whoever_plays(sheet, heading):
    assert [(use.key, use.use) for use in planned(sheet, players="Hal,Ivy").open_uses] == [(heading, "date")]
    assert dates(sheet, uses={heading: "date"}) == ["2019-06-08", "2019-06-15"]


def test_but_they_give_way_to_a_date_that_is_stated():
    assert dates("Entered,Round,Hal,Ivy|2024-03-04,1,0,20|,2,15,0", date="1998") == ["1998"]


@pytest.mark.parametrize("title", ["Game 2 - 6.15.", "Game 2 - New Year", "Xmas 20", "Rematch"])
def test_a_later_title_with_no_date_is_no_game_or_of_the_same_day_or_of_another(title):
    sheet = f"June 8 2019{ONE}||{title}{TWO}"
    assert "[row 6]" in stopped(planned(sheet))
    assert dates(sheet, row="skip") == ["2019-06-08"]
    assert dates(sheet, row="count") == ["2019-06-08", "2019-06-08"]
    assert dates(sheet, row="dated", when_a6="2020") == ["2019-06-08", "2020"]


def test_a_remark_that_stands_apart_is_not_the_next_games_title():
    assert dates(f"June 8 2019{ONE}||New deck tonight||Game 2{TWO}") == ["2019-06-08", "2019-06-08"]


def test_titles_that_disagree_are_asked_about():
    sheet = f"Begun 4 July 1987|Christmas 1998{ONE}"
    assert "this says 1998, but a title above says July 4, 1987" in stopped(planned(sheet))


def test_one_unknown_date_does_not_cost_the_others():
    sheet = under("Date", "?", "2019-06-15")
    assert dates(sheet, row="count", when_a2="2018") == ["2018", "2019-06-15"]


def test_a_column_of_years_or_months_says_more_than_a_titles_year():
    assert dates("Scores 2021|" + under("Year", "2019", "2019")) == ["2019", "2019"]
    assert dates("2019|" + under("Month", "Jan", "Feb")) == ["2019-01", "2019-02"]


@pytest.mark.parametrize(
    ("sheet", "topic"),
    [
        (under("Year,Month,Day", "2019,Dec,25", ",Jan,2"), "when c4"),
        (f"2018|Jul 4{ONE}||Dec 25{TWO}||Jul 3{ONE}", "when a12"),
    ],
)
def test_a_day_that_goes_back_may_be_in_the_next_year(sheet, topic):
    assert list(planned(sheet).reading.open) == [topic]


def test_the_same_day_written_afresh_begins_a_game():
    assert dates("Date,Hal,Ivy|2019-06-08,0,20|,15,0|same day,0,44|,9,0") == ["2019-06-08", "2019-06-08"]


def test_the_row_of_someone_who_was_away_may_give_the_date():
    sheet = "Date,Name,R1,R2|2019-06-08,Hal,0,15|,Ivy,20,0|2019-06-15,Joy|,Hal,0,9|,Ivy,44,0"
    assert dates(sheet) == ["2019-06-08", "2019-06-15"]


@pytest.mark.parametrize(
    "title",
    ["061519", "2019-02-30", "15 de junio de 2019", "March 3", "Dec 28", "July 4-6 2019"],
)
def test_figures_that_give_no_sure_date_are_asked_about(title):
    sheet = f"June 8 2019{ONE}||{title}{TWO}"
    said = stopped(planned(sheet, row="count", date="1999"))
    assert f"Row 6, column A: “{title}”" in said
    assert "[when a6]" in said
    assert dates(sheet, row="count", when_a6="March 2020") == ["2019-06-08", "2020-03"]


def test_so_is_a_date_cell_but_once_for_all_the_rows_that_repeat_it():
    sheet = "Date,Round,Hal,Ivy|2019-06-08,1,0,20|the 15th,1,0,44|the 15th,2,9,0"
    assert list(planned(sheet).reading.open) == ["when a3"]
    assert dates(sheet, when_a3="2019-06-15") == ["2019-06-08", "2019-06-15"]


def test_a_word_in_place_of_a_date_does_not_take_the_date_above():
    sheet = "Date,Round,Hal,Ivy|2019-06-08,1,0,20|Christmas,1,44,0"
    assert "[when a3]" in stopped(planned(sheet, row="count"))


def test_an_answer_that_is_no_date_is_asked_for_again():
    assert "Give the date with its year" in stopped(planned(f"061519{ONE}", when_a1="soon"))


def test_a_tab_is_asked_about_by_its_name():
    one, two = ([row.split(",") for row in game.split("|")[1:]] for game in (ONE, TWO))
    book = as_workbook(**{"June 8 2019": one, "6-15": two})
    assert dates(book, row="dated", **{"when a1 of 6-15": "2019-06-15"}) == ["2019-06-08", "2019-06-15"]


def test_the_year_turns_once_it_is_said_to():
    sheet = f"2019|Dec 28{ONE}||Jan 4{TWO}||Jan 11{ONE}"
    assert list(planned(sheet).reading.open) == ["when a7"]
    assert dates(sheet, when_a7="2020") == ["2019-12-28", "2020-01-04", "2020-01-11"]


def test_a_years_games_may_have_the_latest_first():
    assert dates(f"2019|June 15{ONE}||June 8{TWO}") == ["2019-06-15", "2019-06-08"]


@pytest.mark.parametrize(
    "sheet",
    [
        f"{ONE}|Played June 8 2019|{TWO}|Played June 15 2019",
        f"Rummy 2019{ONE}||June 8|{TWO}||June 15",
        f"June 8 2019{ONE}|{TWO}|Date,June 15 2019",
        f"{ONE}|June 8 2019|{TWO}|June 15 2019||Standings|Player,Total|Hal,24|Ivy,64",
    ],
)
def test_dates_may_stand_under_their_games(sheet):
    assert "[dates]" in stopped(planned(sheet))
    assert dates(sheet, dates="under", row="skip") == ["2019-06-08", "2019-06-15"]


def test_a_date_at_the_foot_may_be_no_games():
    assert dates(f"June 8 2019{ONE}||June 15 2019", dates="over") == ["2019-06-08"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Round,Hal,Ivy|2019-06-08,1,0,20|2019-06-09,2,15,0|2019-06-09,3,0,4|2019-06-09,Total,15,24",
        "2019-06-08|Round,Hal,Ivy|1,0,20|2019-06-09|Round,Hal,Ivy|2,15,0|3,0,4",
        "Date,Round,Name,Score|2019-06-08,1,Hal,0|,1,Ivy,24|2019-06-09,2,Hal,15|,2,Ivy,0",
    ],
)
def test_a_game_may_go_on_past_midnight(sheet):
    assert "[gaps]" in stopped(planned(sheet))
    assert results(planned(sheet, gaps="keep")) == ["2019-06-08 Hal 15, Ivy 24"]


def test_a_date_over_repeated_headings_is_no_part_of_them():
    sheet = "Played,2019-06-08|Round,Hal,So far,Ivy,So far|1,0,0,20,20|2,15,15,0,20"
    assert dates(sheet) == ["2019-06-08"]


def test_an_occasion_beside_a_year_is_the_games_note():
    [game] = games_of(planned("Year,Round,Hal,Ivy|Easter 2019,1,0,20|,2,15,0"))
    assert (game.played_on.year, game.note) == (2019, "Easter")


@pytest.mark.parametrize("title", ["Our 30th,March 1986", "Table 2,March 1986", "4-6 March 1986"])
def test_figures_before_a_month_may_not_be_its_day(title):
    assert dates(title + ONE) == ["1986-03"]
