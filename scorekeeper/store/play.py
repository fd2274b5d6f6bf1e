"""Storing moves, and the hands that guests send in for the scorer to save."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import delete, exists, insert, select

from ..rummy import Refused
from ..rummy import moves as m
from ..rummy.check import check, check_hand, check_stored
from ..rummy.moves import Hand, Seat
from ..rummy.replay import replay
from ..rummy.words import tidy
from .clock import believed_day
from .db import Missing, db, now, reading
from .games import active_guest_link, editing, new_link
from .models import GameRow, MoveRow, PlayerRow, SeatRow
from .players import drop_players_without_games
from .saved import SavedGame, evening_of, load_game

MOST_MOVES = 5000
_NEW_MOVE = insert(MoveRow)


def make_move(game_id: str, move: m.Move) -> SavedGame:
    """Store one move without a tablet, as the demo does, and return the game. Its date stays as it is."""
    with editing(game_id) as row:
        saved = load_game(row)
        return saved if saved.already_has(move) else add_move(row, saved, move)


def add_move(row: GameRow, before: SavedGame, move: m.Move, at: datetime | None = None) -> SavedGame:
    """Check a move, add it to a game that is being edited, and return the game. `at` is a tablet's time."""
    if len(before.moves) >= MOST_MOVES:
        raise Refused(f"A game can hold {MOST_MOVES:,} moves, and this one is full.")
    if isinstance(move, m.Correct):
        move = move.model_copy(update={"totals_stand": True})
    if isinstance(move, m.Adjust):
        move = move.model_copy(update={"note": tidy(move.note)})
    check(before.game, move, before.names)
    is_from_a_tablet, at = at is not None, at or now()
    if isinstance(move, m.Undo) and not before.could_undo_at(at):
        raise Refused("That game ended too long ago to be reopened. Tap a round to correct it instead.")

    moves = [*before.moves, move]
    game = replay(before.game.rules, before.game.seating, moves)
    db.session.connection().execute(
        _NEW_MOVE, {"game": row.number, "position": len(moves), "at": at, "body": move}
    )
    follow_the_deal(row, before.game.deal, game.deal)
    if game.table.status != row.status:
        if game.current:
            row.guest_link = active_guest_link(row) or new_link()
        elif is_from_a_tablet:
            _date_the_end(row, at)
        row.status, row.ended_at = game.table.status, None if game.current else at
    has_undone_join = any(len(each.table.order) < len(before.players) for each in (before.game, game))
    if has_undone_join or game.table.status != before.game.table.status:
        return _follow_joins(row)
    return replace(before, moves=moves, times=[*before.times, at], game=game, sent_hands=row.sent_hands)


def _date_the_end(row: GameRow, at: datetime) -> None:
    """Date a game by the evening on which it ended, and remember an earlier one on which it began."""
    ended_on = believed_day(evening_of(at))
    if ended_on > row.played_on:
        row.begun_on = row.begun_on or row.played_on
        row.played_on, row.precision = ended_on, "day"


def replace_moves(row: GameRow, moves: Sequence[tuple[m.Move, datetime]]) -> None:
    """Give a game that is being edited these moves, each with its time, in place of its own."""
    db.session.execute(delete(MoveRow).filter_by(game=row.number))
    seats = set(db.session.scalars(select(SeatRow.seat).filter_by(game=row.number)))
    game = check_stored(row.rules.body, row.seating, [move for move, _ in moves], seats)
    for position, (move, at) in enumerate(moves, 1):
        db.session.execute(_NEW_MOVE, {"game": row.number, "position": position, "at": at, "body": move})
    row.status, row.sent_hands, row.hands_put_by = game.table.status, {}, {}
    if game.current:
        row.ended_at, row.guest_link = None, row.guest_link or new_link()
    elif not (row.ended_at or row.seating.on_paper):
        row.ended_at = moves[-1][1]
    _follow_joins(row)


def _follow_joins(row: GameRow) -> SavedGame:
    """Hide a newcomer whose join is undone while Redo could restore it, then remove them. Return the game."""
    saved = load_game(row)
    for seat, player_id in saved.players.items():
        if seat in saved.game.seating.seats:
            continue
        undone = seat not in saved.game.table.order
        elsewhere = exists().where(SeatRow.player == player_id, SeatRow.game != saved.number)
        db.session.get_one(PlayerRow, player_id).hidden = undone and not db.session.scalar(select(elsewhere))
        if undone and not saved.game.undone:
            db.session.execute(delete(SeatRow).filter_by(game=saved.number, seat=seat))
            drop_players_without_games([player_id])
            saved = load_game(row)
    return saved


def guest_game_id(link: str) -> str:
    with reading():
        row = db.session.scalar(select(GameRow).where(GameRow.guest_link == link))
        if row and active_guest_link(row):
            return row.id
    raise Missing("This link has run out. Scan the code on the scorer’s screen for tonight’s game.")


def send_hand(game_id: str, round: int, seat: Seat, hand: Hand, deal: str) -> None:
    with editing(game_id) as row:
        saved = load_game(row)
        current = saved.game.current
        if not current or current.number != round:
            raise Refused(f"Round {round} is not being played now, so that hand was not sent.")
        if deal != saved.game.deal:
            raise Refused("The cards have been dealt again, so that hand was not sent.")
        if seat not in current.playing:
            raise Refused("That player is not playing this round.")
        check_hand(saved.game.rules, hand, saved.names[seat])
        row.sent_hands = {**row.sent_hands, seat: hand}


def withdraw_hand(game_id: str, seat: Seat, hand: Hand) -> None:
    """Take back the hand that a phone sent, unless another phone has since sent a different one."""
    with editing(game_id) as row:
        if hand == row.sent_hands.get(seat):
            row.sent_hands = {other: sent for other, sent in row.sent_hands.items() if other != seat}


def follow_the_deal(row: GameRow, before: str, after: str) -> None:
    """Put by the hands that were sent for the deal before, and bring back any for the deal now in play."""
    if after != before and (row.sent_hands or row.hands_put_by):
        by_deal = row.hands_put_by | {before: row.sent_hands}
        row.sent_hands = by_deal.pop(after, {})
        row.hands_put_by = {deal: hands for deal, hands in by_deal.items() if hands}
