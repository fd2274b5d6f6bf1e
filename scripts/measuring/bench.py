"""The benchmark. docs/benchmark.md has the method and the current figures."""

import compileall
import re
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from playwright.sync_api import Page, sync_playwright
from rig import SIX, Client, a_round, megabytes, running, spread
from screens import LANDSCAPE, UNHURRIED, button, enter_round, expect_sent, launch
from servers import COMMAND, Server

from scorekeeper.app import create_app
from scorekeeper.assets import ROOT
from scorekeeper.demo import invent_family
from scorekeeper.store.household import Household

# A message posted from an animation frame arrives once that frame has been painted.
TAP_TO_PAINT = """() => {
  const until = (shown) => new Promise((done) => addEventListener('touchend', (tap) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => done(performance.now() - tap.timeStamp);
    const look = () => shown() ? port2.postMessage('') : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
  const sheet = () => document.querySelector('.sheet');
  window.painted = Promise.all([until(sheet), until(() => sheet() && !document.querySelector('.unsaved'))]);
}"""
LAST_REQUEST = """(address) => {
  const requests = performance.getEntriesByType("resource").filter(({ name }) => name.includes(address));
  performance.clearResourceTimings();
  return requests.at(-1).duration;
}"""
BARE_SAVE = "fetch('/?save', { method: 'POST', body: new URLSearchParams('body=x') }).then((r) => r.text())"
# Sixty whole games, each like one that is open, as a tablet keeps those that began on it.
WAITING = """(entries) => {
  const like = JSON.parse(localStorage.kit).open[0];
  const stamped = (entry, id) => ({ ...entry, id: `entry-${id}`, at: new Date().toISOString() });
  for (let number = 0; number < 60; number++) {
    const game = `away-${number}`;
    localStorage[`game:${game}`] = JSON.stringify({ ...like, game, moves: [], edits: [] });
    localStorage[`queue:${game}`] = JSON.stringify([{ kind: "start" }, ...entries].map(stamped));
  }
}"""


def say(what: str, figure: str) -> None:
    print(f"  {what:<44}{figure}", flush=True)


def starts(folder: Path) -> None:
    times: dict[bool, list[float]] = {True: [], False: []}
    for floor in [True, False] * 7:
        with running(folder, floor) as (_, took, _):
            times[floor].append(took)
    ours, bare = median(times[False]), median(times[True])
    say("Start to first page", f"{ours:.0f} ms, floor {bare:.0f} ms: {ours / bare:.2f} ×")


def saves(ours: Client, floor: Client) -> float:
    rounds, bare, last = [], [], []
    for _ in range(50):
        game = ours.new_game()
        for number in range(1, 7):
            rounds.append(ours.play_round(game, number))
            bare.append([floor.time("/", {"body": "x" * 120}) for _ in range(3)][-1])
        ours.time(f"{game}/bin", {"bin": ""})
    say("The floor: commit one row", spread(bare))
    say("Save a round and get the game", f"{spread(rounds)}: {median(rounds) / median(bare):.2f} ×")
    during_backup = []
    for _ in range(5):
        game, next_game = ours.new_game(), ours.new_game()
        last.append([ours.play_round(game, number) for number in range(1, 8)][-1])
        began = time.perf_counter()
        ours.play_round(next_game, 1)
        during_backup.append((time.perf_counter() - began) * 1000)
        ours.time(f"{next_game}/bin", {"bin": ""})
        time.sleep(3)
    say(
        "Save the last round",
        f"{median(last):.1f} ms: {median(last) / median(bare):.1f} ×",
    )
    say("Three saves as a backup starts, at worst", f"{max(during_backup):.0f} ms")
    return median(bare)


def latest_result(ours: Client) -> str:
    ours.time("/history")
    return str(re.findall(r'class="line"\s+href="([^"]+)', ours.body.decode())[0])


