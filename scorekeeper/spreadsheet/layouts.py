"""Tables, as lines: each row gets its label and its date, and names down the side are turned."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from .cells import Cell, Row, first_cell, has_digits, is_score, quoted, score_in
from .columns import NAMED, SCORES_BESIDE_NAMES, Column, columns_of, letters_chosen
from .dates import Dates, is_dated, joined_date
from .game_rules import RuleBook
from .lines import UNCLEAR, Line, Name, Part
from .reading import IGNORE, Reading
from .tables import GAME_TITLE, Table
from .turning import Turner
from .words import DITTO, UNLABELLED, Label, kind_of, label_in

Key = TypeVar("Key")
_NOT_FACTS = (NAMED, IGNORE, *SCORES_BESIDE_NAMES)
_OF_FREE_TEXT = ("note", "went out", "dealer", "winner")
_NO_ROUNDS = "begins a table without rounds, so it may only sum up the other games"
_ROWS = {"count": "A round", "extra": "Points to add or take off", "skip": "Neither: skip it"}
_TABLES = {
    "skip": "No game: skip it",
    "count": "A game of the same day as the one above",
    "dated": "A game of another day",
}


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
        """Yield the lines of the tables that are games."""
        turner, tables = Turner(self.dates, self.reading, self.cells), []
        for table in self.tables:
            columns, part = self.columns[_headings(table)], self._part(table)
            rows = list(self._a_line_a_row(table, columns, part))
            has_names = any(column.use == "name" for column in columns.values())
            lines = list(turner.turned(rows, columns)) if has_names else [line for line, _ in rows]
            cells = (cell for line in lines for cell in line.scores.values())
            if any(table.is_export or score_in(cell.text) != 0 for cell in cells):  # Or it is a blank sheet.
                tables.append((table, lines))
        with_rounds = {_headings(table) for table, lines in tables if _has_rounds(lines)}
        for table, lines in tables:
            if table is not self.tables[0] and (title := self._undated_title(lines[0])):
                counts = self._ask_about_the_table(title, lines[0].part)
            else:
                is_like_the_rest = not with_rounds or _headings(table) in with_rounds
                counts = is_like_the_rest or self.reading.counts(lines[0].cell, _NO_ROUNDS)
            yield from lines if counts else ()

    def _undated_title(self, first: Line) -> Cell | None:
        """Return the title of a table that has no date, if it is more than a game's number and rules."""
        titles = first.part.titles
        if first.when or first.part.when or (first.label.number or 1) > 1:
            return None
        nearest = (title for title in reversed(titles) if title.row >= titles[-1].row - 1)
        return next((title for title in nearest if self._says_more(title.text)), None)

    def _ask_about_the_table(self, title: Cell, part: Part) -> bool:
        """Return whether an undated table counts, and date it if it is said to be of another day."""
        why = f"begins a table, {quoted(title.text)}, with no date"
        answer = self.reading.ask_about_row(title, "What is it?", _TABLES, why)
        if answer == "dated":
            part.when = self.dates.ask_about(title, f"{quoted(title.text)} is a game of another day.")
        return answer in ("count", "dated")

    def _says_more(self, title: str) -> bool:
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
                why = f"this says {own}, but a title above says {when}."
                dated, when = title, self.dates.ask_about(title, why)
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
        skipped: Cell | None = None
        for row in table.rows:
            if skipped and first_cell(row).column > skipped.column:
                continue  # "Average" is written once, before the first of the players.
            line = Line(first_cell(row), part, UNCLEAR if has_rounds else UNLABELLED)
            line.facts, line.scores = _picked(row, uses), _picked(row, names)
            if (game := score_in(line.fact("game"))) and str(game) != line.fact("game"):  # 01 is game 1.
                line.facts["game"] = line.facts["game"]._replace(text=str(game))
            if self._give_label(line, uses) and self._row_counts(line, texts.get("game", [""])[0]):
                self._give_date(line, date_above)
                skipped = None
                yield line, row
            else:
                is_before_a_name = line.facts.get("name", line.cell) != line.cell
                skipped = line.cell if is_before_a_name and not has_digits(line.cell.text) else None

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
        elif round:
            answer = self.reading.ask_about_row(round, "What is it, and any like it?", _ROWS, key=round.text)
            line.label = Label("adjustment" if answer == "extra" else "round", None, round.text)
            return answer in ("count", "extra")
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


def _has_rounds(lines: list[Line]) -> bool:
    """Return whether any line names its round, or several bare ones have someone going out."""
    rounds = [line for line in lines if line.label.kind == "round"]
    if any(line.label != UNLABELLED for line in rounds):
        return True
    return sum(any(score_in(cell.text) == 0 for cell in line.scores.values()) for line in rounds) > 1


def _picked(row: Row, wanted: dict[int, Key]) -> dict[Key, Cell]:
    return {key: row[index] for index, key in wanted.items() if index in row}


def _headings(table: Table) -> tuple[tuple[int, str], ...]:
    return tuple((index, cell.text) for index, cell in table.headings.items())
