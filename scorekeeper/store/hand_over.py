"""Taking the games that wait on a tablet. Its queue and its file are the same JSON, taken a game at a time.

The ids of the moves and edits that each side has say which of four cases it is:

    The laptop's game is as the tablet last saw it     the entries are added
    It is an earlier state of the tablet's, or gone    the tablet's copy comes in whole, then the entries
    It has changed, but not where the tablet's has     the two are merged
    It has gone another way                            both are kept, and the family is asked
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import ValidationError, model_validator

from ..rummy import Refused
from ..rummy.moves import new_id
from ..rummy.words import count, tidy
from .bin import discard, has_version_with, keep_undecided, two_ways
from .db import db, writing
from .entries import Entry, Fields, Id, MoveEntry, Shape, read_entry, remember_entry, store_copy, take_entry
from .games import editing, new_link
from .household import household_id
from .merging import Step, merge
from .models import GameRow
from .saved import NO_SUCH_GAME, SavedGame, get_game, has_game, load_game

LARGEST_FILE = 5_000_000
"""Bytes. A browser lets a page store no more."""
_LONGEST_TITLE = 200


class OtherHousehold(Refused):
    """The game was played for another household. It comes in only if the family says so."""


class WaitingGame(Shape):
    id: Id
    title: str = "A game"
    household: str | None = None
    """Format 0003 names none."""
    seen: Fields | None = None
    """The tablet's copy. The formats before 0003 kept none."""
    entries: list[Fields]

    @model_validator(mode="after")
    def _read_start(self) -> Self:
        """Take a `start` entry out of the entries. In format 0003's file, it and its moves are the copy."""
        start = next((each for each in self.entries if each.get("kind") == "start"), None)
        self.entries = [each for each in self.entries if each is not start]
        if start and not self.seen:
            moves = [each for each in self.entries if each.get("says") == "An earlier move"]
            joined = {str(move.get("seat")): move for move in moves if move.get("kind") == "join"}
            people = start.get("people")
            self.seen = start | {
                "moves": moves,
                "people": joined | people if isinstance(people, dict) else None,
            }
        return self

    @property
    def seen_ids(self) -> set[str]:
        moves, edits = (_list(self.seen and self.seen.get(part)) for part in ("moves", "edits"))
        return {str(move.get("id")) for move in moves if isinstance(move, dict)} | set(map(str, edits))

    @property
    def ids(self) -> set[str]:
        return self.seen_ids | {str(entry.get("id")) for entry in self.entries}


def _list(value: object) -> list[object]:
    return value if isinstance(value, list) else []


class WaitingGames(Shape):
    scorekeeper: Literal["games kept on a tablet"]
    games: list[WaitingGame]


class Refusal(NamedTuple):
    """An entry that is wrong in itself. Those before it have come in, and those after it have not."""

    entry: str
    reason: str


@dataclass(frozen=True)
class Arrival:
    """What came of handing one game over."""

    saved: SavedGame
    had_news: bool
    refusal: Refusal | None = None
    went_two_ways: bool = False


def hand_over(waiting: WaitingGame, from_any_household: bool = False) -> Arrival:
    """Take one game, in one transaction. Raise `Refused` if nothing at all of it can be taken."""
    with writing():
        if waiting.household and not from_any_household and waiting.household != household_id():
            raise OtherHousehold("It was played for another household.")
        if not has_game(waiting.id):
            if not waiting.seen:
                raise Refused(NO_SUCH_GAME)
            store_copy(waiting.id, waiting.seen)
            with editing(waiting.id) as row:
                return replace(_add_entries(row, load_game(row), waiting), had_news=True)
        with editing(waiting.id, even_binned=True) as row:
            return _take_into(row, waiting)


def _take_into(row: GameRow, waiting: WaitingGame) -> Arrival:
    saved = load_game(row)
    if waiting.ids <= saved.ids:
        return Arrival(saved, had_news=False)
    if row.binned:
        row.binned, row.guest_link = False, new_link()
        row.notice = "This game was in Deleted games. It has been put back, since it was played on."
        saved = load_game(row)
    if waiting.seen and saved.ids - waiting.ids:
        return _merge_or_ask(row, waiting, waiting.seen)
    if waiting.seen and waiting.seen_ids - saved.ids:
        store_copy(saved.id, waiting.seen)
        return replace(_add_entries(row, load_game(row), waiting), had_news=True)
    return _add_entries(row, saved, waiting)


