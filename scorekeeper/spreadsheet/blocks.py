"""Where one game ends and the next begins, and whether a number is a hand, a running total or a game."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..rummy.dates import RoughDate
from ..rummy.doubts import only_rise
from ..rummy.limits import MOST_ROUNDS
from ..rummy.words import fold
from ..rummy.written import TotalGoesDown, hands_from_running_totals
from .cells import UNKNOWN, BadCell, Cell, score_in
from .lines import UNCLEAR, Line, Name, Part
from .reading import Question, Reading
from .words import UNLABELLED, Label, contract_key

TOTALS = ("total", "written total")
TOTAL = Label("total")
UNNAMED_TOTAL = Label("total", words="without the word")
WHOLE_GAME = Label("total", words="a whole game")
_ASK = "What is each number?"
_A_SUM = "is the sum of what stands above it"
OTHER_NUMBERS = {"running": "A running total", "games": "The total of a whole game"}
NUMBERS = {"hands": "One round’s hand"} | OTHER_NUMBERS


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


def blocks_in(lines: Sequence[Line], reading: Reading) -> list[Block]:
    lines = [line for line in lines if line.scores or line.label.kind == "winner"]
    if not lines or lines[0].part.is_export:
        return _parted(lines, reading)
    # Parted once in a reading of its own, since the questions about rows depend on what the numbers are.
    draft = _parted(lines, Reading(reading.choices, {}, {}))
    numbers = _ask_what_numbers_are(draft, reading)
    if numbers == "games":
        return _parted(_as_whole_games(lines, reading), reading)
    if _has_a_game_a_row(draft):  # Some families call each round a game.
        for line in lines:
            line.facts.pop("game", None)
    blocks = _parted(lines, reading, may_add_up=numbers == "hands")
    for block in blocks:
        if numbers == "running":
            _take_differences(block)
        else:
            _ask_about_the_last_row(block, reading)
    return blocks


def numbers_of(line: Line) -> dict[Name, int]:
    return {
        name: score for name, cell in line.scores.items() if isinstance(score := score_in(cell.text), int)
    }


def _adds_up(line: Line, above: Iterable[Line]) -> bool:
    sums: Counter[str] = Counter()
    for each in above:
        sums.update({name.key: number for name, number in numbers_of(each).items()})
    return {name.key: n for name, n in numbers_of(line).items() if n} == {k: n for k, n in sums.items() if n}


def _parted(lines: Sequence[Line], reading: Reading, may_add_up: bool = True) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        last = blocks[-1] if blocks else None
        if may_add_up and last and _is_an_unnamed_total(line, last):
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


def _is_an_unnamed_total(line: Line, block: Block) -> bool:
    """Return whether a row with no label is the sum of the rounds above, so far or in all."""
    if line.label not in (UNLABELLED, UNCLEAR) or block.total:
        return False
    if len(block.rounds) > MOST_ROUNDS or (line.label == UNLABELLED and len(block.rounds) < 2):
        return False
    is_elsewhere = line.part is not block.lines[-1].part or _names_another_game(line, block)
    return not is_elsewhere and _adds_up(line, block.rounds)


def _is_skipped(line: Line, blocks: list[Block], reading: Reading) -> bool:
    """Return whether to skip a row: a Total of several games, or an odd row of which the family says so."""
    if line.label is UNCLEAR:
        return not reading.counts(line.cell, "has scores, but no round")
    if line.label != TOTAL or not blocks:
        return False
    last, games = blocks[-1], _games_added_up(line, map(_counted, reversed(blocks)))
    if line.part is not last.lines[-1].part:
        return bool(games) and not reading.counts(line.cell, _A_SUM)
    if last.total and (line.when or line.fact("game")):
        return False  # It is a game of which only the totals are known.
    if last.total:
        return bool(games) or not reading.counts(line.cell, "is a second Total for the game above it")
    return games > 1


def _counted(block: Block) -> list[Line]:
    return block.rounds or [line for line in block.lines if line is block.total]


def _games_added_up(total: Line, latest_first: Iterable[list[Line]]) -> int:
    """Return how many of the latest games this is the sum of, or 0."""
    room, counted = sum(numbers_of(total).values()), []
    for games, lines in enumerate(latest_first, 1):
        counted += lines
        points = sum(sum(numbers_of(line).values()) for line in lines)
        room -= points
        if room <= 0 or points <= 0:
            return games if _adds_up(total, counted) else 0
    return 0


def _names_another_game(line: Line, block: Block) -> bool:
    if line.when and line.when not in (block.when, block.latest):
        return True
    game = line.fact("game")
    return bool(game) and game.casefold() != block.lines[0].fact("game").casefold()


def _begins_a_game(line: Line, block: Block, reading: Reading) -> bool:
    label, above = line.label, block.lines[-1]
    if label == TOTAL and line.when and _ends_undated_rounds(line, block):
        block.when = line.when
        return False
    if _is_the_next_day(line, block) and _follows_on(label, block):
        return _is_new_after_a_gap(line, "this is the next day, but the rounds follow on.", reading)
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
    return not any(line.when for line in block.lines) and _adds_up(total, block.rounds)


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
    is_the_same_game = fold(line.fact("game")) in ("", fold(block.lines[0].fact("game")))
    return bool(when and latest and (when.day - latest.day).days == 1 and is_the_same_game)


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
    return _is_new_after_a_gap(
        line, "there is a gap above this row, and the rounds have no numbers.", reading
    )


def _is_new_after_a_gap(line: Line, why: str, reading: Reading) -> bool:
    answers = {"split": "A new game begins", "keep": "The same game goes on"}
    return (
        reading.ask(Question("gaps", line.cell.says(why), "What happens here?", answers, [line.cell]))
        == "split"
    )


def _block_for(line: Line, last: Block | None) -> Block:
    """Start a game with its own date, or else that of a new title, or else that of the game above."""
    is_under_a_new_title = not last or line.part.titles is not last.title.titles
    title = line.part if not last or (is_under_a_new_title and line.part.titles) else last.title
    titled = line.part.when if is_under_a_new_title else None
    return Block(line.when or titled or (last.when if last else None), title)


def _has_a_game_a_row(blocks: list[Block]) -> bool:
    rows = [line for block in blocks for line in block.rounds if line.label == UNLABELLED]
    return len(rows) > 1 and 2 * sum(len(block.rounds) == 1 for block in blocks) > len(rows)


def _has_a_go_out(line: Line) -> bool:
    return "went out" in line.facts or any(
        score_in(cell.text) in (0, UNKNOWN) for cell in line.scores.values()
    )


def _with_one_blank(block: Block) -> list[Line]:
    players = len({name for line in block.rounds for name in line.scores})
    return [line for line in block.rounds if len(line.scores) == players - 1]


def _go_outs(block: Block) -> int:
    """Count the rounds in which someone went out. A row with no round may have a blank for being away."""
    blanks = sum(line.label != UNLABELLED and not _has_a_go_out(line) for line in _with_one_blank(block))
    return blanks + sum(map(_has_a_go_out, block.rounds))


def _rises(block: Block) -> bool:
    """Return whether the numbers only rise. Two bare rows with no go-out are likelier to be whole games."""
    are_two_games = len(block.rounds) == 2 and block.rounds[0].label == UNLABELLED and not _go_outs(block)
    return only_rise([numbers_of(line) for line in block.rounds]) and not are_two_games


def _ask_what_numbers_are(blocks: list[Block], reading: Reading) -> str:
    """Return what each number is: a hand, unasked, if most rounds have a go-out and the columns fall."""
    if not (rounds := [line for block in blocks for line in block.rounds]):
        return "hands"
    cell, go_outs, likely = rounds[0].cell, sum(map(_go_outs, blocks)), ""
    if rising := next(filter(_rises, blocks), None):
        cell, why, likely = rising.cell, "from here the numbers only rise.", "running"
    elif 2 * go_outs < len(rounds):
        why = "nobody goes out in most of the rows from here."
        likely = "games" if all(line.label == UNLABELLED for line in rounds) else ""
        may_be_out = go_outs or 2 * sum(len(_with_one_blank(block)) for block in blocks) > len(rounds)
        if likely and reading.choices.players and not may_be_out:
            return reading.answer_to("numbers") or likely
    elif _has_a_game_a_row(blocks) or rounds[0].label.says_game:
        why = "each row from here has a date or a game to itself."
    else:  # It is not asked, but the page leaves it open to change.
        reading.questions["numbers"] = Question("numbers", "", _ASK, {"": NUMBERS["hands"]} | OTHER_NUMBERS)
        return reading.answer_to("numbers") or "hands"
    return reading.ask(Question("numbers", cell.says(why), _ASK, NUMBERS, [cell], likely)) or "games"


def _as_whole_games(lines: Sequence[Line], reading: Reading) -> list[Line]:
    """Return the lines with each row as the total of a game, less those that sum the others up."""
    last_named = max((line.cell.row for line in lines if _is_named(line)), default=0)
    kept: list[Line] = []
    for line in lines:
        if line.label.kind not in ("round", UNCLEAR.kind):
            kept.append(line)
        elif not _sums_up(line, kept, last_named, line is lines[-1], reading):
            kept.append(replace(line, label=WHOLE_GAME))
    totals = [numbers_of(line) for line in kept if line.label is WHOLE_GAME]
    if totals[2:] and only_rise(totals):
        reading.doubts.append((kept[0].cell, "The totals only rise, as though they were carried forward."))
    return kept


def _sums_up(line: Line, above: list[Line], last_named: int, is_last: bool, reading: Reading) -> bool:
    """Return whether a row is no game. Those with no date or number among dated rows share one answer."""
    if not last_named:
        return is_last and len(above) > 1 and _adds_up(line, above)
    if _is_named(line):
        is_a_sum = _games_added_up(line, ([each] for each in reversed(above))) > 1
        return is_a_sum and not reading.counts(line.cell, _A_SUM)
    key = "no date" if line.cell.row < last_named else ""
    return not reading.counts(line.cell, "has no date or number, so it may sum up other rows", key)


def _is_named(line: Line) -> bool:
    is_numbered = line.label.kind == "round" and line.label != UNLABELLED
    return bool(line.when or line.fact("game") or is_numbered)


def _ask_about_the_last_row(block: Block, reading: Reading) -> None:
    """Ask about a last row with no round and no go-out, which may be a wrong sum or an average."""
    while block.rounds[2:] and (line := block.rounds[-1]).label == UNLABELLED:
        has_a_blank = len(line.scores) < len(block.rounds[-2].scores | block.rounds[0].scores)
        if has_a_blank or _has_a_go_out(line) or not any(map(_has_a_go_out, block.rounds)):
            return
        if reading.counts(line.cell, "ends a game with nobody out, so it may sum up the rounds"):
            return
        block.lines.remove(block.rounds.pop())


def _take_differences(block: Block) -> None:
    for name in {name for line in block.rounds for name in line.scores}:
        lines = [line for line in block.rounds if name in numbers_of(line) or _is_unknown(line, name)]
        try:
            hands = hands_from_running_totals([numbers_of(line).get(name) for line in lines])
        except TotalGoesDown as refusal:
            raise BadCell(lines[refusal.index].scores[name], str(refusal)) from None
        for line, hand in zip(lines, hands, strict=True):
            line.scores[name] = line.scores[name]._replace(text=UNKNOWN if hand is None else str(hand))


def _is_unknown(line: Line, name: Name) -> bool:
    return name in line.scores and line.scores[name].text == UNKNOWN
