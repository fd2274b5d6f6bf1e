"""The topics that rulings go under, and the answers of format 0003, which are read as rulings.

That format asked questions, and starred its guesses. `QUESTIONS` and the checksum must never change.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from textwrap import shorten
from typing import Any, NamedTuple, get_args
from zlib import crc32

from .rules import FixedSentence, Rules, Ruling
from .words import fold, plural

ROUND, TURN, MELDS, WILDS = "This round", "Your turn", "Sets and runs", "Wild cards"
BUYING, GOING_OUT, COUNTING, BONUSES, POT = "Buying", "Going out", "Counting", "Bonuses", "pot"

Written = Mapping[str, Any]
"""Rules as a file or the database has them, stars and all."""

_SENTENCE = re.compile(r"\S.*?(?:[.!?][*”\"')]*(?= +[^a-z ])|$)")
_STARRED_BRACKET = re.compile(r" ?\([^()]*\*[^()]*\)")


class Question(NamedTuple):
    topic: str
    words: str
    yes: str = ""
    """The ruling that a Yes makes. A guess has none: the rules say it already."""
    no: str = ""
    guess: str = ""
    """What any other answer overrules."""


# fmt: off
QUESTIONS = {
    "aces": Question(MELDS, "Are aces {setting}?"),
    "wilds": Question(WILDS, "Are the wild cards {setting}?"),
    "direction": Question(ROUND, "Does play go {setting}?"),
    "jokers": Question(ROUND, "Do we play with {setting}?"),
    "countings": Question(COUNTING, "In another way to count, do the other cards keep their points?"),
    "empty_deck": Question(
        TURN, "If the deck runs out, do we shuffle the discards?",
        no="If the deck runs out, we do not shuffle the discards.", guess="empty_deck"),
    "moving_on": Question(
        GOING_OUT, "Does everyone move on, down or not?",
        no="Not everyone moves on to the next round.", guess="moving_on"),
    "adding_to_your_own": Question(
        TURN, "May you add to your own {sets} and {runs}?",
        no="You may not add to your own {sets} and {runs}.", guess="(and to your own)"),
    "runs_in_one_suit": Question(
        MELDS, "May two {runs} be in the same suit?",
        "Two {runs} may be in the same suit.", "Two {runs} may not be in the same suit."),
    "same_card_twice": Question(
        MELDS, "May one {set} hold the same card twice?",
        "One {set} may hold the same card twice.", "No {set} may hold the same card twice."),
    "buying_when_down": Question(
        BUYING, "May you {buy} once you are down?",
        "You may {buy} once you are down.", "You may not {buy} once you are down."),
    "buying_own_discard": Question(
        BUYING, "May you {buy_for} your own discard?",
        "You may {buy_for} your own discard.", "You may not {buy_for} your own discard."),
    "wilds_in_a_set": Question(
        WILDS, "May one {set} hold more than one {wild}?",
        "One {set} may hold more than one {wild}.", "No {set} may hold more than one {wild}."),
    "taking_a_wild_back": Question(
        WILDS, "May you take a {wild} back for the card it stands for?",
        "You may take a {wild} back for the card it stands for.",
        "You may not take a {wild} back for the card it stands for."),
}
# fmt: on


def sentences_in(text: str) -> list[str]:
    return _SENTENCE.findall(text)


def without_overruled(rules: Rules) -> Rules:
    """Return the rules without the words that their rulings overrule."""
    guesses = [ruling.overrules for ruling in rules.rulings.values() if ruling.overrules]
    if not guesses:
        return rules
    written = rules.model_dump()
    for guess in guesses:
        if guess in get_args(FixedSentence):
            written["instead"].setdefault(guess, "")
        else:
            for _, holder, name in _wordings(written):
                holder[name] = re.sub(f" ?{re.escape(guess)}", "", holder[name]).strip()
    return Rules.model_validate(written | {"rulings": rules.rulings})


def answers_as_rulings(rules: Rules, starred: Iterable[Written]) -> dict[str, Ruling]:
    """Return the rules' rulings, with each answer put as a sentence under its question's topic.

    An answer to a question that these rules never asked is left as it is, with no topic.
    """
    typed = dict(pair for written in starred for pair in _typed_guesses(written))
    rulings = {}
    for key, ruling in rules.rulings.items():
        question = None if ruling.topic else typed.get(key) or _stock_question(rules, key)
        if not question:
            rulings[key] = ruling
        elif text := _sentence(question, ruling.text):
            rulings[key] = Ruling(
                text=text, agreed=ruling.agreed, topic=question.topic, overrules=question.guess
            )
    return rulings


def _sentence(question: Question, answer: str) -> str:
    said = fold(answer).rstrip(".!")
    if said == "yes":
        return question.yes
    return question.no if said == "no" and question.no else f"{question.words} {answer}"


def _stock_question(rules: Rules, key: str) -> Question | None:
    """Return the question of this key in the family's words, or None if these rules did not ask it."""
    name, _, setting = key.partition(": ")
    question = QUESTIONS.get(name)
    if not question or name in rules.instead:
        return None
    if (question.topic == BUYING and not rules.has_buys) or (question.topic == WILDS and not rules.wilds):
        return None
    if name == "adding_to_your_own" and question.guess not in rules.model_dump_json():
        return None
    words = rules.words
    blanks = {
        "setting": setting,
        "set": words.set,
        "sets": plural(words.set),
        "runs": plural(words.run),
        "buy": "buy" if words.buy == "buy" else f"say “{words.buy}”",
        "buy_for": "buy" if words.buy == "buy" else f"say “{words.buy}” for",
        "wild": "joker" if fold(rules.wilds) == "jokers" else "wild card",
    }
    return Question(*(part.format(**blanks) for part in question))


def _typed_guesses(written: Written) -> Iterator[tuple[str, Question]]:
    """Yield the key and the question of each typed star, which marked its brackets or else its sentence."""
    for topic, holder, name in _wordings(written):
        for sentence in filter(lambda sentence: "*" in sentence, sentences_in(holder[name])):
            for starred in _STARRED_BRACKET.findall(sentence) or [sentence]:
                guess = starred.replace("*", "").strip()
                asked = f"“{shorten(sentence.replace('*', ''), 80, placeholder='…')}” Is that right?"
                question = Question(topic, asked, no=f"Not our rule: “{guess[:200]}”", guess=guess)
                yield f"star: {crc32(starred.encode()):08x}", question


def _wordings(written: Written) -> Iterator[tuple[str, dict[str, str], str]]:
    """Yield each piece of the family's own wording: its topic, the table that holds it, and its key there."""
    topics = {"buying": BUYING, "buy": BUYING, "going_out": GOING_OUT, "out": GOING_OUT}
    for holder in (written.get("text", {}), written.get("instead", {})):
        yield from ((topics.get(name, TURN), holder, name) for name in holder)
    yield from ((paragraph["heading"], paragraph, "text") for paragraph in written.get("paragraphs", ()))
    for topic, part in ((ROUND, "rounds"), (BONUSES, "bonuses")):
        yield from ((topic, row, "note") for row in written.get(part, ()) if "note" in row)
