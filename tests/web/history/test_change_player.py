import re

import pytest
from helpers import stored_game, words

from scorekeeper.backups.making import backups_in
from scorekeeper.store.bin import bin_game
from scorekeeper.store.people import people
from scorekeeper.store.players import all_players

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


def test_a_merge_names_its_backup_and_a_repeat_makes_no_other(app, tablet):
    stored_game(["Mum", "Bob"])
    stored_game(["Mom", "Bob"])
    said = words(tablet.send("/players/1/merge", {"into": 3}, follow_redirects=True))
    tablet.send("/players/1/merge", {"into": 3})
    [backup] = backups_in(app.extensions["household"].backups)
    assert backup.label in said
    assert backup.label.endswith("before a merge")


def test_a_merge_blocked_by_a_binned_game_leads_to_it_and_works_once_that_is_gone(app, tablet):
    bin_game(game := stored_game(["Mum", "Mom"]))
    stored_game(["Mum", "Bob"])
    stored_game(["Mom", "Bob"])
    reply = tablet.send("/players/1/merge", {"into": 2})
    assert "they both sat in 1 game, which is in Deleted games" in words(reply)
    assert {f"/games/{game}", "/history/bin"} <= set(re.findall(r'href="([^"]*)"', reply.text))
    assert backups_in(app.extensions["household"].backups) == []
    tablet.send("/history/bin/empty", {"game": game})
    tablet.send("/players/1/merge", {"into": 2})
    assert [player.name for player in all_players()] == ["Bob", "Mom"]
