"""Listening on the home network, and telling the household how to get in."""

import ctypes
import errno
import io
import logging
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

import click
from filelock import FileLock, Timeout
from flask import Flask
from waitress.server import create_server

from .awake import awake_during_games
from .backups.making import clear_unfinished
from .rummy import Refused
from .store.household import Household
from .web.access.addresses import EVERYWHERE, local_name, reachable_at, spaced
from .web.settings.views import LARGEST_BACKUP

THREADS = 8
MOST_CONNECTIONS = 400
"""Idle connections count too, and at the limit nobody new gets in. Windows can watch no more than 512."""
IDLE_SECONDS = 15 * 60
"""A download or an upload that pauses counts as idle, so this must outlast a tablet's doze."""
LARGEST_IN_MEMORY = 10_000_000
"""A larger upload or PDF waits in a file. With the disk full, the server then hangs up unexplained."""
# From the fixed part of the 256 colours. A terminal's theme may change the first sixteen.
BLACK, WHITE = 16, 231
QR_BORDER = 2


@contextmanager
def only_server(household: Household, port: int) -> Iterator[None]:
    """Refuse a second server on the same data, since the two would disagree about the household code."""
    lock = FileLock(household.folder / "server.lock", blocking=False)
    port_file = household.folder / "server.port"  # Windows lets nobody else read the locked file.
    try:
        lock.acquire()
    except Timeout:
        where = ""
        with suppress(OSError, ValueError):
            where = f", at http://localhost:{int(port_file.read_text())}/"
        raise Refused(
            f"Scorekeeper is already running with the games in {household.folder}{where}. "
            "Use that one, or stop it first."
        ) from None
    try:
        with suppress(OSError):  # A full disk must not stop the start.
            port_file.write_text(str(port))
        clear_unfinished(household)
        yield
    finally:
        lock.release()


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refused(
                f"Port {port} is in use. Scorekeeper may be running already: try http://localhost:{port}/ "
                f"in a browser. Otherwise choose another port, as in “serve --port {port % 65535 + 1}”."
            ) from None
        raise Refused(
            f"Scorekeeper can’t listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from None


def serve(app: Flask, listener: socket.socket, open_browser: bool, allow_sleep: bool = False) -> None:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=MOST_CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        inbuf_overflow=LARGEST_IN_MEMORY,
        outbuf_overflow=LARGEST_IN_MEMORY,
        # Above the app's own limits, so that its refusal is the one that people see.
        max_request_body_size=2 * LARGEST_BACKUP,
        trusted_proxy="127.0.0.1",
        trusted_proxy_headers="x-forwarded-proto",
    )
    here = _announce(app, listener.getsockname()[1])
    if open_browser:
        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with nullcontext() if allow_sleep else awake_during_games(app):
        server.run()


def _announce(app: Flask, port: int) -> str:
    household, host = app.extensions["household"], app.config["LISTENS_ON"]
    code = household.settings.code if app.config["ASK_FOR_CODE"] else ""
    ending = f":{port}/?code={code}" if code else f":{port}/"
    addresses = reachable_at(host)
    link = f"http://{addresses[0]}{ending}"
    click.echo(f"Scorekeeper is ready. On the tablet, scan this or open {link}\n")
    show_qr_code(link)
    if host in EVERYWHERE:
        click.echo(
            f"\nAlso at: {', '.join(f'http://{other}:{port}/' for other in [local_name(), *addresses[1:]])}"
        )
    click.echo(
        f"Household code: {spaced(code)}"
        if code
        else "No code is asked for: anyone on this network can get in."
    )
    click.echo(f"Data is kept in {household.folder}\nLeave this window open while you play. Ctrl+C stops it.")
    return f"http://localhost{ending}" if host in EVERYWHERE else link


def show_qr_code(link: str) -> None:
    import segno

    code = segno.make(link, micro=False)
    if "utf" in sys.stdout.encoding.lower():
        # Half blocks make it small enough for 24 lines. They draw the light squares, so without colours it
        # is right on a dark background.
        blocks = io.StringIO()
        code.terminal(blocks, border=QR_BORDER, compact=True)
        lines = [click.style(line, fg=WHITE, bg=BLACK) for line in blocks.getvalue().splitlines()]
        click.echo("\n".join(lines), color=_takes_colours())
    elif _takes_colours():
        for row in code.matrix_iter(border=QR_BORDER):
            click.echo("".join(click.style("  ", bg=BLACK if dark else WHITE) for dark in row), color=True)


def _takes_colours() -> bool:
    if sys.platform == "win32":
        # The older console prints colour codes as text until it is asked not to. Anything else refuses.
        standard_output, wrapping_and_codes = -11, 0b111
        kernel = ctypes.windll.kernel32
        return bool(kernel.SetConsoleMode(kernel.GetStdHandle(standard_output), wrapping_and_codes))
    return sys.stdout.isatty()
