from itertools import accumulate, pairwise

import pypdfium2
import pytest
from helpers import EIGHT, RUNS, score, stored_game, worked_game

from scorekeeper.paper.charts import LABEL_GAP, TOP, chart
from scorekeeper.paper.documents import game_sheet
from scorekeeper.paper.printer import printer
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.table import Seating
from scorekeeper.store.saved import get_game


def drawn(names, rounds, *more):
    names = dict(enumerate(names, 1))
    moves = [score(number, hands) for number, hands in enumerate(rounds, 1)]
    return chart(replay(RUNS, Seating(seats=tuple(names), dealer=1), [*moves, *more]), names)


def test_each_line_hangs_below_the_top_by_its_distance_from_the_leader():
    names, rounds = worked_game(1)
    totals = {name: [0, *accumulate(hands)] for name, *hands in zip(names, *rounds, strict=True)}
    lead = list(map(min, *totals.values()))
    behind = {name: [a - b for a, b in zip(totals[name], lead, strict=True)] for name in names}
    race = drawn(names, rounds)
    scale = (race.bottom - TOP) / max(map(max, behind.values()))
    for line in race.lines:
        depths = [int(point.split(",")[1]) - TOP for point in line.points.split()]
        assert depths == pytest.approx([scale * each for each in behind[line.label]], abs=1)
    assert [f"{line.label}{line.gap}" for line in race.lines] == ["Cy", "Ann+10", "Di+16", "Bob+50"]


def test_twelve_who_are_level_have_labels_that_keep_apart_and_tell_them_apart():
    race = drawn([*EIGHT, *(f"Wolfeschlegelstein{n}" for n in "abcd")], [[5] * 12] * 2)
    heights = sorted(line.label_y for line in race.lines)
    assert min(below - above for above, below in pairwise(heights)) >= LABEL_GAP
    assert TOP <= heights[0] < heights[-1] <= race.bottom
    assert len({line.label for line in race.lines}) == 12
    assert race.lines[0].label == "G. U. Robert"


def test_names_that_would_be_shortened_alike_are_given_in_full():
    names = ["Grandma Wolfeschlegel", "Grandpa Wolfeschlegel"]
    assert [line.label for line in drawn(names, [[0, 5]] * 2).lines] == names


def test_a_printed_line_is_named_in_one_piece_so_that_hebrew_runs_the_right_way(app):
    game = stored_game(["דוד המלך", "Ann"], [[0, 5]] * 2, finish=True)
    with pypdfium2.PdfDocument(printer.pdf(game_sheet(get_game(game)).html("a4"))) as document:
        text = document[0].get_textpage()
        letters = [(text.get_text_range(n, 1), text.get_charbox(n)) for n in range(text.count_chars())]
    lowest = {letter: box[0] for letter, box in sorted(letters, key=lambda each: -each[1][1])}
    assert lowest["ך"] < lowest["מ"] < lowest["ו"]


def test_the_line_of_someone_who_left_stops_where_they_did():
    race = drawn("ABC", [[0, 5, 9]], m.Leave(round=2, seat=2), score(2, [0, None, 9]))
    assert [(line.gap, line.end_x == race.right) for line in race.lines][1:] == [
        ("+18", True),
        ("left", False),
    ]


def test_one_round_is_no_race():
    assert drawn("AB", [[0, 5]]) is None
