"""Every kind of backup brings the photos back, and the automatic ones share a single copy."""

import io
import shutil

import pytest
from click.testing import CliRunner
from helpers import Device, app_for, stop, stored_game, words, worked_game
from snapshots import snapshot

from scorekeeper.backups import making as backups
from scorekeeper.backups.making import back_up, backed_up, backups_in
from scorekeeper.cli import main
from scorekeeper.store.bin import bin_game, empty_bin
from scorekeeper.store.db import connect
from scorekeeper.store.household import PHOTOS
from scorekeeper.store.photos import add_photos, photos_of, remove_photo

TWO = [snapshot("red"), snapshot("blue")]
MISSING = "Missing or damaged: a photo of Runs and Sets, November 21, 2026 (Ann, Bob, Cy and Di)."


@pytest.fixture
def household(app, tmp_path):
    household = app.extensions["household"]
    household.backup_to = tmp_path / "stick"
    household.backup_to.mkdir()
    return household


@pytest.fixture
def game(household):
    add_photos(game := stored_game(*worked_game(1)), TWO)
    back_up(household, "game")
    return game


def command(folder, *arguments):
    return CliRunner().invoke(main, ["--data", str(folder), *map(str, arguments)]).output


def photos_in(folder, game):
    app = app_for(folder)
    with app.app_context():
        found = [photo.path.read_bytes() for photo in photos_of([game])[game]]
    stop(app)
    return found


def latest(folder):
    return backups_in(folder)[0].path


def restored_on_a_new_computer(folder, backup, second_folder=None):
    """Returns what the page said beforehand."""
    app = app_for(folder)
    app.extensions["household"].backup_to = second_folder
    tablet = Device(app).paired()
    confirm = tablet.send("/restore", {"file": (io.BytesIO(backup), "ours.db")}).location
    said = words(tablet.get(confirm))
    tablet.send(confirm)
    stop(app)
    return said


def test_a_download_is_one_sqlite_file_that_brings_the_photos_to_a_new_computer(tablet, game, tmp_path):
    backup = tablet.get("/backup").data
    assert backup.startswith(b"SQLite format 3")
    assert "1 game and 4 players, with 2 photos" in restored_on_a_new_computer(tmp_path / "new", backup)
    assert photos_in(tmp_path / "new", game) == TWO
    assert TWO[0] not in (tmp_path / "new" / "scorekeeper.db").read_bytes()


@pytest.mark.parametrize("source", ["command", "second folder", "old data folder"])
def test_the_restore_command_finds_the_photos(household, game, tmp_path, source):
    command(household.folder, "backup", "-o", tmp_path / "ours.db")
    file = {
        "command": tmp_path / "ours.db",
        "second folder": latest(household.backup_to),
        "old data folder": latest(household.backups),
    }[source]
    assert "Missing" not in command(tmp_path / "new", "restore", file, "--yes")
    assert photos_in(tmp_path / "new", game) == TWO


def test_an_upload_from_the_second_folder_finds_its_photos_or_says_where_they_are(household, game, tmp_path):
    stick = household.backup_to
    backup = latest(stick).read_bytes()
    restored_on_a_new_computer(tmp_path / "with", backup, stick)
    assert photos_in(tmp_path / "with", game) == TWO
    assert restored_on_a_new_computer(tmp_path / "new", backup).count("a photo of Runs and Sets") == 2
    assert photos_in(tmp_path / "new", game) == []
    shutil.copytree(stick / PHOTOS, tmp_path / "new" / PHOTOS)
    assert photos_in(tmp_path / "new", game) == TWO


def test_a_download_put_in_the_databases_place_has_its_photos(tablet, game, tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "new" / "scorekeeper.db").write_bytes(tablet.get("/backup").data)
    assert photos_in(tmp_path / "new", game) == TWO


def test_one_damaged_photo_does_not_cost_the_rest_of_a_backup(tablet, game, tmp_path):
    backup = tablet.get("/backup").data.replace(TWO[0], TWO[0][::-1])
    said = restored_on_a_new_computer(tmp_path / "new", backup)
    assert ("with 1 photo" in said, MISSING in said) == (True, True)
    assert photos_in(tmp_path / "new", game) == TWO[1:]


def test_a_backup_says_which_photo_it_left_out(household, tablet, game, tmp_path):
    photos_of([game])[game][0].path.write_bytes(b"Spoilt")
    said = command(household.folder, "backup", "-o", tmp_path / "ours.db")
    assert ("with 1 photo," in said, MISSING in said) == (True, True)
    tablet.get("/backup")
    assert MISSING in words(tablet.get("/settings"))


def test_a_backup_whose_photo_is_named_like_a_path_is_refused(household, game, tmp_path):
    file = connect(latest(household.backups))
    file.execute("UPDATE photos SET digest = '../ours' WHERE number = 1")
    file.close()
    assert "That file is damaged" in command(tmp_path / "new", "restore", latest(household.backups), "--yes")


def copies_of(jpeg, folder):
    return sum(jpeg in path.read_bytes() for path in folder.rglob("*.*"))


def test_a_removed_photo_is_kept_once_in_each_folder_until_its_last_backup_goes(household, game, monkeypatch):
    monkeypatch.setattr(backups, "KEEP_LATEST", 3)
    remove_photo(game, photos_of([game])[game][0].digest)
    for of_the_removed_one in (1, 1, 0):
        back_up(household, "game")
        for folder in (household.folder, household.backup_to):
            assert [copies_of(jpeg, folder) for jpeg in TWO] == [of_the_removed_one, 1]


def test_the_way_back_from_emptying_the_bin_has_the_photos_even_as_the_oldest_backup(
    tablet, household, game, monkeypatch
):
    monkeypatch.setattr(backups, "KEEP_LATEST", 1)
    household.backup_to = None
    bin_game(game)
    with backed_up(household, "bin") as way_back:
        empty_bin([game])
    back_up(household, "game")
    assert photos_of([game]) == {}
    monkeypatch.setattr(backups, "KEEP_SAFETY", 0)
    tablet.send(tablet.send("/restore", {"backup": way_back.path.name}).location)
    assert photos_in(household.folder, game) == TWO


def test_starting_afresh_spares_the_photos_of_backups_that_were_moved_away(household, game, monkeypatch):
    monkeypatch.setattr(backups, "KEEP_LATEST", 1)
    household.backups.rename(household.folder / "old")
    bin_game(game)
    empty_bin([game])
    for _ in range(2):
        back_up(household, "game")
    assert len(list(household.photos.iterdir())) == 2


def test_a_backup_that_is_in_both_folders_is_restored_from_this_computers(household, tablet, game):
    latest(household.backup_to).write_bytes(b"A worn-out stick")
    name = latest(household.backups).name
    assert tablet.get("/restore").text.count(name) == 1
    assert "holds 1 game" in words(tablet.send("/restore", {"backup": name}, follow_redirects=True))
