"""One game's lines, as a written game: its hands, who went out, who came and went, and its bonuses."""

import re
from collections.abc import Mapping

from ..rummy.check import LONGEST_REASON
from ..rummy.dates import RoughDate
from ..rummy.limits import MOST_BUYS
from ..rummy.moves import Seat, as_seats
from ..rummy.rules import FEWEST_PLAYERS, HIGHEST_HAND, HIGHEST_TOTAL, MOST_PLAYERS, Rules
from ..rummy.words import fold
from ..rummy.written import BELOW_ZERO, WrittenGame, WrittenRound
from .blocks import Block, numbers_of
from .cells import SAT_OUT, UNKNOWN, BadCell, Cell, has_digits, number_in, quoted, score_in
from .lines import Line, Name
from .reading import Question, Reading
from .words import AT_THE_TABLE, BUYS_UNCOUNTED, NOBODY, NOT_KNOWN

_WHO_PLAYS = ("round", "start", "left")
"""The kinds of line in which a cell shows that its player was in the game."""


class GameReader:
    def __init__(self, block: Block, players: Mapping[str, str], reading: Reading) -> None:
        self.block, self.reading = block, reading
        self.seats = {name: seat for seat, name in enumerate(sorted(self._who_played()), 1)}
        self.names = {seat: players[name.key] for name, seat in self.seats.items()}
        self._by_heading = {name.text: seat for name, seat in self.seats.items()}
        if not FEWEST_PLAYERS <= len(self.names) <= MOST_PLAYERS:
            needs = f"from {FEWEST_PLAYERS} to {MOST_PLAYERS} players, and has {len(self.names)}"
            raise BadCell(block.cell, f"the game that starts here needs {needs}.")
        if len(set(map(fold, self.names.values()))) < len(self.names):
            twice = max(self.names.values(), key=list(self.names.values()).count)
            raise BadCell(block.cell, f"this game has {twice} twice. Games can’t stand side by side.")

    def _who_played(self) -> set[Name]:
        """Leave out anyone with a dash for a whole game, or a 0 in every round while others go out."""
        block = self.block
        if block.total and not block.rounds:
            stands = block.total.label.kind == "written total"
            return {name for name, cell in block.total.scores.items() if stands or self._is_a_total(cell)}
        names = {name for line in block.lines if line.label.kind in _WHO_PLAYS for name in line.scores}
        return (
            names if block.title.is_export or len(block.rounds) < 2 else _less_the_idle(names, block.rounds)
        )

    def _is_a_total(self, cell: Cell) -> bool:
        if score_in(cell.text) != 0 or not has_digits(cell.text):
            return score_in(cell.text) not in (0, SAT_OUT)
        answers = {"absent": "They did not play", "scored": "They went out in every round"}
        said = cell.says("somebody has 0 for a whole game.")
        return self.reading.ask(Question("zeros", said, "What does that mean?", answers, [cell])) != "absent"

    def read(self, rules: Rules, when: RoughDate, note: str, blanks_went_out: bool) -> WrittenGame:
        block = self.block
        rounds = [self._round(line) for line in block.rounds]
        rounds = rounds or [WrittenRound(dict.fromkeys(self.names), out_known=False) for _ in rules.rounds]
        game = WrittenGame(rules, when.day, self.names, rounds, note, precision=when.precision)
        if block.total:
            cells = {seat: block.total.scores.get(name) for name, seat in self.seats.items()}
            written = {seat: cell for seat, cell in cells.items() if cell and score_in(cell.text) != SAT_OUT}
            game.totals = {seat: number_in(cell, HIGHEST_TOTAL) for seat, cell in written.items()}
            game.totals_stand = block.total.label.kind == "written total"
        kept = fold(block.lines[0].fact("score kept"))
        game.on_paper = game.has_gaps or kept not in (AT_THE_TABLE, BUYS_UNCOUNTED)
        game.counts_buys = kept != BUYS_UNCOUNTED
        if not block.title.is_export:
            self._blanks_for_going_out(game, blanks_went_out)
        _take_off_out_points(game)
        played = 0
        for line in block.lines:
            played += line.label.kind == "round"
            if line.label.kind in ("adjustment", "bonus", "bought", "missed", "start", "left", "seats"):
                self._beside_the_rounds(game, line, played)
        self._comings_and_goings(game)
        return game

    def called(self, text: str) -> Seat | None:
        """Return whom a cell names: by their heading, by their name, or by an initial that only they have."""
        if text in self._by_heading:
            return self._by_heading[text]
        said = fold(text)
        if said in (*NOBODY, *NOT_KNOWN):
            return None
        names = {seat: (fold(name.text), fold(self.names[seat])) for name, seat in self.seats.items()}
        found = [seat for seat in names if not {said, said.rstrip(".!")}.isdisjoint(names[seat])]
        found = found or [seat for seat in names if names[seat][1][0] == said.rstrip(".")]
        return found[0] if len(found) == 1 else None

    def all_called(self, text: str) -> set[Seat | None]:
        """Return whom a cell such as "Tie: Ann & Bob" names, with None for anyone who is no player."""
        if seat := self.called(text):
            return {seat}
        parts = re.split(r"(?i)[,&/+:]|\b(?:and|tied?)\b", text)
        return {self.called(part) for part in parts if part.strip()}

    def _named(self, cell: Cell) -> Seat | None:
        seat = self.called(cell.text)
        if seat is None and fold(cell.text) not in (*NOBODY, *NOT_KNOWN):
            raise BadCell(cell, f"{quoted(cell.text)} is not one of this game’s players.")
        return seat

    def _round(self, line: Line) -> WrittenRound:
        round = WrittenRound({})
        for name, seat in self.seats.items():
            if not (cell := line.scores.get(name)):
                continue
            score = score_in(cell.text)
            if score == SAT_OUT:
                round.sat_out.add(seat)
            elif score == UNKNOWN:
                round.hands[seat] = None
            else:
                round.hands[seat] = max(points := number_in(cell, HIGHEST_HAND), 0)
                if points < 0:
                    round.adjustments.append((seat, points, BELOW_ZERO))
        self._who_went_out(line, round)
        if cell := line.facts.get("dealer"):
            round.dealer = dealer if (dealer := self._named(cell)) in round.hands else None
        return round

    def _who_went_out(self, line: Line, round: WrittenRound) -> None:
        if not (cell := line.facts.get("went out")):
            round.zero_went_out()
            # Beside a 0, a score below zero is a bonus for something else.
            zeros = {seat for seat, hand in round.hands.items() if hand == 0}
            if len(plain := zeros - {seat for seat, _, _ in round.adjustments}) == 1:
                round.out, round.out_known = plain.pop(), True
        elif out := self._named(cell):
            if round.hands.get(out) or out in round.sat_out:
                raise BadCell(cell, f"{self.names[out]} went out in this round, and so can’t have points.")
            round.out, round.hands[out] = out, 0
        else:
            round.out_known = fold(cell.text) in NOBODY

    def _blanks_for_going_out(self, game: WrittenGame, is_the_custom: bool) -> None:
        """Take a round's only blank for its go-out, where nobody else went out and no Total denies it."""
        for line, round in zip(self.block.rounds, game.rounds, strict=False):
            if round.out or not round.out_known or "went out" in line.facts:
                continue
            blanks = [seat for seat in self.names if seat not in round.hands and seat not in round.sat_out]
            if len(blanks) > 1:
                said = (
                    "Nobody has 0, and the blanks were read as rounds missed. Write 0 for whoever went out."
                )
                self.reading.doubts.append((line.cell, said))
            elif blanks:
                seat = blanks[0]
                held = sum(each.hands.get(seat) or 0 for each in game.rounds)
                # A Total that differs is then asked about, whichever way the blank is read.
                if game.totals.get(seat) == held + max(filter(None, round.hands.values()), default=0):
                    continue
                round.out, round.hands[seat] = seat, 0
                if game.totals.get(seat) != held and not is_the_custom:
                    said = f"{self.names[seat]}’s blank was read as going out. If not, write “sat out”."
                    self.reading.doubts.append((line.cell, said))

    def _beside_the_rounds(self, game: WrittenGame, line: Line, played: int) -> None:
        round, kind = game.rounds[max(played, 1) - 1], line.label.kind
        for name, cell in line.scores.items():
            if not (seat := self.seats.get(name)):
                raise BadCell(cell, "this player has no hands in this game.")
            if kind == "adjustment" and (points := number_in(cell, HIGHEST_HAND)):
                round.adjustments.append((seat, points, line.label.words[:LONGEST_REASON]))
            elif kind == "bonus":
                _give_bonus(game.rules, round, line.label.words, seat, cell)
            elif kind == "bought" and not game.on_paper:
                round.buys[seat] = abs(number_in(cell, MOST_BUYS))
            elif kind == "missed":
                round.missed[seat] = _for_a_missed_round(round, seat, cell)
            elif kind == "start":
                game.starts[seat], game.joined[seat] = number_in(cell, HIGHEST_TOTAL), played + 1
            elif kind == "left":
                game.left[seat] = played + 1
        if kind == "seats":
            places = {self.seats[name]: number_in(cell, MOST_PLAYERS) for name, cell in line.scores.items()}
            game.names = dict(sorted(self.names.items(), key=lambda each: places.get(each[0], MOST_PLAYERS)))

    def _comings_and_goings(self, game: WrittenGame) -> None:
        """Take blanks before a player's first score for joining late, and after the last for leaving."""
        for line, round in zip(self.block.rounds, game.rounds, strict=False):
            if len(round.hands) < FEWEST_PLAYERS:
                raise BadCell(line.cell, "a round needs two players’ hands. A blank is not a 0.")
        for seat, name in game.names.items():
            there = [
                n for n, round in enumerate(game.rounds, 1) if seat in round.hands or seat in round.sat_out
            ]
            if there and there[0] > 1:
                game.joined[seat] = there[0]
                self.reading.note(f"{name} joined a game late, and is scored for the rounds missed.")
            if there and there[-1] < len(game.rounds) and seat not in game.left:
                game.left[seat] = there[-1] + 1
                self.reading.note(f"{name} left a game before the end, and has no place in it.")
            if problem := _cannot_be(game, seat, there):
                raise BadCell(self.block.cell, f"in the game that starts here, {name} {problem}.")


