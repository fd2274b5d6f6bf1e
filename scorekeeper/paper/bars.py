"""The bars of the standings, on Home and in the printed book."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..history.standings import Standing
from ..store.people import Person

MOST_BARS = 8


class Bar(NamedTuple):
    person: Person
    length: float
    figure: str


def length(value: float, longest: float) -> float:
    """Return a bar's length, in per cent of the room there is."""
    return round(100 * value / longest, 1) if value > 0 else 0


def by_wins(standings: Sequence[Standing], people: Mapping[int, Person]) -> list[Bar]:
    """Return a bar for each player's wins. The standings must have most wins first."""
    shown = [each for each in standings if each.games][:MOST_BARS]
    return [Bar(people[each.player], length(each.wins, shown[0].wins), each.in_words) for each in shown]
