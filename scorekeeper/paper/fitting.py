"""How words fit on a page, judged by counting letters. Laying them out to see would take twice as long."""

from collections.abc import Sequence
from math import ceil

from .rule_card import RuleCard, Section
from .sentences import join

LETTERS_A_LINE = 50
LINES_A_PAGE = 50
LINES_A_ROUND = 2.4
LINES_ABOVE_ROUNDS = 7


def _lines(sections: Sequence[Section]) -> float:
    texts = [text for each in sections for text in (*each.text.split("<br>"), *each.steps)]
    return 1.8 * len(sections) + sum(ceil(len(text.striptags()) / LETTERS_A_LINE) for text in texts)


def columns(card: RuleCard) -> list[list[Section]]:
    """Two of nearly equal length. Text too long for one page takes the full width, to be read in order."""
    sections = card.sections
    halves = min(([sections[:n], sections[n:]] for n in range(len(sections))), key=_longest)
    return halves if _longest(halves) <= LINES_A_PAGE else [sections]


def _longest(columns: list[list[Section]]) -> float:
    return max(map(_lines, columns))


def rule_card_type(card: RuleCard) -> str:
    lines = LINES_ABOVE_ROUNDS + LINES_A_ROUND * len(card.asides) + _longest(columns(card))
    return "roomy" if lines <= LINES_A_PAGE else "usual"


def pocket_type(card: RuleCard, names: Sequence[str]) -> str:
    """The largest type at which a card fits its quarter of the page."""
    rules = card.rules
    rounds = [len(c.words) + len(aside) + 5 for c, aside in zip(rules.contracts, card.asides, strict=True)]
    counting = join(card.values, *card.countings, *(f"{bonus.name}: others × 2." for bonus in rules.bonuses))
    heading = max(map(len, [rules.name, *names])) * 1.8
    prose = [heading, len(rules.title) + 90, len(counting.striptags()) + 20, len(card.buying.striptags())]
    for fit, letters, lines, padding in (("roomy", 42, 21, 0.4), ("snug", 50, 25, 0.4), ("tight", 66, 33, 0)):
        if sum(ceil(length / letters) for length in rounds + prose) + padding * len(rounds) <= lines:
            return fit
    return "whole"
