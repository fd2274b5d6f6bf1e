"""A file's bytes, as rows of cells. They are counted first, so that a refusal costs little."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime, time
from functools import lru_cache
from itertools import compress, count, pairwise
from pathlib import Path
from zipfile import ZipFile

from ..rummy import Refused
from ..rummy.dates import FIRST_YEAR, LAST_YEAR
from ..rummy.words import tidy
from .cells import Cell, Row, is_score, unescaped

NOT_A_SPREADSHEET = (
    "That file is not a spreadsheet that Scorekeeper can read. "
    "Open it in your spreadsheet program, and save it as CSV or as .xlsx without a password, "
    "or paste its cells on the Import page."
)
_SAMPLE = 50_000
Tick = Callable[[int], object]
LARGEST_FILE = 40_000_000
MOST_ROWS = 300_000
MOST_COLUMNS = 1_000
MOST_IN_A_ROW = 100
"""The most filled cells in an average row. A short sheet may have more, as when it runs sideways."""
LONGEST_LINE = 100_000
MOST_FILLED_CELLS = 2_000_000
MOST_CELLS = 10_000_000
"""This counts the empty cells between the filled ones too."""
MOST_EMPTY_IN_A_WORKBOOK = 250_000
"""A workbook stores an empty cell only if it has a border, a colour or the like."""
LIMIT = f"{LARGEST_FILE // 10**6} MB"
SPLIT_IT = "Split it into smaller files, and import them one by one."
SEPARATORS = ",;\t|"
_AS_CSV = "Save its scores as CSV."
_TOO_MANY_CELLS = (
    f"That sheet has over {MOST_FILLED_CELLS:,} filled cells, or {MOST_CELLS:,} in all. {SPLIT_IT}"
)
_LAST_ROW = 2**20
_LONGEST_XML_ROW = 1_000_000
_TIGHTEST_PACKING = 100
"""Real workbooks unpack to 5 or 20 times their size."""
_CELL_SHAPES = bytes(ord("," if chr(byte) in f"{SEPARATORS}\r\n" else "x") for byte in range(256))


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
    """Return the separator that sets most scores apart.

    A title or a ragged row would defeat `csv.Sniffer`.
    """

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
    """Return a cell's text. It is cached so that the many cells that repeat share one string."""
    # A quotation mark left open takes in all the rows below it, which must not vanish into a note.
    if "\n" in text and _holds_scores(text.split("\n")[1:]):
        raise Refused(
            f"The quotation mark before “{tidy(text)[:30]}” is not closed, and hides the rows below it. "
            "Remove it, or close it."
        )
    return unescaped(tidy(text))


def _holds_scores(lines: list[str]) -> bool:
    return any(sum(map(is_score, line.split(mark))) > 2 for line in lines for mark in SEPARATORS)


def check_text(content: bytes) -> None:
    for start in range(0, len(content) - LONGEST_LINE, LONGEST_LINE):
        stretch = content[start : start + LONGEST_LINE]
        if b"\n" not in stretch and b"\r" not in stretch:
            raise Refused(f"That file has a line of over {LONGEST_LINE:,} letters, so it is no score sheet.")
    shapes = content.translate(_CELL_SHAPES, delete=b'\0 "')
    if shapes.count(b"x,") > MOST_FILLED_CELLS or shapes.count(b",") > MOST_CELLS:
        raise Refused(_TOO_MANY_CELLS)


def check_workbook(archive: ZipFile, packed: int) -> None:
    # zipfile never unpacks more than the size that it states here.
    unpacked = sum(part.file_size for part in archive.infolist())
    if unpacked > LARGEST_FILE:
        raise Refused(f"That workbook unpacks to over the limit of {LIMIT}. {_AS_CSV}")
    empty = 0
    for part in archive.infolist():
        if b"sheetData" in (xml := archive.read(part)):
            empty += _empty_cells(xml)
            if empty > MOST_EMPTY_IN_A_WORKBOOK:
                raise Refused(f"That workbook has over {MOST_EMPTY_IN_A_WORKBOOK:,} empty cells. {_AS_CSV}")
            if _longest_row(xml) > _LONGEST_XML_ROW:
                raise Refused(f"That workbook has a row of over {MOST_COLUMNS:,} columns. {_AS_CSV}")
    if unpacked > max(_TIGHTEST_PACKING * packed, _LONGEST_XML_ROW):
        raise Refused(f"That workbook unpacks to over {_TIGHTEST_PACKING} times its size. {_AS_CSV}")


def _empty_cells(xml: bytes) -> int:
    """Count the empty cells. A value has up to three elements: its row or formula, its cell and itself."""
    elements = xml.count(b"<") - xml.count(b"</")
    return elements - 3 * (xml.count(b"v></") + xml.count(b"is></"))


def _longest_row(xml: bytes) -> int:
    ends = [0, *(match.end() for match in re.finditer(rb"row>", xml)), xml.rfind(b"sheetData")]
    return max(after - before for before, after in pairwise(ends))


def check_extent(row: int, filled_rows: int, columns: int, cells: int, filled: int) -> None:
    """Refuse a sheet as soon as the rows read so far pass a limit."""
    if columns > MOST_COLUMNS:
        raise Refused(f"Row {row} has over {MOST_COLUMNS:,} columns, which is the limit. {SPLIT_IT}")
    if filled_rows > MOST_ROWS or row > _LAST_ROW:
        raise Refused(f"That sheet has over {MOST_ROWS:,} rows, which is the limit. {SPLIT_IT}")
    if cells > MOST_CELLS:
        raise Refused(_TOO_MANY_CELLS)
    if filled > MOST_IN_A_ROW * max(filled_rows, MOST_COLUMNS):
        raise Refused(f"That sheet has hundreds of rows with over {MOST_IN_A_ROW} filled cells. {SPLIT_IT}")
