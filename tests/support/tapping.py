"""A household that can be put back as it was, and a tablet on slow Wi-Fi on which to tap once or twice."""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from datetime import date
from difflib import unified_diff
from urllib.parse import urlsplit

from helpers import CASES, FOUR, MAY_I, RUNS, app_for, score, stop, worked_game
from playwright.sync_api import Error
from screens import button, finger

from scorekeeper.backups.making import back_up
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.rules_file import read_rules
from scorekeeper.rummy.written import WrittenGame, WrittenRound
from scorekeeper.store.bin import bin_game
from scorekeeper.store.games import start_game
from scorekeeper.store.imports import add_import
from scorekeeper.store.past import add_finished, from_sheet
from scorekeeper.store.play import make_move
from scorekeeper.store.rule_sets import save_rule_set

DELAY_MS = 200
AT_ONCE_MS, LATE_MS = 100, 650
BY_CHANCE = re.compile(r"[0-9a-fA-F]{16,}|\d{4}-\d\d-\d\dT[\d:+.]+|\b\d{8}\b|'[\w-]{16}'")
"""Ids, times, household codes and guests' links, which differ from one try to the next."""
QUERIED = re.compile(r',"unsure":\[[\d,]*\]|That second tap was not taken[^\n]*\n\n')

WATCH = """
  window.busy = 0;
  addEventListener("beforeunload", () => busy++);
  const send = fetch;
  window.fetch = async (address, options) => {
    if (String(address).includes("/live?seen=")) return send(address, options);
    busy++;
    try {
      const reply = await send(address, options);
      await reply.clone().arrayBuffer();
      return reply;
    } finally {
      setTimeout(() => busy--, 20);
    }
  };"""
AT_REST = """async () => {
  for (let calm = 0, tries = 0; calm < 3; tries++) {
    if (tries > 1000) return false;
    await new Promise((go) => setTimeout(go, 20));
    const loading = busy || document.readyState !== "complete";
    calm = loading || document.querySelector("[aria-busy], progress") ? 0 : calm + 1;
  }
  return true;
}"""
ON_THE_DEVICE = """() => ({
  "address": [location.pathname + location.search],
  "forms": [...document.forms].flatMap((form) => [...new FormData(form)])
    .filter(([name]) => name !== "csrf_token").map(([name, value]) => `${name}=${value.name ?? value}`),
  "kept on the device": Object.entries(localStorage).filter(([key]) => !/^(kit|game:|keys guarded)/.test(key))
    .map(String).sort(),
  "open": [...document.querySelectorAll("[open], #pad:not([hidden])")].map((part) => part.innerText),
})"""


def furnish(folder):
    """A game of each kind, two imports, a backup, and house rules changed since they were played."""
    app, ours = app_for(folder), read_rules((CASES / "house-rules.toml").read_bytes())
    with app.app_context():
        for year in (2001, 2002):
            add_import(f"{year}.csv", [_old_sheet(year)], lambda *_: None)
        add_finished([replace(_old_sheet(1987), id="paper")])
        save_rule_set("ours", ours.model_copy(update={"deal": 10}))
        _play("house", ours.for_game(), "ours", score(1, [0, 5, 10, 15]), m.Finish(round=2))
        for game_id in ("binned", "binned-too"):
            _play(game_id, RUNS, "runs-and-sets", score(1, [0, 5, 10, 15]), m.Finish(round=2))
            bin_game(game_id, True)
        _play("over", RUNS, "runs-and-sets", *(score(*each) for each in enumerate(worked_game(1)[1], 1)))
        back_up(app.extensions["household"], "game")
        _play("may-i", MAY_I, "may-i", score(1, [0, 5, 10, 15]), m.Leave(round=2, seat=4))
        _play("open", RUNS, "runs-and-sets", score(1, [9, 0, 30, 12]))
    stop(app)


def _play(game_id, rules, rules_id, *moves):
    start_game(game_id, rules, FOUR, 0, date.today(), rules_id)
    for move in moves:
        make_move(game_id, move)


def _old_sheet(year):
    rounds = [WrittenRound({1: 0, 2: 20 + number}, out=1) for number in RUNS.numbers]
    return from_sheet(WrittenGame(RUNS, date(year, 7, 4), {1: "Ed", 2: "Flo"}, rounds))


