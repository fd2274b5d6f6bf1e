"""A file's bytes, as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, time
from functools import lru_cache
from itertools import islice
from pathlib import Path

from ..rummy.refusal import Refused
from ..rummy.words import tidy
from .cells import Row, is_score, unshield

LARGEST_FILE = 40_000_000
MOST_ROWS = 300_000
MOST_COLUMNS = 1_000
LIMIT = f"{LARGEST_FILE // 10**6} MB"
NOT_A_SPREADSHEET = (
    "That file is not a spreadsheet that Scorekeeper can read. "
    "Open it in your spreadsheet program, and save it as CSV or as .xlsx, without a password."
)
_SPLIT_IT = "Split it into smaller files, and import them one by one."
_EXCELS_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_EXCELS_SEPARATORS = ",;\t"
_LAST_ROW = 2**20
_MOST_CELLS = LARGEST_FILE
_SAMPLE = 50_000

Tick = Callable[[int], object]


def read_sheets(path: Path, tick: Tick) -> dict[str, list[Row]]:
    """The rows that hold anything, by the name of their sheet. `tick` is told how many have been read."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"{path.name} can’t be opened: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Refused(f"That file is over the limit of {LIMIT}. {_SPLIT_IT}")
    return _workbook(content, tick) if content.startswith(b"PK\x03\x04") else {"": _csv(content, tick)}


def _csv(content: bytes, tick: Tick) -> list[Row]:
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, it takes a short file's "Søren" for Czech or Chinese.
    decoded = from_bytes(content, cp_isolation=_EXCELS_ENCODINGS, threshold=1, preemptive_behaviour=False)
    if not decoded or "\0" in (text := str(decoded.best())) or text.startswith("%PDF"):
        raise Refused(NOT_A_SPREADSHEET)

    def table(text: str, separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)

    # Not csv.Sniffer, which a title above the header or a ragged row defeats.
    def rows_of_scores(separator: str) -> int:
        return sum(sum(map(is_score, row)) > 1 for row in table(text[:_SAMPLE], separator))

    try:
        return _rows(map(_closed, table(text, max(_EXCELS_SEPARATORS, key=rows_of_scores))), tick)
    except csv.Error:
        raise Refused(NOT_A_SPREADSHEET) from None


def _closed(cells: list[str]) -> list[str]:
    """A quotation mark left open takes in all the rows below it, which must not vanish into a note."""
    for cell in cells:
        if "\n" in cell and _holds_scores(cell.split("\n")[1:]):
            raise Refused(
                f"The quotation mark before “{tidy(cell)[:30]}” is not closed, and hides the rows below it. "
                "Remove it, or close it."
            )
    return cells


def _holds_scores(lines: list[str]) -> bool:
    return any(sum(map(is_score, line.split(mark))) > 2 for line in lines for mark in _EXCELS_SEPARATORS)


def _workbook(content: bytes, tick: Tick) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    try:
        # zipfile never unpacks more than the size that it states here.
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
                raise Refused(f"That workbook unpacks to over the limit of {LIMIT}. Save its scores as CSV.")
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # About styles it leaves out.
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            sheets = {}
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Some programs state too few rows.
                sheets[sheet.title] = _rows(sheet.iter_rows(values_only=True), tick)
            return sheets
    except Refused:
        raise
    except Exception:  # A damaged workbook raises whatever the zip or XML reader happens upon.
        raise Refused(NOT_A_SPREADSHEET) from None


def _rows(table: Iterable[Sequence[object]], tick: Tick) -> list[Row]:
    rows: list[Row] = []
    seen = 0
    for number, values in enumerate(islice(table, _LAST_ROW + 1), 1):
        cells = {
            column: text
            for column, value in enumerate(values)
            if value is not None and value != "" and (text := _text(value))
        }
        if cells:
            rows.append(Row(number, cells))
            tick(len(rows))
        seen += len(values)
        too_wide = max(cells, default=0) >= MOST_COLUMNS or seen > _MOST_CELLS
        if too_wide or len(rows) > MOST_ROWS or number > _LAST_ROW:
            raise Refused(f"That sheet is over {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns. {_SPLIT_IT}")
    return rows


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, time):
        return value.isoformat("minutes")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return _tidied(str(value))


@lru_cache(maxsize=1024)
def _tidied(text: str) -> str:
    """Most cells repeat, and so share one string."""
    return unshield(tidy(text))
