"""`import` and `export`."""

from pathlib import Path

import click

from ..backups.making import back_up, backed_up
from ..rummy.refusal import Refused
from ..rummy.words import count, listing, tidy
from ..spreadsheet.dates import iso_date
from ..spreadsheet.export import What, exported
from ..spreadsheet.first_game import ScoreSheet
from ..spreadsheet.game_rules import topic_for_rules
from ..spreadsheet.plan import Preview, plan_import
from ..spreadsheet.reading import Choices, UnclearColumn, Unsettled
from ..store.household import Household
from ..store.imports import LONGEST_FILE_NAME, all_imports, take_back
from ..store.rule_sets import all_rule_sets, rules_called
from ..store.tablet_file import import_tablet_file, is_tablet_file
from .shared import check_output, find_rules, opened

SETTLED_BY = {
    "order": "Add --day-first or --month-first.",
    "date": "Give one with --date, like --date 2019-12-25.",
    "scores": "Add --running-totals if they are, or --hands if each is one round’s hand.",
    "extra": "Name other rules with --rules. Or add --extra-rounds split to start a new game after the last "
    "round, or --extra-rounds keep to count them in the same game.",
    "sheet": "Choose one with --sheet.",
    "rules": "Name the rules with --rules, like --rules runs-and-sets.",
    "players": "Add --players-across or --players-down.",
    "rows": "Add --row-per-game or --row-per-round.",
    "totals": "Add --totals written to keep the sheet’s totals, or --totals sums to go by the rounds.",
    "trust": "Mend the sheet, or add --trust-scores to count the scores as they stand.",
    "similar": "Add --similar correct to put the file’s game in its place, --similar add to have both, "
    "or --similar skip to keep the one that is here.",
}
FOR_UNKNOWN_RULES = "Say which are meant with --rules-for, like --rules-for 'Our game=may-i'."
FOR_ODD_GAMES = "Or add --skip-odd-games to bring in only the rest."
FOR_A_COLUMN = "Use --player COLUMN=NAME to say whose a column is, or --ignore COLUMN."


@click.command("import", short_help="Bring in games from a CSV or .xlsx file.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--rules", help="A game’s name or id, or a rules file, for games whose rules the sheet omits.")
@click.option("--counting", default="", metavar="NAME", help="Another way to count, such as simple.")
@click.option("--pot", is_flag=True, help="The games were played for the pot.")
@click.option("--dry-run", is_flag=True, help="Show what would come in, and change nothing.")
@click.option("--day-first", "order", flag_value="day", help="01/02/2020 is the first of February.")
@click.option("--month-first", "order", flag_value="month", help="01/02/2020 is January the second.")
@click.option("--date", metavar="DATE", help="The date, month or year of games that have none.")
@click.option("--running-totals", "scores", flag_value="running", help="The numbers are totals so far.")
@click.option("--hands", "scores", flag_value="hands", help="The numbers are hands, though they keep rising.")
@click.option(
    "--extra-rounds",
    "extra",
    type=click.Choice(["split", "keep"]),
    help="Rounds past the rules’ last start a new game, or stay in the same one.",
)
@click.option("--players-across", "players", flag_value="across", help="The names are across the top.")
@click.option("--players-down", "players", flag_value="down", help="The names are down the side.")
@click.option("--row-per-game", "rows", flag_value="games", help="Each row is the totals of a whole game.")
@click.option("--row-per-round", "rows", flag_value="rounds", help="Each row is the hands of one round.")
@click.option("--trust-scores", "trust", flag_value="yes", help="Go by the scores where the sheet disagrees.")
@click.option("--skip-odd-games", "trust", flag_value="skip", help="Leave out the games that look odd.")
@click.option(
    "--totals",
    type=click.Choice(["written", "sums"]),
    help="Which count where a total differs from its rounds.",
)
@click.option(
    "--similar",
    type=click.Choice(["correct", "add", "skip"]),
    help="What to do with a game that is nearly the same as one already here.",
)
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook to read.")
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Leave out a column, by heading or letter.")
@click.option("--player", multiple=True, metavar="COLUMN=NAME", help="Give a column to this player.")
@click.option("--rules-for", multiple=True, metavar="NAME=RULES", help="What a name under Rules stands for.")
@click.option("--take-back", "undo", is_flag=True, help="Remove the games of this file’s latest import.")
def import_command(
    file: Path,
    rules: str | None,
    counting: str,
    pot: bool,
    dry_run: bool,
    ignore: tuple[str, ...],
    player: tuple[str, ...],
    rules_for: tuple[str, ...],
    undo: bool,
    **answers: str | None,
) -> None:
    """Bring in a sheet of scores: all of it, or nothing. FILE may also be a tablet’s saved games."""
    with opened() as household:
        if undo:
            _take_back(household, file, dry_run)
            return
        if is_tablet_file(file):
            _from_a_tablet(household, file, dry_run)
            return
        choices = Choices(
            rules=find_rules(rules) if rules else None,
            counting=counting,
            pot=pot,
            answers={topic: answer for topic, answer in answers.items() if answer} | _rules_meant(rules_for),
            columns=dict.fromkeys(ignore, "") | _pairs(player, "--player Mum=Ann"),
        )
        plan = plan_import(file, choices, _progress)
        if problem := plan.preview.problem:
            said = f"{problem} {_remedy(problem)}".strip()
            raise Refused("\n".join([said, *_lined_up(plan.preview.excerpt)]))
        click.echo("\n".join(_described(plan.preview)))
        if dry_run:
            click.echo(f"Would {plan.preview.would_do or 'import 0 games'}. Nothing was changed.")
        else:
            click.echo(plan.bring_in(household, file.name, _progress))


