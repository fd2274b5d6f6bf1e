"""What lasts only for the evening: the guests' link, their hands, and reopening a finished game."""

from datetime import UTC, datetime, timedelta

import pytest
from helpers import FOUR, RUNS, score, stored_game
from tablets import new_copy, waiting

from scorekeeper.rummy import Refused
from scorekeeper.rummy import moves as m
from scorekeeper.store import play
from scorekeeper.store.bin import bin_game, put_game_back
from scorekeeper.store.db import Missing
from scorekeeper.store.play import guest_game_id, send_hand
from scorekeeper.store.saved import get_game


@pytest.fixture
def game(app):
    return stored_game(rounds=[[0, 1, 2, 3]])


@pytest.fixture
def rematch(tablet, game):
    def start():
        tablet.hand_over(waiting("again", new_copy(FOUR, RUNS, rematch_of=game)))
        return "again"

    return start


def undo(game):
    return play.make_move(game, m.Undo(target=get_game(game).game.done[-1].id))


def redo(game):
    return play.make_move(game, m.Redo(target=get_game(game).game.undone[-1].id))


def end_long_ago(monkeypatch, game, ending, hours=72):
    with monkeypatch.context() as patch:
        patch.setattr(play, "now", lambda: datetime.now(UTC) - timedelta(hours=hours))
        return play.make_move(game, ending)


def assert_replaced(link, game):
    with pytest.raises(Missing):
        guest_game_id(link)
    assert guest_game_id(get_game(game).guest_link) == game


def test_a_game_out_of_the_bin_has_a_new_link(game):
    link = get_game(game).guest_link
    bin_game(game)
    put_game_back(game)
    assert_replaced(link, game)


def test_undoing_an_old_end_does_not_revive_a_dead_link(game, monkeypatch):
    link = end_long_ago(monkeypatch, game, m.Abandon(round=2)).guest_link
    undo(game)
    assert_replaced(link, game)


def test_the_next_evenings_rematch_has_a_link_of_its_own(game, rematch, monkeypatch):
    link = end_long_ago(monkeypatch, game, m.Finish(round=2), hours=22).guest_link
    assert_replaced(link, rematch())


def test_undoing_tonights_end_keeps_the_guests(game):
    link = play.make_move(game, m.Finish(round=2)).guest_link
    undo(game)
    assert guest_game_id(link) == game


def test_a_game_reopened_after_its_rematch_has_a_link_of_its_own(game, rematch):
    link = play.make_move(game, m.Finish(round=2)).guest_link
    again = rematch()
    assert (guest_game_id(undo(game).guest_link), guest_game_id(link)) == (game, again)
    bin_game(again)
    assert_replaced(link, game)


def test_undo_and_redo_keep_the_hands_that_were_sent_and_a_misdeal_drops_them(game):
    send_hand(game, 2, 3, ("K",), "2")
    assert (undo(game).sent_hands, redo(game).sent_hands) == ({}, {3: ("K",)})
    assert play.make_move(game, score(2, [0, 1, 10, 3])).sent_hands == {}
    assert undo(game).sent_hands == {3: ("K",)}
    assert play.make_move(game, m.Misdeal(round=2)).sent_hands == {}
    assert undo(game).sent_hands == get_game(game).sent_hands == {3: ("K",)}


def test_an_old_game_is_not_reopened_but_a_correction_to_it_is_undone(game, monkeypatch):
    saved = end_long_ago(monkeypatch, game, m.Finish(round=2))
    with pytest.raises(Refused, match="too long ago"):
        undo(game)
    fix = m.Correct(round=1, out=1, hands={2: 9, 3: 2, 4: 3}, replaces=saved.moves[0].id)
    assert (play.make_move(game, fix).game.totals[2], undo(game).game.totals[2]) == (9, 1)
