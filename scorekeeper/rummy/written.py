"""A game as it stands on an old sheet, paper or spreadsheet, and the moves that would have made it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import takewhile

from . import Refused
from . import moves as m
from .dates import RoughDate
from .moves import Seat
from .replay import Game, replay
from .rules import Rules
from .table import Round, Seating, Table
from .words import Precision

OUT_MARKS = ("out", "x", "-", "–", "—", "−")
BELOW_ZERO = "Bonus"
"""The reason given for the adjustment that a score below zero becomes."""


@dataclass
class WrittenRound:
    hands: dict[Seat, int | None]
    """Everyone who played. None is a hand that was not written down."""
    out: Seat | None = None
    out_known: bool = True
    dealer: Seat | None = None
    bonuses: dict[str, Seat | tuple[Seat, ...]] = field(default_factory=dict)
    adjustments: list[tuple[Seat, int, str]] = field(default_factory=list)
    sat_out: set[Seat] = field(default_factory=set)
    """Those whom the sheet marks as sitting out. Anyone else at the table without a hand sat out too."""
    buys: dict[Seat, int] = field(default_factory=dict)
    missed: dict[Seat, int] = field(default_factory=dict)
    """The scores that were given to some who missed it, in place of its highest hand."""

    def zero_went_out(self) -> None:
        """Take a lone 0 for the go-out. With two, or with none and a hand unknown, nobody can tell."""
        zeros = [seat for seat, hand in self.hands.items() if hand == 0]
        self.out = zeros[0] if len(zeros) == 1 else None
        self.out_known = len(zeros) == 1 or not (zeros or None in self.hands.values())


@dataclass
class WrittenGame:
    rules: Rules
    played_on: date
    names: dict[Seat, str]
    """Clockwise."""
    rounds: list[WrittenRound]
    note: str = ""
    totals: dict[Seat, int] = field(default_factory=dict)
    """The totals that the sheet gives. They are kept only where a hand is unknown or `totals_stand`."""
    totals_stand: bool = False
    starts: dict[Seat, int] = field(default_factory=dict)
    joined: dict[Seat, int] = field(default_factory=dict)
    """The round before which a latecomer took a seat."""
    left: dict[Seat, int] = field(default_factory=dict)
    """The round before which a player left for good."""
    precision: Precision = "day"
    on_paper: bool = True
    """False for an export's games that were scored at the table, whose buys and money are known."""
    counts_buys: bool = True

    @property
    def has_gaps(self) -> bool:
        return any(None in round.hands.values() for round in self.rounds)

    @property
    def seating(self) -> Seating:
        seats = tuple(seat for seat in self.names if seat not in self.joined)
        return Seating(
            seats=seats, dealer=self.rounds[0].dealer, on_paper=self.on_paper, counts_buys=self.counts_buys
        )

    def sums(self) -> dict[Seat, int]:
        """Return what each player's rounds add up to, whatever the sheet gives as their total."""
        return replace(self, totals={}).replayed().totals

    def replayed(self) -> Game:
        return replay(self.rules, self.seating, self.moves())

    def lacks_a_hand(self, seat: Seat) -> bool:
        return any(round.hands.get(seat, 0) is None for round in self.rounds)

    def hand(self, seat: Seat, number: int) -> int | None:
        return self.rounds[number - 1].hands.get(seat) if number <= len(self.rounds) else None

    def is_away(self, seat: Seat, number: int) -> bool:
        """Return whether one of the game's players sat this round out, had yet to join, or had left."""
        if number > len(self.rounds):
            return seat in self.left
        return seat in self.names and seat not in self.rounds[number - 1].hands

    def moves(self) -> list[m.Play]:
        table = Table(self.rules, self.seating)
        moves = []
        for move in self._play(table):
            table.apply(move)
            moves.append(move)
        return moves

    def _play(self, table: Table) -> Iterator[m.Play]:
        for number, round in enumerate(self.rounds, 1):
            yield from self._comings_and_goings(table, number)
            yield from _one_round(table, number, round)
        yield from self._comings_and_goings(table, len(self.rounds) + 1)
        for number, round in enumerate(self.rounds, 1):
            for seat, points, note in round.adjustments:
                yield m.Adjust(round=number, seat=seat, points=points, note=note)
        if self.has_gaps or self.totals_stand:
            yield m.Totals(round=len(self.rounds), totals=self.totals)
        elif table.status == "open":
            yield m.Finish(round=len(self.rounds) + 1)

    def _comings_and_goings(self, table: Table, number: int) -> Iterator[m.Play]:
        for seat in self.joined:
            if self.joined[seat] == number:
                before = takewhile(seat.__ne__, self.names)
                after = next((other for other in reversed(list(before)) if other in table.order), None)
                yield m.Join(round=number, seat=seat, after=after, start=self.starts.get(seat))
        for seat in self.left:
            if self.left[seat] == number:
                yield m.Leave(round=number, seat=seat)


def _one_round(table: Table, number: int, round: WrittenRound) -> Iterator[m.Play]:
    for seat, buys in round.buys.items():
        yield from (m.Buy(round=number, seat=seat) for _ in range(buys))
    for seat in sorted(table.rounds[-1].playing - set(round.hands)):
        yield m.SitOut(round=number, seat=seat)
    if round.dealer is not None and round.dealer != table.rounds[-1].dealer:
        yield m.Deal(round=number, seat=round.dealer)
    hands: dict[Seat, m.Hand] = {
        seat: hand for seat, hand in round.hands.items() if hand is not None and seat != round.out
    }
    yield m.Score(
        round=number,
        out=round.out,
        out_known=round.out_known,
        hands=hands,
        bonuses=round.bonuses,
        missed=round.missed,
    )


