"""How words fit on a page, judged by counting letters. Laying them out to see would take twice as long.

Lengths are in ems of the type being tried, and follow the stylesheets. The page is A4's width by Letter's
height, so that the same type serves for both. The bare numbers are the stylesheets' own line heights,
margins and indents.
"""

from collections.abc import Iterable, Sequence
from textwrap import wrap

from markupsafe import escape

from ..rulebook.rule_card import RuleCard, Section
from ..rulebook.sentences import join
from ..rummy.values import value_groups

POINTS_A_MM = 72 / 25.4
LETTER = 0.425
"""The width of an average letter."""
PAGE_MM, COLUMN_MM, POCKET_MM = (186, 255), 90, (84, 120)
RULE_CARD_TYPES = {"roomy": 11.5, "usual": 11, "snug": 10}
LONG_ASIDE = 30
"""A round's note of more letters than this goes on a line of its own, under the cards."""
POCKET_TYPES = {"roomy": 11, "usual": 10, "snug": 9.4, "tight": 8.6}


def _ems(mm: float, points: float) -> float:
    return mm * POINTS_A_MM / points


def _lines(texts: Iterable[str], width: float) -> int:
    parts = (part.striptags() for text in texts for part in escape(text).split("<br>"))
    return sum(len(wrap(part, int(width / LETTER))) for part in parts)


def _points_table(groups: Iterable[tuple[str, str]], width: float) -> float:
    boxes = " ".join("x" * (max(map(len, group)) + 1) for group in groups)
    return 2.8 * _lines([boxes], width - 3)


def _column(sections: Sequence[Section], points: float = 11) -> float:
    width = _ems(COLUMN_MM, points)
    lines = sum(_lines([each.text], width) + _lines(each.steps, width - 1.25) for each in sections)
    return 1.23 * lines + sum(2.2 + _points_table(each.values, width) for each in sections)


def _halves(card: RuleCard) -> list[list[Section]]:
    splits = ([card.sections[:n], card.sections[n:]] for n in range(len(card.sections)))
    return min(splits, key=lambda halves: max(map(_column, halves)))


def _one_page_type(card: RuleCard) -> str | None:
    halves = _halves(card)
    for fit, points in RULE_CARD_TYPES.items():
        width, height = (_ems(mm, points) for mm in PAGE_MM)
        # The title, and room for a guests' code beside it.
        above = 5 + 1.23 * _lines([card.goal, card.footnote], width - 3)
        long_notes = [aside for aside in card.asides if len(aside) > LONG_ASIDE]
        rounds = (2.65 if fit == "snug" else 2.9) * len(card.asides) + 1.23 * _lines(long_notes, width - 15)
        if above + rounds + max(_column(half, points) for half in halves) <= height:
            return fit
    return None


def columns(card: RuleCard) -> list[list[Section]]:
    """Split the sections into two even columns, or leave them in one if they run over the page."""
    return _halves(card) if _one_page_type(card) else [card.sections]


def rule_card_type(card: RuleCard) -> str:
    """The largest type at which the rule card fits one page."""
    return _one_page_type(card) or "usual"


def pocket_type(card: RuleCard, names: Sequence[str]) -> str:
    """The largest type at which a card fits its quarter of the page."""
    rules = card.rules
    # Each row is as tall as the taller of its two rounds.
    rows = [[f"{contract} {aside}" for _, contract, aside in row] for row in card.paired_rounds]
    extras = join(*card.countings, *(f"{bonus.name}: others × 2." for bonus in rules.bonuses))
    prose = [
        join(rules.title, card.aim, card.dealing, card.terms),
        extras,
        *card.reminders,
        card.pocket_footnote,
    ]
    for fit, points in POCKET_TYPES.items():
        width, height = (_ems(mm, points) for mm in POCKET_MM)
        heading = 1.8 * max(_lines([name], width / 2) for name in [rules.name, *names])
        rounds = sum(max(_lines([each], width / len(row) - 2) for each in row) for row in rows)
        text = 1.15 * (_lines(prose, width) + rounds)
        gaps = 1 + 0.15 * len(rows) + 0.3 * len(card.reminders)
        if heading + text + gaps + _points_table(value_groups(rules.values), width) <= height:
            return fit
    return "whole"
