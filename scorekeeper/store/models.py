"""The tables as they are today. `migrations/` makes them; a test holds the two together.

Models hold no scoring, and the store hands out frozen values, never an instance. Every column is text or an
integer in the file, and the types here turn that into days, times and `rummy`'s own classes.
"""

from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Annotated, Any

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import Dialect, ForeignKey, Index, Text, TypeDecorator, desc
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, registry, relationship

from ..rummy.moves import MOVE, Hand, Move, Seat
from ..rummy.rules import Rules, Ruling
from ..rummy.table import Seating, Status
from ..rummy.words import Precision
from .jpegs import CENTRED, Square

GameKey = Annotated[int, mapped_column(ForeignKey("games.number", ondelete="CASCADE"), primary_key=True)]
WITHOUT_ROWID = {"sqlite_with_rowid": False}
HandsBySeat = dict[Seat, Hand]


class Day(TypeDecorator[date]):
    """Stored as 2026-11-21."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: date | None, dialect: Dialect) -> str | None:
        return value.isoformat() if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> date | None:
        return date.fromisoformat(value) if value else None


class Moment(TypeDecorator[datetime]):
    """Stored in UTC, to the second, so that the text sorts as the times do."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> str | None:
        return value.astimezone(UTC).isoformat(timespec="seconds") if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> datetime | None:
        return datetime.fromisoformat(value) if value else None


class Json(TypeDecorator[Any]):
    """Any type that pydantic knows. Text is taken to be JSON already, which an import makes ahead of time."""

    impl, cache_ok = Text, True

    def __init__(self, adapter: TypeAdapter[Any]) -> None:
        super().__init__()
        self.adapter = adapter

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return value if isinstance(value, str) else self.adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else self.adapter.validate_json(value)


class RulesJson(TypeDecorator[Rules]):
    """Rules are frozen and slow to read, so games that were played to the same ones share one object."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: Rules | None, dialect: Dialect) -> str | None:
        return value.model_dump_json() if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> Rules | None:
        return parse_rules(value) if value else None

    def compare_values(self, x: Rules | None, y: Rules | None) -> bool:
        return x is y  # Equal rules may still have their cards in another order.


@lru_cache(maxsize=64)
def parse_rules(body: str) -> Rules:
    return Rules.model_validate_json(body)


def _json(shape: Any) -> Json:
    return Json(TypeAdapter(shape, config=ConfigDict(defer_build=True)))


class Base(DeclarativeBase):
    registry = registry(type_annotation_map={str: Text, date: Day, datetime: Moment, Rules: RulesJson})


class HouseholdRow(Base):
    """The one row holds a random id, by which a tablet tells this household from another."""

    __tablename__ = "household"

    id: Mapped[str] = mapped_column(primary_key=True)


class ImportRow(Base):
    __tablename__ = "imports"

    id: Mapped[str] = mapped_column(primary_key=True)
    file_name: Mapped[str]
    at: Mapped[datetime]


class PlayerRow(Base):
    __tablename__ = "players"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    folded: Mapped[str] = mapped_column(unique=True)
    retired: Mapped[bool] = mapped_column(default=False)
    import_id: Mapped[str | None] = mapped_column(ForeignKey("imports.id", ondelete="SET NULL"))
    colour: Mapped[int] = mapped_column(default=0)
    hidden: Mapped[bool] = mapped_column(default=False)
    """They were merged, or all they ever did was join a game, and that was undone."""
    about: Mapped[str] = mapped_column(default="")
    portrait: Mapped[str] = mapped_column(default="")
    """The digest of a whole photo, if they have one. `face` is that of the `square` that was cut from it."""
    square: Mapped[Square] = mapped_column(_json(Square), default=CENTRED)
    face: Mapped[str] = mapped_column(default="")
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    brought: Mapped[list[str]] = mapped_column(_json(list[str]), default=list)
    """The ids of the games that they gave to the player whom they are merged into."""


class PlayerKeyRow(Base):
    """What a tablet, or an old sheet, knows a player by. Unlike an id, a key survives a merge."""

    __tablename__ = "player_keys"

    key: Mapped[str] = mapped_column(primary_key=True)
    player: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)


class RuleSetRow(Base):
    """The family's own rules, or what they have changed a built-in game to, under that game's id."""

    __tablename__ = "rule_sets"

    id: Mapped[str] = mapped_column(primary_key=True)
    folded: Mapped[str] = mapped_column(unique=True)
    body: Mapped[Rules]
    stakes_since: Mapped[int] = mapped_column(default=0)
    """The number of the last game begun before the stakes were edited. Only later games' are remembered."""
    stakes_edited_at: Mapped[datetime | None]


class RulingsRow(Base):
    """The rulings of one rule set, built in or the family's own, by key."""

    __tablename__ = "rulings"

    rule_set: Mapped[str] = mapped_column(primary_key=True)
    body: Mapped[dict[str, Ruling]] = mapped_column(_json(dict[str, Ruling]))
    starred: Mapped[list[dict[str, Any]]] = mapped_column(_json(list[dict[str, Any]]), default=list)
    """Rules as format 0003 wrote them, by which its answers about starred sentences are understood."""


class RuleCopyRow(Base):
    """Frozen, and shared by all games played to exactly the same rules."""

    __tablename__ = "rule_copies"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    body: Mapped[Rules] = mapped_column(unique=True)


