"""A sheet's blocks, as finished games: each gets its date, rules and note, and is checked by arithmetic."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from ..rummy import Refused, doubts
from ..rummy.dates import RoughDate, beside_the_date, date_in, occasion_in
from ..rummy.limits import MOST_ROUNDS
from ..rummy.moves import Seat
from ..rummy.rules import RoundRule, Rules
from ..rummy.words import capital, fold, listing, points
from ..rummy.written import WrittenGame
from ..store.games import LONGEST_NOTE
from ..store.imports import fingerprint
from ..store.past import Finished, from_sheet
from ..store.saved import tonight
from .blocks import WHOLE_GAME, Block, numbers_of
from .cells import BadCell, Cell, quoted
from .dates import Dates
from .game_rules import RuleBook
from .games import GameReader
from .lines import Line
from .reading import Question, Reading, first_few
from .words import NO, NOBODY, NOT_KNOWN, PLAYER, UNLABELLED, YES

EXTRA_ROUND = RoundRule(contract="an extra round")
_THE_SAME_ALL_GAME = ("game", "rules", "counting", "pot", "rules in full")


class Found(NamedTuple):
    cell: Cell
    game: Finished


class Checker:
    def __init__(self, players: Mapping[str, str], dates: Dates, reading: Reading) -> None:
        self.players, self.dates, self.reading = players, dates, reading
        self.book, self.today = RuleBook(reading), tonight()
        self._wrong_totals: list[tuple[Cell, doubts.WrongTotal]] = []
        self._rules_above = ""

    def games_in(self, blocks: Sequence[Block], tick: Callable[[int, int], object]) -> list[Found]:
        about = [(block, self._date_of(block), self._rules_of(block)) for block in blocks]
        self.reading.settle()
        self.book.check_choices_were_used([rules for *_, rules in about])
        games = [
            (part, when, own) for block, when, rules in about for part, own in self._fitted(block, rules)
        ]
        self.reading.settle()
        self.reading.doubts += _odd_partings([(block, rules) for block, _, rules in about])
        blanks_went_out = not any(0 in numbers_of(line).values() for block in blocks for line in block.rounds)
        found, has_odd_games = [], False
        for done, (block, when, rules) in enumerate(games, 1):
            doubts_before = len(self.reading.doubts)
            game = self._game(block, when, rules, blanks_went_out)
            is_odd = len(self.reading.doubts) > doubts_before
            has_odd_games |= is_odd
            if not (is_odd and self.reading.answer_to("trust") == "skip"):
                found.append(Found(block.cell, game))
            tick(done, len(games))
        self._ask_about_totals()
        self.reading.settle()
        self._ask_about_doubts(has_odd_games)
        self.reading.settle()
        if not found:
            raise Refused("Every game in the file looks odd, so none is left to bring in.")
        return found

    def _date_of(self, block: Block) -> RoughDate:
        return block.when or self.dates.ask(
            block.cell, "the game that starts here has no date. Any others without one will share it."
        )

    def _rules_of(self, block: Block) -> Rules:
        """Return a game's rules. A dated title names those of its own games, and any other those below it."""
        facts: dict[str, Cell] = {}
        for line in block.lines:
            for use in _THE_SAME_ALL_GAME:
                if (cell := line.facts.get(use)) and facts.setdefault(
                    use, cell
                ).text.lower() != cell.text.lower():
                    raise BadCell(cell, f"{quoted(cell.text)} differs from what is earlier in the same game.")
        titled = ""
        for title in block.title.titles:
            if named := self.book.named_in(title.text):
                titled = named
                self._rules_above = self._rules_above if title == block.title.dated else named
        return self.book.rules_for(facts, titled or self._rules_above, block.cell)

    def _fitted(self, block: Block, rules: Rules) -> Iterator[tuple[Block, Rules]]:
        """Yield the game with its rules, after asking about any rounds that are past their last."""
        length, extra = len(rules.rounds), len(block.rounds) - len(rules.rounds)
        _check_the_order(block, rules)
        if extra <= 0:
            yield block, rules
            return
        said = block.cell.says(f"this game has {len(block.rounds):,} rounds, but {rules.name} has {length}.")
        answers = {"split": f"A new game starts after every {length}", "keep": "They belong to the same game"}
        if (
            self.reading.ask(Question("extra", said, "What are the extra rounds?", answers, [block.cell]))
            != "keep"
        ):
            parts = [Block(block.when, block.title)]
            for line in block.lines:
                if line.label.kind == "round" and len(parts[-1].rounds) == length:
                    parts.append(Block(block.when, block.title))
                parts[-1].add(line)
            yield from ((part, rules) for part in parts)
        elif len(block.rounds) > MOST_ROUNDS:
            raise Refused(f"{said} No game can have more than {MOST_ROUNDS}.")
        else:
            yield block, self.book.changed(rules, rounds=rules.rounds + (EXTRA_ROUND,) * extra)

    def _game(self, block: Block, when: RoughDate, rules: Rules, blanks_went_out: bool) -> Finished:
        bonuses = [line for line in block.lines if line.label.kind == "bonus"]
        rules = self.book.with_bonuses(
            rules, ((b.label.words, c) for b in bonuses for c in b.scores.values())
        )
        reader = GameReader(block, self.players, self.reading)
        written = reader.read(rules, when, self._note_of(block), blanks_went_out)
        if not block.title.is_export:
            self._check(block, reader, written)
        game = from_sheet(written)
        winners = {result.seat for result in game.outcome.seats if result.place == 1}
        for cell, claimed in _claims(block, reader, written):
            if not claimed <= winners:
                names = listing(written.names[seat] for seat in winners)
                self.reading.doubts.append(
                    (cell, f"The sheet has another winner, but {names} scored the least.")
                )
        # From the sheet's own words, so that other answers or a player's new name change nothing.
        mark = (
            PLAYER if block.lines[0].part.players else ""
        )  # Stored fingerprints have this before a row's name.
        headings = {seat: mark + name.text for name, seat in reader.seats.items()}
        return replace(
            game, fingerprint=fingerprint(block.when.day if block.when else None, headings, game.outcome)
        )

    def _note_of(self, block: Block) -> str:
        notes = [occasion_in(block.lines[0].fact("date")), *(line.fact("note") for line in block.lines)]
        if (title := block.title.dated) and block.title.when == block.when and not title.text.isdigit():
            named = self.book.named_in(title.text)
            notes.insert(0, beside_the_date(title.text.replace(named, "", 1)) if date_in(title.text) else "")
        note = "; ".join(dict.fromkeys(filter(None, notes)))
        if len(note) > LONGEST_NOTE:
            self.reading.note(f"A game’s notes were cut to {LONGEST_NOTE} letters.")
        return note[:LONGEST_NOTE].rstrip()

    def _check(self, block: Block, reader: GameReader, written: WrittenGame) -> None:
        for odd in doubts.oddities(written, self.today):
            self.reading.doubts.append(
                (block.rounds[odd.round - 1].cell if odd.round else block.cell, odd.said)
            )
        self.reading.doubts += _odd_extra_points(block)
        if not block.total or written.totals_stand:
            return
        cells = {reader.seats.get(name): cell for name, cell in block.total.scores.items()}
        if any(number for name, number in numbers_of(block.total).items() if name not in reader.seats):
            self.reading.doubts.append((cells[None], "This total was left out, since it has no hands."))
        for wrong in list(doubts.wrong_totals(written)):
            self._wrong_totals.append((cells[wrong.seat], wrong))
            if self.reading.answer_to("totals") == "written":
                written.totals_stand = True
            else:
                written.totals[wrong.seat] = wrong.added

    def _ask_about_totals(self) -> None:
        # Going by the scores settles the totals too, unless they have an answer of their own.
        is_settled = self.reading.answer_to("trust") == "yes" and not self.reading.answer_to("totals")
        if not self._wrong_totals or is_settled:
            return
        cells, wrongs = zip(*self._wrong_totals, strict=True)
        answers = {"sums": "The totals as they add up", "written": "The totals as written"}
        if len(wrongs) == 1:
            answers = {
                "sums": f"{points(wrongs[0].added)}, as it adds up",
                "written": f"{points(wrongs[0].written)}, as written",
            }
        said = first_few([cell.says(wrong.said) for cell, wrong in self._wrong_totals])
        self.reading.ask(Question("totals", said, "Which is right?", answers, cells))

    def _ask_about_doubts(self, has_odd_games: bool) -> None:
        if self.reading.doubts:
            answers = {"yes": "Bring it in as it was read: the lowest total wins"}
            if has_odd_games:
                answers["skip"] = "Leave out the games that look odd"
            sentences = (f"{capital(cell.row_name)}: {why}" for cell, why in self.reading.doubts)
            said = first_few(list(dict.fromkeys(sentences)))
            cells = [cell for cell, _ in self.reading.doubts]
            self.reading.ask(Question("trust", said, "What should be done?", answers, cells))