def history(ours: Client, floor: float) -> None:
    game = latest_result(ours)
    ours.time("/history?q=")
    year = re.findall(r'<option value="(\d{4})"', ours.body.decode())[1]
    filtered = f"/history?player=1&game=May+I&year={year}"
    pages = [
        "/history",
        "/history?page=4",
        filtered,
        "/history?q=lake+ann",
        game,
        f"{game}/evening",
        "/records",
    ]
    for path in [*pages, f"/records?year={year}", "/records?game=May+I", "/players/1", "/kit"]:
        times = [ours.time(path) for _ in range(25)][1:]
        say(path.replace(game, "A finished game"), f"{spread(times)}: {median(times) / floor:.1f} ×")


def crowd(ours: Client, folder: Path) -> None:
    game, enough = ours.new_game(), threading.Event()
    link = urlsplit(ours.copies[game]["guests"]).path
    ours.time("/print.pdf")

    def follow(number: int) -> None:
        phone = Client(ours.port)
        enough.wait(number / 12)
        while not enough.wait(1):
            phone.time(f"{link}/live?seen=stale", accept="application/json")

    def print_cards() -> None:
        printer = Client(ours.port).pair(folder)
        while not enough.is_set():
            printer.time("/print.pdf")

    with ThreadPoolExecutor(13) as others:
        jobs = [others.submit(print_cards), *(others.submit(follow, number) for number in range(12))]
        times = []
        try:
            for scored in [ours.new_game() for _ in range(25)]:
                for number in range(1, 7):
                    times.append(ours.play_round(scored, number))
                    time.sleep(0.07)
        finally:
            enough.set()
    for job in jobs:
        job.result()
    say("Save, with 12 phones and PDFs being made", spread(times))


def pdfs(ours: Client) -> None:
    game = latest_result(ours).removeprefix("/games/")
    of_rules = ["rules=runs-and-sets", "rules=kalooki", "what=large", "what=pocket", "what=sheet&players=8"]
    for choice in [*of_rules, "what=sheet&players=12", f"what=game&game={game}", "what=records"]:
        times = [ours.time(f"/print.pdf?{choice}") for _ in range(11)][1:]
        say(f"PDF, {choice.replace(game, '…')}", spread(times))
    say("The result’s picture", spread([ours.time(f"/games/{game}/result.png") for _ in range(11)][1:]))


def following(ours: Client, page: Page) -> None:
    times = []
    for game in [ours.new_game() for _ in range(4)]:
        page.goto(game)
        for number in range(1, 7):
            time.sleep(number / 6)  # So that the saves fall all over the second between two checks.
            ours.play_round(game, number)
            began = time.perf_counter()
            page.wait_for_function(
                "(row) => document.querySelector(row)", arg=f"[data-does=correct][value='{number} 1']"
            )
            times.append((time.perf_counter() - began) * 1000)
    say("Another screen follows a save", f"{spread(times)}, at worst {max(times):.0f} ms")


def saves_in_the_browser(ours: Client, floor: Client, page: Page) -> None:
    bare_page, saved, bare = page.context.new_page(), [], []
    bare_page.goto(f"http://kitchen.test:{floor.port}/")
    for _ in range(5):
        page.goto(ours.new_game())
        for _ in range(6):
            enter_round(page, SIX, [0, 5, 6, 7, 8, 9])
            expect_sent(page)
            page.wait_for_timeout(200)
            saved.append(page.evaluate(LAST_REQUEST, "/hand-over"))
            bare_page.evaluate(BARE_SAVE)
            page.wait_for_timeout(200)
            bare.append(bare_page.evaluate(LAST_REQUEST, "?save"))
    say("A save as the browser times it", f"{spread(saved)}: {median(saved) / median(bare):.2f} ×")
    bare_page.close()


def coming_home(page: Page) -> None:
    page.goto("/")
    page.evaluate(WAITING, [entry for number in range(1, 8) for entry in a_round(number)])
    page.goto("about:blank")
    began = time.perf_counter()
    page.goto("/")
    expect_sent(page)
    say("60 waiting games come home", f"{time.perf_counter() - began:.1f} s")


