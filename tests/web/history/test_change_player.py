import re

import pytest
from helpers import stored_game, words

from scorekeeper.store.bin import bin_game
from scorekeeper.store.people import people
from scorekeeper.store.players import about_player, all_players, current_name
from scorekeeper.store.saved import get_game

CHANGE = "/players/1/change"


@pytest.mark.parametrize(("name", "message"), [("bob", "already a player called Bob"), ("x" * 31, "30")])
def test_a_refused_name_stays_in_its_field_with_the_reason_beside_it(tablet, name, message):
    stored_game()
    reply = tablet.send("/players/1/name", {"name": name})
    assert (reply.status_code, f'value="{name}"' in reply.text) == (422, True)
    [said] = re.findall(r'class="mistake"[^>]*>([^<]+)', reply.text)
    assert message in said


def test_a_colour_is_chosen_by_name_knowing_who_has_it(tablet):
    stored_game()
    assert "Red Blue Bob has it" in words(tablet.get(CHANGE))
    assert [tablet.send("/players/1/colour", {"colour": colour}).status_code for colour in (1, 12)] == [
        303,
        422,
    ]
    assert people()[1].colour == 1
    assert "Blue Ann and Bob have it" in words(tablet.get("/players/3/change"))


def test_a_few_lines_about_a_player_are_shown_as_typed_and_too_many_are_kept_in_their_box(tablet):
    stored_game()
    said = "Taught us <all> to play."
    assert said in words(tablet.send("/players/1/about", {"about": said}, follow_redirects=True))
    refused = tablet.send("/players/1/about", {"about": "x" * 501})
    assert (refused.status_code, "x" * 501 in refused.text) == (422, True)
    assert said in words(tablet.send("/players/1/name", {"name": "Anna"}, follow_redirects=True))


def test_nobody_is_called_retired(tablet):
    stored_game()
    tablet.send("/players/1/retired", {"retired": "yes"})
    assert 'href="/players/1"' in tablet.get("/players").text
    assert "Ann plays again" in words(tablet.get(CHANGE))
    assert "etire" not in words(tablet.get(CHANGE))


def test_a_merge_is_parted_later_and_the_games_played_since_stay(tablet):
    before = [stored_game([name, "Bob"], [[0, 9]], finish=True) for name in ("Mum", "Mom")]
    tablet.send("/players/1/about", {"about": "Taught us all."})
    key = tablet.seen(before[0])["people"]["1"]["key"]
    tablet.send("/players/1/merge", {"into": 3})
    assert (tablet.get("/players/1").status_code, current_name(key), about_player(3)) == (
        404,
        "Mom",
        "Taught us all.",
    )
    since = stored_game(["Mom", "Bob"], [[0, 9]], finish=True)
    assert 'action="/players/3/part/1"' in tablet.get("/players/3/change").text
    assert "1 win in 1 game" in words(tablet.send("/players/3/part/1", follow_redirects=True))
    assert [get_game(game).names[1] for game in [*before, since]] == ["Mum", "Mom", "Mom"]
    assert (current_name(key), about_player(1), about_player(3)) == ("Mum", "Taught us all.", "")
    assert "parted already" in words(tablet.send("/players/3/part/1"))


def test_merges_upon_merges_come_apart_in_turn_and_a_name_taken_meanwhile_gets_a_number(tablet):
    games = [stored_game([name, "Bob"]) for name in ("Mum", "Mom", "Mam")]
    tablet.send("/players/1/merge", {"into": 3})
    tablet.send("/players/3/merge", {"into": 4})
    tablet.send("/players/4/name", {"name": "Mum"})
    tablet.send("/players/4/part/3")
    assert [get_game(game).names[1] for game in games] == ["Mom", "Mom", "Mum"]
    tablet.send("/players/3/part/1")
    assert [get_game(game).names[1] for game in games] == ["Mum 2", "Mom", "Mum"]


def test_a_merge_blocked_by_a_binned_game_leads_to_it_and_works_once_that_is_gone(tablet):
    bin_game(game := stored_game(["Mum", "Mom"]))
    stored_game(["Mum", "Bob"])
    stored_game(["Mom", "Bob"])
    reply = tablet.send("/players/1/merge", {"into": 2})
    assert "they both sat in 1 game, which is in Deleted games" in words(reply)
    assert {f"/games/{game}", "/history/bin"} <= set(re.findall(r'href="([^"]*)"', reply.text))
    tablet.send("/history/bin/empty", {"game": game})
    tablet.send("/players/1/merge", {"into": 2})
    assert [player.name for player in all_players()] == ["Bob", "Mom"]


def test_erasing_all_the_games_of_a_merged_pair_leaves_them_to_be_parted(tablet):
    games = [stored_game([name, "Bob"]) for name in ("Mum", "Mom")]
    tablet.send("/players/1/merge", {"into": 3})
    for game in games:
        bin_game(game)
    tablet.send("/history/bin/empty", {"game": games})
    tablet.send("/players/3/part/1")
    assert [player.name for player in all_players()] == ["Mom", "Mum"]
