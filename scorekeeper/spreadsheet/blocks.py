"""Where one game ends and the next begins."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..rummy.dates import RoughDate
from ..rummy.limits import MOST_ROUNDS
from .cells import Cell, quoted, score_in
from .lines import UNCLEAR, Line, Name, Part
from .reading import Reading
from .words import UNLABELLED, Label, contract_key

TOTALS = ("total", "written total")
TOTAL = Label("total")
UNNAMED_TOTAL = Label("total", words="without the word")
WHOLE_GAME = Label("total", words="a whole game")
A_SUM = "is the sum of what stands above it"


@dataclass
class Block:
    """The lines of one game."""

    when: RoughDate | None
    title: Part
    """The part whose titles apply to it."""
    lines: list[Line] = field(default_factory=list)
    rounds: list[Line] = field(default_factory=list)
    total: Line | None = None
    latest: RoughDate | None = None
    """The date of its latest row that has one. A game may go on past midnight."""

    @property
    def cell(self) -> Cell:
        return self.lines[0].cell

    def add(self, line: Line) -> None:
        self.lines.append(line)
        self.latest = line.when or self.latest
        if line.label.kind == "round":
            self.rounds.append(line)
            if self.total is not self.lines[0]:
                self.total = None  # It was only the sum so far.
        elif line.label.kind in TOTALS:
            self.total = line


def numbers_of(line: Line) -> dict[Name, int]:
    return {
        name: score for name, cell in line.scores.items() if isinstance(score := score_in(cell.text), int)
    }


def adds_up(line: Line, above: Iterable[Line]) -> bool:
    sums: Counter[str] = Counter()
    for each in above:
        sums.update({name.key: number for name, number in numbers_of(each).items()})
    return {name.key: n for name, n in numbers_of(line).items() if n} == {k: n for k, n in sums.items() if n}


def parted(lines: Sequence[Line], reading: Reading, may_add_up: bool = True) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        last = blocks[-1] if blocks else None
        if may_add_up and last and _is_an_unnamed_total(line, last, reading):
            line = replace(line, label=UNNAMED_TOTAL)
        if _is_skipped(line, blocks, reading):
            continue
        if line.label is UNCLEAR:
            line = replace(line, label=UNLABELLED)
        if not last or _begins_a_game(line, last, reading):
            blocks.append(_block_for(line, last))
        blocks[-1].add(line)
    return [block for block in blocks if block.rounds or (block.total and _has_players(block.total))]


def _has_players(total: Line) -> bool:
    """Return whether a row of totals is a game's. Those of a blank score sheet are all 0."""
    return total.label.kind == "written total" or any(score_in(c.text) != 0 for c in total.scores.values())


def _is_an_unnamed_total(line: Line, block: Block, reading: Reading) -> bool:
    """Return whether a row with no label is the sum of the rounds above, so far or in all."""
    if line.label not in (UNLABELLED, UNCLEAR) or block.total:
        return False
    if len(block.rounds) > MOST_ROUNDS or (line.label == UNLABELLED and len(block.rounds) < 2):
        return False
    is_elsewhere = line.part is not block.lines[-1].part or _names_another_game(line, block)
    if is_elsewhere or not adds_up(line, block.rounds):
        return False
    may_be_a_round = line.label == UNLABELLED and 0 in numbers_of(line).values()
    return not (may_be_a_round and reading.counts(line.cell, f"{A_SUM}, but may be a round"))


def _is_skipped(line: Line, blocks: list[Block], reading: Reading) -> bool:
    """Return whether to skip a row: a Total of several games, or an odd row of which the family says so."""
    if line.label is UNCLEAR:
        return not reading.counts(line.cell, "has scores, but no round")
    if line.label.kind == "total" and blocks and _is_of_the_whole_year(line, blocks[-1]):
        cell = line.facts.get("date", line.cell)
        return not reading.counts(cell, f"has {quoted(cell.text)}, which may sum up that year", cell.text)
    if line.label != TOTAL or not blocks:
        return False
    last, games = blocks[-1], games_added_up(line, map(_counted, reversed(blocks)))
    if line.part is not last.lines[-1].part:
        return bool(games) and not reading.counts(line.cell, A_SUM)
    if last.total and (line.when or line.fact("game")):
        return False  # It is a game of which only the totals are known.
    if last.total:
        return bool(games) or not reading.counts(line.cell, "is a second Total for the game above it")
    return games > 1


