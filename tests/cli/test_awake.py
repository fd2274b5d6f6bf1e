"""The laptop stays awake for a game, and for nothing else."""

import queue
import time
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import wakepy
from click.testing import CliRunner
from helpers import score, stored_game

from scorekeeper import awake, serving
from scorekeeper.awake import ActivityWatcher
from scorekeeper.cli import main
from scorekeeper.rummy import moves as m
from scorekeeper.store.play import make_move


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(minutes=0, time=lambda: time.time() + 60 * clock.minutes)
    monkeypatch.setattr(awake, "time", clock)
    return clock


def needed_at(activity, clock, *minutes):
    return [activity.is_needed() for clock.minutes in minutes]


def test_it_stays_awake_for_an_hour_after_a_game_is_started_or_touched(app, clock):
    activity = ActivityWatcher(app)
    assert not activity.is_needed()
    game = stored_game()
    assert needed_at(activity, clock, 0, 59, 61) == [True, True, False]
    make_move(game, score(1, [0, 5, 10, 15]))
    assert needed_at(activity, clock, 62, 121, 123) == [True, True, False]


def test_after_a_game_it_waits_only_long_enough_for_a_rematch(app, clock):
    activity = ActivityWatcher(app)
    game = stored_game(rounds=[[0, 5, 10, 15]])
    assert activity.is_needed()
    make_move(game, m.Finish(round=2))
    assert needed_at(activity, clock, 1, 10, 12) == [True, True, False]


@pytest.mark.parametrize(("minutes", "needed"), [(30, True), (90, False)])
def test_a_restart_goes_by_the_games_latest_move(app, clock, minutes, needed):
    stored_game(rounds=[[0, 5, 10, 15]])
    clock.minutes = minutes
    assert ActivityWatcher(app).is_needed() == needed


def test_a_damaged_database_does_not_end_the_watch(app, clock):
    stored_game(rounds=[[0, 5, 10, 15]])
    activity = ActivityWatcher(app)
    app.extensions["household"].database.write_text("spoilt" * 100)
    assert needed_at(activity, clock, 1, 61) == [True, False]


@pytest.mark.parametrize(("flags", "expected"), [([], ["awake", "released"]), (["--allow-sleep"], [])])
def test_the_server_asks_the_system_unless_told_not_to(app, data_folder, clock, monkeypatch, flags, expected):
    stored_game(rounds=[[0, 5, 10, 15]])
    asked, heard = queue.Queue(), []

    @contextmanager
    def running(on_fail):
        asked.put("awake")
        yield
        asked.put("released")

    def an_evening():
        for clock.minutes in (0, 90):
            try:
                heard.append(asked.get(timeout=20 if expected else 0.2))
            except queue.Empty:
                return

    monkeypatch.setattr(wakepy.keep, "running", running)
    monkeypatch.setattr(awake, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(serving, "create_server", lambda *_, **__: SimpleNamespace(run=an_evening))
    monkeypatch.setattr(serving.signal, "signal", lambda *_: None)
    options = ["--host", "127.0.0.1", "--port", "0", "--no-browser", *flags]
    assert CliRunner().invoke(main, ["--data", str(data_folder), "serve", *options]).exit_code == 0
    assert heard == expected
