"""The rules a topic at a time, each with its rulings. Every screen and printed page is made from these."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ..rummy.limits import LONGEST_RULING
from ..rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules, Ruling
from ..rummy.rulings import (
    BONUSES,
    BUYING,
    COUNTING,
    GOING_OUT,
    MELDS,
    POT,
    ROUND,
    TURN,
    WILDS,
    sentences_in,
    without_overruled,
)
from ..rummy.values import value_groups
from ..rummy.words import capital, day, fold, plural
from ..store.rule_sets import rulings_of
from . import examples
from . import sentences as say
from .examples import Example

Data = dict[str, Any]
_SIGNS = {"spades": "♠", "hearts": "♥", "clubs": "♣", "diamonds": "♦", "": ""}


@dataclass
class Topic:
    key: str
    """What its rulings call it, whatever the family's words."""
    name: str
    sentences: list[str]
    examples: list[Example] = field(default_factory=list)
    large: int = 1
    """How many of the sentences a screen shows in large type."""
    brief: list[str] | None = None
    """What a pocket card says, where that is not the sentences."""
    steps: list[Markup] = field(default_factory=list)
    values: list[tuple[str, str]] = field(default_factory=list)
    rulings: dict[str, Ruling] = field(default_factory=dict)

    @property
    def text(self) -> Markup:
        return say.join(*self.sentences)

    @property
    def reminder(self) -> Markup:
        return self.text if self.brief is None else say.join(*self.brief)


def topics(rules: Rules) -> dict[str, Topic]:
    """Return the topics by key, in the order of the lesson. A paragraph headed like a topic joins it."""
    rules = without_overruled(rules)
    playing, ending = list(_playing(rules)), list(_ending(rules))
    for paragraph in rules.paragraphs:
        topic = _called(paragraph.heading, [*playing, *ending])
        if not topic:
            playing.append(topic := Topic(paragraph.heading, paragraph.heading, [], large=2))
        topic.sentences += sentences_in(paragraph.text)
        topic.examples += examples.of_paragraph(rules, paragraph.text)
        if topic.brief is not None:
            topic.brief.append(paragraph.text)
    found = {topic.key: topic for topic in (*playing, *ending)}
    for key, ruling in rules.rulings.items():
        # A ruling outlives a paragraph that is renamed or removed. A game with no pot has none about it.
        if ruling.topic != POT or rules.pot:
            (_called(ruling.topic, found.values()) or found[TURN]).rulings[key] = ruling
    return found


def _called(name: str, among: Iterable[Topic]) -> Topic | None:
    return next((topic for topic in among if fold(name) in (fold(topic.key), fold(topic.name))), None)


def _playing(rules: Rules) -> Iterator[Topic]:
    words, steps, short = rules.words, list(say.turn(rules)), say.turn_in_short(rules)
    yield Topic(ROUND, ROUND, list(say.after_the_deal(rules)), brief=[])
    turn = Topic(TURN, TURN, [short], list(examples.of_steps(rules, say.plain(steps))), steps=steps)
    turn.brief = (
        [short, rules.text.laying_down, say.adding(rules), rules.text.discarding] if short else [*steps]
    )
    yield turn
    name = f"{capital(plural(words.set))} and {plural(words.run)}"
    yield Topic(MELDS, name, list(say.melds(rules)), list(examples.of_melds(rules)), large=2)
    if rules.wilds:
        name = "Jokers" if fold(rules.wilds) == "jokers" else WILDS
        yield Topic(
            WILDS,
            name,
            [say.wilds(rules)],
            list(examples.of_wilds(rules)),
            brief=[f"{capital(rules.wilds)} are wild."],
        )
    said = [*say.buying(rules), *say.hand_sizes(rules), *say.when_buys_are_needed(rules)]
    yield Topic(BUYING, BUYING, said, list(examples.of_buying(rules)), brief=list(say.buying_in_short(rules)))


def _ending(rules: Rules) -> Iterator[Topic]:
    brief = [rules.instead.get("out", "Get rid of every card."), rules.text.going_out, *say.out_points(rules)]
    yield Topic(
        GOING_OUT, GOING_OUT, list(say.going_out(rules)), list(examples.of_going_out(rules)), brief=brief
    )
    said = [say.fixed(rules, "adding_up"), *say.other_countings(rules), *say.winning(rules)]
    counting = Topic(
        COUNTING, COUNTING, said, list(examples.of_counting(rules)), values=value_groups(rules.values)
    )
    counting.brief = [rules.instead.get("aim", "The lowest total wins."), *say.other_countings(rules)]
    yield counting
    if rules.bonuses:
        yield Topic(
            BONUSES,
            BONUSES,
            list(say.bonuses(rules)),
            large=len(rules.bonuses),
            brief=[say.bonuses_in_short(rules)],
        )
    # Only this topic speaks of money, so that a tablet can hide it once the stakes have changed.
    if rules.pot:
        yield Topic(POT, "The pot", list(say.pot(rules)), large=3, brief=[])


def topics_data(rules: Rules, rule_set: str | None) -> Data:
    """Return every topic, for any round and any number of players, with the rule set's rulings.

    The result is shared between callers, so it must not be changed.
    """
    return _worded(rules.model_dump_json(), tuple(rulings_of(rule_set).items()))


def ruling_data(key: str, ruling: Ruling) -> Data:
    return {"key": key, "text": ruling.text, "agreed": day(ruling.agreed)}


@lru_cache(maxsize=64)
def _worded(body: str, rulings: tuple[tuple[str, Ruling], ...]) -> Data:
    rules = without_overruled(Rules.model_validate_json(body).model_copy(update={"rulings": dict(rulings)}))
    tables = None, *range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    return {
        "title": rules.title,
        "goal": " ".join(say.plain([say.fixed(rules, "aim"), say.fixed(rules, "rounds")])),
        "topics": [_topic(topic) for topic in topics(rules).values()],
        "rounds": [_round(rules, number) for number in rules.numbers],
        "packs": {str(players or "any"): " ".join(say.plain(say.pack(rules, players))) for players in tables},
        "longestRuling": LONGEST_RULING,
    }


def _topic(topic: Topic) -> Data:
    said = say.plain(topic.sentences)
    return {
        "key": topic.key,
        "name": topic.name,
        "lead": said[: topic.large],
        "more": said[topic.large :],
        "examples": [*map(_example, topic.examples)],
        "values": topic.values,
        "rulings": [ruling_data(key, ruling) for key, ruling in topic.rulings.items()],
    }


def _round(rules: Rules, number: int) -> Data:
    contract = rules.contracts[number - 1]
    return {
        "contract": contract.words,
        "more": say.plain([rules.rounds[number - 1].note, *say.aside(rules, number, always_deal=True)]),
        "examples": [*map(_example, examples.of_contract(contract))],
    }


def _example(example: examples.Example) -> list[object]:
    piles = [
        [pile.caption, *(card.rank + _SIGNS[card.suit] for card in pile.cards)] for pile in example.piles
    ]
    return [example.mark, example.reason, *piles]
