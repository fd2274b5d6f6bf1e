"""Importing, from the command line and from the page: all or nothing, never twice, and taken back whole."""

import io
import threading
import time

import pytest
from helpers import Device, stored_game, words, worked_game
from pages import Page
from sheets import EVENING, TABLE, as_workbook, case, planned, stopped
from snapshots import snapshot
from sqlalchemy.exc import IntegrityError

from scorekeeper.backups.making import backups_in
from scorekeeper.history.games import finished_ids
from scorekeeper.spreadsheet.files import LARGEST_FILE
from scorekeeper.store.bin import bin_game, binned_games, put_game_back
from scorekeeper.store.db import writing
from scorekeeper.store.imports import all_imports
from scorekeeper.store.photos import add_photos, photos_of
from scorekeeper.store.players import all_players, rename_player
from scorekeeper.web.old_scores.jobs import Job

RULES = {"Which game?": "Runs and Sets"}
TWO_ROUNDS = "Date,Ann,Bob|2020-01-01,0,5|,6,0"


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
    assert (names(), finished_ids()) == (["ann", "Ed"], [])


@pytest.mark.parametrize(
    ("sheet", "option"),
    [
        (TWO_ROUNDS.replace("2020-01-01", "01/02/2020"), "--day-first"),
        (TWO_ROUNDS.replace("2020-01-01", "01/02/2020"), "--month-first"),
        ("Ann,Bob|0,5|6,0", "--date 2019-12-25"),
        (TWO_ROUNDS.replace("2020-01-01", "2020-02-30"), "--date-for A2=2020-03-01"),
        ("2019|Ann,Bob|0,5|6,0|Later|Ann,Bob|0,7|3,0", "--date-for A5=2020"),
        ("Ann,Bob|0,5|6,0|March 9 2019", "--dates under"),
        ("Date,Ann,Bob|2020-01-01,0,5", "--players Ann,Bob"),
        ("Date,Ann,Bob|2020-01-01,0,5|,7,0|,9,5", "--running-totals"),
        ("Date,Round,Ann,Bob|2020-01-01,1,0,5|,2,7,0|,3,9,5", "--hands"),
        ("Date,Player: Ann,Player: Bob|2020-01-01,20,35", "--row-per-game"),
        ("Date,Ann,Bob" + "|2020-01-01,0,5|2020-01-01,6,0" * 4, "--extra-rounds split"),
        (TWO_ROUNDS + "||,0,7|,3,0", "--gaps split"),
        ("Date,Rules,Ann,Bob|2020-01-01,Ours,0,5|,,6,0", "--rules-for ours=may-i"),
        ("Date,Ann,Bob,Winner|2020-01-01,0,5,|,6,0,Ann", "--trust-scores"),
        ("Date,Ann,Bob,|2020-01-01,0,5,9|,6,0,8", "--ignore D"),
        ("Date,Ann,Bob,|2020-01-01,0,5,9|,6,0,8", "--player D=Cy"),
        ("Date,Kolo,Ann,Bob|2020-01-01,1,0,5|,2,6,0", "--column Kolo=round"),
        ("Date,Ann,Bob|2020-01-01,Rummy,5|,6,0", "--word rummy=0"),
        ("Date,Round,Ann,Bob|2020-01-01,1,0,5|,2,6,0|,Worst,6,5", "--skip-row worst"),
        ("Date,Round,Ann,Bob|2020-01-01,1,0,5|,2,6,0|,Cut,-5,", "--extra-row cut"),
        ("Date,Round,Ann,Bob|2020-01-01,1,0,5|,2,6,0|,,0,4", "--count-row 4"),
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
    header, game = "Date,Round,Ann,Bob", "|2020-01-01,1,0,5|,2,6,0"
    assert "Imported 2 games." in bring(header + game * 2).stdout
    assert "Imported 1 game." in bring(header + game * 3).stdout


def test_a_game_scored_here_is_not_added_again(bring):
    stored_game(*worked_game(1))
    assert "Imported 2 games." in bring(EVENING).stdout


def test_taking_back_moves_the_games_to_the_bin_with_all_that_was_added_to_them(app, bring):
    kept = stored_game(["Ann", "Ed"], [[0, 5]], finish=True)
    bring(EVENING)
    first = finished_ids()[0]
    add_photos(first, [snapshot()])
    assert "Took back 3 games, to Deleted games." in bring(EVENING, "--take-back").stdout
    assert (finished_ids(), len(binned_games()[0]), all_imports()) == ([kept], 3, [])
    assert backups_in(app.extensions["household"].backups)
    put_game_back(first)
    assert len(photos_of([first])[first]) == 1


def test_a_game_in_the_bin_is_not_already_here(bring):
    bring(EVENING)
    bin_game(finished_ids()[0])
    said = bring(EVENING).stdout
    assert (said.count("Already here"), "Imported 1 game." in said) == (2, True)


def test_a_column_that_was_wrongly_made_a_player_is_asked_about_again_once_taken_back(bring):
    bring(case("discard-column"), "--players", "Nora,Otto,Pia,Discard")
    bring("", "--take-back")
    assert "“Discard” may or may not be a player" in bring(case("discard-column")).stderr


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--players=Ann,Bob,Cy,Dee", "No scores were found for “Dee”."),
        ("--players=Ann,Bob,Cy", "“Di” may or may not be a player"),
        ("--ignore=Dee", "no column or name “dee”"),
        ("--sheet=2019", "no tab called “2019”"),
    ],
)
def test_a_slip_in_an_option_leaves_nobody_out(bring, option, said):
    assert (said in bring(EVENING, option).stderr, names()) == (True, [])


