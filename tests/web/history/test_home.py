from datetime import date, datetime, timedelta

import pytest
from helpers import FOUR, MAY_I, RUNS, stored_game, words, worked_game

from scorekeeper.history import memories
from scorekeeper.rummy.rules import Pot
from scorekeeper.rummy.rules_file import preset
from scorekeeper.rummy.words import day
from scorekeeper.rummy.written import WrittenGame, WrittenRound
from scorekeeper.store.bin import bin_game
from scorekeeper.store.past import add_finished, from_sheet
from scorekeeper.store.rule_sets import save_rule_set
from scorekeeper.store.saved import evening_of

TODAY = evening_of(datetime.now())
YESTERDAY = TODAY - timedelta(1)
STAKES = Pot(ante=25, go_out=10)


def quick(names=("Ann", "Bob"), hands=(0, 9), played_on=YESTERDAY, rules=RUNS):
    return stored_game(names, [list(hands)], rules, played_on, finish=True)


def on_paper(played_on, rules=RUNS, note="", precision="day"):
    written = WrittenGame(
        rules, played_on, {1: "Ed", 2: "Flo"}, [WrittenRound({1: 0, 2: 9}, 1)], note, precision=precision
    )
    add_finished([ready := from_sheet(written)])
    return ready.id


def last_time(tablet):
    """What "Same as last time" starts from."""
    return tablet.get("/kit").json["kit"]["last"]


def test_last_time_has_the_same_people_and_stakes_with_the_deal_moved_on(tablet):
    stored_game(*worked_game(1), preset("runs-and-sets").for_game(pot=STAKES), YESTERDAY)
    last = last_time(tablet)
    assert ([person["name"] for person in last["people"]], last["dealer"]) == (FOUR, 3)
    assert last["rules"]["pot"] == {"ante": 25, "goOut": 10}


def test_a_binned_game_an_open_one_an_old_sheet_and_a_mistyped_year_are_not_last_time(tablet):
    usual = quick()
    bin_game(quick(["Cy", "Di"], played_on=TODAY))
    stored_game(played_on=TODAY)
    on_paper(date(1987, 5, 1))
    on_paper(TODAY + timedelta(400))
    assert last_time(tablet)["rematchOf"] == usual


def test_a_game_from_paper_goes_by_the_name_of_its_rules_if_they_are_still_here(tablet):
    on_paper(YESTERDAY, cottage := MAY_I.model_copy(update={"name": "Cottage"}))
    assert (last_time(tablet)["ruleSet"], last_time(tablet)["rules"]["name"]) == (None, "Cottage")
    save_rule_set("cottage", cottage)
    assert last_time(tablet)["ruleSet"] == "cottage"


@pytest.mark.parametrize(
    ("winners", "today", "story"),
    [
        ("AAB", date(2025, 11, 21), "Bob is 1 win behind Ann."),
        ("AB", date(2025, 12, 30), "Ann and Bob are tied."),
        ("AAABC", date(2025, 12, 31), "Ann leads by 2 wins."),
        ("B", date(2025, 12, 29), "Bob leads by 1 win."),
        ("AAB", date(2026, 1, 1), "Ann was champion. Nobody has won yet this year."),
    ],
)
def test_most_wins_this_year_is_told_in_a_line(app, winners, today, story):
    quick(played_on=date(2024, 12, 31))
    quick(played_on=date(2091, 1, 1))
    for winner in winners:
        quick(FOUR[:3], [0 if name[0] == winner else 9 for name in FOUR[:3]], date(2025, 1, 1))
    most = memories.most_wins(today)
    assert (most.year, most.story) == (2025, story)


@pytest.mark.parametrize(
    ("played_on", "today", "remembered"),
    [
        (date(2019, 11, 24), date(2026, 11, 21), True),
        (date(2019, 11, 18), date(2026, 11, 21), True),
        (date(2019, 11, 25), date(2026, 11, 21), False),
        (date(2026, 11, 20), date(2026, 11, 21), False),
        (date(2019, 12, 30), date(2026, 1, 1), True),
        (date(2025, 12, 30), date(2026, 1, 1), False),
        (date(2026, 1, 1), date(2026, 12, 31), False),
        (date(2020, 2, 29), date(2026, 3, 1), True),
        (date(2019, 2, 28), date(2028, 2, 29), True),
    ],
)
def test_this_week_is_three_days_either_side_in_an_earlier_year(app, played_on, today, remembered):
    quick(played_on=played_on)
    assert bool(memories.this_week(today)) == remembered


def test_this_week_leaves_out_rough_dates_and_the_bin_and_prefers_a_note(app):
    new_year = date(2026, 1, 2)
    on_paper(date(1990, 1, 1), note="Some time that year", precision="year")
    on_paper(date(1991, 1, 1), note="Some time that month", precision="month")
    bin_game(on_paper(date(1992, 1, 1), note="Binned"))
    assert memories.this_week(new_year) is None
    on_paper(date(2001, 1, 1))
    noted = on_paper(date(2019, 1, 1), note="Snowed in")
    assert memories.this_week(new_year).saved.id == noted


def test_home_tells_of_this_week_and_of_the_records_that_still_stand(tablet):
    on_paper(TODAY.replace(year=2016), note="Snowed in")
    quick(hands=(0, 30))
    page = tablet.home()
    assert "This week in 2016 Ed won Runs and Sets with 0. Still a record: best game," in page
    assert "and closest finish. “Snowed in”" in page
    assert "worst" not in page
    assert f"Lately {day(YESTERDAY)} Ann won Runs and Sets by 30" in page


def test_a_shared_win_is_by_no_margin_on_home_as_in_the_records(tablet):
    stored_game(FOUR[:3], [[0, 9, 20], [9, 0, 23]], played_on=YESTERDAY, finish=True)
    assert tablet.home().endswith("Ann and Bob won Runs and Sets")
    assert f"Closest finish Ann and Bob · first on {day(YESTERDAY)} a tie" in words(tablet.get("/records"))
