from collections import defaultdict
from contextlib import suppress
from itertools import pairwise
from random import Random

from evenings import any_move
from helpers import CASES, RUNS
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rummy import Refused
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.check import check
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.rules import Pot
from scorekeeper.rummy.rules_file import read_rules
from scorekeeper.rummy.table import Seating
from scorekeeper.store.saved import MOVES

COTTAGE = read_rules((CASES / "house-rules.toml").read_bytes())
NAMES = defaultdict(lambda: "Ann")


@st.composite
def evenings(draw):
    """Every state of a random game, with the moves that led to it."""
    pot = Pot(ante=draw(st.integers(0, 30)), go_out=draw(st.integers(0, 20)))
    rules = draw(st.sampled_from([RUNS, COTTAGE])).for_game(pot=pot)
    seating = Seating(seats=tuple(range(1, draw(st.integers(2, 6)) + 1)), dealer=1)
    dice, states = Random(draw(st.integers())), [([], replay(rules, seating, []))]
    for _ in range(35):
        moves, game = states[-1]
        with suppress(Refused):
            check(game, move := any_move(dice, game), NAMES)
            states.append(([*moves, move], replay(rules, seating, [*moves, move])))
    return states


def shown(game):
    table = game.table
    return table.status, table.order, table.rounds, game.rows, game.totals, game.places, game.money


@given(evenings())
def test_the_pot_is_never_negative_and_money_sums_to_zero(states):
    for _, game in states:
        assert game.money.pot >= 0
        assert all(paid >= 0 for paid in game.money.go_outs.values())
        assert sum(game.money.net.values()) == (-game.money.pot if game.current else 0)


@given(evenings())
def test_undo_restores_the_state_before_and_redo_the_state_after(states):
    for (_, before), (moves, after) in pairwise(states):
        if not isinstance(last := moves[-1], m.Undo | m.Redo):
            undone = [*moves, m.Undo(target=last.id)]
            assert shown(replay(after.rules, after.seating, undone)) == shown(before)
            assert shown(replay(after.rules, after.seating, [*undone, m.Redo(target=last.id)])) == shown(
                after
            )


@given(evenings())
def test_someone_who_is_playing_deals_and_only_those_present_have_places(states):
    for _, game in states:
        assert not game.current or game.current.dealer in game.current.playing
        assert not set(game.places) & set(game.table.left)
        assert bool(game.winners) == (game.table.status == "finished")


@given(evenings())
def test_moves_come_back_from_json_as_they_were(states):
    moves, _ = states[-1]
    assert MOVES.validate_json(MOVES.dump_json(moves)) == moves
