"""The command, run as people run it."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from servers import COMMAND, Caller, Server

ROOT = Path(__file__).parents[2]


def run(*arguments, typed=""):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, text=True, input=typed, timeout=120
    )
    assert "Traceback" not in done.stderr
    return done


def test_starting_prints_the_link_a_qr_code_and_the_data_folder(tmp_path):
    with Server(tmp_path / "data") as server:
        assert re.search(r"/\?code=\d{8}\n", server.printed)
        assert "▀" in server.printed
        assert str(tmp_path / "data") in server.printed
        taken = run("--data", tmp_path / "other", "serve", "--host", "127.0.0.1", "--port", server.port)
    assert taken.returncode == 1
    assert f"Port {server.port} is in use" in taken.stderr
    assert "--port" in taken.stderr


def test_an_unusable_data_folder_gets_a_plain_message(tmp_path):
    (tmp_path / "file").touch()
    done = run("--data", tmp_path / "file" / "data", "serve", "--host", "127.0.0.1", "--port", 0)
    assert done.returncode == 1
    assert "choose another with --data" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("command", ["backup", "export rounds", "print rules"])
@pytest.mark.parametrize("name", ["scorekeeper.db", "household.json"])
def test_no_command_writes_over_the_households_own_files(app, tmp_path, command, name):
    ours = tmp_path / "data" / name
    before = ours.read_bytes()
    done = run("--data", ours.parent, *command.split(), "-o", ours)
    assert (done.returncode, ours.read_bytes()) == (1, before)
    assert "one of Scorekeeper’s own files" in done.stderr


def test_starting_imports_nothing_heavy(app):
    script = (
        "import sys, pathlib, scorekeeper.cli\n"
        "from scorekeeper.app import Household, create_app\n"
        "create_app(Household(pathlib.Path(sys.argv[1])))\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output(
        [sys.executable, "-c", script, app.extensions["household"].folder], text=True
    )
    assert "flask" in loaded.split()
    assert not {"weasyprint", "alembic", "openpyxl", "dateutil", "chardet"} & set(loaded.split())


def test_backup_and_restore_rescue_a_damaged_household(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "ours.db"
    with Server(data) as server:
        laptop = Caller(server)
        laptop.score(laptop.start("g", ["Ann", "Bob"]), 1, [0, 31])
        assert "1 game and 2 players" in run("--data", data, "backup", "-o", backup).stdout
    (data / "scorekeeper.db").write_text("spoilt" * 100)
    assert run("--data", data, "restore", backup, typed="n\n").returncode == 1
    assert "replaces a damaged file" in run("--data", data, "restore", backup, "--yes").stdout
    assert [path.read_text() for path in data.glob("damaged-*.db")] == ["spoilt" * 100]
    with server:
        assert Caller(server).state("/games/g")["moves"][0]["hands"] == {"2": 31}


def test_the_demo_keeps_away_from_real_data_and_cookies_and_clears_up(tmp_path):
    with Server(tmp_path / "real", "demo", "--games", "30") as server:
        visitor = Caller(server)
        assert "Grandma Jo" in visitor.get("/records")[1]
        assert "This is a sample family" in visitor.get("/kit")[1]
        assert [cookie.name for cookie in visitor.cookies] == ["scorekeeper-demo"]
    assert not (tmp_path / "real").exists()
    assert not Path(re.search(r"kept in (.*)", server.printed)[1]).exists()


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves_pages_and_stylesheets(tmp_path, source):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    if source == "wheel":
        subprocess.run([*pip, "wheel", *offline, "-w", tmp_path, ROOT], check=True)
        package = next(tmp_path.glob("*.whl"))
    else:
        repo = shutil.copytree(
            ROOT, tmp_path / "repo", ignore=shutil.ignore_patterns(".*", "instance", "__pycache__")
        )
        git = ["git", "-C", repo, "-c", "user.name=Sample", "-c", "user.email=sample@example.invalid"]
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Sample"]):
            subprocess.run([*git, *step], check=True)
        package = f"git+{repo.as_uri()}"
    subprocess.run([*pip, "install", *offline, "--target", tmp_path / "site", package], check=True)
    # -S leaves out the link to the checkout; the dependencies come from the test environment.
    command = [sys.executable, "-S", tmp_path / "site" / "bin" / "scorekeeper"]
    env = {"PYTHONPATH": f"{tmp_path / 'site'}:{sysconfig.get_path('purelib')}"}
    with Server(tmp_path / "data", command=command, env=env) as server:
        laptop = Caller(server)
        page = laptop.get(laptop.start("g", ["Ann", "Bob"]))[1]
        assert "--felt" in laptop.get(re.search(r'stylesheet" href="([^"]+)', page)[1])[1]
