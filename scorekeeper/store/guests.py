"""The guests' link to one game, and the hands that they send in for the scorer to save."""

from sqlalchemy import select

from ..rummy.check import check_hand
from ..rummy.moves import Hand, Seat
from ..rummy.refusal import Refused
from .db import Missing, db, reading
from .games import active_guest_link, editing
from .models import GameRow
from .saved import load_game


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
    if after != before:
        by_deal = row.hands_put_by | {before: row.sent_hands}
        row.sent_hands = by_deal.pop(after, {})
        row.hands_put_by = {deal: hands for deal, hands in by_deal.items() if hands}