def _is_of_the_whole_year(line: Line, above: Block) -> bool:
    """Return whether a line gives only the year in which the game above has its day."""
    if not (line.when and above.when):
        return False
    return line.when.precision == "year" != above.when.precision and line.when.day.year == above.when.day.year


def _counted(block: Block) -> list[Line]:
    return block.rounds or [line for line in block.lines if line is block.total]


def games_added_up(total: Line, latest_first: Iterable[list[Line]]) -> int:
    """Return how many of the latest games this is the sum of, or 0."""
    room, counted = sum(numbers_of(total).values()), []
    for games, lines in enumerate(latest_first, 1):
        counted += lines
        points = sum(sum(numbers_of(line).values()) for line in lines)
        room -= points
        if room <= 0 or points <= 0:
            return games if adds_up(total, counted) else 0
    return 0


def _names_another_game(line: Line, block: Block) -> bool:
    if line.when and line.when not in (block.when, block.latest):
        return True
    return _has_another_number(line, block)


def _has_another_number(line: Line, block: Block) -> bool:
    """Return whether the line's Game cell differs from that of the block."""
    game = line.fact("game")
    return bool(game) and game.casefold() != block.lines[0].fact("game").casefold()


def _begins_a_game(line: Line, block: Block, reading: Reading) -> bool:
    label, above = line.label, block.lines[-1]
    if label == TOTAL and line.when and _ends_undated_rounds(line, block):
        block.when = line.when
        return False
    if _is_the_next_day(line, block) and _follows_on(label, block):
        return reading.begins_a_game(line.cell, "this is the next day, but the rounds follow on.")
    if label is WHOLE_GAME or _names_another_game(line, block) or _is_after_the_total(label, block):
        return True
    is_a_new_part = line.part is not above.part
    if not block.rounds or (is_a_new_part and line.part.when):
        return is_a_new_part
    if label.number and (before := block.rounds[-1].label.number):
        return label.number <= before
    if label == UNLABELLED:
        return is_a_new_part or _stands_apart(line, above, reading)
    return is_a_new_part or label == block.rounds[0].label


def _ends_undated_rounds(total: Line, block: Block) -> bool:
    is_under_them = total.part is block.lines[-1].part
    return is_under_them and not block.latest and adds_up(total, block.rounds)


def _follows_on(label: Label, block: Block) -> bool:
    """Return whether a round has the next number, or a contract that the game has not yet had."""
    if label.kind != "round" or not block.rounds:
        return False
    if label.number:
        return block.rounds[-1].label.number == label.number - 1
    had = {contract_key(line.label.words) for line in block.rounds}
    return bool(label.words) and contract_key(label.words) not in had


def _is_the_next_day(line: Line, block: Block) -> bool:
    when, latest = line.when or line.part.when, block.latest or block.when
    return bool(when and latest and (when.day - latest.day).days == 1) and not _has_another_number(
        line, block
    )


def _is_after_the_total(label: Label, block: Block) -> bool:
    """Return whether a Total has ended the game. One over the rounds, or a sum so far, has not."""
    if not block.total or label.kind not in ("round", *TOTALS):
        return False
    is_over_the_rounds = block.total.label == TOTAL and block.total is block.lines[0]
    is_so_far = _follows_on(label, block) or (block.total.label is UNNAMED_TOTAL and label != UNLABELLED)
    return label.kind != "round" or not (is_over_the_rounds or is_so_far)


def _stands_apart(line: Line, above: Line, reading: Reading) -> bool:
    """Return whether a round with no number begins a game: its date is written afresh, or after a gap."""
    if above.label != UNLABELLED:
        return False
    if line.when and not above.when:
        return True
    if line.cell.row == above.cell.row + 1 or line.part.players:
        return False
    return reading.begins_a_game(line.cell, "there is a gap above this row, and the rounds have no numbers.")


def _block_for(line: Line, last: Block | None) -> Block:
    """Start a game with its own date, or else that of a new title, or else that of the game above."""
    is_under_a_new_title = not last or line.part.titles is not last.title.titles
    title = line.part if not last or (is_under_a_new_title and line.part.titles) else last.title
    titled = line.part.when if is_under_a_new_title else None
    return Block(line.when or titled or (last.when if last else None), title)
