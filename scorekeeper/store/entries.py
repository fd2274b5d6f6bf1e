"""What a tablet sends: its copy of a game, and the entries that it has made since.

An entry is a move or another change to the game. It has a random id, so taking it twice changes nothing.
Tablets and their files hold these shapes over an upgrade, so fields are only ever added.
`static/table/types.js` describes the same shapes.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, Json, TypeAdapter, ValidationError

from ..rummy import Refused
from ..rummy import moves as m
from ..rummy.dates import FIRST_YEAR, LAST_YEAR
from ..rummy.limits import mistakes
from ..rummy.rules import Pot, Rules
from ..rummy.table import Seating
from ..rummy.words import Precision
from . import games
from .clock import believed_day, believed_time
from .db import db, now
from .models import GameRow
from .play import MOST_MOVES, add_move, replace_moves
from .players import checked_names, current_name, name_for_seat, remember_key
from .saved import SavedGame, has_game, load_game

UNREADABLE = "Scorekeeper can’t make sense of that entry."

Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
Fields = dict[str, Any]
"""An entry or a move as it came, before it is checked."""
_LAST_SEAT = 9999
_Seat = Annotated[int, Field(ge=1, le=_LAST_SEAT)]
_Day = Annotated[date, Field(ge=date(FIRST_YEAR, 1, 1), le=date(LAST_YEAR, 12, 31))]


class Shape(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Who(Shape):
    name: str = ""
    key: Id | None = None


class _Copy(Shape):
    """A game as the tablet last had it from the laptop, or as it began there."""

    at: AwareDatetime | None = None
    """When it began, if that was on this tablet."""
    stakes_as_of: AwareDatetime | None = None
    """When its rule set's stakes were last edited, as far as that tablet knew."""
    day: _Day | None = None
    precision: Precision = "day"
    begun_on: _Day | None = None
    ended_at: AwareDatetime | None = None
    rule_set: Id | None = None
    rules: Json[Rules]
    """As text, since a browser would put the keys of the card values in another order."""
    pot: Pot | None = None
    seating: Seating
    people: dict[_Seat, _Who]
    rematch_of: Id | None = None
    note: str = ""
    moves: Annotated[list[Fields], Field(max_length=MOST_MOVES)] = []
    edits: list[Id] = []


class _Entry(Shape):
    id: Id
    at: AwareDatetime | None = None
    """When it was made, by the laptop's clock as the tablet knows it, in the tablet's own time zone."""


class MoveEntry(_Entry, _Who):
    """A move, with its time and, for someone who joins, their name and key."""

    move: m.Move

    @property
    def time(self) -> datetime:
        return believed_time(self.at) or now().astimezone()


class _Note(_Entry):
    kind: Literal["note"]
    note: str


class _Stakes(_Entry):
    kind: Literal["stakes"]
    pot: Pot | None


class _BuyButtons(_Entry):
    kind: Literal["buy_buttons"]
    counted: bool


class _Swap(_Entry, _Who):
    kind: Literal["swap"]
    seat: _Seat


class _Counting(_Entry):
    kind: Literal["counting"]
    rules: Json[Rules]


class _Unseat(_Entry):
    kind: Literal["unseat"]
    seat: _Seat


_Edit = _Note | _Stakes | _BuyButtons | _Swap | _Counting | _Unseat
Entry = MoveEntry | _Edit
_EDIT_KINDS = ("note", "stakes", "buy_buttons", "swap", "counting", "unseat")
_EDIT: TypeAdapter[_Edit] = TypeAdapter(
    Annotated[_Edit, Field(discriminator="kind")], config=ConfigDict(defer_build=True)
)
_BESIDE_A_MOVE = {"at", "name", "key", "deal", "says", "label"}


@contextmanager
def _refusing_nonsense() -> Iterator[None]:
    try:
        yield
    except ValidationError:
        raise Refused(UNREADABLE) from None


def read_entry(fields: Fields) -> Entry:
    """Return the entry that these fields make, or raise `Refused`."""
    with _refusing_nonsense():
        if fields.get("kind") in _EDIT_KINDS:
            return _EDIT.validate_python(fields)
        # Only a correction sets buys. Format 0003's other moves say what the tablet saw of them.
        beside = _BESIDE_A_MOVE if fields.get("kind") == "correct" else _BESIDE_A_MOVE | {"buys"}
        move = {name: value for name, value in fields.items() if name not in beside}
        return MoveEntry.model_validate(fields | {"move": move})


