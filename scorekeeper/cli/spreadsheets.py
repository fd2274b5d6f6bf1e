"""`import` and `export`."""

from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase
from typing import Any

import click

from ..backups.making import back_up, backed_up
from ..rummy import Refused
from ..rummy.words import count, fold, listing, tidy
from ..spreadsheet.cells import BadCell, Cell, Row, first_cell, letter, quoted, shortened
from ..spreadsheet.columns import USES
from ..spreadsheet.export import What, exported
from ..spreadsheet.plan import Plan, SheetFile
from ..spreadsheet.reading import IGNORE, MOST_NAMED, Choices, Question, first_few
from ..spreadsheet.words import PLAYER, marked_name
from ..store.hand_over import OtherHousehold, import_tablet_file, is_tablet_file
from ..store.household import Household
from ..store.imports import LONGEST_FILE_NAME, all_imports, take_back
from ..store.rule_sets import all_rule_sets, rules_called
from .shared import check_output, find_rules, opened

SETTLED_BY = {
    "order": "Add --day-first or --month-first.",
    "date": "Give one with --date, like --date 2019-12-25.",
    "when": "Mend the sheet, or give its date with --date-for, like --date-for '{}=2019-12-25'.",
    "dates": "Add --dates under if each date stands under its game, or --dates over if not.",
    "numbers": "Add --hands, --running-totals or --row-per-game to say what each number is.",
    "extra": "Name other rules with --rules. Or add --extra-rounds split to start a new game after the last "
    "round, or --extra-rounds keep to count them in the same game.",
    "gaps": "Add --gaps split if a new game begins at each such place, or --gaps keep if not.",
    "zeros": "Add --zeros absent if they did not play, or --zeros scored if that was their total.",
    "rules": "Name the rules with --rules, like --rules runs-and-sets.",
    "called": "Say which are meant with --rules-for, like --rules-for '{}=may-i'.",
    "word": "Say what it is worth with --word, like --word '{}=0' for going out.",
    "row": "Add --skip-row '{0}' or, if it holds scores, --count-row '{0}'.",
    "totals": "Add --totals written to keep the sheet’s totals, or --totals sums to go by the rounds.",
    "trust": "Mend the sheet, or add --trust-scores to count the scores as they stand, or --skip-odd-games.",
    "similar": "Add --similar correct to change the game that is here, --similar add to have both, "
    "or --similar skip to keep it as it is.",
}
MOST_COLUMNS_SHOWN = 16


