"""The rule sets on offer, built in and the family's own, and their rulings. Any can be changed in place."""

import re
import tomllib
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import Any

from sqlalchemy import bindparam, delete, func, select, update

from ..rummy import Refused
from ..rummy.limits import MOST_RULINGS
from ..rummy.moves import new_id
from ..rummy.rules import Rules, Ruling
from ..rummy.rules_file import FAMILY_GAMES, InvalidRules, preset, preset_ids, write_rules
from ..rummy.rulings import answers_as_rulings
from ..rummy.words import fold, listing
from .db import Missing, db, now, reading, writing
from .household import current_household
from .models import GameRow, RuleSetRow, RulingsRow

UNSAVED = "unsaved"
"""The version of a copy that has not been saved yet."""
_ITS_RULINGS = select(RulingsRow).where(RulingsRow.rule_set == bindparam("id"))


class ChangedMeanwhile(Refused):
    """Saving would overwrite rules that whoever is saving has not seen."""

    def __init__(self, theirs: Rules) -> None:
        self.version = version_of(theirs)
        super().__init__(f"“{theirs.name}” has been saved since you began, on this device or another.")


def version_of(rules: Rules) -> str:
    return sha256(rules.model_dump_json().encode()).hexdigest()[:16]


def all_rule_sets() -> dict[str, Rules]:
    """Return every rule set by its id: the two family games, the family's own, then the published ones."""
    with reading():
        stored = {
            row.id: row.body for row in db.session.scalars(select(RuleSetRow).order_by(RuleSetRow.folded))
        }
    own = [rules_id for rules_id in stored if rules_id not in preset_ids()]
    return {
        rules_id: stored.get(rules_id) or preset(rules_id)
        for rules_id in (*FAMILY_GAMES, *own, *preset_ids())
    }


def ours_and_published() -> tuple[dict[str, Rules], dict[str, Rules]]:
    """Return the rule sets in two groups. A published game that the family has changed is among theirs."""
    offered = all_rule_sets()
    ours = {
        key: rules for key, rules in offered.items() if key in FAMILY_GAMES or not is_original(key, rules)
    }
    return ours, {key: rules for key, rules in offered.items() if key not in ours}


def is_original(rules_id: str, rules: Rules) -> bool:
    """Return whether this is a built-in game just as it came."""
    return rules_id in preset_ids() and version_of(rules) == version_of(preset(rules_id))


def get_rule_set(rules_id: str) -> Rules:
    if rules := _find(rules_id):
        return rules
    raise Missing("Those rules are not here. They may have been deleted.")


def _find(rules_id: str) -> Rules | None:
    with reading():
        if row := db.session.get(RuleSetRow, rules_id):
            return row.body
    return preset(rules_id) if rules_id in preset_ids() else None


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
    with writing():
        others = all_rule_sets()
        stored = others.pop(rules_id, None)
        if replacing and stored and version_of(stored) not in (replacing, version_of(rules)):
            raise ChangedMeanwhile(stored)
        if fold(rules.name) in {fold(other.name) for other in others.values()}:
            raise InvalidRules(
                [(("name",), f"There are already rules called “{rules.name}”. Choose another name.")]
            )
        if stored:
            _store_old_answers(rules_id)
        row = RuleSetRow(id=rules_id, folded=fold(rules.name), body=rules)
        if stored and stored.pot != rules.pot:
            row.stakes_since = db.session.scalar(select(func.max(GameRow.number))) or 0
            row.stakes_edited_at = now()
        db.session.merge(row)
        add_rulings(rules_id, rules.rulings)


def free_name(name: str, rules_id: str | None = None) -> str:
    """Return the name, with a number after it if other rules already have it."""
    taken = {fold(rules.name) for other_id, rules in all_rule_sets().items() if other_id != rules_id}
    tries = [name, *(f"{name[:35]} {number}" for number in range(2, len(taken) + 2))]
    return next(each for each in tries if fold(each) not in taken)


def id_of_same(rules: Rules) -> str | None:
    """Return the id under which these rules are already on offer, even if their name was given a number."""
    numbered = re.compile(rf"{re.escape(fold(rules.name))}|{re.escape(fold(rules.name[:35]))} \d+")
    written = rules.model_dump(exclude={"name"})
    for rules_id, ours in all_rule_sets().items():
        if numbered.fullmatch(fold(ours.name)) and ours.model_dump(exclude={"name"}) == written:
            return rules_id
    return None


def receive_rule_set(rules: Rules) -> tuple[str, str | None]:
    """Take in a file's rules and rulings. Return their id, and their name unless they were here already."""
    with writing():
        if same := id_of_same(rules):
            add_rulings(same, rules.rulings)
            return same, None
        rules_id = new_id()
        return rules_id, add_rule_set(rules_id, rules)


