"""What importing a file would do. Nothing is written until the plan is carried out."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ..backups.making import back_up, backed_up
from ..history.likeness import Match, match_games
from ..rummy import Refused
from ..rummy.dates import RoughDate
from ..rummy.words import count, fold, listing, points
from ..store.household import Household
from ..store.imports import add_import
from ..store.players import known_names
from ..store.rule_sets import all_rule_sets
from .cells import Cell, Row, quoted
from .checking import Checker, Found
from .files import read_tabs
from .layouts import Layouts
from .numbers import blocks_in
from .players import seat_players
from .reading import Choices, Question, Reading, Unsettled, Use, first_few
from .tables import tables_in

Progress = Callable[[str, int, int], object]
"""Told what is being done, how much of it is done, and out of how much; 0 where that is not known."""

NO_SCORES = (
    "No scores were found. A sheet needs a row of headings, such as the players’ names, over its numbers."
)
MOST_CORRECTIONS_NAMED = 100


class Listed(NamedTuple):
    """A game, as the preview shows it."""

    cell: Cell
    when: RoughDate
    rules: str
    winners: str
    totals: str
    step: str
    """What is to be done with it: "import", "correct", or nothing if it is already here."""


@dataclass
class Plan:
    reading: Reading
    tabs: dict[str, list[Row]] = field(default_factory=dict)
    problem: Refused | None = None
    games: list[Listed] = field(default_factory=list)
    """Empty while there is a problem, or anything is still to be asked."""
    matches: list[Match] = field(default_factory=list)

    @property
    def open_uses(self) -> list[Use]:
        return [use for use in self.reading.uses.values() if use.is_open]

    def players(self, known: bool) -> list[str]:
        names = {name for match in self.matches for name in match.game.names.values()}
        return sorted((name for name in names if (fold(name) in self.reading.known) == known), key=fold)

    @property
    def would_do(self) -> str:
        """What importing would do, as in "import 2 games and correct 1 game". Empty for nothing."""
        steps = [game.step for game in self.games]
        return listing(f"{s} {count(steps.count(s), 'game')}" for s in ("import", "correct") if s in steps)

    def carry_out(self, household: Household, file_name: str, progress: Progress) -> str:
        """Store the games, with the backups that this needs, and say what was done."""
        steps = list(zip(self.matches, (game.step for game in self.games), strict=True))
        # Games that are here already go too, since each answers for one of two equal games in a file.
        new = [match.game for match, step in steps if step == "import" or not match.correction]
        corrections = [match.correction for match, step in steps if match.correction and step == "correct"]
        store = partial(add_import, file_name, new, partial(progress, "Saving games"), corrections)
        said = []
        if corrections:
            with backed_up(household, "correction") as backup:
                added = store()
            said = [f"Corrected {count(len(corrections), 'game')}. {backup.way_back}"]
        elif not (added := store()):
            return "Those games were already here. Nothing was added."
        back_up(household, "game")
        return " ".join([f"Imported {count(added, 'game')}.", *said] if added else said)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Pause the garbage collector, which would go over a large file's millions of cells again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class SheetFile:
    """A file that is read once, however many times it is planned with other choices."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._tabs: dict[str, list[Row]] = {}
        self._latest: Plan | None = None

    def plan_as_shown(self, choices: Choices, progress: Progress) -> Plan:
        """Return the latest plan, if it was for these choices and the household's players are the same."""
        latest = self._latest
        if latest and (latest.reading.choices, latest.reading.known) == (choices, known_names()):
            return latest
        return self.plan(choices, progress)

    @_without_collecting()
    def plan(self, choices: Choices, progress: Progress = lambda *_: None) -> Plan:
        self._latest = None
        plan = Plan(Reading(choices, all_rule_sets(), known_names()))
        try:
            self._tabs = self._tabs or read_tabs(self.path, lambda rows: progress("Reading rows", rows, 0))
            plan.tabs = self._tabs
            _compare(plan, _games_in(plan.tabs, plan.reading, progress))
        except Unsettled:
            pass
        except Refused as problem:
            # With a question open, the fault may lie only in the answer that was tried meanwhile.
            if not plan.reading.open and not plan.open_uses:
                plan.problem = problem.with_traceback(None)  # Which would keep every line in memory.
        self._latest = plan
        return plan


def _games_in(tabs: dict[str, list[Row]], reading: Reading, progress: Progress) -> list[Found]:
    tables = [table for tab in _wanted(tabs, reading) for table in tables_in(tab, tabs[tab], reading)]
    if not tables:
        reading.open.clear()
        raise Refused(NO_SCORES)
    layouts = Layouts(tables, reading)
    lines = list(layouts.lines())
    players = seat_players(lines, layouts.cells, reading) if lines else {}
    if not (blocks := blocks_in(lines, reading)):
        raise Refused(NO_SCORES)
    return Checker(players, layouts.dates, reading).games_in(blocks, partial(progress, "Checking games"))


def _wanted(tabs: dict[str, list[Row]], reading: Reading) -> list[str]:
    chosen = set(map(fold, reading.choices.tabs))
    if missing := chosen - set(map(fold, tabs)):
        raise Refused(
            f"There is no tab called {quoted(missing.pop())}. There are {listing(map(quoted, tabs))}."
        )
    return [
        tab
        for tab in tabs
        if (not chosen or fold(tab) in chosen) and tab not in reading.choices.tabs_left_out
    ]


def _compare(plan: Plan, found: list[Found]) -> None:
    """Set the games beside those already here, and ask about any that are nearly the same."""
    matches = match_games([each.game for each in found], plan.reading.known)
    similar = [(each.cell, match) for each, match in zip(found, matches, strict=True) if match.changes]
    answer = _ask_about_similar(similar, plan.reading) if similar else ""
    step_if_similar = {"correct": "correct", "add": "import"}.get(answer, "")
    plan.matches = matches
    for each, match in zip(found, matches, strict=True):
        step = step_if_similar if match.changes else "" if match.is_here else "import"
        plan.games.append(_listed(each.cell, match, step))


def _ask_about_similar(similar: list[tuple[Cell, Match]], reading: Reading) -> str:
    said = [f"The game in {cell.row_name} is like one already here, but {m.changes}." for cell, m in similar]
    one = len(similar) == 1
    answers = {
        "correct": f"Correct {'the game that is' if one else 'the games that are'} here",
        "add": f"Add {'another game' if one else count(len(similar), 'more game')}",
        "skip": "Keep what is here, and change nothing in it",
    }
    cells, all_said = [cell for cell, _ in similar], first_few(said, MOST_CORRECTIONS_NAMED)
    answer = reading.ask(Question("similar", all_said, "What should be done?", answers, cells))
    reading.settle()
    for _, match in similar:
        if answer == "correct" and match.refusal:
            raise Refused(match.refusal)
    return answer


def _listed(cell: Cell, match: Match, step: str) -> Listed:
    game = match.game
    results = sorted(game.outcome.seats, key=lambda result: result.place or len(game.names) + 1)
    totals = (f"{game.names[r.seat]} {'left' if r.total is None else points(r.total)}" for r in results)
    winners = listing(game.names[result.seat] for result in results if result.place == 1)
    when = RoughDate(game.played_on, game.precision)
    return Listed(cell, when, game.rules.title, winners, ", ".join(totals), step)
