"""Whom a sheet's names may stand for: "Wren Score" for Wren, or "Ivey" for Ivy. None is taken unasked."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from ..rummy.words import fold
from ..store.players import LONGEST_NAME
from .cells import Cell
from .lines import Line
from .words import kind_of, use_called

_POINTS = "(?:final |total )?(?:scores?|points|pts)"
_HAND, _SO_FAR = f"{_POINTS}|hands?|rounds?", "(?:running )?totals?|running|so far|sum"
_WHOSE = re.compile(
    rf"(?i)(?:{_POINTS}:? )?(.+?)(?:(?:['’]s| [-–—]|:)?[ _]\(?(?:({_HAND})|({_SO_FAR}))\)?)?:?"
)
_ASIDE = re.compile(r"(?<=.)[(\[].*[)\]]$| [-–—] .*")
_MOST_COMPARED, _MOST_CHECKED = 100, 1000


class Names:
    def __init__(self, lines: Sequence[Line], cells: Mapping[str, Cell]) -> None:
        self.cells = cells
        self._groups: dict[str, set[int]] = {key: set() for key in cells}
        """By a name's key, the numbers of the groups of names among which it has a score."""
        times = Counter(dict.fromkeys(cells, 0))
        groups = Counter(tuple(name.key for name in line.scores if name.key) for line in lines)
        for number, (keys, lines_of_them) in enumerate(groups.items()):
            for key in keys:
                self._groups[key].add(number)
                times[key] += lines_of_them
        self._commonest = [key for key, _ in times.most_common()]
        self.owners: dict[str, str] = {}
        """By a name's key, whose scores it may have."""
        for key in cells:
            if owner := self._owner(key):
                self.owners[key] = owner

    def likes(self, players: set[str]) -> dict[str, str]:
        """Return, by its key, a name that each new one is like but never plays with.

        That is one of the `players`, or else a commoner name that is more than an initial.
        """
        names = {key: fold(self.owners[key]) for key in self._commonest if key in self.owners}
        ranked = sorted(names, key=lambda key: (names[key] not in players, len(names[key].strip(".")) == 1))
        likes = {}
        for rank, key in enumerate(ranked[:_MOST_CHECKED]):
            apart = [other for other in ranked[: min(rank, _MOST_COMPARED)] if not self._meet(key, other)]
            alike = [other for other in apart if _are_alike(names[key], names[other])]
            if alike and names[key] not in players and all(names[other] != names[key] for other in alike):
                likes[key] = self.owners[alike[0]]
        return likes

    def _meet(self, key: str, other: str) -> bool:
        return key != other and not self._groups[key].isdisjoint(self._groups[other])

    def _owner(self, key: str) -> str:
        """Return whose scores a heading may hold, or nothing.

        "Wren Score" is Wren's unless a column beside it already is. "Wren Total" and "Wren (buys)"
        are hers only if no other is about her at all.
        """
        text = self.cells[key].text
        marked, hand, so_far = match.groups() if (match := _WHOSE.fullmatch(text)) else ("", "", "")
        name = _unmarked(marked)
        beside = (other for other in self._commonest[:_MOST_COMPARED] if self._meet(key, other))
        if so_far or name != marked:
            is_taken = any(_is_about(self.cells[other].text, name) for other in beside)
        else:
            is_taken = bool(hand) and any(fold(name) in (o, fold(self.owners.get(o, ""))) for o in beside)
        is_a_name = re.search(r"[^\W\d]", name) and len(name) <= LONGEST_NAME
        return (
            name if is_a_name and not (is_taken or use_called(name) or kind_of(name) or kind_of(text)) else ""
        )


def _unmarked(name: str) -> str:
    """Return a name without the star, little picture or aside that marks who dealt or won."""
    pictures = "".join(each for each in name if unicodedata.category(each) == "So")
    return _ASIDE.sub("", name).strip(f" *[]\N{VARIATION SELECTOR-16}{pictures}")


def _is_about(heading: str, name: str) -> bool:
    return bool(re.match(rf"{re.escape(fold(name))}(?![^\W_])", fold(heading)))


def _are_alike(name: str, other: str) -> bool:
    """Return whether one begins the other or is a word of it, or most of their letters are the same."""
    short, long = sorted((name, other), key=len)
    if long.startswith(short) or short in long.split():
        return True
    return SequenceMatcher(None, name, other).ratio() >= (0.6 if name[0] == other[0] else 0.8)
