"""Restores and backups, with a wrong clock, a damaged or missing file, and moves arriving meanwhile."""

import sqlite3
import threading
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from helpers import JSON, app_for, stop, stored_game, words, worked_game
from tablets import waiting

from scorekeeper.backups import making as backups
from scorekeeper.backups import restoring
from scorekeeper.backups.describing import contents
from scorekeeper.backups.making import all_backups, back_up_first, backups_in, copy_database, latest_good
from scorekeeper.backups.restoring import restore
from scorekeeper.history.games import finished_ids
from scorekeeper.rummy import Refused
from scorekeeper.store import db as database
from scorekeeper.store.saved import get_game


@pytest.fixture
def household(app):
    return app.extensions["household"]


@pytest.fixture
def back_up_at(household, monkeypatch):
    def back_up(when, reason="game"):
        clock = type("Clock", (datetime,), {"now": staticmethod(lambda: when)})
        monkeypatch.setattr(backups, "datetime", clock)
        return back_up_first(household, reason)

    return back_up


def test_a_clock_set_back_thins_no_new_backup(household, back_up_at):
    for day in range(1, 16):
        last_right = back_up_at(datetime(2026, 12, day))
    # As on a computer with no battery, which starts at the same moment every time.
    wrong = [back_up_at(datetime(1970, 1, 1, 0, minute)) for _ in range(2) for minute in range(6)]
    assert backups_in(household.backups)[:10] == wrong[::-1][:10]
    assert latest_good(all_backups(household)) == wrong[-1]
    mended = back_up_at(datetime(2026, 12, 20))
    assert latest_good(all_backups(household)) == mended
    assert last_right.path.exists()


def test_labelled_backups_outlast_many_games_and_each_other(household, back_up_at):
    start = datetime(2026, 12, 1)
    reasons = ["merge", "takeback", "bin", *["restore"] * 6, *["game"] * 12]
    for minute, reason in enumerate(reasons):
        back_up_at(start + timedelta(minutes=minute), reason)
    assert [each.reason for each in backups_in(household.backups)][::-1] == reasons[:-2]


def test_no_move_is_acknowledged_between_a_restores_backup_and_its_copy(
    household, tablet, tmp_path, monkeypatch
):
    game, replies = stored_game(), []
    copy_database(household.database, earlier := tmp_path / "earlier.db")
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    database.db.engine.dispose()

    def back_up_then_play(*arguments):
        made = back_up_first(*arguments)
        replies.extend([tablet.move(game, kind="buy", round=1, seat=1), tablet.get(f"/games/{game}/live")])
        return made

    monkeypatch.setattr(restoring, "back_up_first", back_up_then_play)
    restore(household, earlier)
    assert [reply.status_code for reply in replies] == [503, 200]
    assert tablet.move(game, kind="buy", round=1, seat=1).status_code == 200


def test_a_restore_waits_for_a_write_that_is_under_way_and_backs_it_up(household, tmp_path):
    stored_game()
    copy_database(household.database, earlier := tmp_path / "earlier.db")
    with closing(database.connect(household.database)) as writer:
        writer.executescript("BEGIN IMMEDIATE; UPDATE games SET binned = 1")
        (finish := threading.Timer(0.3, writer.commit)).start()
        replaced = restore(household, earlier)
        finish.join()
    assert [contents(path).games for path in (replaced.path, household.database)] == [0, 1]


def overwrite(path, start, length):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(b"\xff" * length)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: overwrite(path, 0, 100),
        lambda path: overwrite(path, 24, path.stat().st_size - 24),
        lambda path: path.write_bytes(b""),
    ],
    ids=["header", "pages", "emptied"],
)
def test_damage_under_a_running_app_is_named_and_a_restore_mends_it(household, tablet, spoil):
    game = stored_game()
    backup, seen = back_up_first(household), tablet.seen(game)
    spoil(household.database)
    reply = tablet.hand_over(waiting(game, seen, {"kind": "buy", "round": 1, "seat": 1}))
    assert (reply.status_code, reply.json["reason"]) == (503, database.DAMAGED)
    assert tablet.get("/kit", headers=JSON).json["damaged"]
    assert 'href="/restore"' in tablet.get("/history").text
    assert tablet.get("/settings").status_code == 200
    confirm = tablet.send("/restore", {"backup": backup.path.name}).location
    assert "You now have 1 game" in words(tablet.send(confirm, follow_redirects=True))
    assert tablet.move(game, kind="buy", round=1, seat=1).status_code == 200
    assert get_game(game).game.buys(1) == 1


def test_the_app_follows_a_restore_that_another_process_makes_over_damage(household, tablet, tmp_path):
    game = stored_game()
    copy_database(household.database, earlier := tmp_path / "earlier.db")
    overwrite(household.database, 0, 100)
    restore(household, earlier)
    assert tablet.move(game, kind="buy", round=1, seat=1).status_code == 200
    with closing(sqlite3.connect(household.database)) as file:
        assert file.execute("SELECT count(*) FROM moves").fetchone() == (1,)


def test_a_lost_database_is_not_replaced_by_an_empty_one(app, household):
    game = stored_game(*worked_game(1))
    backup = back_up_first(household)
    stop(app)
    household.database.unlink()
    with pytest.raises(Refused, match=rf"is gone.*restore .*{backup.path.name}"):
        app_for(household.folder)
    assert not household.database.exists()
    restore(household, backup.path)
    assert finished_ids() == [game]


def test_nor_does_a_new_computer_start_empty_beside_a_stick_of_backups(household, tmp_path):
    back_up_first(household)
    with pytest.raises(Refused, match="To start afresh instead, move away the backups in"):
        app_for(tmp_path / "new", household.backups)


def test_an_unexpected_error_in_a_background_backup_is_logged_and_shown(app, household, tablet, monkeypatch):
    monkeypatch.setattr(backups, "_copy_without_photos", lambda *_: 1 / 0)
    app.extensions["backups"].request()
    app.extensions["backups"].wait()
    assert "ZeroDivisionError" in (household.folder / "scorekeeper.log").read_text()
    assert "scorekeeper.log, in the data folder, says what" in words(tablet.get("/settings"))
