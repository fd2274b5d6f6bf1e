"""Taking what a tablet has queued: the start of a game, a move, or another change to it.

Each entry has a random id, so taking one twice changes nothing. A tablet may hold entries over an upgrade, so
their fields are only ever added to. `static/table/types.js` describes the same shapes.
"""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from itertools import chain
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, Json, TypeAdapter, ValidationError

from ..rummy import moves as m
from ..rummy.check import Seen
from ..rummy.limits import mistakes
from ..rummy.refusal import Refused
from ..rummy.rules import HIGHEST_HAND, HIGHEST_TOTAL, Pot, Rules
from ..rummy.table import Seating
from ..rummy.words import day, fold, short_text, whole_number
from . import games
from .db import writing
from .games import set_counting, unseat
from .play import LONGEST_REASON, MOST_MOVES, make_move
from .players import checked_names, current_name, numbered, remember_key
from .saved import SavedGame, game_row, get_game, has_game, load_game

UNREADABLE = "Scorekeeper can’t make sense of that entry."
_EARLIEST, _FURTHEST_AHEAD = datetime(2020, 1, 1, tzinfo=UTC), timedelta(days=5 * 365)
"""A time outside these comes from a clock that has been reset, and not from a journey or a long wait."""
Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
_Seat = Annotated[int, Field(ge=1, le=9999)]
_BESIDE_A_MOVE = {"at", "name", "key", "deal", "says", "label"}
_EDIT_KINDS = ("note", "stakes", "buy_buttons", "swap", "counting", "unseat")


class OddClock(Refused):
    """The game can be started by sending its entry again without `at` and `day`."""


class _Who(BaseModel):
    model_config = ConfigDict(defer_build=True)
    name: str = ""
    key: Id | None = None


class _Entry(BaseModel):
    model_config = ConfigDict(defer_build=True)
    id: Id
    at: AwareDatetime | None = None
    """When it was made, in the tablet's own time zone."""


class _Move(_Entry, _Who):
    """What comes with a move's own fields. The name and the key are those of someone who joins."""

    kind: str
    seat: _Seat | None = None
    deal: str | None = None
    buys: dict[int, int] = {}


class _Start(_Entry):
    kind: Literal["start"]
    day: Annotated[date, Field(ge=date(1900, 1, 1), le=date(2200, 1, 1))] | None = None
    rule_set: Id | None = None
    rules: Json[Rules]
    """As text, since a browser would put the keys of the card values in another order."""
    pot: Pot | None = None
    seating: Seating
    people: dict[_Seat, _Who]
    rematch_of: Id | None = None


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
_EDIT: TypeAdapter[_Edit] = TypeAdapter(
    Annotated[_Edit, Field(discriminator="kind")], config=ConfigDict(defer_build=True)
)


def take_entry(game_id: str, entry: object) -> SavedGame:
    """Returns the game once the entry is on disk, or raises `Refused` with nothing changed."""
    if not isinstance(entry, dict):
        raise Refused(UNREADABLE)
    try:
        with writing():
            if entry.get("kind") == "start":
                return _start(game_id, _Start.model_validate(entry))
            if entry.get("kind") in _EDIT_KINDS:
                return _edit(game_id, _EDIT.validate_python(entry))
            return _move(game_id, _Move.model_validate(entry), entry)
    except ValidationError:
        raise Refused(UNREADABLE) from None


def _is_absurd(at: datetime) -> bool:
    return not _EARLIEST <= at <= datetime.now(UTC) + _FURTHEST_AHEAD


def _move(game_id: str, entry: _Move, fields: Mapping[str, Any]) -> SavedGame:
    beside_the_move = _BESIDE_A_MOVE | (set() if entry.kind == "correct" else {"buys"})
    move = m.MOVE.validate_python({name: fields[name] for name in fields.keys() - beside_the_move})
    if isinstance(move, m.Adjust):
        whole_number(str(move.points), "The points", -HIGHEST_HAND, HIGHEST_HAND)
        move = move.model_copy(update={"note": short_text(move.note, "The reason", LONGEST_REASON)})
    if isinstance(move, m.Join) and move.start is not None:
        whole_number(str(move.start), "A starting total", -HIGHEST_HAND, HIGHEST_TOTAL)
    if isinstance(move, m.Totals):
        raise Refused("A paper sheet’s totals are corrected from its Menu.")
    newcomer = current_name(entry.key, entry.name) if isinstance(move, m.Join) else ""
    saved = make_move(
        game_id,
        move,
        newcomer,
        seen=Seen(entry.deal, entry.buys.get(entry.seat or 0)),
        at=entry.at if entry.at and not _is_absurd(entry.at) else None,
        seat_is_chosen=True,
    )
    remember_key(entry.key, newcomer)
    return saved


def _start(game_id: str, entry: _Start) -> SavedGame:
    if has_game(game_id):
        return get_game(game_id)
    if entry.at and _is_absurd(entry.at):
        raise OddClock(
            f"The tablet’s clock said {day(entry.at.date())} when this game began, "
            f"but the laptop’s says that today is {day(date.today())}."
        )
    seating = entry.seating
    if (
        sorted(seating.seats) != sorted(entry.people)
        or seating.dealer not in seating.seats
        or seating.on_paper
    ):
        raise Refused(UNREADABLE)
    _check_limits(rules := entry.rules.model_copy(update={"pot": entry.pot}))
    names = _names_today(entry.people)
    checked_names(names.values())
    games.start_seated(game_id, rules, seating, names, entry.day, entry.rule_set, entry.rematch_of)
    for seat, who in entry.people.items():
        remember_key(who.key, names[seat])
    return get_game(game_id)


def _names_today(people: Mapping[m.Seat, _Who]) -> dict[m.Seat, str]:
    """Two who sat together stay two, even if a merge or a renaming has since given them one name.

    A player whom we know by their key keeps that name. The other gets the tablet's, or a number after it.
    """
    known = {seat: current_name(who.key, "") for seat, who in people.items()}
    names: dict[m.Seat, str] = {}
    for seat in sorted(people, key=lambda seat: (not known[seat], known[seat] != people[seat].name)):
        own, taken = people[seat].name, {fold(name) for name in names.values()}
        names[seat] = next(
            name for name in chain([known[seat] or own, own], numbered(own)) if fold(name) not in taken
        )
    return dict(sorted(names.items()))


def _check_limits(rules: Rules) -> None:
    for _, mistake in mistakes(rules):
        raise Refused(f"This game’s rules can’t be used. {mistake}")


def _edit(game_id: str, entry: _Edit) -> SavedGame:
    saved = get_game(game_id)
    if entry.id in saved.edits:
        return saved
    if len(saved.edits) >= MOST_MOVES:
        raise Refused(f"A game can hold {MOST_MOVES:,} changes, and this one is full.")
    row = game_row(game_id)
    row.edits = [*saved.edits, entry.id]
    match entry:
        case _Note():
            games.describe_game(game_id, saved.played_on, entry.note, saved.precision)
        case _Stakes():
            _check_limits(saved.game.rules.model_copy(update={"pot": entry.pot}))
            games.set_stakes(game_id, entry.pot)
        case _BuyButtons():
            games.count_buys(game_id, entry.counted)
        case _Swap():
            games.swap_player(game_id, entry.seat, name := current_name(entry.key, entry.name))
            remember_key(entry.key, name)
        case _Counting():
            _check_limits(entry.rules)
            set_counting(game_id, entry.rules.counting, entry.rules.values)
        case _Unseat():
            unseat(game_id, entry.seat)
    return load_game(row)
