"""Sheets that hold each player's total so far, where others hold the hand."""

from ..rummy.written import (
    TotalGoesDown,
    Trend,
    hands_from_running_totals,
    look_like_running_totals,
    trend_of,
)
from .blocks import Block
from .cells import UNKNOWN, score_in
from .columns import Layout
from .reading import Question, Reading

__all__ = ["TotalGoesDown", "Trend", "hands_from_running_totals", "look_like_running_totals", "trend_of"]

_NOBODY_OUT_BY_CHANCE = 2
"""A game of hands may well have this many rounds in which nobody goes out."""


def _settled(block: Block, layout: Layout) -> bool:
    """Whether the game plainly holds hands. A Total row under running totals would only repeat them."""
    if block.extras or layout.cell(block.rows[0], "score kept"):
        return True
    if not block.total:
        return False
    rounds = [layout.numbers(line.row) for line in block.rounds]
    totals = layout.numbers(block.total.row)
    columns = {column: [scores.get(column, 0) for scores in rounds] for column in totals}
    adds_up = all(sum(columns[column]) == total for column, total in totals.items())
    repeats = all(max(columns[column], default=0) == total for column, total in totals.items())
    return bool(totals) and (adds_up or not repeats)


def _suspects(games: list[tuple[Block, Trend]]) -> list[Block]:
    """Games that look like running totals by themselves, or do when all are taken together."""
    suspects = [
        block for block, trend in games if trend.nobody_out > _NOBODY_OUT_BY_CHANCE and trend.like_totals
    ]
    if Trend(*map(sum, zip(*(trend for _, trend in games), strict=True))).like_totals:
        suspects += [block for block, trend in games if trend.upward]
    return suspects


def read_running_totals(blocks: list[Block], layout: Layout, reading: Reading) -> None:
    """Ask about numbers that keep rising and, if they are running totals, put the hands in their place."""
    told = reading.choices.answers.get("scores")
    games = [
        (block, trend_of(layout.numbers(line.row) for line in block.rounds))
        for block in blocks
        if told == "running" or not (reading.is_export or _settled(block, layout))
    ]
    suspects = _suspects(games)
    if not suspects and told != "running":
        return
    cause = "Scores can be written in two ways."
    if suspects:
        cause = f"The scores from row {suspects[0].start} down keep rising, like running totals."
    answers = {"running": "Each player’s total so far", "hands": "Each round’s hand, by itself"}
    rows = (suspects or blocks)[0].where
    if reading.ask(Question("scores", cause, "What do the numbers show?", answers, rows)) == "hands":
        reading.assume("The numbers were read as each round’s hand, not as running totals")
        return
    reading.assume("The numbers were read as running totals, and a total that stays the same as going out")
    for block, trend in games:
        if trend.plainly_hands:
            reading.assume("Games whose numbers go up and down were read as hands even so", block.start)
        else:
            _to_hands(block, layout)


def _to_hands(block: Block, layout: Layout) -> None:
    # On copies, since the sheet may be read again with another answer.
    block.rounds = [line._replace(row=line.row._replace(cells=dict(line.row.cells))) for line in block.rounds]
    for column in layout.players:
        # An empty cell is a round that the player did not play, so their total stands.
        scores = [(line.row, score_in(line.row.cells.get(column, ""))) for line in block.rounds]
        written = [(row, score) for row, score in scores if isinstance(score, int) or score == UNKNOWN]
        try:
            hands = hands_from_running_totals([s if isinstance(s, int) else None for _, s in written])
        except TotalGoesDown as fall:
            raise layout.bad(written[fall.index][0], column, str(fall)) from None
        for (row, _), hand in zip(written, hands, strict=True):
            row.cells[column] = UNKNOWN if hand is None else str(hand)
