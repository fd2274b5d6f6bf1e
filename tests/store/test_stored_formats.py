"""Files as each format wrote them. They are never edited: every later version must open them as they are."""

import io
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from helpers import CASES, app_for, stop

from scorekeeper.cli import main
from scorekeeper.rummy import moves as m
from scorekeeper.rummy import results
from scorekeeper.rummy.rules_file import read_rules
from scorekeeper.store.db import known_formats
from scorekeeper.store.hand_over import import_tablet_file
from scorekeeper.store.photos import get_portrait, photos_of
from scorekeeper.store.play import guest_game_id, make_move
from scorekeeper.store.players import about_player, all_players
from scorekeeper.store.rule_sets import get_rule_set, rulings_of, save_rule_set
from scorekeeper.store.saved import get_game

FORMATS = Path(__file__).parents[1] / "formats"
FIRST, SECOND, THIRD, FOURTH, FIFTH, SIXTH, SEVENTH = (FORMATS / f"000{number}" for number in range(1, 8))


def results_of(folder):
    return CliRunner().invoke(main, ["--data", str(folder), "export", "results"]).stdout_bytes


def test_every_format_has_its_files():
    assert sorted(path.name for path in FORMATS.iterdir()) == known_formats()


@pytest.mark.parametrize("rebuilt", [False, True])
def test_the_first_database_opens_whole(tmp_path, monkeypatch, rebuilt):
    monkeypatch.setattr(results, "VERSION", results.VERSION + rebuilt)
    shutil.copyfile(FIRST / "scorekeeper.db", tmp_path / "scorekeeper.db")
    with (app := app_for(tmp_path)).app_context():
        busy = get_game("busy")
        assert len({move.kind for move in busy.moves}) == 15
        assert busy.game.totals == {1: 35, 2: 45, 3: 45, 4: 20, 5: 100}
        assert busy.game.money.net == {1: 96, 2: -20, 3: -26, 4: -25, 5: -25}
        assert (busy.names[5], busy.note) == ("Zoë", "=At the lake")
        assert get_game("paper").game.totals == {1: 210, 2: 185}
        assert (get_game("open").game.current.number, get_game("open").sent_hands) == (2, {1: ("Joker",)})
        assert (get_game("abandoned").game.table.status, get_game("binned").binned) == ("abandoned", True)
        assert get_rule_set("cottage").values["2"] == 20
    stop(app)
    assert results_of(tmp_path) == (FIRST / "results.csv").read_bytes()


def test_the_first_databases_players_get_colours_of_their_own(tmp_path):
    shutil.copyfile(FIRST / "scorekeeper.db", tmp_path / "scorekeeper.db")
    with (app := app_for(tmp_path)).app_context():
        assert len({person.colour for person in get_game("busy").people.values()}) == 5
        assert (get_game("binned").guest_link, get_game("paper").precision) == (None, "day")
        assert guest_game_id(get_game("open").guest_link) == "open"
    stop(app)


def test_the_second_database_opens_whole(tmp_path):
    shutil.copyfile(SECOND / "scorekeeper.db", tmp_path / "scorekeeper.db")
    with (app := app_for(tmp_path)).app_context():
        assert (get_game("rough").when, get_game("rough").game.totals) == ("1987", {1: 64, 2: 97})
        assert [person.colour for person in get_game("rough").people.values()] == [11, 1]
        uncounted = get_game("uncounted")
        assert (uncounted.game.buys(1), "Edd" in [player.name for player in all_players()]) == (None, False)
        assert make_move("uncounted", m.Redo(target="first round")).sent_hands == {2: ("K",)}
        assert make_move("uncounted", m.Redo(target="joining")).names[3] == "Edd"
    stop(app)
    assert results_of(tmp_path) == (SECOND / "results.csv").read_bytes()


def test_the_third_backup_restores_whole_with_its_photo_and_rulings(app, tablet):
    backup = io.BytesIO((THIRD / "scorekeeper.db").read_bytes())
    tablet.send(tablet.send("/restore", {"file": (backup, "ours.db")}).location)
    away = get_game("away")
    assert (away.game.totals, str(away.begun_on), str(away.played_on)) == (
        {1: 0, 2: 14, 3: 14},
        "2026-07-04",
        "2026-07-07",
    )
    assert [photo.width for photo in photos_of(["away"])["away"]] == [40]
    assert rulings_of("may-i")["buying_when_down"].text == "You may not say “May I” once you are down."
    assert get_game("mended").game.totals == {1: 146, 2: 10}
    assert about_player(away.players[1]) == "Taught us all."
    assert results_of(app.extensions["household"].folder) == (THIRD / "results.csv").read_bytes()


