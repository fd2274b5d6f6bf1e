"""Rule cards and blank score sheets, as PDF files."""

from pathlib import Path

import click

from ..paper import documents
from ..paper.printer import printer
from ..rummy.rules_file import FAMILY_GAMES
from .shared import check_output, find_rules, opened


@click.command("print", short_help="Make a rule card or a blank score sheet, as a PDF.")
@click.argument("what", type=click.Choice(list(documents.OF_RULES)))
@click.option(
    "--rules", default=FAMILY_GAMES[0], show_default=True, help="A game’s name or id, or a rules file."
)
@click.option("--counting", default="", metavar="NAME", help="Another way to count, such as simple.")
@click.option("--players", default="", metavar="Ann,Bob", help="Names between commas, or how many play.")
@click.option(
    "--paper",
    type=click.Choice(list(documents.PAPERS), case_sensitive=False),
    help="The default is the size last chosen on the Print page.",
)
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def print_command(
    what: str, rules: str, counting: str, players: str, paper: str | None, output: Path
) -> None:
    """Make a rule card (rules, or large for large print), pocket cards or a blank score sheet."""
    with opened() as household:
        check_output(output, household)
        found = find_rules(rules)
        paper = paper or household.settings.paper
    if counting:
        found = found.for_game(counting, found.pot)
    names = documents.seats("", players) if players.strip().isdigit() else documents.seats(players)
    document = documents.of_rules(what, found, names)
    try:
        if warning := printer.warning_about(document.body()):
            click.echo(warning, err=True)
        pdf = printer.pdf(document.html(paper))
    finally:
        printer.stop()
    output.write_bytes(pdf)
    click.echo(f"Wrote {output}.")
