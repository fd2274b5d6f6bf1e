"""Card values as people write them ("3-9", "ace", "Red A"), turned into the keys of the counting pad."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby

from .contracts import RANKS
from .refusal import Refused
from .rules import CARD_NAMES
from .words import fold, tidy

_USUAL = {rank: int(rank) if rank.isdigit() else 10 for rank in RANKS} | {"A": 15}
_SPELLINGS = {fold(rank): rank for rank in RANKS} | {
    fold(name) + ending: key
    for key, name in ({n: n for n in RANKS[1:10]} | CARD_NAMES | {"Joker": "Joker"}).items()
    for ending in ("", "s")
}


def spell_out(written: Mapping[str, int]) -> dict[str, int]:
    """One entry for each key. A card named by itself wins over a range that holds it."""
    ranges: dict[str, int] = {}
    singles: dict[str, int] = {}
    for name, value in written.items():
        if several := _several(name):
            if twice := [rank for rank in several if ranges.get(rank, value) != value]:
                raise Refused(f"“{name}” gives {CARD_NAMES.get(twice[0], twice[0])} a second value.")
            ranges |= dict.fromkeys(several, value)
        elif re.fullmatch(r"[\d\s,.–-]+", name) and fold(name) not in _SPELLINGS:
            raise Refused(f"“{name}” is not a card, or a range of cards such as “3-9”.")
        elif fold(key := _SPELLINGS.get(fold(name), tidy(name))) in map(fold, singles):
            raise Refused(f"“{name}” is given a value twice.")
        else:
            singles[key] = value
    return ranges | singles


def _several(name: str) -> Sequence[str]:
    """The ranks in a range, such as "3-9", or in a list, such as "J, Q, K"."""
    ends = [_SPELLINGS.get(end) for end in re.split(r" ?[-–—] ?| to ", fold(name))]
    if len(ends) == 2 and ends[0] in RANKS and ends[1] in RANKS:
        order = (*RANKS[1:], "A") if ends[1] == "A" else RANKS
        if ranks := order[order.index(ends[0]) : order.index(ends[1]) + 1]:
            return ranks
        raise Refused(f"“{name}” runs backwards. Put the lower card first.")
    listed = [_SPELLINGS.get(card, "") for card in re.split(r"(?:[ ,/&]|\band\b)+", fold(name))]
    return listed if len(listed) > 1 and set(listed) <= set(RANKS) else ()


def pad_keys(written: Mapping[str, int]) -> dict[str, int]:
    named = spell_out(written)
    aces = {key: value for key, value in named.items() if re.search(r"(?i)\S (a|aces?)$|^aces? \S", key)}
    # One ace key, such as "Red A", leaves the other aces in need of theirs.
    replaced = len(aces) > 1 and "A" not in named
    return (aces | {r: v for r, v in _USUAL.items() if r != "A"} if replaced else _USUAL) | named


def value_groups(values: Mapping[str, int]) -> list[tuple[str, str]]:
    """The values in few words: ("Ace", "1"), ("2 to 10", "their number"), ("J, Q, K", "10")."""
    return [(_span(keys), _worth(keys, values)) for keys in _groups(values)]


def _groups(values: Mapping[str, int]) -> list[list[str]]:
    groups: list[list[str]] = []
    for key in values:
        follows = groups and key in RANKS[2:] and groups[-1][-1] == RANKS[RANKS.index(key) - 1]
        if follows and _worth([*groups[-1], key], values):
            groups[-1].append(key)
        else:
            groups.append([key])
    return groups


def _worth(keys: list[str], values: Mapping[str, int]) -> str:
    """Empty if these cards have nothing in common."""
    if len({values[key] for key in keys}) == 1:
        return str(values[keys[0]])
    return "their number" if all(key == str(values[key]) for key in keys) else ""


def _span(keys: list[str]) -> str:
    if len(keys) == 1:
        return CARD_NAMES.get(keys[0], keys[0])
    if len(keys) == 2 or keys[0] in ("10", "J"):
        return ", ".join(keys)
    return f"{keys[0]} to {CARD_NAMES.get(keys[-1], keys[-1])}"


def changes_in_words(changes: Mapping[str, int]) -> list[str]:
    """Such as "2 to 9 count 5". `read_changes` reads them back."""
    lines = []
    for value, same in groupby(changes, changes.__getitem__):
        for keys in _groups(dict.fromkeys(same, value)):
            first, last = (CARD_NAMES.get(key, key) for key in (keys[0], keys[-1]))
            lines.append(f"{first} counts {value}" if len(keys) == 1 else f"{first} to {last} count {value}")
    return lines


def read_changes(text: str) -> dict[str, int]:
    """One change to a line."""
    written = {}
    for line in filter(None, map(tidy, text.splitlines())):
        if not (
            match := re.fullmatch(
                r"(?i)(.+?)(?: counts? | is | are | ?[=:] ?)([0-9]{1,9})(?: points?| each)?\.?", line
            )
        ):
            raise Refused(f"“{line[:40]}” is not clear. Write one change to a line, like “2 to 9 count 5”.")
        written[match[1]] = int(match[2])
    return spell_out(written)


def counted_hand(values: Mapping[str, int]) -> tuple[list[str], str]:
    """An example: its cards, and their sum spelt out."""
    cards = ["K", "K", "7", next(iter(values))]
    worth = [values[card] for card in cards]
    return cards, f"{' + '.join(map(str, worth))} = {sum(worth)}"
