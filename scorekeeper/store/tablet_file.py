"""The file in which a tablet saves its waiting games: each game's id, and its entries in order."""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from ..rummy.refusal import Refused
from ..rummy.words import count, tidy
from .db import Missing, writing
from .entries import Id, OddClock, take_entry
from .saved import revision_of

LARGEST = 5_000_000
"""Bytes. A browser lets a page store no more."""
_LONGEST_TITLE = 200


class _Game(BaseModel):
    model_config = ConfigDict(defer_build=True)
    id: Id
    title: str = "A game"
    entries: list[Any]


class _File(BaseModel):
    model_config = ConfigDict(defer_build=True)
    scorekeeper: Literal["games kept on a tablet"]
    games: list[_Game]


class TabletImport(NamedTuple):
    came: int
    """How many games were added, or added to."""
    were_here: int
    refusals: list[str]

    @property
    def in_words(self) -> str:
        said = f"{count(self.came, 'game')} came home."
        if self.were_here:
            said += (
                f" {count(self.were_here, 'game')} {'was' if self.were_here == 1 else 'were'} here already."
            )
        return said


class _OnlyTrying(Exception):
    """Rolls a dry run back."""


def is_tablet_file(path: Path) -> bool:
    """Goes by the first letters, since no spreadsheet begins as JSON does."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(100).decode("utf-8-sig", "replace").lstrip().startswith("{")
    return False


def import_tablet_file(path: Path, dry_run: bool = False) -> TabletImport:
    """Adds what is new. A refused entry stops its own game there, and no other."""
    games = _read(path)
    if not dry_run:
        return _take(games)
    with suppress(_OnlyTrying), writing():
        outcome = _take(games)
        raise _OnlyTrying
    return outcome


def _read(path: Path) -> list[_Game]:
    if path.stat().st_size > LARGEST:
        raise Refused(f"A tablet’s file of games can be up to {LARGEST // 10**6} MB, and this one is bigger.")
    try:
        return _File.model_validate_json(path.read_bytes().decode("utf-8-sig")).games
    except (ValidationError, UnicodeDecodeError):
        raise Refused(
            "That file is not a spreadsheet, nor a whole file of games from a tablet. "
            "On the tablet, tap Save as a file again."
        ) from None


def _revision(game_id: str) -> str | None:
    with suppress(Missing):
        return revision_of(game_id)
    return None


def _take(games: list[_Game]) -> TabletImport:
    came, were_here, refusals = 0, 0, []
    for game in games:
        before, title = _revision(game.id), tidy(game.title[:_LONGEST_TITLE])
        try:
            for entry in game.entries:
                try:
                    take_entry(game.id, entry)
                except OddClock as odd:  # The tablet is not here to be asked.
                    take_entry(game.id, entry | {"at": None, "day": None})
                    refusals.append(f"{title}: {odd} It is dated today; its result page can change that.")
        except Refused as refusal:
            refusals.append(f"{title}: not all of it came in. {refusal}")
        else:
            is_new = _revision(game.id) != before
            came, were_here = came + is_new, were_here + (not is_new)
    return TabletImport(came, were_here, refusals)
