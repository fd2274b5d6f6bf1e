"""One game's rounds: the hands, who went out and who dealt."""

from functools import cache

from ..rummy.moves import Seat
from ..rummy.rules import HIGHEST_HAND, Rules
from ..rummy.words import fold
from ..rummy.written import WrittenRound
from .blocks import Block, Line
from .cells import NOBODY, NOT_KNOWN, SAT_OUT, Row, quoted, score_in
from .columns import Layout
from .reading import Reading


class RoundReader:
    """Seats are the columns' numbers here."""

    def __init__(self, blocks: list[Block], layout: Layout, reading: Reading) -> None:
        self.layout, self.reading = layout, reading
        self.columns_called = cache(self._columns_called)
        rows = [line.row for block in blocks for line in block.rounds]
        self.blanks_went_out = not any(
            layout.cell(row, "went out")
            or any(score_in(text) == 0 for text in self.layout.scores(row).values())
            for row in rows
        )
        self.numbered = 2 * sum(bool(line.label.number) for b in blocks for line in b.rounds) > len(rows)

    def rounds_of(self, block: Block, rules: Rules) -> list[WrittenRound]:
        self._check_order(block, rules)
        written = [self.layout.scores(line.row) for line in block.rounds]
        seats = {column for cells in written for column in cells}
        seats -= self._struck_out(block, written, seats)
        return [
            self._round(line.row, cells, seats) for line, cells in zip(block.rounds, written, strict=True)
        ]

    def _check_order(self, block: Block, rules: Rules) -> None:
        first = next((line.label.number - line.after for line in block.rounds if line.label.number), 1)
        if block.rounds and (label := block.rounds[0].label).words and not label.number:
            keys = [contract.key for contract in rules.contracts]
            key = rules.read_contract(label.words[:200]).key
            first = keys.index(key) + 1 if key in keys else first
        if 1 < first <= len(rules.rounds):
            reason = f"a new game starts here, but with round {first}. Check its date, game and round."
            raise self.layout.bad(block.rounds[0].row, "round", reason)
        if first != 1:
            self.reading.assume("A game whose rounds do not start at 1 was read as if they did", block.start)
        for line in block.rounds:
            if line.label.number not in (None, due := first + line.after):
                reason = f"round {line.label.number} stands where round {due} should. Is a row missing?"
                raise self.layout.bad(line.row, "round", reason)
            self._check_contract(line, rules)

    def _check_contract(self, line: Line, rules: Rules) -> None:
        words, due = line.label.words, rules.contracts[line.after]
        if not words or fold(words) == fold(due.words):
            return
        contract = rules.read_contract(words[:200])
        if self.numbered and line.label.number is None and not contract.melds:
            raise self.layout.bad(line.row, "round", f"{quoted(words)} is not a round or a contract.")
        if contract.key != due.key:
            what = f"Some contracts are not those of {rules.name}; the rounds were taken in the order written"
            self.reading.assume(what, line.row.number)

    def _struck_out(self, block: Block, written: list[dict[int, str]], seats: set[Seat]) -> set[Seat]:
        """A dash or a 0 all the way down, while others go out, is someone who did not play."""
        idle = {seat for seat in seats if all(score_in(cells.get(seat, "0")) == 0 for cells in written)}
        if not idle or len(written) < 2 or len(seats - idle) < 2:
            return set()
        went_out = [self.layout.cell(line.row, "went out") for line in block.rounds]
        others = sum(any(score_in(t) == 0 for c, t in cells.items() if c not in idle) for cells in written)
        numbers = any(cells.get(seat, "").isdigit() for seat in idle for cells in written)
        if 2 * others <= len(written) or (numbers and (any(went_out) or len(written) < 4)):
            return set()
        for seat in idle:
            what = (
                f"{self.layout.players[seat]} has only dashes or zeros while others went out, so did not play"
            )
            self.reading.assume(what, block.start)
        return idle

    def _round(self, row: Row, cells: dict[int, str], seats: set[Seat]) -> WrittenRound:
        round = WrittenRound({})
        for seat in sorted(seats & cells.keys()):
            score = score_in(cells[seat])
            if score == SAT_OUT:
                round.sat_out.add(seat)
            elif score is None or (isinstance(score, int) and not 0 <= score <= HIGHEST_HAND):
                reason = (
                    f"{quoted(cells[seat])} is not a hand. Write a whole number from 0 to {HIGHEST_HAND:,}."
                )
                raise self.layout.bad(row, seat, reason)
            else:
                round.hands[seat] = score if isinstance(score, int) else None
        blanks = seats - cells.keys()
        if self.blanks_went_out and len(blanks) == 1:
            self.reading.assume("The sheet marks no go-outs, so a round’s only blank was read as going out")
            round.hands[min(blanks)] = 0
        self._went_out(row, round, seats)
        if self.blanks_went_out and len(blanks) > 1:
            round.out_known = False
        if len(round.hands) < 2:
            reason = "a round needs two players’ hands, and this row has fewer. A blank is not a 0."
            raise self.layout.bad(row, min(blanks or seats or cells), reason)
        if not round.out_known and not self.layout.cell(row, "went out"):
            self.reading.assume("Who went out is not known where the marks do not single one out", row.number)
        elif round.out is None and not self.layout.cell(row, "went out"):
            self.reading.assume("Nobody went out in a round where everyone has points", row.number)
        self._dealer(row, round)
        return round

    def _columns_called(self, name: str) -> list[Seat]:
        players = self.layout.players
        headed = [seat for seat in players if fold(self.layout.columns[seat].heading) == fold(name)]
        if headed or fold(name) in (*NOBODY, *NOT_KNOWN):
            same = {players[seat] for seat in headed}
            return headed + [seat for seat in players if players[seat] in same and seat not in headed]
        named = [seat for seat in players if fold(players[seat]) == fold(name).rstrip(".")]
        initial = [seat for seat in players if fold(players[seat])[0] == fold(name).rstrip(".")]
        return named or (initial if len(initial) == 1 else [])

    def _went_out(self, row: Row, round: WrittenRound, seats: set[Seat]) -> None:
        if not (name := self.layout.cell(row, "went out")):
            round.zero_went_out()
        elif columns := self.columns_called(name):
            round.out = next((seat for seat in columns if seat in seats), columns[0])
            if round.hands.get(round.out) or round.out in round.sat_out:
                reason = f"{name} went out in this round, so can’t have {quoted(row.cells[round.out])}."
                raise self.layout.bad(row, round.out, reason)
            round.hands[round.out] = 0
        elif fold(name) in (*NOBODY, *NOT_KNOWN):
            round.out_known = fold(name) in NOBODY
        else:
            raise self.layout.bad(row, "went out", f"{quoted(name)} is not one of the players.")

    def _dealer(self, row: Row, round: WrittenRound) -> None:
        if not (name := self.layout.cell(row, "dealer")):
            return
        columns = self.columns_called(name)
        if not columns and fold(name) not in (*NOBODY, *NOT_KNOWN):
            raise self.layout.bad(row, "dealer", f"{quoted(name)} is not one of the players.")
        round.dealer = next((seat for seat in columns if seat in round.hands), None)
        if columns and round.dealer is None:
            self.reading.assume("A dealer who has no hand in the round was left out", row.number)
