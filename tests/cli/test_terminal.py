"""The QR code, read back as a terminal of either theme would paint it."""

import ctypes
import io
import re
import sys
from types import SimpleNamespace

import pytest
import segno

from scorekeeper.serving import QR_BORDER, show_qr_code

LINK = "http://192.168.100.200:8750/?code=12345678"
SQUARES = [
    [bool(dark) for dark in row] for row in segno.make(LINK, micro=False).matrix_iter(border=QR_BORDER)
]
IS_DARK = {"16": True, "231": False}


def shown(monkeypatch, encoding="utf-8", terminal=True):
    output = io.TextIOWrapper(io.BytesIO(), encoding)
    output.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stdout", output)
    show_qr_code(LINK)
    return output.buffer.getvalue().decode(encoding)


def painted(text, dark_theme):
    """Whether each half of each letter's cell is dark."""
    rows = []
    for line in text.splitlines():
        ink, ground, top, bottom = not dark_theme, dark_theme, [], []
        for layer, colour, letter in re.findall(r"\x1b\[(\d+)(?:;5;(\d+))?m|(.)", line):
            if letter:
                top.append(ink if letter in "▀█" else ground)
                bottom.append(ink if letter in "▄█" else ground)
            elif layer == "38":
                ink = IS_DARK[colour]
            else:
                ground = IS_DARK.get(colour, dark_theme)
        rows += [top, bottom]
    return rows


@pytest.mark.parametrize("dark_theme", [False, True])
def test_the_code_is_black_on_white_whatever_the_background(monkeypatch, dark_theme):
    assert painted(shown(monkeypatch), dark_theme)[: len(SQUARES)] == SQUARES
    without_blocks = painted(shown(monkeypatch, "latin-1"), dark_theme)
    assert [row[::2] for row in without_blocks[::2]] == SQUARES


def test_a_log_gets_no_colour_codes(monkeypatch):
    assert "\x1b" not in shown(monkeypatch, terminal=False)
    assert shown(monkeypatch, "cp1252", terminal=False) == ""


@pytest.mark.parametrize("agrees", [True, False])
def test_a_windows_console_gets_colours_only_once_it_has_agreed_to_them(monkeypatch, agrees):
    kernel = SimpleNamespace(GetStdHandle=lambda _: 1, SetConsoleMode=lambda _, mode: agrees and mode & 4)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(sys, "platform", "win32")
    text = shown(monkeypatch)
    assert ("\x1b" in text) == agrees
    assert painted(text, dark_theme=True)[: len(SQUARES)] == SQUARES
