"""One transaction for each thing that a user does, whatever the session held before."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from helpers import FOUR, MAY_I, stored_game
from sqlalchemy import select

from scorekeeper.rummy import Refused
from scorekeeper.rummy import moves as m
from scorekeeper.store import db as database
from scorekeeper.store.db import Unavailable, db, reading, writing
from scorekeeper.store.models import GameRow, PlayerRow
from scorekeeper.store.play import make_move
from scorekeeper.store.players import all_players, rename_player
from scorekeeper.store.saved import get_game


@contextmanager
def another_program(app):
    with closing(
        sqlite3.connect(app.extensions["household"].database, timeout=0.05, isolation_level=None)
    ) as other:
        yield other


def names():
    return [player.name for player in all_players()]


def test_a_model_kept_from_before_does_not_hide_a_later_change(app):
    game = stored_game()
    kept = db.session.scalar(select(GameRow))
    with another_program(app) as other:
        other.execute("UPDATE games SET note = 'At the lake'")
    assert (get_game(game).note, kept.id) == ("At the lake", game)


def test_steps_inside_one_writing_block_see_each_other_and_fail_together(app):
    stored_game()
    with pytest.raises(Refused, match="already a player called Annie"), writing():
        rename_player(1, "Annie")
        assert names()[0] == "Annie"
        rename_player(2, "Annie")
    assert names() == FOUR


def test_a_change_to_a_model_is_saved_by_writing_and_not_by_reading(app):
    stored_game()
    with reading():
        db.session.get(PlayerRow, 1).name = "Lost"
        db.session.flush()
    with writing():
        db.session.get(PlayerRow, 2).name = "Kept"
    assert names() == ["Ann", "Kept", "Cy", "Di"]


def test_writing_cannot_begin_inside_reading(app):
    stored_game()
    with reading(), pytest.raises(RuntimeError, match="inside reading"):
        rename_player(1, "Annie")
    assert names() == FOUR


def test_a_commit_that_a_reader_holds_up_leaves_no_move_and_no_lock(app, monkeypatch):
    game, buy = stored_game(), m.Buy(round=1, seat=1)
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    db.engine.dispose()
    with another_program(app) as other:
        other.executescript("BEGIN; SELECT count(*) FROM moves")
        with pytest.raises(Unavailable, match="busy"):
            make_move(game, buy)
        other.execute("COMMIT")
        other.executescript("BEGIN EXCLUSIVE; COMMIT")
    assert get_game(game).moves == []
    assert make_move(game, buy).game.buys(1) == 1


def test_threads_with_their_own_context_lose_no_move(app):
    game = stored_game(rules=MAY_I)

    def buy(seat):
        with app.app_context():
            make_move(game, m.Buy(round=1, seat=seat))

    with ThreadPoolExecutor(4) as tablets:
        list(tablets.map(buy, [1, 2, 3, 4] * 3))
    assert [get_game(game).game.buys(seat) for seat in (1, 2, 3, 4)] == [3, 3, 3, 3]
