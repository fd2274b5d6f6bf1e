"""What a finished game adds to the family's records. A figure that is unknown, or sets no record, is None."""

import hashlib
from typing import NamedTuple

from .contracts import RANKS
from .moves import Seat
from .replay import Game
from .rules import Rules

VERSION = 4
"""Raise this after any change to replay or to this module, and every stored result is worked out again."""


class SeatResult(NamedTuple):
    """One player's figures. For a player who left, only the money and the worst hand are kept."""

    seat: Seat
    net: int | None
    worst_hand: int | None
    place: int | None = None
    total: int | None = None
    full_total: int | None = None
    """The total, if it can set a record: no round was missed, and no points were taken off by hand."""
    go_outs: int | None = None
    buys: int | None = None
    comeback: int | None = None
    margin: int | None = None


class Comeback(NamedTuple):
    behind: int
    after_round: int


def kind_key(rules: Rules, rounds: int) -> str:
    """Return the key of a kind of game, which games share if their points can be compared."""
    scoring: tuple[object, ...] = (
        [rules.values.get(rank) for rank in RANKS],
        sorted(value for key, value in rules.values.items() if key not in RANKS),
        [(contract.key, rules.deal_in(n)) for n, contract in enumerate(rules.contracts[:rounds], 1)],
        sorted((bonus.points, bonus.others_times) for bonus in rules.bonuses),
    )
    if any(out_points := [rules.out_points_in(number) for number in rules.numbers[:rounds]]):
        scoring += (out_points,)  # Left out otherwise, so that games without them keep the keys they have.
    return hashlib.sha256(repr(scoring).encode()).hexdigest()[:12]


def margin(game: Game) -> int | None:
    """Return the winner's lead over the next player who stayed: 0 in a tie, None with nobody to beat."""
    totals = sorted(game.totals[seat] for seat in game.places)
    return totals[1] - totals[0] if game.winners and len(totals) > 1 else None


def comeback(game: Game, winner: Seat) -> Comeback | None:
    """Return the furthest that the winner was behind anyone who stayed, and when that last was."""
    if not _played_throughout(game, winner) or _had_points_taken_off(game, winner):
        return None
    gaps = []
    for number, (totals, row) in enumerate(zip(game.running, game.rows, strict=False), 1):
        lead = min(totals[seat] for seat in game.places if row[seat].kind != "away")
        gaps.append(Comeback(totals[winner] - lead, number))
    return max(gaps, default=None)


def seat_results(game: Game) -> list[SeatResult]:
    return [_seat_result(game, seat) for seat in game.table.order]


def _seat_result(game: Game, seat: Seat) -> SeatResult:
    net = game.money.net[seat] if game.money else None
    worst = max((hand for row in game.rows if (hand := row[seat].hand) is not None), default=None)
    if seat not in game.places:
        return SeatResult(seat, net, worst)
    total, won = game.totals[seat], seat in game.winners
    sets_records = _played_throughout(game, seat) and not _had_points_taken_off(game, seat)
    came_back = comeback(game, seat) if won else None
    return SeatResult(
        seat,
        net,
        worst,
        place=game.places[seat],
        total=total,
        full_total=total if sets_records else None,
        go_outs=game.go_outs(seat),
        buys=game.buys(seat),
        comeback=came_back.behind if came_back else None,
        margin=margin(game) if won and _margin_sets_records(game, seat) else None,
    )


def _margin_sets_records(game: Game, winner: Seat) -> bool:
    """Return whether the winner and a runner-up both played every round."""
    rivals = {seat: place for seat, place in game.places.items() if seat != winner}
    runners_up = [seat for seat, place in rivals.items() if place == min(rivals.values())]
    return _played_throughout(game, winner) and any(_played_throughout(game, seat) for seat in runners_up)


def _played_throughout(game: Game, seat: Seat) -> bool:
    return all(row[seat].kind in ("hand", "out", "unknown") for row in game.rows)


def _had_points_taken_off(game: Game, seat: Seat) -> bool:
    return any(each.seat == seat and each.points < 0 for each in game.table.adjustments)


def race(game: Game) -> list[dict[Seat, int]]:
    """Return how far behind the leader each player in the game was after each round."""
    after_each = []
    for number, (totals, row) in enumerate(zip(game.running, game.rows, strict=False), 1):
        seats = game.table.present if number == len(game.rows) else list(row)
        racing = {seat: totals[seat] for seat in seats if row[seat].kind != "away"}
        lead = min(racing.values(), default=0)
        after_each.append({seat: total - lead for seat, total in racing.items()})
    return after_each
