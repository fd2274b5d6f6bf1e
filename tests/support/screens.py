"""Driving Chromium as a player would: by the names on the buttons."""

import os
import shutil
import time

from playwright.sync_api import expect

LANDSCAPE = {"width": 1024, "height": 680}
PORTRAIT = {"width": 768, "height": 930}
PHONE = {"width": 360, "height": 640}
UNHURRIED = "addEventListener('pointerdown', () => sessionStorage.removeItem('last tap'), true)"

expect.set_options(timeout=15_000)


def launching():
    """Plain http at a name other than localhost, as on a tablet: not a secure context."""
    # The headless shell is the same engine without windows, and takes half the time.
    installed = filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"]))
    path = os.environ.get("CHROMIUM") or next(installed, None)
    flags = ["--host-resolver-rules=MAP kitchen.test 127.0.0.1", "--no-proxy-server", "--disable-quic"]
    return {"executable_path": path, "args": flags}


def launch(playwright):
    return playwright.chromium.launch(**launching())


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def enter_round(page, names, hands, save=True):
    """Type each total; a 0 went out."""
    tap(page, f"{names[hands.index(0)]} went out")
    for index, (name, hand) in enumerate(
        (name, hand) for name, hand in zip(names, hands, strict=True) if hand
    ):
        tap(page, *([f"Next: {name}"] if index else []), *str(hand))
    if save:
        tap(page, "Save round")


def expect_totals(page, totals, saved=True):
    sheet = page.locator(".sheet:not(.unsaved)" if saved else ".sheet.unsaved")
    expect(sheet.locator("td.total b")).to_have_text([str(total).replace("-", "−") for total in totals])


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def menu(page, *names):
    link(page, "Menu").tap()
    tap(page, *names)


def seat(page, *names):
    for name in names:
        page.get_by_label("Player name").fill(name)
        tap(page, "Add player")


def sitter(page, name):
    """Someone's seat at the round table."""
    return page.locator(".seat").filter(has=page.get_by_text(name, exact=True))


def expect_sent(page):
    """Waits until nothing is left to hand over."""
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('queue:'))")


def finger(page):
    """Returns a function that touches a control or a point, so many milliseconds after the last touch.

    The times are given to the browser with the touches, so they hold however slow this computer is.
    They run a day ahead, because a page takes a touch dated before it began to load as made at that moment.
    """
    session, clock = page.context.new_cdp_session(page), [time.time() + 24 * 60 * 60]

    def touch(target, after=1000):
        if not isinstance(target, dict):
            target.tap(trial=True)
            box = target.bounding_box()
            target = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        clock[0] += after / 1000
        for kind, points, delay in (("touchStart", [target], 0), ("touchEnd", [], 0.04)):
            event = {"type": kind, "touchPoints": points, "timestamp": clock[0] + delay}
            session.send("Input.dispatchTouchEvent", event)
        return target

    return touch
