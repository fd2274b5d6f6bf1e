"""The bin, which the pages call Deleted games, and a game's other versions, which are kept there.

A game in the bin counts nowhere until it is put back. While a version is `undecided`, the bin does not show
it, and the family is asked which to keep.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, exists, select, update

from ..rummy import Refused
from ..rummy import moves as m
from ..rummy.check import check, is_duplicate, round_facts
from ..rummy.moves import new_id
from ..rummy.replay import Game, replay
from .db import Missing, db, reading, writing
from .games import editing, new_link
from .models import GameRow, ImportRow, PhotoRow, SeatRow
from .play import add_move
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
        game_id = _decide(other_id).ours.id
        if keep_other:
            swap_versions(other_id)
        with editing(game_id) as row:
            _mark_as_decided(row)


def _mark_as_decided(row: GameRow) -> None:
    """Give the game an edit that no tablet has, so that no copy passes for a later state of it."""
    row.edits = [*row.edits, new_id()]


def _decide(other_id: str) -> TwoWays:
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
        _mark_as_decided(kept)
        db.session.flush()
        old.id, old.binned, old.version_of = binned_id, True, game_id
        old.guest_link = old.rematch = old.import_id = old.fingerprint = None
        db.session.execute(
            update(PhotoRow).prefix_with("OR IGNORE").filter_by(game=old.number).values(game=kept.number)
        )
    return game_id


def as_later_rounds(versions: TwoWays) -> list[m.Play] | None:
    """Return the other version's own moves, renumbered to follow ours, or None if they cannot."""
    ours, other = versions
    shared = _shared_rounds(ours.game, other.game)
    shift = len(ours.game.rows) - shared
    if ours.players != other.players or ours.game.rules != other.game.rules:
        return None
    if not shift or len(other.game.rows) == shared:
        return None
    game, following = ours.game, []
    for move in other.game.done:
        if move.id in ours.ids or (move.round <= shared and not isinstance(move, m.Correct | m.Adjust)):
            continue
        if move.round > shared:
            move = move.model_copy(update={"round": move.round + shift})
        if is_duplicate(game, move) or _is_counted(game, move, other.game, shift):
            continue
        try:
            check(game, move, ours.names)
        except Refused:
            return None
        following.append(move)
        game = replay(game.rules, game.seating, [*ours.moves, *following])
    return following


def _shared_rounds(ours: Game, other: Game) -> int:
    """Return how many rounds, from the first, were saved once for both versions, or alike in each."""

    def saved_rounds(game: Game) -> list[tuple[str, object]]:
        ids = [move.id for move in game.done if isinstance(move, m.Score)]
        return list(
            zip(ids, (round_facts(game.rules, r.score) for r in game.table.rounds if r.score), strict=False)
        )

    shared = 0
    for (our_id, our_hands), (other_id, other_hands) in zip(
        saved_rounds(ours), saved_rounds(other), strict=False
    ):
        if our_id != other_id and our_hands != other_hands:
            break
        shared += 1
    return shared


def _is_counted(game: Game, move: m.Play, other: Game, shift: int) -> bool:
    """Return whether this is a buy in the round being played, of which ours has as many as the other."""
    if not isinstance(move, m.Buy) or not game.current or game.current.number != move.round:
        return False
    return game.current.buys[move.seat] >= other.table.rounds[move.round - shift - 1].buys[move.seat]


def keep_both(other_id: str) -> None:
    """Answer that the two versions have different rounds: the other's follow ours, and it goes to the bin."""
    with writing():
        versions = _decide(other_id)
        if (following := as_later_rounds(versions)) is None:
            raise Refused("The game has moved on, so those rounds no longer fit after its own.")
        times = dict(zip((move.id for move in versions.other.moves), versions.other.times, strict=True))
        with editing(versions.ours.id) as row:
            saved = versions.ours
            for move in following:
                saved = add_move(row, saved, move, times[move.id].astimezone())
            row.note = row.note or versions.other.note
            _mark_as_decided(row)
