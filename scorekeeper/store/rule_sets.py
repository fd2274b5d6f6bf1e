"""The rule sets on offer: the presets, and the family's own."""

from sqlalchemy import delete, select
from sqlalchemy.dialects.sqlite import insert

from ..rummy.refusal import Refused
from ..rummy.rules import Rules
from ..rummy.rules_file import FAMILY_GAMES, Mistaken, preset, preset_ids
from ..rummy.words import fold, listing
from .db import Missing, reading, writing
from .saved import parse_rules
from .tables import rule_sets


def own_rule_sets() -> dict[str, Rules]:
    with reading() as connection:
        rows = connection.execute(select(rule_sets.c.id, rule_sets.c.body).order_by(rule_sets.c.folded))
        return {rules_id: parse_rules(body) for rules_id, body in rows}


def all_rule_sets() -> dict[str, Rules]:
    """By id: the two family games, the family's own, then the published ones."""
    presets = {preset_id: preset(preset_id) for preset_id in preset_ids()}
    return {preset_id: presets[preset_id] for preset_id in FAMILY_GAMES} | own_rule_sets() | presets


def get_rule_set(rules_id: str) -> Rules:
    if rules_id in preset_ids():
        return preset(rules_id)
    if rules := own_rule_sets().get(rules_id):
        return rules
    raise Missing("Those rules are not here. They may have been deleted.")


def rules_called(name: str, offered: dict[str, Rules]) -> Rules:
    """By name or by id, however it is capitalised or punctuated."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, fold(text).replace("&", "and")))

    for same in (fold, letters):
        for rules_id, rules in offered.items():
            if same(name) in (same(rules.name), same(rules_id)):
                return rules
    raise Refused(
        f"No rules are called “{name[:60]}”. There are {listing(r.name for r in offered.values())}."
    )


def save_rule_set(rules_id: str, rules: Rules) -> None:
    taken = {fold(other.name) for other_id, other in all_rule_sets().items() if other_id != rules_id}
    if rules_id in preset_ids():
        raise Refused("The games that come with Scorekeeper can’t be changed. Make a copy instead.")
    with writing() as connection:
        clash = select(rule_sets.c.id).where(
            rule_sets.c.folded == fold(rules.name), rule_sets.c.id != rules_id
        )
        if fold(rules.name) in taken or connection.scalar(clash):
            raise Mistaken(
                [(("name",), f"There are already rules called “{rules.name}”. Choose another name.")]
            )
        row = {"folded": fold(rules.name), "body": rules.model_dump_json()}
        connection.execute(
            insert(rule_sets).values(id=rules_id, **row).on_conflict_do_update(["id"], set_=row)
        )


def delete_rule_set(rules_id: str) -> None:
    with writing() as connection:
        connection.execute(delete(rule_sets).where(rule_sets.c.id == rules_id))
