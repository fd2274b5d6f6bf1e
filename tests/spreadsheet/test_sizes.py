"""A file that would be slow to read, or fill the memory, is refused by what is wrong with it."""

import io
import zipfile

import pytest
from sheets import TABLE, as_workbook

from scorekeeper.rummy import Refused
from scorekeeper.spreadsheet.files import LARGEST_FILE, read_tabs


def workbook_with(rows):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(as_workbook(Scores=TABLE))) as plain,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as changed,
    ):
        for name in plain.namelist():
            changed.writestr(
                name, plain.read(name).replace(b"</row></sheetData>", b"</row>%b</sheetData>" % rows)
            )
    return packed.getvalue()


def row(cells):
    return b"<row>%b</row>" % cells


COSTLY = {
    "too large": (lambda: bytes(LARGEST_FILE + 1), "over the limit of 40 MB"),
    "too large unpacked": (lambda: workbook_with(b" " * LARGEST_FILE), "unpacks to over the limit of 40 MB"),
    "empty cells in one row": (lambda: workbook_with(row(b"<c/>" * 3_900_000)), "250,000 empty cells"),
    "empty cells in many": (lambda: workbook_with(row(b"<c/>" * 1000) * 3900), "250,000 empty cells"),
    "one endless row": (lambda: workbook_with(row(b"<c><v>1</v></c>" * 500_000)), "over 1,000 columns"),
    "one row repeated": (lambda: workbook_with(row(b"<c><v>1</v></c>" * 9) * 50_000), "100 times its size"),
    "cells far apart": (lambda: workbook_with(row(b'<c r="XFD1"/>') * 2000), "10,000,000 in all"),
    "one line": (lambda: b"1," * 19_500_000, "a line of over 100,000 letters"),
    "wide and full": (lambda: (b"1," * 999 + b"\n") * 19_500, "2,000,000 filled cells"),
    "wide and empty": (lambda: (b"," * 38_999 + b"\n") * 1000, "10,000,000 in all"),
    "wide for long": (lambda: (b"word," * 999 + b"\n") * 200, "over 100 filled cells"),
    "too wide": (lambda: (b"a long, long word," * 2000 + b"\n") * 3, "Row 1 has over 1,000 columns"),
}


@pytest.mark.parametrize("kind", COSTLY)
def test_a_costly_file_is_refused(tmp_path, kind):
    make, message = COSTLY[kind]
    (tmp_path / "sheet").write_bytes(make())
    with pytest.raises(Refused, match=message):
        read_tabs(tmp_path / "sheet", bool)


def test_a_workbook_with_a_thousand_ruled_rows_is_read(tmp_path):
    ruled = (
        b"".join(b'<c r="%c%d" s="0"/>' % (c, number) for c in range(65, 91)) for number in range(30, 1030)
    )
    (tmp_path / "sheet").write_bytes(workbook_with(b"".join(map(row, ruled))))
    assert len(read_tabs(tmp_path / "sheet", bool)["Scores"]) == len(TABLE)
