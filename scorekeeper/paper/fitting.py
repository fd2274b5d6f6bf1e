"""How words fit on a page, judged by counting letters. Laying them out to see would take twice as long.

Lengths are in ems of the type being tried, and follow the stylesheets. The page is A4's width by Letter's
height, so that the same type serves for both. The bare numbers are the stylesheets' own line heights,
margins and indents.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from textwrap import wrap

from ..rulebook.rule_card import RoundLine, RuleCard
from ..rulebook.sentences import join, plain
from ..rulebook.topics import Topic
from ..rummy.words import day

POINTS_A_MM = 72 / 25.4
LETTER = 0.425
"""The width of an average letter."""
PAGE_MM, COLUMN_MM, POCKET_MM = (186, 255), 90, (84, 120)
RULE_CARD_TYPES = {"roomy": 11.5, "usual": 11, "snug": 10}
LESSON_TYPES = {"roomy": 11.5, "usual": 10.5, "snug": 9.5}
POCKET_TYPES = {"roomy": 11, "usual": 10, "snug": 9.4, "tight": 8.6}
LONG_ASIDE = 30
"""A round's note of more letters than this goes on a line of its own, under the cards."""

Columns = list[list[Topic]]


def rule_card_layout(card: RuleCard) -> tuple[str, Columns]:
    """Return the largest type at which the card fits one page, in two columns. If none does, it has one."""
    halves = _halves(card.sections, _section_height)
    for fit, points in RULE_CARD_TYPES.items():
        width, height = (_ems(mm, points) for mm in PAGE_MM)
        terms: list[str] = [join(card.goal, *(topic.text for topic in card.terms))]
        terms += [ruling for topic in card.terms for ruling in _rulings(topic)]
        # The title and who taught it, or a guests' code beside them.
        above = 6 + 1.23 * _lines(terms, width - 3)
        long_notes = [line.aside for line in card.rounds if len(line.aside) > LONG_ASIDE]
        rounds = (2.65 if fit == "snug" else 2.9) * len(card.rounds) + 1.23 * _lines(long_notes, width - 15)
        if above + rounds + _tallest(halves, _section_height, points) <= height:
            return fit, halves
    return "usual", [card.sections]


def lesson_layout(card: RuleCard) -> tuple[str, Columns]:
    """Return the largest type at which How to play fits a page in two columns. If none does, it has one."""
    halves = _halves(card.lesson, _lesson_height)
    for fit, points in LESSON_TYPES.items():
        if 3 + _tallest(halves, _lesson_height, points) <= _ems(PAGE_MM[1], points):
            return fit, halves
    return "usual", [card.lesson]


def pocket_type(card: RuleCard, names: Sequence[str]) -> str:
    """Return the largest type at which a card fits its quarter of the page."""
    prose = [join(topic.name, topic.reminder, *_rulings(topic)) for topic in card.reminders]
    rows = [[f"{line.contract.words} {line.aside}" for line in row] for row in paired_rounds(card)]
    for fit, points in POCKET_TYPES.items():
        width, height = (_ems(mm, points) for mm in POCKET_MM)
        heading = 1.8 * max(
            _lines([f"{name} {card.rules.title} · deal 11"], width / 1.6) for name in ["", *names]
        )
        # Each row is as tall as the taller of its two rounds.
        rounds = sum(max(_lines([each], width / len(row) - 2) for each in row) for row in rows)
        gaps = 1 + 0.15 * len(rows) + 0.3 * len(prose)
        points_table = sum(_points_table(topic, width) for topic in card.reminders)
        if heading + 1.15 * (_lines(prose, width) + rounds) + gaps + points_table <= height:
            return fit
    return "whole"


def paired_rounds(card: RuleCard) -> list[list[RoundLine]]:
    """Return the rounds two to a row, as a pocket card has them."""
    return [list(filter(None, pair)) for pair in zip_longest(card.rounds[::2], card.rounds[1::2])]


def _halves(topics: list[Topic], height: Callable[[Topic, float], float]) -> Columns:
    splits = ([topics[:n], topics[n:]] for n in range(len(topics)))
    return min(splits, key=lambda halves: _tallest(halves, height, 11))


def _tallest(columns: Columns, height: Callable[[Topic, float], float], points: float) -> float:
    return max(sum(height(topic, points) for topic in column) for column in columns)


def _section_height(topic: Topic, points: float) -> float:
    width = _ems(COLUMN_MM, points)
    lines = _lines([topic.text, *_rulings(topic)], width) + _lines(topic.steps, width - 1.25)
    return 2.2 + 1.23 * lines + _points_table(topic, width)


def _lesson_height(topic: Topic, points: float) -> float:
    width = _ems(COLUMN_MM, points)
    height = 2.3 + 1.15 * _lines([topic.text, *_rulings(topic)], width) + _points_table(topic, width)
    for example in topic.examples:
        across = sum(1.75 * len(pile.cards) + 0.2 for pile in example.piles)
        picture = 2.5 * (1 + across // 12) + any(pile.caption for pile in example.piles)
        height += 0.2 + max(picture, 1.15 * _lines([f"Yes. {example.reason}"], width - 12))
    return height


def _rulings(topic: Topic) -> list[str]:
    return [f"{ruling.text} ({day(ruling.agreed)})" for ruling in topic.rulings.values()]


def _points_table(topic: Topic, width: float) -> float:
    boxes = " ".join("x" * (max(map(len, group)) + 1) for group in topic.values)
    return 2.8 * _lines([boxes], width - 3)


def _lines(texts: Iterable[str], width: float) -> int:
    return sum(len(wrap(text, int(width / LETTER))) for text in plain(texts))


def _ems(mm: float, points: float) -> float:
    return mm * POINTS_A_MM / points