def test_the_third_rules_file_and_tablets_file_are_taken(app):
    rules = read_rules((THIRD / "rules.toml").read_bytes())
    assert (rules.aces, rules.bonuses[0].several, len(rules.rulings)) == ("round the corner", True, 1)
    assert import_tablet_file(THIRD / "tablet-games.json").in_words == "1 game came home."
    assert get_game("away").game.totals == {1: 0, 2: 14, 3: 14}


def test_the_fourth_database_opens_with_a_changed_game_and_points_for_going_out(tmp_path):
    shutil.copyfile(FOURTH / "scorekeeper.db", tmp_path / "scorekeeper.db")
    with (app := app_for(tmp_path)).app_context():
        assert get_game("points").game.totals == {1: -3, 2: 12}
        ours = get_rule_set("may-i").model_copy(update={"rulings": rulings_of("may-i")})
        assert (ours.source, ours.out_points, len(ours.rulings)) == ("Nan", -25, 2)
        assert read_rules((FOURTH / "rules.toml").read_bytes()) == ours
    stop(app)
    assert results_of(tmp_path) == (FOURTH / "results.csv").read_bytes()


def test_the_fifth_backup_restores_with_a_missed_round_and_a_game_scored_two_ways(app, tablet):
    backup = io.BytesIO((FIFTH / "scorekeeper.db").read_bytes())
    tablet.send(tablet.send("/restore", {"file": (backup, "ours.db")}).location)
    assert get_game("missed").game.totals == {1: 0, 2: 10, 3: 35}
    assert tablet.get("/games/twice/two-ways").text.count("Keep this one") == 2
    assert results_of(app.extensions["household"].folder) == (FIFTH / "results.csv").read_bytes()


def test_the_fifth_tablets_file_is_taken(app):
    assert import_tablet_file(FIFTH / "tablet-games.json").in_words == "1 game came home."
    assert get_game("missed").game.totals == {1: 0, 2: 10, 3: 35}


def test_the_sixth_backup_restores_with_its_portrait(tablet):
    backup = io.BytesIO((SIXTH / "scorekeeper.db").read_bytes())
    tablet.send(tablet.send("/restore", {"file": (backup, "ours.db")}).location)
    assert (get_portrait(1).size, get_portrait(1).square) == ((40, 30), (25, 75, 50))
    assert tablet.get(f"/faces/{get_game('faces').people[1].face}.jpg").status_code == 200


def test_the_seventh_backup_restores_with_a_merge_that_can_be_parted(tablet):
    backup = io.BytesIO((SEVENTH / "scorekeeper.db").read_bytes())
    tablet.send(tablet.send("/restore", {"file": (backup, "ours.db")}).location)
    assert get_game("mum").names[1] == "Mom"
    tablet.send("/players/3/part/1")
    assert [get_game(game).names[1] for game in ("mum", "mom")] == ["Mum", "Mom"]


def test_the_first_database_can_be_restored(tablet):
    backup = io.BytesIO((FIRST / "scorekeeper.db").read_bytes())
    tablet.send(tablet.send("/restore", {"file": (backup, "ours.db")}).location)
    assert get_game("busy").game.totals[1] == 35


def test_the_first_rules_file_means_the_same():
    written = read_rules((FIRST / "rules.toml").read_bytes())
    assert written == read_rules((CASES / "house-rules.toml").read_bytes())
    assert written.for_game("simple").count(["K", "7", "2", "Joker"]) == 85


def test_the_first_export_imports_to_the_same_dates_totals_and_places(app):
    folder = app.extensions["household"].folder
    save_rule_set("cottage", read_rules((FIRST / "rules.toml").read_bytes()))
    assert (
        CliRunner().invoke(main, ["--data", str(folder), "import", str(FIRST / "rounds.csv")]).exit_code == 0
    )
    now, then = results_of(folder), (FIRST / "results.csv").read_bytes()
    assert sorted(row.split(b",")[:6] for row in now.splitlines()) == sorted(
        row.split(b",")[:6] for row in then.splitlines()
    )
