"""When a game was played, as far as anyone knows, and however they spell it."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from . import Refused
from .words import Precision, day, tidy

FIRST_YEAR, LAST_YEAR = 1900, 2200
YEAR_LAST = re.compile(r"(?<![\d:./-])(\d\d?) ?[-./ ] ?(\d\d?) ?[-./ ] ?(?:\d{4}|\d\d)(?![\d:])")
"""A date in figures, of which the day or the month may come first."""
_LONGEST_DATE, _LONGEST_TITLE = 60, 200
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
YEAR = r"(?:19|20)\d\d"
_DATE_SHAPES = [
    re.compile(rf"(?<![\w/.-])(?:{shape})(?![\w/-]|\.\d)", re.IGNORECASE)
    for shape in (  # The most exact come first.
        rf"{YEAR}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.](?:\d\d?|{_MONTH})[-/.](?:{YEAR}|\d\d)",
        rf"{_MONTH} {_DAY},? ?{YEAR}|{_DAY}\.? (?:of )?{_MONTH},? {YEAR}",
        rf"{_MONTH},? {YEAR}|{YEAR}-(?:0\d|1[012])|\d\d?/{YEAR}",
        YEAR,
    )
]
_YEARLESS = re.compile(rf"\b(?:{_MONTH}[ -]{_DAY}\b|{_DAY}[ -]{_MONTH}|\d\d?/\d\d?\b)", re.IGNORECASE)
_NOT_WHEN_PLAYED = re.compile(
    r"(?i)\b(since|est|until|updated|printed|typed|exported|generated|as of|points)\b"
)
_SHORT_YEAR = re.compile(r"(?<!\d)['’‘](\d\d)\b(?!['’])")
_LEADS_UP_TO_A_DATE = re.compile(
    r"(?i)(?:\b(?:date|played|on|in|the|of|(?:mon|tues|wednes|thurs|fri|satur|sun)day)\b\W*)+$"
)
_GAME_NUMBER = re.compile(r"(?i)\bgame ?#?\d{1,3}\b(?![-/.]\d)")


class RoughDate(NamedTuple):
    """A day, a month or just a year. As text, it says no more than is known: "July 1987"."""

    day: date
    """The first of the month, or of the year, where no more is known."""
    precision: Precision = "day"

    @property
    def iso(self) -> str:
        """1987, 1987-07 or 1987-07-04."""
        return self.day.isoformat()[: {"year": 4, "month": 7, "day": 10}[self.precision]]

    def __str__(self) -> str:
        return day(self.day, self.precision)


def rough_date(text: str) -> RoughDate:
    """Read one date as a person types it: "1987", "Christmas 1987", "July 1987" or a day. Refuse others."""
    text = tidy(text)
    if (text.isdigit() and len(text) != 4) or not (when := read_date(text)):
        raise Refused(
            f"Give the date with its year, from {FIRST_YEAR} to {LAST_YEAR}: 1987, July 1987 or July 4, 1987."
        )
    if YEAR_LAST.search(text) and (other := read_date(text, day_first=True)) and other != when:
        raise Refused(f"“{text[:_LONGEST_DATE]}” could be {other} or {when}. Write the month as a word.")
    return when


def read_date(text: str, day_first: bool = False) -> RoughDate | None:
    """Return the date that the text gives, alone or among words such as "Christmas".

    None if it gives none.
    """
    if when := bare_date(text, day_first):
        return when
    found = date_in(text)
    return bare_date(found, day_first) if found and not re.search(r"\d", beside_the_date(text)) else None


def bare_date(text: str, day_first: bool = False) -> RoughDate | None:
    """Return the date that the text gives, if it says nothing else."""
    if len(text) > _LONGEST_DATE or re.fullmatch(r"\d{6}", text):  # 010203 could be any of three dates.
        return None
    when = _year_or_month(text) or _day(text, day_first)
    return when if when and FIRST_YEAR <= when.day.year <= LAST_YEAR else None


def _year_or_month(text: str) -> RoughDate | None:
    parts = re.findall(r"[^\W_]+", text)
    if len(parts) > 2 or not any(len(part) == 4 and part.isdigit() for part in parts):
        return None
    words = " ".join(parts).casefold().replace("sept ", "sep ")
    for spelling in ("%Y", "%Y %m", "%m %Y", "%B %Y", "%b %Y", "%Y %B", "%Y %b"):
        with suppress(ValueError):
            return RoughDate(
                datetime.strptime(words, spelling).date(), "year" if spelling == "%Y" else "month"
            )
    return None


def _day(text: str, day_first: bool) -> RoughDate | None:
    from dateutil.parser import parse

    with suppress(ValueError):
        return RoughDate(date.fromisoformat(text))  # Far quicker, for the dates of workbooks and exports.
    with suppress(ValueError, ArithmeticError):
        # Whatever the text leaves out is filled in from the default, so two defaults show it up.
        when, again = (
            parse(text, default=default, dayfirst=day_first, ignoretz=True).date()
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 16))
        )
        if when == again and str(when.year) in text:
            return RoughDate(when)
        if when == again and not re.search(YEAR, text):  # Or "July 4-6, 2019" would be in 2006.
            return RoughDate(when.replace(year=_full_year(when.year)))
    return None


def _full_year(year: int) -> int:
    """Return the latest year with the same last two digits, up to next year."""
    latest = date.today().year + 1
    return latest - (latest - year) % 100


def _spelt_out(title: str) -> str:
    """Return the title with ’87 as 1987, and without a "Game 3", whose number could pass for a day."""
    words = _GAME_NUMBER.sub("", title[:_LONGEST_TITLE])
    return _SHORT_YEAR.sub(lambda year: f" {_full_year(int(year[1]))}", words).replace("  ", " ").strip()


def date_in(title: str) -> str:
    """Return the words of a title that are shaped like its date: "2018" of "Christmas 2018"."""
    words = _spelt_out(title)
    if _NOT_WHEN_PLAYED.search(words):
        return ""
    for shape in _DATE_SHAPES:
        if found := shape.findall(words):
            return found[0] if len(found) == 1 else ""
    return ""


def beside_the_date(title: str) -> str:
    """Return what else a title says: "Lake house" of "Lake house - August 2015"."""
    before, found, after = _spelt_out(title).partition(date_in(title) or "\n")
    before = _LEADS_UP_TO_A_DATE.sub("", before) if found else before
    return ", ".join(filter(None, (words.strip(" -–—,:;·|()") for words in (before, after))))


def occasion_in(text: str) -> str:
    """Return the "Christmas" of a date that is given as "Christmas 1987"."""
    return beside_the_date(text) if date_in(text) and not bare_date(text) else ""


def lacks_a_year(title: str) -> bool:
    """Return whether the title gives a day and a month, but no year."""
    words = _spelt_out(title)
    return bool(_YEARLESS.search(words)) and not re.search(YEAR, words)
