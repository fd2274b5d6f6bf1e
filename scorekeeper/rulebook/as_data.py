"""The rules by topic as plain data, which `static/rules/topics.js` shows. Its typedefs describe the shape."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules, Ruling
from ..rummy.rulings import TURN, questions, settled
from ..rummy.words import day
from ..store.rule_sets import rulings_of
from . import examples
from . import sentences as say
from .topics import Topic, plain, topic_called, topics

Data = dict[str, Any]
_SIGNS = {"spades": "♠", "hearts": "♥", "clubs": "♣", "diamonds": "♦", "": ""}


def topics_data(rules: Rules, rule_set: str | None) -> Data:
    """Every topic, for any round and any number of players, with the rule set's rulings.

    The result is shared between callers, so it must not be changed.
    """
    return _worded(rules.model_dump_json(), rule_set, tuple(rulings_of(rule_set).items()))


@lru_cache(maxsize=64)
def _worded(body: str, rule_set: str | None, rulings: tuple[tuple[str, Ruling], ...]) -> Data:
    rules = Rules.model_validate_json(body).model_copy(update={"rulings": dict(rulings)})
    told, listed = settled(rules), topics(rules)
    under: dict[str, list[Data]] = {topic.key: [] for topic in listed}
    for name, ruling in _rulings(rules):
        # A ruling outlives a paragraph that is renamed or removed.
        topic = topic_called(name, listed)
        under[topic.key if topic else TURN].append(ruling)
    tables = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    return {
        "title": rules.title,
        "editor": rule_set and f"/rules/{rule_set}/edit",
        "topics": [_topic(topic, under[topic.key]) for topic in listed],
        "rounds": [_round(told, number) for number in rules.numbers],
        "packs": {
            str(players or "any"): " ".join(plain(say.pack(told, players))) for players in (None, *tables)
        },
    }


def _topic(topic: Topic, rulings: list[Data]) -> Data:
    return vars(topic) | {"examples": [*map(_example, topic.examples)], "rulings": rulings}


def _round(rules: Rules, number: int) -> Data:
    contract = rules.contracts[number - 1]
    return {
        "contract": contract.words,
        "more": plain([rules.rounds[number - 1].note, *say.aside(rules, number, always_deal=True)]),
        "examples": [*map(_example, examples.of_contract(contract))],
    }


def _example(example: examples.Example) -> list[object]:
    piles = [
        [pile.caption, *(card.rank + _SIGNS[card.suit] for card in pile.cards)] for pile in example.piles
    ]
    return [example.mark, example.reason, *piles]


def _rulings(rules: Rules) -> Iterator[tuple[str, Data]]:
    """Each question, then each ruling of the family's own, with the name of its topic."""
    for question in questions(rules):
        asked = {"key": question.key, "question": question.words, "starred": question.starred}
        yield question.topic, asked | {"setting": question.setting} | _answer(rules.rulings.get(question.key))
    for key, ruling in rules.rulings.items():
        if ruling.topic:
            yield ruling.topic, {"key": key} | _answer(ruling)


def _answer(ruling: Ruling | None) -> Data:
    return {"answer": ruling.answer, "agreed": day(ruling.agreed)} if ruling else {}
