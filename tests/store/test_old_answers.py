"""Format 0003 starred its guesses and stored answers to questions. They are read as rulings."""

import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from hashlib import sha256
from io import BytesIO

import pytest
from helpers import CASES, JSON, Device, app_for, stop, words

from scorekeeper.rummy.rules_file import preset, read_rules, write_rules
from scorekeeper.store.rule_sets import get_rule_set, rulings_of, save_rule_set

THIRD = CASES.parent / "formats" / "0003"
STARRED = (CASES / "starred.toml").read_bytes()
RULINGS = {
    "This round": ["The youngest deals."],
    "Your turn": [
        "If the deck runs out, do we shuffle the discards? We deal again.",
        "You may not add to your own books and runs.",
    ],
    "Sets and runs": [
        "One book may hold the same card twice.",
        "May two runs be in the same suit? Yes, with a gap.",
    ],
    "Wild cards": [
        "Are the wild cards jokers? Only at Christmas.",
        "No book may hold more than one joker.",
        "You may take a joker back for the card it stands for.",
    ],
    "Buying": ["You may not buy once you are down.", "You may not buy your own discard."],
    "Going out": ["Not everyone moves on to the next round."],
    "Snacks": [
        "Not our rule: “The loser washes up.”",
        "“Crisps (never nuts) are shared.” Is that right? Nuts are fine.",
    ],
}


def by_topic(rulings):
    found = {}
    for ruling in rulings.values():
        found.setdefault(ruling.topic, []).append(ruling.text)
    return found


@pytest.fixture
def tablet(tmp_path):
    """At the third database, which has also been given the starred rules and their answers."""
    written = tomllib.loads(STARRED.decode())
    answers = json.dumps(written.pop("rulings"), default=str)
    written["values"] = preset("may-i").values
    shutil.copyfile(THIRD / "scorekeeper.db", tmp_path / "scorekeeper.db")
    with closing(sqlite3.connect(tmp_path / "scorekeeper.db")) as file, file:
        file.execute("INSERT INTO rule_sets VALUES ('nans', 'nans', ?, 0)", [json.dumps(written)])
        file.executemany("INSERT INTO rulings VALUES (?, ?)", [("nans", answers), ("runs-and-sets", answers)])
    with (app := app_for(tmp_path)).app_context():
        yield Device(app).paired()
    stop(app)


def test_a_files_answers_become_sentences_and_download_as_such():
    rules = read_rules(STARRED)
    assert by_topic(rules.rulings) == RULINGS
    assert read_rules(write_rules(rules).encode()) == rules
    assert "*" not in write_rules(rules)


def test_stored_answers_become_the_same_sentences_and_outlast_a_change_of_rules(tablet):
    assert by_topic(rulings_of("nans")) == RULINGS
    save_rule_set("nans", get_rule_set("nans").model_copy(update={"wilds": "", "paragraphs": ()}))
    assert by_topic(rulings_of("nans")) == RULINGS


def test_an_overruled_guess_stays_overruled_until_its_ruling_is_removed(tablet):
    card = words(tablet.get("/print?rules=nans"))
    assert "Snacks The dealer pours. Crisps are shared. Not our rule" in card
    assert [
        said for said in ("Deck empty", "and to your own", "Everyone moves on", "*") if said in card
    ] == []
    ruling = {"key": "adding_to_your_own", "topic": "Your turn"}
    tablet.send("/rules/runs-and-sets/rulings", ruling | {"text": "Never your own."}, headers=JSON)
    assert "others’ sets and runs. Discard" in words(tablet.get("/print"))
    tablet.send("/rules/runs-and-sets/rulings", ruling | {"remove": "yes"}, headers=JSON)
    assert "others’ sets and runs (and to your own). Discard" in words(tablet.get("/print"))


def test_answers_to_questions_that_the_rules_did_not_ask_are_not_shown(tablet):
    assert by_topic(rulings_of("runs-and-sets")).keys().isdisjoint(["Wild cards", ""])


def test_rules_deleted_under_the_third_format_come_back_with_their_answers(tablet, tmp_path):
    with closing(sqlite3.connect(tmp_path / "scorekeeper.db")) as file, file:
        file.execute("DELETE FROM rule_sets WHERE id = 'nans'")
        file.execute("UPDATE rulings SET starred = '[]'")
    (tmp_path / "deleted-rules").mkdir()
    kept = tmp_path / "deleted-rules" / f"{sha256(b'nans').hexdigest()[:16]}.toml"
    kept.write_bytes(STARRED.split(b"[rulings]")[0])
    tablet.send("/rules/nans/undo")
    assert by_topic(rulings_of("nans")) == RULINGS


def test_the_third_formats_own_rulings_print_with_the_same_meaning(tablet):
    assert "You may not say “May I” once you are down. (July 4, 2026)" in words(
        tablet.get("/print?rules=may-i")
    )
    assert "The youngest deals. (July 4, 2026)" in words(tablet.get("/print?rules=cottage"))
    file = (THIRD / "rules.toml").read_bytes().replace(b"Cottage", b"Cabin")
    added = tablet.send("/rules", {"file": (BytesIO(file), "rules.toml")}).location.removeprefix("/rules/")
    assert "The youngest deals. (July 4, 2026)" in words(tablet.get(f"/print?rules={added}"))
