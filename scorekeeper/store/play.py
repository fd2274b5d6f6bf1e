"""Making a move."""

from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import delete, exists, select

from ..rummy import moves as m
from ..rummy.check import Seen, check, check_seen
from ..rummy.refusal import Refused
from ..rummy.replay import replay
from .db import db, now, writing
from .games import active_guest_link, editing, new_link
from .guests import follow_the_deal
from .models import GameRow, MoveRow, PlayerRow, SeatRow
from .players import drop_players_without_games, find_or_add_player
from .saved import SavedGame, evening_of, get_game, load_game

MOST_MOVES = 5000
LONGEST_REASON = 60


def make_move(
    game_id: str,
    move: m.Move,
    newcomer: str = "",
    *,
    seen: Seen | None = None,
    at: datetime | None = None,
    seat_is_chosen: bool = False,
) -> SavedGame:
    """Check a move and store it, unless the game has it already. Return the game as it then stands.

    `at` is when a tablet says that it was made, and `newcomer` the name of someone who joins.
    """
    with writing():
        saved = get_game(game_id)
        if saved.already_has(move):
            return saved
        with editing(game_id) as row:
            if len(saved.moves) >= MOST_MOVES:
                raise Refused(f"A game can hold {MOST_MOVES:,} moves, and this one is full.")
            if isinstance(move, m.Join):
                seat = _seat_for(saved, newcomer, move.seat if seat_is_chosen else None)
                move, saved = move.model_copy(update={"seat": seat}), load_game(row)
            if isinstance(move, m.Correct):
                move = move.model_copy(update={"totals_stand": True})
            check_seen(saved.game, move, seen or Seen(), saved.names)
            check(saved.game, move, saved.names)
            if isinstance(move, m.Undo) and not saved.could_undo_at(at or now()):
                raise Refused(
                    "That game ended too long ago to be reopened. Tap a round to correct it instead."
                )
            return _append(row, saved, move, at)


def _seat_for(saved: SavedGame, name: str, chosen: m.Seat | None) -> m.Seat:
    player = find_or_add_player(name, beside=saved.names.values())
    theirs = next((seat for seat, sitter in saved.players.items() if sitter == player), None)
    if chosen and chosen != theirs and theirs:
        raise Refused(f"{saved.names[theirs]} has joined on another screen meanwhile.")
    if chosen and chosen != theirs and chosen in saved.players:
        raise Refused(f"{saved.names[chosen]} has joined on another screen meanwhile.")
    seat = theirs or chosen or max(saved.players) + 1
    if not theirs:
        db.session.add(SeatRow(game=saved.number, seat=seat, player=player))
    return seat


def _date_the_end(row: GameRow, by_tablet: datetime | None, by_laptop: datetime) -> None:
    """Date a game by the evening on which it ended, and remember an earlier one on which it began."""
    ended_on = evening_of(by_tablet or by_laptop.astimezone())
    first_move = db.session.get_one(MoveRow, (row.number, 1)).at
    # The game may have been dated in another time zone, so the laptop goes only by the time that has passed.
    if not by_tablet and evening_of(first_move.astimezone()) == ended_on:
        return
    if ended_on > row.played_on:
        row.begun_on = row.begun_on or row.played_on
        row.played_on, row.precision = ended_on, "day"


def _append(row: GameRow, before: SavedGame, move: m.Move, made_at: datetime | None) -> SavedGame:
    moves = [*before.moves, move]
    game = replay(before.game.rules, before.game.seating, moves)
    at = made_at.astimezone(UTC).replace(microsecond=0) if made_at else now()
    status = game.table.status
    db.session.add(MoveRow(game=row.number, position=len(moves), at=at, body=move))
    follow_the_deal(row, before.game.deal, game.deal)
    if status != row.status:
        if game.current:
            row.guest_link = active_guest_link(row) or new_link()
        else:
            _date_the_end(row, made_at, at)
        row.status = status
        row.ended_at = None if game.current else at
    after = replace(
        before,
        moves=moves,
        game=game,
        revision=row.revision,
        played_on=row.played_on,
        begun_on=row.begun_on,
        precision=row.precision,
        guest_link=row.guest_link,
        ended_at=row.ended_at,
        sent_hands=row.sent_hands,
    )
    had_undone_join = len(after.players) > len(before.game.table.order)
    has_undone_join = len(after.players) > len(game.table.order)
    if had_undone_join or has_undone_join:
        _follow_joins(after)
    return after


def _follow_joins(saved: SavedGame) -> None:
    """A newcomer whose joining is undone is hidden while Redo could bring them back, and then removed."""
    for seat, player_id in saved.players.items():
        if seat in saved.game.seating.seats:
            continue
        player = db.session.get_one(PlayerRow, player_id)
        undone = seat not in saved.game.table.order
        elsewhere = exists().where(SeatRow.player == player_id, SeatRow.game != saved.number)
        player.hidden = undone and not db.session.scalar(select(elsewhere))
        if undone and not saved.game.undone:
            db.session.execute(delete(SeatRow).filter_by(game=saved.number, seat=seat))
            drop_players_without_games([player_id])
