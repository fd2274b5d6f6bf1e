"""All that the Print page offers, as PDF files."""

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ..history.games import Filters, game_called
from ..history.search import LONGEST_SEARCH
from ..paper import documents
from ..paper.documents import (
    MOST_SHEETS,
    OF_RULES,
    PAPERS,
    USUAL_SHEETS,
    Document,
    album_document,
    household_colours,
)
from ..paper.printer import printer
from ..rummy.rules_file import FAMILY_GAMES
from ..rummy.words import short_text
from ..store.rule_sets import all_rule_sets, with_rulings
from .shared import check_output, find_rules, opened

_GOES_WITH = {
    "rules": list(OF_RULES),
    "counting": list(OF_RULES),
    "players": list(OF_RULES),
    "sheets": ["pack"],
    "game": ["game"],
    "year": ["records", "album"],
    "search": ["album"],
}


@click.command("print", short_help="Make a rule card, a score sheet or the cabin pack, as a PDF.")
@click.argument("what", type=click.Choice([*OF_RULES, "game", "records", "album"]))
@click.option(
    "--rules", default=FAMILY_GAMES[0], show_default=True, help="A game’s name or id, or a rules file."
)
@click.option("--counting", default="", metavar="NAME", help="Another way to count, such as simple.")
@click.option("--players", default="", metavar="Ann,Bob", help="Names between commas, or how many play.")
@click.option(
    "--sheets",
    type=click.IntRange(1, MOST_SHEETS),
    default=USUAL_SHEETS,
    show_default=True,
    help="Blank sheets in the pack.",
)
@click.option("--game", default="last", show_default=True, help="Which game: last, or a date as 2026-11-21.")
@click.option("--year", type=click.IntRange(1, 9999), help="The record book or album of this year alone.")
@click.option(
    "--search", default="", metavar="WORDS", help="The album of these games, as in “lake july 2019”."
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    help="The default is the size last chosen on the Print page.",
)
@click.option("-o", "--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def print_command(
    what: str, game: str, year: int | None, search: str, paper: str | None, output: Path, **of_rules: Any
) -> None:
    """Make a PDF.

    \b
    rules    the rule card
    large    the rule card in large print
    how      how to play, in pictures
    pocket   a pocket card for each player
    sheet    a blank score sheet
    pack     the cabin pack: rule card, how to play, pocket cards and blank sheets
    game     the sheet of a game that was played
    records  the record book
    album    the newest evenings, with their photos, notes and results
    """
    _refuse_stray_options(what)
    with opened() as household:
        check_output(output, household)
        if what == "game":
            document = documents.game_sheet(game_called(game))
        elif what == "records":
            document = documents.record_book(year)
        elif what == "album":
            document = album_document(
                Filters(year=year, search=short_text(search, "A search", LONGEST_SEARCH))
            )
            if limit := document.parts["limit"]:
                click.echo(limit, err=True)
        else:
            document = _of_rules(what, **of_rules)
        _write(document, paper or household.settings.paper, output)
    click.echo(f"Wrote {output}.")


def _refuse_stray_options(what: str) -> None:
    source = click.get_current_context().get_parameter_source
    for option, kinds in _GOES_WITH.items():
        if what not in kinds and source(option) is not ParameterSource.DEFAULT:
            raise click.UsageError(f"--{option} goes with print {' | '.join(kinds)}, not print {what}.")


def _of_rules(what: str, rules: str, counting: str, players: str, sheets: int) -> Document:
    found = find_rules(rules)
    if rules_id := next((key for key, offered in all_rule_sets().items() if offered == found), None):
        found = with_rulings(found, rules_id)
    if counting:
        found = found.for_game(counting, found.pot)
    names = documents.seats("", players) if players.strip().isdigit() else documents.seats(players)
    return documents.of_rules(what, found, names, colours=household_colours(), sheets=sheets)


def _write(document: Document, size: str, output: Path) -> None:
    try:
        if warning := printer.warning_about(document.body()):
            click.echo(warning, err=True)
        output.write_bytes(printer.pdf(document.html(size)))
    finally:
        printer.stop()
