"""A contract: read from ordinary words, and drawn as example cards."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Literal, NamedTuple

from .words import count, fold, plural

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("spades", "hearts", "clubs", "diamonds")
SET_SIZE = 3
MOST_MELDS = 8

Kind = Literal["set", "run"]

_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen"
_NUMBERS = {word: n for n, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"a": 1, "an": 1}
_NUMBER = rf"\d{{1,2}}|{'|'.join(_NUMBERS)}"
_JOINT = r"(?:[ ,+&;/·]|\band\b|\bplus\b)+"
_BY_SIZE = re.compile(
    rf"(?:(?:set|book|group|run)s? of )?(?:\b|(?<=\dx))(?P<size>{_NUMBER})(?:'?s|es)?(?: cards)?"
    r"(?:(?P<of_a_kind>[- ]of[- ](?:(?:a|one|the same)[- ])?(?:kind|rank)|[- ]?oak)"
    r"|[- ]in[- ]a[- ]row)(?:'?s)?\b"
)
# The dash after a count, as in "2- runs" and "2-3 of a kind". Not "4-run", which may mean a run of 4.
_DASH = re.compile(rf"(?<=\d)(?: ?[-–] |[-–](?=(?:{_NUMBER})[- ](?:of|in|card)|[a-z]+(?:s\b| of)))")
_INITIAL = re.compile(rf"([1-5]?) ?([sbr])(\d\d?(?!\d| ?[sbr]))?(?:{_JOINT})?")
_EVERYDAY: dict[Kind, tuple[str, ...]] = {
    "set": ("set", "book", "trio", "group", "triple", "triplet"),
    "run": ("run", "straight", "sequence", "escalera"),
}


class Meld(NamedTuple):
    kind: Kind
    size: int


class Card(NamedTuple):
    rank: str
    suit: str


@dataclass(frozen=True)
class Contract:
    words: str
    melds: tuple[Meld, ...]
    """Empty where the contract is not made of sets and runs."""

    @property
    def cards_needed(self) -> int:
        return sum(meld.size for meld in self.melds)

    @property
    def key(self) -> str:
        """A text that is the same for every wording of one contract."""
        return " ".join(f"{kind}{size}" for kind, size in sorted(self.melds)) or fold(self.words)

    @property
    def example(self) -> list[list[Card]]:
        """Cards that make it under any rules: sets differ in rank, runs in suit, and no run has an ace."""
        # A whole suit would have to show whether the ace is high or low.
        if any(kind == "run" and size >= len(RANKS) for kind, size in self.melds):
            return []
        starts = cycle([("hearts", 2), ("spades", 7), ("diamonds", 1), ("clubs", 7)])
        runs = [_run(size, *next(starts)) for kind, size in self.melds if kind == "run"]
        taken = Counter(card.rank for run in runs for card in run)
        ranks = sorted(["7", "K", "Q", "A", "9", "4", "J", "5"], key=lambda rank: taken[rank])
        sizes = [size for kind, size in self.melds if kind == "set"]
        sets = [
            [Card(rank, suit) for suit in islice(cycle(SUITS), shift, shift + size)]
            for shift, (rank, size) in enumerate(zip(ranks, sizes, strict=False))
        ]
        return sets + runs


def _run(size: int, suit: str, start: int) -> list[Card]:
    start = min(start, len(RANKS) - size)
    return [Card(rank, suit) for rank in RANKS[start : start + size]]


def read_contract(text: str, set_word: str = "set", run_word: str = "run", run_size: int = 4) -> Contract:
    """Read "two books and a run of 5", and say it in the family's words. Anything else stays as typed."""
    usual: dict[Kind, int] = {"set": SET_SIZE, "run": run_size}
    spoken = [(word, kind) for kind, words in _EVERYDAY.items() for word in words]
    spoken += [(set_word, "set"), (run_word, "run")]
    kinds = {fold(spelling): kind for word, kind in spoken for spelling in _spellings(word)}
    phrase = re.compile(
        rf"(?:(?P<times>{_NUMBER}) ?(?:[x×] ?)?)??(?:(?P<cards>{_NUMBER})[- ]card )?"
        rf"(?P<kind>{'|'.join(map(re.escape, kinds))})(?: of (?P<size>{_NUMBER})(?: cards)?)?(?:{_JOINT}|$)"
    )
    spelt_out = _DASH.sub(" ", _from_initials(fold(text).rstrip("."), fold(set_word), fold(run_word)))
    said, at = _by_size(spelt_out, fold(set_word), fold(run_word)), 0
    melds: list[Meld] = []
    while match := at < len(said) and phrase.match(said, at):
        kind, at = kinds[match["kind"]], match.end()
        melds += [Meld(kind, _number(match["size"] or match["cards"], usual[kind]))] * _number(
            match["times"], 1
        )
    if at < len(said) or not 0 < len(melds) <= MOST_MELDS or any(meld.size < 2 for meld in melds):
        return Contract(text, ())
    return in_words(melds, set_word, run_word, run_size)


def _spellings(word: str) -> tuple[str, ...]:
    """Return the word and its plural, with the plurals that people guess at, such as "pennys"."""
    return word, plural(word), f"{word}s", f"{word}es", f"{word}’s"


def _from_initials(said: str, set_word: str, run_word: str) -> str:
    """Spell out a contract that is all initials, such as "2s1r" or "s+r7". Any other is returned as it is."""

    def in_full(match: re.Match[str]) -> str:
        times, initial, size = match.groups()
        return f"{times or 1} {run_word if initial == 'r' else set_word}{f' of {size}' if size else ''} "

    return said if _INITIAL.sub("", said) else _INITIAL.sub(in_full, said)


def _by_size(said: str, set_word: str, run_word: str) -> str:
    """Put "set of four" for "four of a kind", and "run of five" for "five in a row"."""

    def in_plain_words(match: re.Match[str]) -> str:
        return f"{set_word if match['of_a_kind'] else run_word} of {match['size']}"

    return _BY_SIZE.sub(in_plain_words, said)


def in_words(melds: Iterable[Meld], set_word: str, run_word: str, run_size: int) -> Contract:
    ordered = sorted(melds, key=lambda meld: (meld.kind == "run", meld.size))
    said = []
    for (kind, size), times in Counter(ordered).items():
        word, usual = (set_word, SET_SIZE) if kind == "set" else (run_word, run_size)
        said.append(count(times, word) + ("" if size == usual else f" of {size}"))
    return Contract(", ".join(said), tuple(ordered))


def _number(word: str | None, otherwise: int) -> int:
    return otherwise if word is None else _NUMBERS.get(word) or int(word)
