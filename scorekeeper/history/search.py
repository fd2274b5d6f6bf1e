"""Finding games by the words of their notes, the names of their players and rules, and their dates."""

import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from itertools import chain
from typing import Any

from sqlalchemy import ColumnElement, and_, func, or_, select, true

from ..rummy.dates import YEAR_LAST, bare_date
from ..rummy.words import tidy
from ..store.models import GameRow, PlayerRow, RuleCopyRow, SeatRow

LONGEST_SEARCH = 200
SMALL_WORDS = ("a", "and", "at", "during", "game", "games", "in", "of", "on", "the", "with")
"""People say these, but do not mean to look for them."""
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
_IN_FIGURES = re.compile(
    r"""(?<![\w/.])(?:
        \d{4}[-/.]\d\d?(?:[-/.]\d\d?)?          # 2019-07 and 2019-07-04
        | \d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)    # 7/4/2019 and 7/4/19
        | \d\d?[-/.]\d{4}                       # 7/2019
        | (?P<yearless>\d\d?/\d\d?)             # 7/4
    )(?![\w/])""",
    re.ASCII | re.VERBOSE,
)
_A_LEAP_YEAR = 2000


def mentioning(search: str, rules_names: Iterable[str]) -> ColumnElement[bool]:
    """Match the games in which every word is part of the date, or begins a word of the note or of a name.

    Case and accents make no difference. The search may hold a stretch, as "july 4 to 11" does. A game's whole
    name is taken out first, so that "may i" is not looked for in May.
    """
    search, wanted = tidy(search), []
    for name in sorted(rules_names, key=len, reverse=True):
        search, found = re.subn(rf"(?i)(?<!\S){re.escape(name)}(?!\w)", " ", search)
        if found:
            wanted.append(or_(_mentions(name), _played_by_rules(name)))
    month_first, day_first = _with_dates_in_words(search, False), _with_dates_in_words(search, True)
    # 7/4/2019 finds both days. A stretch that was read both ways would take in most of the year.
    readings = {month_first} if _STRETCH.search(month_first) else {month_first, day_first}
    return and_(*wanted, or_(*map(_matching, readings)))


def _with_dates_in_words(search: str, day_first: bool) -> str:
    """Return the words that matter, with 2019-07-04 as "July 4, 2019"."""

    def in_words(figures: re.Match[str]) -> str:
        typed = f"{figures[0]}/{_A_LEAP_YEAR}" if figures["yearless"] else figures[0]
        if not (when := bare_date(typed, day_first and bool(YEAR_LAST.match(typed)))):
            return figures[0]
        return f"{when.day:%B %d}" if figures["yearless"] else str(when)

    words = _IN_FIGURES.sub(in_words, search).split()
    return " ".join(word for word in words if word.lower() not in SMALL_WORDS)


def _matching(search: str) -> ColumnElement[bool]:
    if not (stretch := _STRETCH.search(search)):
        return _has_every_word(search)
    # A note may hold something like "won 3-1", which only looks like a stretch.
    within = or_(_between(_parts(stretch[1]), _parts(stretch[2])), _mentions(stretch[0]))
    return and_(within, _has_every_word(search.replace(stretch[0], " ")))


def _has_every_word(search: str) -> ColumnElement[bool]:
    words = dict.fromkeys(re.sub("['’]s$", "", word.strip('“”".,;:!?')) for word in search.split())
    return and_(true(), *(_has_word(word) for word in words if word))


def _has_word(word: str) -> ColumnElement[bool]:
    parts = _parts(word)
    return or_(_compare(parts, operator.eq) if parts else _played_by_rules(word), _mentions(word))


def _parts(words: str) -> dict[str, str]:
    """Return what words say of a date, by `strftime`'s codes: "July 4th" is {"%m": "07", "%d": "04"}."""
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


def _between(first: dict[str, str], last: dict[str, str]) -> ColumnElement[bool]:
    """Match the games from one date to another, inclusive. Either may borrow the other's year and month."""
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
    """Compare a game's date with these parts of one. A game dated only "1987" is in no month."""
    codes = [code for code in _KNOWN_IN if code in parts]
    played = func.strftime("".join(codes), GameRow.played_on)
    known = GameRow.precision.in_(_KNOWN_IN[codes[-1]])
    return and_(known, test(played, "".join(parts[code] for code in codes)))


def _mentions(word: str) -> ColumnElement[bool]:
    pattern = _pattern(word)
    named = select(PlayerRow.id).where(PlayerRow.name.regexp_match(pattern))
    played = GameRow.number.in_(select(SeatRow.game).where(SeatRow.player.in_(named)))
    return or_(played, and_(GameRow.note != "", GameRow.note.regexp_match(pattern)))


def _played_by_rules(word: str) -> ColumnElement[bool]:
    return GameRow.rule_copy.in_(select(RuleCopyRow.id).where(RuleCopyRow.name.regexp_match(_pattern(word))))


def _pattern(word: str) -> str:
    """Return a pattern that finds a word which begins this way, whatever its case and accents."""
    # Not `\b`, since some scripts put no spaces between their words.
    letters = "".join(f"[{re.escape(letter + _spellings().get(_bare(letter), ''))}]" for letter in word)
    return f"(?i)(?<![{_LATIN}]){letters}"


def _bare(letter: str) -> str:
    """Return Unicode's name for the letter without accents or strokes: Đ is LATIN SMALL LETTER D."""
    first = unicodedata.normalize("NFD", letter.replace("’", "'").lower())[0]
    return unicodedata.name(first, first).partition(" WITH ")[0]


@cache
def _spellings() -> dict[str, str]:
    """Return the letters that share each `_bare` name, such as e, é and ễ."""
    spellings: dict[str, str] = defaultdict(str)
    for letter in map(chr, chain(*_ALPHABETS)):
        spellings[_bare(letter)] += letter
    return dict(spellings)
