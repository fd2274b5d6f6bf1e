"""A file that comes in again, mended or after a player's renaming, doubles no game and splits no player."""

import pytest
from helpers import CASES, stored_game, words, worked_game
from sheets import EVENING, case, games_of, planned
from snapshots import snapshot
from test_importing import RULES, names, opened, press

from scorekeeper.backups.making import backups_in
from scorekeeper.history.games import finished_ids
from scorekeeper.rummy import moves as m
from scorekeeper.store.bin import binned_games
from scorekeeper.store.games import describe_game
from scorekeeper.store.imports import all_imports
from scorekeeper.store.photos import add_photos, photos_of
from scorekeeper.store.play import make_move
from scorekeeper.store.players import all_players, merge_players, rename_player
from scorekeeper.store.saved import get_game

MENDED = EVENING.replace(",1,0,25,40,7", ",1,0,35,40,7")
ONE_MORE = "2026-12-01,4,1,0,5,,\n"
GAME = "Date,Round,Ann,Bob,Cy|2020-01-01,1,0,25,40|,2,31,0,18|,3,12,64,0"
WHO = "--players", "Ann,Bob,Cy"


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
        (GAME, GAME.replace("01-01", "01-02"), "the date is January 2, 2020 instead of January 1, 2020"),
        (GAME.replace("Bob", "Bobb"), GAME, "Bobb is Bob"),
        (GAME, GAME + "|,4,0,7,9", "it has 4 rounds instead of 3"),
        (GAME.replace("31,0,18", ",0,18"), GAME, "Ann’s round 2 is 31 instead of missed"),
        (GAME, "Date,Name,1,2,3|2020-01-01,Cy,40,18,0|,Ann,0,13,12|,Bob,25,0,64", "Ann’s round 2 is 13"),
        (
            "Date,Ann,Bob,Cy|2020-01-01,212,187,305",
            "Date,Ann,Bob,Cy|2020-01-01,212,178,305",
            "Bob’s total is 178",
        ),
        ("Date,Round,Ann,Bob,Cy|2020-01-01,Total,43,89,58", GAME, "Ann’s hand is known in 3 more rounds"),
    ],
)
def test_whichever_cell_is_mended_there_is_still_one_game(bring, first, again, difference):
    assert "Imported 1 game" in bring(first, *([] if "Bobb" in first else WHO)).stdout
    assert difference in bring(again, *WHO).stderr
    assert "Corrected 1 game" in bring(again, *WHO, "--similar", "correct").stdout
    assert [sorted(game) for game in totals()] == [["Ann", "Bob", "Cy"]]
    assert "Nothing was added" in bring(again, *WHO).stdout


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
    assert "“Ann” may or may not be a player" in bring(EVENING + ONE_MORE).stderr
    bring(EVENING + ONE_MORE, "--player", f"Ann={meant}")
    assert totals()[-1] == {meant: 0, "Bob": 5}


def test_a_sheet_that_was_never_seen_before_follows_a_renaming_too(bring):
    stored_game(["Ann", "Bob", "Cy"])
    rename("Ann", "Annie")
    bring(GAME)
    assert names() == ["Annie", "Bob", "Cy"]


def test_a_correction_changes_only_what_the_question_showed(bring):
    bring(case("family"), "--pot")
    before = [get_game(game_id) for game_id in finished_ids()]
    assert "but Mom’s round 1 is 94 instead of 49. Add --similar" in bring(case("family-mended")).stderr
    bring(case("family-mended"), "--rules", "may-i", "--similar", "correct")
    first, *others = map(get_game, finished_ids())
    assert (first.game.rows[0][1].hand, first.game.rows[1:]) == (94, before[0].game.rows[1:])
    assert (first.game.money, first.game.rules, first.note) == (
        before[0].game.money,
        before[0].game.rules,
        "Thanksgiving",
    )
    assert [saved.revision for saved in others] == [saved.revision for saved in before[1:]]
    assert [saved.moves for saved in binned_games()[0]] == [before[0].moves]


