"""A table with its players down the side, turned into the lines of one with their names across the top."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from ..rummy.words import fold
from .cells import BadCell, Cell, Row, is_score, score_in
from .columns import SCORES_BESIDE_NAMES, Column
from .dates import Dates, date_words
from .lines import UNCLEAR, Line, Name, Part
from .reading import IGNORE, Reading
from .words import NO, UNLABELLED, YES, Label, label_in

Rows = list[tuple[Line, Row]]


@dataclass
class Turner:
    dates: Dates
    reading: Reading
    cells: dict[str, Cell]
    """Where each name first stands, by its key. The names that are met here are added to it."""

    def turned(self, rows: Rows, columns: dict[int, Column]) -> Iterator[Line]:
        """Yield the lines of a table that has a row for each player, or for each hand."""
        scored = [column for column in columns.values() if column.use in SCORES_BESIDE_NAMES]
        has_hands = any(column.use == "hand" for column in scored)
        for game in _games_of(self._filled_in(rows), has_hands, self.reading):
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
            yield from _in_turn(list(lines.values()))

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

    def _filled_in(self, rows: Rows) -> Iterator[tuple[Line, Row]]:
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


def _games_of(rows: Iterator[tuple[Line, Row]], has_hands: bool, reading: Reading) -> Iterator[Rows]:
    """Group the rows by date and game. Within those, a player who comes up again begins another game."""
    evenings = defaultdict(list)
    for line, row in rows:
        evenings[line.when, fold(line.fact("game"))].append((line, row))
    for evening in evenings.values():
        games = _parted(evening)
        may_have_gaps = not has_hands and evening[0][0].label == UNLABELLED
        if not (apart := _parted_at_gaps(evening, games, reading) if may_have_gaps else []):
            _check_the_parting(games, reading)
        yield from apart or games


def _parted(evening: Rows) -> list[Rows]:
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


def _parted_at_gaps(evening: Rows, games: list[Rows], reading: Reading) -> list[Rows]:
    """Return the games as empty rows part them, or none if that changes nothing or the family denies it."""
    runs = groupby(enumerate(evening), key=lambda each: each[1][0].cell.row - each[0])
    apart = [game for _, run in runs for game in _parted([each for _, each in run])]
    starts = {game[0][0].cell for game in games}
    new = [game[0][0].cell for game in apart if game[0][0].cell not in starts]
    if not new or not all(game[1:] for game in apart):
        return []
    return apart if reading.begins_a_game(new[0], "there is a gap above this row.") else []


def _check_the_parting(games: list[Rows], reading: Reading) -> None:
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


def _in_turn(lines: list[Line]) -> list[Line]:
    """Return the rounds, by their numbers if all have one, and then what follows them."""
    kinds = {"round": 0, "adjustment": 1, "total": 2}
    if all(line.label.number for line in lines if line.label.kind == "round"):
        lines = sorted(lines, key=lambda line: line.label.number or 0)
    return sorted(lines, key=lambda line: kinds.get(line.label.kind, len(kinds)))
