import io
import re
import shutil
import sqlite3
import threading
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import MAY_I, Device, app_for, stop, stored_game, words, worked_game

from scorekeeper.backups.making import (
    Backup,
    back_up,
    back_up_first,
    backups_in,
    copy_database,
    worth_keeping,
)
from scorekeeper.cli import main
from scorekeeper.history.games import finished_ids
from scorekeeper.rummy import Refused
from scorekeeper.rummy import moves as m
from scorekeeper.store import db as schema
from scorekeeper.store.db import MIGRATIONS, db, format_of, known_formats
from scorekeeper.store.models import Base
from scorekeeper.store.play import make_move
from scorekeeper.store.saved import get_game

NEXT_FORMAT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9998", "{previous}"
def upgrade():
    with op.batch_alter_table("games", recreate="always") as games:
        games.add_column(sa.Column("weather", sa.Text))
    {then}
"""


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as file:
        return file.execute(statement).fetchall()


def upload(device, data):
    return device.send("/restore", {"file": (io.BytesIO(data), "ours.db")})


@pytest.fixture
def household(app):
    return app.extensions["household"]


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Pretends that Scorekeeper has gained a format."""

    def install(then=""):
        source = NEXT_FORMAT.format(previous=known_formats()[-1], then=then)
        folder = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9998_next.py").write_text(source)
        monkeypatch.setattr(schema, "MIGRATIONS", folder)

    return install


def test_the_migrations_make_the_tables_that_the_code_expects(app):
    from alembic.autogenerate import compare_metadata
    from alembic.migration import MigrationContext

    with db.engine.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), Base.metadata)
    # SQLite does not report the direction of an index, so Alembic cannot match that one.
    assert [each for each in differences if getattr(each[1], "name", "") != "ix_games_listed"] == []


def test_finishing_a_game_backs_it_up_in_both_folders_and_a_failure_is_shown(tmp_path):
    app = app_for(tmp_path / "data", stick := tmp_path / "stick")
    tablet = Device(app).paired()

    def finish():
        with app.app_context():
            tablet.move(stored_game(rounds=[[0, 1, 2, 3]]), kind="finish", round=2)
        app.extensions["backups"].wait()
        return words(tablet.get("/settings"))

    assert f"The backup to {stick} failed" in finish()
    stick.mkdir()
    assert "failed" not in finish()
    assert len(backups_in(tmp_path / "data" / "backups")) == 2
    assert sql(backups_in(stick)[0].path, "SELECT count(*) FROM game_results") == [(2,)]
    stop(app)


def test_old_backups_are_thinned_by_the_stated_rule():
    now = datetime(2026, 12, 31, 23)
    made = [
        Backup(now - timedelta(hours=6 * n), "restore" if n == 2001 else "game", Path()) for n in range(5000)
    ]
    kept = worth_keeping(made)
    assert {*made[:10], made[2001]} <= kept
    days = {each.made.date() for each in kept if each.reason == "game"}
    assert sorted(day.day for day in days if day.month == 12 and day.year == 2026) == list(range(18, 32))
    assert len({day for day in days if day.year == 2026 and day.month < 12}) == 11
    assert sorted(str(day) for day in days if day.year < 2026) == ["2023-12-31", "2024-12-31", "2025-12-31"]


def test_a_restore_says_what_it_replaces_and_keeps_a_copy_of_that(tablet, household):
    kept = stored_game(*worked_game(1))
    backup = tablet.get("/backup").data
    stored_game(["Ed", "Flo"])
    confirm = upload(tablet, backup).location
    said = words(tablet.get(confirm))
    assert "holds 1 game and 4 players" in said
    assert "replaces 2 games and 6 players" in said
    assert "You now have 1 game" in words(tablet.send(confirm, follow_redirects=True))
    assert (finished_ids(), sql(household.database, "SELECT count(*) FROM games")) == ([kept], [(1,)])
    assert sql(backups_in(household.backups)[0].path, "SELECT count(*) FROM games") == [(2,)]
    assert list(household.uploads.iterdir()) == []