def with_bonuses_held(rules: Rules, game: WrittenGame) -> Rules:
    """Return the rules with each bonus that somebody had in the game, at its worth there."""
    held = {name for round in game.rounds for name in round.bonuses}
    bonuses = {bonus.name: bonus for bonus in rules.bonuses}
    bonuses |= {bonus.name: bonus for bonus in game.rules.bonuses if bonus.name in held}
    return rules.model_copy(update={"bonuses": tuple(bonuses.values())})


def as_written(game: Game, names: Mapping[Seat, str], when: RoughDate, note: str) -> WrittenGame:
    """Return a finished game as a sheet would have it, with its corrections worked in."""
    table = game.table
    rounds = [_round_as_written(game, round, round.score) for round in table.rounds if round.score]
    for move in table.adjustments:
        rounds[min(move.round, len(rounds)) - 1].adjustments.append((move.seat, move.points, move.note))
    totals = {seat: total for seat, total in game.totals.items() if total != game.sum_of_rounds(seat)}
    return WrittenGame(
        game.rules,
        when.day,
        {seat: names[seat] for seat in table.order},
        rounds,
        note,
        totals,
        totals_stand=bool(totals),
        starts={seat: join.start for seat, join in table.joined.items() if join.start is not None},
        joined={seat: join.round for seat, join in table.joined.items()},
        left=dict(table.left),
        precision=when.precision,
        on_paper=game.seating.on_paper,
        counts_buys=game.seating.counts_buys,
    )


def _round_as_written(game: Game, round: Round, score: m.Hands) -> WrittenRound:
    row = game.rows[round.number - 1]
    played = round.playing | {score.out, *score.hands}  # Someone may have left after the last round.
    hands = {seat: row[seat].hand for seat in game.table.order if seat in played}
    return WrittenRound(
        hands,
        score.out,
        score.out_known,
        round.dealer,
        dict(score.bonuses),
        buys=dict(+round.buys),
        missed=dict(score.missed),
    )


def amended(
    game: WrittenGame, names: Mapping[Seat, str], hands: Sequence[Mapping[Seat, int | None]]
) -> WrittenGame:
    """Return the game with these players and each round's hands. All else that still applies is kept.

    A hand of None is unknown, unless the game has that player away for the round.
    """
    rounds = []
    for number, given in enumerate(hands, 1):
        before = game.rounds[number - 1] if number <= len(game.rounds) else WrittenRound({})
        held = {
            seat: hand for seat, hand in given.items() if hand is not None or not game.is_away(seat, number)
        }
        rounds.append(amended_round(game.rules, before, held, names))
    result = replace(game, names=dict(names), rounds=rounds, joined={}, left={}, starts={})
    end = len(rounds) + 1
    for seat in names:
        played = [number for number, round in enumerate(rounds, 1) if seat in round.hands]
        if (joined := min(game.joined.get(seat, 1), end, *played)) > 1:
            result.joined[seat] = joined
            result.starts |= {seat: game.starts[seat]} if seat in game.starts else {}
        if max(played, default=0) < game.left.get(seat, 0) <= end:
            result.left[seat] = game.left[seat]
    return result


def amended_round(
    rules: Rules, before: WrittenRound, hands: dict[Seat, int | None], names: Mapping[Seat, str]
) -> WrittenRound:
    """Return the round with these hands, and whatever else of it still fits them."""
    round = replace(
        before,
        hands=hands,
        dealer=before.dealer if before.dealer in hands else None,
        adjustments=[each for each in before.adjustments if each[0] in names],
        buys={seat: buys for seat, buys in before.buys.items() if seat in names},
        missed={seat: given for seat, given in before.missed.items() if seat in names and seat not in hands},
    )
    if hands == before.hands:
        return round
    if before.out is None or hands.get(before.out) != 0:
        round.zero_went_out()
    _drop_bonuses_that_no_longer_fit(rules, round)
    return round


def _drop_bonuses_that_no_longer_fit(rules: Rules, round: WrittenRound) -> None:
    before, round.bonuses = round.bonuses, {}
    for bonus in rules.bonuses:
        held = m.as_seats(before.get(bonus.name, ()))
        may_hold = round.hands.keys() if bonus.others_times == 1 else {round.out}
        if holders := tuple(seat for seat in held if seat in may_hold):
            round.bonuses[bonus.name] = holders


class TotalGoesDown(Refused):
    def __init__(self, index: int, total: int, before: int) -> None:
        self.index = index
        """Its place in the column, counted from 0."""
        super().__init__(f"{total} is less than the {before} before it, and a running total can’t go down.")


def hands_from_running_totals(column: Sequence[int | None]) -> list[int | None]:
    """Return the hands. A blank leaves its own unknown, and the next. A 0 is the mark for going out."""
    hands: list[int | None] = []
    so_far, after_a_blank = 0, False
    for index, total in enumerate(column):
        if not total:
            hands.append(total)
            after_a_blank = after_a_blank or total is None
        elif total < so_far:
            raise TotalGoesDown(index, total, so_far)
        else:
            hands.append(None if after_a_blank else total - so_far)
            so_far, after_a_blank = total, False
    return hands
