"""Where to draw the race, with the leader on top and the others hanging below, and the standings' bars."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple
from unicodedata import east_asian_width

from ..history.standings import Standing
from ..rummy.moves import Seat
from ..rummy.replay import Game
from ..rummy.results import race
from ..store.people import Person

# Lengths are in the units of the drawing, in which its type is 17 high.
WIDTH, HEIGHT, LEFT, RIGHT, TOP, LABEL_GAP = 480, 250, 42, 326, 34, 21
LONGEST_LABEL = 17
"""A name with more letters than "Grandma Josephine" is shortened, to leave room for the lines."""
LETTER_WIDTH, LABEL_MARGIN = 9, 28
MOST_LEVELS, MOST_ROUNDS_NUMBERED = 4, 10
MOST_BARS = 8


class Line(NamedTuple):
    points: str
    end_y: int
    label: str
    label_y: int
    total: int
    won: bool
    seat: Seat = 0
    end_x: int = RIGHT
    gap: str = ""
    """What follows the label: how far behind they ended, or that they left."""


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    """One for each player, best first."""
    levels: list[tuple[int, int]]
    """The scale: each is a number of points behind the leader, and how far down that is drawn."""
    rounds: list[tuple[int, int]]
    bottom: int
    left: int = LEFT
    right: int = RIGHT
    width: int = WIDTH


def chart(game: Game, names: Mapping[Seat, str], width: int = WIDTH, height: int = HEIGHT) -> Chart | None:
    """Lay out the race, or return None for a game with fewer than two rounds or with unknown hands."""
    after_each = race(game)
    if len(after_each) < 2:
        return None
    best_first = sorted(game.table.order, key=lambda seat: (seat in game.table.left, game.totals[seat]))
    courses = {seat: course for seat in best_first if (course := _course(seat, after_each))}
    labels = _labels({seat: names[seat] for seat in courses})
    gaps = {seat: _gap(after_each[-1].get(seat)) for seat in courses}
    widest = max(_room_for(f"{labels[seat]} {gaps[seat]:3}") for seat in courses)
    right = max(2 * LEFT, width - LABEL_MARGIN - widest)
    bottom = TOP + max(height - TOP, LABEL_GAP * (len(courses) - 1))
    furthest = max(1, *(behind for each in after_each for behind in each.values()))

    def x(number: int) -> int:
        return LEFT + (right - LEFT) * number // len(after_each)

    def y(behind: int) -> int:
        return TOP + (bottom - TOP) * behind // furthest

    label_y = _spread({seat: y(course[-1][1]) for seat, course in courses.items()}, bottom)

    def line(seat: Seat) -> Line:
        spots = [(x(number), y(behind)) for number, behind in courses[seat]]
        points, (end_x, end_y) = " ".join(f"{across},{down}" for across, down in spots), spots[-1]
        total, won = game.totals[seat], seat in game.winners
        return Line(points, end_y, labels[seat], label_y[seat], total, won, seat, end_x, gaps[seat])

    levels = [(behind, y(behind)) for behind in _levels(furthest)]
    numbered = range(len(after_each), 0, -(1 + (len(after_each) - 1) // MOST_ROUNDS_NUMBERED))
    rounds = [(number, x(number)) for number in numbered]
    return Chart(list(map(line, courses)), levels, rounds, bottom, LEFT, right, width)


def _course(seat: Seat, after_each: list[dict[Seat, int]]) -> list[tuple[int, int]]:
    """Return each round that a player was in, and how far behind it left them."""
    start = [(0, 0)] if seat in after_each[0] else []
    return start + [(number, behind[seat]) for number, behind in enumerate(after_each, 1) if seat in behind]


def _gap(behind: int | None) -> str:
    if behind is None:
        return "left"
    return f"+{behind}" if behind else ""


def _room_for(label: str) -> int:
    wide = sum(east_asian_width(letter) == "W" for letter in label)
    return LETTER_WIDTH * (len(label) + wide)


def _levels(furthest: int) -> range:
    steps = (first * 10**zeros for zeros in count() for first in (1, 2, 5))
    return range(0, furthest + 1, next(step for step in steps if furthest // step <= MOST_LEVELS))


def _labels(names: Mapping[Seat, str]) -> dict[Seat, str]:
    """Return each name shortened, or in full where two short ones would be the same."""
    short = {seat: _shortened(name) for seat, name in names.items()}
    uses = Counter(short.values())
    return {seat: label if uses[label] == 1 else names[seat] for seat, label in short.items()}


def _shortened(name: str) -> str:
    """Shorten a name to initials and its last word, which is what tells relatives apart."""
    *titles, last = name.split()
    if len(name) > LONGEST_LABEL:
        name = " ".join([*(f"{title[0]}." for title in titles), last])
    return name if len(name) <= LONGEST_LABEL else f"{name[: LONGEST_LABEL - 1]}…"


def _spread(wanted: dict[Seat, int], bottom: int) -> dict[Seat, int]:
    """Push labels apart, keeping their order and keeping them on the chart."""
    placed, floor = {}, TOP
    for index, seat in enumerate(sorted(wanted, key=wanted.__getitem__)):
        placed[seat] = min(max(wanted[seat], floor), bottom - LABEL_GAP * (len(wanted) - 1 - index))
        floor = placed[seat] + LABEL_GAP
    return placed


class Bar(NamedTuple):
    person: Person
    length: float
    figure: str


def bar_length(value: float, longest: float) -> float:
    """Return a bar's length, in per cent of the room there is."""
    return round(100 * value / longest, 1) if value > 0 else 0


def bars_by_wins(standings: Sequence[Standing], people: Mapping[int, Person]) -> list[Bar]:
    """Return a bar for each player's wins. The standings must have most wins first."""
    shown = [each for each in standings if each.games][:MOST_BARS]
    return [Bar(people[each.player], bar_length(each.wins, shown[0].wins), each.in_words) for each in shown]
