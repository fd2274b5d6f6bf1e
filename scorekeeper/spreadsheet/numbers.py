"""Whether each number is a hand, a running total or a whole game, and the games that follow from that."""

from collections.abc import Sequence
from dataclasses import replace

from ..rummy.doubts import only_rise
from ..rummy.limits import MOST_ROUNDS
from ..rummy.written import TotalGoesDown, hands_from_running_totals
from .blocks import A_SUM, TOTAL, WHOLE_GAME, Block, games_added_up, numbers_of, parted
from .cells import SAT_OUT, UNKNOWN, BadCell, Cell, score_in
from .lines import UNCLEAR, Line, Name
from .reading import Question, Reading
from .words import UNLABELLED

_ASK = "What is each number?"
_MOST_GAMES_A_DAY = 3
OTHER_NUMBERS = {"running": "A running total", "games": "The total of a whole game"}
NUMBERS = {"hands": "One round’s hand"} | OTHER_NUMBERS


def blocks_in(lines: Sequence[Line], reading: Reading) -> list[Block]:
    lines = [line for line in lines if line.scores or line.label.kind == "winner"]
    if not lines or lines[0].part.is_export:
        return parted(lines, reading)
    # Parted once in a reading of its own, since the questions about rows depend on what the numbers are.
    draft = parted(lines, Reading(reading.choices, {}, {}))
    numbers = _ask_what_numbers_are(draft, reading)
    if numbers == "games":
        return parted(_as_whole_games(lines, reading), reading)
    if _has_a_game_a_row(draft):  # Some families call each round a game.
        for line in lines:
            line.facts.pop("game", None)
    blocks = parted(lines, reading, may_add_up=numbers == "hands")
    for block in blocks:
        if numbers == "running":
            _take_differences(block)
        else:
            _ask_about_the_last_row(block, reading)
    return blocks


def _has_a_game_a_row(blocks: list[Block]) -> bool:
    rows = [line for block in blocks for line in block.rounds if line.label == UNLABELLED]
    return len(rows) > 1 and 2 * sum(len(block.rounds) == 1 for block in blocks) > len(rows)


def _may_mark_absence(block: Block) -> bool:
    """Return whether it is a few bare rows, with a dash for every 0, which some players never get."""
    if len(block.rounds) > _MOST_GAMES_A_DAY or any(line.label != UNLABELLED for line in block.rounds):
        return False
    cells = [(name.key, cell.text) for line in block.rounds for name, cell in line.scores.items()]
    marks = [(key, text) for key, text in cells if score_in(text) == 0]
    return not any(text.isalnum() for _, text in marks) and len(dict(marks)) < len(dict(cells))


def _has_a_go_out(line: Line) -> bool:
    scores = (score_in(cell.text) for cell in line.scores.values())
    return "went out" in line.facts or any(score in (0, UNKNOWN) for score in scores)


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
        cell, why = rising.cell, "from here the numbers only rise."
        all_rise = all(_rises(block) for block in blocks if block.rounds[2:])
        likely = "running" if all_rise and 2 * go_outs <= len(rounds) else ""
    elif 2 * go_outs < len(rounds):
        why = "nobody goes out in most of the rows from here."
        likely = "games" if all(line.label == UNLABELLED for line in rounds) else ""
        may_be_out = go_outs or 2 * sum(len(_with_one_blank(block)) for block in blocks) > len(rounds)
        if likely and reading.choices.players and not may_be_out:
            return reading.answer_to("numbers") or likely
    elif _has_a_game_a_row(blocks) or rounds[0].label.says_game:
        why = "each row from here has a date or a game to itself."
    elif 2 * sum(map(_may_mark_absence, blocks)) > len(blocks):
        why = "a dash may mean that someone went out, or that they did not play."
    else:  # It is not asked, but the page leaves it open to change.
        reading.questions["numbers"] = Question("numbers", "", _ASK, {"": NUMBERS["hands"]} | OTHER_NUMBERS)
        return reading.answer_to("numbers") or "hands"
    answer = reading.ask(Question("numbers", cell.says(why), _ASK, NUMBERS, [cell], likely))
    return answer or ("hands" if go_outs else "games")


def _as_whole_games(lines: Sequence[Line], reading: Reading) -> list[Line]:
    """Return the lines with each row as the total of a game, less those that sum the others up."""
    last_named = max((line.cell.row for line in lines if _is_named(line)), default=0)
    kept: list[Line] = []
    for line in lines:
        if line.label.kind not in ("round", UNCLEAR.kind):
            kept.append(line)
        elif not _sums_up(line, kept, last_named, reading):
            kept.append(replace(line, label=WHOLE_GAME))
    totals = [numbers_of(line) for line in kept if line.label is WHOLE_GAME]
    if totals[2:] and only_rise(totals):
        reading.doubts.append((kept[0].cell, "The totals only rise, as though they were carried forward."))
    return kept


def _sums_up(line: Line, above: list[Line], last_named: int, reading: Reading) -> bool:
    """Return whether a row is no game. Those with no date or number among dated rows share one answer."""
    is_a_sum = games_added_up(line, ([each] for each in reversed(above))) > 1
    if not last_named:
        return is_a_sum
    if _is_named(line):
        return is_a_sum and not reading.counts(line.cell, A_SUM)
    key = "no date" if line.cell.row < last_named else ""
    return not reading.counts(line.cell, "has no date or number, so it may sum up other rows", key)


def _is_named(line: Line) -> bool:
    is_numbered = line.label.kind == "round" and line.label != UNLABELLED
    return bool(line.when or line.fact("game") or is_numbered)


def _ask_about_the_last_row(block: Block, reading: Reading) -> None:
    """Ask about a last row with no round and no go-out, which may be a wrong sum or an average."""
    if not any(map(_has_a_go_out, block.rounds)) and not _with_one_blank(block):
        return
    for line in reversed(block.rounds[2:][-MOST_ROUNDS:]):
        has_a_blank = len(line.scores) < len(block.rounds[-2].scores | block.rounds[0].scores)
        if line.label != UNLABELLED or has_a_blank or _has_a_go_out(line):
            return
        if reading.counts(line.cell, "ends a game with nobody out, so it may sum up the rounds"):
            return
        block.lines.remove(block.rounds.pop())


def _take_differences(block: Block) -> None:
    """Turn running totals into hands. Unless there is a Total, each player's last figure is theirs."""
    last: dict[Name, Cell] = {}
    for line in block.rounds:
        last |= {name: cell for name, cell in line.scores.items() if score_in(cell.text) not in (0, SAT_OUT)}
    if block.rounds and not block.total:
        known = {name: cell for name, cell in last.items() if cell.text != UNKNOWN}
        block.total = replace(block.rounds[-1], label=TOTAL, scores=known)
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
