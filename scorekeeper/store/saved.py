"""Reading stored games: which count, the order in which they were played, and each one replayed."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import Text, bindparam, case, func, select

from ..rummy.check import is_duplicate
from ..rummy.dates import RoughDate
from ..rummy.moves import Adjust, Correct, Hand, Move, Seat, Totals
from ..rummy.replay import Game, replay
from ..rummy.words import Precision
from .db import Missing, db, reading
from .models import GameRow, MoveRow, PlayerKeyRow, PlayerRow, SeatRow
from .people import Person, together

KEPT = ~GameRow.binned
OPEN = KEPT & (GameRow.status == "open")
FINISHED = KEPT & (GameRow.status == "finished")
OVER = KEPT & (GameRow.status != "open")
"""Finished or abandoned: the games that History lists."""

_COPIED_AT = select(MoveRow.at).where(MoveRow.game == GameRow.number, MoveRow.position == 1).scalar_subquery()
ENDED_AT = case(
    (GameRow.status == "open", "9999"),
    (GameRow.import_id.is_not(None), ""),
    else_=func.coalesce(GameRow.ended_at, _COPIED_AT.correlate(GameRow), type_=Text),
)
OLDEST_FIRST = (GameRow.played_on, ENDED_AT, GameRow.number)
"""The one order of games: by day, then by the time of ending, since a tablet may hand one over days later.

A paper game counts as ending when it was copied. Imported games come first in their day, and open ones last.
"""
NEWEST_FIRST = tuple(key.desc() for key in OLDEST_FIRST)
ORDER_KEY = func.printf("%s %s", *OLDEST_FIRST[:-1], type_=Text)
"""That order as one text, which begins with the day. Games with the same one go by their numbers."""

MOVES: TypeAdapter[list[Move]] = TypeAdapter(list[Move], config=ConfigDict(defer_build=True))
AN_EVENING = timedelta(hours=12)
NIGHT_ENDS = timedelta(hours=5)
"""After midnight. Nobody starts a new day's cards before five in the morning."""
NO_SUCH_GAME = "That game is not here. It may have gone when a backup was restored."
KEY_OF_PLAYER = select(func.min(PlayerKeyRow.key)).filter_by(player=PlayerRow.id).scalar_subquery()
# Every move runs these, so they are built once, and all but the game's row are read without the ORM.
_NUMBER_BY_ID = select(GameRow.number).where(GameRow.id == bindparam("id"))
_GAME_BY_ID = select(GameRow).where(GameRow.id == bindparam("id"))
_ITS_SEATS = (
    select(
        SeatRow.seat,
        SeatRow.player,
        PlayerRow.name,
        PlayerRow.colour,
        PlayerRow.face,
        KEY_OF_PLAYER.label("key"),
    )
    .join(PlayerRow)
    .where(SeatRow.game == bindparam("game"))
    .order_by(SeatRow.seat)
)
_ITS_MOVES = (
    select(MoveRow.body, MoveRow.at).where(MoveRow.game == bindparam("game")).order_by(MoveRow.position)
)


