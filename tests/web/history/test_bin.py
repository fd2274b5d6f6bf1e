import re

from helpers import FOUR, RUNS, stored_game, words, worked_game
from tablets import new_copy, waiting

from scorekeeper.backups.describing import contents
from scorekeeper.backups.making import backups_in
from scorekeeper.history.games import finished_ids
from scorekeeper.store.bin import bin_game, binned_games, put_game_back
from scorekeeper.store.players import all_players
from scorekeeper.store.saved import get_game


def binned(*arguments, **options):
    bin_game(game := stored_game(*arguments, **options))
    return game


def shown(tablet):
    return {"game": re.findall(r'name="game" value="([^"]*)"', tablet.get("/history/bin").text)}


def test_the_bin_shows_each_games_players_and_totals(tablet):
    binned(["Ann", "Bob"], [[31, 0], [4, 0]], finish=True)
    binned(["Ed", "Flo"], [[0, 12]])
    said = words(tablet.get("/history/bin"))
    assert "Bob 0 Ann 35" in said
    assert "Unfinished Ed 0 Flo 12" in said


def test_emptying_takes_only_what_was_shown_and_is_still_there_and_names_the_backup(app, tablet):
    binned(["Ann", "Stray"])
    put_back = binned(*worked_game(1))
    form = shown(tablet)
    put_game_back(put_back)
    unseen = binned()
    said = words(tablet.send("/history/bin/empty", form, follow_redirects=True))
    assert "no longer in Deleted games" in words(
        tablet.send("/history/bin/empty", form, follow_redirects=True)
    )
    [backup] = backups_in(app.extensions["household"].backups)
    assert f"Erased 1 game. To undo this, restore the backup “{backup.label}”" in said
    assert (backup.label.endswith("before erasing deleted games"), contents(backup.path).players) == (True, 5)
    assert ([saved.id for saved in binned_games()[0]], finished_ids()) == ([unseen], [put_back])
    assert [player.name for player in all_players()] == ["Ann", "Bob", "Cy", "Di"]


def test_nothing_is_deleted_without_a_backup(app, tablet):
    game = binned()
    app.extensions["household"].backups.touch()
    assert "needs a backup first" in words(tablet.send("/history/bin/empty", shown(tablet)))
    assert get_game(game).binned


def test_a_game_whose_rematch_was_deleted_can_have_another(tablet):
    game = stored_game(*worked_game(1))

    def rematch(new_id):
        tablet.hand_over(waiting(new_id, new_copy(FOUR, RUNS), {"kind": "start", "rematch_of": game}))
        return get_game(game).rematch

    bin_game(rematch("first"))
    tablet.send("/history/bin/empty", shown(tablet))
    assert get_game(game).rematch is None
    assert rematch("second") == "second"
