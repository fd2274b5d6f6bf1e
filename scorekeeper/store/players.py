"""The people who play."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from itertools import count as numbers_from
from typing import NamedTuple

from sqlalchemy import delete, exists, func, select, update

from ..rummy import Refused
from ..rummy.moves import new_id
from ..rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ..rummy.words import can_be_seen, count, fold, short_text
from .db import Missing, db, reading, writing
from .models import GameRow, HandResult, PlayerKeyRow, PlayerRow, SeatResult, SeatRow
from .people import PALETTE, free_colour
from .saved import KEPT, KEY_OF_PLAYER

LONGEST_NAME = 30
LONGEST_ABOUT = 500
_FORMERLY = "~"
"""Begins a key that is a player's former name. It sorts after the keys of tablets, so none is given one."""


class Player(NamedTuple):
    id: int
    name: str
    retired: bool


class NameTaken(Refused):
    def __init__(self, other: Player) -> None:
        self.other = other
        super().__init__(f"There is already a player called {other.name}.")


class SatTogether(Refused):
    """Two people from one game cannot be merged, even while it is in the bin."""

    def __init__(self, who: str, games: int, binned: list[str]) -> None:
        self.binned = binned
        said = f"{who} can’t be one person: they both sat in {count(games, 'game')}"
        if len(binned) == games:
            said += f", which {'is' if games == 1 else 'are'} in Deleted games"
        elif binned:
            said += f", {len(binned)} of them in Deleted games"
        super().__init__(f"{said}.")


def player_name(typed: str) -> str:
    name = short_text(typed, "A name", LONGEST_NAME)
    if not can_be_seen(name):
        raise Refused("Type the player’s name.")
    return name


def checked_names(typed: Iterable[str]) -> list[str]:
    """Return the names for one game, tidied, or refuse them."""
    names = [player_name(name) for name in typed]
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise Refused(
            f"A game needs from {FEWEST_PLAYERS} to {MOST_PLAYERS} players, and this has {len(names)}."
        )
    one_seat_each(names)
    return names


def one_seat_each(names: list[str]) -> None:
    folded = [fold(name) for name in names]
    if twice := [name for index, name in enumerate(names) if folded[index] in folded[:index]]:
        raise Refused(f"{twice[0]} already has a seat. For someone else of that name, add an initial.")


def _frozen(row: PlayerRow) -> Player:
    return Player(row.id, row.name, row.retired)


def _row(player_id: int) -> PlayerRow:
    row = db.session.get(PlayerRow, player_id)
    if row is None or row.merged_into:
        raise Missing("That player is not here. They may have been merged with another.")
    return row


def _today(row: PlayerRow) -> PlayerRow:
    """Return this player, or whoever they have been merged into."""
    return _today(db.session.get_one(PlayerRow, row.merged_into)) if row.merged_into else row


def _row_called(name: str) -> PlayerRow | None:
    return db.session.scalar(select(PlayerRow).where(PlayerRow.folded == fold(name)))


def all_players() -> list[Player]:
    query = select(PlayerRow).where(~PlayerRow.hidden).order_by(PlayerRow.folded)
    with reading():
        return [_frozen(row) for row in db.session.scalars(query)]


def known_names() -> dict[str, list[str]]:
    """Return, by folded name, who has it and then who used to. Anyone seen only in the bin is left out."""
    plays = exists().where(SeatRow.player == PlayerRow.id, SeatRow.game == GameRow.number, KEPT)
    counts = ~PlayerRow.hidden & (plays | PlayerRow.import_id.is_(None))
    former = select(PlayerKeyRow.key, PlayerRow).join(PlayerRow)
    with reading():
        names = db.session.scalars(select(PlayerRow.name).where(counts))
        known = {fold(name): [name] for name in names}
        for key, row in db.session.execute(former.where(PlayerKeyRow.key.startswith(_FORMERLY))):
            if key != _FORMERLY + fold(name := _today(row).name):
                known.setdefault(key.removeprefix(_FORMERLY), []).append(name)
    return known


def _remember_name(row: PlayerRow) -> None:
    """Keep the name that a player is about to lose, since old sheets will go on using it."""
    db.session.merge(PlayerKeyRow(key=_FORMERLY + row.folded, player=row.id))
    db.session.flush()


def keys_of_players() -> dict[int, str]:
    """Return the key by which tablets know each player who still plays, in the order of their names."""
    query = select(PlayerRow.id, KEY_OF_PLAYER).where(~PlayerRow.hidden, ~PlayerRow.retired)
    with reading():
        return {row[0]: row[1] for row in db.session.execute(query.order_by(PlayerRow.folded))}


def get_player(player_id: int) -> Player:
    with reading():
        return _frozen(_row(player_id))


def find_or_add_player(typed: str, import_id: str | None = None, beside: Collection[str] = ()) -> int:
    """Return the id of this player, who if new gets a colour unlike those `beside` them."""
    name = player_name(typed)
    row = _row_called(name)
    if row is None:
        row = PlayerRow(name=name, folded=fold(name), import_id=import_id, colour=free_colour(beside))
        db.session.add(row)
        db.session.flush()
        db.session.add(PlayerKeyRow(key=new_id(), player=row.id))
    row.hidden = False
    return row.id


def current_name(key: str | None) -> str | None:
    """Return today's name of the player whom a tablet knows by this key."""
    row = db.session.scalar(select(PlayerRow).join(PlayerKeyRow).where(PlayerKeyRow.key == key))
    return _today(row).name if row else None


def name_for_seat(key: str | None, typed: str, beside: Iterable[str]) -> str:
    """Return the name to seat someone from a tablet under: their key's, or else the one typed.

    Two who sat together stay two, even if a merge or a renaming has since given them one name. The second
    gets a number after it.
    """
    taken, own = set(map(fold, beside)), player_name(typed)
    return next(
        name for name in chain([current_name(key) or own, own], numbered(own)) if fold(name) not in taken
    )


