from collections import Counter

import pytest

from scorekeeper.demo import invent_family
from scorekeeper.history.games import finished_ids
from scorekeeper.store.people import people
from scorekeeper.store.photos import photos_of
from scorekeeper.store.saved import get_game


@pytest.mark.parametrize("games", [0, 1, 16])
def test_the_sample_family_has_as_many_games_as_were_asked_for(app, games):
    dealt = []
    invent_family(games, dealt.append)
    assert len(finished_ids()) == sum(dealt) == games


def test_the_sample_family_has_notes_long_evenings_and_old_sheets(app):
    invent_family(45)
    games = [get_game(game_id) for game_id in finished_ids()]
    assert Counter(saved.precision for saved in games) == {"day": 42, "year": 3}
    assert max(Counter(saved.played_on for saved in games).values()) >= 3
    assert sum(bool(saved.note) for saved in games) > 10


def test_the_sample_family_has_faces_and_some_photos(app):
    invent_family(16)
    assert len({person.face for person in people().values()} - {""}) == len(people())
    assert len(photos_of(finished_ids())) == 5


def test_no_total_in_the_sample_family_is_too_good_to_believe(app):
    invent_family(150)
    assert min(min(get_game(game_id).game.totals.values()) for game_id in finished_ids()) >= 15
