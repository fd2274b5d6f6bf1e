"""Starting games, and changing what is known about one apart from its moves."""

import secrets
from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection, insert, select, update

from ..rummy.moves import Seat, new_id
from ..rummy.refusal import Refused
from ..rummy.rules import Rules
from ..rummy.table import Seating
from ..rummy.words import short_text
from .db import reading, writing
from .guests import game_behind
from .players import player_called, table_of
from .results import replace_results
from .saved import SavedGame, load
from .tables import games, players, rule_copies, seats

LONGEST_NOTE = 200
MOST_OPEN_SHOWN = 50


def freeze(connection: Connection, rules: Rules) -> int:
    body = rules.model_dump_json()
    found = connection.scalar(select(rule_copies.c.id).where(rule_copies.c.body == body))
    added = insert(rule_copies).values(name=rules.name, body=body).returning(rule_copies.c.id)
    return int(found or connection.execute(added).scalar_one())


def has_game(connection: Connection, game_id: str) -> bool:
    return connection.scalar(select(games.c.number).where(games.c.id == game_id)) is not None


def _begin(connection: Connection, rules: Rules, seated: Sequence[int], dealer: int, **known: object) -> None:
    seating = Seating(seats=tuple(range(1, len(seated) + 1)), dealer=dealer + 1)
    row = {"rule_copy": freeze(connection, rules), "seating": seating.model_dump_json(), "status": "open"}
    number = connection.scalar(
        insert(games).values(**row, **known, revision=new_id()).returning(games.c.number)
    )
    connection.execute(
        insert(seats), [{"game": number, "seat": s, "player": p} for s, p in enumerate(seated, 1)]
    )
    connection.execute(update(players).where(players.c.id.in_(seated)).values(retired=False))


def start_game(
    game_id: str,
    rules: Rules,
    names: Sequence[str],
    dealer: int | None,
    played_on: date,
    rule_set: str | None = None,
) -> None:
    """`dealer` is a position among the names; None draws one. Starting an id again changes nothing."""
    names = table_of(names)
    with writing() as connection:
        if not has_game(connection, game_id):
            seated = [player_called(connection, name) for name in names]
            first = secrets.randbelow(len(names)) if dealer is None else dealer
            known = {"id": game_id, "rule_set": rule_set, "played_on": played_on.isoformat()}
            _begin(connection, rules, seated, first, **known, guest_link=secrets.token_urlsafe(12))


def rematch(game_id: str, played_on: date) -> str:
    """The same players and rules, with the deal moving on. A second tap finds the first one's game."""
    with writing() as connection:
        old = load(connection, game_id)
        if old.rematch and (again := load(connection, old.rematch)).game.current and not again.binned:
            return again.id
        table = old.game.table
        if old.game.current:
            raise Refused("Finish this game first.")
        order = table.present if len(table.present) > 1 else table.order
        dealer = table.next_after((table.scored or table.rounds)[-1].dealer, order) or order[0]
        link = old.guest_link if old.guest_link and game_behind(connection, old.guest_link) else None
        new = new_id()
        known = {"id": new, "rule_set": old.rule_set, "played_on": played_on.isoformat()}
        seated = [old.players[seat] for seat in order]
        _begin(
            connection,
            old.game.rules,
            seated,
            order.index(dealer),
            **known,
            guest_link=link or secrets.token_urlsafe(12),
        )
        _change(connection, game_id, rematch=new)
        return new


def _change(connection: Connection, game_id: str, **changes: object) -> None:
    connection.execute(update(games).where(games.c.id == game_id).values(revision=new_id(), **changes))
    replace_results(connection, load(connection, game_id))


def describe_game(game_id: str, played_on: date, note: str) -> None:
    with writing() as connection:
        _change(
            connection,
            game_id,
            played_on=played_on.isoformat(),
            note=short_text(note, "A note", LONGEST_NOTE),
        )


def bin_game(game_id: str, binned: bool) -> None:
    with writing() as connection:
        _change(connection, game_id, binned=binned)


def swap_player(game_id: str, seat: Seat, name: str) -> None:
    """Give a column to the person who really played it. If they have another, the two change places."""
    with writing() as connection:
        saved = load(connection, game_id)
        if seat not in saved.game.table.order:
            raise Refused("That player is not in this game.")
        right, wrong = player_called(connection, name), saved.players[seat]
        swapped = {s: {right: wrong, wrong: right}.get(player, player) for s, player in saved.players.items()}
        connection.execute(seats.delete().where(seats.c.game == saved.number))
        connection.execute(
            insert(seats), [{"game": saved.number, "seat": s, "player": p} for s, p in swapped.items()]
        )
        _change(connection, game_id)


def open_games() -> list[SavedGame]:
    with reading() as connection:
        query = select(games.c.id).where(games.c.status == "open", games.c.binned.is_(False))
        newest = query.order_by(games.c.played_on.desc(), games.c.number.desc()).limit(MOST_OPEN_SHOWN)
        return [load(connection, game_id) for game_id in connection.scalars(newest).all()]


def last_started() -> SavedGame | None:
    with reading() as connection:
        query = (
            select(games.c.id).where(games.c.rule_set.is_not(None)).order_by(games.c.number.desc()).limit(1)
        )
        game_id = connection.scalar(query)
        return load(connection, game_id) if game_id else None
