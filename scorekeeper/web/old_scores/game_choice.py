"""Choosing a game, its counting and its pot: for a new game, and for one copied from paper."""

from functools import cached_property
from typing import Any, NamedTuple

from flask import request
from wtforms import BooleanField, RadioField, StringField

from ...rummy.limits import HIGHEST_STAKE
from ...rummy.rules import Pot, Rules
from ...rummy.rules_file import FAMILY_GAMES, preset_ids
from ...rummy.values import changes_in_words
from ...rummy.words import capital, listing
from ...store.last_time import last_played_to, last_stakes, last_started
from ...store.rule_sets import all_rule_sets
from ..plain_forms import Keyed, PageForm, WholeNumber, choices

ANTE, GO_OUT = ("Ante, in cents", "The ante"), ("Going out, in cents", "Going out")


class Cents(WholeNumber):
    data: int

    def __init__(self, label: str, what: str, **kwargs: Any) -> None:
        super().__init__(label, f"{what}, in cents,", 0, HIGHEST_STAKE, needed=True, **kwargs)

    def read(self, typed: str) -> int:
        return super().read(typed.rstrip("¢c "))


class Counting(NamedTuple):
    name: str
    label: str
    explained: str


def _stake(form: "GameChoiceForm", rules_id: str, label: str, what: str) -> Any:
    """Every rule set has its own stakes on the page, and only those in use have to make sense."""
    if rules_id == form.rules.data and form.pot[rules_id].data:
        return Cents(label, what)
    return StringField(label, render_kw={"inputmode": "numeric", "class": "number"})


class GameChoiceForm(PageForm):
    rules = RadioField("Which game?", invalid_choice_message="Choose a game.")
    counting = Keyed(lambda *_: StringField())
    pot = Keyed(lambda *_: BooleanField("Play for the pot"))
    ante = Keyed(lambda form, rules_id: _stake(form, rules_id, *ANTE))
    go_out = Keyed(lambda form, rules_id: _stake(form, rules_id, *GO_OUT))

    def __init__(self, *args: Any, like: tuple[str | None, Rules] | None = None, **kwargs: Any) -> None:
        """`like` is the id of a rule set to start from, with the rules that hold its counting and stakes."""
        self.offered = all_rule_sets()
        super().__init__(*args, **(kwargs if args else self._as_last_time(like) | kwargs))
        self.rules.choices = choices({rules_id: rules.name for rules_id, rules in self.offered.items()})

    @cached_property
    def stakes(self) -> dict[str, Pot]:
        """For each rule set that has a pot, the stakes to offer."""
        return {rules_id: rules.pot for rules_id, rules in self.offered.items() if rules.pot} | last_stakes()

    def _as_last_time(self, like: tuple[str | None, Rules] | None) -> dict[str, Any]:
        """Starting values: the game last played, and each rule set with the choices of its own last game."""
        last, before, stakes = last_started(), last_played_to(), self.stakes
        wanted = (like and like[0], request.args.get("rules"), last and last.rule_set, FAMILY_GAMES[0])
        if like and (rules_id := like[0]):
            before[rules_id] = like[1]
            stakes = stakes | ({rules_id: like[1].pot} if like[1].pot else {})
        return {
            "rules": next(rules_id for rules_id in wanted if rules_id in self.offered),
            "counting": {rules_id: rules.counting for rules_id, rules in before.items()},
            "pot": {rules_id: bool(rules.pot) for rules_id, rules in before.items()},
            "ante": {rules_id: pot.ante for rules_id, pot in stakes.items()},
            "go_out": {rules_id: pot.go_out for rules_id, pot in stakes.items()},
        }

    @property
    def ours(self) -> list[str]:
        return [rules_id for rules_id in self.offered if rules_id not in self.published]

    @property
    def published(self) -> list[str]:
        return [rules_id for rules_id in preset_ids() if rules_id not in FAMILY_GAMES]

    def countings(self, rules_id: str) -> list[Counting]:
        return [
            Counting(name, f"{capital(name)} counting", f"{listing(changes_in_words(changes))}.")
            for name, changes in self.offered[rules_id].countings.items()
        ]

    def chosen_rules(self) -> Rules:
        """Raises `Refused` where the choices make no game."""
        rules_id = self.rules.data
        self.or_refuse(self.rules)
        rules, pot = self.offered[rules_id], None
        if rules.pot and self.pot[rules_id].data:
            ante, go_out = self.ante[rules_id], self.go_out[rules_id]
            self.or_refuse(ante, go_out)
            pot = Pot(ante=ante.data, go_out=go_out.data)
        return rules.for_game(self.counting[rules_id].data or "", pot)
