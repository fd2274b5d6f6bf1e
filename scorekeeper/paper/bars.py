"""Where to draw the bars of the standings and of a player's charts, in per cent of the room there is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from ..history.careers import ContractAverage, Finish, Rival, Season
from ..history.standings import Standing
from ..rummy.words import count
from ..store.people import Person

MOST_BARS = 8
FEW_GAMES = 5
"""A share of fewer games than this says little: a guest who won their only game does not head the list."""
PLACE_HEIGHT = 28
FEWEST_PLACES = 3
COLUMN_HEIGHT = 150
FEWEST_COLUMNS = 4
"""Fewer years than this leave room to spare, rather than make very wide columns."""
MOST_YEARS_NAMED = 6
"""A phone has room for this many years under the columns."""


class Bar(NamedTuple):
    person: Person
    length: float
    figure: str
    aside: str = ""


def length(value: float, longest: float) -> float:
    return round(100 * value / longest, 1) if value > 0 else 0


def by_wins(standings: Sequence[Standing], people: Mapping[int, Person]) -> list[Bar]:
    """A bar for each player's wins. The standings must have most wins first."""
    shown = [each for each in standings if each.games][:MOST_BARS]
    return [
        Bar(people[each.player], length(each.wins, shown[0].wins), count(each.wins, "win")) for each in shown
    ]


def by_share(standings: Sequence[Standing], people: Mapping[int, Person]) -> list[Bar]:
    """A bar for the share of their games that each player won, longest first."""
    shares = {each: each.wins / each.games for each in standings if each.games}
    shown = sorted(shares, key=lambda each: (each.games < FEW_GAMES, -shares[each]))[:MOST_BARS]
    longest = max((shares[each] for each in shown), default=0)
    return [
        Bar(
            people[each.player],
            length(shares[each], longest),
            count(each.wins, "win"),
            f"in {count(each.games, 'game')}",
        )
        for each in shown
    ]


class Dot(NamedTuple):
    x: float
    y: int
    finish: Finish


@dataclass(frozen=True)
class Places:
    dots: list[Dot]
    levels: dict[int, int]
    """How far down each place is."""
    height: int

    @property
    def steps(self) -> list[tuple[Dot, Dot]]:
        return list(pairwise(self.dots))


class Column(NamedTuple):
    season: Season
    x: float
    width: float
    height: int
    named: bool

    @property
    def top(self) -> int:
        return COLUMN_HEIGHT - self.height

    @property
    def middle(self) -> float:
        return round(self.x + self.width / 2, 2)


class Years(NamedTuple):
    columns: list[Column]
    highest: float
    crowded: bool
    """True if there is no room for a figure over each column."""


class RivalBar(NamedTuple):
    """A bar that two rivals share, each from their own end."""

    rival: Rival
    own: float
    theirs: float

    @property
    def theirs_from(self) -> float:
        return round(100 - self.theirs, 1)


class Pair(NamedTuple):
    average: ContractAverage
    own: float
    family: float


def places(finishes: Sequence[Finish]) -> Places:
    lowest = max(FEWEST_PLACES, *(finish.place for finish in finishes))
    levels = {place: PLACE_HEIGHT * place - PLACE_HEIGHT // 2 for place in range(1, lowest + 1)}
    room = 100 / len(finishes)
    dots = [Dot(round(room * (n + 0.5), 2), levels[each.place], each) for n, each in enumerate(finishes)]
    return Places(dots, levels, PLACE_HEIGHT * lowest)


def years(seasons: Sequence[Season]) -> Years:
    """A column for each year played, oldest first, as tall as its share of games won."""
    highest = max(season.win_rate for season in seasons)
    room = 100 / max(len(seasons), FEWEST_COLUMNS)
    named_every = ceil(len(seasons) / MOST_YEARS_NAMED)
    columns = [
        Column(
            season,
            x=round(room * (n + 0.15), 2),
            width=round(room * 0.7, 2),
            height=max(2, round(COLUMN_HEIGHT * length(season.win_rate, highest) / 100)),
            named=n % named_every == named_every // 2,
        )
        for n, season in enumerate(sorted(seasons))
    ]
    return Years(columns, highest, crowded=named_every > 1)


def rival_bars(rivals: Sequence[Rival]) -> list[RivalBar]:
    """A bar for each rival. The gap in its middle is the games in which the two were level."""
    return [
        RivalBar(each, length(each.ahead, each.games), length(each.behind, each.games)) for each in rivals
    ]


def pairs(averages: Sequence[ContractAverage]) -> list[Pair]:
    longest = max(max(each.own, each.family) for each in averages)
    return [Pair(each, length(each.own, longest), length(each.family, longest)) for each in averages]
