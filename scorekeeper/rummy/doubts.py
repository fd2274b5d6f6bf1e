"""The one check of a written game, from paper or a spreadsheet: does it look like contract rummy?

Nothing here refuses a game or changes it. Each function gives what looks odd, for the family to answer.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import pairwise
from statistics import fmean, median
from typing import Any, NamedTuple

from .dates import FIRST_YEAR, RoughDate
from .moves import Seat
from .replay import Game
from .rules import Rules
from .words import count, fold, listing, points
from .written import BELOW_ZERO, WrittenGame, trend_of

Hands = Sequence[int | None]
"""One player's hands, with None for each that is unknown."""

FEW_GO_OUT = "Nobody goes out in round after round. These may be totals, or a game that the highest wins."
_EARLIEST_YEAR = 1920
"""Contract rummy is no older. An earlier date is a slip, or a number that a spreadsheet took for a date."""
_ODD_ROUNDS, _ODD_HANDS = 1 / 3, 1 / 10
"""The share of a real game's rounds that may lack one go-out, and of its hands that may be miscounted."""
_SMALL = 13
"""Buys, phases, places and the cards dealt stay within this. A player's scores soon pass it."""
_STEADY = 1.25
"""A player's highest hand is several times their lowest. A temperature's or a year's is within this."""
_A_PATTERN, _A_LONG_PATTERN = 3, 6
"""How many numbers it takes to rule out chance, for a rare pattern and for a commoner one."""
_TURNS_TO_GO_OUT = 7
"""One player in a thousand has still not gone out when the others have done so this often each."""


class Doubt(NamedTuple):
    said: str
    round: int | None = None
    slip: bool = False
    """Whether any real sheet may have this once or twice, so that it casts no doubt on the rest."""


def about_game(game: WrittenGame, today: date) -> Iterator[Doubt]:
    """What is odd about one game's date, go-outs and hands. For its totals, see `about_total`."""
    when = RoughDate(game.played_on, game.precision)
    if when.day > today:
        yield Doubt(f"{when} is in the future.", slip=when.day == today + timedelta(1))  # Another time zone.
    elif when.day.year < _EARLIEST_YEAR:
        yield Doubt(f"{when} is too long ago for a game of contract rummy.")
    yield from about_go_outs(game)
    yield from _about_cards(game)
    added = sum(extra > 0 for round in game.rounds for _, extra, _ in round.adjustments)
    if added > max(_A_PATTERN, len(game.rounds)):
        yield Doubt("Points are added by hand in round after round. They may be the hands over again.")
    if last := stopped_after(game):
        yield Doubt(
            f"Nothing is written after round {last}, and the totals are just the sums of those rounds, "
            "so the game may have stopped there."
        )
    if (
        len(game.rounds) > _A_PATTERN
        and game.has_gaps
        and max(game.totals.values(), default=_SMALL + 1) <= _SMALL
    ):
        yield Doubt("The totals are all too small for a whole game. They may be places, or a count of wins.")


def about_go_outs(game: WrittenGame) -> Iterator[Doubt]:
    """Nearly every round should have one go-out."""
    known = [(number, r) for number, r in enumerate(game.rounds, 1) if None not in r.hands.values()]
    odd = [(number, round) for number, round in known if round.out is None]
    crowded = sum(0 in round.hands.values() for _, round in odd)
    if len(odd) > max(1, _ODD_ROUNDS * len(known)) and 2 * crowded > len(odd):
        yield Doubt(
            "Several players go out at once in round after round. "
            "It may be two games, side by side or run together, or one in which only the winner scores."
        )
    elif len(odd) > max(1, _ODD_ROUNDS * len(known)) or len(odd) - crowded == len(game.rounds):
        yield Doubt(FEW_GO_OUT)
    for number, round in enumerate(game.rounds, 1):
        if round.out is None:
            held = {game.names[seat]: hand for seat, hand in round.hands.items()}
            yield from (Doubt(said, number, slip=True) for said in _two_zeros(number, held))


def _about_cards(game: WrittenGame) -> Iterator[Doubt]:
    """Nearly every hand should be one that the cards can make, and none more than they can."""
    possible = game.rules.possible_totals
    hands = [
        (number, seat, hand)
        for number, round in enumerate(game.rounds, 1)
        for seat, hand in round.hands.items()
        if hand
    ]
    unlikely = [(number, seat, hand) for number, seat, hand in hands if hand not in possible[number - 1]]
    few = len(unlikely) <= max(1, _ODD_HANDS * len(hands))
    for number, seat, hand in unlikely:
        slip = few and hand < max(possible[number - 1], default=0)
        yield Doubt(_unlikely(hand, game.names[seat], number), number, slip)


def _two_zeros(number: int, held: Mapping[str, int | None]) -> Iterator[str]:
    if len(zeros := [name for name, hand in held.items() if hand == 0]) > 1:
        yield f"{listing(zeros)} have 0 in round {number}, but only one can go out."


