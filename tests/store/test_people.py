"""Colours, initials and names."""

import re

import pytest
from helpers import EIGHT, stored_game

from scorekeeper.assets import STATIC
from scorekeeper.rummy import Refused
from scorekeeper.rummy import moves as m
from scorekeeper.store.bin import bin_game
from scorekeeper.store.people import PALETTE, initials, people
from scorekeeper.store.play import make_move
from scorekeeper.store.players import SatTogether, all_players, merge_players, player_name
from scorekeeper.store.saved import get_game


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (EIGHT, "Ro Ri Gm Gp A B C D"),
        (["Ann", "Anna", "Ann B", "Ann C"], "A Aa AB AC"),
        (["Uncle Rob", "Uncle Ray", "Rose", "Rick"], "Ro Ra R2 Ri"),
    ],
)
def test_initials_tell_one_tables_players_apart(names, expected):
    assert initials(names) == expected.split()


def colours(game_id):
    return {person.name: person.colour for person in get_game(game_id).people.values()}


def test_a_colour_is_kept_and_a_newcomer_avoids_those_at_their_table(app):
    first = colours(stored_game([f"Cousin {number}" for number in range(12)]))
    assert len(set(first.values())) == 12
    second = colours(stored_game(["Newcomer", "Cousin 0", "Cousin 1"]))
    assert (len(set(second.values())), second["Cousin 1"]) == (3, first["Cousin 1"])


def test_the_stylesheet_has_the_palette():
    css = (STATIC / "shared" / "people.css").read_text()
    assert re.findall(r"--player: (#\w+)", css) == [colour.hex for colour in PALETTE]


@pytest.mark.parametrize("typed", ["\u200d\u2060", "\u3164", "\u0301 \ufe0f", "\u00ad\u2800"])
def test_a_name_that_cannot_be_seen_is_refused(typed):
    with pytest.raises(Refused, match="Type the player’s name"):
        player_name(typed)


def test_a_heap_of_accents_is_refused_for_its_length():
    with pytest.raises(Refused, match="up to 30 letters; this one has 90,001"):
        player_name("a" + "\u0301\u0316" * 45_000)


def names():
    return [player.name for player in all_players()]


def test_an_undone_join_leaves_no_stray_player_but_can_be_redone(tablet):
    game, join = stored_game(["Ann", "Bob"]), m.Join(round=1, seat=3, after=1)
    tablet.move(game, **join.model_dump(), name="Bobb")
    make_move(game, m.Undo(target=join.id))
    assert names() == [person.name for person in people().values()] == ["Ann", "Bob"]
    make_move(game, m.Redo(target=join.id))
    assert names() == ["Ann", "Bob", "Bobb"]
    make_move(game, m.Undo(target=join.id))
    make_move(game, m.Buy(round=1, seat=1))
    assert list(get_game(game).names.values()) == names() == ["Ann", "Bob"]


def test_a_regular_whose_join_is_undone_stays(tablet):
    stored_game(["Ann", "Cy"])
    game, join = stored_game(["Ann", "Bob"]), m.Join(round=1, seat=3, after=1)
    tablet.move(game, **join.model_dump(), name="Cy")
    make_move(game, m.Undo(target=join.id))
    make_move(game, m.Buy(round=1, seat=1))
    assert names() == ["Ann", "Bob", "Cy"]


def test_a_merge_blocked_by_a_binned_game_names_it(app):
    bin_game(game := stored_game(["Mum", "Mom"]))
    with pytest.raises(SatTogether, match="1 game, which is in Deleted games") as refusal:
        merge_players(1, 2)
    assert refusal.value.binned == [game]
