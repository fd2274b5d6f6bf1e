import errno
import io
import os
import re
import tempfile
import time

import pytest
from helpers import Device, stored_game, words
from werkzeug.datastructures import FileStorage

from scorekeeper.backups.making import back_up_first, backups_in
from scorekeeper.store.db import trouble
from scorekeeper.store.household import Household
from scorekeeper.store.saved import get_game
from scorekeeper.web.access import devices

FULL = "The computer’s disk is full."


@pytest.fixture
def household(app):
    return app.extensions["household"]


@pytest.fixture
def fill_the_disk(monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    def fill():
        monkeypatch.setattr(os, "fsync", no_room)
        monkeypatch.setattr(FileStorage, "save", no_room)

    return fill


def new_code_form(device):
    return dict(
        re.findall(r'name="(csrf_token|replaces)"[^>]* value="([^"]*)"', device.get("/settings").text)
    )


def test_settings_leads_to_spreadsheets_backups_and_the_bin(tablet):
    links = set(re.findall(r'href="([^"]*)"', tablet.get("/settings").text))
    assert {"/import", "/export/rounds.csv", "/export/results.csv", "/backup", "/restore"} <= links
    assert "/history/bin" in links


@pytest.mark.parametrize("cookie_arrives", [True, False])
def test_a_repeat_makes_no_second_code_and_lets_no_other_device_in(app, household, tablet, cookie_arrives):
    other = Device(app).paired()
    form, others_form, cookie = new_code_form(tablet), new_code_form(other), tablet.get_cookie("scorekeeper")
    tablet.post("/settings/code", data=form)
    new = household.settings.code
    if not cookie_arrives:
        tablet.set_cookie("scorekeeper", cookie.value)
    assert new[4:] in words(tablet.post("/settings/code", data=form, follow_redirects=True))
    assert other.post("/settings/code", data=others_form).location == "/code"
    assert other.post("/settings/code", data=form).location == "/code"
    assert household.settings.code == new != form["replaces"]


def test_the_old_cookie_of_the_device_that_made_the_code_soon_stops_working(tablet, monkeypatch):
    form, cookie = new_code_form(tablet), tablet.get_cookie("scorekeeper")
    tablet.post("/settings/code", data=form)
    later = time.monotonic() + devices.GRACE_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert tablet.get("/history").status_code == 200
    tablet.set_cookie("scorekeeper", cookie.value)
    assert tablet.get("/history").status_code == 303


def test_a_clock_set_back_signs_nobody_out(tablet, monkeypatch):
    game, token = stored_game(), tablet.get("/token").json["token"]
    monkeypatch.setattr(time, "time", lambda: 60.0)
    assert tablet.post(f"/games/{game}/bin", data={"csrf_token": token}).location == "/history/bin"
    assert "Jan 2200" in tablet.get("/kit").headers["Set-Cookie"]


def test_a_repeated_restore_keeps_what_was_played_since(household, tablet):
    game = stored_game()
    confirm = tablet.send("/restore", {"backup": back_up_first(household).path.name}).location
    tablet.send(confirm)
    tablet.move(game, kind="buy", round=1, seat=1)
    assert "The backup is restored" in words(tablet.send(confirm, follow_redirects=True))
    assert (get_game(game).game.buys(1), len(backups_in(household.backups))) == (1, 2)


@pytest.mark.parametrize(
    ("fields", "message"), [({}, "Choose a file first."), ({"backup": "../scorekeeper.db"}, "no longer kept")]
)
def test_restoring_nothing_is_refused_on_the_same_page(tablet, fields, message):
    reply = tablet.send("/restore", fields)
    assert (reply.status_code, message in words(reply), "Look inside" in words(reply)) == (422, True, True)


def test_a_full_disk_is_named_by_whatever_writes(tablet, household, fill_the_disk):
    before = household.settings
    fill_the_disk()
    replies = [
        tablet.send("/settings/code"),
        tablet.send("/restore", {"file": (io.BytesIO(b"x"), "ours.db")}),
        tablet.send("/import", {"file": (io.BytesIO(b"x"), "ours.csv")}),
        tablet.get("/backup"),
    ]
    assert [(reply.status_code, FULL in words(reply)) for reply in replies] == [(503, True)] * 4
    assert household.settings == before == Household(household.folder).settings
    assert list(household.folder.rglob("*.part")) == []


def test_so_is_having_no_temporary_folder_for_a_large_upload_to_wait_in(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(OSError, match="temporary") as failure:
        patch.setattr(tempfile, "tempdir", None)
        patch.setattr(tempfile, "_candidate_tempdir_list", list)
        tempfile.gettempdir()
    assert FULL in trouble(failure.value)


def test_with_the_disk_full_a_device_still_comes_in_and_a_failed_backup_is_shown(app, fill_the_disk):
    fill_the_disk()
    tablet = Device(app).paired()
    assert tablet.get("/kit").status_code == 200
    app.extensions["backups"].request()
    app.extensions["backups"].wait()
    assert FULL in words(tablet.get("/settings"))
    assert "The last backup failed" in tablet.home()