def test_a_sheet_of_totals_takes_no_hands_away(bring):
    bring(GAME)
    before = get_game(finished_ids()[0]).game
    assert "Nothing was added" in bring("Date,Ann,Bob,Cy|2020-01-01,43,89,58", *WHO).stdout
    bring("Date,Ann,Bob,Cy|2020-01-01,43,98,58", *WHO, "--similar", "correct")
    after = get_game(finished_ids()[0]).game
    assert (after.rows, after.totals) == (before.rows, {1: 43, 2: 98, 3: 58})


@pytest.mark.parametrize(
    "again", [case("totals-mended"), case("totals").replace("210,180,305,150", "211,181,306,151")]
)
def test_a_mended_sheet_of_totals_is_not_added_again(bring, again):
    bring(case("totals"), "--players", "Mom,Dad,Ann,Bob")
    before = finished_ids()
    assert "Corrected 1 game" in bring(again, "--row-per-game", "--similar", "correct").stdout
    assert finished_ids() == before


def test_correcting_a_game_scored_at_the_table_changes_only_its_hands(bring):
    game_id = stored_game(*worked_game(1))
    first = get_game(game_id).game.table.rounds[0].score
    cards = m.Correct(round=1, replaces=first.id, out=1, hands=first.hands | {4: ("7",)}, buys={2: 2})
    before = make_move(game_id, cards).game
    of_totals = "Date,Ann,Bob,Cy,Di|2026-11-21,153,203,143,159"
    assert "scored at the table" in bring(of_totals, "--row-per-game", "--similar", "correct").stderr
    assert "Corrected 1 game" in bring(MENDED, "--similar", "correct").stdout
    after = get_game(game_id).game
    assert (after.totals[2], after.buys(2), after.money) == (203, 2, before.money)
    assert after.table.rounds[0].score.hands[4] == ("7",)
    assert "Nothing was added" in bring(MENDED).stdout


def test_the_page_asks_and_corrects(bring, tablet):
    bring(EVENING)
    asked = press(opened(tablet, MENDED), "Continue", RULES)
    preview = press(asked, "Continue", {"Correct the game that is here": "correct"})
    assert "Corrected 1 game." in words(press(preview, "Correct 1 game"))
    assert [game.get("Bob") for game in totals()] == [203, 120, None]


@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("dates-above", "23314b985ff69c95507bd0247d0b7a11"),
        ("row-per-hand", "70d0f88d51fc63ef75eb281124b2bfcf"),
    ],
)
def test_a_sheet_has_the_fingerprint_that_the_last_release_stored_for_it(app, name, stored):
    assert games_of(planned((CASES / "misread" / f"{name}.csv").read_bytes()))[0].fingerprint == stored


def test_a_player_renamed_during_the_preview_is_not_split(bring, tablet):
    bring(EVENING)
    preview = press(opened(tablet, EVENING + ONE_MORE), "Continue", RULES)
    rename("Ann", "Annie")
    press(preview, "Import 1 game")
    assert totals()[-1] == {"Annie": 0, "Bob": 5}


def test_a_copy_that_lacks_a_player_is_no_second_game(bring):
    sheet = "Date,Ann,Bob,Cy|2020-01-01,0,15,31|,16,0,32|,7,8,0|,0,9,33|,11,0,2|,0,12,5|,3,0,6"
    bring(sheet)
    assert "Nothing was added" in bring(sheet, "--ignore", "Cy").stdout
    assert "like one already here" in bring(sheet.replace("16", "61"), "--ignore", "Cy").stderr


def test_correcting_keeps_the_last_hand_of_someone_who_left_after_it(bring, run):
    rounds = "".join(f"|{n},{n % 2 * 20},{(1 - n % 2) * 30},{10 - n}" for n in range(1, 8))
    sheet = f"2020|Round,Ann,Bob,Cy{rounds}|Left,,,x"
    bring(sheet, "--players", "Ann,Bob,Cy")
    said = bring(sheet.replace("|1,20", "|1,25"), "--similar", "correct").stdout
    assert "Corrected 1 game" in said
    assert ",7,20,0,3," in run("export", "rounds").stdout
