"""The history as CSV, and back again."""

import csv
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from helpers import CASES, DAY, MAY_I, app_for, stop, stored_game, worked_game
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from random_rules import rule_sets
from sheets import planned, stopped

from scorekeeper.history.games import finished_ids
from scorekeeper.rummy import Refused
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.check import check
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.rules import Bonus, Buys, Pot
from scorekeeper.rummy.rules_file import preset, read_rules
from scorekeeper.rummy.table import Seating
from scorekeeper.rummy.words import can_be_seen, fold, tidy
from scorekeeper.rummy.written import WrittenGame, WrittenRound
from scorekeeper.spreadsheet.export import exported
from scorekeeper.store.bin import bin_game
from scorekeeper.store.games import describe_game
from scorekeeper.store.household import current_household
from scorekeeper.store.past import add_finished, finished, from_sheet
from scorekeeper.store.play import make_move
from scorekeeper.store.saved import get_game

HOUSE = read_rules((CASES / "house-rules.toml").read_bytes())
RULES = [MAY_I, preset("may-i").for_game("simple"), HOUSE.for_game("simple", HOUSE.pot), HOUSE.for_game()]
DATES = [(DAY, "day"), (DAY + timedelta(1), "day"), (date(1987, 1, 1), "year"), (date(1987, 1, 1), "month")]
AWKWARD = (
    "Ann|bob|Zoë|Date|Note|Total|1|=x|'=x|-|?|+1|@home|Nobody|out|Player: A|A;B|Left|Cy's score|Pot|R|2 sets"
    "|Winner|Who|Score|1987|Hand 1|Game 2|Seat|May 1987|2020-01-01|H2|Spiel 1"
)
LINES = st.text(max_size=20).map(tidy)
NAMES = st.sampled_from(AWKWARD.split("|")) | LINES.filter(can_be_seen)
NOTES = st.sampled_from(["", "=1+1", "-", "Total", "'@", 'a "b", 1,2,3']) | LINES


def rows(what):
    return list(csv.reader(exported(what).decode("utf-8-sig").splitlines()))


def history():
    return [
        (
            saved.when,
            saved.note,
            saved.game.rules,
            [saved.names[seat] for seat in saved.game.table.order],
            [{saved.names[seat]: buys for seat, buys in r.buys.items()} for r in saved.game.table.scored],
            {
                saved.names[s]: (t, saved.game.places.get(s), saved.game.go_outs(s))
                for s, t in saved.game.totals.items()
            },
        )
        for saved in map(get_game, finished_ids())
    ]


def in_a_new_household(work):
    with TemporaryDirectory() as folder:
        app = app_for(Path(folder))
        try:
            with app.app_context():
                return work(Path(folder))
        finally:
            stop(app)


def brought_back(content, look=history):
    def work(_):
        plan = planned(content, rules=None)
        assert stopped(plan) == ""
        plan.carry_out(current_household(), "rounds.csv", lambda *_: None)
        return look()

    return in_a_new_household(work)


def random_move(dice, game, names):
    number, seat = game.current.number, dice.choice(game.table.order)
    if dice.random() < 0.45:
        playing = sorted(game.current.playing)
        out = dice.choice([*playing, None])
        hands = {
            s: dice.choice([0, 1, number, 10 * number, dice.randrange(200)]) for s in playing if s != out
        }
        held = {b.name: out for b in game.rules.bonuses if out and dice.random() < 0.3}
        missed = {s: dice.randrange(90) for s in game.table.order if s not in playing and dice.random() < 0.3}
        return m.Score(round=number, out=out, hands=hands, bonuses=held, missed=missed)
    newcomer = min(len(game.table.order) + 1, len(names))
    return dice.choice(
        [
            m.Join(round=number, seat=newcomer, after=seat, start=dice.choice([None, 0, 40, -5])),
            m.Adjust(round=dice.randint(1, number), seat=seat, points=dice.randint(-60, 60), note=names[1]),
            m.Finish(round=number),
            m.Reseat(round=number, order=tuple(dice.sample(game.table.order, len(game.table.order)))),
            *[m.Buy(round=number, seat=seat)] * 3,
            *(kind(round=number, seat=seat) for kind in (m.Leave, m.SitOut, m.ComeBack, m.Deal, m.TakeBack)),
        ]
    )


