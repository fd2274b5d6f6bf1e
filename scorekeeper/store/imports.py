"""Games that came from a spreadsheet: added together, never twice, and taken back together."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from ..rummy.moves import Seat, new_id
from ..rummy.words import fold, tidy
from .db import Missing, now, reading, writing
from .past import Finished, insert_finished
from .results import Outcome
from .tables import games, imports, players, seats

LONGEST_FILE_NAME = 100
CACHE_KB = 200_000


class Import(NamedTuple):
    id: str
    file_name: str
    at: datetime
    games: int


def _digest(day: str, totals: Iterable[tuple[str, int | None]], hands: Iterable[tuple[int, str, int]]) -> str:
    facts = day, sorted(map(repr, totals)), sorted(hands)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def fingerprint(played_on: date | None, names: Mapping[Seat, str], outcome: Outcome) -> str:
    """Equal for games with the same date, players, hands and totals. Stored, so it must never change."""
    folded = {seat: fold(name) for seat, name in names.items()}
    totals = ((folded[result.seat], result.total) for result in outcome.seats)
    hands = ((round, folded[seat], hand) for round, seat, hand in outcome.hands)
    return _digest(played_on.isoformat() if played_on else "", totals, hands)


def _games_here(connection: Connection, days: set[str]) -> dict[str, list[int]]:
    """By fingerprint: as each game was imported, and as it stands, which also finds those scored here."""
    found = defaultdict(list)
    run = connection.exec_driver_sql
    names = {row.id: row.folded for row in run("SELECT id, folded FROM players")}
    for number, day, imported in run("SELECT number, played_on, fingerprint FROM games").all():
        if imported:
            found[imported].append(number)
        if day in days:
            totals = run("SELECT player, total FROM seat_results WHERE game = ?", (number,)).all()
            hands = run("SELECT round, player, hand FROM hand_results WHERE game = ?", (number,)).all()
            named = ((round, names[player], hand) for round, player, hand in hands)
            found[_digest(day, ((names[player], total) for player, total in totals), named)].append(number)
    return found


def _already_here(connection: Connection, new: Sequence[Finished]) -> list[bool]:
    """Each game here answers for one in the file, so two equal games in a file both count."""
    here = _games_here(connection, {game.played_on.isoformat() for game in new})
    matched: set[int] = set()

    def claim(mark: str | None) -> bool:
        while numbers := here.get(mark or ""):
            if (number := numbers.pop()) not in matched:
                matched.add(number)
                return True
        return False

    return [
        bool(here)
        and (claim(game.fingerprint) or claim(fingerprint(game.played_on, game.names, game.outcome)))
        for game in new
    ]


def already_here(new: Sequence[Finished]) -> list[bool]:
    with reading() as connection:
        return _already_here(connection, new)


@contextmanager
def _writing_much() -> Iterator[Connection]:
    """Readers are shut out from the moment that changes overflow SQLite's cache, so make room for them."""
    with writing() as connection:
        usual = connection.exec_driver_sql("PRAGMA cache_size").scalar()
        connection.exec_driver_sql(f"PRAGMA cache_size = -{CACHE_KB}")
        try:
            yield connection
            connection.commit()
        finally:
            connection.exec_driver_sql(f"PRAGMA cache_size = {usual}")


def add_import(file_name: str, found: Sequence[Finished], progress: Callable[[int, int], object]) -> int:
    """Adds those of the games that are not here yet, all or none, and says how many."""
    with _writing_much() as connection:
        new = [game for game, here in zip(found, _already_here(connection, found), strict=True) if not here]
        if new:
            row = {"id": new_id(), "file_name": tidy(file_name)[:LONGEST_FILE_NAME], "at": now()}
            connection.execute(insert(imports).values(row))
            insert_finished(connection, new, row["id"], lambda done: progress(done, len(new)))
        return len(new)


def all_imports() -> list[Import]:
    """Newest first."""
    query = select(imports, func.count()).join(games).group_by(imports.c.id)
    with reading() as connection:
        rows = connection.execute(query.order_by(func.max(games.c.number).desc()))
        return [
            Import(id, name, datetime.fromisoformat(at).astimezone(), size) for id, name, at, size in rows
        ]


def take_back(import_id: str) -> int:
    """Removes its games, and the players whom it brought and who are in no other. Says how many games."""
    with _writing_much() as connection:
        removed = connection.execute(delete(games).where(games.c.import_id == import_id)).rowcount
        if not removed:
            raise Missing("That import has already been taken back.")
        brought = players.c.import_id == import_id
        connection.execute(delete(players).where(brought, ~exists().where(seats.c.player == players.c.id)))
        # Those who stay only for another import's games go when that one does.
        other = (
            select(func.max(games.c.import_id)).join_from(games, seats).where(seats.c.player == players.c.id)
        )
        connection.execute(update(players).where(brought).values(import_id=other.scalar_subquery()))
        connection.execute(delete(imports).where(imports.c.id == import_id))
        return removed
