"""The real server, in a process of its own."""

import json
import multiprocessing
import os
import re
import socket
import subprocess
import sys
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from flask import Flask
from helpers import JSON
from tablets import as_json, copy_of, new_copy, round_of, waiting

from scorekeeper.__main__ import run
from scorekeeper.rummy.rules import Rules

os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # No test asks the real desktop to stay awake.

COMMAND = [sys.executable, "-m", "scorekeeper"]
WARM = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
WARM.set_forkserver_preload(["pytest", "scorekeeper.__main__", "scorekeeper.app", "scorekeeper.serving"])


class Server:
    def __init__(self, folder, *arguments, command=COMMAND, env=None):
        self.folder, self.arguments, self.command, self.env = folder, arguments or ("serve",), command, env
        self.port, self.process = 0, None

    def start(self):
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--no-browser"]
        self.output = self._launch(["--data", str(self.folder), *self.arguments, *options])
        self.printed = ""
        while "Ctrl+C" not in self.printed:
            line = self.output.readline()
            assert line, f"The server stopped after printing: {self.printed}"
            self.printed += line
        port, self.code = re.search(r"127\.0\.0\.1:(\d+)/(?:\?code=(\d+))?", self.printed).groups()
        self.port = int(port)
        self.url = f"http://kitchen.test:{self.port}"
        return self

    def _launch(self, arguments):
        self.process = subprocess.Popen(
            [*self.command, *arguments],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=self.folder.parent,
            env=os.environ | (self.env or {}),
        )
        return self.process.stdout

    def _wait(self):
        self.process.wait(20)

    def kill(self):
        self.process.kill()
        self._wait()
        self.output.close()

    __enter__ = start

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self._wait()
        finally:
            self.kill()


class WarmServer(Server):
    """The same command, forked from a process that has done the importing, which is most of starting.

    Each is still a new process that shares no memory with the last, and can be killed and started again.
    """

    def _launch(self, arguments):
        ours, theirs = socket.socketpair()
        with ours, theirs:
            given = arguments, self.folder.parent, self.env or {}, theirs, Flask.jinja_options
            self.process = WARM.Process(target=_run_command, args=given)
            self.process.start()
            return ours.makefile(encoding="utf-8")

    def _wait(self):
        self.process.join(20)
        assert not self.process.is_alive(), "The server did not stop."


def _run_command(arguments, folder, env, output, jinja_options):
    os.chdir(folder)
    os.environ.update(env)
    sys.argv[1:] = arguments
    sys.stdout = output.makefile("w", encoding="utf-8")
    Flask.jinja_options = jinja_options
    run()


class Caller:
    """A paired device that speaks plain HTTP to a `Server`."""

    def __init__(self, server):
        self.base = f"http://127.0.0.1:{server.port}"
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))
        self.get(f"/?code={server.code}")
        self.token = json.loads(self.get("/token")[1])["token"]

    def get(self, path, body=None, headers=None):
        try:
            reply = self.opener.open(
                Request(self.base + path, body, headers or {"Accept": "text/html"}), timeout=30
            )
        except HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.read().decode(errors="replace")

    def post(self, path, fields):
        return self.get(path, urlencode({"csrf_token": self.token, **fields}, doseq=True).encode())

    def state(self, game):
        return json.loads(self.get(f"{game}/live", headers=JSON)[1])["state"]

    def hand_over(self, waiting_game):
        headers = JSON | {"Content-Type": "application/json", "X-CSRFToken": self.token}
        status, answer = self.get("/hand-over", as_json(waiting_game).encode(), headers)
        return status, json.loads(answer)

    def start(self, game_id, names, rules="runs-and-sets", pot=True, **more):
        """Returns the game's address."""
        offers = json.loads(self.get("/kit")[1])["kit"]["games"]
        frozen = next(offer for offer in offers if offer["id"] == rules)["ways"][0]["frozen"]
        chosen = Rules.model_validate_json(frozen)
        copy = new_copy(names, chosen, rule_set=rules, **more) | ({} if pot else {"pot": None})
        assert self.hand_over(waiting(game_id, copy))[0] == 200
        return f"/games/{game_id}"

    def move(self, game, **entry):
        state = self.state(game)
        status, answer = self.hand_over(waiting(state["game"], copy_of(state), entry))
        assert (status, answer.get("refusal")) == (200, None), answer

    def guest_link(self, game):
        return urlsplit(self.state(game)["guests"]).path

    def score(self, game, number, hands):
        self.move(game, **round_of(number, hands))
