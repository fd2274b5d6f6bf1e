"""`serve` and `demo`."""

import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from ..app import create_app
from ..backups.restoring import NeedsRestoring
from ..serving import listen, only_server, serve
from ..store.db import db
from ..store.household import Household
from .backups import restore_from
from .shared import data_folder

PORT, DEMO_PORT = 8750, 8751
Command = Callable[..., None]


def _serving_options(port: int) -> Callable[[Command], Command]:
    options = [
        click.option(
            "--host", default="0.0.0.0", help="The address to listen on. The default is all of them."
        ),
        click.option("--port", type=click.IntRange(0, 65535), default=port, show_default=True),
        click.option("--no-browser", is_flag=True, help="Do not open a browser on this computer."),
        click.option("--no-code", is_flag=True, help="Let in any device, without the household code."),
        click.option("--allow-sleep", is_flag=True, help="Let this computer sleep, even during a game."),
    ]

    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


@click.command("serve")
@_serving_options(PORT)
@click.option(
    "--backup-to",
    type=click.Path(path_type=Path, resolve_path=True),
    envvar="SCOREKEEPER_BACKUP_TO",
    metavar="DIR",
    help="A second folder for backups, such as a USB stick.",
)
def serve_command(
    host: str, port: int, no_browser: bool, no_code: bool, allow_sleep: bool, backup_to: Path | None
) -> None:
    """Keep score, on the home network."""
    household = Household(data_folder(), backup_to)
    # These first: if Scorekeeper is running already, its data must not be upgraded under it.
    with listen(host, port) as listener, only_server(household, listener.getsockname()[1]):
        if backup_to and not backup_to.is_dir():
            click.echo(f"{backup_to} is not there now. Backups will go to it whenever it is.", err=True)
        start = partial(create_app, household, ask_for_code=not no_code, host=host)
        try:
            app = start()
        except NeedsRestoring as loss:
            _offer_to_restore(household, loss)
            app = start()
        serve(app, listener, not no_browser, allow_sleep)


def _offer_to_restore(household: Household, loss: NeedsRestoring) -> None:
    """Offer the latest good backup. If nobody is there to agree, raise `loss`, which says what to type."""
    if not (loss.backup and sys.stdin and sys.stdin.isatty()):
        raise loss
    click.echo(f"{loss.fault} The latest good backup is {loss.backup}.")
    if not restore_from(loss.backup, household):
        raise loss


@click.command("demo")
@click.option("--games", type=click.IntRange(0, 100_000), default=150, show_default=True)
@_serving_options(DEMO_PORT)
def demo_command(
    games: int, host: str, port: int, no_browser: bool, no_code: bool, allow_sleep: bool
) -> None:
    """Look around an invented family’s games, in a throwaway folder."""
    from ..demo import invent_family

    with (
        listen(host, port) as listener,
        tempfile.TemporaryDirectory(prefix="scorekeeper-demo-", ignore_cleanup_errors=True) as folder,
    ):
        app = create_app(Household(Path(folder)), ask_for_code=not no_code, host=host, demo=True)
        with app.app_context(), click.progressbar(length=games, label="Dealing sample games") as bar:
            invent_family(games, bar.update)
        serve(app, listener, not no_browser, allow_sleep)
        app.extensions["backups"].wait()
        with app.app_context():
            db.engine.dispose()  # Windows deletes no open file.
