"""What several commands need."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from ..app import create_app
from ..rummy import Refused
from ..rummy.limits import cautions
from ..rummy.rules import Rules
from ..rummy.rules_file import LARGEST_FILE, read_rules
from ..store.db import db
from ..store.household import Household
from ..store.rule_sets import all_rule_sets, rules_called


def data_folder() -> Path:
    return Path(click.get_current_context().find_root().obj)


@contextmanager
def opened() -> Iterator[Household]:
    household = Household(data_folder())
    with create_app(household).app_context():
        try:
            yield household
        finally:
            db.engine.dispose()


def check_output(output: Path, household: Household) -> None:
    if not output.parent.is_dir():
        raise Refused(f"There is no folder {output.parent}.")
    if output.exists() and any(map(output.samefile, (household.database, household.settings_file))):
        raise Refused(f"{output} is one of Scorekeeper’s own files. Choose another name.")


def find_rules(text: str) -> Rules:
    """Return the rules of this preset id, saved name or file name. Call it inside `opened`."""
    if not (text.lower().endswith(".toml") or Path(text).is_file()):
        return rules_called(text, all_rule_sets())
    with Path(text).open("rb") as file:
        try:
            rules = read_rules(file.read(LARGEST_FILE + 1))
        except Refused as refusal:
            raise Refused(f"{text}: {refusal}") from None
    for caution in cautions(rules):
        click.echo(caution, err=True)
    return rules
