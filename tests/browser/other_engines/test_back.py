"""Back, which in these engines restores a page whole."""

import sqlite3
from contextlib import closing


def stored(server, query):
    with closing(sqlite3.connect(server.folder / "scorekeeper.db")) as file:
        return [value for (value,) in file.execute(query)]


def test_back_from_the_pad_leads_to_the_sheet_and_then_home(screen, server):
    screen.tap("New game")
    for name in ("Ann", "Bob"):
        screen.seat(name)
    screen.tap("Start game", "Ann went out", "5")
    screen.back()
    screen.expect("Round 1 is waiting")
    screen.back()
    screen.expect("Runs and Sets, round 1 of 7")
    screen.until(lambda: stored(server, "SELECT count(*) FROM games") == [1], "The game was not stored")


def test_back_and_save_does_not_overwrite_the_rules_just_saved(screen, server):
    screen.open("/rules/ours/edit?copy=may-i")
    screen.fill("Name of the game", "Nan’s")
    screen.tap("Save these rules")
    screen.expect("Play this game")
    screen.back()
    screen.expect("Save these rules")
    if "?copy=" not in screen.driver.current_url:  # Firefox fetches it again, and must show what was saved.
        assert screen.driver.find_element("name", "name").get_attribute("value") == "Nan’s"
        return
    screen.fill("Name of the game", "Pop’s")
    screen.tap("Save these rules")
    screen.expect("“Nan’s” has been saved since you began")
    screen.tap("Save mine under another name")
    screen.expect("Play this game")
    assert sorted(stored(server, "SELECT json_extract(body, '$.name') FROM rule_sets")) == ["Nan’s", "Pop’s"]
