"""The editor, with any rules that a family might make."""

from hypothesis import given
from random_rules import rule_sets, some
from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.results import kind_key
from scorekeeper.web.rules.forms import RulesForm
from scorekeeper.web.rules.reader import RulesReader


def as_posted(fields):
    """What a browser would send from these fields."""
    for field in fields:
        if field.type in ("FieldList", "FormField"):
            yield from as_posted(field)
        elif field.data is not None and field.data is not False:
            yield field.name, str(field.data)


@some
@given(rule_sets)
def test_the_editor_changes_nothing_but_the_wording_of_contracts(app, rules):
    saved = RulesReader(RulesForm(MultiDict(list(as_posted(RulesForm.showing(rules, "")))))).rules
    unworded = {"rounds": {"__all__": {"contract"}}}
    assert saved.model_dump(exclude=unworded) == rules.model_dump(exclude=unworded)
    assert saved.contracts == rules.contracts
    assert kind_key(saved, 30) == kind_key(rules, 30)
