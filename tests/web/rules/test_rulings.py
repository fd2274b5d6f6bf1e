"""Our rulings: which questions are asked, and where the answers go."""

from io import BytesIO

import pytest
from helpers import JSON, Device, stored_game, words

from scorekeeper.rulebook.as_data import topics_data
from scorekeeper.rummy.limits import MOST_RULINGS
from scorekeeper.rummy.rules import Paragraph
from scorekeeper.rummy.rules_file import preset, preset_ids
from scorekeeper.rummy.rulings import questions
from scorekeeper.rummy.words import day
from scorekeeper.store.rule_sets import own_rule_sets, rulings_of, save_rule_set
from scorekeeper.store.saved import get_game, tonight


def rule(tablet, key, answer, at="/rules/runs-and-sets", **more):
    fields = {"key": key, "answer": answer, "today": "2026-12-24", **more}
    return tablet.send(f"{at}/rulings", fields, headers=JSON)


def card(tablet, rules_id="runs-and-sets"):
    return words(tablet.get(f"/print?rules={rules_id}"))


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("runs-and-sets", "runs_in_one_suit same_card_twice buying_when_down buying_own_discard"),
        ("kalooki", "same_card_twice buying_own_discard taking_a_wild_back"),
        ("liverpool", "same_card_twice buying_when_down buying_own_discard wilds_in_a_set"),
        ("carioca", "runs_in_one_suit same_card_twice taking_a_wild_back"),
    ],
)
def test_only_what_the_rules_leave_open_is_asked(name, asked):
    assert [each.key for each in questions(preset(name)) if not each.starred] == asked.split()


@pytest.mark.parametrize("name", preset_ids())
def test_yes_to_every_guess_leaves_no_star_and_the_same_words(tablet, name):
    before = card(tablet, name).replace("* The usual way. Agree on it at the table before you start.", "")
    for question in questions(preset(name)):
        if question.starred:
            rule(tablet, question.key, "Yes.", f"/rules/{name}")
    assert card(tablet, name).split() == before.replace("*", "").split()


def test_a_ruling_replaces_the_guess_is_printed_and_can_be_taken_back(tablet):
    before = card(tablet)
    rule(tablet, "adding_to_your_own", "No.")
    rule(tablet, "empty_deck", "We deal again.")
    printed = card(tablet)
    assert "others’ sets and runs. Discard" in printed
    assert "Deck empty?" not in printed
    assert "do we shuffle the discards? We deal again. May you add to your own sets and runs? No." in printed
    for key in ("adding_to_your_own", "empty_deck"):
        rule(tablet, key, "")
    assert card(tablet) == before


def test_a_star_that_the_family_typed_is_asked_about_under_its_topic(tablet):
    snacks = Paragraph(heading="Snacks", text="The dealer pours. The loser washes up.* Nan never does.")
    ours = preset("runs-and-sets").model_copy(update={"name": "Ours", "paragraphs": (snacks,)})
    save_rule_set("ours", ours)
    ((asked,),) = (
        each["rulings"] for each in topics_data(ours, "ours")["topics"] if each["name"] == "Snacks"
    )
    assert asked["question"] == "“The loser washes up.” Is that right?"
    rule(tablet, asked["key"], "No.", "/rules/ours")
    assert "The dealer pours. Nan never does." in card(tablet, "ours")


def test_a_ruling_made_at_a_table_is_dated_and_changes_no_game(tablet):
    game = stored_game()
    before = get_game(game).game.rules
    reply = rule(tablet, "ours", "<b>Nan</b> shuffles.", f"/games/{game}", topic="Buying")
    (buying,) = (topic for topic in reply.json["topics"]["topics"] if topic["name"] == "Buying")
    assert buying["rulings"][-1] == {
        "key": "ours",
        "answer": "<b>Nan</b> shuffles.",
        "agreed": day(tonight()),
    }
    assert "&lt;b&gt;Nan&lt;/b&gt; shuffles." in tablet.get(f"/print?game={game}").text
    assert (get_game(game).game.rules, own_rule_sets()) == (before, {})


def test_rulings_travel_in_a_rules_file_and_never_replace_the_households_own(tablet):
    rule(tablet, "same_card_twice", "No.")
    rule(tablet, "ours", "Nan shuffles.", topic="Buying")
    shared, file = rulings_of("runs-and-sets"), tablet.get("/rules/runs-and-sets/download").data
    rule(tablet, "same_card_twice", "Yes.")
    rule(tablet, "ours", "")
    tablet.send("/rules", {"file": (BytesIO(file), "rules.toml")})
    assert own_rule_sets() == {}
    assert [each.answer for each in rulings_of("runs-and-sets").values()] == ["Yes.", "Nan shuffles."]
    tablet.send("/rules", {"file": (BytesIO(file.replace(b"deal = 11", b"deal = 10")), "rules.toml")})
    assert [rulings_of(rules_id) for rules_id in own_rule_sets()] == [shared]


def test_a_stranger_too_many_letters_and_too_many_rulings_are_refused(app, tablet):
    assert rule(Device(app), "empty_deck", "No.").status_code == 403
    assert "up to 200 letters" in rule(tablet, "empty_deck", "x" * 201).json["reason"]
    assert rulings_of("runs-and-sets") == {}
    replies = [rule(tablet, f"n{n}", "So be it.", topic="Buying") for n in range(MOST_RULINGS + 1)]
    assert f"up to {MOST_RULINGS} rulings" in replies[-1].json["reason"]
    assert len(rulings_of("runs-and-sets")) == MOST_RULINGS
