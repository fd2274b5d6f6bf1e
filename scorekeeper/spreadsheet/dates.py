"""A sheet's dates. One that can't be read is asked about, and so, once, is whether the day comes first."""

import re
from calendar import month_abbr
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ..rummy import Refused
from ..rummy.dates import (
    YEAR_LAST,
    RoughDate,
    bare_date,
    beside_the_date,
    date_in,
    lacks_a_year,
    read_date,
    rough_date,
)
from ..rummy.words import fold, tidy
from .cells import Cell, quoted
from .reading import Question, Reading
from .words import DITTO

PARTS = ("year", "month", "date")
"""The uses of the columns over which a date may be split."""
MONTHS = {number: month_abbr[n] for n in range(1, 13) for number in (f"{n}", f"{n:02}")}
_STAND_IN, _HALF_A_YEAR = "2000", 183
_DAY_COUNT = re.compile(r"[1-9]\d{4}(?:\.\d+)?")
"""A spreadsheet keeps a date as a count of days, which shows when its cell loses its format."""
_MAY_BE_A_DAY = re.compile(r"(?<!\d)[0-3]?\d(?!\d)")
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)/(\d\d?)(?![\d:./-])")


@lru_cache(maxsize=1024)
def date_words(title: str) -> str:
    """Return the words of a title or a heading that give its date, if it has one."""
    if not re.search(r"\d", title):
        return ""
    return title if bare_date(title) else date_in(title)


def is_dated(text: str) -> bool:
    """Return whether the text gives a date, a day without its year, or a number too long for a score."""
    return bool(date_words(text) or re.fullmatch(r"\d{5,8}(?:\.\d+)?", text) or lacks_a_year(text))


def joined_date(facts: Mapping[str, Cell], above: dict[str, str]) -> Cell | None:
    """Return a row's Year, Month and Date as one cell.

    `above` keeps each part for the rows below, until it or a larger part changes. A year that is not
    written again is left for `Dates` to lend, since it may have turned.
    """
    if not (given := [use for use in PARTS if use in facts]):
        return None
    for use in given:
        if above.get(use) != facts[use].text and not DITTO.fullmatch(facts[use].text):
            above |= dict.fromkeys(PARTS[PARTS.index(use) :], "") | {use: facts[use].text}
    year, month, day = (above.get(use, "") for use in PARTS)
    if (year or month) and not (_read(day, False) or _read(day, True)):
        day = tidy(f"{day} {MONTHS.get(month, month)} {year if 'year' in facts else ''}")
    cell = facts[given[-1]]
    return Cell(day, cell.row, cell.column, cell.tab) if day else None


class Dates:
    def __init__(self, cells: Iterable[Cell], reading: Reading) -> None:
        self.reading = reading
        self.day_first = self._day_comes_first(cells)
        self._text_above = ""
        self._above: RoughDate | None = None
        self._may_go_back = False
        """From a year that stands alone until a date goes forward, the latest game may come first."""

    def of(self, cell: Cell) -> RoughDate:
        """Return the date of the sheet's next cell that has one, after asking if it can't be read."""
        if not self._above or cell.text != self._text_above:
            when = _read(cell.text, self.day_first) or self._with_a_year(cell)
            self._above = when or self.ask_about(cell, f"{quoted(cell.text)} gives no date that can be read.")
            self._text_above = cell.text
            self._may_go_back |= self._above.precision == "year"
        return self._above

    def _with_a_year(self, cell: Cell) -> RoughDate | None:
        """Lend a day or a month the year of the date above. Ask where it may as well be in another."""
        if not (lacks_a_year(cell.text) or lacks_a_year(f"{cell.text} 1")):
            return None
        why, above = f"{quoted(cell.text)} has no year.", self._above
        if not above:
            self._may_go_back = True
            return self._in_year(cell, self.ask(cell, why).day.year)
        if when := self._in_year(cell, above.day.year):
            if above.precision == "year":
                return when
            days = (when.day - above.day).days
            is_near = days >= -_HALF_A_YEAR if self._may_go_back else 0 <= days <= _HALF_A_YEAR
            self._may_go_back &= days <= 0
            if is_near:
                return when
        said = self.ask_about(cell, why)
        return (said.precision == "year" and self._in_year(cell, said.day.year)) or said

    def _in_year(self, cell: Cell, year: int) -> RoughDate | None:
        return _read(f"{cell.text} {year}", self.day_first)

    def ask_about(self, cell: Cell, reason: str) -> RoughDate:
        """Return the date that the family gives for this one cell."""
        return self.ask(cell, reason, f"when {fold(cell.address)}")

    def ask(self, cell: Cell, reason: str, topic: str = "date") -> RoughDate:
        """Return the date that the family gives, or a stand-in while the question is open."""
        question = Question(topic, cell.says(reason), "When was it played?", cells=[cell])
        try:
            return rough_date(self.reading.ask(question) or _STAND_IN)
        except Refused as refusal:
            self.reading.open[topic] = question._replace(said=str(refusal))
            return rough_date(_STAND_IN)

    def _day_comes_first(self, cells: Iterable[Cell]) -> bool:
        """Ask, unless a date such as 25/12/2019 shows the order and no other denies it."""
        shown, unclear = set(), []
        for cell in cells:
            text = cell.text
            if match := YEAR_LAST.search(date_words(text) or text) or _DAY_AND_MONTH.search(text):
                first, second = int(match[1]), int(match[2])
                if max(first, second) > 12:
                    shown.add("day" if first > 12 else "month")
                elif first != second:
                    unclear.append(cell)
        if not unclear or (len(shown) == 1 and not self.reading.answer_to("order")):
            return shown == {"day"}
        said = unclear[0].says(f"the date {quoted(unclear[0].text)} can be read in two ways.")
        answers = {"day": "The day, as in 25/12", "month": "The month, as in 12/25"}
        return self.reading.ask(Question("order", said, "Which comes first?", answers, unclear[:1])) == "day"


@lru_cache(maxsize=1024)
def _read(text: str, day_first: bool) -> RoughDate | None:
    if _DAY_COUNT.fullmatch(text):
        from openpyxl.utils.datetime import from_excel

        return bare_date(str(from_excel(float(text)))[:10])
    words = date_words(text) or text
    if words.isdigit() and _MAY_BE_A_DAY.search(beside_the_date(text)):
        return None  # Such as "16 de junio de 2007", which says more than the year.
    return read_date(words, day_first and bool(YEAR_LAST.search(words)))
