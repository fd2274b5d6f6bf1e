"""What a restore says that a file holds."""

from datetime import date

from helpers import CASES, stored_game

from scorekeeper.backups.describing import contents
from scorekeeper.store.games import describe_game


def test_a_newcomer_whose_joining_was_undone_is_not_counted(app, tablet):
    database, game = app.extensions["household"].database, stored_game(["Ann", "Bob"])
    tablet.move(game, id="join", kind="join", round=1, seat=3, name="Cy")
    assert contents(database).players == 3
    tablet.move(game, kind="undo", target="join")
    assert contents(database).players == 2


def test_a_file_of_the_first_format_is_counted_as_it_is():
    assert contents(CASES.parent / "formats" / "0001" / "scorekeeper.db").players > 0


def test_a_game_of_which_only_the_year_is_known_is_given_no_day(app):
    describe_game(stored_game(played_on=date(1980, 5, 5)), date(1987, 1, 1), "", "year")
    stored_game(played_on=date(1986, 5, 5))
    found = contents(app.extensions["household"].database)
    assert str(found) == "2 games and 4 players, last played in 1987"