def remember_key(key: str | None, name: str) -> None:
    """Keep the key that a tablet has made up for a new name. Call it inside `writing`."""
    if key and not db.session.get(PlayerKeyRow, key) and (row := _row_called(name)):
        db.session.add(PlayerKeyRow(key=key, player=row.id))


def refresh_screens(player_id: int) -> None:
    """Give the player's games new revisions, so that screens which show them fetch them again."""
    theirs = select(SeatRow.game).where(SeatRow.player == player_id)
    fresh = func.hex(func.randomblob(8))
    db.session.execute(update(GameRow).where(GameRow.number.in_(theirs)).values(revision=fresh))


def rename_player(player_id: int, typed: str) -> None:
    name = player_name(typed)
    with writing():
        row, namesake = _row(player_id), _row_called(name)
        if namesake and namesake is not row:
            if not namesake.hidden:
                raise NameTaken(_frozen(namesake))
            _give_up_name(namesake)
        _remember_name(row)
        row.name = name
        row.folded = fold(name)
        refresh_screens(player_id)


def numbered(name: str) -> Iterator[str]:
    """Yield the name with each number after it that no player has."""
    names = (f"{name[: LONGEST_NAME - 3]} {number}" for number in numbers_from(2))
    return (each for each in names if not _row_called(each))


def _give_up_name(hidden: PlayerRow) -> None:
    """Put a number after the name of someone who is kept only in case of a Redo."""
    name = next(numbered(hidden.name))
    hidden.name, hidden.folded = name, fold(name)
    refresh_screens(hidden.id)


def colour_player(player_id: int, colour: int) -> None:
    if colour not in range(len(PALETTE)):
        raise Refused("Choose one of the colours.")
    with writing():
        _row(player_id).colour = colour
        refresh_screens(player_id)


def retire_player(player_id: int, retired: bool) -> None:
    with writing():
        _row(player_id).retired = retired


def merge_players(duplicate_id: int, kept_id: int) -> None:
    """Give one player's games to another. The first is kept out of sight, so that the two can be parted."""
    with writing():
        duplicate, kept = _row(duplicate_id), _row(kept_id)
        if duplicate is kept:
            raise Refused("Choose another player to merge with.")
        theirs = select(SeatRow.game).where(SeatRow.player == kept_id)
        games = select(GameRow.id, GameRow.binned).join(SeatRow).where(SeatRow.player == duplicate_id)
        if shared := db.session.execute(games.where(SeatRow.game.in_(theirs))).all():
            binned = [game_id for game_id, is_binned in shared if is_binned]
            raise SatTogether(f"{duplicate.name} and {kept.name}", len(shared), binned)
        _remember_name(duplicate)
        duplicate.brought = list(db.session.scalars(games))
        duplicate.merged_into, duplicate.hidden = kept_id, True
        duplicate.folded = f" {duplicate_id}"  # This frees the name, since none begins with a space.
        _give_seats(duplicate.brought, duplicate_id, kept_id)
        kept.about = kept.about or duplicate.about
        if duplicate.face and not kept.face:
            kept.portrait, kept.square, kept.face = duplicate.portrait, duplicate.square, duplicate.face


def merged_with(player_id: int) -> list[Player]:
    """Return those who have been merged into this player."""
    with reading():
        return [
            _frozen(row) for row in db.session.scalars(select(PlayerRow).filter_by(merged_into=player_id))
        ]


def part_players(merged_id: int, kept_id: int) -> None:
    """Undo a merge. Games that were played since stay with the player who was kept."""
    with writing():
        merged, kept = db.session.get(PlayerRow, merged_id), _row(kept_id)
        if not merged or merged.merged_into != kept_id:
            raise Refused("Those two have been parted already.")
        _give_seats(merged.brought, kept_id, merged_id)
        if _row_called(merged.name):
            merged.name = next(numbered(merged.name))
        merged.folded, merged.merged_into, merged.hidden, merged.brought = fold(merged.name), None, False, []
        if kept.about == merged.about:
            kept.about = ""
        if kept.face == merged.face:
            kept.portrait, kept.face = "", ""


def _give_seats(game_ids: list[str], giver: int, taker: int) -> None:
    """Give one player's seats in these games, and in their other versions, to another."""
    refresh_screens(giver)
    refresh_screens(taker)
    games = select(GameRow.number).where(GameRow.id.in_(game_ids) | GameRow.version_of.in_(game_ids))
    for model in (SeatRow, SeatResult, HandResult):
        db.session.execute(
            update(model).where(model.player == giver, model.game.in_(games)).values(player=taker)
        )


def about_player(player_id: int) -> str:
    with reading():
        return db.session.scalar(select(PlayerRow.about).where(PlayerRow.id == player_id)) or ""


def describe_player(player_id: int, about: str) -> None:
    about = short_text(about, "These lines", LONGEST_ABOUT)
    with writing():
        db.session.get_one(PlayerRow, get_player(player_id).id).about = about


def drop_players_without_games(among: Iterable[int]) -> None:
    """Delete those of these players who no longer sit in any game, not even a deleted one.

    Anyone whom another is merged into stays, so that the two can still be parted.
    """
    merged_into = select(PlayerRow.merged_into).where(PlayerRow.merged_into.is_not(None)).correlate(None)
    has_a_seat = exists().where(SeatRow.player == PlayerRow.id)
    db.session.execute(
        delete(PlayerRow).where(PlayerRow.id.in_(among), ~has_a_seat, PlayerRow.id.not_in(merged_into))
    )
