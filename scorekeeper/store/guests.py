"""The guests' link to one game, and the hands that they send in for the scorer to save."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, update

from ..rummy.check import check_hand
from ..rummy.moves import Hand, Seat, new_id
from ..rummy.refusal import Refused
from .db import Missing, reading, writing
from .saved import HANDS, load
from .tables import games

LINK_OUTLIVES_GAME_BY = timedelta(days=1)


def game_behind(connection: Connection, link: str) -> str | None:
    """The latest game that shares the link, while the link lasts."""
    query = "SELECT id, ended_at FROM games WHERE guest_link = ? AND +binned = 0 ORDER BY number DESC LIMIT 1"
    row = connection.exec_driver_sql(query, (link,)).first()
    if not row or (
        row.ended_at and datetime.now(UTC) - datetime.fromisoformat(row.ended_at) > LINK_OUTLIVES_GAME_BY
    ):
        return None
    return str(row.id)


def guest_game_id(link: str) -> str:
    with reading() as connection:
        if game_id := game_behind(connection, link):
            return game_id
    raise Missing("This link has run out. Scan the code on the scorer’s screen for tonight’s game.")


def send_hand(game_id: str, round: int, seat: Seat, hand: Hand) -> None:
    with writing() as connection:
        saved = load(connection, game_id)
        current = saved.game.current
        if not current or current.number != round:
            raise Refused(f"Round {round} is not being played now, so that hand was not sent.")
        if seat not in current.playing:
            raise Refused("That player is not playing this round.")
        check_hand(saved.game.rules, hand, saved.names[seat])
        sent = HANDS.dump_json({**saved.sent_hands, seat: hand}).decode()
        connection.execute(
            update(games).where(games.c.id == game_id).values(sent_hands=sent, revision=new_id())
        )