def upload(tablet, content):
    return tablet.send("/import", {"file": (io.BytesIO(content), "old.csv")})


def arrive(tablet, response):
    """Follow redirects, and reload as the progress page asks a browser to."""
    while response.status_code in (202, 303):
        time.sleep(0.05 if response.status_code == 202 else 0)
        response = tablet.get(response.location or response.request.full_path)
    return Page(tablet, response)


def opened(tablet, sheet):
    content = sheet if isinstance(sheet, bytes) else sheet.replace("|", "\n").encode()
    return arrive(tablet, upload(tablet, content))


def press(page, button, typed=None):
    return arrive(page.device, page.fill(typed or {}).tap(button).response)


def test_the_page_asks_previews_imports_and_takes_back(tablet):
    preview = press(opened(tablet, EVENING), "Continue", RULES)
    assert ("Ann and Bob won" in words(preview), names()) == (True, [])
    assert "Imported 3 games." in words(press(preview, "Import 3 games"))
    assert "already been used" in words(press(preview, "Import 3 games"))
    undo = f"/imports/{all_imports()[0].id}/take-back"
    assert "Took back 3 games" in words(arrive(tablet, tablet.send(undo)))
    assert (finished_ids(), tablet.send(undo).status_code) == ([], 404)


def test_the_page_shows_the_sheet_and_starts_from_the_likely_answers(tablet):
    asked = opened(tablet, case("two-row-heading"))
    assert "2025-07-04 2 0 22 37 37 18 59" in words(asked)
    assert (asked["Wren Score"], asked["Wren Total"]) == ("Player: Wren", "ignore")
    assert "Is this the winner? Vic won" in words(press(asked, "Continue", RULES))


def test_the_page_does_not_guess_about_a_name_that_never_goes_out(tablet):
    asked = press(opened(tablet, case("discard-column")), "Continue", RULES)
    assert ("Who plays?" in words(asked), asked["Discard"]) == (True, "")
    preview = press(asked, "Continue", {"Discard": "Leave it out", "Margin": "Leave it out"})
    assert "Nora 140, Pia 190, Otto 225" in words(preview)


def test_the_page_asks_three_things_to_begin_with_and_the_rest_afterwards(tablet):
    sheet = "Date,Round,Ann,Bob,Kitty|01/02/2020,1,0,5,3|,2,6,Rummy,9|,3,9,12,11|,4,15,20,12|,Worst,15,20,12"
    first = opened(tablet, sheet)
    asked = ["Who plays?", "Which game?", "What is each number?", "Which comes first?", "worth?", "“Worst”"]
    assert [each for each in asked if each in words(first)] == asked[:3]
    second = press(first, "Continue", RULES | {"Kitty": "Leave it out", "A running total": "running"})
    assert [each for each in asked[3:] if each in words(second)] == asked[3:]


