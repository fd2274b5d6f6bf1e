from helpers import stored_game, words

from scorekeeper.history.evenings import evenings
from scorekeeper.history.games import Filters
from scorekeeper.history.standings import standings
from scorekeeper.rummy import results
from scorekeeper.store import players
from scorekeeper.store.db import writing
from scorekeeper.store.results import bring_results_up_to_date
from scorekeeper.store.saved import get_game


def quick(names=("Ann", "Bob"), hands=(0, 9), **options):
    return stored_game(names, [list(hands)], finish=True, **options)


def player(name):
    return next(each.id for each in players.all_players() if each.name == name)


def listed():
    return [game.id for evening in evenings(Filters()).evenings for game in evening.games]


def test_a_binned_game_counts_nowhere_until_it_is_put_back(tablet):
    game = quick()
    assert "Put it back" in tablet.send(f"/games/{game}/bin", follow_redirects=True).text
    assert (listed(), standings()) == ([], [])
    tablet.send(f"/games/{game}/unbin")
    assert (listed(), len(standings())) == ([game], 2)


def test_new_households_get_a_welcome_rather_than_zeros(tablet):
    assert "Nothing in the book yet" in words(tablet.get("/records"))
    assert "still blank" in words(tablet.get("/history"))
    assert "Restore our games" in tablet.home()
    quick()
    assert "Ann 1 win in 1 game Bob 0 wins in 1 game" in words(tablet.get("/records"))


def test_a_clashing_name_offers_a_merge_and_history_follows(tablet):
    game = quick(["Mum", "Bob"])
    quick(["Mom", "Bob"])
    change = f"/players/{player('Mum')}"
    assert "Merge Mum into Mom" in words(tablet.send(f"{change}/name", {"name": " mom"}))
    tablet.send(f"{change}/merge", {"into": player("Mom")})
    assert get_game(game).names[1] == "Mom"
    assert "2 wins in 2 games" in words(tablet.get(f"/players/{player('Mom')}"))


def test_two_people_from_one_game_cannot_be_merged(tablet):
    quick()
    reply = tablet.send(f"/players/{player('Ann')}/merge", {"into": player("Bob")})
    assert "both sat in 1 game" in words(reply)


def test_a_retired_player_leaves_the_picker_but_not_the_book(tablet):
    quick()
    tablet.send(f"/players/{player('Ann')}/retired", {"retired": "yes"})
    assert [person["name"] for person in tablet.get("/kit").json["kit"]["people"]] == ["Bob"]
    assert standings()[0].name == "Ann"


def test_a_new_results_version_works_everything_out_again(app, monkeypatch):
    quick()
    right = standings()
    with writing() as connection:
        connection.exec_driver_sql("UPDATE seat_results SET place = 9")
    monkeypatch.setattr(results, "VERSION", results.VERSION + 1)
    bring_results_up_to_date()
    assert standings() == right


def test_a_join_that_was_undone_leaves_no_seat_behind(tablet):
    game = stored_game(["Ann", "Bob"], [[0, 9]])
    tablet.move(game, id="slip", kind="join", round=2, after=1, name="Bobb")
    tablet.move(game, kind="undo", target="slip")
    tablet.move(game, kind="finish", round=2)
    assert (
        [each.name for each in players.all_players()] == list(get_game(game).names.values()) == ["Ann", "Bob"]
    )
