"""The money, in whole cents."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from .moves import Seat
from .rules import Pot
from .table import Table


@dataclass(frozen=True)
class Money:
    pot: int
    """In the pot now or, once the game has ended, what was left to share."""
    go_outs: dict[int, int]
    """What going out paid, by round."""
    shares: dict[Seat, int]
    spare_cents: tuple[Seat, ...]
    net: dict[Seat, int]


def settle(table: Table, stakes: Pot, winners: list[Seat]) -> Money:
    net = dict.fromkeys(table.order, 0)
    paid = {}
    for round in table.rounds:
        for seat in table.order:
            if round.number == (table.joined[seat].round if seat in table.joined else 1):
                net[seat] -= stakes.ante
        for seat, buys in round.buys.items():
            net[seat] -= buys * table.rules.buys.cost
        if round.score and round.score.out is not None:
            paid[round.number] = min(stakes.go_out, -sum(net.values()))
            net[round.score.out] += paid[round.number]
    pot = -sum(net.values())
    takers = _takers(table, winners)
    each, spare = divmod(pot, len(takers)) if takers else (0, 0)
    shares = {seat: each + (index < spare) for index, seat in enumerate(takers)}
    net = {seat: cents + shares.get(seat, 0) for seat, cents in net.items()}
    return Money(pot, paid, shares, tuple(takers[:spare]), net)


def _takers(table: Table, winners: list[Seat]) -> list[Seat]:
    """Return who shares what is left, in the order in which spare cents are handed out."""
    if table.status == "abandoned":
        return table.present
    go_outs = Counter(round.score.out for round in table.rounds if round.score)
    return sorted(winners, key=lambda seat: -go_outs[seat])


class Payment(NamedTuple):
    payer: int
    payee: int
    cents: int


def payments(nets: Mapping[int, int]) -> list[Payment]:
    """Return who pays whom. Each payment leaves somebody square, so there are fewer than people."""
    owes = Counter({who: -net for who, net in nets.items() if net < 0})
    is_owed = Counter({who: net for who, net in nets.items() if net > 0})
    made = []
    while owes and is_owed:
        pairs = list(product(owes.most_common(), is_owed.most_common()))
        squaring_both = [(debt, claim) for debt, claim in pairs if debt[1] == claim[1]]
        (payer, debt), (payee, claim) = (squaring_both or pairs)[0]
        cents = min(debt, claim)
        made.append(Payment(payer, payee, cents))
        owes -= Counter({payer: cents})
        is_owed -= Counter({payee: cents})
    return made