def _check_the_order(block: Block, rules: Rules) -> None:
    """Refuse a game that lacks a round. Rounds count up from 1, or on from the game before."""
    if not block.rounds:
        return
    label, keys = block.rounds[0].label, [contract.key for contract in rules.contracts]
    contract = rules.read_contract(label.words[:200]).key if label.words else ""
    first = label.number or (keys.index(contract) + 1 if contract in keys else 1)
    if 1 < first <= len(rules.rounds):
        raise BadCell(
            block.rounds[0].cell,
            f"a game starts here, but with round {first}. Check its date and game, and those above.",
        )
    for due, line in enumerate(block.rounds, first):
        if line.label.number not in (None, due):
            raise BadCell(
                line.cell, f"round {line.label.number} stands where round {due} should. Is one missing?"
            )


def _odd_partings(games: list[tuple[Block, Rules]]) -> Iterator[tuple[Cell, str]]:
    """Yield each game that may be the rest of the one above: by its bare rounds, or a round typed twice."""
    for (above, rules), (block, _) in pairwise(games):
        first, second = (each.lines[0] for each in (above, block))
        is_named_apart = first.fact("game") != second.fact("game") or second.part.is_export
        days = (block.when.day - above.when.day).days if block.when and above.when else 0
        if is_named_apart or days not in (0, 1) or not (above.rounds and block.rounds):
            continue
        make_one = len(above.rounds) + len(block.rounds) == len(rules.rounds)
        is_typed_twice = len(above.lines) == 1 and numbers_of(first) == numbers_of(second)
        if is_typed_twice or (make_one and second.label == UNLABELLED):
            yield (
                block.cell,
                "A new game begins here. If it is the one above, number its rounds on from that.",
            )


