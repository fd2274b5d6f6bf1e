"""Card values as people write them ("3-9", "Deuces", "Red A"), turned into the keys of the pad."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from . import Refused
from .contracts import RANKS
from .rules import CARD_NAMES
from .words import fold, tidy

Cards = tuple[str, ...]
JOKER = "Joker"
_IN_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_ONE = {"1": "A", "one": "A"}
_CARDS = (
    {rank.lower(): rank for rank in RANKS}
    | dict(zip(_IN_WORDS.split(), RANKS, strict=True))
    | {"deuce": "2", "duece": "2", "trey": "3", "knave": "J", "joker": JOKER}
    | _ONE
)
_GROUPS: dict[str, Cards] = {
    **dict.fromkeys(("face", "picture", "court", "royal", "royalty", "paint"), RANKS[10:]),
    **dict.fromkeys(("number", "numbered", "numeral", "pip", "spot"), RANKS[1:10]),
    **dict.fromkeys(("other", "rest", "everything else", "anything else"), RANKS),
}
_CARD, _GROUP, _PLURAL = "|".join(_CARDS), "|".join(_GROUPS), r"(?:'?s|es)?\b"
_THROUGH = r" ?(?:[-–—−…]|\.{2,3}) ?|[ -](?:up to|to|through|thru)[ -]"
_PHRASE = re.compile(
    rf"(?:(?P<group>{_GROUP})|(?P<first>{_CARD})(?:{_PLURAL}(?:{_THROUGH})(?P<last>{_CARD}))?){_PLURAL}"
    r"(?:(?:[ ,;/&+)]|\band\b|\bor\b)+|$)"
)
_PADDING = re.compile(r"\(wild\)|[ -]?(?:cards?|inclusive)\b|\b(?:all|any|each|the|from)\b")
_USUAL = {rank: int(rank) if rank.isdigit() else 10 for rank in RANKS} | {"A": 15}
_CHANGE = re.compile(
    r"(?i)(.+?)(?: (?:counts?|scores?|(?:is |are )?worth|is|are) | ?[=:] ?)"
    r"([0-9]{1,9})(?: points?)?(?: each)?\.?"
)


def cards_called(name: str) -> list[Cards]:
    """Return each card, range or group that the name lists, or nothing unless all of it is understood."""
    said, at = _plain(name), 0
    parts = []
    while match := _PHRASE.match(said, at):
        at = match.end()
        parts.append(
            _GROUPS[match["group"]] if match["group"] else _range(name, match["first"], match["last"])
        )
    # "Joker 2" is a second kind of joker, where "J Q K" is a list.
    is_one_card = (
        (JOKER,) in parts and len(parts) == len(said.split()) == 2 and not re.search("[,;/&+]", said)
    )
    return [] if at < len(said) or is_one_card else parts


def cards_named(name: str) -> list[str]:
    """Return the cards that the name lists, or nothing unless all of it makes sense."""
    try:
        return [card for cards in cards_called(name) for card in cards]
    except Refused:
        return []


def cards_mentioned(text: str) -> set[str]:
    """Return every card that the text speaks of, such as the jack in "one-eyed jacks"."""
    return {card for part in (text, *re.findall(r"\w+", text)) for card in cards_named(part)}


def _plain(name: str) -> str:
    said = " ".join(_PADDING.sub("", fold(name)).split())
    # In "Number cards (2-9)", the family has said which it means.
    said = re.sub(rf"\b(?:{_GROUP})s?(?: ?[(:] ?| (?=\d))", "", said)
    if re.fullmatch(r"[ajqk]{3,4}", said):
        return " ".join(said)
    return said.replace("-", " ") if re.fullmatch(rf"(?:(?:{_CARD})-){{2,}}(?:{_CARD})", said) else said


def _range(name: str, first: str, last: str | None) -> Cards:
    low, high = _CARDS[first], _CARDS[last or first]
    if low == high:
        return (low,)
    if JOKER in (low, high):
        raise Refused(f"“{name}” is not a range of cards. Give the joker a line of its own.")
    order = (*RANKS[1:], "A") if high == "A" and last not in _ONE else RANKS
    start, end = sorted((order.index(low), order.index(high)))
    return order[start : end + 1]


def is_special_ace(key: str) -> bool:
    """Return whether the key names only some of the aces, as "Red A" and "Ace of clubs" do."""
    return bool(re.search(r"(?i)\S (a|aces?|a['’]s)$|^aces? \S", key))


class _Claim(NamedTuple):
    """What one name, or one part of a list, says of its cards. The narrowest sorts first."""

    breadth: tuple[int, int]
    """How many cards this part holds, and how many the whole name does."""
    cards: Cards
    name: str
    value: int


def spell_out(written: Mapping[str, int]) -> dict[str, int]:
    """Return a value for each key. A card named by itself wins over a list or range that holds it."""
    claims: dict[str, list[_Claim]] = defaultdict(list)
    for claim in _claims(written):
        for card in claim.cards:
            claims[card].append(claim)
    winners = {card: _narrowest(card, rivals) for card, rivals in claims.items()}
    heeded = {c.name for card, rivals in claims.items() for c in rivals if c.value == winners[card].value}
    for name in written:
        if name not in heeded:
            raise Refused(f"“{name}” would count for nothing: each of its cards is given another value.")
    return {card: claim.value for card, claim in winners.items()}


def _claims(written: Mapping[str, int]) -> Iterator[_Claim]:
    own_keys: dict[str, str] = {}
    for name, value in written.items():
        parts = cards_called(name)
        if not parts and re.fullmatch(r"[\d\s,.–-]+", tidy(name)):
            raise Refused(f"“{name}” is not a card, or a range of cards such as “3-9”.")
        parts = parts or [(own_keys.setdefault(fold(name), tidy(name)),)]
        whole = sum(map(len, parts))
        yield from (_Claim((len(cards), whole), cards, name, value) for cards in parts)


def _narrowest(card: str, claims: list[_Claim]) -> _Claim:
    best, *others = sorted(claims, key=lambda claim: claim.breadth)
    for other in others:
        if other.value == best.value or (best.breadth < other.breadth and {*best.cards} <= {*other.cards}):
            continue
        said = CARD_NAMES.get(card, card)
        if other.breadth == (1, 1):
            raise Refused(f"{said} is given a value twice, as “{best.name}” and as “{other.name}”.")
        raise Refused(f"“{other.name}” gives {said} a second value, besides that of “{best.name}”.")
    return best


def pad_keys(written: Mapping[str, int]) -> dict[str, int]:
    named = spell_out(written)
    aces = {key: value for key, value in named.items() if is_special_ace(key)}
    # One ace key, such as "Red A", leaves the other aces in need of theirs.
    replaced = len(aces) > 1 and "A" not in named
    return (aces | {r: v for r, v in _USUAL.items() if r != "A"} if replaced else _USUAL) | named


def value_groups(values: Mapping[str, int]) -> list[tuple[str, str]]:
    """Return the values in few words: ("Ace", "1"), ("2 to 10", "their number"), ("J, Q, K", "10")."""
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
    """Return what these cards count, or nothing if they have nothing in common."""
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
    """Return sentences such as "2 to 9 count 5", which `read_changes` reads back."""
    lines = []
    for value, same in groupby(changes, changes.__getitem__):
        for keys in _groups(dict.fromkeys(same, value)):
            first, last = (CARD_NAMES.get(key, key) for key in (keys[0], keys[-1]))
            lines.append(f"{first} counts {value}" if len(keys) == 1 else f"{first} to {last} count {value}")
    return lines


def read_changes(text: str) -> dict[str, int]:
    """Read changes of card values, one to a line."""
    written: dict[str, int] = {}
    for line in filter(None, map(tidy, text.splitlines())):
        if not (match := _CHANGE.fullmatch(line)):
            raise Refused(f"“{line[:40]}” is not clear. Write one change to a line, like “2 to 9 count 5”.")
        if written.setdefault(match[1], int(match[2])) != int(match[2]):
            raise Refused(f"“{match[1][:40]}” is given a value twice.")
    return spell_out(written)


def counted_hand(values: Mapping[str, int]) -> tuple[list[str], str]:
    """Return an example hand's cards, and their sum spelt out."""
    cards = ["K", "K", "7", next(iter(values))]
    worth = [values[card] for card in cards]
    return cards, f"{' + '.join(map(str, worth))} = {sum(worth)}"
