"""Points: each cell of the sheet, the totals and the places."""

from collections.abc import Mapping
from math import prod
from typing import Literal, NamedTuple

from .moves import Hands, Seat
from .table import Round, Table


class Cell(NamedTuple):
    kind: Literal["hand", "out", "missed", "start", "away", "unknown"]
    points: int = 0
    hand: int | None = None
    """The cards alone, where the player played the round and they are known."""
    marked: bool = False
    """A bonus or a multiplier is in the points."""


Row = dict[Seat, Cell]


def score_round(table: Table, round: Round, score: Hands) -> Row:
    hands = {seat: table.rules.count(hand) for seat, hand in score.hands.items()}
    held = [(bonus, holder) for bonus in table.rules.bonuses for holder in score.holders(bonus.name)]
    times = prod(bonus.others_times for bonus, _ in held)
    row = {}
    for seat in table.order:
        extra = sum(bonus.points for bonus, holder in held if holder == seat) if held else 0
        if seat == score.out:
            row[seat] = Cell("out", table.rules.out_points_in(round.number) + extra, 0, extra != 0)
        elif seat in hands:
            row[seat] = Cell("hand", hands[seat] * times + extra, hands[seat], extra != 0 or times != 1)
        elif seat in round.playing:
            row[seat] = Cell("unknown")
        else:
            row[seat] = _absent(
                table, round.number, seat, score.missed.get(seat, max(hands.values(), default=0))
            )
    return row


def _absent(table: Table, number: int, seat: Seat, if_missed: int) -> Cell:
    if seat in table.left and number >= table.left[seat]:
        return Cell("away")
    joined = table.joined.get(seat)
    if joined and joined.start is not None and number < joined.round:
        return Cell("start", joined.start) if number == joined.round - 1 else Cell("away")
    return Cell("missed", if_missed)


def running_totals(table: Table, rows: list[Row]) -> list[dict[Seat, int]]:
    """Return the totals after each scored round. Later adjustments are counted with the last one."""
    totals = dict.fromkeys(table.order, 0)
    running = []
    for number, row in enumerate(rows, 1):
        totals = {seat: total + row[seat].points for seat, total in totals.items()}
        for adjustment in table.adjustments:
            if min(adjustment.round, len(rows)) == number:
                totals[adjustment.seat] += adjustment.points
        running.append(totals)
    return running


def paper_totals(table: Table) -> dict[Seat, int]:
    """Return the totals that a sheet gives. Only a correction without `totals_stand` moves them."""
    totals = dict(table.written_totals)
    for correction in table.corrections[table.corrections_in_totals :] if totals else ():
        if correction.move.totals_stand:
            continue
        round = table.rounds[correction.move.round - 1]
        before, after = (score_round(table, round, score) for score in (correction.before, correction.move))
        for seat in totals:
            if before[seat].kind != "unknown":
                totals[seat] += after[seat].points - before[seat].points
    return totals


def places(totals: Mapping[Seat, int]) -> dict[Seat, int]:
    return {seat: 1 + sum(other < total for other in totals.values()) for seat, total in totals.items()}
