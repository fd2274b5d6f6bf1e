"""Finding games by the words of their notes, the names of their players and their dates."""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, and_, false, func, or_, select, true

from ..rummy.words import tidy
from ..store.models import GameRow, PlayerRow, SeatRow

LONGEST_SEARCH = 200
_LATIN = "a-zÀ-ÖØ-öø-ɏḀ-ỿ"
_ALPHABETS = (range(0x530), range(0x1E00, 0x2020))
"""Latin, Greek and Cyrillic, with all their accented letters, and the curly apostrophe."""
_MONTHS = [f"{date(2000, number, 1):%B}".lower() for number in range(1, 13)]
_MONTH_WORDS = {name[:n]: number for number, name in enumerate(_MONTHS, 1) for n in range(3, len(name) + 1)}
_WEEKDAYS = ("sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday")
_KNOWN_IN = {"%Y": ["year", "month", "day"], "%m": ["month", "day"], "%d": ["day"], "%w": ["day"]}
"""The parts of a date, largest first, each with the precisions of the games that have it."""
_YEAR, _DAY = r"\d{4}", r"\d\d?(?:st|nd|rd|th)?"
_PART = rf"\b(?:{'|'.join(_MONTH_WORDS)}|{_YEAR}|{_DAY})\b"
_DATE = rf"{_PART}(?:[.,]? {_PART}){{0,2}}"
_STRETCH = re.compile(rf"(?:\bfrom )?({_DATE})(?: to | until | ?[-–] ?)({_DATE})", re.IGNORECASE | re.ASCII)
_IN_FIGURES = re.compile(r"\b(\d{4})[-/](0?[1-9]|1[0-2])(?:[-/](\d\d?))?\b", re.ASCII)


def mentioning(search: str) -> ColumnElement[bool]:
    """Matches the games in which every word of the search is part of the date, or begins a word of the note
    or of a name. Case and accents make no difference. The search may hold a stretch, as "july 4 to 11" does.
    """
    search = _IN_FIGURES.sub(_in_words, tidy(search))
    if not (stretch := _STRETCH.search(search)):
        return _has_every_word(search)
    # A note may hold something like "won 3-1", which only looks like a stretch.
    within = or_(_between(_parts(stretch[1]), _parts(stretch[2])), _mentions(stretch[0]))
    return and_(within, _has_every_word(search.replace(stretch[0], " ")))


def _has_every_word(search: str) -> ColumnElement[bool]:
    words = dict.fromkeys(word.strip('“”".,;:!?') for word in search.split())
    return and_(true(), *(or_(_dated(word), _mentions(word)) for word in words if word))


def _in_words(figures: re.Match[str]) -> str:
    """Turns 2019-07-04 into "2019 july 04"."""
    year, month, day = figures.groups("")
    return f"{year} {_MONTHS[int(month) - 1]} {day}".strip()


def _parts(words: str) -> dict[str, str]:
    """What these words say of a date, by `strftime`'s codes: "July 4th" is {"%m": "07", "%d": "04"}."""
    parts = {}
    for word in re.split("[., ]+", words.lower()):
        if word in _MONTH_WORDS:
            parts["%m"] = f"{_MONTH_WORDS[word]:02}"
        elif word in _WEEKDAYS:
            parts["%w"] = str(_WEEKDAYS.index(word))
        elif re.fullmatch(_YEAR, word):
            parts["%Y"] = word
        elif re.fullmatch(_DAY, word):
            parts["%d"] = word.rstrip("stndrh").zfill(2)
    return parts


def _dated(word: str) -> ColumnElement[bool]:
    parts = _parts(word)
    return _compare(parts, operator.eq) if parts else false()


def _between(first: dict[str, str], last: dict[str, str]) -> ColumnElement[bool]:
    """Matches the games from one date to another, inclusive. Either may borrow the other's year and month."""
    start = {code: part for code, part in last.items() if code in _lent_to(first)} | first
    end = {code: part for code, part in first.items() if code in _lent_to(last)} | last
    if over_new_year := (start.get("%m", "01") > end.get("%m", "12")):
        if "%Y" in last and "%Y" not in first:
            start["%Y"] = f"{int(last['%Y']) - 1:04}"
        elif "%Y" in first and "%Y" not in last:
            end["%Y"] = f"{int(first['%Y']) + 1:04}"
    since, until = _compare(start, operator.ge), _compare(end, operator.le)
    return or_(since, until) if over_new_year and "%Y" not in start else and_(since, until)


def _lent_to(parts: dict[str, str]) -> tuple[str, ...]:
    return ("%Y", "%m") if "%d" in parts else ("%Y",)


def _compare(parts: dict[str, str], test: Callable[[Any, str], Any]) -> ColumnElement[bool]:
    """Compares a game's date with these parts of one. A game dated only "1987" is in no month."""
    codes = [code for code in _KNOWN_IN if code in parts]
    played = func.strftime("".join(codes), GameRow.played_on)
    known = GameRow.precision.in_(_KNOWN_IN[codes[-1]])
    return and_(known, test(played, "".join(parts[code] for code in codes)))


def _mentions(word: str) -> ColumnElement[bool]:
    # Not `\b`, since some scripts put no spaces between their words.
    letters = "".join(f"[{re.escape(letter + _spellings().get(_bare(letter), ''))}]" for letter in word)
    pattern = f"(?i)(?<![{_LATIN}]){letters}"
    named = select(PlayerRow.id).where(PlayerRow.name.regexp_match(pattern))
    played = GameRow.number.in_(select(SeatRow.game).where(SeatRow.player.in_(named)))
    return or_(played, and_(GameRow.note != "", GameRow.note.regexp_match(pattern)))


def _bare(letter: str) -> str:
    """Unicode's name for the letter without accents or strokes. Đ and d both give LATIN SMALL LETTER D."""
    first = unicodedata.normalize("NFD", letter.replace("’", "'").lower())[0]
    return unicodedata.name(first, first).partition(" WITH ")[0]


@cache
def _spellings() -> dict[str, str]:
    """The letters that share each `_bare` name, such as e, é and ễ."""
    spellings: dict[str, str] = defaultdict(str)
    for letter in map(chr, chain(*_ALPHABETS)):
        spellings[_bare(letter)] += letter
    return dict(spellings)
