"""What a rule card says, on screen and on paper alike."""

from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from ..rummy.rules import Rules
from ..rummy.rulings import settled
from ..rummy.values import value_groups
from . import sentences as say
from .sentences import join


class Section(NamedTuple):
    heading: str
    text: Markup
    steps: tuple[Markup, ...] = ()
    values: tuple[tuple[str, str], ...] = ()
    """Cards and their points, drawn as a table above the text."""
    before_play: bool = False


@dataclass(frozen=True)
class RuleCard:
    rules: Rules
    goal: Markup
    asides: list[str]
    """What is special about each round."""
    brief_asides: list[str]
    """The asides without the rounds' notes."""
    sections: list[Section]
    values: Markup
    countings: list[str]
    buying: Markup
    dealing: Markup = field(default_factory=Markup)
    footnote: str = say.USUAL_WAY

    @property
    def stakes_first(self) -> list[Section]:
        """The sections for large print, whose first page has room left for what is settled before play."""
        return sorted(self.sections, key=lambda section: not section.before_play)

    @property
    def aim(self) -> str:
        return say.fixed(self.rules, "aim")

    @property
    def rest_of_pot(self) -> str:
        return say.fixed(self.rules, "pot")

    @property
    def terms(self) -> Markup:
        return join(*say.terms(self.rules))

    @property
    def paired_rounds(self) -> list[list[tuple[int, str, str]]]:
        """Each round's number, contract and aside, two to a row of a pocket card."""
        words = [contract.words for contract in self.rules.contracts]
        rounds = list(zip(self.rules.numbers, words, self.asides, strict=True))
        return [rounds[start : start + 2] for start in range(0, len(rounds), 2)]

    @property
    def reminders(self) -> list[Markup]:
        return list(say.reminders(self.rules))

    @property
    def pocket_footnote(self) -> str:
        return self.footnote if "*" in join(self.aim, self.terms, *self.reminders, *self.asides) else ""


def rule_card(rules: Rules, players: int | None = None) -> RuleCard:
    """Word the card. With `players`, it is for one game, whose choices have been made."""
    agreed, rules = Markup("<br>").join(say.rulings(rules)), settled(rules)
    sections = [
        Section("Before each round", join(*say.pack(rules, players), *say.deal(rules)), before_play=True),
        Section("Your turn", Markup(), tuple(say.turn(rules))),
        Section(say.buying_heading(rules), join(*say.buying(rules))),
        *(Section(paragraph.heading, join(paragraph.text)) for paragraph in rules.paragraphs),
        Section("Going out", join(*say.going_out(rules))),
        Section("Counting", join(*say.counting(rules)), values=tuple(value_groups(rules.values))),
        Section("Bonuses and penalties", Markup("<br>").join(say.bonuses(rules))),
        Section("The pot" if players else "The pot, if you like", join(*say.pot(rules)), before_play=True),
        Section("Who wins", join(*say.winning(rules)), before_play=True),
        Section("Our rulings", agreed),
    ]
    brief = [" ".join(say.aside(rules, number)) for number in rules.numbers]
    asides = [f"{said} {round.note}".strip() for said, round in zip(brief, rules.rounds, strict=True)]
    goal = join(*say.goal(rules))
    starred = "*" in join(goal, *asides, *(join(section.text, *section.steps) for section in sections))
    return RuleCard(
        rules=rules,
        goal=goal,
        asides=asides,
        brief_asides=brief,
        sections=[section for section in sections if section.text or section.steps],
        values=say.values(rules),
        countings=list(say.other_countings(rules, brief=True)),
        buying=join(*say.buying(rules, brief=True)),
        dealing=say.cards_dealt(rules),
        footnote=say.USUAL_WAY if starred else "",
    )
