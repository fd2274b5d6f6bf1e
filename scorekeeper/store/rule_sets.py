"""The rule sets on offer, built in and the family's own, and their rulings."""

import re
import tomllib
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from sqlalchemy import delete, func, select

from ..rummy.limits import MOST_RULINGS
from ..rummy.moves import new_id
from ..rummy.refusal import Refused
from ..rummy.rules import Rules, Ruling
from ..rummy.rules_file import FAMILY_GAMES, InvalidRules, preset, preset_ids, write_rules
from ..rummy.words import fold, listing
from .db import Missing, db, reading, writing
from .household import current_household
from .models import GameRow, RuleSetRow, RulingsRow

UNSAVED = "unsaved"
"""The version of a copy that has not been saved yet."""


class ChangedMeanwhile(Refused):
    """Saving would overwrite rules that whoever is saving has not seen."""

    def __init__(self, theirs: Rules) -> None:
        self.version = version_of(theirs)
        super().__init__(f"“{theirs.name}” has been saved since you began, on this device or another.")


def version_of(rules: Rules) -> str:
    return sha256(rules.model_dump_json().encode()).hexdigest()[:16]


def own_rule_sets() -> dict[str, Rules]:
    with reading():
        rows = db.session.scalars(select(RuleSetRow).order_by(RuleSetRow.folded))
        return {row.id: row.body for row in rows}


def all_rule_sets() -> dict[str, Rules]:
    """Every rule set by its id: the two family games, the family's own, then the published ones."""
    presets = {preset_id: preset(preset_id) for preset_id in preset_ids()}
    return {preset_id: presets[preset_id] for preset_id in FAMILY_GAMES} | own_rule_sets() | presets


def get_rule_set(rules_id: str) -> Rules:
    if rules_id in preset_ids():
        return preset(rules_id)
    if rules := own_rule_sets().get(rules_id):
        return rules
    raise Missing("Those rules are not here. They may have been deleted.")


def rules_called(name: str, offered: dict[str, Rules]) -> Rules:
    """Find rules by name or by id, however it is capitalised or punctuated."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, fold(text).replace("&", "and")))

    for same in (fold, letters):
        for rules_id, rules in offered.items():
            if same(name) in (same(rules.name), same(rules_id)):
                return rules
    raise Refused(
        f"No rules are called “{name[:60]}”. There are {listing(r.name for r in offered.values())}."
    )


def save_rule_set(rules_id: str, rules: Rules, replacing: str | None = None) -> None:
    """Store the rules, and add their rulings. If `replacing` names a version, no other is overwritten."""
    if rules_id in preset_ids():
        raise Refused("The games that come with Scorekeeper can’t be changed. Make a copy instead.")
    with writing():
        others = all_rule_sets()
        stored = others.pop(rules_id, None)
        if replacing and stored and version_of(stored) not in (replacing, version_of(rules)):
            raise ChangedMeanwhile(stored)
        if fold(rules.name) in {fold(other.name) for other in others.values()}:
            raise InvalidRules(
                [(("name",), f"There are already rules called “{rules.name}”. Choose another name.")]
            )
        row = RuleSetRow(id=rules_id, folded=fold(rules.name), body=rules)
        if stored and stored.pot != rules.pot:
            row.stakes_since = db.session.scalar(select(func.max(GameRow.number))) or 0
        db.session.merge(row)
        add_rulings(rules_id, rules.rulings)


def free_name(name: str, rules_id: str | None = None) -> str:
    """Return the name, with a number after it if other rules already have it."""
    taken = {fold(rules.name) for other_id, rules in all_rule_sets().items() if other_id != rules_id}
    tries = [name, *(f"{name[:35]} {number}" for number in range(2, len(taken) + 2))]
    return next(each for each in tries if fold(each) not in taken)


def id_of_same(rules: Rules) -> str | None:
    """The id under which these rules are already on offer, even if their name was given a number."""
    numbered = re.compile(rf"{re.escape(fold(rules.name))}|{re.escape(fold(rules.name[:35]))} \d+")
    written = rules.model_dump(exclude={"name"})
    for rules_id, ours in all_rule_sets().items():
        if numbered.fullmatch(fold(ours.name)) and ours.model_dump(exclude={"name"}) == written:
            return rules_id
    return None


def receive_rule_set(rules: Rules, wanted_id: str | None = None) -> tuple[str, str | None]:
    """Take in a file's rules and rulings. Return their id, and their name unless they were here already."""
    with writing():
        if same := id_of_same(rules):
            add_rulings(same, rules.rulings)
            return same, None
        rules_id = wanted_id if wanted_id and wanted_id not in all_rule_sets() else new_id()
        return rules_id, add_rule_set(rules_id, rules)


def add_rule_set(rules_id: str, rules: Rules) -> str:
    """Store the rules beside any others of the same name, and return the name that they were given."""
    with writing():
        name = free_name(rules.name, rules_id)
        save_rule_set(rules_id, rules.model_copy(update={"name": name}), replacing=UNSAVED)
    return name


def delete_rule_set(rules_id: str) -> None:
    with writing():
        db.session.execute(delete(RuleSetRow).where(RuleSetRow.id == rules_id))


def rulings_of(rules_id: str | None) -> dict[str, Ruling]:
    with reading():
        row = db.session.get(RulingsRow, rules_id) if rules_id else None
        return row.body if row else {}


def with_rulings(rules: Rules, rules_id: str | None) -> Rules:
    """These rules, or a game's copy of them, with their rule set's rulings as they stand today."""
    return rules.model_copy(update={"rulings": rulings_of(rules_id)})


def make_ruling(rules_id: str, key: str, ruling: Ruling | None) -> None:
    """Replace any ruling of that key. None takes it back."""
    with writing():
        changed = rulings_of(rules_id) | {key: ruling}
        _keep(rules_id, {key: ruling for key, ruling in changed.items() if ruling})


def add_rulings(rules_id: str, rulings: Mapping[str, Ruling]) -> None:
    """Take in those of a file or of an original. Where a question has an answer already, that one stays."""
    with writing():
        ours = rulings_of(rules_id)
        if new := {key: ruling for key, ruling in rulings.items() if key not in ours}:
            _keep(rules_id, ours | new)


def _keep(rules_id: str, rulings: dict[str, Ruling]) -> None:
    if len(rulings) > MOST_RULINGS:
        raise Refused(f"A game can have up to {MOST_RULINGS} rulings. Take one back first.")
    db.session.merge(RulingsRow(rule_set=rules_id, body=rulings))


def _file(rules_id: str) -> Path:
    # Not every id is a name that every system allows a file.
    return current_household().folder / "deleted-rules" / f"{sha256(rules_id.encode()).hexdigest()[:16]}.toml"


def keep_deleted(rules_id: str, rules: Rules) -> None:
    file = _file(rules_id)
    file.parent.mkdir(exist_ok=True)
    file.write_text(write_rules(rules), "utf-8")


def deleted_rules(rules_id: str) -> Rules | None:
    """Return the rules exactly as they were kept. Newer limits and ways to read words do not apply."""
    file = _file(rules_id)
    return Rules.model_validate(tomllib.loads(file.read_text("utf-8"))) if file.exists() else None
