"""What a finished game adds to the family's records. Unknown is None."""

import hashlib
from typing import NamedTuple

from .contracts import RANKS
from .moves import Seat
from .replay import Game
from .rules import Rules

VERSION = 1
"""Raise this after any change to replay or to this module, and every stored result is worked out again."""


class SeatResult(NamedTuple):
    """A player who left has only money and hands."""

    seat: Seat
    net: int | None
    worst_hand: int | None
    place: int | None = None
    total: int | None = None
    full_total: int | None = None
    """The total, if no round was missed: only these set records."""
    go_outs: int | None = None
    buys: int | None = None
    comeback: int | None = None
    margin: int | None = None


def comparable(rules: Rules, rounds: int) -> str:
    """Equal for games whose points can be compared, however their rules are worded."""
    scoring = (
        [rules.values.get(rank) for rank in RANKS],
        sorted(value for key, value in rules.values.items() if key not in RANKS),
        [(contract.key, rules.deal_in(n)) for n, contract in enumerate(rules.contracts[:rounds], 1)],
        sorted((bonus.points, bonus.others_times) for bonus in rules.bonuses),
    )
    return hashlib.sha256(repr(scoring).encode()).hexdigest()[:12]


def seat_results(game: Game) -> list[SeatResult]:
    return [_seat_result(game, seat) for seat in game.table.order]


def _seat_result(game: Game, seat: Seat) -> SeatResult:
    net = game.money.net[seat] if game.money else None
    worst = max((hand for row in game.rows if (hand := row[seat].hand) is not None), default=None)
    if seat not in game.places:
        return SeatResult(seat, net, worst)
    total, full = game.totals[seat], _played_throughout(game, seat)
    comeback = margin = None
    if full and seat in game.winners:
        behind = (
            totals[seat] - min(totals[other] for other in game.places if row[other].kind != "away")
            for totals, row in zip(game.running, game.rows, strict=False)
        )
        comeback = max(behind, default=None)
        rivals = [other for other in game.places if other != seat]
        next_best = min((game.totals[other] for other in rivals), default=0)
        if any(game.totals[other] == next_best and _played_throughout(game, other) for other in rivals):
            margin = next_best - total
    counts = game.go_outs(seat), game.buys(seat)
    return SeatResult(
        seat, net, worst, game.places[seat], total, total if full else None, *counts, comeback, margin
    )


def _played_throughout(game: Game, seat: Seat) -> bool:
    return all(row[seat].kind in ("hand", "out", "unknown") for row in game.rows)
