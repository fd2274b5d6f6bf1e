"""The topics as they are laid out on paper: the rule card, How to play, pocket cards and score sheets."""

from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from ..rummy.contracts import Contract
from ..rummy.rules import Rules
from ..rummy.rulings import BONUSES, BUYING, COUNTING, MELDS, POT, ROUND, TURN, WILDS, without_overruled
from ..rummy.words import capital
from . import examples
from . import sentences as say
from .topics import Topic, topics


class RoundLine(NamedTuple):
    number: int
    contract: Contract
    numbers: str
    """Its own deal, buys and points for going out."""
    aside: str
    """Those, and its note."""


class RuleCard:
    """The rules in words. With `players`, it is for one game, whose choices have been made."""

    def __init__(self, rules: Rules, players: int | None = None) -> None:
        self.rules = rules = without_overruled(rules)
        self.players = players
        self.topics = topics(rules)
        if rules.words.buy != "buy":
            self.topics[BUYING].name = f"Saying “{capital(rules.words.buy)}”"
        self.goal = say.join(say.fixed(rules, "aim"), say.fixed(rules, "rounds"))
        self.terms = [self.topics[key] for key in (MELDS, WILDS) if key in self.topics]
        self.rounds = [self._round(number) for number in rules.numbers]
        self.sections = [self._section(topic) for topic in self.topics.values() if topic not in self.terms]
        self.dealing = say.cards_dealt(rules)
        self.buying = say.join(*say.buying(rules), say.buy_cost(rules))
        self.scoring = say.join(
            *say.other_countings(rules), *say.out_points(rules), say.bonuses_in_short(rules)
        )
        self.rest_of_pot = say.fixed(rules, "pot")

    def _round(self, number: int) -> RoundLine:
        numbers = " ".join(say.aside(self.rules, number))
        aside = f"{numbers} {self.rules.rounds[number - 1].note}".strip()
        return RoundLine(number, self.rules.contracts[number - 1], numbers, aside)

    def _section(self, topic: Topic) -> Topic:
        """Return the topic as the rule card has it, where words must do what pictures do elsewhere."""
        rules, (first, *others) = self.rules, topic.sentences or [""]
        if topic.key == ROUND:
            said = [*say.pack(rules, self.players), say.cards_dealt(rules), first, *others]
            return replace(topic, name="Before each round", sentences=said)
        if topic.key == TURN:
            return replace(topic, sentences=others)
        if topic.key == COUNTING:
            return replace(topic, sentences=[first, say.counted_example(rules), *others])
        if topic.key == POT and not self.players:
            return replace(topic, name="The pot, if you like")
        return topic

    @property
    def stakes_first(self) -> list[Topic]:
        """The sections for large print, whose first page has room left for what is settled before play."""
        return sorted(self.sections, key=lambda topic: topic.key not in (ROUND, POT))

    @property
    def lesson(self) -> list[Topic]:
        """The topics of How to play. The pot and bonuses are left to the rule card."""
        first, *others = (topic for topic in self.topics.values() if topic.key not in (BONUSES, POT))
        contract = self.rules.contracts[0]
        said: list[str] = [self.goal, Markup("In round 1 it is <b>{}</b>.").format(contract.words)]
        return [
            replace(first, name="The aim", sentences=said, examples=list(examples.of_contract(contract))),
            *others,
        ]

    @property
    def reminders(self) -> list[Topic]:
        """The topics of a pocket card."""
        return [
            topic for topic in self.topics.values() if topic.key != POT and (topic.reminder or topic.rulings)
        ]