@click.command("import", short_help="Bring in games from a CSV or .xlsx file.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--rules", help="A game’s name or id, or a rules file, for games whose rules the sheet omits.")
@click.option("--counting", default="", metavar="NAME", help="Another way to count, such as simple.")
@click.option("--pot", is_flag=True, help="The games were played for the pot.")
@click.option("--dry-run", is_flag=True, help="Show what would come in, and change nothing.")
@click.option("--players", default="", metavar="ANN,BOB", help="Who plays. Unexplained columns are left out.")
@click.option("--player", multiple=True, metavar="COLUMN=NAME", help="Give a column to this player.")
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Leave out a column, by heading or letter.")
@click.option("--column", multiple=True, metavar="COLUMN=USE", help=f"Its use: {listing(USES, 'or')}.")
@click.option("--hands", "--row-per-round", "numbers", flag_value="hands", help="Each number is one hand.")
@click.option("--running-totals", "numbers", flag_value="running", help="The numbers are totals so far.")
@click.option("--row-per-game", "numbers", flag_value="games", help="Each number is a whole game’s total.")
@click.option("--day-first", "order", flag_value="day", help="01/02/2020 is the first of February.")
@click.option("--month-first", "order", flag_value="month", help="01/02/2020 is January the second.")
@click.option("--date", metavar="DATE", help="The date, month or year of games that have none.")
@click.option(
    "--date-for", multiple=True, metavar="CELL=DATE", help="The date for a cell that is asked about."
)
@click.option("--dates", type=click.Choice(["over", "under"]), help="Where each game’s date stands.")
@click.option("--word", multiple=True, metavar="WORD=SCORE", help="What a word among the scores is worth.")
@click.option("--skip-row", multiple=True, metavar="ROW", help="Skip a row that is asked about, or all.")
@click.option("--count-row", multiple=True, metavar="ROW", help="Count a row that is asked about, or all.")
@click.option("--extra-row", multiple=True, metavar="ROW", help="Take such a row for extra points.")
@click.option("--zeros", type=click.Choice(["absent", "scored"]), help="What a 0 for a whole game means.")
@click.option(
    "--gaps", type=click.Choice(["split", "keep"]), help="Whether an empty row, or midnight, ends a game."
)
@click.option(
    "--extra-rounds",
    "extra",
    type=click.Choice(["split", "keep"]),
    help="Rounds past the rules’ last start a new game, or stay in the same one.",
)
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
@click.option("--sheet", multiple=True, metavar="NAME", help="A tab of the workbook to read, if not all.")
@click.option("--rules-for", multiple=True, metavar="NAME=RULES", help="What a name under Rules stands for.")
@click.option("--take-back", "undo", is_flag=True, help="Move this file’s latest import to Deleted games.")
def import_command(file: Path, dry_run: bool, undo: bool, **options: Any) -> None:
    """Bring in a sheet of scores: all of it, or nothing. FILE may also be a tablet’s saved games."""
    with opened() as household:
        if undo:
            _take_back(household, file, dry_run)
            return
        if is_tablet_file(file):
            _from_a_tablet(household, file, dry_run)
            return
        plan = SheetFile(file).plan(_choices(options), _progress)
        if not plan.games:
            raise Refused("\n".join(_what_stopped(plan)))
        if unused := plan.reading.choices.uses.keys() - plan.reading.uses.keys():
            raise Refused(f"The sheet has no column or name {listing(map(quoted, sorted(unused)), 'or')}.")
        click.echo("\n".join(_described(plan)))
        if dry_run:
            click.echo(f"Would {plan.would_do or 'import 0 games'}. Nothing was changed.")
        else:
            click.echo(plan.carry_out(household, file.name, _progress))


def _from_a_tablet(household: Household, file: Path, dry_run: bool) -> None:
    try:
        home = import_tablet_file(file, dry_run)
    except OtherHousehold as doubt:
        click.confirm(f"{doubt} Bring them into this one?", abort=True)
        home = import_tablet_file(file, dry_run, from_any_household=True)
    if dry_run:
        click.echo(f"Would bring {count(home.came, 'game')} home. Nothing was changed.")
    else:
        click.echo(home.in_words)
        back_up(household, "game")
    if home.refusals:
        raise Refused(" ".join(home.refusals))


def _choices(options: dict[str, Any]) -> Choices:
    topics = ("numbers", "order", "date", "dates", "zeros", "gaps", "extra", "trust", "totals", "similar")
    answers = {topic: options[topic] for topic in topics if options[topic]}
    for answer in ("skip", "count", "extra"):
        answers |= {"row" if row == "all" else f"row {fold(row)}": answer for row in options[f"{answer}_row"]}
    answers |= {f"word {word}": worth for word, worth in _pairs(options["word"], "--word Game=0").items()}
    dates = _pairs(options["date_for"], "--date-for A12=2019-12-25")
    for cell, date in dates.items():
        answers[f"when {cell}"] = date
        answers.setdefault(f"row {cell.lstrip(ascii_lowercase)}", "dated")
    offered = all_rule_sets()
    ids = {rules.name: rules_id for rules_id, rules in offered.items()}
    for name, meant in _pairs(options["rules_for"], "--rules-for 'Our game=may-i'").items():
        answers[f"called {name}"] = ids[rules_called(meant, offered).name]
    uses = {column: fold(use) for column, use in _pairs(options["column"], "--column Kolo=round").items()}
    if unknown := set(uses.values()) - set(USES):
        raise Refused(f"A column’s use is {listing(USES, 'or')}, and not {quoted(unknown.pop())}.")
    uses |= {column: PLAYER + name for column, name in _pairs(options["player"], "--player Mum=Ann").items()}
    return Choices(
        rules=find_rules(options["rules"]) if options["rules"] else None,
        counting=options["counting"],
        pot=options["pot"],
        answers=answers,
        uses=uses | dict.fromkeys(map(fold, options["ignore"]), IGNORE),
        players=[name for name in map(tidy, options["players"].split(",")) if name],
        tabs=options["sheet"],
    )


