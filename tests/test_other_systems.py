"""What Windows and macOS do otherwise, acted out here. `scripts/test-windows` has Windows' own Python."""

import errno
import fcntl
import mimetypes
import os
import subprocess
import sys
from contextlib import closing

import pytest
from flask import url_for
from helpers import stored_game
from servers import COMMAND

from scorekeeper.app import LARGEST_LOG
from scorekeeper.assets import MEDIA_TYPES, STATIC
from scorekeeper.backups.making import back_up, backups_in
from scorekeeper.store import household as disk
from scorekeeper.store.db import connect
from scorekeeper.store.household import RENAME_PAUSES


@pytest.fixture
def spoilt_registry(monkeypatch):
    mimetypes.init()
    for suffix in MEDIA_TYPES:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")


def test_every_static_file_has_its_type_whatever_the_registry_says(spoilt_registry, app, tablet):
    one_of_each = {path.suffix: path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*")}
    for suffix, name in one_of_each.items():
        with app.test_request_context():
            address = url_for("static", filename=name)
        assert tablet.get(address).mimetype == MEDIA_TYPES[suffix]


def test_a_mac_is_asked_to_write_through_its_drives_cache(app, monkeypatch):
    household, asked = app.extensions["household"], []
    with closing(connect(household.database)) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
    back_up(household, "game")
    household.make_new_code()
    assert asked == [51, 51]


def refuse(monkeypatch, name, times):
    """As Windows does while another program has the file open."""
    real, refusals = getattr(os, name), [PermissionError(errno.EACCES, "The file is in use")] * times

    def perhaps(*arguments):
        if refusals:
            raise refusals.pop()
        real(*arguments)

    monkeypatch.setattr(os, name, perhaps)


@pytest.mark.parametrize(("refusals", "made"), [(2, 1), (len(RENAME_PAUSES), 0)])
def test_a_backup_waits_a_little_for_a_virus_scanner(app, monkeypatch, refusals, made):
    stored_game()
    household = app.extensions["household"]
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)
    refuse(monkeypatch, "replace", refusals)
    back_up(household, "game")
    assert len(backups_in(household.backups)) == made
    assert ("open in another program" in household.settings.backup_trouble) == (not made)


def test_a_full_log_that_is_being_read_still_takes_what_went_wrong(app, monkeypatch):
    app.logger.error("x" * LARGEST_LOG)
    refuse(monkeypatch, "rename", 1)
    app.logger.error("The latest fault")
    assert "The latest fault" in (app.extensions["household"].folder / "scorekeeper.log").read_text()


def test_a_name_that_the_code_page_lacks_does_not_stop_a_command(data_folder, tmp_path):
    command = [*COMMAND, "--data", data_folder, "backup", "-o", tmp_path / "美咲.db"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"??.db holds 0 games" in printed
