"""Making sheets, and reading them."""

import csv
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from helpers import CASES
from openpyxl import Workbook

from scorekeeper.rummy.rules_file import preset
from scorekeeper.spreadsheet.plan import SheetFile
from scorekeeper.spreadsheet.reading import Choices

EVENING = (CASES / "evening.csv").read_text()
TABLE = list(csv.reader(EVENING.splitlines()))


def case(name):
    return (CASES / "sheets" / f"{name}.csv").read_text()


def as_csv(table, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(table)
    return text.getvalue().encode(encoding)


def as_workbook(**tabs):
    book, saved = Workbook(), io.BytesIO()
    for name, table in tabs.items():
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
    book.save(saved)
    return saved.getvalue()


def planned(sheet, rules="may-i", players="", uses=(), pot=False, **answers):
    """The plan for a file's bytes, a table, or rows parted by bars. Write row_4 for the topic "row 4"."""
    if not isinstance(sheet, bytes):
        sheet = as_csv(sheet) if isinstance(sheet, list) else sheet.replace("|", "\n").encode()
    choices = Choices(
        rules and preset(rules),
        pot=pot,
        answers={topic.replace("_", " "): answer for topic, answer in answers.items()},
        uses=dict(uses),
        players=players.split(",") if players else (),
    )
    with TemporaryDirectory() as folder:
        (path := Path(folder) / "sheet").write_bytes(sheet)
        return SheetFile(path).plan(choices)


def stopped(plan):
    """All that is said about why nothing can come in yet."""
    said = [f"Who plays? {use.cell.says(use.why)}" for use in plan.open_uses]
    said += [f"{question.said} [{topic}]" for topic, question in plan.reading.open.items()]
    return " ".join([*said, str(plan.problem or "")]).strip()


def totals(plan):
    assert plan.games, stopped(plan)
    return [game.totals for game in plan.games]


def results(plan):
    return [f"{game.when.iso} {each}" for game, each in zip(plan.games, totals(plan), strict=True)]


def games_of(plan):
    assert plan.games, stopped(plan)
    return [match.game for match in plan.matches]
