"""Moves in, the state of the game out. Every page, PDF and export shows what this works out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .limits import MOST_BUYS
from .moves import Adjust, Correct, Misdeal, Move, Play, Redo, Seat, Totals, Undo
from .pot import Money, settle
from .rules import Rules
from .scoring import Row, paper_totals, places, running_totals, score_round
from .table import Round, Seating, Table


@dataclass(frozen=True)
class Game:
    rules: Rules
    seating: Seating
    table: Table
    done: Sequence[Play]
    """The moves that stand. Undo takes the last."""
    undone: Sequence[Play]
    """Redo takes the last."""
    rows: Sequence[Row]
    running: Sequence[dict[Seat, int]]
    """Empty where a paper sheet's own totals stand."""
    totals: dict[Seat, int]
    places: dict[Seat, int]
    winners: list[Seat]
    money: Money | None
    """None without a pot, or where a paper sheet does not say enough to work it out."""

    @property
    def current(self) -> Round | None:
        return self.table.rounds[-1] if self.table.status == "open" else None

    @property
    def deal(self) -> str:
        """Names the cards in play: it changes with each round and each misdeal. Empty after the end."""
        if not self.current:
            return ""
        number = self.current.number
        misdeals = [move.id for move in self.done if isinstance(move, Misdeal) and move.round == number]
        return ".".join([str(number), *misdeals[-1:]])

    @property
    def dealer_of_rematch(self) -> Seat:
        table = self.table
        return table.next_after((table.scored or table.rounds)[-1].dealer, self.staying) or self.staying[0]

    @property
    def staying(self) -> list[Seat]:
        """Who would play a rematch."""
        return self.table.present if len(self.table.present) > 1 else self.table.order

    @property
    def may_stop(self) -> bool:
        """The rules name a short game here, or there is nobody left to play against."""
        if not self.current or not self.rows:
            return False
        return self.rules.rounds[len(self.rows) - 1].may_stop or len(self.table.present) < 2

    @property
    def is_from_paper(self) -> bool:
        """Whether it was copied from a sheet, and so is edited in the grid."""
        return self.seating.on_paper or bool(self.table.written_totals)

    @property
    def can_undo(self) -> bool:
        """A game copied from paper was entered all at once, so only later changes to it step back."""
        if not self.done or not self.seating.on_paper:
            return bool(self.done)
        last = self.done[-1]
        if isinstance(last, Totals):
            return last.rounds is not None or sum(isinstance(move, Totals) for move in self.done) > 1
        return isinstance(last, Correct | Adjust)

    @property
    def ranked(self) -> list[Seat]:
        return sorted(self.table.order, key=lambda seat: self.places.get(seat, len(self.totals) + 1))

    @property
    def adjusted(self) -> Counter[Seat]:
        return _adjusted(self.table)

    def sum_of_rounds(self, seat: Seat) -> int | None:
        """Return the sum of a player's rounds and adjustments, or None if any of their hands is unknown."""
        cells = [row[seat] for row in self.rows]
        if any(cell.kind == "unknown" for cell in cells):
            return None
        return sum(cell.points for cell in cells) + self.adjusted[seat]

    def buys(self, seat: Seat) -> int | None:
        if self.seating.on_paper or not self.seating.counts_buys:
            return None
        return sum(round.buys[seat] for round in self.table.rounds)

    def buys_left(self, seat: Seat, number: int) -> int | None:
        """Return how many more this player may have in a round, begun or not; None for no limit."""
        left = []
        if (limit := self.rules.buy_limit(number)) is not None:
            left.append(limit - sum(round.buys[seat] for round in self.table.rounds[number - 1 : number]))
        if (limit := self.rules.game_buy_limit) is not None:
            left.append(limit - sum(round.buys[seat] for round in self.table.rounds))
        return min(left, default=None)

    def buys_allowed(self, seat: Seat, round: Round) -> int:
        """Return the most that a correction may give this player in the round."""
        left = self.buys_left(seat, round.number)
        return MOST_BUYS if left is None else round.buys[seat] + left

    def went_out(self, seat: Seat, number: int) -> bool | None:
        score, cell = self.table.rounds[number - 1].score, self.rows[number - 1][seat]
        could_have = cell.kind == "unknown" or cell.hand == 0
        return None if score and not score.out_known and could_have else cell.kind == "out"

    def go_outs(self, seat: Seat) -> int | None:
        rounds = [self.went_out(seat, number) for number in range(1, len(self.rows) + 1)]
        return None if None in rounds else rounds.count(True)


def replay(rules: Rules, seating: Seating, moves: Iterable[Move]) -> Game:
    done, undone = _standing(moves)
    table = Table(rules, seating)
    for move in done:
        table.apply(move)
    rows = [score_round(table, round, round.score) for round in table.rounds if round.score]
    running = running_totals(table, rows)
    adjusted = _adjusted(table)
    totals = running[-1] if running else {seat: adjusted[seat] for seat in table.order}
    if table.written_totals:
        running, totals = [], totals | paper_totals(table)
    ranking = {} if table.status == "abandoned" else places({seat: totals[seat] for seat in table.present})
    winners = [seat for seat, place in ranking.items() if place == 1 and table.status == "finished"]
    money = settle(table, rules.pot, winners) if rules.pot and _money_is_known(table, seating) else None
    return Game(rules, seating, table, done, undone, rows, running, totals, ranking, winners, money)


def _standing(moves: Iterable[Move]) -> tuple[list[Play], list[Play]]:
    done: list[Play] = []
    undone: list[Play] = []
    for move in moves:
        if isinstance(move, Undo | Redo):
            source, destination = (done, undone) if isinstance(move, Undo) else (undone, done)
            _take(move.target, source, destination)
        else:
            done.append(move)
            undone.clear()
    return done, undone


def _take(move_id: str, source: list[Play], destination: list[Play]) -> None:
    """Move one move between stacks. It looks from the end, so that a long run of undos stays quick."""
    for index in reversed(range(len(source))):
        if source[index].id == move_id:
            destination.append(source.pop(index))
            return


def _adjusted(table: Table) -> Counter[Seat]:
    points: Counter[Seat] = Counter()
    for adjustment in table.adjustments:
        points[adjustment.seat] += adjustment.points
    return points


def _money_is_known(table: Table, seating: Seating) -> bool:
    if seating.on_paper and table.rules.buys.cost:
        return False
    return all(round.score.out_known for round in table.rounds if round.score)