def test_the_page_takes_pasted_cells(tablet):
    cells = "Date\tZoë\tBob\r\n2020-01-01\t0\t5\r\n\t4\t0\r\n" + "\t\t\r\n" * 150_000
    asked = arrive(tablet, tablet.send("/import", {"cells": cells}))
    press(press(asked, "Continue", RULES), "Import 1 game")
    assert (names(), all_imports()[0].file_name) == (["Bob", "Zoë"], "the pasted cells")


def test_a_tab_can_be_left_out(tablet):
    asked = opened(tablet, as_workbook(Games=TABLE, Wins=[["Ann", "Bob"], [2, 1]]))
    assert "Import 3 games" in press(asked, "Continue", RULES | {"Leave out Wins": "Wins"}).buttons


def test_an_import_is_not_taken_back_unless_a_backup_can_be_made(app, tablet):
    app.extensions["household"].backups.touch()
    press(press(opened(tablet, EVENING), "Continue", RULES), "Import 3 games")
    reply = tablet.send(f"/imports/{all_imports()[0].id}/take-back")
    assert "this needs a backup first" in words(reply)
    assert all_imports()[0].games == 3


def test_only_what_was_previewed_is_imported(tablet):
    preview = press(opened(tablet, EVENING), "Continue", RULES)
    again = press(preview, "Import 3 games", {"Cy": "Leave it out"})
    assert ("nothing has come in yet" in words(again), names()) == (True, [])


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
    refused = press(
        opened(tablet, "Ann,Bob|0,5|6,0"), "Continue", RULES | {"When was it played?": "4/7/1987"}
    )
    assert refused["When was it played?"] == "4/7/1987"
    assert "could be July 4, 1987 or April 7, 1987" in words(refused)
    assert "Bob won July 1987" in words(press(refused, "Continue", {"When was it played?": "7/1987"}))


def test_a_sheets_words_stay_text_on_the_page(tablet):
    sheet = "<i>Rummy|Date,Round,<i>Ann,<i>Bob,<i>|2020,1,0,5,<i>|,2,6,0,|,<i>,1,1,|,3,<i>,4,"
    asked = opened(tablet, sheet)
    assert ("&lt;i&gt;Ann" in asked.text, "<i>" in asked.text) == (True, False)


def test_the_example_of_who_plays_says_whom_it_lacks(bring):
    said = bring("Date,Ann,Bob,Cy|2020-01-01,0,5,9|,6,0,8").stderr
    assert "--players 'Ann,Bob'" in said
    assert "That example lacks “Cy”." in said


def test_an_answer_is_not_carried_over_to_a_tab_that_it_was_not_about(tablet):
    def tab(day, total):
        return [[day], ["Round", "Ann", "Bob"], [1, 0, 5], [2, 6, 0], ["Total", 6, total]]

    asked = opened(tablet, as_workbook(One=tab("2020-01-01", 7), Two=tab("2020-02-02", 200)))
    asked = press(asked, "Continue", RULES | {"Leave out Two": "Two"})
    preview = press(asked, "Continue", {"7, as written": "written"})
    assert "Ann 6, Bob 7" in words(preview)
    assert "add up to 5, not 200" in words(press(preview, "Read it again", {"Leave out Two": ""}))


def test_a_question_that_is_passed_over_or_wrongly_answered_says_so(tablet):
    asked = press(opened(tablet, "Date,Ann,Bob|2020-01-01,0,5|,6,Rummy"), "Continue", RULES)
    assert "Nothing was chosen" in words(press(asked, "Continue"))
    assert "Nor is “he won”" in stopped(planned("2020|Ann,Bob|0,5|6,Rummy", word="he won"))


def test_the_page_offers_the_plain_name_of_someone_who_never_goes_out(tablet):
    asked = opened(tablet, "2020|Round,Ann Score,Bob,Cy|1,5,0,7|2,4,9,0")
    assert "Cy 7, Ann 9" in words(press(asked, "Continue", RULES | {"Ann Score": "Ann"}))
