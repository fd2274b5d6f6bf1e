"""A file's bytes, as rows of cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time
from functools import lru_cache
from itertools import compress, count
from pathlib import Path

from ..rummy.dates import FIRST_YEAR, LAST_YEAR
from ..rummy.refusal import Refused
from ..rummy.words import tidy
from .cells import Cell, Row, is_score, unescaped
from .sizes import LARGEST_FILE, LIMIT, SEPARATORS, SPLIT_IT, check_extent, check_text, check_workbook

NOT_A_SPREADSHEET = (
    "That file is not a spreadsheet that Scorekeeper can read. "
    "Open it in your spreadsheet program, and save it as CSV or as .xlsx without a password, "
    "or paste its cells on the Import page."
)
_SAMPLE = 50_000

Tick = Callable[[int], object]


def read_tabs(path: Path, tick: Tick) -> dict[str, list[Row]]:
    """Return the rows that hold anything, by the name of their tab. `tick` is told how many are read."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"{path.name} can’t be opened: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Refused(f"That file is over the limit of {LIMIT}. {SPLIT_IT}")
    if content.startswith(b"PK\x03\x04"):
        return _workbook(content, tick)
    check_text(content)
    return {"": _csv(content, tick)}


def _csv(content: bytes, tick: Tick) -> list[Row]:
    import chardet

    if not (encoding := chardet.detect(content, max_bytes=LARGEST_FILE)["encoding"]):
        raise Refused(NOT_A_SPREADSHEET)
    try:
        text = content.decode(encoding)
        return _rows(_records(text, _separator(text[:_SAMPLE])), tick)
    except (csv.Error, UnicodeError):
        raise Refused(NOT_A_SPREADSHEET) from None


def _records(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _separator(sample: str) -> str:
    """The separator that sets most scores apart. A title or a ragged row would defeat `csv.Sniffer`."""

    def rows_of_scores(separator: str) -> int:
        rows = (row for row in _records(sample, separator) if len(row) > 1)
        return sum(min(sum(map(is_score, filter(None, row))), 2) for row in rows)

    return max(SEPARATORS, key=rows_of_scores)


def _workbook(content: bytes, tick: Tick) -> dict[str, list[Row]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_workbook(archive, len(content))
        from openpyxl import load_workbook

        with warnings.catch_warnings(action="ignore", category=UserWarning):  # About styles it leaves out.
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            sheets = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs state too few rows.
                texts = (
                    [_text(value, book.epoch) for value in row] for row in sheet.iter_rows(values_only=True)
                )
                sheets[sheet.title] = _rows(texts, tick, sheet.title if book.worksheets[1:] else "")
            return sheets
    except Refused:
        raise
    except Exception:  # A damaged workbook raises whatever the zip or XML reader happens upon.
        raise Refused(NOT_A_SPREADSHEET) from None


def _text(value: object, epoch: datetime) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        # A year that is typed into a date cell is kept as so many days: 1987 is in June 1905.
        days = value.toordinal() - epoch.toordinal()
        return str(days) if FIRST_YEAR <= days <= LAST_YEAR else value.isoformat()[:10]
    if isinstance(value, time):
        return value.isoformat("minutes")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).replace("\n", " ")


def _rows(grid: Iterable[list[str]], tick: Tick, tab: str = "") -> list[Row]:
    rows: list[Row] = []
    seen = filled = 0
    for number, texts in enumerate(grid, 1):
        tidied = ((column, _tidied(texts[column])) for column in compress(count(), texts))
        cells = {column: Cell(text, number, column, tab) for column, text in tidied if text}
        if cells:
            rows.append(cells)
            tick(len(rows))
        seen, filled = seen + len(texts), filled + len(cells)
        check_extent(number, len(rows), max(cells, default=0) + 1, seen, filled)
    return rows


@lru_cache(maxsize=1024)
def _tidied(text: str) -> str:
    """A cell's text. It is cached so that the many cells that repeat share one string."""
    # A quotation mark left open takes in all the rows below it, which must not vanish into a note.
    if "\n" in text and _holds_scores(text.split("\n")[1:]):
        raise Refused(
            f"The quotation mark before “{tidy(text)[:30]}” is not closed, and hides the rows below it. "
            "Remove it, or close it."
        )
    return unescaped(tidy(text))


def _holds_scores(lines: list[str]) -> bool:
    return any(sum(map(is_score, line.split(mark))) > 2 for line in lines for mark in SEPARATORS)