def add_rule_set(rules_id: str, rules: Rules) -> str:
    """Store the rules beside any others of the same name, and return the name that they were given."""
    with writing():
        name = free_name(rules.name, rules_id)
        save_rule_set(rules_id, rules.model_copy(update={"name": name}), replacing=UNSAVED)
    return name


def reset_rule_set(rules_id: str) -> None:
    """Put a built-in game back to the original, or delete the family's own. The rulings stay.

    What is removed is kept in a file, for `undo_reset`.
    """
    with writing():
        rules = _find(rules_id)
        if not rules or is_original(rules_id, rules):
            return
        if rules_id in preset_ids():
            _check_name_is_free(rules_id)
            # Saved, not deleted, so that a rematch and the remembered stakes see it as any other change.
            save_rule_set(rules_id, preset(rules_id))
        else:
            _store_old_answers(rules_id)
            db.session.execute(delete(RuleSetRow).where(RuleSetRow.id == rules_id))
        _file(rules_id).parent.mkdir(exist_ok=True)
        _file(rules_id).write_text(write_rules(rules), "utf-8")


def _check_name_is_free(preset_id: str) -> None:
    name = preset(preset_id).name
    if free_name(name, preset_id) != name:
        raise Refused(f"Another of your games is now called “{name}”. Give that one another name first.")


def removed_rules(rules_id: str) -> Rules | None:
    """Return the rules that `undo_reset` would bring back. Newer limits do not apply to them."""
    rules = _find(rules_id)
    if _file(rules_id).exists() and (not rules or is_original(rules_id, rules)):
        return Rules.model_validate(_as_written(rules_id))
    return None


def undo_reset(rules_id: str) -> None:
    """Bring back what `reset_rule_set` removed, unless other rules have been saved in its place."""
    with writing():
        if rules := removed_rules(rules_id):
            if row := db.session.get(RulingsRow, rules_id):
                row.starred = [*row.starred, _as_written(rules_id)]  # The file may be of format 0003.
            save_rule_set(rules_id, rules.model_copy(update={"name": free_name(rules.name, rules_id)}))


def _file(rules_id: str) -> Path:
    # Not every id is a name that every system allows a file.
    return current_household().folder / "deleted-rules" / f"{sha256(rules_id.encode()).hexdigest()[:16]}.toml"


def _as_written(rules_id: str) -> dict[str, Any]:
    return tomllib.loads(_file(rules_id).read_text("utf-8"))


def rulings_of(rules_id: str | None) -> dict[str, Ruling]:
    with reading() as connection:
        if not (row := connection.execute(_ITS_RULINGS, {"id": rules_id}).first()):
            return {}
        rulings: dict[str, Ruling] = row.body
        if not all(ruling.topic for ruling in rulings.values()):
            rules = _find(row.rule_set) or preset(FAMILY_GAMES[0])
            rulings = answers_as_rulings(rules.model_copy(update={"rulings": rulings}), row.starred)
    return {key: ruling for key, ruling in rulings.items() if ruling.topic}


def _store_old_answers(rules_id: str) -> None:
    """Store any answers of format 0003 as sentences, before the rules by which they are read are changed."""
    if rulings := rulings_of(rules_id):
        _store_rulings(rules_id, rulings)


def with_rulings(rules: Rules, rules_id: str | None) -> Rules:
    """Return these rules, or a game's copy of them, with their rule set's rulings as they stand today."""
    return rules.model_copy(update={"rulings": rulings_of(rules_id)})


def save_ruling(rules_id: str, key: str, ruling: Ruling) -> None:
    """Add a ruling, or reword the one of this key."""
    with writing():
        get_rule_set(rules_id)
        rulings = rulings_of(rules_id)
        if old := rulings.get(key):
            ruling = old.model_copy(update={"text": ruling.text, "agreed": ruling.agreed})
        _store_rulings(rules_id, rulings | {key: ruling})


def remove_ruling(rules_id: str, key: str) -> None:
    with writing():
        rulings = rulings_of(rules_id)
        if rulings.pop(key, None):
            _store_rulings(rules_id, rulings)


def add_rulings(rules_id: str, rulings: Mapping[str, Ruling]) -> None:
    """Take in those of a file or of an original. Where both have a ruling of one key, ours stays."""
    with writing():
        ours = rulings_of(rules_id)
        if new := {key: ruling for key, ruling in rulings.items() if key not in ours}:
            _store_rulings(rules_id, ours | new)


def _store_rulings(rules_id: str, rulings: dict[str, Ruling]) -> None:
    """Replace the rulings, and give the open games a new revision, by which their screens catch up."""
    if len(rulings) > MOST_RULINGS:
        raise Refused(f"A game can have up to {MOST_RULINGS} rulings. Remove one first.")
    db.session.merge(RulingsRow(rule_set=rules_id, body=rulings, starred=[]))
    being_played = GameRow.rule_set == rules_id, GameRow.status == "open"
    db.session.execute(update(GameRow).where(*being_played).values(revision=func.hex(func.randomblob(8))))