class GameRow(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_listed", "binned", desc("played_on"), "number"),
        Index("ix_games_status", "status", "binned", "played_on"),
    )

    number: Mapped[int] = mapped_column(primary_key=True)
    """The order in which games were stored. Never shown or linked to."""
    id: Mapped[str] = mapped_column(unique=True)
    rule_set: Mapped[str | None]
    rule_copy: Mapped[int] = mapped_column(ForeignKey("rule_copies.id"), index=True)
    seating: Mapped[Seating] = mapped_column(Json(TypeAdapter(Seating)))
    played_on: Mapped[date]
    note: Mapped[str] = mapped_column(default="")
    binned: Mapped[bool] = mapped_column(default=False)
    status: Mapped[Status] = mapped_column(Text)
    ended_at: Mapped[datetime | None]
    revision: Mapped[str]
    rematch: Mapped[str | None]
    guest_link: Mapped[str | None] = mapped_column(index=True)
    sent_hands: Mapped[HandsBySeat] = mapped_column(_json(HandsBySeat), default=dict)
    import_id: Mapped[str | None] = mapped_column(ForeignKey("imports.id"), index=True)
    fingerprint: Mapped[str | None]
    precision: Mapped[Precision] = mapped_column(Text, default="day")
    hands_put_by: Mapped[dict[str, HandsBySeat]] = mapped_column(_json(dict[str, HandsBySeat]), default=dict)
    """Guests' hands for other deals, by `Game.deal`, which Undo or Redo may bring back."""
    begun_on: Mapped[date | None]
    """Set only if the game ended on a later evening than it began. `played_on` is then the later one."""
    edits: Mapped[list[str]] = mapped_column(_json(list[str]), default=list)
    """The ids of the changes other than moves that tablets have sent, so that a repeat changes nothing."""
    version_of: Mapped[str | None] = mapped_column(index=True)
    """For a game in the bin that is another version of one here, that game's id."""
    undecided: Mapped[bool] = mapped_column(default=False)
    """The family has yet to say whether to keep this version or the other."""
    notice: Mapped[str] = mapped_column(default="")
    """What every screen is told about the latest change, such as that a buy counted once."""

    rules: Mapped[RuleCopyRow] = relationship(lazy="joined", innerjoin=True, viewonly=True)


class SeatRow(Base):
    __tablename__ = "seats"
    __table_args__ = (Index("ix_seats_player", "player", "game", unique=True), WITHOUT_ROWID)

    game: Mapped[GameKey]
    seat: Mapped[int] = mapped_column(primary_key=True)
    player: Mapped[int] = mapped_column(ForeignKey("players.id"))


class MoveRow(Base):
    __tablename__ = "moves"
    __table_args__ = WITHOUT_ROWID

    game: Mapped[GameKey]
    position: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    body: Mapped[Move] = mapped_column(Json(MOVE))


class PhotoRow(Base):
    __tablename__ = "photos"
    __table_args__ = (Index("ix_photos_game", "game", "digest", unique=True),)

    number: Mapped[int] = mapped_column(primary_key=True)
    """The order in which they were added."""
    game: Mapped[int] = mapped_column(ForeignKey("games.number", ondelete="CASCADE"))
    digest: Mapped[str]
    """A hash of the picture, which names its file."""
    width: Mapped[int]
    height: Mapped[int]


# The rest is derived from finished games by `results.py`, and can be thrown away and made again.


class ResultsVersion(Base):
    __tablename__ = "results_version"

    version: Mapped[int] = mapped_column(primary_key=True)


class GameResult(Base):
    __tablename__ = "game_results"
    __table_args__ = (Index("ix_game_results_comparable", "comparable", "rule_copy", "rounds", "played_on"),)

    game: Mapped[GameKey]
    played_on: Mapped[date]
    kind: Mapped[str] = mapped_column("comparable")
    rule_copy: Mapped[int]
    rounds: Mapped[int]


class SeatResult(Base):
    """`rummy.results.SeatResult` says what the figures mean. Unknown is NULL."""

    __tablename__ = "seat_results"
    __table_args__ = (
        Index("ix_seat_results_game", "game", "place"),
        Index("ix_seat_results_full_total", "comparable", "full_total"),
        Index("ix_seat_results_worst_hand", "comparable", "worst_hand"),
        Index("ix_seat_results_go_outs", "comparable", "go_outs"),
        Index("ix_seat_results_comeback", "comparable", "comeback"),
        Index("ix_seat_results_margin", "comparable", "margin"),
        WITHOUT_ROWID,
    )

    player: Mapped[int] = mapped_column(primary_key=True)
    order_key: Mapped[str] = mapped_column("played_on", primary_key=True)
    """A copy of its game's `saved.ORDER_KEY`, so that the index has each player's results in order."""
    game: Mapped[GameKey]
    seat: Mapped[int]
    kind: Mapped[str] = mapped_column("comparable")
    place: Mapped[int | None]
    total: Mapped[int | None]
    buys: Mapped[int | None]
    net: Mapped[int | None]
    full_total: Mapped[int | None]
    worst_hand: Mapped[int | None]
    go_outs: Mapped[int | None]
    comeback: Mapped[int | None]
    margin: Mapped[int | None]


class HandResult(Base):
    __tablename__ = "hand_results"
    __table_args__ = (Index("ix_hand_results_player", "player", "comparable", "round", "hand"), WITHOUT_ROWID)

    game: Mapped[GameKey]
    round: Mapped[int] = mapped_column(primary_key=True)
    player: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str] = mapped_column("comparable")
    hand: Mapped[int]
