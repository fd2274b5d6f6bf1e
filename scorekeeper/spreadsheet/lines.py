"""Every layout, as the same lines: each is a round or the like, with its date and each player's cell."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple, TypeVar

from ..rummy.dates import RoughDate
from ..rummy.words import capital, fold
from .cells import BadCell, Cell, Row, first_cell, has_digits, is_score, quoted, score_in
from .columns import NAMED, SCORES_BESIDE_NAMES, Column, columns_of, letters_chosen
from .dates import Dates, date_words, is_dated, joined_date
from .game_rules import RuleBook
from .reading import IGNORE, Question, Reading
from .tables import GAME_TITLE, Table
from .words import DITTO, EXTRA_POINTS, NO, UNLABELLED, YES, Label, kind_of, label_in

Key = TypeVar("Key")
_NOT_FACTS = (NAMED, IGNORE, *SCORES_BESIDE_NAMES)
_OF_FREE_TEXT = ("note", "went out", "dealer", "winner")
_TABLES = {
    "skip": "No game: skip it",
    "count": "A game of the same day as the one above",
    "dated": "A game of another day",
}
UNCLEAR = Label("unclear")
"""A row that has no round, among rows that do."""


class Name(NamedTuple):
    """A column's heading or a name down the side, which may be a player's. They sort in seat order."""

    order: int
    key: str
    text: str


@dataclass(eq=False)
class Part:
    """Rows that stand together under their titles. A game begins with each, unless its rounds run on."""

    titles: list[Cell]
    dated: Cell | None
    """The title that gives its date."""
    when: RoughDate | None
    is_export: bool
    players: int = 0
    """How many, where each has a row."""


@dataclass(slots=True)
class Line:
    cell: Cell
    part: Part
    label: Label
    when: RoughDate | None = None
    facts: dict[str, Cell] = field(default_factory=dict)
    """The cells that are not scores, by their use."""
    scores: dict[Name, Cell] = field(default_factory=dict)

    def fact(self, use: str) -> str:
        return self.facts[use].text if use in self.facts else ""


class Layouts:
    def __init__(self, tables: Sequence[Table], reading: Reading) -> None:
        self.tables, self.reading = tables, reading
        alike = defaultdict(list)
        for table in tables:
            alike[_headings(table)].append(table)
        letters = letters_chosen(tables, reading)
        self.columns = {headings: columns_of(each, letters, reading) for headings, each in alike.items()}
        self.dates = Dates((cell for table in tables for cell in self._dates_in(table)), reading)
        self.cells: dict[str, Cell] = {}
        """Where each name first stands, by its key."""

    def _dates_in(self, table: Table) -> Iterator[Cell]:
        yield from (cell for cell in (*table.titles, *table.headings.values()) if is_dated(cell.text))
        for index, column in self.columns[_headings(table)].items():
            if column.use == "date":
                yield from (row[index] for row in table.rows if index in row)

    def lines(self) -> Iterator[Line]:
        for table in self.tables:
            columns, part = self.columns[_headings(table)], self._part(table)
            rows = list(self._a_line_a_row(table, columns, part))
            has_names = any(column.use == "name" for column in columns.values())
            lines = list(self._turned(rows, columns)) if has_names else [line for line, _ in rows]
            is_blank = all(score_in(cell.text) == 0 for line in lines for cell in line.scores.values())
            if is_blank or table is self.tables[0] or self._table_counts(lines[0]):
                yield from lines

    def _table_counts(self, first: Line) -> bool:
        """Return whether a later table counts, and date it if the family says that it is of another day.

        It is asked about if it has no date, and a title other than its number or its rules.
        """
        part = first.part
        if first.when or part.when or (first.label.number or 1) > 1:
            return True
        nearest = [title for title in part.titles if title.row >= part.titles[-1].row - 1]
        if not (titles := [title for title in nearest if self._says_more(title.text)]):
            return True
        title = titles[-1]
        said = f"{capital(title.row_name)} begins a table, {quoted(title.text)}, with no date."
        answer = self.reading.ask(Question(fold(title.row_name), said, "What is it?", _TABLES, [title]))
        if answer == "dated":
            part.when = self.dates.ask_about(title, f"{quoted(title.text)} is a game of another day.")
        return answer in ("count", "dated")

    def _says_more(self, title: str) -> bool:
        """Return whether a title says more than a game's number and its rules."""
        rest = GAME_TITLE.sub("", title).replace(RuleBook(self.reading).named_in(title), "")
        return any(map(str.isalnum, rest))

    def _part(self, table: Table) -> Part:
        """Return a table's part, with its last title's date. A more exact one above must agree with it."""
        dated = when = None
        for title in (title for title in table.titles if is_dated(title.text)):
            own = self.dates.of(title)
            if not when or len(own.iso) >= len(when.iso):
                dated, when = title, own
            elif not when.iso.startswith(own.iso):
                dated, when = (
                    title,
                    self.dates.ask_about(title, f"this says {own}, but a title above says {when}."),
                )
        return Part(table.titles, dated, when, table.is_export)

    def _a_line_a_row(
        self, table: Table, columns: dict[int, Column], part: Part
    ) -> Iterator[tuple[Line, Row]]:
        names = {}
        for index, column in columns.items():
            if column.use == NAMED:
                names[index] = Name(index, column.key, column.heading.text)
                self.cells.setdefault(column.key, column.heading)
        uses = {index: column.use for index, column in columns.items() if column.use not in _NOT_FACTS}
        texts = {use: columns[index].texts for index, use in uses.items()}
        has_rounds = any(kind_of(text) in ("round", "") for text in texts.get("round", ()))
        date_above: dict[str, str] = {}
        for row in table.rows:
            line = Line(first_cell(row), part, UNCLEAR if has_rounds else UNLABELLED)
            line.facts, line.scores = _picked(row, uses), _picked(row, names)
            if has_digits(game := line.fact("game")) and is_score(game):  # 1, 01 and 1.0 are one game.
                line.facts["game"] = line.facts["game"]._replace(text=str(score_in(game)))
            if self._give_label(line, uses) and self._row_counts(line, texts.get("game", [""])[0]):
                self._give_date(line, date_above)
                yield line, row

    def _give_label(self, line: Line, uses: dict[int, str]) -> bool:
        """Label the line by its first cell or its round. Return False if it is to be skipped."""
        first, round = line.cell, line.facts.get("round")
        label = label_in(first.text) if uses.get(first.column) not in ("round", *_OF_FREE_TEXT) else None
        if label and label.kind != "round":
            line.label, line.facts = label, {use: cell for use, cell in line.facts.items() if use == "name"}
            line.scores = {name: cell for name, cell in line.scores.items() if cell != first}
            if line.facts.get("name") == first:
                del line.facts["name"]
        elif round and (label := label_in(round.text)):
            line.label = label
        elif round and EXTRA_POINTS.search(round.text):
            line.label = Label("adjustment", None, round.text)
            return self.reading.counts(
                round, f"begins {quoted(round.text)}, so it may be extra points", round.text
            )
        elif round:
            line.label = Label("round", None, round.text)
            return self.reading.counts(round, key=round.text)
        return line.label.kind != "summary"

    def _row_counts(self, line: Line, first_game: str) -> bool:
        """Ask about a row that has a word, such as "Lowest", in place of its date or its game's number."""
        for use in ("game", "year", "date") if is_score(first_game) else ("year", "date"):
            if (cell := line.facts.get(use)) and not (has_digits(cell.text) or DITTO.fullmatch(cell.text)):
                return self.reading.counts(cell, key=cell.text)
        return True

    def _give_date(self, line: Line, above: dict[str, str]) -> None:
        if cell := joined_date(line.facts, above):
            line.facts["date"], line.when = cell, self.dates.of(cell)
            if (titled := line.part.when) and titled.iso.startswith(line.when.iso):
                line.when = titled  # The title may give the day, where a column gives only the year.

    def _turned(self, rows: list[tuple[Line, Row]], columns: dict[int, Column]) -> Iterator[Line]:
        """Yield the lines of a table that has a row for each player, or for each hand."""
        scored = [column for column in columns.values() if column.use in SCORES_BESIDE_NAMES]
        for game in _games_of(self._filled_in(rows), self.reading):
            source, _ = game[0]
            # A lone Score with no round may be one hand, so its game may go on in the next rows.
            may_go_on = source.label == UNLABELLED and all(column.use == "score" for column in scored)
            part = source.part if may_go_on else replace(source.part)
            lines: dict[object, Line] = {}
            names: dict[str, Name] = {}
            for source, row in game:
                if cell := source.facts.pop("name", None):
                    key = fold(cell.text)
                    name = names.setdefault(key, Name(len(names), key, cell.text))
                    self.cells.setdefault(key, cell)
                    _name_the_ticks(source, cell)
                    for column in scored:
                        line = self._line_for(lines, part, source, column)
                        _add_score(line, name, row.get(column.heading.column))
                else:
                    cells = {Name(0, "", str(at)): cell for at, cell in row.items() if cell != source.cell}
                    lines[source.cell] = Line(source.cell, part, source.label, source.when, scores=cells)
            part.players = len(names)
            yield from sorted(lines.values(), key=_turn_in_the_game)

    def _line_for(self, lines: dict[object, Line], part: Part, source: Line, column: Column) -> Line:
        """Return the line to which a cell belongs, by its row's round or by its column's heading."""
        heading = column.heading
        key = heading.column, source.label
        if key not in lines:
            label = source.label if column.use == "score" else _label_of(column)
            is_a_game = column.use == "total" and date_words(heading.text)
            when = self.dates.of(heading) if is_a_game else source.when
            lines[key] = Line(source.cell, part, label, when, {"date": heading} if is_a_game else {})
        for use, cell in source.facts.items():
            lines[key].facts.setdefault(use, cell)
        return lines[key]

    def _filled_in(self, rows: list[tuple[Line, Row]]) -> Iterator[tuple[Line, Row]]:
        """Yield the rows that count, with the date, game and round of the row above where they have none."""
        above, since_a_total = None, list[Row]()
        for line, row in rows:
            if "name" not in line.facts and line.label.kind != "winner":
                if not self._is_a_players(line, row, since_a_total):
                    since_a_total = []
                    continue
                line.facts["name"], line.label = line.cell, UNLABELLED
            if above:
                if "game" in above.facts and line.when in (None, above.when):
                    line.facts.setdefault("game", above.facts["game"])
                line.when = line.when or above.when
                line.label = above.label if line.label is UNCLEAR else line.label
            above = line
            if (name := line.facts.get("name")) and self.reading.choices.uses.get(fold(name.text)) == IGNORE:
                self.cells.setdefault(fold(name.text), name)
                continue
            if line.label is UNLABELLED and all(cell in line.facts.values() for cell in row.values()):
                continue  # They were away, but their row may have given the date.
            since_a_total.append(row)
            yield line, row

    def _is_a_players(self, line: Line, row: Row, above: list[Row]) -> bool:
        """Ask about a row of numbers with no name, unless it is a Total that adds up. "Tot" may be a name."""
        cells = [cell for cell in row.values() if cell not in line.facts.values() and is_score(cell.text)]
        if cells and line.label.kind != "total":
            return self.reading.counts(line.cell, "has numbers, but no name", can_count=False)
        if not (above and cells) or all(_sums_its_column(cell, above) for cell in cells):
            return False
        return self.reading.counts(line.cell, "is not the sum of the rows above, so it may be a player’s")