def test_a_backup_taken_during_writes_restores_whole(app, tablet):
    game, acknowledged, enough = stored_game(rules=MAY_I), [], threading.Event()

    def keep_buying():
        with app.app_context():
            while not enough.wait(0.002):
                acknowledged.append(
                    make_move(game, m.Buy(round=1, seat=len(acknowledged) % 4 + 1)).moves[-1].id
                )

    (writer := threading.Thread(target=keep_buying)).start()
    while len(acknowledged) < 5 and writer.is_alive():
        enough.wait(0.01)
    before, backup = len(acknowledged), tablet.get("/backup").data
    enough.set()
    writer.join()
    tablet.send(upload(tablet, backup).location)
    restored = [move.id for move in get_game(game).moves]
    assert len(restored) >= before >= 5
    assert restored == acknowledged[: len(restored)]


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:30_000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b'"score"', b'"scone"')), "is damaged"),
        (lambda path: sql(path, "DROP TABLE moves"), "is damaged"),
        (lambda path: path.write_text("Date,Ann\n" * 50), "not a Scorekeeper file"),
        (lambda path: sql(path, "PRAGMA application_id = 0"), "not a Scorekeeper file"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer Scorekeeper"),
    ],
)
def test_a_bad_backup_is_refused_with_the_reason(tablet, household, tmp_path, spoil, reason):
    game = stored_game(*worked_game(1))
    copy_database(household.database, copy := tmp_path / "copy.db")
    spoil(copy)
    assert reason in words(upload(tablet, copy.read_bytes()))
    assert finished_ids() == [game]


def test_an_older_backup_is_migrated_as_it_is_restored(tablet, household, upgrade):
    game = stored_game(*worked_game(1))
    backup = tablet.get("/backup").data
    upgrade()
    tablet.send(upload(tablet, backup).location)
    assert (format_of(household.database), get_game(game).game.totals[3]) == ("9998", 143)


def test_a_migration_at_start_is_backed_up_first_and_keeps_child_rows(household, upgrade):
    stored_game(*worked_game(1))
    upgrade()
    stop(app_for(household.folder))
    assert sql(household.database, "SELECT count(*), max(weather) FROM moves, games") == [(7, None)]
    assert [each.reason for each in backups_in(household.backups)] == ["upgrade"]


def test_a_failed_migration_leaves_nothing_behind(household, upgrade):
    before = household.database.read_bytes()
    upgrade("raise ZeroDivisionError")
    with pytest.raises(ZeroDivisionError):
        app_for(household.folder)
    assert household.database.read_bytes() == before


def test_a_newer_database_is_refused_untouched(household):
    sql(household.database, "UPDATE alembic_version SET version_num = '9999'")
    before = household.database.read_bytes()
    with pytest.raises(Refused, match="newer Scorekeeper"):
        app_for(household.folder)
    assert household.database.read_bytes() == before


@pytest.mark.parametrize("keep", [0, 50, 20_000])
def test_a_damaged_database_is_left_alone_and_the_latest_good_backup_is_named(household, keep):
    stored_game(*worked_game(1))
    for _ in range(2):
        back_up(household, "game")
    bad, good = (each.path for each in backups_in(household.backups))
    bad.write_text("spoilt" * 100)
    household.database.write_bytes(damaged := household.database.read_bytes()[:keep])
    with pytest.raises(Refused, match=good.name):
        app_for(household.folder)
    assert household.database.read_bytes() == damaged


def test_a_restore_names_the_games_that_it_removes_and_can_be_undone(tablet, household):
    stored_game(*worked_game(1))
    going_on = stored_game(["Ann", "Bob"])
    backup = back_up_first(household).path
    make_move(going_on, m.Buy(round=1, seat=1))
    later = stored_game(["Ed", "Flo"])
    removed = "Runs and Sets, November 21, 2026 (Ed and Flo)"
    asked = CliRunner().invoke(main, ["--data", str(household.folder), "restore", str(backup)], input="n")
    assert f"It removes {removed}." in asked.output
    confirm = tablet.send("/restore", {"backup": backup.name}).location
    set_back = "The latest changes to Runs and Sets, November 21, 2026 (Ann and Bob)"
    assert f"This removes {removed} {set_back} Restore it" in words(tablet.get(confirm))
    done = tablet.send(confirm, follow_redirects=True)
    assert tablet.get(f"/games/{later}").status_code == 404
    way_back = re.search(r'value="([^"]*)">Undo the restore', done.text)[1]
    tablet.send(tablet.send("/restore", {"backup": way_back}).location)
    assert (get_game(later).names[1], get_game(going_on).game.buys(1)) == ("Ed", 1)
