"""What the documents say, for the games that come with Scorekeeper and for any others."""

import re
from typing import get_args

import pytest
from helpers import CASES
from hypothesis import given
from markupsafe import escape
from random_rules import rule_sets, some

from scorekeeper.paper import documents
from scorekeeper.rulebook.rule_card import RuleCard
from scorekeeper.rulebook.sentences import fixed
from scorekeeper.rummy.rules import FixedSentence
from scorekeeper.rummy.rules_file import preset, preset_ids, read_rules


def wording(kind, rules):
    return documents.of_rules(kind, rules, sheets=1).body().striptags()


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "runs-and-sets",
            "one deck for every two players|Take out the jokers|Aces are low only|Nothing is wild"
            "|2 penalty cards"
            "|You get 2 buys a round|11, 14 or 17|no extra sets|on the pot|face up. Never discard a play card"
            "|10 + 10 + 7 + 1 = 28|15¢|5¢|Ties are shared",
        ),
        (
            "may-i",
            "2 decks (3 for 9 or more players)|2 jokers in each deck|no K-A-2|allows or refuses"
            "|1 penalty card|any number of times|Jokers are wild: they stand for any card"
            "|almost always need a May I in round 7|No discard|10 + 10 + 7 + 15 = 42"
            "|2 to 9 count 5|may end after round 4",
        ),
        ("liverpool", "one fewer than there are players|takes off 50 points|twice running"),
        ("shanghai", "A book is 3|Aces are high only|call “Shanghai”"),
        ("carioca", "An escalera is 4|Nobody may take a discard|counter-clockwise|dealer’s right"),
        ("kalooki", "is a call|3 calls a round|tacking|count double|Deal 16"),
        ("telefunken", "A run is 3|7 buys for the whole game|on your own turn uses up a buy"),
    ],
)
def test_the_rule_card_tells_the_games_own_rules(name, phrases):
    page = wording("rules", preset(name))
    assert [phrase for phrase in phrases.split("|") if phrase not in page] == []


@pytest.mark.parametrize(
    ("what", "name", "phrases"),
    [
        (
            "pocket",
            "runs-and-sets",
            "play card|on the pot|never go out with a discard|Nothing is wild|Aces are low"
            "|Lay no extra sets or runs",
        ),
        (
            "pocket",
            "may-i",
            "Ask “May I?”|Jokers are wild|no K-A-2|No discard",
        ),
        ("pocket", "telefunken", "on your own turn uses up a buy|Once you are down, you may not buy"),
        ("sheet", "telefunken", "on your own turn uses up a buy|Once you are down, you may not buy"),
    ],
)
def test_the_short_documents_say_what_a_guest_gets_wrong(what, name, phrases):
    page = wording(what, preset(name))
    assert [phrase for phrase in phrases.split("|") if phrase not in page] == []


@pytest.mark.parametrize("name", preset_ids())
def test_every_page_states_its_rules_with_one_meaning_to_a_word(name):
    assert not re.search(r"\*|usual way|meld|round’s hand|hand of", wording("pack", preset(name)))


@pytest.mark.parametrize("name", preset_ids())
def test_every_pocket_card_gives_the_aim_and_the_limits_on_laying_down(name):
    rules = preset(name)
    card = wording("pocket", rules)
    for phrase in ("Get rid of every card", "lowest total wins", rules.text.laying_down, rules.text.adding):
        assert phrase in card


@pytest.mark.parametrize(
    ("wilds", "said"),
    [
        ("jokers", ["Aces are high or low"]),
        ("Red aces", ["Aces that are not wild are high or low"]),
        ("aces", []),
    ],
)
def test_a_wild_ace_is_neither_high_nor_low(wilds, said):
    rules = preset("may-i").model_copy(update={"wilds": wilds})
    page = wording("how", rules)
    assert re.findall(r"Aces[a-z ]* high or low", page) == said
    assert ("A high ace" in page) == (wilds == "jokers")


@pytest.mark.parametrize("kind", documents.OF_RULES)
def test_every_document_says_what_going_out_is_worth(kind):
    page = wording(kind, read_rules((CASES / "out-points.toml").read_bytes()))
    assert "Going out takes off 25 points. In round 3, going out takes off 40 points." in page
    assert not re.search("score 0|0 for going out", page)


@pytest.mark.parametrize("sentence", get_args(FixedSentence))
def test_a_fixed_sentence_that_is_replaced_is_in_no_document(sentence):
    usual = preset("runs-and-sets")
    ours = usual.model_copy(update={"instead": {sentence: "Ask Nan."}})
    assert "Ask Nan." in wording("rules", ours)
    assert fixed(usual, sentence).striptags().rstrip(")") not in wording("pack", ours)


@some
@given(rule_sets)
def test_every_document_has_every_contract_and_no_markup_of_the_familys(rules):
    for kind in documents.OF_RULES:
        page = documents.of_rules(kind, rules, ["<xAnn", "Bob"], sheets=1).html("a4")
        shown = rules.contracts[:1] if kind == "how" else rules.contracts
        assert all(escape(part) in page for contract in shown for part in contract.words.split(", "))
        assert "<x" not in page
    headings = [section.name for section in RuleCard(rules).sections]
    assert ("The pot, if you like" in headings) == (rules.pot is not None)
