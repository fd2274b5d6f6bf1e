"""From a family's file to the games in it. Nothing is written until the plan is carried out."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..rummy.refusal import Refused
from ..rummy.words import count, fold, listing, points
from ..store.imports import add_import, already_here, fingerprint
from ..store.past import Finished, from_sheet
from ..store.players import all_players
from ..store.rule_sets import all_rule_sets
from .blocks import Block, split_games
from .cells import Row, quoted
from .columns import Column, Layout, columns_of, sort_columns
from .dates import date_for_undated
from .files import read_sheets
from .game_rules import RuleBook
from .games import GameReader
from .headings import find_header
from .reading import Choices, Question, Reading
from .running import read_running_totals
from .totals import check_totals, drop_grand_total

Progress = Callable[[str, int, int], object]
"""Told what is being done, how much of it is done, and out of how much; 0 where that is not known."""

LONG_WAIT_TO_GO_OUT = 30
NO_HEADER = (
    "No scores were found in that file. It needs a row with the players’ names, "
    "and under it a row for each round."
)


class Listed(NamedTuple):
    """A game, as the preview shows it."""

    row: int
    played_on: date
    rules: str
    winners: str
    totals: str
    already_here: bool


@dataclass
class Preview:
    problem: Refused | None = None
    """Why reading stopped. The columns and questions met until then are here, to help settle it."""
    columns: list[Column] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    games: list[Listed] = field(default_factory=list)
    known_names: list[str] = field(default_factory=list)
    new_names: list[str] = field(default_factory=list)

    @property
    def to_add(self) -> int:
        return sum(not game.already_here for game in self.games)


class Plan(NamedTuple):
    preview: Preview
    games: list[Finished]

    def carry_out(self, file_name: str, progress: Progress = lambda *_: None) -> int:
        """How many games were added."""
        if self.preview.problem:
            raise self.preview.problem
        return add_import(file_name, self.games, lambda done, of: progress("Saving games", done, of))


def plan_import(path: Path, choices: Choices, progress: Progress = lambda *_: None) -> Plan:
    reading = Reading(choices, all_rule_sets(), {fold(player.name): player.name for player in all_players()})
    preview, games = Preview(), []
    try:
        header, rows = _table(read_sheets(path, lambda rows: progress("Reading rows", rows, 0)), reading)
        layout = columns_of(header, rows)
        preview.columns = list(layout.columns.values())
        sort_columns(layout, rows, reading)
        games = _games(_blocks(rows, layout, reading), layout, reading, progress)
        _describe(preview, games, reading)
    except Refused as problem:
        preview.problem = problem.with_traceback(None)  # Which would keep every row in memory.
    preview.questions, preview.assumptions = list(reading.questions.values()), reading.assumptions
    return Plan(preview, [game for _, game in games])


def _table(sheets: dict[str, list[Row]], reading: Reading) -> tuple[Row, list[Row]]:
    headers = {name: at for name, rows in sheets.items() if (at := find_header(rows)) is not None}
    if not headers:
        raise Refused(NO_HEADER)
    name = next(iter(headers))
    if len(headers) > 1:
        cause = f"More than one sheet may hold scores: {listing(map(quoted, headers))}."
        name = reading.ask(
            Question("sheet", cause, "Which is to come in now?", {each: each for each in headers})
        )
    if sum(map(bool, sheets.values())) > 1:
        reading.assume(f"Only the sheet {quoted(name)} was read")
    rows, at = sheets[name], headers[name]
    if at:
        reading.assume("What stands above the players’ names was skipped", *(row.number for row in rows[:at]))
    return rows[at], rows[at + 1 :]


def _blocks(rows: list[Row], layout: Layout, reading: Reading) -> list[Block]:
    blocks = [block for block in split_games(rows, layout, reading) if block.rounds or block.total]
    if not blocks:
        raise Refused(NO_HEADER)
    drop_grand_total(blocks, layout, reading)
    blocks = [block for block in blocks if block.rounds or block.total]
    read_running_totals(blocks, layout, reading)
    return blocks


def _games(
    blocks: list[Block], layout: Layout, reading: Reading, progress: Progress
) -> list[tuple[int, Finished]]:
    book, reader = RuleBook(layout, reading), GameReader(blocks, layout, reading)
    games, written_date = [], None
    for done, whole in enumerate(blocks, 1):
        if written_date and not whole.played_on:
            reading.assume("A game without a date was given that of the game above it", whole.start)
        written_date = whole.played_on or written_date
        for block, rules in book.games_in(whole):
            written = reader.read(block, rules, written_date or date_for_undated(block.start, reading))
            check_totals(written, block, layout, reading)
            game = from_sheet(written)
            # From the sheet's own words, so that other answers or a player's new name change nothing.
            headings = {seat: layout.columns[seat].heading for seat in game.names}
            mark = fingerprint(written_date, headings, game.outcome)
            games.append((block.start, replace(game, fingerprint=mark)))
        progress("Checking games", done, len(blocks))
    book.check_choices_were_used()
    return games


def _describe(preview: Preview, games: list[tuple[int, Finished]], reading: Reading) -> None:
    hands: Counter[str] = Counter()
    zeros: Counter[str] = Counter()
    for (row, game), here in zip(games, already_here([game for _, game in games]), strict=True):
        results = sorted(game.outcome.seats, key=lambda result: result.place or len(game.names) + 1)
        winners = listing(game.names[result.seat] for result in results if result.place == 1)
        totals = (f"{game.names[r.seat]} {'left' if r.total is None else points(r.total)}" for r in results)
        preview.games.append(Listed(row, game.played_on, game.rules.title, winners, ", ".join(totals), here))
        hands.update(dict.fromkeys(game.names.values(), 0))
        hands.update(game.names[seat] for _, seat, _ in game.outcome.hands)
        zeros.update(game.names[seat] for _, seat, hand in game.outcome.hands if not hand)
    for name in sorted(hands, key=fold):
        known = fold(name) in reading.known
        (preview.known_names if known else preview.new_names).append(name)
        if not known and zeros and not zeros[name] and hands[name] >= LONG_WAIT_TO_GO_OUT:
            reading.assume(
                f"{name} was taken for a player, but never went out in {count(hands[name], 'round')}"
            )
