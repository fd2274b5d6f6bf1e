"""Importing, from the command line and from the page: all or nothing, never twice, and taken back whole."""

import io
import threading
import time

import pytest
from click.testing import CliRunner
from helpers import CASES, Device, stored_game, words, worked_game
from sqlalchemy.exc import IntegrityError

from scorekeeper.backups.making import backups_in
from scorekeeper.cli import main
from scorekeeper.history.games import finished_ids
from scorekeeper.spreadsheet.files import LARGEST_FILE
from scorekeeper.spreadsheet.jobs import Job
from scorekeeper.store.db import writing
from scorekeeper.store.imports import all_imports
from scorekeeper.store.players import all_players, rename_player

EVENING = (CASES / "evening.csv").read_text()
RULES = {"rules": "runs-and-sets"}


@pytest.fixture
def run(app, tmp_path):
    def run(*arguments):
        folder = app.extensions["household"].folder
        return CliRunner().invoke(main, ["--data", str(folder), *map(str, arguments)], catch_exceptions=False)

    return run


@pytest.fixture
def bring(run, tmp_path):
    def bring(sheet, *options, name="sheet.csv"):
        (tmp_path / name).write_text(sheet.replace("|", "\n"))
        return run("import", tmp_path / name, "--rules", "runs-and-sets", *options)

    return bring


def names():
    return [player.name for player in all_players()]


def test_the_evening_gives_the_worked_games(bring, run):
    assert "Imported 3 games." in bring(EVENING, "--pot").stdout
    assert [line.split(",", 3)[3] for line in run("export", "results").stdout.splitlines()[1:]] == [
        *("Ann,153,2,2,,-5", "Bob,193,4,2,,-5", "Cy,143,1,2,,20", "Di,159,3,1,,-10"),
        *("Ann,120,1,2,,2", "Bob,120,1,3,,8", "Cy,205,3,1,,-10"),
        *("Ann,64,1,4,,0", "Di,97,2,3,,0"),
    ]


def test_a_dry_run_shows_the_preview_and_changes_nothing(bring):
    stored_game(["ann", "Ed"])
    said = bring(EVENING, "--dry-run").stdout
    assert "2026-11-21  Runs and Sets: ann and Bob won. ann 120, Bob 120, Cy 205." in said
    assert "Known players: ann.\nNew players: Bob, Cy and Di." in said
    assert "Assumed: Nobody went out" in said
    assert (names(), finished_ids()) == (["ann", "Ed"], [])


@pytest.mark.parametrize(
    ("sheet", "option"),
    [
        ("Date,Ann,Bob|01/02/2020,0,5", "--day-first"),
        ("Date,Ann,Bob|01/02/2020,0,5", "--month-first"),
        ("Ann,Bob|0,5", "--date 2019-12-25"),
        ("Date,Ann,Bob,Cy|2020-01-01,0,5,9|,7,5,20", "--running-totals"),
        ("Date,Ann,Bob,Cy|2020-01-01,0,5,9|,7,5,20", "--hands"),
        ("Date,Ann,Bob" + "|2020-01-01,0,5|2020-01-01,6,0" * 4, "--extra-rounds split"),
        ("Date,Rules,Ann,Bob|2020-01-01,Ours,0,5", "--rules-for ours=may-i"),
        ("Date,Ann,Bob|2020-01-01,20,35", "--row-per-game"),
        ("Date,Ann,Bob|2020-01-01,20,35", "--row-per-round"),
        ("Date,Name,Easy,Hard|2020-01-01,Ann,0,5|,Bob,7,0", "--players-down"),
        ("Date,Name,Easy,Hard|2020-01-01,Ann,0,5|,Bob,7,0", "--players-across"),
        ("Date,Ann,Bob,Winner|2020-01-01,0,5,Bob", "--trust-scores"),
        ("Date,Ann,Bob,|2020-01-01,0,5,9", "--ignore D"),
        ("Date,Ann,Bob,|2020-01-01,0,5,9", "--player D=Cy"),
    ],
)
def test_a_refusal_names_the_option_that_settles_it(bring, sheet, option):
    refused = bring(sheet)
    assert (refused.exit_code, refused.stdout, names()) == (1, "", [])
    assert option.split()[0] in refused.stderr
    assert "Imported" in bring(sheet, *option.split()).stdout


@pytest.mark.parametrize(
    ("option", "said"), [("--pot", "no pot"), ("--counting=fancy", "no “fancy” counting")]
)
def test_a_choice_that_the_rules_lack_is_refused(bring, option, said):
    assert said in bring(EVENING, "--rules", "may-i", option).stderr


def test_a_failure_while_saving_leaves_nothing_behind(bring):
    with writing() as connection:
        connection.exec_driver_sql(
            "CREATE TRIGGER fault BEFORE INSERT ON games WHEN new.number = 3 "
            "BEGIN SELECT raise(ABORT, 'The third game fails'); END"
        )
    with pytest.raises(IntegrityError):
        bring(EVENING)
    assert (names(), finished_ids(), all_imports()) == ([], [], [])


