"""Making a move."""

from dataclasses import replace

from sqlalchemy import Connection, delete, insert

from ..rummy import moves as m
from ..rummy.check import check
from ..rummy.refusal import Refused
from ..rummy.replay import replay
from .db import now, writing
from .players import player_called
from .results import replace_results
from .saved import HANDS, SavedGame, load
from .tables import seats

MOST_MOVES = 5000


def make_move(game_id: str, move: m.Move, newcomer: str = "") -> SavedGame:
    """Returns once the move is on disk. A `Join` gets its seat here, from the newcomer's name."""
    with writing() as connection:
        saved = load(connection, game_id)
        if saved.already_has(move):
            return saved
        if saved.binned:
            raise Refused("This game is in the bin. Take it out to change it.")
        if len(saved.moves) >= MOST_MOVES:
            raise Refused(f"A game can hold {MOST_MOVES:,} moves, and this one is full.")
        if isinstance(move, m.Join):
            move = move.model_copy(update={"seat": _seat_for(connection, saved, newcomer)})
            saved = load(connection, game_id)
        check(saved.game, move, saved.names)
        return _append(connection, saved, move)


def _seat_for(connection: Connection, saved: SavedGame, name: str) -> m.Seat:
    player = player_called(connection, name)
    for seat, sitter in saved.players.items():
        if sitter == player:
            return seat
    seat = max(saved.players) + 1
    connection.execute(insert(seats).values(game=saved.number, seat=seat, player=player))
    return seat


def _append(connection: Connection, before: SavedGame, move: m.Move) -> SavedGame:
    moves = [*before.moves, move]
    game = replay(before.game.rules, before.game.seating, moves)
    same_deal = len(game.rows) == len(before.game.rows) and not isinstance(move, m.Misdeal)
    sent = dict(before.sent_hands) if same_deal else {}
    after = replace(before, moves=moves, game=game, revision=m.new_id(), sent_hands=sent)
    at, status = now(), game.table.status
    connection.exec_driver_sql(
        "INSERT INTO moves (game, position, at, body) VALUES (?, ?, ?, ?)",
        (after.number, len(moves), at, move.model_dump_json()),
    )
    connection.exec_driver_sql(
        "UPDATE games SET revision = ?, sent_hands = ? WHERE number = ?",
        (after.revision, HANDS.dump_json(sent).decode(), after.number),
    )
    if status != before.game.table.status:
        connection.exec_driver_sql(
            "UPDATE games SET status = ?, ended_at = ? WHERE number = ?",
            (status, None if game.current else at, after.number),
        )
    if not game.undone and len(after.players) > len(game.table.order):
        # Someone's joining was undone, and can no longer be redone.
        theirs = seats.c.game == after.number, seats.c.seat.not_in(game.table.order)
        connection.execute(delete(seats).where(*theirs))
    if "finished" in (status, before.game.table.status):
        replace_results(connection, after)
    return after