def _unlikely(hand: int, name: str, number: int) -> str:
    return f"{hand} is an unlikely hand for {name} in round {number}."


def stopped_after(game: WrittenGame) -> int | None:
    """The last round that is filled in, if empty ones follow it and the totals leave no points for them."""
    filled = [n for n, round in enumerate(game.rounds, 1) if set(round.hands.values()) != {None}]
    if not filled or filled[-1] == len(game.rounds):
        return None
    sums = {seat: sum(round.hands.get(seat) or 0 for round in game.rounds) for seat in game.totals}
    # One wrong sum does not hide it. In a game that went on, only one player could have scored no more.
    return filled[-1] if sum(sums[seat] == total for seat, total in game.totals.items()) > 1 else None


def about_a_list_of_totals(games: Sequence[Mapping[Seat, int]]) -> Iterator[str]:
    """The totals of separate games go up and down. Those of a season, carried forward, double and go on."""
    trend = trend_of(map(dict, games))
    if len(games) < _A_PATTERN or trend.falls or trend.rises < _A_LONG_PATTERN:
        return
    if sum(games[-1].values()) > 2 * sum(games[0].values()):
        yield "Everyone’s total rises from each game to the next, as though it were carried forward."


def _ways_of_summing_up(number: int, others: Sequence[int]) -> set[str]:
    """What the number is of the others, if anything: their "sum", "lowest", "average" and so on."""
    if len(others) < 2:
        return set()
    lowest, highest = min(others), max(others)
    exact = {"sum": sum(others), "lowest": lowest, "highest": highest, "spread": highest - lowest}
    ways = {way for way, due in exact.items() if due == number}
    rounded = {"average": fmean(others), "median": median(others)}
    return ways | {way for way, due in rounded.items() if abs(number - due) < 1}


def summary_of(row: Mapping[Seat, int], above: Sequence[Mapping[Seat, int]], by_hand: bool = False) -> str:
    """What the row is of those above it, such as their "average". Of sums `by_hand`, half may be wrong."""
    found = [
        _ways_of_summing_up(number, column)
        for seat, number in row.items()
        if len(column := [each[seat] for each in above if seat in each]) > 1
    ]
    ways = Counter(way for each in found for way in each) if len(found) > 1 else Counter()
    ways["sum"] *= 2 if by_hand else 1
    return min((way for way, times in ways.items() if times and times >= len(found)), default="")


@dataclass
class _Scores:
    """All that stands under one name: hands or, for a game with nothing else, the total."""

    numbers: list[int] = field(default_factory=list)
    turns: float = 0
    """How often a player would have gone out by chance in as many rounds."""
    goes_out: bool = False
    plays_with: set[str] = field(default_factory=set)
    falls: bool = False
    far_ahead: bool = True
    """Whether each is a total of under half the next best."""
    highest_beside: int = 0
    sums_up: set[str] | None = None

    def add(self, seat: Seat, row: Mapping[Seat, int], is_hand: bool) -> None:
        number, others = row[seat], [score for other, score in row.items() if other != seat]
        self.numbers.append(number)
        self.turns += is_hand / (1 + len(others))
        self.far_ahead &= not is_hand and 2 * number < min(others, default=0)
        self.highest_beside = max([self.highest_beside, *others])
        if self.sums_up != set():
            before = [score for other, score in row.items() if other < seat]  # More summaries may follow it.
            ways = _ways_of_summing_up(number, others) | _ways_of_summing_up(number, before)
            self.sums_up = ways if self.sums_up is None else ways & self.sums_up

    def oddity(self) -> str:
        size, lowest, highest = len(self.numbers), min(self.numbers), max(self.numbers)
        enough = size >= _A_PATTERN or not self.turns  # One total says as much as a game of hands.
        if self.sums_up and highest and enough and (size > 1 or "sum" in self.sums_up):
            return f"always has the {min(self.sums_up)} of the others’ scores"
        if enough and highest <= _SMALL < self.highest_beside / 2:
            return f"never has more than {points(highest)}"
        if lowest >= FIRST_YEAR:
            return "has numbers that are more like years"
        if size >= _A_LONG_PATTERN and self.far_ahead:
            return "always has under half of the next best total"
        if size >= _A_LONG_PATTERN and self.turns and (not self.falls or highest <= _STEADY * lowest):
            return "never goes out, and has numbers that only rise or hardly change"
        too_often = size >= _A_LONG_PATTERN if self.turns else size > _A_PATTERN  # Totals repeat less.
        if too_often and lowest and len(set(self.numbers)) <= 2:
            return "has the same one or two numbers over and over"
        return f"never goes out in {count(size, 'round')}" if self.turns >= _TURNS_TO_GO_OUT else ""


