"""The games in a clone outlive the clone."""

import os
import re
import shutil
import subprocess

import pytest
from helpers import CASES, Device, app_for, stop, stored_game, words
from servers import COMMAND
from snapshots import snapshot

from scorekeeper import assets
from scorekeeper.backups.making import back_up, backups_in
from scorekeeper.store.household import current_household, household_id
from scorekeeper.store.photos import add_photos, photos_of


@pytest.fixture
def outside(tmp_path, monkeypatch):
    """Makes `clone` the checkout, and gives the folder that its backups go to."""
    monkeypatch.setattr(assets, "ROOT", tmp_path / "clone")
    monkeypatch.setattr(assets, "user_data_path", lambda *_, **__: tmp_path / "user")
    return tmp_path / "user" / "backups-from-clones"


def a_game_with_a_photo_in(folder, second_folder=None):
    with (app := app_for(folder, second_folder)).app_context():
        add_photos(game := stored_game(), [snapshot()])
        back_up(current_household(), "game")
        household = household_id()
    stop(app)
    return game, household


def test_a_new_clone_offers_a_deleted_ones_games_and_leaves_its_backups_alone(outside, tmp_path):
    game, household = a_game_with_a_photo_in(data := tmp_path / "clone" / "instance")
    theirs = set((outside / household).rglob("*"))
    shutil.rmtree(data)
    with (app := app_for(data)).app_context():
        tablet = Device(app).paired()
        for _ in range(12):
            back_up(current_household(), "game")
        assert set((outside / household).rglob("*")) == theirs
        assert "This computer has a backup of 1 game and 4 players, with 1 photo" in tablet.home()
        offered = re.search(r'value="([^"]*)">1 game', tablet.get("/restore").text)[1]
        tablet.send(tablet.send("/restore", {"backup": offered}).location)
        assert (household_id(), len(photos_of([game])[game])) == (household, 1)
        assert "This computer has" not in tablet.home()
        assert str(outside / household) in words(tablet.get("/settings"))
    stop(app)


def test_nothing_goes_there_from_another_data_folder_or_if_a_second_folder_is_named(outside, tmp_path):
    a_game_with_a_photo_in(tmp_path / "elsewhere")
    a_game_with_a_photo_in(tmp_path / "clone" / "instance", tmp_path)
    assert (outside.exists(), len(backups_in(tmp_path))) == (False, 1)


def test_a_released_clone_is_backed_up_there_as_soon_as_it_is_upgraded(outside, tmp_path):
    (data := tmp_path / "clone" / "instance").mkdir(parents=True)
    shutil.copy(CASES.parent / "formats" / "0003" / "scorekeeper.db", data)
    stop(app_for(data))
    assert len(list(outside.glob("*/*.db"))) == 1


@pytest.mark.slow
def test_a_command_run_in_a_real_clone_backs_up_outside_it(tmp_path):
    for part in ("scorekeeper", "static", "templates"):
        shutil.copytree(assets.ROOT / part, tmp_path / "clone" / part)
    home = dict.fromkeys(("HOME", "XDG_DATA_HOME"), str(tmp_path / "user"))
    command = [*COMMAND, "import", CASES / "evening.csv", "--rules", "runs-and-sets"]
    subprocess.run(command, cwd=tmp_path / "clone", env=os.environ | home, check=True)
    assert len(list((tmp_path / "user").rglob("*-game.db"))) == 1
