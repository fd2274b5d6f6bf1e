"""A file that comes in again, mended or after a player's renaming, doubles no game and splits no player."""

import pytest
from helpers import stored_game, words, worked_game
from snapshots import snapshot
from test_importing import EVENING, RULES, arrive, bring, names, press, run, upload

from scorekeeper.backups.making import backups_in
from scorekeeper.history.games import finished_ids
from scorekeeper.spreadsheet import plan
from scorekeeper.store.games import describe_game
from scorekeeper.store.imports import all_imports
from scorekeeper.store.photos import add_photos, photos_of
from scorekeeper.store.players import all_players, merge_players, rename_player
from scorekeeper.store.saved import get_game

__all__ = ["bring", "run"]

MENDED = EVENING.replace(",1,0,25,40,7", ",1,0,35,40,7")
ONE_MORE = "2026-12-01,4,1,0,5,,\n"
GAME = "Date,Round,Ann,Bob,Cy|2020-01-01,1,0,25,40|,2,31,0,18|,3,12,64,0"


def totals():
    return [
        {saved.names[s]: t for s, t in saved.game.totals.items()} for saved in map(get_game, finished_ids())
    ]


def rename(old, new):
    rename_player(next(player.id for player in all_players() if player.name == old), new)


def test_a_mended_game_is_asked_about_and_corrected_in_its_place(app, bring):
    bring(EVENING)
    before = finished_ids()
    describe_game(before[0], get_game(before[0]).played_on, "At the lake")
    asked = bring(MENDED + ONE_MORE).stderr
    assert "row 2 is like one already here, but Bob’s round 1 is 35 instead of 25. Add --similar" in asked
    said = bring(MENDED + ONE_MORE, "--similar", "correct").stdout
    assert "Imported 1 game. Corrected 1 game. To undo this, restore" in said
    assert (finished_ids()[:3], totals()[0]["Bob"], get_game(before[0]).note) == (before, 203, "At the lake")
    assert [each.games for each in all_imports()] == [1, 3]
    assert any(backup.reason != "game" for backup in backups_in(app.extensions["household"].backups))
    assert "Nothing was added" in bring(MENDED + ONE_MORE).stdout


@pytest.mark.parametrize(("answer", "bobs"), [("add", [193, 120, 203]), ("skip", [193, 120])])
def test_a_similar_game_may_be_another_or_be_left_out(bring, answer, bobs):
    bring(EVENING)
    bring(MENDED, "--similar", answer)
    assert [game["Bob"] for game in totals() if "Bob" in game] == bobs


@pytest.mark.parametrize(
    ("first", "again", "difference"),
    [
        (GAME, GAME.replace("01-01", "01-02"), "that one is dated January 1, 2020"),
        (GAME.replace("Bob", "Bobb"), GAME, "Bobb is Bob"),
        (GAME, GAME + "|,4,0,7,9", "the sheet says more"),
        (GAME.replace("31,0,18", ",0,18"), GAME, "the sheet says more"),
        (GAME, "Date,Name,1,2,3|2020-01-01,Cy,40,18,0|,Ann,0,13,12|,Bob,25,0,64", "Ann’s round 2 is 13"),
        (
            "Date,Ann,Bob,Cy|2020-01-01,212,187,305",
            "Date,Ann,Bob,Cy|2020-01-01,212,178,305",
            "Bob’s total is 178",
        ),
        ("Date,Round,Ann,Bob,Cy|2020-01-01,Total,43,89,58", GAME, "the sheet says more"),
    ],
)
def test_whichever_cell_is_mended_there_is_still_one_game(bring, first, again, difference):
    assert "Imported 1 game" in bring(first).stdout
    assert difference in bring(again).stderr
    assert "Corrected 1 game" in bring(again, "--similar", "correct").stdout
    assert (len(finished_ids()), names()) == (1, ["Ann", "Bob", "Cy"])


def test_another_game_of_the_same_evening_comes_in_unasked(bring):
    bring(GAME)
    assert "Imported 1" in bring("Date,Round,Ann,Bob,Cy|2020-01-01,1,0,25,15|,2,9,0,30|,3,0,64,5").stdout


def test_a_corrected_game_keeps_its_photos(bring):
    bring(GAME)
    add_photos(finished_ids()[0], [snapshot()])
    before = photos_of(finished_ids())
    assert "Corrected 1 game" in bring(GAME.replace("64", "46"), "--similar", "correct").stdout
    assert photos_of(finished_ids()) == before


def test_a_game_scored_here_is_not_doubled_by_a_copy_with_a_slip(bring):
    stored_game(*worked_game(1))
    assert "--similar" in bring(MENDED).stderr


def test_new_games_go_to_a_player_who_was_renamed(bring):
    bring(EVENING)
    rename("Ann", "Annie")
    assert "Ann was taken for Annie" in bring(EVENING + ONE_MORE).stdout
    assert (totals()[-1], "Ann" in names()) == ({"Annie": 0, "Bob": 5}, False)


def test_an_export_from_before_a_renaming_adds_nothing(bring, run):
    stored_game(*worked_game(1))
    export = run("export", "rounds").stdout
    rename("Ann", "Annie")
    assert "Nothing was added" in bring(export).stdout


def test_new_games_go_to_a_player_who_was_merged(bring):
    stored_game(["Mum", "Ed"])
    bring(EVENING)
    ids = {player.name: player.id for player in all_players()}
    merge_players(ids["Ann"], ids["Mum"])
    bring(EVENING + ONE_MORE)
    assert totals()[-1] == {"Mum": 0, "Bob": 5}


def test_a_correction_keeps_a_players_new_name(bring):
    bring(GAME)
    rename("Ann", "Annie")
    bring(GAME.replace("64", "46"), "--similar", "correct")
    assert totals() == [{"Annie": 43, "Bob": 71, "Cy": 58}]


@pytest.mark.parametrize("meant", ["Ann", "Annie"])
def test_an_old_name_that_someone_else_now_has_is_asked_about(bring, meant):
    bring(EVENING)
    rename("Ann", "Annie")
    stored_game(["Ann", "Ed"])
    assert "Ann is Annie in the games already here" in bring(EVENING + ONE_MORE).stderr
    bring(EVENING + ONE_MORE, "--player", f"Ann={meant}")
    assert totals()[-1] == {meant: 0, "Bob": 5}


def test_the_page_asks_and_corrects(bring, tablet):
    bring(EVENING)
    asked = press(tablet, arrive(tablet, upload(tablet, MENDED.encode())), **RULES)
    answered = RULES | {"answer-similar": "correct"}
    assert "Correct the game that is here" in words(asked)
    preview = press(tablet, asked, **answered)
    assert "Corrected 1 game." in words(press(tablet, preview, add="", **answered))
    assert [game.get("Bob") for game in totals()] == [203, 120, None]


def test_the_page_reads_the_file_once_and_imports_what_it_showed(tablet, monkeypatch):
    asked = arrive(tablet, upload(tablet, EVENING.encode()))
    monkeypatch.delattr(plan, "read_sheets")
    preview = press(tablet, asked, **RULES)
    monkeypatch.delattr(plan, "interpret")
    assert "Imported 3 games." in words(press(tablet, preview, add="", **RULES))


def test_a_player_renamed_during_the_preview_is_not_split(bring, tablet):
    bring(EVENING)
    preview = press(tablet, arrive(tablet, upload(tablet, (EVENING + ONE_MORE).encode())), **RULES)
    rename("Ann", "Annie")
    press(tablet, preview, add="", **RULES)
    assert totals()[-1] == {"Annie": 0, "Bob": 5}
