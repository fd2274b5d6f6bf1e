import re
from datetime import date

import pytest
from helpers import EIGHT, FOUR, stored_game, worked_game
from pdfs import Paper, Preview

from scorekeeper.rummy import moves as m
from scorekeeper.store.games import describe_game
from scorekeeper.store.play import make_move
from scorekeeper.store.saved import get_game


def sheet(tablet, game):
    return Paper(tablet.get(f"/print.pdf?what=game&game={game}&paper=letter").data)


def preview(tablet, game):
    return Preview(tablet.get(f"/print?what=game&game={game}"))


def test_an_open_games_sheet_says_who_deals_how_many_in_each_round_to_come(tablet):
    game = stored_game(FOUR, [[0, 5, 5, 5]] * 3)
    make_move(game, m.Leave(round=4, seat=2))
    deal = get_game(game).game.rules.deal
    assert preview(tablet, game).says(
        *(f"{name} deals {deal}" for name in ("Di", "Ann", "Cy", "Di")), "Total"
    )


def test_extra_points_stand_below_the_sum_that_holds_them(tablet):
    game = stored_game(FOUR[:2], [[0, 5]])
    make_move(game, m.Adjust(round=2, seat=2, points=20))
    assert preview(tablet, game).says("So far 0 25", "Extra points, already counted (+20)")


def test_a_sheet_shows_only_as_much_of_the_date_as_is_known(tablet):
    game = stored_game(*worked_game(1))
    describe_game(game, date(1987, 7, 1), "", "month")
    printed = sheet(tablet, game)
    assert printed.says("July 1987")
    assert printed.metadata.title == "Runs and Sets July 1987"


@pytest.mark.slow
def test_eight_players_and_their_race_fit_one_page_each_in_their_own_colour(tablet):
    game = stored_game(EIGHT, [list(range(8))] * 7)
    assert len(sheet(tablet, game).pages) == 1
    page = tablet.get(f"/print?what=game&game={game}").text
    for person in get_game(game).people.values():
        assert re.search(f'class="name colour-{person.colour} [^>]*>{person.name}<', page)
        assert f'stroke="{person.hex}"' in page