def about_players(games: Iterable[WrittenGame], known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Each new name that may not be a player's, and why. `known` has the folded names of those who are."""
    under: dict[str, _Scores] = defaultdict(_Scores)
    names: dict[str, None] = {}
    for game in games:
        names |= dict.fromkeys(game.names.values())
        for seat, name in game.names.items():
            if fold(name) not in known:
                under[name].plays_with.update(game.names.values())
                if not under[name].goes_out:
                    _gather(under[name], game, seat)
    by_words = {_words(name): name for name in names}
    for name, scores in under.items():
        words = _words(name)
        shorter = (part for at in range(1, len(words)) for part in (words[:at], words[at:]))
        other = next((by_words[part] for part in shorter if part in by_words), None)
        # A Big Jim who sits down with Jim, and goes out, is a player in his own right.
        if other and not (scores.goes_out and other in scores.plays_with):
            yield name, f"“{name}” may not be a player: it is {other}’s name with a word added."
        elif scores.numbers and not scores.goes_out and (oddity := scores.oddity()):
            yield name, f"“{name}” may not be a player: it {oddity}."


def _gather(scores: _Scores, game: WrittenGame, seat: Seat) -> None:
    before = None
    for round in game.rounds:
        scores.goes_out |= round.out == seat
        if (hand := round.hands.get(seat)) is not None:
            scores.add(seat, {s: held for s, held in round.hands.items() if held is not None}, is_hand=True)
            scores.falls |= before is not None and hand < before
            before = hand
    if before is None and seat in game.totals:
        scores.add(seat, game.totals, is_hand=False)


def _words(name: str) -> tuple[str, ...]:
    """The words of a name, however they are joined: "Ann's bid", "ann_bid" or "AnnBid"."""
    return tuple(re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))))


def about_hands(rules: Rules, sheet: Mapping[str, Hands]) -> Iterator[str]:
    """Each pair of zeros and each unlikely hand. `sheet` has each player's hands, by name."""
    for number, hands in enumerate(zip(*sheet.values(), strict=True), 1):
        held = dict(zip(sheet, hands, strict=True))
        yield from _two_zeros(number, held)
        for name, hand in held.items():
            if hand and not rules.is_likely(number, hand):
                yield _unlikely(hand, name, number)


def about_total(rules: Rules, name: str, hands: Hands, total: int) -> Iterator[str]:
    known = sum(filter(None, hands))
    if None not in hands and total != known:
        yield f"{name}’s rounds add up to {points(known)}, not {points(total)}."
    elif total < known and not (rules.bonuses or rules.has_out_points):
        yield f"{name}’s total of {points(total)} is less than the {known} in the rounds above it."


def about_new_totals(
    game: Game, names: Mapping[int, str], totals: Mapping[int, int], rounds: int | None = None
) -> Iterator[str]:
    """Doubts about the totals that change. `rounds` is how many were played, if that changes too."""
    played = rounds or len(game.rows)
    for seat in game.table.order:
        if totals.get(seat, game.totals[seat]) != game.totals[seat]:
            hands = [None if row[seat].kind == "unknown" else row[seat].points for row in game.rows]
            hands = [*hands, *[None] * played][:played]
            yield from about_total(game.rules, names[seat], [*hands, game.adjusted[seat]], totals[seat])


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
            said = f"{game.names[seat]}’s rounds add up to {points(added)}, not {points(written)}."
            yield WrongTotal(seat, written, added, said)


def oddities(game: WrittenGame, today: date) -> Iterator[Oddity]:
    """Yield what else is odd about a game: its date, its go-outs, its hands, or a total below its hands."""
    when = RoughDate(game.played_on, game.precision)
    if when.day > today + timedelta(1):  # It may be tomorrow already where the game was played.
        yield Oddity(f"{when} is in the future.")
    if when.day.year < _EARLIEST_YEAR:
        yield Oddity(f"{when} is too long ago for a game of contract rummy.")
    yield from _odd_go_outs(game)
    for number, round in enumerate(game.rounds, 1):
        for seat, hand in round.hands.items():
            if hand and not game.rules.is_likely(number, hand):
                yield Oddity(f"{hand} is an unlikely hand for {game.names[seat]} in round {number}.", number)
    for seat, total in game.totals.items():
        known = sum(round.hands.get(seat) or 0 for round in game.rounds)
        if total < known and game.lacks_a_hand(seat) and not game.rules.bonuses:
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
    """Whether a game's numbers may be running totals: no column ever falls, leaving aside marks of 0."""
    rises = 0
    for player in {player for round in rounds for player in round}:
        for before, after in pairwise(number for round in rounds if (number := round.get(player))):
            if after < before:
                return False
            rises += after > before
    someone_always_out = all(0 in round.values() for round in rounds if any(round.values()))
    return rises > (_RISES_BY_CHANCE if someone_always_out else 0)
