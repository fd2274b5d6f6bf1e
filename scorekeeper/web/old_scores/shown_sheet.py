"""The family's own sheet, as the preview draws it: its first rows, and those that are spoken of."""

from typing import NamedTuple

from wtforms import Field

from ...spreadsheet.cells import BadCell, Cell, Row, first_cell, letter, shortened
from ...spreadsheet.plan import Plan
from ...spreadsheet.reading import IGNORE, MOST_NAMED
from .import_forms import PreviewForm

FIRST_ROWS, MOST_COLUMNS, MOST_TABS = 20, 40, 30
Place = tuple[str, int, int]


class ShownCell(NamedTuple):
    text: str
    style: str
    field: Field | None
    """Chooses the use of the column or the name that this cell begins."""


class ShownTab(NamedTuple):
    name: str
    is_left_out: bool
    letters: list[str]
    rows: dict[int, list[ShownCell]]
    """By the row's number."""
    more_rows: int


def shown_tabs(plan: Plan, form: PreviewForm) -> list[ShownTab]:
    uses = plan.reading.uses
    fields = {_place(uses[key].cell): field for key, field in form.uses.items()}
    pointed_at = [cell for question, _ in form.open_questions for cell in question.cells[:MOST_NAMED]]
    pointed_at += [use.cell for use in plan.open_uses[: len(form.open_uses)]]
    pointed_at += [plan.problem.cell] if isinstance(plan.problem, BadCell) else []
    styles = {_place(use.cell): "left-out" for use in uses.values() if use.use == IGNORE}
    skipped = [each for each, field in form.other_questions if each.kind == "row" and field.data == "skip"]
    styles |= {_place(question.cells[0]): "left-out" for question in skipped}
    styles |= dict.fromkeys(map(_place, pointed_at), "marked")
    return [
        _shown_tab(name, rows, name in plan.reading.choices.tabs_left_out, fields, styles)
        for name, rows in list(plan.tabs.items())[:MOST_TABS]
        if rows
    ]


def _place(cell: Cell) -> Place:
    return cell.tab, cell.row, cell.column


def _shown_tab(
    name: str, rows: list[Row], is_left_out: bool, fields: dict[Place, Field], styles: dict[Place, str]
) -> ShownTab:
    tab = first_cell(rows[0]).tab
    spoken_of = {number for its_tab, number, _ in (*fields, *styles) if its_tab == tab}
    shown = [row for index, row in enumerate(rows) if index < FIRST_ROWS or first_cell(row).row in spoken_of]
    columns = sorted({column for row in shown for column in row})[:MOST_COLUMNS]
    drawn = {}
    for row in [] if is_left_out else shown:
        number = first_cell(row).row
        drawn[number] = [
            ShownCell(
                shortened(row[column].text) if column in row else "",
                styles.get((tab, number, column), ""),
                fields.get((tab, number, column)),
            )
            for column in columns
        ]
    return ShownTab(tab and name, is_left_out, list(map(letter, columns)), drawn, len(rows) - len(drawn))
