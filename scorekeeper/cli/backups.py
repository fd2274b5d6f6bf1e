"""`backup` and `restore`."""

import shutil
import tempfile
from pathlib import Path

import click

from ..backups.describing import about_lacking_photos, contents, games_lost, missing_photos, present_contents
from ..backups.making import copy_database
from ..backups.photos import lacking_photos
from ..backups.restoring import prepare, restore
from ..store.household import Household
from .shared import check_output, data_folder, opened


@click.command("backup")
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def backup_command(output: Path) -> None:
    """Write a checked copy of all the games and photos. Safe while a game is on."""
    with opened() as household:
        check_output(output, household)
        copy_database(household.database, output)
    lacking = lacking_photos(output, household.photos)
    click.echo(f"{output} holds {contents(output, lacking)}.")
    if lacking:
        click.echo(missing_photos(output, lacking))


@click.command("restore")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Do not ask first.")
def restore_command(file: Path, yes: bool) -> None:
    """Replace all the games with those in a backup."""
    if not restore_from(file, Household(data_folder()), ask=not yes):
        raise click.Abort
    with opened():
        click.echo("Restored.")


def restore_from(file: Path, household: Household, ask: bool = True) -> bool:
    """Say what a restore would change, ask, and make it. Return False if the answer was no."""
    with tempfile.TemporaryDirectory(dir=household.folder) as scratch:
        copy = shutil.copyfile(file, Path(scratch, "restore.db"))
        prepare(copy, came_from=file.resolve().parent)
        lacking = lacking_photos(copy, household.photos)
        click.echo(f"The backup holds {contents(copy, lacking)}.")
        if lacking:
            click.echo(about_lacking_photos(household, copy, lacking))
        if household.database.exists():
            going = present_contents(household)
            click.echo(f"It replaces {going or 'a damaged file'}. A copy of that is kept.")
            for game in games_lost(household, copy) if going else []:
                click.echo(f"  It removes {game}.")
        if ask and not click.confirm("Restore it?"):
            return False
        if backup := restore(household, copy):
            click.echo(f"To undo this, restore {backup.path}")
    return True
