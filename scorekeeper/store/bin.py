"""The bin, which the pages call Deleted games. A game there counts nowhere until it is put back."""

from collections.abc import Collection

from sqlalchemy import delete, exists, select, update

from .db import Missing, db, reading, writing
from .games import editing, new_link
from .models import GameRow, ImportRow, SeatRow
from .players import drop_players_without_games
from .saved import NEWEST_FIRST, SavedGame, load_game
from .versions import swap_versions

PAGE = 100
_IN_THE_BIN = GameRow.binned & ~GameRow.undecided


def bin_game(game_id: str) -> None:
    """Move a game to the bin, which ends its guests' link for good, and any question about it."""
    with editing(game_id, even_binned=True) as row:
        row.binned, row.guest_link = True, None
        db.session.execute(update(GameRow).filter_by(version_of=game_id).values(undecided=False))


def put_game_back(game_id: str) -> str:
    """Take a game out of the bin, and return its id. Another version of a game changes places with it."""
    with editing(game_id, even_binned=True) as row:
        if row.version_of:
            row.undecided = False
            return swap_versions(game_id)
        if row.binned:
            row.binned, row.guest_link = False, new_link() if row.status == "open" else None
        return game_id


def binned_games(page: int = 1) -> tuple[list[SavedGame], bool]:
    """Return one page of the games in the bin, newest first, and whether there are more."""
    query = select(GameRow).where(_IN_THE_BIN).order_by(*NEWEST_FIRST)
    with reading():
        rows = db.session.scalars(query.offset((page - 1) * PAGE).limit(PAGE + 1)).all()
        return [load_game(row) for row in rows[:PAGE]], len(rows) > PAGE


def empty_bin(game_ids: Collection[str]) -> int:
    """Delete those of the games that are in the bin, and players who sat in no other. Return how many."""
    with writing():
        doomed = db.session.scalars(select(GameRow.id).where(_IN_THE_BIN, GameRow.id.in_(game_ids))).all()
        if not doomed:
            raise Missing("Those games are no longer in Deleted games.")
        their_players = select(SeatRow.player).distinct().join(GameRow).where(GameRow.id.in_(doomed))
        players = db.session.scalars(their_players).all()
        db.session.execute(update(GameRow).where(GameRow.rematch.in_(doomed)).values(rematch=None))
        db.session.execute(update(GameRow).where(GameRow.version_of.in_(doomed)).values(version_of=None))
        db.session.execute(delete(GameRow).where(GameRow.id.in_(doomed)))
        drop_players_without_games(players)
        db.session.execute(delete(ImportRow).where(~exists().where(GameRow.import_id == ImportRow.id)))
        return len(doomed)
