"""Numbers and lists as a card player would say them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from typing import Literal

from . import Refused

Precision = Literal["day", "month", "year"]
"""How much of a date is known. The rest is kept as the first of the month, or of the year."""

LONGEST_WORD = 1000
"""Longer ones are past every limit. They stay as typed, because sorting a heap of accents is slow."""
_UNSEEN = {"Cc", "Cf", "Cs", "Mc", "Me", "Mn", "Zl", "Zp", "Zs"}
"""Kinds of character that draw nothing. Unassigned ones are let in: a tablet knows newer ones than Python."""
_DRAWN_BLANK = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"


def plural(word: str) -> str:
    if word[-1:].isupper():
        return f"{word}’s"
    if re.search(r"[^aeiou ]y$", word):
        return f"{word[:-1]}ies"
    if re.search(r"[^aiosu]s$", word):  # A plural already, such as "dibs".
        return word
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"


def count(number: int, word: str) -> str:
    return f"{number:,} {word if number == 1 else plural(word)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listing(items: Iterable[object], joint: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def points(number: int) -> str:
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    return f"+{number}" if number > 0 else points(number)


def average(number: float) -> str:
    """Write the number to one place, with a half rounded up as people do and Python does not."""
    rounded = Decimal(str(number)).quantize(Decimal("0.1"), ROUND_HALF_UP)
    return str(rounded).replace("-", "−") if rounded else "0.0"


def percent(share: float) -> str:
    return f"{(Decimal(str(share)) * 100).quantize(Decimal(1), ROUND_HALF_UP)}%"


def money(cents: int) -> str:
    return f"{cents}¢" if cents < 100 else f"${cents // 100:,}.{cents % 100:02}"


def gain(cents: int) -> str:
    return "even" if cents == 0 else ("+" if cents > 0 else "−") + money(abs(cents))


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def day(when: date, precision: Precision = "day") -> str:
    """Write as much of the date as is known."""
    said = {"day": f"{when:%B} {when.day}, ", "month": f"{when:%B} ", "year": ""}[precision]
    return f"{said}{when.year}"


def tidy(text: str) -> str:
    """Return one line of text, without stray spaces or control characters."""
    line = re.sub(r"[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]", " ", text)
    words = line.split()
    return " ".join(
        word if len(word) > LONGEST_WORD else unicodedata.normalize("NFC", word) for word in words
    )


def can_be_seen(text: str) -> bool:
    """Return whether it has anything besides spaces, joiners, lone accents and blank letters."""
    return any(unicodedata.category(each) not in _UNSEEN and each not in _DRAWN_BLANK for each in text)


def fold(text: str) -> str:
    """Return what two spellings of one name have in common: " mom" is "Mom"."""
    return tidy(text).casefold().replace("’", "'")


def short_text(text: str, what: str, longest: int) -> str:
    if len(text := tidy(text)) > longest:
        raise Refused(f"{what} can have up to {longest} letters; this one has {len(text):,}.")
    return text


def whole_number(text: str, what: str, lowest: int, highest: int) -> int:
    typed = text.strip().replace("−", "-")
    if not re.fullmatch(r"[-+]?(\d{1,9}|\d{1,3}(,\d{3}){1,2})", typed) or not (
        lowest <= (number := int(typed.replace(",", ""))) <= highest
    ):
        raise Refused(f"{what} must be a whole number from {points(lowest)} to {highest:,}.")
    return number
