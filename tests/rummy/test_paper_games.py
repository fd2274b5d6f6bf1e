"""A sheet's own totals, its number of rounds, and a bonus that several players hold."""

from datetime import date

import pytest

from scorekeeper.rummy import Refused, telling
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.check import check
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.rules import Bonus
from scorekeeper.rummy.rules_file import preset
from scorekeeper.rummy.table import Seating
from scorekeeper.rummy.written import WrittenGame, WrittenRound

RULES = preset("may-i")
NAMES = {1: "Ann", 2: "Bob"}
FOUR_ROUNDS = [(0, 63), (70, 0), (0, 113), (60, 0)]


def sheet(hands, **totals):
    rounds = [WrittenRound(dict(zip(NAMES, each, strict=True))) for each in hands]
    for round in rounds:
        round.zero_went_out()
    written = {seat: totals[name] for seat, name in NAMES.items() if name in totals}
    game = WrittenGame(RULES, date(1987, 1, 1), NAMES, rounds, totals=written, totals_stand=bool(written))
    return replay(RULES, game.seating, game.moves())


def after(game, move):
    check(game, move, NAMES)
    return replay(game.rules, game.seating, [*game.done, move])


def mend(game, number, out, hands, **more):
    replaces = game.table.rounds[number - 1].score.id
    return after(game, m.Correct(round=number, replaces=replaces, out=out, hands=hands, **more))


def test_a_written_total_stands_when_a_hand_is_mended_and_a_sum_follows():
    game = sheet(FOUR_ROUNDS, Bob=146)
    assert telling.notes(game, NAMES) == ["Bob’s total is 146 as written; the rounds add up to 176."]
    game = mend(game, 1, 1, {2: 33}, totals_stand=True)
    assert (game.totals, game.winners, telling.notes(game, NAMES)) == ({1: 130, 2: 146}, [1], [])
    assert mend(game, 2, 2, {1: 75}, totals_stand=True).totals == {1: 135, 2: 146}


def test_a_correction_stored_by_an_earlier_release_still_moves_the_total():
    assert mend(sheet(FOUR_ROUNDS, Ann=130, Bob=146), 1, 1, {2: 33}).totals == {1: 130, 2: 116}


def test_the_family_can_go_by_the_rounds_instead():
    game = after(sheet(FOUR_ROUNDS, Bob=146), m.Totals(round=4, totals={}, rounds=4))
    assert (game.totals, len(game.running)) == ({1: 130, 2: 176}, 4)
    assert dict(telling.corrections(game, NAMES)) == {
        game.done[-1].id: "Totals: Bob from 146 to the sum of the rounds"
    }


def test_the_number_of_rounds_can_be_put_right_either_way():
    seven = sheet([*FOUR_ROUNDS, *[(None, None)] * 3], Ann=130, Bob=176)
    four = after(seven, m.Totals(round=7, totals={}, rounds=4))
    assert (four.rows, four.totals, four.go_outs(1)) == (sheet(FOUR_ROUNDS).rows, {1: 130, 2: 176}, 2)
    longer = after(sheet(FOUR_ROUNDS), m.Totals(round=4, totals={1: 300, 2: 200}, rounds=7))
    assert (len(longer.rows), longer.winners, longer.can_undo) == (7, [2], True)
    assert mend(longer, 6, 1, {2: 5}, totals_stand=True).rows[5][2].hand == 5


@pytest.mark.parametrize(
    ("rounds", "reason"), [(3, "Round 4 has hands in it"), (5, "Give Ann’s total"), (8, "from 1 to 7 rounds")]
)
def test_a_number_of_rounds_that_does_not_fit_is_refused(rounds, reason):
    with pytest.raises(Refused, match=reason):
        after(sheet(FOUR_ROUNDS), m.Totals(round=4, totals={}, rounds=rounds))


def test_undo_does_not_reopen_a_paper_game():
    game = sheet(FOUR_ROUNDS)
    with pytest.raises(Refused, match="can’t be reopened"):
        after(game, m.Undo(target=game.done[-1].id))


def test_several_players_hold_a_bonus_only_where_the_rules_allow():
    bonuses = (Bonus(name="Slip", points=25, several=True), Bonus(name="Cut", points=-50))
    game = replay(RULES.model_copy(update={"bonuses": bonuses}), Seating(seats=(1, 2)), [])
    both = after(game, m.Score(round=1, out=1, hands={2: 10}, bonuses={"Slip": (2, 1)}))
    assert both.totals == {1: 25, 2: 35}
    assert telling.notes(both, NAMES) == ["Round 1: Slip for Ann and Bob (+25)*"]
    for held, reason in (({"Cut": (1, 2)}, "Only one player"), ({"Slip": (1, 3)}, "not playing")):
        with pytest.raises(Refused, match=reason):
            after(game, m.Score(round=1, out=1, hands={2: 10}, bonuses=held))
