"""What the documents say, for the games that come with Scorekeeper and for any others."""

import re
from typing import get_args

import pytest
from helpers import words
from hypothesis import given
from markupsafe import escape
from random_rules import rule_sets, some

from scorekeeper.paper import documents
from scorekeeper.rulebook.rule_card import rule_card
from scorekeeper.rulebook.sentences import fixed
from scorekeeper.rummy.rules import FixedSentence, Text
from scorekeeper.rummy.rules_file import preset, preset_ids


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        (
            "runs-and-sets",
            "one deck for every two players|No jokers|Aces are low only|Nothing is wild|2 penalty cards"
            "|2 a round|11, 14 or 17|no extra sets|on the pot|face up. Never discard a play card"
            "|10 + 10 + 7 + 1 = 28|15¢|5¢|Ties are shared",
        ),
        (
            "may-i",
            "2 decks (3 from 9 players)|2 jokers in each deck|no K-A-2|allows or refuses|1 penalty card"
            "|no limit|almost always need a May I in round 7|No discard|10 + 10 + 7 + 15 = 42"
            "|2 to 9 count 5|may end after round 4",
        ),
        ("liverpool", "one fewer than there are players|take off 50 points|twice running"),
        ("shanghai", "A book is 3|Aces are high only|call “Shanghai”"),
        ("carioca", "An escalera is 4|Nobody may take a discard|counter-clockwise|dealer’s right"),
        ("kalooki", "is a call|3 a round|tacking|count double|Deal 16"),
        ("telefunken", "A run is 3|7 for the whole game|on your own turn uses up a buy"),
    ],
)
def test_the_rule_card_tells_the_games_own_rules(tablet, name, phrases):
    page = words(tablet.get(f"/rules/{name}"))
    assert [phrase for phrase in phrases.split("|") if phrase not in page] == []


@pytest.mark.parametrize(
    ("what", "name", "phrases"),
    [
        (
            "pocket",
            "runs-and-sets",
            "play card|on the pot|never go out with a discard|Nothing is wild|Aces are low",
        ),
        (
            "pocket",
            "may-i",
            "Ask “May I?”|any card: jokers.*|no K-A-2).*|need a May I in round 7|* The usual way",
        ),
        ("pocket", "telefunken", "on your own turn uses up a buy|Once you are down, you may not buy"),
        ("sheet", "telefunken", "on your own turn uses up a buy|Once you are down, you may not buy"),
    ],
)
def test_the_short_documents_say_what_a_guest_gets_wrong(tablet, what, name, phrases):
    page = words(tablet.get(f"/print?what={what}&rules={name}"))
    assert [phrase for phrase in phrases.split("|") if phrase not in page] == []


@pytest.mark.parametrize(
    ("name", "guesses"),
    [("runs-and-sets", "one. own"), ("may-i", "K-A-2). jokers. deck. clockwise. one. not. same.")],
)
def test_our_guesses_are_marked_and_the_familys_rules_are_not(tablet, name, guesses):
    page = words(tablet.get(f"/rules/{name}"))
    assert re.findall(r"(\S+)\*", page) == guesses.split()
    assert "* The usual way" in page


def test_meld_and_contract_are_explained_only_where_the_family_says_them():
    for name in preset_ids():
        assert not re.search(
            r"meld|(?<!False )contract\b", documents.rules_document(preset(name)).body().striptags()
        )
    ours = preset("may-i").model_copy(update={"text": Text(laying_down="One joker to a meld.")})
    assert "A meld is any set or run" in rule_card(ours).goal.striptags()


@pytest.mark.parametrize("name", preset_ids())
def test_every_pocket_card_gives_the_aim_and_says_how_to_go_out(name):
    card = documents.pocket_cards(preset(name), ["Ann"]).body().striptags()
    for phrase in ("Get rid of your cards", "lowest total wins", "gone out", "you may"):
        assert phrase in card


@pytest.mark.parametrize("sentence", get_args(FixedSentence))
def test_a_fixed_sentence_that_is_replaced_is_in_no_document(sentence):
    usual = preset("runs-and-sets")
    ours = usual.model_copy(update={"instead": {sentence: "Ask Nan."}})
    printed = {kind: documents.of_rules(kind, ours).body().striptags() for kind in documents.OF_RULES}
    assert "Ask Nan." in printed["rules"]
    assert fixed(usual, sentence).striptags().rstrip(")") not in printed["pack"]


@some
@given(rule_sets)
def test_every_document_has_every_contract_and_no_markup_of_the_familys(rules):
    for kind in documents.OF_RULES:
        page = documents.of_rules(kind, rules, ["<xAnn", "Bob"]).html("a4")
        shown = rules.contracts[:1] if kind == "how" else rules.contracts
        assert all(escape(contract.words) in page for contract in shown)
        assert "<x" not in page
    headings = [section.heading for section in rule_card(rules).sections]
    assert ("The pot, if you like" in headings) == (rules.pot is not None)
