"""The question about a game that went two ways: its sheets, with their differences marked, and its form."""

from typing import NamedTuple, Self

from wtforms import HiddenField, StringField
from wtforms.validators import AnyOf

from ...rummy import telling
from ...rummy.moves import Seat
from ...rummy.words import gain, money, points, signed
from ...store.bin import TwoWays
from ...store.saved import SavedGame
from ..forms import PageForm


class Text(NamedTuple):
    words: str
    differs: bool


class Sheet(NamedTuple):
    answer: str
    title: str
    headings: list[str]
    rows: list[list[Text]]
    """One for each player, beginning with their name."""
    remarks: list[Text]


def compared(versions: TwoWays) -> list[Sheet]:
    ours, other = versions
    return [_sheet("ours", "On the laptop", ours, other), _sheet("other", "From the tablet", other, ours)]


def _sheet(answer: str, title: str, saved: SavedGame, beside: SavedGame) -> Sheet:
    theirs = {seat: _cells(beside, seat) for seat in beside.game.table.order}
    rows = [
        [
            Text(words, words != theirs.get(seat, {}).get(heading))
            for heading, words in _cells(saved, seat).items()
        ]
        for seat in saved.game.table.order
    ]
    remarks = [Text(words, words not in _remarks(beside)) for words in _remarks(saved)]
    return Sheet(answer, title, list(_cells(saved, saved.game.table.order[0])), rows, remarks)


def _cells(saved: SavedGame, seat: Seat) -> dict[str, str]:
    """Return one player's row, by the headings of its columns."""
    game = saved.game
    cells = {"Player": saved.names[seat]}
    cells |= {str(number): telling.written(row[seat]) for number, row in enumerate(game.rows, 1)}
    if game.table.adjustments:
        cells["Extra"] = signed(game.adjusted[seat])
    cells["Total"] = points(game.totals[seat])
    if game.money and not game.current:
        cells["Won or lost"] = gain(game.money.net[seat])
    return cells


def _remarks(saved: SavedGame) -> list[str]:
    game, pot = saved.game, saved.game.rules.pot
    state = f"Round {game.current.number} is next" if game.current else telling.outcome(game, saved.names)
    stakes = f"{money(pot.ante)} each, {money(pot.go_out)} for going out" if pot else "No pot"
    note = [f"“{saved.note}”"] if saved.note else []
    return [state, game.rules.title, stakes, *telling.notes(game, saved.names), *note]


def _sheets_shown(versions: TwoWays) -> str:
    return " ".join(version.revision for version in versions)


class TwoWaysForm(PageForm):
    shown = HiddenField()
    """Names the two sheets as they were shown, so that an answer never applies to one that has changed."""
    keep = StringField(validators=[AnyOf(["ours", "other", "both"])])

    @classmethod
    def about(cls, versions: TwoWays) -> Self:
        return cls(None, shown=_sheets_shown(versions))

    def is_about(self, versions: TwoWays) -> bool:
        return bool(self.shown.data == _sheets_shown(versions))