def _sums_its_column(cell: Cell, rows: list[Row]) -> bool:
    scores = (score_in(row[cell.column].text) for row in rows if cell.column in row)
    return score_in(cell.text) == sum(score for score in scores if isinstance(score, int))


def _label_of(column: Column) -> Label:
    """Return what its heading says that a column holds, unless the family has said otherwise."""
    kind, said = "round" if column.use == "hand" else column.use, label_in(column.heading.text)
    if said and said.kind == kind:
        return said
    return Label(kind, None, column.key if kind == "round" else "")


def _picked(row: Row, wanted: dict[int, Key]) -> dict[Key, Cell]:
    return {key: row[index] for index, key in wanted.items() if index in row}


def _headings(table: Table) -> tuple[tuple[int, str], ...]:
    return tuple((index, cell.text) for index, cell in table.headings.items())


def _games_of(rows: Iterator[tuple[Line, Row]], reading: Reading) -> Iterator[list[tuple[Line, Row]]]:
    """Group the rows by date and game. Within those, a player who comes up again begins another game."""
    evenings = defaultdict(list)
    for line, row in rows:
        evenings[line.when, fold(line.fact("game"))].append((line, row))
    for evening in evenings.values():
        games = _parted(evening)
        _check_the_parting(games, reading)
        yield from games


