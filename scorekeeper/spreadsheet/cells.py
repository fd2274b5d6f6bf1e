"""What one cell may hold, and how to point at it."""

import re
from functools import lru_cache
from typing import Final, Literal, NamedTuple

from ..rummy import Refused
from ..rummy.words import capital, fold
from ..rummy.written import OUT_MARKS

UNKNOWN: Final = "?"
SAT_OUT: Final = "sat out"
Score = int | Literal["?", "sat out"]

_NUMBER = re.compile(r"([-+]?(?:\d{1,7}|[1-9]\d?[, ]\d{3}))(?:[.,]0{0,2})?(?: ?(?:pts?\.?|points?))?\*?")
_EXPONENT = re.compile(r"-?\d(?:\.\d{1,15})?e\+0?\d")
# Where commas are the decimal mark, a spreadsheet starts a cell after every semicolon too.
_CELL_START, _FORMULA = r"(?:^|(?<=;))", r"""(?=['" ]*[-=+@])"""


class Cell(NamedTuple):
    text: str
    row: int
    column: int
    """Counted from 0."""
    tab: str = ""
    """Given only in a workbook that has several."""

    @property
    def row_name(self) -> str:
        return f"row {self.row} of {self.tab}" if self.tab else f"row {self.row}"

    @property
    def address(self) -> str:
        """B12, or B12 of June."""
        return letter(self.column) + self.row_name.removeprefix("row ")

    def says(self, reason: str) -> str:
        return f"{capital(self.row_name)}, column {letter(self.column)}: {reason}"


Row = dict[int, Cell]
"""By column. Empty cells are left out, so a wide sheet costs no more than it holds."""


class BadCell(Refused):
    def __init__(self, cell: Cell, reason: str) -> None:
        self.cell = cell
        super().__init__(cell.says(reason))


def first_cell(row: Row) -> Cell:
    return next(iter(row.values()))


@lru_cache(maxsize=4096)
def score_in(text: str) -> Score | None:
    """Return the score that a cell holds, or None. Every mark for going out is a 0."""
    word = fold(text).rstrip(".!")
    if word in (*OUT_MARKS, "went out", "×", "--"):
        return 0
    if word in (SAT_OUT, "sat-out", "sit out"):
        return SAT_OUT
    if word == UNKNOWN:
        return UNKNOWN
    plain = text.casefold().replace("−", "-")
    if _EXPONENT.fullmatch(plain):
        return int(number) if (number := float(plain)).is_integer() else None
    match = _NUMBER.fullmatch(plain)
    return int(re.sub("[, ]", "", match[1])) if match else None


def is_score(text: str) -> bool:
    return score_in(text) is not None


def number_in(cell: Cell, highest: int) -> int:
    """Return the cell's whole number, or refuse it."""
    if not isinstance(number := score_in(cell.text), int) or abs(number) > highest:
        raise BadCell(cell, f"{quoted(cell.text)} is not a whole number up to {highest:,}.")
    return number


def has_digits(text: str) -> bool:
    return any(map(str.isdigit, text))


def escaped(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula. Apostrophes already there get one more."""
    return re.sub(_CELL_START + _FORMULA, "'", text)


def unescaped(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", "", text) if "'" in text else text


def letter(column: int) -> str:
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def shortened(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:40]}…"


def quoted(text: str) -> str:
    return f"“{shortened(text)}”"
