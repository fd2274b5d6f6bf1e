"""Starting the two servers, and timing requests to them."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

from helpers import RUNS
from tablets import as_json, copy_of, new_copy, round_of, waiting

from scorekeeper.rummy.moves import new_id

SIX = ["Ann", "Bob", "Cy", "Di", "Grandma Jo", "Ed"]


class Client:
    """One kept-alive connection, as a browser has."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self.body, self.latest, self.copies = b"", {}, {}

    def time(
        self, path: str, sent: dict[str, object] | str | None = None, accept: str = "text/html"
    ) -> float:
        """Return the milliseconds until the whole answer is in. What is sent is a form, or JSON."""
        body = urlencode(sent) if isinstance(sent, dict) else sent
        kind = {"Content-Type": "application/json"} if isinstance(sent, str) else {}
        began = time.perf_counter()
        self.connection.request(
            "POST" if sent else "GET", path, body and body.encode(), self.headers | kind | {"Accept": accept}
        )
        reply = self.connection.getresponse()
        self.body = reply.read()
        took = (time.perf_counter() - began) * 1000
        if reply.status >= 400:
            raise RuntimeError(f"{path} answered {reply.status}")
        if cookie := reply.getheader("Set-Cookie"):
            self.headers["Cookie"] = cookie.partition(";")[0]
        return took

    def pair(self, folder: Path) -> "Client":
        self.time(f"/?code={json.loads((folder / 'household.json').read_text())['code']}")
        self.time("/token")
        self.headers["X-CSRFToken"] = json.loads(self.body)["token"]
        return self

    def hand_over(self, game: str, seen: dict[str, object], *entries: dict[str, object]) -> float:
        """As the table's scripts send it, naming the rules that the last answer gave."""
        at = datetime.now().astimezone().isoformat()
        body = as_json(
            waiting(game.removeprefix("/games/"), seen, *(entry | {"at": at} for entry in entries))
        )
        took = self.time(f"/hand-over?rules={self.latest.get('rulesStamp', '')}", body, "application/json")
        self.latest = self.copies[game] = self.latest | json.loads(self.body)["state"]
        return took

    def new_game(self) -> str:
        self.hand_over(game := f"/games/{new_id()}", new_copy(SIX, RUNS, rule_set="runs-and-sets"))
        return game

    def play_round(self, game: str, number: int) -> float:
        """Two buys, then the round. Only the round is timed."""
        *buys, score = a_round(number)
        return [self.hand_over(game, copy_of(self.copies[game]), entry) for entry in (*buys, score)][-1]


def a_round(number: int) -> list[dict[str, object]]:
    buys = [{"kind": "buy", "round": number, "seat": seat} for seat in (2, 3)]
    return [*buys, round_of(number, [0 if seat == number % 6 else 7 * seat + 9 for seat in range(6)])]


@contextmanager
def running(folder: Path, floor: bool = False) -> Iterator[tuple[Client, float, int]]:
    """A client, the milliseconds from launch to the first page, and the process id."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    ours = [
        "-m",
        "scorekeeper",
        "--data",
        str(folder),
        "serve",
        "--no-browser",
        "--host",
        "127.0.0.1",
        "--port",
    ]
    theirs = [str(Path(__file__).with_name("floor.py")), str(folder / "floor.db")]
    began = time.perf_counter()
    command = [sys.executable, *(theirs if floor else ours), str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while True:
                try:
                    client = Client(port) if floor else Client(port).pair(folder)
                    client.time("/" if floor else "/kit")
                    break
                except ConnectionError:
                    if process.poll() is not None:
                        raise
                    time.sleep(0.005)
            yield client, (time.perf_counter() - began) * 1000, process.pid
        finally:
            process.terminate()


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def spread(times: list[float]) -> str:
    return f"{median(times):.1f} ms (p95 {quantiles(times, n=20)[-1]:.1f})"