def take_entry(row: GameRow, saved: SavedGame, entry: Entry) -> SavedGame:
    """Apply an entry to a game that is being edited, and return the game. A refusal changes nothing."""
    if isinstance(entry, MoveEntry) and not isinstance(entry.move, m.Join):
        return add_move(row, saved, entry.move, entry.time)
    with db.session.begin_nested():
        if isinstance(entry, MoveEntry):
            return _join(row, saved, entry)
        remember_entry(row, entry)
        _edit(row, saved, entry)
        return load_game(row)


def remember_entry(row: GameRow, entry: Entry) -> None:
    """Note that an entry which leaves no move has been dealt with, so that a repeat of it is passed over."""
    if len(row.edits) >= MOST_MOVES:
        raise Refused(f"A game can hold {MOST_MOVES:,} changes, and this one is full.")
    row.edits = [*row.edits, entry.id]


def _join(row: GameRow, saved: SavedGame, entry: MoveEntry) -> SavedGame:
    assert isinstance(entry.move, m.Join)
    if not 1 <= entry.move.seat <= _LAST_SEAT:
        raise Refused(UNREADABLE)
    others = [name for seat, name in saved.names.items() if seat != entry.move.seat]
    name = name_for_seat(entry.key, entry.name, others)
    games.add_seat(row, saved, entry.move.seat, name)
    remember_key(entry.key, name)
    return add_move(row, load_game(row), entry.move, entry.time)


def _edit(row: GameRow, saved: SavedGame, entry: _Edit) -> None:
    match entry:
        case _Note():
            games.set_note(row, entry.note)
        case _Stakes():
            games.set_rules(row, _within_limits(saved.game.rules, pot=entry.pot))
        case _BuyButtons():
            games.count_buys(row, entry.counted)
        case _Swap():
            name = current_name(entry.key) or name_for_seat(None, entry.name, saved.names.values())
            games.swap_player(row, saved, entry.seat, name)
            remember_key(entry.key, name)
        case _Counting():
            games.check_not_yet_scored(saved)
            chosen = {"counting": entry.rules.counting, "values": entry.rules.values}
            games.set_rules(row, _within_limits(saved.game.rules, **chosen))
        case _Unseat():
            games.unseat(row, saved, entry.seat)


def _within_limits(rules: Rules, **changes: object) -> Rules:
    changed = rules.model_copy(update=changes)
    for _, mistake in mistakes(changed):
        raise Refused(f"This game’s rules can’t be used. {mistake}")
    return changed


def store_copy(game_id: str, fields: Fields, stands_in: bool = False) -> None:
    """Make the game with this id what the tablet's copy says, whether or not it is here already.

    A copy that only `stands_in` for another game takes over nobody's guests, and changes no stakes.
    """
    with _refusing_nonsense():
        copy = _Copy.model_validate(fields)
    seats = copy.seating.seats
    if not set(seats) <= set(copy.people) or len(set(seats)) < len(seats):
        raise Refused(UNREADABLE)
    if copy.seating.dealer not in seats and not copy.seating.on_paper:
        raise Refused(UNREADABLE)
    rules, names = _within_limits(copy.rules, pot=copy.pot), _names_today(copy.people)
    checked_names(names[seat] for seat in seats)
    moves = [entry for entry in map(read_entry, copy.moves) if isinstance(entry, MoveEntry)]
    day = believed_day(copy.day, copy.at)
    if not has_game(game_id):
        games.add_game(game_id, rules, copy.seating, day, copy.rule_set)
        if not (stands_in or moves):
            games.follow_on(
                game_id, copy.rematch_of, names.values(), copy.stakes_as_of or believed_time(copy.at) or now()
            )
    with games.editing(game_id, even_binned=True) as row:
        row.seating, row.edits, row.ended_at = copy.seating, copy.edits, believed_time(copy.ended_at)
        row.played_on, row.precision, row.begun_on = day, copy.precision, copy.begun_on
        games.set_note(row, copy.note)
        games.set_rules(row, rules)
        games.seat_players(row, names)
        for seat, who in copy.people.items():
            remember_key(who.key, names[seat])
        replace_moves(row, [(entry.move, entry.time) for entry in moves])


def _names_today(people: Mapping[m.Seat, _Who]) -> dict[m.Seat, str]:
    """Return the name for each seat. Whoever is known here by both their key and their name chooses first."""
    known = {seat: current_name(who.key) for seat, who in people.items()}
    names: dict[m.Seat, str] = {}
    for seat in sorted(people, key=lambda seat: (not known[seat], known[seat] != people[seat].name)):
        names[seat] = name_for_seat(people[seat].key, people[seat].name, names.values())
    return dict(sorted(names.items()))
