import re
from datetime import date, datetime, timedelta

import pytest
from helpers import FOUR, MAY_I, RUNS, stored_game, words, worked_game

from scorekeeper.history import memories
from scorekeeper.rummy.rules import Pot, RoundRule
from scorekeeper.rummy.rules_file import preset
from scorekeeper.rummy.written import WrittenGame, WrittenRound
from scorekeeper.store import players
from scorekeeper.store.bin import bin_game
from scorekeeper.store.past import add_finished, from_sheet
from scorekeeper.store.rule_sets import save_rule_set
from scorekeeper.store.saved import evening_of, get_game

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


def offered(tablet):
    """Where "Same as last time" posts, if Home has it."""
    form = re.search(
        r'<form[^>]* action="([^"]*)"(?:(?!</form>).)*Same as last time', tablet.get("/").text, re.S
    )
    return form and form[1]


def same_as_last_time(tablet, address=None):
    return get_game(tablet.send(address or offered(tablet)).location.rpartition("/")[2])


def test_one_tap_starts_the_usual_evening_with_the_dealer_that_home_named(tablet):
    rules = preset("runs-and-sets").for_game(pot=STAKES)
    stored_game(*worked_game(1), rules, YESTERDAY)
    assert "Runs and Sets, for the pot Ann Bob Cy Di Di deals" in words(tablet.get("/"))
    again = same_as_last_time(tablet)
    assert (list(again.names.values()), again.game.rules, again.played_on) == (FOUR, rules, TODAY)
    assert again.names[again.game.current.dealer] == "Di"


@pytest.mark.parametrize("play", [quick, lambda: on_paper(YESTERDAY)], ids=["here", "on paper"])
def test_once_it_is_started_home_offers_to_carry_on_and_a_second_tap_finds_the_same_game(tablet, play):
    play()
    address = offered(tablet)
    again = same_as_last_time(tablet, address)
    assert same_as_last_time(tablet, address).id == again.id
    assert offered(tablet) is None
    assert f'href="/games/{again.id}"' in tablet.get("/").text
    bin_game(again.id, True)
    assert offered(tablet) == address


def test_a_binned_game_an_old_sheet_and_a_mistyped_year_are_not_last_time(tablet):
    usual = quick()
    bin_game(quick(["Cy", "Di"], played_on=TODAY), True)
    on_paper(date(1987, 5, 1))
    on_paper(TODAY + timedelta(400))
    assert usual in offered(tablet)


def test_a_game_that_was_never_finished_does_not_stand_in_the_way(tablet):
    usual = quick()
    stored_game(played_on=TODAY)
    assert usual in offered(tablet)
    assert words(tablet.get("/")).count("New game") == 1


def test_after_an_imported_game_the_real_rules_are_played_with_its_counting(tablet):
    quick(played_on=date(2020, 1, 1))
    simple = preset("may-i").for_game("simple")
    on_paper(YESTERDAY, simple.model_copy(update={"rounds": (*simple.rounds, RoundRule(contract="extra"))}))
    again = same_as_last_time(tablet)
    assert (list(again.names.values()), again.game.rules, again.rule_set) == (["Ed", "Flo"], simple, "may-i")
    assert not again.game.seating.on_paper


def test_after_a_paper_game_the_house_rules_are_played_as_they_are_now_for_its_stakes(tablet):
    then = preset("runs-and-sets").model_copy(update={"name": "Cottage"})
    on_paper(YESTERDAY, then.for_game(pot=STAKES))
    save_rule_set("cottage", then.model_copy(update={"deal": 12}))
    again = same_as_last_time(tablet)
    assert (again.game.rules.deal, again.game.rules.pot, again.rule_set) == (12, STAKES, "cottage")


def test_a_paper_game_whose_rules_have_been_deleted_can_still_be_played_again(tablet):
    on_paper(YESTERDAY, MAY_I.model_copy(update={"name": "Cottage"}))
    assert same_as_last_time(tablet).game.rules.name == "Cottage"


def test_a_retired_player_is_not_dealt_in(tablet):
    quick()
    players.retire_player(1, True)
    assert offered(tablet) is None
    assert "New game" in words(tablet.get("/"))


@pytest.mark.parametrize(
    ("winners", "today", "story"),
    [
        ("AAB", date(2025, 11, 21), "Bob is 1 win behind Ann, with 40 days to go."),
        ("AB", date(2025, 12, 30), "Ann and Bob are level, with 1 day to go."),
        ("AAABC", date(2025, 12, 31), "Ann leads by 2 wins, on the last day."),
        ("B", date(2025, 12, 29), "Bob leads by 1 win, with 2 days to go."),
        ("AAB", date(2026, 1, 1), "Ann was champion. Nobody has won yet this year."),
    ],
)
def test_most_wins_this_year_is_told_in_a_line(app, winners, today, story):
    quick(played_on=date(2024, 12, 31))
    quick(played_on=date(2091, 1, 1))
    for winner in winners:
        quick(FOUR[:3], [0 if name[0] == winner else 9 for name in FOUR[:3]], date(2025, 1, 1))
    race = memories.race(today)
    assert (race.year, race.story) == (2025, story)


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
    bin_game(on_paper(date(1992, 1, 1), note="Binned"), True)
    assert memories.this_week(new_year) is None
    on_paper(date(2001, 1, 1))
    noted = on_paper(date(2019, 1, 1), note="Snowed in")
    assert memories.this_week(new_year).saved.id == noted


def test_home_tells_of_this_week_and_of_the_records_that_still_stand(tablet):
    on_paper(TODAY.replace(year=2016), note="Snowed in")
    quick(hands=(0, 30))
    page = words(tablet.get("/"))
    assert "This week in 2016 Ed won Runs and Sets with 0. Still a record: best game," in page
    assert "and closest finish. “Snowed in”" in page
    assert "worst" not in page
    assert "Lately Ann won Runs and Sets by 30 Ahead of Bob Yesterday" in page


def test_a_shared_win_is_by_no_margin_on_home_as_in_the_records(tablet):
    stored_game(FOUR[:3], [[0, 9, 20], [9, 0, 23]], played_on=YESTERDAY, finish=True)
    assert "Ann and Bob won Runs and Sets Ahead of Cy" in words(tablet.get("/"))
    assert "Closest finish a tie" in words(tablet.get("/records"))


@pytest.mark.parametrize(
    ("played_on", "precision", "said"),
    [
        (date(2026, 1, 9), "day", "Today"),
        (date(2026, 1, 3), "day", "Saturday"),
        (date(2026, 1, 2), "day", "Jan 2"),
        (date(2026, 1, 10), "day", "Jan 10"),
        (date(2025, 11, 8), "day", "Nov 8, 2025"),
        (date(2026, 1, 1), "month", "January 2026"),
        (date(2026, 1, 1), "year", "2026"),
    ],
)
def test_a_late_result_is_dated_briefly_and_only_as_far_as_is_known(app, played_on, precision, said):
    on_paper(played_on, precision=precision)
    assert memories.lately(1)[0].when(date(2026, 1, 9)) == said
