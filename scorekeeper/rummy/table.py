"""The facts of a game, gathered move by move: who sat where, who dealt, bought and held what."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, assert_never

from . import moves as m
from .moves import Seat
from .rules import Frozen, Rules

Status = Literal["open", "finished", "abandoned"]


class Seating(Frozen):
    """How a game began. Stored as JSON, on the same terms as moves."""

    seats: tuple[Seat, ...]
    """Clockwise."""
    dealer: Seat | None = None
    on_paper: bool = False
    """Copied from a sheet, which records no buys."""
    counts_buys: bool = True
    """A family may leave free buys uncounted."""


@dataclass
class Round:
    number: int
    dealer: Seat | None
    playing: set[Seat]
    buys: Counter[Seat] = field(default_factory=Counter)
    score: m.Hands | None = None


class Correction(NamedTuple):
    move: m.Correct
    before: m.Hands
    buys_before: Counter[Seat]


class Table:
    def __init__(self, rules: Rules, seating: Seating) -> None:
        self.rules = rules
        self.order = list(seating.seats)
        self.rounds = [Round(1, seating.dealer, set(seating.seats))]
        self.joined: dict[Seat, m.Join] = {}
        self.left: dict[Seat, int] = {}
        self.adjustments: list[m.Adjust] = []
        self.corrections: list[Correction] = []
        self.written_totals: dict[Seat, int] = {}
        self.corrections_in_totals = 0
        """How many of the corrections came before the totals were written."""
        self.status: Status = "open"

    @property
    def scored(self) -> list[Round]:
        return [round for round in self.rounds if round.score]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.order if seat not in self.left]

    def next_after(self, seat: Seat | None, among: Collection[Seat]) -> Seat | None:
        if seat not in self.order:
            return None
        order = self.order if self.rules.direction == "clockwise" else self.order[::-1]
        at = order.index(seat) + 1
        return next((other for other in order[at:] + order[:at] if other in among), None)

    def apply(self, move: m.Play) -> None:
        round = self.rounds[min(move.round, len(self.rounds)) - 1]
        match move:
            case m.Buy():
                round.buys[move.seat] += 1
            case m.TakeBack():
                round.buys -= Counter([move.seat])
            case m.Score():
                self._score(round, move)
            case m.Correct():
                if round.score:
                    self.corrections.append(Correction(move, round.score, round.buys))
                    round.score, round.buys = move, +Counter({**round.buys, **move.buys})
            case m.Join() | m.Leave() | m.SitOut() | m.ComeBack() | m.Deal() | m.Reseat():
                self._change_seats(round, move)
            case m.Misdeal():
                round.buys.clear()
            case m.Adjust():
                self.adjustments.append(move)
            case m.Finish():
                self.rounds[-1].buys.clear()
                self.status = "finished"
            case m.Abandon():
                self.status = "abandoned"
            case m.Totals():
                self.written_totals, self.corrections_in_totals = move.totals, len(self.corrections)
                if move.rounds is not None:
                    self._end_after(move.rounds, move.id)
                self.status = "finished"
            case _:
                assert_never(move)

    def _change_seats(
        self, round: Round, move: m.Join | m.Leave | m.SitOut | m.ComeBack | m.Deal | m.Reseat
    ) -> None:
        match move:
            case m.Join():
                place = self.order.index(move.after) + 1 if move.after in self.order else 0
                self.order.insert(place, move.seat)
                self.joined[move.seat] = move
                round.playing.add(move.seat)
            case m.Leave():
                self.left[move.seat] = move.round
                self._step_away(round, move.seat)
            case m.SitOut():
                self._step_away(round, move.seat)
            case m.ComeBack():
                self.left.pop(move.seat, None)
                round.playing.add(move.seat)
            case m.Deal():
                round.dealer = move.seat
            case m.Reseat():
                self.order = list(move.order)

    def _score(self, round: Round, score: m.Score) -> None:
        round.score = score
        if round.number == len(self.rules.rounds):
            self.status = "finished"
        elif round is self.rounds[-1]:
            present = set(self.present)
            self.rounds.append(Round(round.number + 1, self.next_after(round.dealer, present), present))

    def _end_after(self, last: int, move_id: str) -> None:
        """Drop the rounds after this one, or add rounds of unknown hands up to it."""
        del self.rounds[last + 1 :]
        for unplayed in self.rounds[last:]:
            unplayed.score = None
        for number in range(len(self.scored) + 1, last + 1):
            self._score(self.rounds[-1], m.Score(id=move_id, round=number, out_known=False, hands={}))

    def _step_away(self, round: Round, seat: Seat) -> None:
        round.playing.discard(seat)
        if round.dealer == seat:
            round.dealer = self.next_after(seat, round.playing)
