"""The process that makes PDFs and pictures, so that a slow or crashed one never touches the scoring."""

import atexit
import contextlib
import html
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from ..rummy import Refused
from ..rummy.words import listing

SECONDS_ALLOWED = 60
MOST_WAITING = 4
"""Each waiting document holds one of the server's threads, and some must stay free for the table."""

HOMEBREW = ("/opt/homebrew/lib", "/usr/local/lib")
"""Where Homebrew keeps its libraries, on Apple silicon and on Intel."""

_INSTALL = {
    "darwin": "run “brew install weasyprint”",
    "win32": "install MSYS2, then run “pacman -S mingw-w64-ucrt-x86_64-pango” in its shell",
}.get(sys.platform, "run “sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0”")


class CannotPrint(Refused):
    pass


class NoPango(CannotPrint):
    def __init__(self) -> None:
        super().__init__(
            f"Pictures and PDF files need Pango, which this computer lacks. To get it, {_INSTALL}."
        )


class Printer:
    def __init__(self) -> None:
        self.process: BaseProcess | None = None
        self._turn = threading.Lock()
        self._room = threading.BoundedSemaphore(MOST_WAITING)

    def pdf(self, page: str) -> bytes:
        return bytes(self._ask("pdf", page))

    def png(self, page: str) -> bytes:
        return bytes(self._ask("png", page))

    def warning_about(self, page: str) -> str:
        """Name the letters in this HTML that no font has, if there are any."""
        unusual = " ".join(sorted({letter for letter in html.unescape(page) if not letter.isascii()}))
        if missing := self._ask("missing_letters", unusual):
            return f"No font on the computer has {listing(missing[:12])}, so the PDF will show boxes instead."
        return ""

    def _ask(self, job: str, text: str) -> Any:
        if not self._room.acquire(blocking=False):
            raise CannotPrint("Several PDFs are being made already. Try again in a moment.")
        try:
            with self._turn:
                return self._exchange(job, text)
        finally:
            self._room.release()

    def _exchange(self, job: str, text: str) -> Any:
        if not (self.process and self.process.is_alive()):
            self._start()
        made = "picture" if job == "png" else "PDF"
        answer = CannotPrint(f"The {made} could not be made. Try again, or use Print instead.")
        with contextlib.suppress(EOFError, OSError):
            self._pipe.send((job, text))
            if self._pipe.poll(SECONDS_ALLOWED):
                answer = self._pipe.recv()
        if isinstance(answer, bytes | str):
            return answer
        self.stop()
        raise answer or NoPango

    def _start(self) -> None:
        self.stop()
        # Spawned, because a forked process would keep the server's port after a crash.
        context = multiprocessing.get_context("spawn")
        # WeasyPrint copies the fonts to a temporary folder, which a killed process could not clear away.
        self._folder = tempfile.mkdtemp(prefix="scorekeeper-printer-")
        self._pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs, self._folder), daemon=True)
        self.process.start()
        theirs.close()

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.join()
            self._pipe.close()
            self.process = None
            shutil.rmtree(self._folder, ignore_errors=True)


def _work(pipe: Connection, folder: str) -> None:
    tempfile.tempdir = folder
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Closing the terminal sends SIGHUP, which Windows lacks, to the server and to this process at once.
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        signal.signal(ending, lambda *_: _leave(folder))
    threading.Thread(target=_leave_with_parent, args=(folder,), daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(5)
    if sys.platform == "darwin":
        look_in_homebrew()
    with contextlib.suppress(EOFError):
        while True:
            pipe.send(_answer(*pipe.recv()))
    _leave(folder)


def look_in_homebrew() -> None:
    """Add Homebrew's libraries to the search path, which Python reads afresh each time."""
    chosen = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH") or "/usr/lib"
    os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join([chosen, *HOMEBREW])


def _answer(job: str, text: str) -> object:
    """Return what was asked for, or the error that prevented it, or None if Pango is missing."""
    try:
        with contextlib.redirect_stdout(None), contextlib.redirect_stderr(None):
            from . import press
    except OSError as error:
        # A library that will not load is the one OSError that the system gives no number.
        return error if error.errno else None
    try:
        return getattr(press, job)(text)
    except OSError as error:
        return error
    except ImportError:
        if job != "png":
            raise
        return CannotPrint(
            "The picture can’t be made without pypdfium2, which on a Mac needs macOS 13 or newer. "
            "Print the game’s sheet instead."
        )


def _leave_with_parent(folder: str) -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _leave(folder)


def _leave(folder: str) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


printer = Printer()
atexit.register(printer.stop)