def _pairs(given: tuple[str, ...], example: str) -> dict[str, str]:
    pairs = [text.rpartition("=") for text in given]
    if not all(left and right.strip() for left, _, right in pairs):
        raise Refused(f"Put = between the two, like {example}.")
    return {fold(left): tidy(right) for left, _, right in pairs}


def _what_stopped(plan: Plan) -> Iterator[str]:
    """Yield the problem, or each open question with the option that answers it, and then their rows."""
    cells = [plan.problem.cell] if isinstance(plan.problem, BadCell) else []
    if plan.problem:
        yield str(plan.problem)
    if plan.open_uses:
        yield from _who_plays(plan)
        cells += [use.cell for use in plan.open_uses]
    for question in list(plan.reading.open.values())[:MOST_NAMED]:
        yield f"{question.said} {_remedy(question)}"
        cells += question.cells[:MOST_NAMED]
    yield from _lined_up([row for rows in plan.tabs.values() for row in rows], cells)


def _who_plays(plan: Plan) -> Iterator[str]:
    yield "Who plays?"
    yield first_few([use.cell.says(use.why) for use in plan.open_uses])
    if not plan.reading.choices.players:
        names = [marked_name(use.use) for use in plan.reading.uses.values() if not use.is_open]
        names += [marked_name(use.use) for use in plan.open_uses]
        example = ",".join(list(dict.fromkeys(filter(None, names)))[:MOST_COLUMNS_SHOWN]) or "Ann,Bob"
        yield f"Name them all with --players, like --players '{example}'. Other columns are then left out."
        if undecided := [use.heading for use in plan.open_uses if not (use.use or use.is_beside_names)]:
            yield f"That example lacks {listing(undecided[:MOST_NAMED])}. Add any of those who played."
    yield "For one column, use --player COLUMN=NAME, --ignore COLUMN or --column COLUMN=USE."


def _remedy(question: Question) -> str:
    kind, _, which = question.topic.partition(" ")
    if kind == "row" and "count" not in question.answers:
        return f"Mend the sheet, or add --skip-row '{which}'."
    if "extra" in question.answers:
        return (
            f"Add --count-row '{which}' if it is a round, --extra-row if it is extra points, or --skip-row."
        )
    if "dated" in question.answers:
        return (
            f"Add --skip-row '{which}' if it is no game, --count-row '{which}' if it is of the same day as "
            f"the one above, or else --date-for '{question.cells[0].address}=2019-12-25'."
        )
    return SETTLED_BY[kind].format(which)


def _lined_up(rows: list[Row], cells: list[Cell]) -> list[str]:
    """Return the rows in which these cells stand, under their columns' letters."""
    wanted = {cell.row_name for cell in cells}
    rows = [row for row in rows if first_cell(row).row_name in wanted][:MOST_NAMED]
    columns = sorted({column for row in rows for column in row})[:MOST_COLUMNS_SHOWN]
    lines = [
        [str(first_cell(r).row), *(shortened(r[c].text) if c in r else "" for c in columns)] for r in rows
    ]
    lines = [["Row", *map(letter, columns)], *lines] if lines else []
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return ["  " + "  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]


def _described(plan: Plan) -> Iterator[str]:
    remarks = {"import": "", "correct": " Corrects one that is here.", "": " Already here."}
    for game in plan.games:
        yield f"{game.when.iso}  {game.rules}: {game.winners} won. {game.totals}.{remarks[game.step]}"
    yield f"Known players: {listing(plan.players(known=True)) or 'none'}."
    yield f"New players: {listing(plan.players(known=False)) or 'none'}."
    if left_out := [use.heading for use in plan.reading.uses.values() if use.use == IGNORE]:
        yield f"Left out: {listing(left_out)}."
    yield from plan.reading.notes


def _take_back(household: Household, file: Path, dry_run: bool) -> None:
    name = tidy(file.name)[:LONGEST_FILE_NAME]
    if not (latest := next((each for each in all_imports() if each.file_name == name), None)):
        raise Refused(f"No games here came from a file called {name}.")
    if dry_run:
        click.echo(f"Would take back {count(latest.games, 'game')}. Nothing was changed.")
    else:
        with backed_up(household, "takeback") as backup:
            removed = take_back(latest.id)
        click.echo(
            f"Took back {count(removed, 'game')}, to Deleted games. To undo this, restore {backup.path}"
        )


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
