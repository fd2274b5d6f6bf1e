"""What the import shares with “Add a past game”."""

from datetime import date

import pytest

from scorekeeper.rummy import Refused
from scorekeeper.rummy.dates import rough_date
from scorekeeper.rummy.doubts import only_rise
from scorekeeper.rummy.written import hands_from_running_totals


@pytest.mark.parametrize(
    ("texts", "day", "precision"),
    [
        (["1987", " 1987 "], date(1987, 1, 1), "year"),
        (["July 1987", "1987-07", "7/1987", "jul. 1987", "July, 1987", "07.1987"], date(1987, 7, 1), "month"),
        (["July 4, 1987", "1987-07-04", "4 July 1987", "1987/7/4"], date(1987, 7, 4), "day"),
        (["25/12/1987", "12/25/1987", "25.12.87"], date(1987, 12, 25), "day"),
        (["7/7/1987"], date(1987, 7, 7), "day"),
    ],
)
def test_a_date_is_as_exact_as_it_was_written(texts, day, precision):
    assert {rough_date(text) for text in texts} == {(day, precision)}


def test_a_date_that_reads_two_ways_is_refused():
    with pytest.raises(Refused, match="could be July 4, 1987 or April 7, 1987"):
        rough_date("4/7/1987")


@pytest.mark.parametrize(
    "text", ["", "soon", "July 4", "4/7", "87", "1066", "19877", "1987-13", "1987-02-30", "July 4-6, 1987"]
)
def test_what_is_no_date_or_has_no_year_is_refused(text):
    with pytest.raises(Refused, match=r"^Give the date"):
        rough_date(text)


def test_running_totals_are_told_from_hands():
    totals = [[0, 30, 35, 35, 35, 60, 60], [25, 25, None, 70, 90, 90, 115], [40, 58, 58, 80, 95, 99, 130]]
    hands = [[0, 30, 5, 0, 0, 25, 0], [25, 0, None, 9, 20, 0, 25], [40, 18, 0, 22, 15, 4, 31]]
    rising = [
        only_rise([dict(enumerate(row)) for row in zip(*each, strict=True)]) for each in (totals, hands)
    ]
    assert rising == [True, False]


@pytest.mark.parametrize(
    ("totals", "hands"),
    [
        ([0, 30, 35, 35, 60], [0, 30, 5, 0, 25]),
        ([10, None, 35, 40], [10, None, None, 5]),
        ([10, 0, 35], [10, 0, 25]),
        ([10, None, 0, 35], [10, None, 0, None]),
    ],
)
def test_hands_are_the_steps_between_totals(totals, hands):
    assert hands_from_running_totals(totals) == hands


def test_a_running_total_cannot_go_down():
    with pytest.raises(Refused, match="20 is less than the 30"):
        hands_from_running_totals([30, None, 20])


def test_a_year_that_is_too_late_is_told_the_last_one():
    with pytest.raises(Refused, match="from 1900 to 2200"):
        rough_date("2201")
