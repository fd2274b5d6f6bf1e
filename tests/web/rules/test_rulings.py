"""A ruling is one dated sentence under a topic, and shows wherever its topic does."""

from io import BytesIO

import pytest
from helpers import JSON, Device, stored_game, words, worked_game

from scorekeeper.rulebook.topics import topics_data
from scorekeeper.rummy.limits import LONGEST_RULING, MOST_RULINGS
from scorekeeper.rummy.rules_file import preset
from scorekeeper.rummy.words import day
from scorekeeper.store.rule_sets import all_rule_sets, rulings_of
from scorekeeper.store.saved import get_game, tonight


def rule(tablet, key, text, topic="Buying", at="runs-and-sets", **more):
    fields = {"key": key, "text": text, "topic": topic, **more}
    return tablet.send(f"/rules/{at}/rulings", fields, headers=JSON)


def texts(rules_id="runs-and-sets"):
    return [ruling.text for ruling in rulings_of(rules_id).values()]


@pytest.mark.parametrize("what", ["rules", "large", "how", "pocket"])
def test_a_ruling_is_printed_as_typed_under_its_topic_with_its_date(tablet, what):
    rule(tablet, "ours", "<b>Nan</b> buys first*.")
    page = words(tablet.get(f"/print?what={what}"))
    assert f"<b>Nan</b> buys first*. ({day(tonight())})" in page.split("Buying")[1].split("Play cards")[0]


def test_a_ruling_reaches_open_tables_and_guests_and_changes_no_game(app, tablet):
    before, over = get_game(stored_game()), get_game(stored_game(*worked_game(1)))
    reply = rule(tablet, "ours", "Nan shuffles.")
    after = get_game(before.id)
    assert reply.json == {"ruling": {"key": "ours", "text": "Nan shuffles.", "agreed": day(tonight())}}
    assert (after.game.rules, get_game(over.id).revision) == (before.game.rules, over.revision)
    assert after.revision != before.revision
    assert "Nan shuffles." in Device(app).get(f"/guest/{after.guest_link}/rules").text


def test_changing_or_removing_one_ruling_leaves_the_others(tablet):
    for key in "abc":
        rule(tablet, key, f"Ruling {key}.")
    rule(tablet, "a", "Changed.")
    assert [rule(tablet, "b", "", remove="yes").json for _ in range(2)] == [{"ruling": None}] * 2
    assert texts() == ["Changed.", "Ruling c."]


def test_a_ruling_outlives_its_topic_unless_it_is_about_a_pot_that_the_game_has_not(tablet):
    rule(tablet, "a", "Nan pours.", topic="Snacks")
    rule(tablet, "b", "No coppers.", topic="pot")
    shown = topics_data(preset("runs-and-sets").for_game(), "runs-and-sets")["topics"]
    assert [(topic["name"], ruling["text"]) for topic in shown for ruling in topic["rulings"]] == [
        ("Your turn", "Nan pours.")
    ]


def test_rulings_travel_in_a_rules_file_and_never_replace_the_households_own(tablet):
    rule(tablet, "a", "Nan buys first.")
    rule(tablet, "b", "Nan shuffles.")
    shared, file = rulings_of("runs-and-sets"), tablet.get("/rules/runs-and-sets/download").data
    rule(tablet, "a", "Pop buys first.")
    rule(tablet, "b", "", remove="yes")
    offered = all_rule_sets()
    tablet.send("/rules", {"file": (BytesIO(file), "rules.toml")})
    assert (all_rule_sets(), texts()) == (offered, ["Pop buys first.", "Nan shuffles."])
    tablet.send("/rules", {"file": (BytesIO(file.replace(b"deal = 11", b"deal = 10")), "rules.toml")})
    assert [rulings_of(rules_id) for rules_id in all_rule_sets().keys() - offered.keys()] == [shared]


def test_a_stranger_and_a_ruling_that_will_not_do_are_refused(app, tablet):
    assert rule(Device(app), "a", "No.").status_code == 403
    assert f"up to {LONGEST_RULING} letters" in rule(tablet, "a", "x" * (LONGEST_RULING + 1)).json["reason"]
    assert "Write the ruling first" in rule(tablet, "a", " ").json["reason"]
    assert "incomplete" in rule(tablet, "a", "No.", topic="").json["reason"]
    assert rule(tablet, "a", "No.", at="never-made").status_code == 404
    assert texts() == []
    replies = [rule(tablet, f"n{n}", "So be it.") for n in range(MOST_RULINGS + 1)]
    assert f"up to {MOST_RULINGS} rulings" in replies[-1].json["reason"]
    assert len(texts()) == MOST_RULINGS
