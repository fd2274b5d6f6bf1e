"""The bin, where a game counts nowhere until it is put back."""

from collections.abc import Collection

from sqlalchemy import delete, exists, select, update

from .db import Missing, db, reading, writing
from .games import editing, new_link
from .models import GameRow, ImportRow, SeatRow
from .players import drop_players_without_games
from .saved import NEWEST_FIRST, SavedGame, load_game

PAGE = 100


def bin_game(game_id: str, binned: bool) -> None:
    """Move a game to the bin, which ends its guests' link for good, or put it back."""
    with editing(game_id, even_binned=True) as row:
        if binned != row.binned:
            row.binned = binned
            row.guest_link = new_link() if row.status == "open" and not binned else None


def binned_games(page: int = 1) -> tuple[list[SavedGame], bool]:
    """One page of the games in the bin, newest first, and whether there are more."""
    query = select(GameRow).where(GameRow.binned).order_by(*NEWEST_FIRST)
    with reading():
        rows = db.session.scalars(query.offset((page - 1) * PAGE).limit(PAGE + 1)).all()
        return [load_game(row) for row in rows[:PAGE]], len(rows) > PAGE


def empty_bin(game_ids: Collection[str]) -> int:
    """Deletes those of the games that are in the bin, and the players who sat in no other. Says how many."""
    with writing():
        doomed = db.session.scalars(select(GameRow.id).where(GameRow.binned, GameRow.id.in_(game_ids))).all()
        if not doomed:
            raise Missing("Those games are no longer in the bin.")
        their_players = select(SeatRow.player).distinct().join(GameRow).where(GameRow.id.in_(doomed))
        players = db.session.scalars(their_players).all()
        db.session.execute(update(GameRow).where(GameRow.rematch.in_(doomed)).values(rematch=None))
        db.session.execute(delete(GameRow).where(GameRow.id.in_(doomed)))
        drop_players_without_games(players)
        db.session.execute(delete(ImportRow).where(~exists().where(GameRow.import_id == ImportRow.id)))
        return len(doomed)
