"""The app as a Flask developer meets it."""

import logging
import os
import subprocess
import sys

from helpers import Device, stored_game

from scorekeeper.app import LARGEST_LOG
from scorekeeper.store import saved


def test_the_flask_command_finds_the_app_and_the_usual_data_folder(app):
    stored_game()
    flask = [sys.executable, "-m", "flask", "--app", "scorekeeper.app"]
    env = os.environ | {"SCOREKEEPER_DATA": str(app.extensions["household"].folder)}
    assert "/hand-over" in subprocess.check_output([*flask, "routes"], env=env, text=True)
    typed = "from scorekeeper.store.players import all_players\nprint(all_players())\n"
    assert "name='Ann'" in subprocess.check_output([*flask, "shell"], env=env, text=True, input=typed)


def test_a_failure_is_logged_to_the_terminal_and_a_file_without_the_guests_link(app, monkeypatch, capsys):
    app.testing = False
    link = saved.get_game(stored_game()).guest_link
    monkeypatch.setattr(saved, "replay", None)
    assert Device(app).get(f"/guest/{link}/rules").status_code == 500
    logging.getLogger("waitress").error("Exception while serving /?code=12345678&csrf_token=abc.def")
    for logged in (
        (app.extensions["household"].folder / "scorekeeper.log").read_text(),
        capsys.readouterr().err,
    ):
        assert "not callable" in logged
        assert "Exception while serving" in logged
        assert not any(secret in logged for secret in (link, "12345678", "abc.def"))


def test_the_log_stays_small(app):
    for _ in range(40):
        app.logger.error("x" * (LARGEST_LOG // 10))
    sizes = [path.stat().st_size for path in app.extensions["household"].folder.glob("*.log*")]
    assert len(sizes) == 2
    assert max(sizes) <= LARGEST_LOG
