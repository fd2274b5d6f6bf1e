from contextlib import closing

import engines
import pytest
from helpers import FOUR
from playwright.sync_api import expect
from servers import WarmServer
from travelling import Chromium, WebKit


@pytest.fixture
def game(laptop):
    return laptop.start("g", FOUR)


@pytest.fixture
def page(device, game):
    """A tablet at the sheet of that game, with its kit."""
    page = device(game)
    expect(page.get_by_role("table")).to_be_visible()
    page.wait_for_function("() => localStorage.kit")
    return page


@pytest.fixture
def server(data_folder):
    """On a port that nothing else takes while it is stopped."""
    server = WarmServer(data_folder)
    with engines.kept_port() as server.port, server:
        yield server


@pytest.fixture
def new_tablet(request, engine, server, tmp_path):
    """A browser with its cache on disk: Chromium or WebKit, as the test's `engine` says."""
    if engine == "chromium":
        tablet = Chromium(tmp_path / "profile", server.port, request.getfixturevalue("browser"))
    elif WebKit.is_installed():
        tablet = WebKit(tmp_path / "profile", server.port)
    else:
        pytest.skip("There is no WebKit for the system's Python. scripts/test installs it.")
    tablet.start()
    with closing(tablet):
        yield tablet
    assert not tablet.faults


@pytest.fixture
def travelling(new_tablet, server):
    new_tablet.let_in(server)
    return new_tablet
