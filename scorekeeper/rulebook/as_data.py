"""The rules by topic as plain data, which `static/rules/topics.js` shows. Its typedefs describe the shape."""

from functools import lru_cache
from typing import Any

from ..rummy.limits import LONGEST_RULING
from ..rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules, Ruling
from ..rummy.rulings import without_overruled
from ..rummy.words import day
from ..store.rule_sets import rulings_of
from . import examples
from . import sentences as say
from .topics import Topic, topics

Data = dict[str, Any]
_SIGNS = {"spades": "♠", "hearts": "♥", "clubs": "♣", "diamonds": "♦", "": ""}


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