def _database(folder):
    return closing(sqlite3.connect(folder / "scorekeeper.db"))


def stored(folder):
    with _database(folder) as database:
        rows = [line for line in database.iterdump() if line.startswith("INSERT")]
    files = [*folder.glob("*.json"), *sorted(folder.rglob("*.toml"))]
    return {"database": rows, "files": [file.read_text("utf-8") for file in files]}


class Bench:
    """A scene is a function that is given this, and brings its page to where the control is."""

    def __init__(self, page, server, spare_folder):
        self.page, self.server, self.touch = page, server, finger(page)
        self.cookies = page.context.cookies()
        self.spare = shutil.copytree(server.folder, spare_folder)
        self.as_furnished = stored(self.spare)
        self.posted = []
        self.network = page.context.new_cdp_session(page)
        self.network.send("Network.enable")
        page.add_init_script(WATCH)
        page.on("response", self._note)

    def _note(self, response):
        if response.request.method == "POST":
            self.posted.append(f"{response.status} {urlsplit(response.url).path}")

    def _delay(self, milliseconds):
        conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        self.network.send("Network.emulateNetworkConditions", conditions | {"latency": milliseconds})

    def set(self, scene):
        self._delay(0)
        self.page.goto("/token")  # It has no scripts, which might send or keep something more.
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self._put_back()
        self.page.context.add_cookies(self.cookies)
        scene(self)
        self.posted.clear()

    def is_as_furnished(self):
        return stored(self.server.folder) == self.as_furnished

    def _put_back(self):
        folder, now = self.server.folder, stored(self.server.folder)
        if now["files"] != self.as_furnished["files"]:  # The server reads its settings only as it starts.
            self.server.kill()
            shutil.rmtree(folder)
            shutil.copytree(self.spare, folder)
            self.server.start()
        elif now != self.as_furnished:
            with _database(self.spare) as spare, _database(folder) as live:
                spare.backup(live)
        for backup in folder.glob("backups/*.db"):
            if not (self.spare / "backups" / backup.name).exists():
                backup.unlink(missing_ok=True)

    def go(self, path, *names):
        self.page.goto(path)
        self.rest()
        self.tap(*names)

    def tap(self, *controls):
        for control in controls:
            self.touch(button(self.page, control) if isinstance(control, str) else control)
            self.rest()

    def rest(self):
        """Waits until nothing is on its way, through any pages that follow."""
        for _ in range(20):
            with suppress(Error):  # The page has given way to the next.
                assert self.page.evaluate(AT_REST), f"{self.page.url} is still busy."
                return
        raise AssertionError(f"{self.page.url} keeps giving way to another page.")

    def state(self):
        self.rest()
        return stored(self.server.folder) | self.page.evaluate(ON_THE_DEVICE) | {"sent": self.posted[:]}

    def first_tap(self, control):
        """From here on the network is slow. Returns where the finger came down."""
        self._delay(DELAY_MS)
        self.posted.clear()
        return self.touch(control)

    def late_second_tap(self, point):
        """What it changes by landing on whatever the first tap has brought under the finger."""
        once = self.state()
        self.touch(point, after=LATE_MS)
        return differences(once, self.state())

    def quick_second_tap(self, scene, control, once):
        """What is different from `once` if the scene is played again, with two taps before any answer."""
        self.set(scene)
        self.touch(self.first_tap(control), after=AT_ONCE_MS)
        return differences(_without_chance(once), _without_chance(self.state()))


def _without_chance(state):
    state = state | {"sent": sorted(set(state["sent"]))}  # A page may send again while it waits.
    return {part: [BY_CHANCE.sub("?", line) for line in lines] for part, lines in state.items()}


def differences(once, twice):
    """For each part of the state, the lines that two taps add (+) or lose (-). A query is no difference."""
    twice = {part: [QUERIED.sub("", line) for line in lines] for part, lines in twice.items()}
    return {
        part: list(unified_diff(once[part], twice[part], n=0))[3:]
        for part in once
        if once[part] != twice[part]
    }
