"""Going out can be worth points, with no tap."""

import pytest
from helpers import CASES, score

from scorekeeper.rummy import Refused
from scorekeeper.rummy.limits import cautions
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.results import kind_key
from scorekeeper.rummy.rules import Bonus
from scorekeeper.rummy.rules_file import preset, read_rules
from scorekeeper.rummy.table import Seating
from scorekeeper.rummy.telling import written

FILE = (CASES / "out-points.toml").read_bytes()
RED_ACES = read_rules(FILE)
THREE = Seating(seats=(1, 2, 3), dealer=1)


def test_going_out_scores_the_games_points_or_the_rounds_own():
    rounds = [[22, 0, 41], [0, 37, 18], [53, 9, 0]]
    game = replay(RED_ACES, THREE, [score(number, hands) for number, hands in enumerate(rounds, 1)])
    assert game.totals == {1: 50, 2: 21, 3: 19}
    assert [written(row[3]) for row in game.rows] == ["41", "18", "out −40"]


def test_a_round_may_give_nothing_for_going_out():
    rules = read_rules(FILE.replace(b'"2 sets"', b'"2 sets", out_points = 0'))
    assert written(replay(rules, THREE, [score(1, [0, 5, 5])]).rows[0][1]) == "out"


def test_they_are_not_multiplied_and_a_bonus_is_added_to_them():
    bonuses = Bonus(name="Blitz", others_times=2), Bonus(name="Cut", points=-50)
    move = score(1, [0, 5, 7]).model_copy(update={"bonuses": {"Blitz": 1, "Cut": 1}})
    game = replay(RED_ACES.model_copy(update={"bonuses": bonuses}), THREE, [move])
    assert [written(cell) for cell in game.rows[0].values()] == ["out −75*", "10*", "14*"]


def test_such_games_have_records_of_their_own_and_other_games_keep_theirs():
    other_last_round = read_rules(FILE.replace(b"-40", b"-50"))
    without = read_rules(FILE.replace(b"-25", b"0").replace(b"-40", b"0"))
    assert len({kind_key(rules, 3) for rules in (RED_ACES, other_last_round, without)}) == 3
    assert kind_key(RED_ACES, 2) == kind_key(other_last_round, 2)
    assert kind_key(preset("may-i"), 7) == "e2d6adfda283"


def test_a_missing_minus_is_queried_and_too_many_points_are_refused():
    assert "put -25" in " ".join(cautions(read_rules(FILE.replace(b"-25", b"25"))))
    with pytest.raises(Refused, match="number 3, out_points: Must be from −999 to 999"):
        read_rules(FILE.replace(b"-40", b"-4000"))
