"""The command line. `main` gathers the commands, and `shared` has what several of them need.

serve           serve, demo
printing        print
spreadsheets    import, export
backups         backup, restore
"""

from pathlib import Path
from typing import Any

import click

from ..assets import usual_data_folder
from ..rummy import Refused
from ..store.db import Unavailable
from .backups import backup_command, restore_command
from .printing import print_command
from .serve import demo_command, serve_command
from .spreadsheets import export_command, import_command


class _ReportsRefusals(click.Group):
    """Turns every refusal into one message on standard error."""

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except (Refused, Unavailable) as refusal:
            raise click.ClickException(str(refusal)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'A file'}: {error.strerror}.") from None


@click.group(cls=_ReportsRefusals, invoke_without_command=True)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The folder that holds the family’s games.",
)
@click.version_option(package_name="scorekeeper")
@click.pass_context
def main(context: click.Context, data: Path | None) -> None:
    """Keep score for contract rummy. With no command, serves the app on the home network."""
    context.obj = data or usual_data_folder()
    if context.invoked_subcommand is None:
        with serve_command.make_context("serve", [], context) as serving:
            serve_command.invoke(serving)


main.add_command(serve_command)
main.add_command(demo_command)
main.add_command(print_command)
main.add_command(import_command)
main.add_command(export_command)
main.add_command(backup_command)
main.add_command(restore_command)
