"""What importing a file would do. Nothing is written until the plan is carried out."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..backups.making import back_up, backed_up
from ..rummy.refusal import Refused
from ..rummy.words import Precision, count, day, fold, listing, points
from ..store.household import Household
from ..store.imports import add_import
from ..store.past import Finished
from ..store.players import all_players
from ..store.rule_sets import all_rule_sets
from .cells import Row, letter, quoted
from .columns import Column, columns_of
from .export import is_an_export
from .files import Guessed, read_sheets
from .first_game import ScoreSheet, score_sheet
from .interpret import interpret
from .layouts import recognise
from .reading import Choices, Question, Reading, Unsettled
from .repeats import Compared, compare

Progress = Callable[[str, int, int], object]
"""Told what is being done, how much of it is done, and out of how much; 0 where that is not known."""

_MOST_SHOWN = 16
"""The most rows, and the most columns, that are shown with a question."""


class Listed(NamedTuple):
    """A game, as the preview shows it."""

    row: int
    played_on: date
    rules: str
    winners: str
    totals: str
    already_here: bool
    corrects: bool = False
    precision: Precision = "day"

    @property
    def when(self) -> str:
        return day(self.played_on, self.precision)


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
    first_game: ScoreSheet | None = None
    excerpt: list[list[str]] = field(default_factory=list)
    """The rows that the question is about, each after its number, under the columns' letters."""

    @property
    def to_add(self) -> int:
        return sum(not game.already_here and not game.corrects for game in self.games)

    @property
    def would_do(self) -> str:
        """What importing would do, as in "import 2 games and correct 1 game". Empty for nothing."""
        steps = {"import": self.to_add, "correct": self.to_correct}
        return listing(f"{step} {count(games, 'game')}" for step, games in steps.items() if games)

    @property
    def to_correct(self) -> int:
        return sum(game.corrects for game in self.games)


class Plan(NamedTuple):
    preview: Preview
    games: list[Finished]

    def carry_out(self, file_name: str, progress: Progress = lambda *_: None) -> int:
        """Store the games, and say how many were added."""
        if self.preview.problem:
            raise self.preview.problem
        return add_import(file_name, self.games, lambda done, of: progress("Saving games", done, of))

    def bring_in(self, household: Household, file_name: str, progress: Progress) -> str:
        """Carry it out, with the backups that it needs, and say what was done."""
        if corrected := self.preview.to_correct:
            # A correction takes back what an earlier import said, so its backup is kept as long.
            with backed_up(household, "correction") as backup:
                added = self.carry_out(file_name, progress)
            said = f"Corrected {count(corrected, 'game')}. {backup.way_back}"
        else:
            added, said = self.carry_out(file_name, progress), ""
        if not added and not corrected:
            return "Those games were already here. Nothing was added."
        back_up(household, "game")
        return f"Imported {count(added, 'game')}. {said}".strip() if added else said


class SheetFile:
    """A file that is read once, however many times it is planned with other choices."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._sheets: dict[str, list[Row]] | None = None
        self._latest: tuple[Choices, Plan] | None = None

    def plan_as_shown(self, choices: Choices, progress: Progress) -> Plan:
        """The latest plan, if it was for these choices and none of its players has been renamed since."""
        if self._latest and self._latest[0] == choices:
            plan = self._latest[1]
            if {player.name for player in all_players()} >= set(plan.preview.known_names):
                return plan
        return self.plan(choices, progress)

    def plan(self, choices: Choices, progress: Progress = lambda *_: None) -> Plan:
        known = {fold(player.name): player.name for player in all_players()}
        reading = Reading(choices, all_rule_sets(), known, gathers=True)
        preview, games, self._latest, header = Preview(), [], None, 0
        try:
            if self._sheets is None:
                self._sheets = read_sheets(self.path, lambda rows: progress("Reading rows", rows, 0))
            grid = recognise(self._sheets, reading)
            reading.is_export, header = is_an_export(reading.sheet[0]), grid.header.number
            layout = columns_of(grid.header, grid.rows)
            preview.columns = list(layout.columns.values())
            games = compare(
                interpret(grid.rows, layout, reading, partial(progress, "Checking games")), reading
            )
            _describe(preview, games, reading)
            if isinstance(self._sheets, Guessed):
                _note_guessed_letters(preview.new_names, reading)
        except Refused as problem:
            preview.problem = problem.with_traceback(None)  # Which would keep every row in memory.
            if isinstance(problem, Unsettled) and problem.question.rows:
                preview.excerpt = _excerpt(reading.sheet, [header, *problem.question.rows])
        preview.questions, preview.assumptions = list(reading.questions.values()), reading.assumptions
        self._latest = choices, Plan(preview, [each.game for each in games if not each.left_out])
        return self._latest[1]


def plan_import(path: Path, choices: Choices, progress: Progress = lambda *_: None) -> Plan:
    return SheetFile(path).plan(choices, progress)


def _describe(preview: Preview, games: list[Compared], reading: Reading) -> None:
    preview.games = [_listed(each) for each in games]
    preview.first_game = score_sheet(games[0].game)
    for name in sorted({name for each in games for name in each.game.names.values()}, key=fold):
        (preview.known_names if fold(name) in reading.known else preview.new_names).append(name)


def _listed(each: Compared) -> Listed:
    game = each.game
    results = sorted(game.outcome.seats, key=lambda result: result.place or len(game.names) + 1)
    totals = (f"{game.names[r.seat]} {'left' if r.total is None else points(r.total)}" for r in results)
    return Listed(
        each.read.row,
        game.played_on,
        game.rules.title,
        winners=listing(game.names[result.seat] for result in results if result.place == 1),
        totals=", ".join(totals),
        already_here=bool(each.twin) or each.left_out,
        corrects=bool(game.corrects),
        precision=game.precision,
    )


def _note_guessed_letters(names: list[str], reading: Reading) -> None:
    if odd := [quoted(name) for name in names if not name.isascii()]:
        reading.assume(
            f"The file does not say what encoding its letters are in, so {listing(odd)} may be misspelt. "
            "If so, save it again as “CSV UTF-8” or as .xlsx"
        )


def _excerpt(sheet: list[Row], numbers: list[int]) -> list[list[str]]:
    wanted = set(list(dict.fromkeys(numbers))[:_MOST_SHOWN])
    rows = [row for row in sheet if row.number in wanted]
    columns = sorted({column for row in rows for column in row.cells})[:_MOST_SHOWN]
    lines = [[str(row.number), *(quoted(row.cells.get(c, ""))[1:-1] for c in columns)] for row in rows]
    return [["Row", *map(letter, columns)], *lines]