def _from_a_tablet(household: Household, file: Path, dry_run: bool) -> None:
    home = import_tablet_file(file, dry_run)
    if dry_run:
        click.echo(f"Would bring {count(home.came, 'game')} home. Nothing was changed.")
    else:
        click.echo(home.in_words)
        back_up(household, "game")
    if home.refusals:
        raise Refused(" ".join(home.refusals))


def _pairs(given: tuple[str, ...], example: str) -> dict[str, str]:
    pairs = [text.rpartition("=") for text in given]
    if not all(left and right.strip() for left, _, right in pairs):
        raise Refused(f"Put = between the two names, like {example}.")
    return {left: right for left, _, right in pairs}


def _rules_meant(given: tuple[str, ...]) -> dict[str, str]:
    offered = all_rule_sets()
    ids = {rules.name: rules_id for rules_id, rules in offered.items()}
    return {
        topic_for_rules(name): ids[rules_called(meant, offered).name]
        for name, meant in _pairs(given, "--rules-for 'Our game=may-i'").items()
    }


def _remedy(problem: Refused) -> str:
    if isinstance(problem, Unsettled):
        question = problem.question
        remedy = SETTLED_BY.get(question.topic, FOR_UNKNOWN_RULES)
        if question.topic == "trust" and "skip" in question.answers:
            remedy += f" {FOR_ODD_GAMES}"
        return f"{remedy} {FOR_A_COLUMN}" if "ignore" in question.cause else remedy
    return FOR_A_COLUMN if isinstance(problem, UnclearColumn) else ""


def _lined_up(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _drawn(sheet: ScoreSheet) -> list[str]:
    rows = [("", *sheet.headings, "Total"), *((line.name, *line.cells, line.total) for line in sheet.players)]
    widest = max(len(name) for name, *_ in rows)
    return [
        "The first game:",
        *(f"  {name:{widest}}" + "".join(f" {c:>5}" for c in cells) for name, *cells in rows),
        "",
    ]


def _described(preview: Preview) -> list[str]:
    lines = _drawn(preview.first_game) if preview.first_game else []
    lines += [
        f"{iso_date(game.played_on, game.precision)}  {game.rules}: {game.winners} won. {game.totals}."
        + (" Already here." if game.already_here else " Corrects one that is here." if game.corrects else "")
        for game in preview.games
    ]
    lines.append(f"Known players: {listing(preview.known_names) or 'none'}.")
    lines.append(f"New players: {listing(preview.new_names) or 'none'}.")
    return lines + [f"Assumed: {assumption}" for assumption in preview.assumptions]


def _take_back(household: Household, file: Path, dry_run: bool) -> None:
    name = tidy(file.name)[:LONGEST_FILE_NAME]
    if not (latest := next((each for each in all_imports() if each.file_name == name), None)):
        raise Refused(f"No games here came from a file called {name}.")
    if dry_run:
        click.echo(f"Would take back {count(latest.games, 'game')}. Nothing was changed.")
    else:
        with backed_up(household, "takeback") as backup:
            removed = take_back(latest.id)
        click.echo(f"Took back {count(removed, 'game')}. To undo this, restore {backup.path}")


def _progress(doing: str, done: int, of: int) -> None:
    """Print a line for every thousand games or ten thousand rows, so a small file has none."""
    if done % (1_000 if of else 10_000) == 0:
        click.echo(f"{doing}: {done:,}" + (f" of {of:,}" if of else ""), err=True)


@click.command("export", short_help="Write the finished games as CSV.")
@click.argument("what", type=click.Choice(["rounds", "results"]))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Else standard output.")
def export_command(what: What, output: Path | None) -> None:
    """Write a row for each round (rounds), or for each player in each game (results)."""
    with opened() as household:
        if output:
            check_output(output, household)
        content = exported(what)
    if output:
        output.write_bytes(content)
        click.echo(f"Wrote {output}.")
    else:
        click.echo(content, nl=False)
