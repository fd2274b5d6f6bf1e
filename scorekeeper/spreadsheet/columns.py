"""Which columns are players, which say something about the game, and which are neither."""

from dataclasses import dataclass, field

from ..rummy.refusal import Refused
from ..rummy.words import fold, listing, tidy
from ..store.players import LONGEST_NAME
from .cells import Row, bad_cell, letter, quoted, score_in
from .headings import Role, marked_name, name_in, role_of
from .labels import is_round, names_rounds, stakes_in
from .lookalikes import by_column, only_rises, why_not_scores
from .reading import Reading, UnclearColumn


@dataclass
class Column:
    index: int
    heading: str
    role: Role | None = None
    player: str = ""

    @property
    def letter(self) -> str:
        return letter(self.index)

    def __str__(self) -> str:
        return f"Column {self.letter} ({quoted(self.heading)})" if self.heading else f"Column {self.letter}"


@dataclass
class Layout:
    header: Row
    columns: dict[int, Column]
    roles: dict[Role, int] = field(default_factory=dict)
    players: dict[int, str] = field(default_factory=dict)

    def cell(self, row: Row, role: Role) -> str:
        return row.cells.get(self.roles.get(role, -1), "")

    def scores(self, row: Row) -> dict[int, str]:
        return {column: text for column, text in row.cells.items() if column in self.players}

    def numbers(self, row: Row) -> dict[int, int]:
        return {c: score for c, text in self.scores(row).items() if isinstance(score := score_in(text), int)}

    def bad(self, row: Row, where: int | Role, reason: str) -> Refused:
        index = where if isinstance(where, int) else self.roles[where]
        return bad_cell(row, index, self.columns[index].heading, reason)


def columns_of(header: Row, rows: list[Row]) -> Layout:
    used = sorted({column for row in rows for column in row.cells} | set(header.cells))
    return Layout(header, {index: Column(index, header.cells.get(index, "")) for index in used})


def sort_columns(layout: Layout, rows: list[Row], reading: Reading) -> None:
    chosen = _chosen(layout, reading)
    undecided = [column for column in layout.columns.values() if column.index not in chosen]
    _give_roles(layout, undecided, rows)
    first = next(iter(layout.columns.values()))
    if "round" not in layout.roles and first in undecided and not first.role and _lists_rounds(first, rows):
        first.role, layout.roles["round"] = "round", first.index
        reading.assume(f"{first} was read as the rounds")
    for index, name in chosen.items():
        column = layout.columns[index]
        _seat(layout, column, name, reading)
        reading.assume(f"{column} was {f'given to {column.player}' if name else 'ignored'}, as you chose")
    names = {column.index: _name(column, reading) for column in undecided if not column.role}
    rounds = [row for row in rows if is_round(row, layout.roles.get("round"), layout.roles.get("note"))]
    texts = by_column(rows) | by_column(rounds)  # Some games have a Total row and nothing else.
    doubts = why_not_scores(rounds, texts, {index for index, name in (names | chosen).items() if name})
    nameless = []
    for index, name in names.items():
        column, doubt = layout.columns[index], doubts.get(index)
        trusted = marked_name(column.heading) or (fold(name) in reading.known and name_in(column.heading))
        if name and (trusted or not doubt):
            _seat(layout, column, _in_usual_case(name, layout), reading)
        elif column.heading or doubt or only_rises(texts[index]):
            reading.assume(f"{column} was ignored: {doubt or 'it is not headed by a player’s name'}")
        else:
            nameless.append(column)
    _check(layout, nameless)


def _name(column: Column, reading: Reading) -> str:
    known = "" if role_of(column.heading) else reading.known.get(fold(column.heading), "")
    return marked_name(column.heading) or name_in(column.heading) or known


def _chosen(layout: Layout, reading: Reading) -> dict[int, str]:
    chosen: dict[int, str] = {}
    for called, name in reading.choices.columns.items():
        columns = layout.columns.values()
        found = [c for c in columns if called == f"column {c.letter}"]
        found = found or [c for c in columns if c.heading and fold(c.heading) == fold(called)]
        found = found or [c for c in columns if c.letter == called.upper()]
        if not found:
            raise Refused(f"The sheet has no column called {quoted(called)}. Give its heading or its letter.")
        chosen |= {column.index: tidy(name) for column in found}
    return chosen


def _give_roles(layout: Layout, columns: list[Column], rows: list[Row]) -> None:
    claims = [(claim, column) for column in columns if (claim := role_of(column.heading))]
    for (role, _), column in sorted(claims, key=lambda pair: pair[0][1]):
        texts = {row.cells.get(column.index, "") for row in rows} - {"", column.heading}
        if fold(column.heading) == "deal" and not any(char.isdigit() for text in texts for char in text):
            role = "dealer"
        numbers = bool(texts) and all(text.isdigit() for text in texts)
        misfit = (
            (role == "pot" and any(stakes_in(text) is None for text in texts))
            or (role in ("dealer", "went out", "counting") and numbers)
            or (fold(column.heading) == "day" and all(len(t) < 3 or t.isalpha() for t in texts))
            or (fold(column.heading) == "deal" and numbers and "1" not in texts)
        )
        if role not in layout.roles and not misfit:
            column.role, layout.roles[role] = role, column.index


def _lists_rounds(column: Column, rows: list[Row]) -> bool:
    """The corner cell is often empty, or a mere "#"."""
    texts = [row.cells[column.index] for row in rows if column.index in row.cells]
    return not marked_name(column.heading) and names_rounds(texts)


def _in_usual_case(name: str, layout: Layout) -> str:
    """A header that says DATE or date tells nothing of how a name is spelt."""
    header = " ".join(layout.header.cells.values())
    return name.title() if layout.roles and (header.isupper() or header.islower()) else name


def _seat(layout: Layout, column: Column, name: str, reading: Reading) -> None:
    if name:
        column.player = layout.players[column.index] = reading.known.get(fold(name), name)


def _check(layout: Layout, nameless: list[Column]) -> None:
    if nameless:
        raise UnclearColumn(f"{nameless[0]} has scores, but no name in row {layout.header.number}.")
    for index, name in layout.players.items():
        if len(name) > LONGEST_NAME:
            raise UnclearColumn(f"{layout.columns[index]} has a name of over {LONGEST_NAME} letters.")
    if len(layout.players) < 2:
        others = [quoted(c.heading) for c in layout.columns.values() if c.heading and not c.player]
        raise UnclearColumn(
            f"The sheet needs a row for each round and a column for each player, but row "
            f"{layout.header.number} does not name two players with scores below them."
            + (f" These were not taken for players: {listing(others[:12])}." if others else "")
        )
