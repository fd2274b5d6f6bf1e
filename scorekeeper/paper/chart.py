"""Where to draw the chart of running totals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..rummy.moves import Seat
from ..rummy.replay import Game

WIDTH, LEFT, RIGHT, TOP, LABEL_GAP = 480, 46, 326, 14, 21
LONGEST_LABEL = 11


class Line(NamedTuple):
    points: str
    end_y: int
    label: str
    label_y: int
    total: int
    won: bool


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    levels: list[tuple[int, int]]
    rounds: list[tuple[int, int]]
    bottom: int
    left: int = LEFT
    right: int = RIGHT
    width: int = WIDTH


def chart(game: Game, names: Mapping[Seat, str]) -> Chart | None:
    if len(game.running) < 2:
        return None
    order = game.table.order
    bottom = TOP + max(210, LABEL_GAP * len(order))
    reached = [0, *(total for totals in game.running for total in totals.values())]
    step: int = next(
        n * 10**e for e in range(1, 12) for n in (1, 2, 5) if n * 10**e * 5 >= max(reached) - min(reached)
    )
    low, high = min(reached) // step * step, max(step, -(-max(reached) // step) * step)

    def x(number: int) -> int:
        return LEFT + (RIGHT - LEFT) * number // len(game.running)

    def y(total: int) -> int:
        return bottom - (bottom - TOP) * (total - low) // (high - low)

    label_y = _spread({seat: y(game.totals[seat]) for seat in order}, bottom)
    lines = []
    for seat in order:
        totals = [0, *(totals[seat] for totals in game.running)]
        points = " ".join(f"{x(number)},{y(total)}" for number, total in enumerate(totals))
        label = names[seat] if len(names[seat]) <= LONGEST_LABEL else f"{names[seat][: LONGEST_LABEL - 1]}…"
        lines.append(Line(points, y(totals[-1]), label, label_y[seat], totals[-1], seat in game.winners))
    numbered = range(len(game.running), 0, -(1 + len(game.running) // 11))
    levels = [(total, y(total)) for total in range(low, high + 1, step)]
    return Chart(lines, levels, [(number, x(number)) for number in numbered], bottom)


def _spread(wanted: dict[Seat, int], bottom: int) -> dict[Seat, int]:
    """Push labels apart, keeping their order and keeping them on the chart."""
    placed, floor = {}, TOP
    for index, seat in enumerate(sorted(wanted, key=wanted.__getitem__)):
        placed[seat] = min(max(wanted[seat], floor), bottom - LABEL_GAP * (len(wanted) - 1 - index))
        floor = placed[seat] + LABEL_GAP
    return placed