def _take_off_out_points(game: WrittenGame) -> None:
    """Take the rules' points for going out off each score below zero, which already has them in it."""
    for number, round in enumerate(game.rounds, 1) if game.rules.has_out_points else ():
        usual = min(game.rules.out_points_in(number), 0)
        rest = ((seat, points - usual * (seat == round.out), why) for seat, points, why in round.adjustments)
        round.adjustments = [(seat, points, why) for seat, points, why in rest if points]


def _less_the_idle(names: set[Name], rounds: list[Line]) -> set[Name]:
    """Leave out those who never hold cards, if in most rounds another has 0, less, or a blank by turns."""
    active = {name for line in rounds for name, cell in line.scores.items() if score_in(cell.text) != 0}
    if active == names:
        return names
    blanks = [active - line.scores.keys() for line in rounds]
    by_turns = len(set().union(*blanks)) > 1
    others_out = sum(
        (by_turns and len(blank) == 1) or any(numbers_of(line).get(name, 1) <= 0 for name in active)
        for line, blank in zip(rounds, blanks, strict=True)
    )
    return active if 2 * others_out > len(rounds) else names


def _cannot_be(game: WrittenGame, seat: Seat, there: list[int]) -> str:
    joined, left = game.joined.get(seat, 1), game.left.get(seat, len(game.rounds) + 1)
    if seat in game.starts and not (
        1 < joined <= len(game.rules.rounds) and joined <= min(there, default=joined)
    ):
        return "has a starting total, which is for someone who joins part-way"
    if left < joined or left <= max(there, default=0):
        return "has scores below the row that says Left"
    if game.lacks_a_hand(seat) and seat not in game.totals:
        return "has an unknown hand. Add a Total row under the game"
    return "leaves like everyone else, so nobody wins" if game.left.keys() == game.names.keys() else ""


def _for_a_missed_round(round: WrittenRound, seat: Seat, cell: Cell) -> int:
    if seat in round.hands or (points := number_in(cell, HIGHEST_HAND)) < 0:
        raise BadCell(cell, "this is for someone who missed the round above it, and can’t be below zero.")
    return points


def _give_bonus(rules: Rules, round: WrittenRound, name: str, seat: Seat, cell: Cell) -> None:
    bonus = next(bonus for bonus in rules.bonuses if fold(bonus.name) == fold(name))
    held = round.bonuses.get(bonus.name, ())
    others = as_seats(held)
    if seat not in round.hands or seat in others or (others and not bonus.several):
        raise BadCell(cell, "a bonus goes to one player of the round above it.")
    if bonus.others_times != 1 and seat != round.out:
        raise BadCell(cell, f"{quoted(bonus.name)} belongs to whoever went out.")
    round.bonuses[bonus.name] = (*others, seat) if others else seat
