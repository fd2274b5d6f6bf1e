"""The rules a topic at a time, for the screen and for How to play. The sentences are the rule card's own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from markupsafe import escape

from ..rummy import rulings
from ..rummy.rules import Rules
from ..rummy.values import value_groups
from ..rummy.words import capital, fold, plural
from . import examples
from . import sentences as say
from .examples import Example

_POT = "pot"
"""Only this topic speaks of money, so that a tablet can hide it once the stakes have changed."""


@dataclass
class Topic:
    key: str
    """What its questions and rulings call it, whatever the family's words."""
    name: str
    lead: list[str]
    """A sentence or two, for large type."""
    more: list[str]
    examples: list[Example]
    values: list[tuple[str, str]] = field(default_factory=list)


def plain(sentences: Iterable[str]) -> list[str]:
    """The sentences that say anything, without their markup."""
    return [escape(sentence).striptags() for sentence in sentences if sentence]


def _topic(
    key: str, sentences: Iterable[str], shown: Iterable[Example] = (), large: int = 1, name: str = ""
) -> Topic:
    said = plain(sentences)
    return Topic(key, name or key, said[:large], said[large:], list(shown))


def topics(rules: Rules) -> list[Topic]:
    """In the order of the lesson. A paragraph that is headed like a topic joins it."""
    rules = rulings.settled(rules)
    playing, ending = list(_playing(rules)), list(_ending(rules))
    for paragraph in rules.paragraphs:
        said, shown = rulings.sentences_in(paragraph.text), examples.of_paragraph(rules, paragraph.text)
        if same := topic_called(paragraph.heading, [*playing, *ending]):
            same.more += said
            same.examples += shown
        else:
            playing.append(_topic(paragraph.heading, said, shown, large=2))
    return [*playing, *ending]


def lesson(rules: Rules) -> list[list[Topic]]:
    """The topics that How to play prints, in two columns. The pot and bonuses are left to the rule card."""
    first, *others = topics(rules)
    contract = rules.contracts[0]
    first.name, first.more = (
        "The aim",
        [*plain([say.fixed(rules, "rounds")]), f"In round 1 it is {contract.words}."],
    )
    first.examples = list(examples.of_contract(contract))
    taught = [first, *(topic for topic in others if topic.key not in (rulings.BONUSES, _POT))]
    return [taught[:3], taught[3:]]


def topic_called(name: str, among: Iterable[Topic]) -> Topic | None:
    return next((topic for topic in among if fold(name) in (fold(topic.key), fold(topic.name))), None)


def _playing(rules: Rules) -> Iterator[Topic]:
    words, (*melds, wilds) = rules.words, say.terms(rules)
    yield _topic(rulings.ROUND, [say.fixed(rules, "aim"), *say.jargon(rules), *say.after_the_deal(rules)])
    yield _topic(rulings.TURN, [say.turn_in_short(rules)], examples.of_steps(rules, plain(say.turn(rules))))
    name = f"{capital(plural(words.set))} and {plural(words.run)}"
    yield _topic(rulings.MELDS, melds if rules.wilds else [*melds, wilds], examples.of_melds(rules), 2, name)
    if rules.wilds:
        name = "Jokers" if fold(rules.wilds) == "jokers" else ""
        yield _topic(rulings.WILDS, [wilds], examples.of_wilds(rules), name=name)
    said = say.buying(rules.model_copy(update={"pot": None}))
    yield _topic(rulings.BUYING, said, examples.of_buying(rules))


def _ending(rules: Rules) -> Iterator[Topic]:
    yield _topic(rulings.GOING_OUT, say.going_out(rules), examples.of_going_out(rules))
    said = [
        say.fixed(rules, "adding_up"),
        *say.other_countings(rules),
        say.join("Who wins:", *say.winning(rules)),
    ]
    counting = _topic(rulings.COUNTING, said, examples.of_counting(rules))
    counting.values = value_groups(rules.values)
    yield counting
    if rules.bonuses:
        yield _topic(rulings.BONUSES, say.bonuses(rules), large=len(rules.bonuses))
    if rules.pot:
        yield _topic(_POT, [*say.pot(rules), say.buy_cost(rules)], large=3, name="The pot")
