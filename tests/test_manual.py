"""What the manual shows keeps working: its commands, and the addresses that people bookmark."""

import re
import shlex
import shutil
from datetime import date

import pytest
from click.testing import CliRunner
from helpers import CASES, stored_game, worked_game

from scorekeeper.assets import ROOT
from scorekeeper.cli import main
from scorekeeper.store.saved import get_game

MANUAL = "".join(page.read_text("utf-8") for page in sorted(ROOT.glob("docs/*.md")))
SHOWN = [
    shlex.split(line, comments=True)
    for line in re.findall(r"^(?:scorekeeper|scripts/run) (.*)", MANUAL, re.M)
]
IN_PROSE = ["export rounds", "export results -o results.csv", "restore ours.db --yes", "demo --help"]


@pytest.mark.slow
def test_each_command_that_the_manual_shows_runs(app, tmp_path, monkeypatch):
    stored_game(["Ed", "Flo"], [[0, 9]], played_on=date(2019, 7, 4), finish=True)
    shutil.copy(CASES / "evening.csv", tmp_path)
    monkeypatch.chdir(tmp_path)
    assert {"backup", "import", "print", "serve"} <= {command[0] for command in SHOWN}
    for command in [*SHOWN, *map(str.split, IN_PROSE)]:
        # Serving never ends, so only its flags are tried here. tests/cli starts it.
        arguments = [*command, "--help"] if command[0] == "serve" else command
        done = CliRunner().invoke(main, ["--data", str(app.extensions["household"].folder), *arguments])
        assert done.exit_code == 0, (command, done.output)
        assert "-o" not in command or (tmp_path / command[command.index("-o") + 1]).stat().st_size


def test_each_address_that_people_bookmark_opens(tablet):
    over, playing = stored_game(*worked_game(1)), get_game(stored_game())
    pages = [
        "/",
        "/tablet",
        "/history",
        "/records",
        "/players",
        "/rules",
        "/print",
        "/settings",
        "/players/1",
    ]
    pages += ["/rules/may-i", f"/games/{over}", f"/games/{playing.id}", f"/guest/{playing.guest_link}"]
    assert [page for page in pages if tablet.get(page, follow_redirects=True).status_code != 200] == []