def _parted(evening: list[tuple[Line, Row]]) -> list[list[tuple[Line, Row]]]:
    """Part an evening in which a hand comes twice: at each repeat, and where the first round comes back."""
    hands = [(line.label, fold(line.fact("name")) or line.cell) for line, _ in evening]
    if len(set(hands)) == len(hands):
        return [evening]
    games, seen = [evening[:1]], {hands[0]}
    for (line, row), hand in zip(evening[1:], hands[1:], strict=True):
        (first, _), (last, _) = games[-1][0], games[-1][-1]
        if hand in seen or (line.label != UNLABELLED and line.label == first.label != last.label):
            games.append([])
            seen.clear()
        games[-1].append((line, row))
        seen.add(hand)
    return games


def _check_the_parting(games: list[list[tuple[Line, Row]]], reading: Reading) -> None:
    """Doubt anyone who is last in one game and missing from the next, since they may belong to the next."""
    for game, following in pairwise(games):
        last = game[-1][0]
        playing_on = {fold(line.fact("name")) for line, _ in following}
        if last.label == UNLABELLED and "name" in last.facts and fold(last.fact("name")) not in playing_on:
            said = f"{last.fact('name')} was put with the game above. If that is wrong, add a Game column."
            reading.doubts.append((last.facts["name"], said))


def _name_the_ticks(line: Line, name: Cell) -> None:
    """Put a row's name in place of a tick under Winner, Went out or Dealer."""
    for use in ("winner", "went out", "dealer"):
        if fold(line.fact(use)) in YES:
            line.facts[use] = line.facts[use]._replace(text=name.text)
        elif fold(line.fact(use)) in NO:
            del line.facts[use]


def _add_score(line: Line, name: Name, cell: Cell | None) -> None:
    if cell and line.scores.setdefault(name, cell) != cell:
        raise BadCell(cell, f"{name.text} has two scores for one round.")


def _turn_in_the_game(line: Line) -> tuple[int, int]:
    kinds = ("round", "adjustment", "total")
    return kinds.index(line.label.kind) if line.label.kind in kinds else len(kinds), line.label.number or 0
