import os

import pytest
from playwright.sync_api import Error, sync_playwright
from screens import LANDSCAPE, UNHURRIED, launch
from servers import Caller, WarmServer


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A test whose browser is missing is skipped, but never in CI, where nobody would notice."""
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("long"):
        report.outcome, report.longrepr = "failed", f"CI may not skip a browser test. {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error as error:
            if "executable doesn't exist" not in error.message.lower():
                raise
            pytest.skip("There is no Chromium. scripts/test installs one, or CHROMIUM can name one.")
        yield chromium


@pytest.fixture
def server(data_folder):
    with WarmServer(data_folder) as server:
        yield server


@pytest.fixture
def laptop(server):
    """For setting games up without tapping."""
    return Caller(server)


@pytest.fixture
def device(browser, server):
    """Makes touch screens, each with its own cookies. A script error on any of them fails the test.

    A test taps far faster than anyone could, so its taps count as well spaced unless it asks to be `hasty`.
    """
    contexts, faults = [], []

    def make(path="/", size=LANDSCAPE, paired=True, hasty=False, **options):
        options.setdefault("reduced_motion", "no-preference" if hasty else "reduce")
        contexts.append(browser.new_context(viewport=size, has_touch=True, base_url=server.url, **options))
        contexts[-1].set_default_timeout(15_000)
        contexts[-1].on("weberror", lambda fault: faults.append(fault.error.stack or fault.error.message))
        contexts[-1].on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        if not hasty:
            contexts[-1].add_init_script(UNHURRIED)
        if paired:
            given = [{"name": c.name, "value": c.value, "url": server.url} for c in Caller(server).cookies]
            contexts[-1].add_cookies(given)
        page = contexts[-1].new_page()
        page.goto(path)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []
