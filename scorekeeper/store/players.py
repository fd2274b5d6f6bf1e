"""The people who play."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from ..rummy.refusal import Refused
from ..rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ..rummy.words import count, fold, short_text
from .db import Missing, reading, writing
from .tables import games, hand_results, players, seat_results, seats

LONGEST_NAME = 30


class Player(NamedTuple):
    id: int
    name: str
    retired: bool


class NameTaken(Refused):
    def __init__(self, other: Player) -> None:
        self.other = other
        super().__init__(f"There is already a player called {other.name}.")


def player_name(typed: str) -> str:
    if not (name := short_text(typed, "A name", LONGEST_NAME)):
        raise Refused("Type the player’s name.")
    return name


def table_of(typed: Iterable[str]) -> list[str]:
    """The names for one game, checked."""
    names = [player_name(name) for name in typed]
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise Refused(
            f"A game needs from {FEWEST_PLAYERS} to {MOST_PLAYERS} players, and this has {len(names)}."
        )
    one_seat_each(names)
    return names


def one_seat_each(names: list[str]) -> None:
    folded = [fold(name) for name in names]
    if twice := [name for index, name in enumerate(names) if folded[index] in folded[:index]]:
        raise Refused(f"{twice[0]} already has a seat. For someone else of that name, add an initial.")


def _find(connection: Connection, *where: ColumnElement[bool]) -> list[Player]:
    query = select(players.c.id, players.c.name, players.c.retired).where(*where).order_by(players.c.folded)
    return [Player(*row) for row in connection.execute(query)]


def _get(connection: Connection, player_id: int) -> Player:
    if not (found := _find(connection, players.c.id == player_id)):
        raise Missing("That player is not here. They may have been merged with another.")
    return found[0]


def all_players() -> list[Player]:
    with reading() as connection:
        return _find(connection)


def get_player(player_id: int) -> Player:
    with reading() as connection:
        return _get(connection, player_id)


def player_called(connection: Connection, typed: str, import_id: str | None = None) -> int:
    name = player_name(typed)
    if found := _find(connection, players.c.folded == fold(name)):
        return found[0].id
    added = insert(players).values(name=name, folded=fold(name), import_id=import_id).returning(players.c.id)
    return int(connection.execute(added).scalar_one())


def _refresh_screens(connection: Connection, player_id: int) -> None:
    theirs = select(seats.c.game).where(seats.c.player == player_id)
    connection.execute(
        update(games).where(games.c.number.in_(theirs)).values(revision=func.hex(func.randomblob(8)))
    )


def rename_player(player_id: int, typed: str) -> None:
    name = player_name(typed)
    with writing() as connection:
        _get(connection, player_id)
        if clash := _find(connection, players.c.folded == fold(name), players.c.id != player_id):
            raise NameTaken(clash[0])
        connection.execute(
            update(players).where(players.c.id == player_id).values(name=name, folded=fold(name))
        )
        _refresh_screens(connection, player_id)


def retire_player(player_id: int, retired: bool) -> None:
    with writing() as connection:
        _get(connection, player_id)
        connection.execute(update(players).where(players.c.id == player_id).values(retired=retired))


def merge_players(duplicate_id: int, kept_id: int) -> None:
    with writing() as connection:
        duplicate, kept = _get(connection, duplicate_id), _get(connection, kept_id)
        if duplicate == kept:
            raise Refused("Choose another player to merge with.")
        theirs = select(seats.c.game).where(seats.c.player == kept_id)
        both = select(func.count()).where(seats.c.player == duplicate_id, seats.c.game.in_(theirs))
        if shared := connection.scalar(both):
            raise Refused(
                f"{duplicate.name} and {kept.name} can’t be one person: "
                f"they both sat in {count(shared, 'game')}."
            )
        _refresh_screens(connection, duplicate_id)
        for table in (seats, seat_results, hand_results):
            connection.execute(update(table).where(table.c.player == duplicate_id).values(player=kept_id))
        connection.execute(delete(players).where(players.c.id == duplicate_id))
