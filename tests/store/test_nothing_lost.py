"""Crashes, crowds and full disks, against the real server. `--long` runs them at full length."""

import errno
import io
import json
import sqlite3
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count
from pathlib import Path
from random import Random

import pytest
from helpers import EIGHT, FOUR, MAY_I, stored_game
from servers import Caller, WarmServer
from snapshots import snapshot
from sqlalchemy import event
from tablets import copy_of, waiting

from scorekeeper.store import db as database
from scorekeeper.store.saved import get_game


def stored_ids(folder):
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as file:
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return Counter(json.loads(body)["id"] for (body,) in file.execute("SELECT body FROM moves"))


def penalty(caller, game, move_id, seat=1):
    """What a tablet that is up to date would send."""
    entry = {"id": move_id, "kind": "adjust", "round": 1, "seat": seat, "points": 1}
    return waiting(game.removeprefix("/games/"), copy_of(caller.state(game)), entry)


def is_taken(caller, waiting_game):
    status, answer = caller.hand_over(waiting_game)
    assert status in (200, 503)
    assert not (answer.get("refusal") or answer.get("two_ways"))
    return status == 200


def test_every_acknowledged_move_survives_kill_9_exactly_once(data_folder, request):
    dice, server, sent = Random(9), WarmServer(data_folder), []
    for life in range(200 if request.config.getoption("--long") else 6):
        server.start()
        try:
            laptop = Caller(server)
            # The last was in doubt. The one before it is surely stored, as if only its answer had been lost.
            assert all(is_taken(laptop, again) for again in sent[-2:])
            game = laptop.start(f"game-{life}", FOUR)
            sent.append(penalty(laptop, game, f"{life}-first"))
            assert is_taken(laptop, sent[-1])
            (killer := threading.Timer(dice.uniform(0.02, 0.2), server.process.kill)).start()
            with suppress(OSError, HTTPException):
                for number in count():
                    sent.append(penalty(laptop, game, f"{life}-{number}"))
                    assert is_taken(laptop, sent[-1])
            killer.join()
        finally:
            server.kill()
    stored, (*acknowledged, in_doubt) = stored_ids(server.folder), (game["entries"][0]["id"] for game in sent)
    assert stored.pop(in_doubt, 0) <= 1
    assert stored == Counter(acknowledged)


def test_eight_writers_at_once_lose_nothing(data_folder, request):
    each = 40 if request.config.getoption("--long") else 8
    with WarmServer(data_folder) as server:
        game = Caller(server).start("g", EIGHT)

        def write(seat):
            caller = Caller(server)
            for number in range(each):
                mine = penalty(caller, game, f"{seat}-{number}", seat)
                # As the tablet's queue does when told that the database is busy.
                assert any(is_taken(caller, mine) for _ in range(20))

        with ThreadPoolExecutor(8) as writers:
            list(writers.map(write, range(1, 9)))
    assert stored_ids(server.folder) == {f"{seat}-{n}": 1 for seat in range(1, 9) for n in range(each)}


def test_a_locked_database_says_busy_and_the_same_move_goes_in_afterwards(app, tablet, monkeypatch):
    game = stored_game()
    buy = waiting(game, tablet.seen(game), {"kind": "buy", "round": 1, "seat": 1})
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    database.db.engine.dispose()
    with closing(sqlite3.connect(app.extensions["household"].database, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        reply = tablet.hand_over(buy)
    assert (reply.status_code, "busy" in reply.json["reason"]) == (503, True)
    assert tablet.hand_over(buy).status_code == 200
    assert get_game(game).game.buys(1) == 1


def test_a_full_disk_is_named_and_spoils_nothing(tablet):
    game = stored_game(rules=MAY_I)
    # SQLite then fails just as it does when the disk is full.
    event.listen(
        database.db.engine, "connect", lambda connection, _: connection.execute("PRAGMA max_page_count = 1")
    )
    database.db.engine.dispose()
    replies = [tablet.move(game, kind="buy", round=1, seat=1) for _ in range(60)]
    assert (replies[-1].status_code, "disk is full" in replies[-1].json["reason"]) == (503, True)
    assert get_game(game).game.buys(1) == sum(reply.status_code == 200 for reply in replies)


@pytest.mark.parametrize("files_that_fit", [0, 1, 2, 3])
def test_photos_that_fill_the_disk_leave_nothing_behind(tablet, data_folder, monkeypatch, files_that_fit):
    game, write, written = stored_game(), Path.write_bytes, count()

    def until_full(path, contents):
        write(path, contents)
        if next(written) >= files_that_fit:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", until_full)
    photos = [(io.BytesIO(snapshot(colour)), "us.jpg") for colour in ("red", "blue")]
    assert "disk is full" in tablet.send(f"/games/{game}/photos", {"photo": photos}).text
    assert [*data_folder.rglob("*.jpg"), *data_folder.rglob("*.part")] == []