def _odd_extra_points(block: Block) -> Iterator[tuple[Cell, str]]:
    """Yield what no Total bears out: a bonus that adds points, or extra points beside a whole game."""
    for line in (line for line in block.lines if line.label.kind == "adjustment"):
        numbers = numbers_of(line).values()
        if block.total and block.total.label is WHOLE_GAME and any(numbers):
            yield line.cell, "The extra points were left out, as though the game’s scores had them in."
        elif not block.total and "bonus" in fold(line.label.words) and any(n > 0 for n in numbers):
            yield line.cell, "This bonus was added to the score. To take it off, write a minus."


def _claims(block: Block, reader: GameReader, game: WrittenGame) -> Iterator[tuple[Cell, set[Seat | None]]]:
    """Yield each cell that says who won, and whom it names. Beside every round, it may be who went out."""
    said = [line.facts.get("winner") for line in block.rounds]
    named = [reader.all_called(cell.text) if cell else set() for cell in said]
    won_rounds = said[1:] and all(
        seats == {round.out} or not round.out for seats, round in zip(named, game.rounds, strict=False)
    )
    for line in block.lines:
        cell = line.facts.get("winner")
        is_a_rounds = won_rounds and line.label.kind == "round" and any(round.out for round in game.rounds)
        if cell and not is_a_rounds and fold(cell.text) not in (*NOBODY, *NOT_KNOWN):
            yield cell, reader.all_called(cell.text)
        if line.label.kind in ("winner", "place"):
            yield from _claims_of_a_row(line, reader)


def _claims_of_a_row(line: Line, reader: GameReader) -> Iterator[tuple[Cell, set[Seat | None]]]:
    if line.label.words:
        yield line.cell, reader.all_called(line.label.words)
    for name, cell in line.scores.items():
        text = fold(cell.text)
        if re.fullmatch(r"1(st)?|first", text) or (line.label.kind == "winner" and text in YES):
            yield cell, {reader.seats.get(name)}
        elif line.label.kind == "winner" and text not in NO:
            yield cell, reader.all_called(cell.text)