@dataclass(frozen=True)
class SavedGame:
    number: int
    id: str
    rule_set: str | None
    rule_copy: int
    played_on: date
    note: str
    binned: bool
    revision: str
    rematch: str | None
    guest_link: str | None
    sent_hands: Mapping[Seat, Hand]
    names: Mapping[Seat, str]
    players: Mapping[Seat, int]
    moves: Sequence[Move]
    times: Sequence[datetime]
    """When each move was made."""
    undecided: bool
    notice: str
    game: Game
    colours: Mapping[Seat, int]
    faces: Mapping[Seat, str]
    precision: Precision
    ended_at: datetime | None
    """When its last move was made. None while it is open, and for a game that was added afterwards."""
    begun_on: date | None
    """Set only if the game ended on a later evening than it began. `played_on` is then the later one."""
    keys: Mapping[Seat, str]
    """What tablets know each player by."""
    edits: Sequence[str]
    """The ids of the entries that have been taken, but are not among the moves."""

    @property
    def when(self) -> str:
        return str(RoughDate(self.played_on, self.precision))

    @cached_property
    def ids(self) -> frozenset[str]:
        """The ids of all its moves and edits. They only grow, so they tell an earlier state from a later."""
        return frozenset([*self.edits, *(move.id for move in self.moves)])

    @cached_property
    def people(self) -> dict[Seat, Person]:
        """Clockwise, with initials that are unique within this game."""
        order = self.game.table.order
        shown = together(
            {self.players[s]: (self.names[s], self.colours[s], self.faces[s]) for s in sorted(order)}
        )
        return {seat: shown[self.players[seat]] for seat in order}

    def could_undo_at(self, moment: datetime) -> bool:
        """Return whether Undo is allowed then. A finished game is reopened only that evening."""
        game = self.game
        if not game.can_undo or game.table.status != "finished":
            return game.can_undo
        if isinstance(game.done[-1], Correct | Adjust | Totals):
            return True
        return self.ended_at is not None and abs(moment - self.ended_at) < AN_EVENING

    @property
    def seated(self) -> list[tuple[Seat, str]]:
        """Each column of the sheet and its name, clockwise."""
        return [(seat, self.names[seat]) for seat in self.game.table.order]

    def already_has(self, move: Move) -> bool:
        """Return whether this very move was taken before, or another device has done the same thing."""
        return move.id in self.ids or is_duplicate(self.game, move)


def evening_of(moment: datetime) -> date:
    """Return the day to which a moment belongs at the card table, where evenings run past midnight."""
    return (moment - NIGHT_ENDS).date()


def tonight() -> date:
    """Return the day to which this moment belongs, by the laptop's clock."""
    return evening_of(datetime.now())


def game_row(game_id: str) -> GameRow:
    row = db.session.scalar(_GAME_BY_ID, {"id": game_id})
    if row is None:
        raise Missing(NO_SUCH_GAME)
    return row


def load_game(row: GameRow) -> SavedGame:
    with reading() as connection:
        seated = connection.execute(_ITS_SEATS, {"game": row.number}).all()
        stored = connection.execute(_ITS_MOVES, {"game": row.number}).all()
    moves = [body for body, _ in stored]
    return SavedGame(
        number=row.number,
        id=row.id,
        rule_set=row.rule_set,
        rule_copy=row.rule_copy,
        played_on=row.played_on,
        note=row.note,
        binned=row.binned,
        revision=row.revision,
        rematch=row.rematch,
        guest_link=row.guest_link,
        sent_hands=row.sent_hands,
        names={sitter.seat: sitter.name for sitter in seated},
        players={sitter.seat: sitter.player for sitter in seated},
        moves=moves,
        times=[at for _, at in stored],
        undecided=row.undecided,
        notice=row.notice,
        game=replay(row.rules.body, row.seating, moves),
        colours={sitter.seat: sitter.colour for sitter in seated},
        faces={sitter.seat: sitter.face for sitter in seated},
        keys={sitter.seat: sitter.key for sitter in seated},
        edits=row.edits,
        precision=row.precision,
        ended_at=row.ended_at,
        begun_on=row.begun_on,
    )


def get_game(game_id: str) -> SavedGame:
    with reading():
        return load_game(game_row(game_id))


def revision_of(game_id: str) -> str:
    with reading():
        return game_row(game_id).revision


def has_game(game_id: str) -> bool:
    return db.session.connection().scalar(_NUMBER_BY_ID, {"id": game_id}) is not None


def open_games(most: int) -> list[SavedGame]:
    query = select(GameRow).where(OPEN).order_by(*NEWEST_FIRST).limit(most)
    with reading():
        return [load_game(row) for row in db.session.scalars(query).all()]


def open_revisions() -> dict[str, float]:
    """Return each open game's revision, with the time of its latest move or 0."""
    latest = select(func.max(MoveRow.at)).where(MoveRow.game == GameRow.number).scalar_subquery()
    query = select(GameRow.revision, latest).where(OPEN)
    with reading():
        rows = db.session.execute(query).all()
    times = {revision: at.timestamp() if at else 0 for revision, at in rows}
    # A tablet's clock may be fast.
    return {revision: min(at, time.time()) for revision, at in times.items()}
