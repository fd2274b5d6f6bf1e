"""A sheet's dates. Whether the day or the month comes first is settled once for all of them."""

import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache

from ..rummy import Refused
from ..rummy.dates import YEAR_LAST, RoughDate, bare_date, date_in, lacks_a_year, read_date, rough_date
from .cells import BadCell, Cell, quoted
from .reading import Question, Reading

_DAY_COUNT = re.compile(r"[1-9]\d{4}(?:\.\d+)?")
"""A spreadsheet keeps a date as a count of days, which shows when its cell loses its format."""
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d\d?)/(\d\d?)(?![\d:./-])")


@lru_cache(maxsize=1024)
def date_words(title: str) -> str:
    """Return the words of a title or a heading that give its date, if it has one."""
    if not re.search(r"\d", title):
        return ""
    return title if bare_date(title) else date_in(title)


def is_dated(text: str) -> bool:
    """Return whether the text gives a date, or a day and a month without their year."""
    return bool(date_words(text) or _DAY_COUNT.fullmatch(text) or lacks_a_year(text))


class Dates:
    def __init__(self, cells: Iterable[Cell], reading: Reading) -> None:
        self.reading = reading
        self._above: date | None = None
        self.day_first = self._day_comes_first(cells)

    def of(self, cell: Cell, year: int | None = None) -> RoughDate:
        """Return the cell's date. `year` is that of the title above, for a day that lacks its own."""
        if when := _read(cell.text, self.day_first):
            self._above = when.day
            return when
        if lacks_a_year(cell.text):
            year = year or self.ask(cell, f"{quoted(cell.text)} has no year.").day.year
            if when := _read(f"{cell.text} {year}", self.day_first):
                self._check_for_new_year(cell, when)
                return when
        raise BadCell(cell, f"{quoted(cell.text)} is not a date. Write it like 2019-12-25, or just the year.")

    def _check_for_new_year(self, cell: Cell, when: RoughDate) -> None:
        """Doubt a date that was lent its year, if that puts it half a year before the date above."""
        above, self._above = self._above, when.day
        if above and above.year == when.day.year and above.month - when.day.month > 6:
            self.reading.doubts.append((cell, f"This was read as {when}. If it is a year later, write that."))

    def ask(self, cell: Cell, reason: str) -> RoughDate:
        """Return the date that the family gives, or a stand-in while the question is open."""
        question = Question("date", cell.says(reason), "When was it played?", cells=[cell])
        try:
            return rough_date(self.reading.ask(question) or "2000")
        except Refused as refusal:
            self.reading.open["date"] = question._replace(said=str(refusal))
            return rough_date("2000")

    def _day_comes_first(self, cells: Iterable[Cell]) -> bool:
        """Ask, unless a date such as 25/12/2019 shows the order and no other denies it."""
        shown, unclear = set(), []
        for cell in cells:
            if match := YEAR_LAST.search(cell.text) or _DAY_AND_MONTH.search(cell.text):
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
    return read_date(words, day_first and bool(YEAR_LAST.search(words)))