def _add_entries(
    row: GameRow, saved: SavedGame, waiting: WaitingGame, steps: list[Step] | None = None
) -> Arrival:
    """Add the entries that the game lacks, up to any that is wrong. Each is recorded in `steps`, if given."""
    had, refusal = saved.ids, None
    for fields in waiting.entries:
        if str(fields.get("id")) in saved.ids:
            continue
        try:
            entry, before = read_entry(fields), saved
            saved = _take_unless_duplicate(row, saved, entry)
        except Refused as reason:
            refusal = Refusal(str(fields.get("id")), str(reason))
            break
        if steps is not None:
            steps.append(Step(entry, before, saved))
    return Arrival(saved, saved.ids != had, refusal)


def _take_unless_duplicate(row: GameRow, saved: SavedGame, entry: Entry) -> SavedGame:
    if isinstance(entry, MoveEntry) and saved.already_has(entry.move):
        remember_entry(row, entry)
        return replace(saved, edits=row.edits)
    return take_entry(row, saved, entry)


def _merge_or_ask(row: GameRow, waiting: WaitingGame, seen: Fields) -> Arrival:
    """Build the tablet's version as a game of its own, and merge it in or else keep it to ask about."""
    if has_version_with(row.id, waiting.ids):
        return Arrival(load_game(row), had_news=False, went_two_ways=two_ways(row.id) is not None)
    other_id, steps = new_id(), list[Step]()
    store_copy(other_id, seen, stands_in=True)
    with editing(other_id) as other:
        theirs = _add_entries(other, load_game(other), waiting, steps)
    has_lost_some = bool(waiting.seen_ids - load_game(row).ids)
    merged = merge(row, steps, theirs.saved, has_lost_some)
    if merged:
        discard(other_id)
    else:
        keep_undecided(other_id, version_of=row.id)
    return Arrival(get_game(row.id), True, theirs.refusal, went_two_ways=not merged)


class TabletImport(NamedTuple):
    came: int
    """How many games were added, or added to."""
    were_here: int
    two_ways: int
    refusals: list[str]

    @property
    def in_words(self) -> str:
        said = [f"{count(self.came, 'game')} came home."]
        if self.were_here:
            said.append(
                f"{count(self.were_here, 'game')} {'was' if self.were_here == 1 else 'were'} here already."
            )
        if self.two_ways:
            said.append(f"{count(self.two_ways, 'game')} went two ways: Home asks which to keep.")
        return " ".join(said)


def is_tablet_file(path: Path) -> bool:
    """Return whether the file begins as JSON does, which no spreadsheet does."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(100).decode("utf-8-sig", "replace").lstrip().startswith("{")
    return False


def read_tablet_file(path: Path) -> list[WaitingGame]:
    if path.stat().st_size > LARGEST_FILE:
        raise Refused(
            f"A tablet’s file of games can be up to {LARGEST_FILE // 10**6} MB, and this one is bigger."
        )
    try:
        return WaitingGames.model_validate_json(path.read_bytes().decode("utf-8-sig")).games
    except (ValidationError, UnicodeDecodeError):
        raise Refused(
            "That file is not a spreadsheet, nor a whole file of games from a tablet. "
            "On the tablet, tap Save as a file again."
        ) from None


def import_tablet_file(path: Path, dry_run: bool = False, from_any_household: bool = False) -> TabletImport:
    """Hand over each game in a tablet's file. If any is another household's, raise before taking one."""
    games = read_tablet_file(path)
    with writing():
        if not from_any_household and {game.household for game in games} - {None, household_id()}:
            raise OtherHousehold("These games were played for another household.")
        with db.session.begin_nested() as trial:
            outcome = _hand_over_each(games)
            if dry_run:
                trial.rollback()
    return outcome


def _hand_over_each(games: list[WaitingGame]) -> TabletImport:
    arrivals, refusals = [], []
    for game in games:
        title = tidy(game.title[:_LONGEST_TITLE])
        try:
            with db.session.begin_nested():
                arrival = hand_over(game, from_any_household=True)
        except Refused as refusal:
            refusals.append(f"{title}: none of it came in. {refusal}")
            continue
        if arrival.refusal:
            refusals.append(f"{title}: not all of it came in. {arrival.refusal.reason}")
        else:
            arrivals.append(arrival)
    came, two_ways = (sum(each.had_news for each in arrivals), sum(each.went_two_ways for each in arrivals))
    return TabletImport(came, len(arrivals) - came, two_ways, refusals)
