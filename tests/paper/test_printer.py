"""The process that makes PDFs: what it may read, and what happens when it fails."""

import os
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from ctypes.macholib.dyld import dyld_find
from io import BytesIO
from itertools import islice
from types import SimpleNamespace

import pytest
from helpers import stored_game, words, worked_game
from pypdf import PdfReader
from servers import Caller
from waitress.server import create_server

from scorekeeper.paper import printer as module
from scorekeeper.paper.printer import MOST_WAITING, CannotPrint, printer
from scorekeeper.serving import THREADS


def text_of(pdf):
    return PdfReader(BytesIO(pdf)).pages[0].extract_text()


def test_starting_the_app_does_not_import_weasyprint(tmp_path):
    script = f"""
import sys, pathlib, scorekeeper.cli
from scorekeeper.app import create_app, Household
create_app(Household(pathlib.Path({str(tmp_path)!r})))
print("weasyprint" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_nothing_but_our_own_files_is_read(tmp_path):
    style = tmp_path / "outside.css"
    style.write_text("p::after { content: 'leaked' }")
    pdf = printer.pdf(f'<link rel="stylesheet" href="{style.as_uri()}"><p>plain</p>')
    assert text_of(pdf) == "plain"


def test_several_at_once_each_get_their_own_pdf():
    labels = [f"page{number}" for number in range(MOST_WAITING)]
    with ThreadPoolExecutor(MOST_WAITING) as pool:
        assert [text_of(pdf) for pdf in pool.map(printer.pdf, labels)] == labels


@pytest.fixture
def laptop(app):
    """A caller of waitress, with the command's number of threads, but here where the printer can be held."""
    server = create_server(app, host="127.0.0.1", port=0, threads=THREADS)
    running = threading.Thread(target=server.run, daemon=True)
    running.start()
    yield Caller(SimpleNamespace(port=server.effective_port, code=app.extensions["household"].settings.code))
    server.task_dispatcher.shutdown()
    server.trigger.pull_trigger(server.close)
    running.join(20)


@pytest.mark.slow
def test_while_the_printer_is_busy_scoring_goes_on_and_a_crowd_is_turned_away(laptop):
    assert MOST_WAITING < THREADS
    game = f"/games/{stored_game()}"
    # Enough to take every one of the server's threads, if they were all let in.
    with ThreadPoolExecutor(THREADS) as pool, printer._turn:
        asked = [pool.submit(laptop.get, "/print.pdf?what=pocket") for _ in range(THREADS)]
        for turned_away in islice(as_completed(asked, timeout=20), THREADS - MOST_WAITING):
            assert "Several PDFs are being made" in turned_away.result()[1]
        laptop.move(game, kind="buy", round=1, seat=2)
    assert sum(each.result()[0] == 200 for each in asked) == MOST_WAITING


def test_a_crashed_printer_is_replaced():
    printer.pdf("first")
    printer.process.kill()
    printer.process.join()
    assert text_of(printer.pdf("second")) == "second"


@pytest.mark.slow
def test_a_printer_that_takes_too_long_is_replaced(monkeypatch):
    printer.stop()
    with monkeypatch.context() as patch, pytest.raises(CannotPrint, match="could not be made"):
        patch.setattr(module, "SECONDS_ALLOWED", 0)
        printer.pdf("slow")
    assert text_of(printer.pdf("again")) == "again"


def test_without_pango_the_page_says_what_to_install_and_still_shows_the_document(
    tablet, tmp_path, monkeypatch
):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    monkeypatch.syspath_prepend(tmp_path)
    printer.stop()
    page = words(tablet.get("/print"))
    assert "PDF files need Pango" in page
    assert "Print still works" in page
    assert "Your turn" in page
    assert "Download" not in page
    assert "need Pango" in words(tablet.get("/print.pdf"))
    assert "need Pango" in words(tablet.get(f"/games/{stored_game(*worked_game(1))}/result.png"))


@pytest.mark.slow
def test_without_pypdfium2_only_the_picture_is_refused(tablet, tmp_path, monkeypatch):
    (tmp_path / "pypdfium2.py").write_text("raise ModuleNotFoundError")
    monkeypatch.syspath_prepend(tmp_path)
    printer.stop()
    assert text_of(printer.pdf("fine")) == "fine"
    assert "picture can’t be made" in words(tablet.get(f"/games/{stored_game(*worked_game(1))}/result.png"))


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_the_printer_leaves_no_temporary_files(tmp_path, monkeypatch, ending):
    printer.stop()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    printer.pdf("fonts")
    assert list(tmp_path.rglob("weasyprint-*/*"))
    if ending == "kill" or sys.platform == "win32":
        printer.stop()
    else:
        printer.process.terminate()
        printer.process.join()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("fails", ["Path.write_bytes", "tempfile.mkdtemp"])
def test_with_the_disk_full_printing_says_so_and_works_again_once_there_is_room(
    tablet, tmp_path, monkeypatch, fails
):
    """WeasyPrint copies the fonts to a folder of its own. The printer's process alone finds no room."""
    (tmp_path / "sitecustomize.py").write_text(f"""
import errno, tempfile
from pathlib import Path
def no_room(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")
{fails} = no_room""")
    picture = f"/games/{stored_game(*worked_game(1))}/result.png"
    printer.stop()
    with monkeypatch.context() as patch:
        patch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
        reply = tablet.get("/print.pdf" if fails == "tempfile.mkdtemp" else picture)
    assert (reply.status_code, "disk is full" in words(reply)) == (503, True)
    assert tablet.get(picture).mimetype == "image/png"


def test_a_mac_finds_homebrews_pango_with_no_library_path_set(tmp_path, monkeypatch):
    """WeasyPrint ends by asking `ctypes`, whose search for macOS runs anywhere."""
    pango = tmp_path / "libpango-1.0.dylib"
    pango.touch()
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(module, "HOMEBREW", (str(tmp_path),))
    with pytest.raises(ValueError, match="could not be found"):
        dyld_find(pango.name)
    module.look_in_homebrew()
    assert dyld_find(pango.name) == str(pango)


def test_a_library_path_that_the_user_did_set_still_comes_first(monkeypatch):
    monkeypatch.setenv("DYLD_FALLBACK_LIBRARY_PATH", "/opt/local/lib")
    module.look_in_homebrew()
    assert os.environ["DYLD_FALLBACK_LIBRARY_PATH"].startswith("/opt/local/lib:/opt/homebrew/lib")