def played_here(dice, rules, names, day, note):
    seating, moves = Seating(seats=tuple(range(1, dice.randint(2, len(names)) + 1)), dealer=1), []
    seating = seating.model_copy(update={"counts_buys": not rules.buys_are_free or dice.random() < 0.5})
    while (game := replay(rules, seating, moves)).current:
        move = random_move(dice, game, names)
        try:
            check(game, move, names)
        except Refused:
            continue
        moves.append(move)
    return finished(game, moves, {seat: names[seat] for seat in game.table.order}, day, note)


def from_paper(dice, rules, names, day, note):
    hands = dice.choice([[None], [None, 0, 5, 30], [0, 0, 12]])
    rounds = [
        WrittenRound({seat: dice.choice(hands) for seat in names})
        for _ in range(dice.randint(1, len(rules.rounds)))
    ]
    for round in rounds:
        round.zero_went_out()
    totals = {seat: dice.randrange(180, 183) for seat in names}
    return from_sheet(WrittenGame(rules, day, names, rounds, note, totals))


def any_rules(dice, own):
    rules = dice.choice([*RULES, own, own.model_copy(update={"name": "May I"})])
    return rules if rules in RULES else rules.for_game(dice.choice(["", *rules.countings]), rules.pot)


def everything():
    return history(), exported("results"), exported("rounds")


def test_an_export_imports_into_an_empty_household_as_the_same_games(request):
    # Shrinking would take minutes, with two new databases for each try.
    @settings(max_examples=400 if request.config.getoption("--long") else 12, phases=[Phase.generate])
    @given(st.integers(), st.lists(NAMES, min_size=3, max_size=7, unique_by=fold), NOTES, rule_sets)
    def round_trip(seed, people, note, own):
        def work(_):
            dice = Random(seed)
            for _ in range(dice.choice([1, 2, 6, 10])):
                names = dict(enumerate(dice.sample(people, dice.randint(2, len(people))), 1))
                make = dice.choice([played_here, played_here, played_here, from_paper])
                day, precision = dice.choice(DATES)
                add_finished(
                    [replace(make(dice, any_rules(dice, own), names, day, note), precision=precision)]
                )
            return everything()

        before = in_a_new_household(work)
        assert brought_back(before[-1], everything) == before

    round_trip()


def test_a_tied_games_spare_cent_stays_with_whoever_sat_first(app):
    stored_game(["Ann", "Bob", "Cy"], [[0, 1, 2]], finish=True)
    stored_game(["Bob", "Ann", "Cy"], [[0, 5, 9], [5, 0, 9]], finish=True)
    assert [row[3::5] for row in rows("results")[-3:]] == [["Bob", "8"], ["Ann", "7"], ["Cy", "-15"]]
    assert brought_back(exported("rounds"), lambda: exported("results")) == exported("results")


def test_buys_that_cost_money_come_back_with_it(app):
    game_id = stored_game(["Ann", "Bob"], rules=MAY_I.model_copy(update={"pot": Pot(), "buys": Buys(cost=5)}))
    for move in (m.Buy(round=1, seat=2), m.Score(round=1, out=1, hands={2: 9}), m.Finish(round=2)):
        make_move(game_id, move)
    assert [row[-2:] for row in rows("results")[1:]] == [["0", "20"], ["1", "-20"]]
    assert brought_back(exported("rounds"), lambda: exported("results")) == exported("results")


@pytest.mark.parametrize("damage", [(b'""deal"": 10', b'""deal"": 999999'), (b'""rounds""', b'""turns""')])
def test_rules_in_full_that_were_tampered_with_are_refused(app, damage):
    stored_game(rounds=[[0, 1, 2, 3]], rules=MAY_I.model_copy(update={"deal": 10}), finish=True)
    assert "these rules have been changed" in stopped(planned(exported("rounds").replace(*damage)))


def test_the_oddest_names_come_back(app):
    stored_game(
        ["?\U0001bbc4\U00065aea", "\U0009b148\U000ebdb6ûC\U0005c780", "🃏🃏"], [[0, 1, 2]], finish=True
    )
    assert brought_back(exported("rounds")) == history()


def test_a_bonus_that_several_hold_comes_back(app):
    rules = MAY_I.model_copy(update={"bonuses": (Bonus(name="Slip", points=25, several=True),)})
    game_id = stored_game(["Ann", "Bob", "Cy"], rules=rules)
    make_move(game_id, m.Score(round=1, out=1, hands={2: 9, 3: 5}, bonuses={"Slip": (2, 3)}))
    make_move(game_id, m.Finish(round=2))
    assert brought_back(exported("rounds"))[0][-1] == {"Ann": (0, 1, 1), "Bob": (34, 3, 0), "Cy": (30, 2, 0)}


