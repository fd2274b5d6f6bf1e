"""A Windows laptop's first evening. `scripts/test-windows` gets Wine ready, and runs this from Linux."""

import os
import re
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

import pytest
from servers import Caller, Server

CLONE = Path(os.environ["WINDOWS_CLONE"])
PYTHON = ["wine", str(CLONE / ".venv" / "Scripts" / "python.exe"), "-P"]
COMMAND = [*PYTHON, "-m", "scorekeeper"]
# Under Wine, Python does not start with a plain file for one of these.
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
CTRL_C_ON_CUE = """
import _thread, os, sys, time
def press(cue):
    while not os.path.exists(cue): time.sleep(0.1)
    _thread.interrupt_main()
_thread.start_new_thread(press, (sys.argv.pop(1),))
from scorekeeper.__main__ import run
run()
"""
NAMES = ["Zoë", "Łukasz", "美咲"]


def windows(part):
    return str(PureWindowsPath("Z:", part)) if isinstance(part, Path) else str(part)


def wine(*command, status=0):
    """What it printed. Into a pipe, Windows writes in its own code page."""
    done = subprocess.run(command, input=b"", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=900)
    printed = done.stdout.decode("cp1252", "replace")
    assert (done.returncode, "Traceback" in printed) == (status, False), printed
    return printed


def run(*arguments, status=0):
    return wine(*COMMAND, *map(windows, arguments), status=status)


def eventually(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.2)


class WindowsServer(Server):
    def _launch(self, arguments):
        arguments[1] = windows(self.folder)
        self.process = subprocess.Popen([*self.command, *arguments], **PIPES, encoding="cp1252")
        self.process.stdin.close()
        return self.process.stdout


@pytest.fixture(scope="session", autouse=True)
def set_up_by_the_file_for_windows():
    # As some programs leave the registry.
    wine("wine", "reg", "add", r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f")
    assert "version" in wine("wine", "cmd", "/c", windows(CLONE / "scripts" / "run.cmd"), "--version")


@pytest.fixture
def data(tmp_path):
    return tmp_path / "Zoë's games"


@contextmanager
def held_open(path):
    """By another Windows program, such as a virus scanner."""
    script = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen([*PYTHON, "-c", script, windows(path)], **PIPES) as holder:
        assert holder.stdout.readline()
        yield


def play(laptop, game_id):
    game = laptop.start(game_id, NAMES)
    for number in range(1, 8):
        laptop.score(game, number, [0, 31, 5])


def restore_in_settings(laptop, backup):
    page = laptop.post("/restore", {"backup": backup.name})[1]
    assert "The backup holds" in page
    upload = max((backup.parents[1] / "uploads").glob("*.db"), key=os.path.getmtime)
    return laptop.post(f"/restore/{upload.stem}", {})[1]


def test_a_game_is_served_backed_up_and_restored(data, tmp_path):
    with WindowsServer(data, command=COMMAND) as server:
        laptop = Caller(server)
        play(laptop, "first")
        eventually(lambda: list(data.glob("backups/*.db")))
        [automatic] = data.glob("backups/*.db")
        pages = ["/", "/games/first", "/history", "/records", "/players/1", "/rules", "/print", "/settings"]
        assert [path for path in pages if laptop.get(path)[0] != 200] == []
        script = re.search(r'src="([^"]+page\.js)', laptop.get("/")[1])[1]
        with laptop.opener.open(laptop.base + script) as reply:
            assert reply.headers.get_content_type() == "text/javascript"

        assert laptop.get("/backup")[1].startswith("SQLite format 3")
        eventually(lambda: not list(data.glob("uploads/*")))
        assert "1 game and 3 players" in run("--data", data, "backup", "-o", tmp_path / "ours.db")

        play(laptop, "second")
        assert "Restored." in run("--data", data, "restore", tmp_path / "ours.db", "--yes")
        assert [laptop.get(f"/games/{game}")[0] for game in ("first", "second")] == [200, 404]

        (data / "scorekeeper.db").write_text("spoilt" * 100)
        assert laptop.get("/games/first")[0] == 503
        assert "You now have <b>1 game" in restore_in_settings(laptop, automatic)
        assert "Łukasz" in laptop.get("/games/first")[1]

        assert f"localhost:{server.port}" in run(
            "--data", data, "serve", "--host", "127.0.0.1", "--port", 0, status=1
        )
        taken = run(
            "--data", tmp_path / "other", "serve", "--host", "127.0.0.1", "--port", server.port, status=1
        )
        assert f"Port {server.port} is in use" in taken
    with server:
        assert Caller(server).get("/games/first")[0] == 200


def test_spreadsheets_and_printing_from_the_command_line(data, tmp_path):
    sheet, exported = tmp_path / "美咲.csv", tmp_path / "rounds.csv"
    hands = ["0,30,5", "30,0,5", "30,5,0"]
    rows = ["Date,Round," + ",".join(NAMES), *(f"2020-01-05,{n},{hands[n % 3]}" for n in range(1, 8))]
    sheet.write_text("\r\n".join(rows), encoding="utf-8-sig")
    assert "1 game" in run("--data", data, "import", sheet, "--rules", "may-i")
    run("--data", data, "export", "rounds", "-o", exported)
    assert "美咲".encode() in exported.read_bytes()
    assert b"\r\r" not in exported.read_bytes()
    assert "Pango" in run("--data", data, "print", "rules", "-o", tmp_path / "card.pdf", status=1)


def test_a_file_that_another_program_has_open_is_named_and_kept(data, tmp_path):
    backup = tmp_path / "ours.db"
    backup.write_text("earlier")
    with held_open(backup):
        said = run("--data", data, "backup", "-o", backup, status=1)
    assert "ours.db:" in said
    assert [path.read_text() for path in tmp_path.glob("ours.*")] == ["earlier"]


def test_the_demo_clears_up_after_ctrl_c(data, tmp_path):
    command = [*PYTHON, "-c", CTRL_C_ON_CUE, windows(tmp_path / "cue")]
    with WindowsServer(data, "demo", "--games", "5", command=command) as server:
        assert Caller(server).get("/records")[0] == 200
        kept_in = PureWindowsPath(re.search(r"kept in (.*)", server.printed)[1])
        folder = Path(os.environ["WINEPREFIX"], "dosdevices", kept_in.drive.lower(), *kept_in.parts[1:])
        assert folder.exists()
        (tmp_path / "cue").touch()
        assert server.process.wait(60) == 0
    assert not folder.exists()


def test_windows_agrees_to_stay_awake():
    script = "from wakepy import keep\nwith keep.running() as mode: print(mode.active_method)"
    assert "SetThreadExecutionState" in wine("env", "-u", "WAKEPY_FAKE_SUCCESS", *PYTHON, "-c", script)


def test_a_crash_is_no_success_though_its_exit_code_is_negative(tmp_path, monkeypatch):
    crash = "import os, sys\nif 'scorekeeper' in sys.orig_argv: os._exit(-1073741819)  # An access violation."
    (tmp_path / "sitecustomize.py").write_text(crash)
    monkeypatch.setenv("PYTHONPATH", windows(tmp_path))
    assert "version" not in wine(
        "wine", "cmd", "/c", windows(CLONE / "scripts" / "run.cmd"), "--version", status=1
    )
