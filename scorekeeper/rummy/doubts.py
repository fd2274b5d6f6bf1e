"""The checks of a written game, from paper or a spreadsheet. They are arithmetic only.

Nothing here refuses a game or changes it. Each function gives what looks odd, for the family to answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise
from typing import Any, NamedTuple

from .dates import RoughDate
from .moves import Seat
from .words import listing, points
from .written import BELOW_ZERO, WrittenGame

_EARLIEST_YEAR = 1920
"""Contract rummy is no older. An earlier date is a slip, or a number that a spreadsheet took for a date."""
_RISES_BY_CHANCE = 4
"""Up to this many hands may each happen to be more than the player's last."""


class WrongTotal(NamedTuple):
    seat: Seat
    written: int
    added: int
    said: str


class Oddity(NamedTuple):
    said: str
    round: int | None = None


def wrong_totals(game: WrittenGame) -> Iterator[WrongTotal]:
    """Yield each written total that differs from its rounds, where all of those are known."""
    checked = [seat for seat in game.totals if not game.lacks_a_hand(seat)]
    sums = game.sums() if checked else {}
    for seat in checked:
        written, added = game.totals[seat], sums[seat]
        if written != added:
            missed = (
                "" if all(seat in round.hands for round in game.rounds) else ", with points for those missed,"
            )
            said = f"{game.names[seat]}’s rounds{missed} add up to {points(added)}, not {points(written)}."
            yield WrongTotal(seat, written, added, said)


def oddities(game: WrittenGame, today: date) -> Iterator[Oddity]:
    """Yield what else is odd about a game: its date, its go-outs, its hands, or a total below its hands."""
    when = RoughDate(game.played_on, game.precision)
    if when.day > today + timedelta(1):  # It may be tomorrow already where the game was played.
        yield Oddity(f"{when} is in the future.")
    if when.day.year < _EARLIEST_YEAR:
        yield Oddity(f"{when} is too long ago for a game of contract rummy.")
    yield from _odd_go_outs(game)
    hands = {hand for round in game.rounds for hand in round.hands.values()}
    if hands == {0} and any(round.adjustments for round in game.rounds):
        yield Oddity("Every score is 0 or below. Here cards count as points, and the lowest total wins.")
    if hands == {0, 1}:
        yield Oddity("Every hand is 0 or 1, as though a 1 marked a win. Here the lowest total wins.")
    for number, round in enumerate(game.rounds, 1):
        for seat, hand in round.hands.items():
            if hand and not game.rules.is_likely(number, hand):
                yield Oddity(f"{hand} is an unlikely hand for {game.names[seat]} in round {number}.", number)
    yield from _low_totals(game)


def _low_totals(game: WrittenGame) -> Iterator[Oddity]:
    for seat, total in game.totals.items():
        known = sum(round.hands.get(seat) or 0 for round in game.rounds)
        if (
            total < known
            and game.lacks_a_hand(seat)
            and not (game.rules.bonuses or game.rules.has_out_points)
        ):
            name = game.names[seat]
            yield Oddity(
                f"{name}’s total of {points(total)} is less than the {known} in the rounds above it."
            )


def _odd_go_outs(game: WrittenGame) -> Iterator[Oddity]:
    nobody_out = 0
    for number, round in enumerate(game.rounds, 1):
        zeros = [seat for seat, hand in round.hands.items() if hand == 0]
        if len(zeros) > 1 and round.out is None:
            names = listing(game.names[seat] for seat in zeros)
            yield Oddity(f"{names} have 0 in round {number}, but only one can go out.", number)
        # A score below zero is going out only by our reading. In many other games it is a loss.
        below_zero = {seat for seat, extra, reason in round.adjustments if reason == BELOW_ZERO}
        nobody_out += None not in round.hands.values() and below_zero.issuperset(zeros)
    if 2 * nobody_out > len(game.rounds):
        yield Oddity("Nobody has 0 in most of the rounds. Here the lowest total wins.")


def only_rise(rounds: Sequence[Mapping[Any, int | None]]) -> bool:
    """Return whether the numbers may be running totals: no column ever falls, leaving aside marks of 0."""
    rises = 0
    for player in {player for round in rounds for player in round}:
        for before, after in pairwise(number for round in rounds if (number := round.get(player))):
            if after < before:
                return False
            rises += after > before
    someone_always_out = all(0 in round.values() for round in rounds if any(round.values()))
    return rises > (_RISES_BY_CHANCE if someone_always_out else 0)