def test_a_bonus_keeps_its_worth_after_the_house_rules_change(app):
    old = HOUSE.model_copy(update={"bonuses": (Bonus(name="Exact cut", points=-25),)}).for_game()
    game_id = stored_game(["Ann", "Bob"], rules=old)
    make_move(game_id, m.Score(round=1, out=1, hands={2: 9}, bonuses={"Exact cut": 2}))
    make_move(game_id, m.Finish(round=2))
    assert brought_back(exported("rounds"))[0][-1] == {"Ann": (0, 2, 1), "Bob": (-16, 1, 0)}


@pytest.mark.parametrize(
    "rounds", [[[0, n, 9] for n in (1, 2, 3, 4)], [[0, 10 * n, 7 * n] for n in (1, 2, 3, 4)]]
)
def test_hands_that_look_like_a_counter_or_running_totals_come_back(app, rounds):
    stored_game(["Ann", "Bob", "Cy"], rounds, finish=True)
    assert brought_back(exported("rounds")) == history()


def test_results_have_a_row_for_each_player_and_leave_the_unknown_empty(app):
    stored_game(*worked_game(3))
    gaps = [WrittenRound({1: None, 2: None}, out_known=False)]
    add_finished(
        [from_sheet(WrittenGame(MAY_I, date(1999, 1, 2), {1: "Ann", 2: "Zoë"}, gaps, "", {1: 9, 2: -4}))]
    )
    assert exported("results").decode() == (
        "\ufeffdate,game,rules,player,total,place,went_out,buys,net_cents\r\n"
        "1999-01-02,1,May I,Ann,9,2,,,\r\n"
        "1999-01-02,1,May I,Zoë,-4,1,,,\r\n"
        "2026-11-21,2,Runs and Sets,Ann,64,1,4,0,0\r\n"
        "2026-11-21,2,Runs and Sets,Di,97,2,3,0,0\r\n"
    )


def test_only_finished_games_are_exported(app):
    stored_game(rounds=[[0, 1, 2, 3]])
    make_move(stored_game(rounds=[[0, 1, 2, 3]]), m.Abandon(round=2))
    bin_game(stored_game(*worked_game(1)))
    assert len(rows("rounds")) == len(rows("results")) == 1


@pytest.mark.parametrize("what", ["rounds", "results"])
def test_no_name_or_note_can_be_taken_for_a_formula(app, what):
    describe_game(stored_game(["=A1", "+Bob", "-Cy", "@Di"], [[0, 1, 2, 3]], MAY_I, finish=True), DAY, "=1+1")
    cells = [cell for row in rows(what) for cell in row]
    assert "'=A1" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize("text", ["a;=1+1", 'a;"=1+1', "a; +1", "a;'=1;@b", "=1;-2"])
def test_text_stays_text_where_a_spreadsheet_splits_on_semicolons(app, text):
    describe_game(stored_game([text, "Bob"], [[0, 1]], MAY_I, finish=True), DAY, text)
    for what in ("rounds", "results"):
        cells = [
            cell for row in csv.reader(exported(what).decode().splitlines(), delimiter=";") for cell in row
        ]
        assert not [cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))]
    assert brought_back(exported("rounds")) == history()


def test_settings_offers_both_as_downloads(tablet):
    stored_game(*worked_game(1))
    for what in ("rounds", "results"):
        assert f"/export/{what}.csv" in tablet.get("/settings").text
        response = tablet.get(f"/export/{what}.csv")
        assert (response.mimetype, response.data) == ("text/csv", exported(what))
        assert response.headers["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize("format", ["0002", "0003", "0004", "0005", "0007"])
def test_a_released_export_gives_its_results_in_an_empty_household(format):
    folder = CASES.with_name("formats") / format
    results = brought_back((folder / "rounds.csv").read_bytes(), lambda: exported("results"))
    assert results == (folder / "results.csv").read_bytes()


def test_the_results_are_refused_for_the_export_that_does_come_back(app):
    stored_game(*worked_game(1))
    assert "Import the file from Export rounds instead." in stopped(planned(exported("results")))
