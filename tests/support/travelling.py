"""A tablet whose browser keeps its cache and storage on disk, and so can be closed and started again."""

import json
import os
import signal
import socket
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import engines
from engine_screen import CONTROL_NAMED, Screen
from playwright.sync_api import Error
from screens import LANDSCAPE, launching

SYSTEM_PYTHON = "/usr/bin/python3"
PATIENCE_SECONDS = 20
STORAGE_DELAY_MS = 1500
WHAT_WAS_PLAYED = """
    SELECT games.number, status, note, players.name, total, place, net, buys,
        (SELECT group_concat(body ->> 'kind') FROM moves WHERE moves.game = games.number)
    FROM games JOIN seats ON seats.game = games.number JOIN players ON players.id = seats.player
    LEFT JOIN seat_results ON seat_results.game = games.number AND seat_results.seat = seats.seat
    ORDER BY games.number, seats.seat"""


def stored(folder, query=WHAT_WAS_PLAYED):
    with closing(sqlite3.connect(folder / "scorekeeper.db")) as file:
        return file.execute(query).fetchall()


class Tablet:
    """Subclasses have `start`, `close`, `go` and `run`."""

    def __init__(self, folder, port):
        self.folder, self.port, self.running = folder, port, ExitStack()

    def close(self):
        self.running.close()

    def restart(self):
        self.close()
        self.start()

    def open(self, path):
        self.go(f"http://kitchen.test:{self.port}{path}")

    def let_in(self, server):
        """Makes an old icon too."""
        for path in (f"/?code={server.code}", "/tablet"):
            self.open(path)
            self.expect("New game")

    def words(self):
        return " ".join((self.run("return document.body?.innerText") or "").split())

    def until(self, holds, otherwise):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := holds()):
            assert time.monotonic() < deadline, f"{otherwise}: {self.words()}"
            time.sleep(0.02)
        return found

    def expect(self, words):
        self.until(lambda: words in self.words(), f"“{words}” did not show")

    def use(self, selector, name, script):
        """Runs a script on the control of this name, once there is one."""
        find = f"const control = (function () {{ {CONTROL_NAMED} }})(...{json.dumps([selector, name])});"
        whole = f"{find} if (!control) return false; {script}"
        return self.until(lambda: self.run(whole), f"“{name}” was not within reach")

    def tap(self, *names):
        for name in names:
            self.use("button, a, summary, input", name, "control.click(); return true")

    def fill(self, name, text):
        tell = "control.dispatchEvent(new Event('input', { bubbles: true }))"
        self.use("input, textarea", name, f"control.value = {json.dumps(text)}; {tell}; return true")

    enter_round = Screen.enter_round


class Chromium(Tablet):
    def __init__(self, folder, port, browser):
        super().__init__(folder, port)
        self.browser_type, self.faults = browser.browser_type, []

    def start(self):
        options = launching() | {"viewport": LANDSCAPE, "has_touch": True}
        context = self.running.enter_context(
            self.browser_type.launch_persistent_context(self.folder, **options)
        )
        context.on("weberror", lambda fault: self.faults.append(fault.error.message))
        self.page = context.pages[0]

    def kill(self):
        """Ends the browser without warning, once what it has stored has had time to reach the disk."""
        self.page.wait_for_timeout(STORAGE_DELAY_MS)
        session = self.page.context.browser.new_browser_cdp_session()
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        os.kill(next(each["id"] for each in processes if each["type"] == "browser"), signal.SIGKILL)
        with suppress(Error):
            self.close()

    def go(self, address):
        self.page.goto(address, wait_until="commit")

    def run(self, script):
        with suppress(Error):  # The page is giving way to another.
            return self.page.evaluate(f"() => {{ {script} }}")
        return None


class WebKit(Tablet):
    faults = ()

    @staticmethod
    def is_installed():
        check = "import gi; gi.require_version('WebKit2', '4.1')"
        with suppress(OSError):
            return not subprocess.run([SYSTEM_PYTHON, "-c", check], capture_output=True).returncode
        return False

    def start(self):
        self.folder.mkdir(exist_ok=True)
        env = engines.apart(self.folder) | {"DISPLAY": self.running.enter_context(engines.virtual_screen())}
        command = [SYSTEM_PYTHON, Path(__file__).with_name("webkit_view.py"), self.folder, str(self.port)]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.view = self.running.enter_context(subprocess.Popen(command, **pipes, env=env, text=True))

    def _order(self, **order):
        print(json.dumps(order), file=self.view.stdin, flush=True)
        return json.loads(self.view.stdout.readline())

    def go(self, address):
        self.run("document.body.remove()")  # Or the old page might pass for the new one.
        self._order(open=address)

    def run(self, script):
        return self._order(run=f"(() => {{ {script} }})() ?? null")


@contextmanager
def never_answering(port):
    """A laptop that has dozed off with its port open."""
    with socket.create_server(("127.0.0.1", port), backlog=500):
        yield
