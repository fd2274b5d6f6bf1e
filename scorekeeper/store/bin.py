"""The bin, which the pages call Deleted games, and a game's other versions, which are kept there.

A game in the bin counts nowhere until it is put back. While a version is `undecided`, the bin does not show
it, and the family is asked which to keep.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, exists, select, update

from ..rummy.moves import new_id
from .db import Missing, db, reading, writing
from .games import editing, new_link
from .models import GameRow, ImportRow, PhotoRow, SeatRow
from .players import drop_players_without_games
from .saved import NEWEST_FIRST, SavedGame, get_game, load_game

PAGE = 100
_IN_THE_BIN = GameRow.binned & ~GameRow.undecided
_UNDECIDED = select(GameRow).where(GameRow.undecided).order_by(GameRow.number)
_UNDECIDED_OF = _UNDECIDED.with_only_columns(GameRow.id).where(GameRow.version_of == bindparam("id"))
_ANSWERED = "That has been answered already."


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


class TwoWays(NamedTuple):
    ours: SavedGame
    """The laptop's version, which counts meanwhile."""
    other: SavedGame


def undecided_games() -> list[SavedGame]:
    """Return each game that went two ways, as it counts meanwhile."""
    with reading():
        ids = db.session.scalars(select(GameRow.version_of).where(GameRow.version_of > "", GameRow.undecided))
        return [get_game(game_id) for game_id in dict.fromkeys(ids) if game_id]


def two_ways(game_id: str) -> TwoWays | None:
    """Return the versions that the family has to choose between, if there is a question about this game."""
    with reading() as connection:
        other_id = connection.scalar(_UNDECIDED_OF, {"id": game_id})
        return TwoWays(get_game(game_id), get_game(other_id)) if other_id else None


def _versions_of(game_id: str) -> list[SavedGame]:
    return [load_game(row) for row in db.session.scalars(select(GameRow).filter_by(version_of=game_id)).all()]


def has_version_with(game_id: str, ids: set[str]) -> bool:
    """Return whether another version of the game, in the bin or undecided, has all these moves and edits."""
    return any(ids <= version.ids for version in _versions_of(game_id))


def keep_undecided(other_id: str, version_of: str) -> None:
    """Set a game aside as another version of one here. It replaces any earlier state of itself."""
    ids = get_game(other_id).ids
    for earlier in _versions_of(version_of):
        if earlier.undecided and earlier.ids <= ids:
            discard(earlier.id)
    with editing(other_id) as row:
        row.binned, row.undecided, row.version_of, row.guest_link = True, True, version_of, None


def discard(game_id: str) -> None:
    players = get_game(game_id).players.values()
    db.session.execute(delete(GameRow).filter_by(id=game_id))
    drop_players_without_games(players)


def keep_version(other_id: str, keep_other: bool) -> None:
    """Answer the question about an undecided version. Whichever is not kept is then in the bin."""
    with writing():
        game_id = decide(other_id).ours.id
        if keep_other:
            swap_versions(other_id)
        with editing(game_id) as row:
            mark_as_decided(row)


def mark_as_decided(row: GameRow) -> None:
    """Give the game an edit that no tablet has, so that no copy passes for a later state of it."""
    row.edits = [*row.edits, new_id()]


def decide(other_id: str) -> TwoWays:
    """Close the question about an undecided version, and return the two."""
    row = db.session.scalar(_UNDECIDED.where(GameRow.id == other_id))
    if not (row and row.version_of):
        raise Missing(_ANSWERED)
    row.undecided = False
    return TwoWays(get_game(row.version_of), load_game(row))


def swap_versions(binned_id: str) -> str:
    """Give a version in the bin its game's address, guests, photos and rematch. Return that address."""
    with editing(binned_id, even_binned=True) as kept, editing(str(kept.version_of), even_binned=True) as old:
        game_id = old.id
        old.id = new_id()  # Ids are unique at every moment.
        db.session.flush()
        kept.id, kept.binned, kept.version_of = game_id, False, None
        kept.guest_link = old.guest_link or (new_link() if kept.status == "open" else None)
        kept.rematch, kept.import_id, kept.fingerprint = old.rematch, old.import_id, old.fingerprint
        mark_as_decided(kept)
        db.session.flush()
        old.id, old.binned, old.version_of = binned_id, True, game_id
        old.guest_link = old.rematch = old.import_id = old.fingerprint = None
        db.session.execute(
            update(PhotoRow).prefix_with("OR IGNORE").filter_by(game=old.number).values(game=kept.number)
        )
    return game_id