def opening(page: Page) -> None:
    times = []
    for _ in range(12):
        page.goto("about:blank")
        page.goto("/")
        page.wait_for_timeout(500)
        times.append(page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime"))
    say("Open the icon to Home, CPU ÷ 4", spread(times))


def browser(ours: Client, floor: Client) -> None:
    with sync_playwright() as playwright:
        screen = {"viewport": LANDSCAPE, "has_touch": True, "base_url": f"http://kitchen.test:{ours.port}"}
        page = launch(playwright).new_context(**screen).new_page()
        page.add_init_script(UNHURRIED)
        name, _, value = ours.headers["Cookie"].partition("=")
        page.context.add_cookies([{"name": name, "value": value, "domain": "kitchen.test", "path": "/"}])
        following(ours, page)
        saves_in_the_browser(ours, floor, page)
        coming_home(page)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        opening(page)
        times = []
        for _ in range(8):
            page.goto(ours.new_game())
            for _ in range(6):
                enter_round(page, SIX, [0, 5, 6, 7, 8, 9], save=False)
                page.evaluate(TAP_TO_PAINT)
                # By position: Playwright's own checks around a tap would run on the slowed page too.
                box = button(page, "Save round").bounding_box()
                page.wait_for_timeout(400)
                page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
                page.wait_for_timeout(400)
                times.append(page.evaluate("painted"))
        say("Tap on Save to the new sheet, CPU ÷ 4", spread([sheet for sheet, _ in times]))
        say("Tap on Save to the server's sheet, CPU ÷ 4", spread([saved for _, saved in times]))


def spreadsheets(folder: Path) -> None:
    sheet = folder / "rounds.csv"
    for what, data, command in [
        ("Export every round", folder, ["export", "rounds", "-o", sheet]),
        ("Import that on the command line", folder / "by-command", ["import", sheet]),
    ]:
        began = time.perf_counter()
        subprocess.run([*COMMAND, "--data", data, *command], check=True, capture_output=True)
        say(what, f"{time.perf_counter() - began:.1f} s")
    with Server(folder / "by-page") as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(base_url=server.url)
        page.set_default_timeout(600_000)
        page.goto(f"/?code={server.code}")
        page.goto("/import")
        page.locator("[type=file]").set_input_files(sheet)
        for what, tapped, awaited in [
            ("The Import page, to the preview", "main form button.gold", "[name=add]"),
            ("The Import page, until they are in", "[name=add]", "[type=file]"),
        ]:
            began = time.perf_counter()
            page.locator(tapped).first.click()
            page.locator(awaited).first.wait_for()
            say(what, f"{time.perf_counter() - began:.1f} s")


def main(sizes: list[int]) -> None:
    compileall.compile_dir(ROOT / "scorekeeper", quiet=1)  # As pip does, and has done for the floor.
    for games in sizes:
        print(f"{games:,} games")
        with tempfile.TemporaryDirectory() as scratch:
            folder, began = Path(scratch), time.perf_counter()
            with create_app(household := Household(folder)).app_context():
                invent_family(games)
            say(
                "Inventing them",
                f"{time.perf_counter() - began:.1f} s, {household.database.stat().st_size / 1e6:.1f} MB",
            )
            starts(folder)
            with running(folder) as (ours, _, pid), running(folder, floor=True) as (floor, _, floor_pid):
                history(ours, saves(ours, floor))
                say("Memory before any PDF", f"{megabytes(pid):.0f} MB, floor {megabytes(floor_pid):.0f} MB")
                if games == sizes[-1]:
                    browser(ours, floor)
                    crowd(ours, folder)
                    pdfs(ours)
            if games == sizes[-1]:
                spreadsheets(folder)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [100, 1000, 10_000])
