"""The real server, when it is not alone, was not stopped cleanly or has lost its database."""

import socket
import sqlite3
import time
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner, _NamedTextIOWrapper
from helpers import stop, stored_game
from servers import Caller, WarmServer

from scorekeeper.backups.describing import contents
from scorekeeper.backups.making import back_up_first
from scorekeeper.cli import main, serve


def start(folder, typed=None, port=0):
    arguments = ["--data", str(folder), "serve", "--host", "127.0.0.1", "--port", str(port)]
    return CliRunner().invoke(main, arguments, input=typed)


@pytest.fixture(autouse=True)
def returns_once_started(monkeypatch):
    monkeypatch.setattr(serve, "serve", lambda app, *_: stop(app))


def test_a_second_server_is_told_of_the_first_but_not_of_one_that_was_killed(data_folder):
    with WarmServer(data_folder) as server:
        for second in (start(data_folder), start(data_folder, port=server.port)):
            assert second.exit_code == 1
            assert f"http://localhost:{server.port}/" in second.stderr
        server.kill()
    assert start(data_folder).exit_code == 0


def test_starting_clears_our_unfinished_files_and_no_others(data_folder):
    ours = [
        "backups/scorekeeper-2026-game.db.part",
        "household-x.part",
        "scorekeeper-photos/scorekeeper-x.part",
    ]
    ours += ["tmpab12cd34/restore.db", "uploads/x.db", "uploads/x.download"]
    others = ["backups/theirs.part", "tmp/restore.db", "uploads/waiting.jpg"]
    for name in ours + others:
        (data_folder / name).parent.mkdir(exist_ok=True)
        (data_folder / name).touch()
    start(data_folder)
    assert [name for name in ours + others if (data_folder / name).exists()] == others


def test_someone_at_the_keyboard_is_offered_the_backup_of_a_lost_database(app, data_folder, monkeypatch):
    stored_game()
    back_up_first(household := app.extensions["household"])
    stop(app)
    household.database.unlink()
    assert "To go back to it, run" in start(data_folder, "y\n").stderr
    monkeypatch.setattr(_NamedTextIOWrapper, "isatty", lambda _: True)
    assert (start(data_folder, "n\n").exit_code, household.database.exists()) == (1, False)
    assert (start(data_folder, "y\n").exit_code, contents(household.database).games) == (0, 1)


def test_idle_connections_do_not_stop_scoring(data_folder):
    with WarmServer(data_folder) as server, ExitStack() as stack:
        laptop = Caller(server)
        game = laptop.start("g", ["Ann", "Bob"])
        idle = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(150)]
        laptop.score(game, 1, [0, 31])
        # The first is still open, so the round did not wait for it to be dropped.
        idle[0].sendall(b"GET /token HTTP/1.0\r\n\r\n")
        assert b"200 OK" in idle[0].recv(100)


@pytest.mark.long
def test_a_download_that_pauses_for_a_minute_is_whole(data_folder):
    with closing(sqlite3.connect(data_folder / "scorekeeper.db")) as file:
        file.execute("CREATE TABLE ballast AS SELECT randomblob(30000000)")
    with WarmServer(data_folder) as server:
        laptop = Caller(server)
        with laptop.opener.open(f"{laptop.base}/backup") as download:
            time.sleep(60)
            assert len(download.read()) > 30_000_000
