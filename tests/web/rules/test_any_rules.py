"""The editor, with any rules that a family might make."""

from hypothesis import given
from random_rules import rule_sets, some

from scorekeeper.rummy.results import kind_key
from scorekeeper.web.rules.entry import Entry
from scorekeeper.web.rules.forms import RulesForm


@some
@given(rule_sets)
def test_the_editor_changes_nothing_but_the_wording_of_contracts(app, rules):
    saved = Entry(RulesForm.showing(rules).rearranged("")).rules
    unworded = {"rounds": {"__all__": {"contract"}}}
    assert saved.model_dump(exclude=unworded) == rules.model_dump(exclude=unworded)
    assert saved.contracts == rules.contracts
    assert kind_key(saved, 30) == kind_key(rules, 30)
