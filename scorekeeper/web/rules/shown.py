"""What the Rules pages show, worked out for their templates."""

from typing import NamedTuple

from ...rummy.contracts import Contract
from ...rummy.rules import Rules
from ...rummy.rules_file import FAMILY_GAMES, preset_ids
from ...rummy.words import count, plural
from .entry import Entry
from .forms import RoundForm


class Listed(NamedTuple):
    id: str
    name: str
    summary: str


class RoundRow(NamedTuple):
    form: RoundForm
    contract: Contract
    extras: list[str]
    """What is folded away under More, in a word or two each."""
    unfolded: bool


def ours_and_published(offered: dict[str, Rules]) -> tuple[list[Listed], list[Listed]]:
    games = [Listed(rules_id, rules.name, _summary(rules)) for rules_id, rules in offered.items()]
    ours = [game for game in games if game.id in FAMILY_GAMES or game.id not in preset_ids()]
    return ours, [game for game in games if game not in ours]


def _summary(rules: Rules) -> str:
    word = rules.words.buy
    if not rules.has_buys:
        buys = f"no {plural(word)}"
    elif rules.buys.limit:
        buys = f"{count(rules.buys.limit, word)} a {rules.buys.per}"
    else:
        buys = f"{plural(word)} allowed"
    first_bonus = [bonus.name.lower() for bonus in rules.bonuses[:1]]
    return " · ".join([count(len(rules.rounds), "round"), buys, *first_bonus])


def round_rows(entry: Entry) -> list[RoundRow]:
    return [_round_row(entry, row.form) for row in entry.form.rounds]


def _round_row(entry: Entry, row: RoundForm) -> RoundRow:
    extras = [
        f"{field.short_name} {field.data}" for field in (row.deal, row.buys) if field.number is not None
    ]
    if row.note.data:
        extras.append("note")
    if row.may_stop.data:
        extras.append("may end here")
    unfolded = entry.has_mistake_in(row.deal, row.buys, row.note)
    return RoundRow(row, entry.contract(row.contract.data), extras, unfolded)