def test_a_file_adds_nothing_the_second_time_even_after_a_rename(bring):
    bring(EVENING)
    rename_player(all_players()[0].id, "Annie")
    assert "Nothing was added" in bring(EVENING).stdout
    assert (len(finished_ids()), len(all_imports()), names()) == (3, 1, ["Annie", "Bob", "Cy", "Di"])


def test_equal_games_in_one_file_all_count(bring):
    header, game = "Date,Round,Ann,Bob", "|2020-01-01,1,0,5"
    assert "Imported 2 games." in bring(header + game * 2).stdout
    assert "Imported 1 game." in bring(header + game * 3).stdout


def test_a_game_scored_here_is_not_added_again(bring):
    stored_game(*worked_game(1))
    assert "Imported 2 games." in bring(EVENING).stdout


def test_taking_back_removes_the_games_and_the_players_that_nothing_else_needs(app, bring):
    kept = stored_game(["Ann", "Ed"], [[0, 5]], finish=True)
    bring(EVENING)
    bring("Date,Bob,Flo|2020-01-01,0,5", name="later.csv")
    assert "Took back 3 games." in bring(EVENING, "--take-back").stdout
    assert names() == ["Ann", "Bob", "Ed", "Flo"]
    bring("", "--take-back", name="later.csv")
    assert (names(), finished_ids()) == (["Ann", "Ed"], [kept])
    assert backups_in(app.extensions["household"].backups)
    assert "Imported 3 games." in bring(EVENING).stdout


def upload(tablet, content):
    return tablet.send("/import", {"file": (io.BytesIO(content), "old.csv")})


def arrive(tablet, response):
    """Follow redirects, and reload as the progress page asks a browser to."""
    while response.status_code in (202, 303):
        time.sleep(0.05 if response.status_code == 202 else 0)
        response = tablet.get(response.location or response.request.full_path)
    return response


def press(tablet, page, **fields):
    return arrive(tablet, tablet.send(page.request.full_path, {"file": "old.csv", **fields}))


def test_the_page_asks_previews_imports_and_takes_back(tablet):
    asked = arrive(tablet, upload(tablet, EVENING.encode()))
    assert "does not say which game was played" in words(asked)
    preview = press(tablet, asked, **RULES)
    assert "Ann and Bob won" in words(preview)
    assert names() == []
    assert "Imported 3 games." in words(press(tablet, preview, add="", **RULES))
    assert "already been used" in words(press(tablet, preview, add="", **RULES))
    undo = f"/imports/{all_imports()[0].id}/take-back"
    assert "Took back 3 games." in words(arrive(tablet, tablet.send(undo)))
    assert (names(), tablet.send(undo).status_code) == ([], 404)


def test_an_import_is_not_taken_back_unless_a_backup_can_be_made(app, tablet):
    app.extensions["household"].backups.touch()
    preview = press(tablet, arrive(tablet, upload(tablet, EVENING.encode())), **RULES)
    press(tablet, preview, add="", **RULES)
    reply = tablet.send(f"/imports/{all_imports()[0].id}/take-back")
    assert "this needs a backup first" in words(reply)
    assert all_imports()[0].games == 3


def test_only_what_was_previewed_is_imported(tablet):
    preview = press(tablet, arrive(tablet, upload(tablet, EVENING.encode())), **RULES)
    again = press(tablet, preview, add="", **RULES, **{"column-F": "ignore"})
    assert "nothing has come in yet" in words(again)
    assert "Column F (“Cy”) was ignored" in words(again)
    assert names() == []


def test_the_page_shows_progress_while_the_work_goes_on(app, tablet):
    gate = threading.Event()
    Job(lambda _: gate.wait(20), app.extensions["imports"].worker)
    waiting = tablet.get(upload(tablet, EVENING.encode()).location)
    gate.set()
    assert "<progress" in waiting.text
    assert "Refresh" in waiting.headers
    assert "A question about old.csv" in words(arrive(tablet, waiting))


def test_the_page_refuses_what_is_no_spreadsheet_or_too_big(app, tablet):
    assert "not a spreadsheet" in words(arrive(tablet, upload(tablet, b"GIF89a\0\0")))
    assert not list(app.extensions["household"].uploads.iterdir())
    too_big = tablet.post(
        "/import", data=bytes(LARGEST_FILE + 20_000), content_type="multipart/form-data; boundary=x"
    )
    assert "up to 40 MB" in words(too_big)


def test_a_stranger_can_neither_import_nor_export(app):
    assert {Device(app).get(path).status_code for path in ("/import", "/export/rounds.csv")} <= {
        302,
        303,
        401,
        403,
    }


def test_a_date_that_the_page_cannot_use_stays_in_its_field_with_the_reason(tablet):
    asked = arrive(tablet, upload(tablet, b"Ann,Bob\n0,5"))
    refused = press(tablet, asked, **RULES, **{"answer-date": "4/7/1987"})
    assert (refused.status_code, 'value="4/7/1987"' in refused.text) == (422, True)
    assert "could be July 4, 1987 or April 7, 1987" in words(refused)
    assert "Ann won July 1987" in words(press(tablet, refused, **RULES, **{"answer-date": "7/1987"}))
