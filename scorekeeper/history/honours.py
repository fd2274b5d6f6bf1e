"""What a win meant: the records that fell in a game, and the one best thing to say of it."""

from sqlalchemy import exists, select

from ..rummy.words import listing
from ..store.db import db, reading
from ..store.models import SeatResult
from ..store.saved import SavedGame
from .records import STREAK, Record, played_before, records_broken, streak_broken
from .standings import sets_records

PROUD_OF = {
    "Best game": "The best game in the book",
    STREAK: "{} wins in a row, the longest streak in the book",
    "Biggest comeback": "The biggest comeback in the book, from {} behind",
    "Most times out in a game": "Out {} times, the most in the book",
    "Closest finish": "The closest finish in the book",
}
"""The records that are announced, the best first, each with its announcement."""


def proud_records(saved: SavedGame) -> list[Record]:
    """Return the records to be proud of that fell in this game, the best first."""
    if saved.binned or not saved.game.winners:
        return []
    fallen = (records_broken(saved) if sets_records(saved.game) else []) + streak_broken(saved)
    return [record for title in PROUD_OF for record in fallen if record.title == title]


def best_honour(saved: SavedGame) -> str:
    """Return the best thing that the book can say of this win, or nothing."""
    if saved.binned or not saved.game.winners:
        return ""
    winners = {saved.players[seat]: saved.names[seat] for seat in saved.game.winners}
    with reading():
        earlier = played_before(saved)

        def has_won(*whose: int) -> bool:
            theirs = [SeatResult.player.in_(whose)] if whose else []
            return bool(db.session.scalar(select(exists().where(earlier, SeatResult.place == 1, *theirs))))

        # In a book that is empty, the winner may well have won for years without it.
        if has_won() and (first := [name for player, name in winners.items() if not has_won(player)]):
            return f"The first win in the book for {listing(first)}"
        for record in proud_records(saved):
            if any(map(record.is_held_by, winners)):
                return PROUD_OF[record.title].format(record.value)
    return ""
