"""A move may be sent any number of times."""

from random import Random

import pytest
from evenings import any_move
from helpers import FOUR, stored_game
from tablets import waiting

from scorekeeper.store.saved import get_game


@pytest.mark.parametrize("seed", range(4))
def test_a_repeated_move_changes_nothing(tablet, seed):
    dice, game_id, sent = Random(seed), stored_game(FOUR), []
    for turn in range(30):
        before = get_game(game_id)
        entry = any_move(dice, before.game).model_dump() | {"name": f"Guest {turn}"}
        if entry["kind"] == "join":
            entry["seat"] = entry["seat"] or max(before.names) + 1
        game = waiting(game_id, tablet.seen(game_id), entry)
        if not tablet.hand_over(game).json["refusal"]:
            sent.append(game)
        before = get_game(game_id)
        for again in dice.sample(sent, min(2, len(sent))):
            assert not tablet.hand_over(again).json["two_ways"]
            assert (get_game(game_id).moves, get_game(game_id).names) == (before.moves, before.names)
    assert len(sent) > 5
