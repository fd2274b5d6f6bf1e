"""Making, changing, sharing and deleting rules."""

import html
import re
from html.parser import HTMLParser
from io import BytesIO

import pytest
from helpers import CASES, DAY, stored_game, words, worked_game
from sqlalchemy import select

from scorekeeper.history.standings import game_kinds
from scorekeeper.rummy.moves import Score
from scorekeeper.rummy.rules import Rules
from scorekeeper.rummy.rules_file import preset, preset_ids, read_rules
from scorekeeper.store.db import db, reading
from scorekeeper.store.games import start_game
from scorekeeper.store.models import RuleSetRow
from scorekeeper.store.play import make_move
from scorekeeper.store.rule_sets import all_rule_sets, get_rule_set, rulings_of, save_rule_set
from scorekeeper.store.saved import get_game

COTTAGE = (CASES / "house-rules.toml").read_bytes()


class Editor(HTMLParser):
    """A page of the editor, and what a browser would send from it."""

    def __init__(self, tablet, page, rules_id="ours"):
        super().__init__()
        self.tablet, self.page, self.fields, self.inside = tablet, page, {}, None
        self.rules_id = rules_id
        self.feed(page.text)
        marked = re.findall(r'id="([\w-]+)-mistake" data-follows>([^<]+)', page.text)
        self.mistakes = {name: html.unescape(message) for name, message in marked}

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag in ("select", "textarea"):
            self.inside = has["name"]
        elif tag == "option" and ("selected" in has or self.inside not in self.fields):
            self.fields[self.inside] = has["value"]
        elif tag == "input" and (has["type"] not in ("checkbox", "file") or "checked" in has):
            self.fields[has["name"]] = has["value"]

    def handle_data(self, text):
        if self.inside and self.lasttag == "textarea":
            self.fields[self.inside] = text.strip()

    def handle_endtag(self, tag):
        self.inside = None if tag in ("select", "textarea") else self.inside

    def do(self, action="", typed=()):
        page = self.tablet.send(f"/rules/{self.rules_id}/edit", self.fields | dict(typed) | {"do": action})
        return Editor(self.tablet, page, self.rules_id)

    def on_row(self, verb, rows, index, typed=()):
        return self.do(f"{verb} {rows} {self.fields[f'{rows}-{index}-key']}", typed)

    def save(self, typed=()):
        return self.do(typed=dict(typed) | {"save": ""})


def own_rule_sets():
    return {key: rules for key, rules in all_rule_sets().items() if key not in preset_ids()}


def change(tablet, rules_id):
    return Editor(tablet, tablet.get(f"/rules/{rules_id}/edit"), rules_id)


def copy_of(tablet, original="runs-and-sets"):
    return Editor(tablet, tablet.get(f"/rules/ours/edit?copy={original}"))


def upload(tablet, data):
    return tablet.send("/rules", {"file": (BytesIO(data), "rules.toml")}, follow_redirects=True)


@pytest.mark.parametrize("name", preset_ids())
def test_a_copy_differs_only_in_name(tablet, name):
    editor = copy_of(tablet, name)
    assert own_rule_sets() == {}
    editor.save()
    assert get_rule_set("ours") == preset(name).model_copy(update={"name": f"Our {preset(name).name}"})


def test_rounds_are_added_moved_and_removed(tablet):
    editor = copy_of(tablet).do("add rounds")
    editor = editor.on_row("up", "rounds", 7, {"rounds-7-contract": "two books and a run of 5"})
    editor.on_row("remove", "rounds", 0).on_row("up", "rounds", 1).on_row("up", "rounds", 0).do(
        "add rounds"
    ).save()
    contracts = [round.contract for round in get_rule_set("ours").rounds]
    assert contracts[:2] + contracts[5:] == ["2 runs", "1 set, 1 run", "2 sets, 1 run of 5", "3 runs"]


def test_there_is_no_thirty_first_round(tablet):
    full = copy_of(tablet).do(
        "add rounds", {f"rounds-{n}-{name}": f"r{n}" for n in range(30) for name in ("key", "contract")}
    )
    assert "rounds-30-contract" not in full.fields
    assert "Add a round" not in words(full.page)


def test_a_round_is_moved_with_all_that_was_typed_in_it_slips_included(tablet):
    moved = copy_of(tablet).on_row("up", "rounds", 1, {"rounds-1-deal": "ten", "rounds-1-out_points": "-40"})
    assert [moved.fields[f"rounds-0-{name}"] for name in ("contract", "deal", "out_points")] == [
        "1 set, 1 run",
        "ten",
        "-40",
    ]
    assert list(moved.mistakes) == ["rounds-0-deal"]


def test_a_built_in_game_is_changed_in_place_and_started_games_keep_their_rules(tablet):
    before = get_game(stored_game(*worked_game(1)))
    saved = change(tablet, "runs-and-sets").save({"source": "Nan", "ranks-0": "25", "out_points": "-25"})
    assert (saved.page.location, tuple(all_rule_sets())) == ("/rules/runs-and-sets", preset_ids())
    card = words(tablet.get("/print?rules=runs-and-sets"))
    assert "Runs and Sets Learned from Nan Get rid" in card
    assert "Going out takes off 25 points" in card
    assert "runs dry" not in words(tablet.get("/rules/runs-and-sets"))
    assert get_game(before.id).game.totals == before.game.totals
    offered = tablet.get("/kit").json["kit"]["games"][0]["ways"][0]["frozen"]
    game = stored_game(["Ann", "Bob"], rules=Rules.model_validate_json(offered))
    assert make_move(game, Score(round=1, out=1, hands={2: ("A",)})).game.totals == {1: -25, 2: 25}


def test_back_to_the_original_keeps_the_rulings_and_can_be_undone(tablet):
    assert "Back to the original" not in words(tablet.get("/rules/runs-and-sets"))
    change(tablet, "runs-and-sets").save({"deal": "9"})
    game = stored_game(rules=get_rule_set("runs-and-sets").for_game())
    tablet.send("/rules/runs-and-sets/rulings", {"key": "a", "topic": "Buying", "text": "Nan first."})
    assert "Back to the original" in words(tablet.get("/rules/runs-and-sets"))
    for _ in range(2):
        assert "Undo" in words(tablet.send("/rules/runs-and-sets/reset", follow_redirects=True))
    assert (get_rule_set("runs-and-sets"), list(rulings_of("runs-and-sets"))) == (
        preset("runs-and-sets"),
        ["a"],
    )
    assert get_game(game).game.rules.deal == 9
    tablet.send("/rules/runs-and-sets/undo")
    assert get_rule_set("runs-and-sets").deal == 9


def test_a_late_undo_does_not_overwrite_a_newer_change(tablet):
    change(tablet, "may-i").save({"deal": "9"})
    tablet.send("/rules/may-i/reset")
    change(tablet, "may-i").save({"deal": "13"})
    tablet.send("/rules/may-i/undo")
    assert get_rule_set("may-i").deal == 13


def test_the_original_cannot_come_back_while_another_game_has_its_name(tablet):
    change(tablet, "may-i").save({"name": "Nan’s"})
    copy_of(tablet).save({"name": "May I"})
    assert "now called “May I”" in words(tablet.send("/rules/may-i/reset"))
    assert get_rule_set("may-i").name == "Nan’s"


def test_the_editor_says_what_was_assumed_until_the_game_is_first_changed(tablet):
    editor = change(tablet, "may-i")
    assert "We assumed that play goes clockwise;" in words(editor.page)
    editor.save({"source": "Nan"})
    assert ["assumed" in words(change(tablet, game).page) for game in ("may-i", "kalooki")] == [False, False]


def test_a_fixed_sentence_is_replaced_once(tablet):
    editor = copy_of(tablet).do("add instead").do("add instead", {"instead-0-text": "Have fun."})
    refused = editor.save({"instead-1-text": "Ties are played off."})
    assert "already replaced" in refused.mistakes["instead-1-sentence"]
    refused.save({"instead-1-sentence": "ties"})
    assert get_rule_set("ours").instead == {"aim": "Have fun.", "ties": "Ties are played off."}


def test_the_preview_follows_the_numbers(tablet):
    page = words(copy_of(tablet).do(typed={"deal": "9", "buys-limit": "3", "buys-penalty_cards": "1"}).page)
    assert "Deal 9 each" in page
    assert "You hold 9, 11, 13 or 15 cards" in page


def test_it_warns_of_a_contract_nobody_could_hold_and_a_dry_pot(tablet):
    page = words(copy_of(tablet).do(typed={"rounds-0-contract": "4 runs of 5", "pot-ante": "5"}).page)
    assert "Nobody could hold round 1’s contract" in page
    assert "6 players put in 30¢" in page


@pytest.mark.parametrize(
    ("field", "typed", "said"),
    [
        ("name", "may i", "already rules called"),
        ("name", " ", "can’t be empty"),
        ("deal", "", "needs a number"),
        ("deal", "eleven", "whole number"),
        ("rounds-3-deal", "31", "from 1 to 30"),
        ("rounds-3-contract", "", "can’t be empty"),
        ("ranks-12", "-1", "King: Must be from 0 to 500"),
        ("cards-0-name", "ace", "already has its points"),
        ("cards-0-name", "Face cards", "That means Jack, Queen and King"),
        ("ranks-12", "", "King: Say what this card counts"),
        ("ranks-0", " ", "Ace: Say what this card counts"),
        ("buys-penalty_cards", "", "needs a number"),
        ("pack-decks", "", "needs a number"),
        ("cards-0-name", "", "can’t be empty"),
        ("cards-0-points", "", "Say what"),
        ("countings-0-changes", "fives", "not clear"),
        ("countings-0-changes", "Red A counts 5", "not among the card values"),
        ("bonuses-0-amount", "0", "1 or more"),
        ("out_points", "-1000", "from −999 to 999"),
        ("pack-extra_deck_from", "five", "numbers of players"),
        ("pack-extra_deck_from", "5 and 13", "from 3 to 12"),
        ("words-run", "Set", "different words"),
    ],
)
def test_a_mistake_is_named_beside_its_field_and_everything_is_kept(tablet, field, typed, said):
    bonus = {"bonuses-0-name": "Cut", "bonuses-0-effect": "off", "bonuses-0-amount": "50"}
    editor = copy_of(tablet, "may-i").do(typed=bonus)
    refused = editor.save({field: typed})
    assert refused.page.status_code == 422
    assert list(refused.mistakes) == [field]
    assert said in refused.mistakes[field]
    assert refused.fields | {"csrf_token": ""} == editor.fields | {field: typed, "csrf_token": ""}
    assert own_rule_sets() == {}


def test_a_minus_under_adds_points_is_asked_about_and_several_is_kept(tablet):
    bonus = {"bonuses-0-name": "Cut", "bonuses-0-effect": "on", "bonuses-0-amount": "-25"}
    refused = copy_of(tablet).save(bonus | {"bonuses-0-several": "y"})
    assert "Takes points off" in refused.mistakes["bonuses-0-amount"]
    refused.save({"bonuses-0-effect": "off"})
    assert [(each.points, each.several) for each in get_rule_set("ours").bonuses] == [(-25, True)]
    assert "Several players may have it" in words(tablet.get("/print?rules=ours"))


def test_with_both_stakes_emptied_there_is_no_pot(tablet):
    refused = copy_of(tablet).save({"pot-ante": ""})
    assert "Say what each puts in" in refused.mistakes["pot-ante"]
    refused.save({"pot-go_out": ""})
    assert get_rule_set("ours").pot is None


def test_only_an_edit_of_the_stakes_notes_which_games_came_before_it(tablet):
    copy_of(tablet).save()
    noted = []
    for typed in ({"deal": "9"}, {"pot-ante": "100"}, {"deal": "10"}):
        stored_game()
        change(tablet, "ours").save(typed)
        with reading():
            noted.append(db.session.scalar(select(RuleSetRow.stakes_since)))
    assert noted == [0, 2, 2]


def test_rewording_does_not_split_the_records(tablet):
    copy_of(tablet).save({"words-set": "prial", "words-run": "ladder"})
    stored_game(*worked_game(1), rules=get_rule_set("ours").for_game())
    change(tablet, "ours").save({"name": "Nan’s", "words-set": "bunch"})
    stored_game(*worked_game(1), rules=get_rule_set("ours").for_game())
    stored_game(*worked_game(1))
    assert get_rule_set("ours").contracts[3].words == "2 bunches, 1 ladder"
    assert [shelf.games for shelf in game_kinds()] == [3]


def test_changing_or_deleting_rules_leaves_a_started_game_alone(tablet):
    copy_of(tablet).save()
    start_game("g", get_rule_set("ours").for_game(), ["Ann", "Bob"], 0, DAY, "ours")
    before = get_game("g").game.rules
    change(tablet, "ours").save({"ranks-0": "25"})
    tablet.send("/rules/ours/reset")
    assert own_rule_sets() == {}
    assert get_game("g").game.rules == before
    assert "Ace 1 " in words(tablet.get("/print?game=g"))
    tablet.send("/rules/ours/undo")
    assert [rules.values["A"] for rules in own_rule_sets().values()] == [25]


def test_a_relatives_file_is_added_once_and_downloads_the_same(tablet):
    assert "seven cards of one colour" in upload(tablet, COTTAGE).text
    assert "already have these rules" in words(upload(tablet, COTTAGE))
    (rules_id,) = own_rule_sets()
    reply = tablet.get(f"/rules/{rules_id}/download")
    assert "cottage-rummy-rules.toml" in reply.headers["Content-Disposition"]
    assert read_rules(reply.data) == read_rules(COTTAGE)


def test_other_rules_of_the_same_name_replace_nothing(tablet):
    upload(tablet, COTTAGE)
    assert "these are Cottage Rummy 2" in words(upload(tablet, COTTAGE.replace(b"A = 15", b"A = 1")))
    assert [rules.values["A"] for rules in own_rule_sets().values()] == [15, 1]


def test_a_file_that_had_to_be_renamed_is_still_added_only_once(tablet):
    pages = [upload(tablet, COTTAGE.replace(b"Cottage Rummy", b"May I")) for _ in range(2)]
    assert "already have these rules" in words(pages[1])
    assert [rules.name for rules in own_rule_sets().values()] == ["May I 2"]


def test_a_card_that_is_not_understood_is_named_in_the_editor_and_after_an_upload(tablet):
    said = "“Biggies” is none of the usual cards"
    assert said in words(upload(tablet, COTTAGE.replace(b"Joker = 50", b"Biggies = 50")))
    assert said in words(copy_of(tablet, "may-i").do(typed={"cards-0-name": "Biggies"}).page)


def test_points_for_a_joker_are_queried_when_the_pack_has_none(tablet):
    page = copy_of(tablet).do(typed={"cards-0-name": "Jokers", "cards-0-points": "50"}).page
    assert "give jokers points, but the pack has none" in words(page)


def test_rules_that_were_misread_long_ago_say_so_and_their_games_keep_their_scores(tablet):
    usual = preset("runs-and-sets")
    old = usual.model_copy(update={"name": "Old", "values": usual.values | {"Deuces": 25}})
    save_rule_set("old", old)
    game = stored_game(["Ann", "Bob"], rules=old.for_game())
    make_move(game, Score(round=1, out=1, hands={2: ("2", "Deuces")}))
    assert get_game(game).game.totals[2] == 27
    assert "does not set the points for 2" in words(tablet.get("/rules/old"))
    tablet.send("/rules/old/reset")
    tablet.send("/rules/old/undo")
    assert get_rule_set("old").values == old.values


def test_a_misspelt_key_in_an_upload_is_named(tablet):
    reply = upload(tablet, COTTAGE.replace(b"may_stop", b"may_stopp"))
    assert reply.status_code == 422
    assert "Did you mean “may_stop”?" in words(reply)


def test_a_refused_upload_is_explained_beside_its_field(tablet):
    assert Editor(tablet, tablet.send("/rules")).mistakes == {"file": "Choose a file first."}
    assert "not a rules file" in Editor(tablet, upload(tablet, b"Dear Nan")).mistakes["file"]


@pytest.mark.parametrize(
    ("rows", "field"),
    [("rounds", "contract"), ("cards", "name"), ("countings", "name"), ("paragraphs", "heading")],
)
def test_removing_a_row_twice_removes_that_row_alone(tablet, rows, field):
    editor = copy_of(tablet, "may-i").do(typed={f"{rows}-{n}-{field}": f"Row {n}" for n in range(3)})
    (action,) = re.findall(rf'value="(remove {rows} {editor.fields[f"{rows}-0-key"]})"', editor.page.text)
    after = editor.do(action).do(action)
    assert [after.fields[f"{rows}-{n}-{field}"] for n in range(2)] == ["Row 1", "Row 2"]


@pytest.mark.parametrize(
    "action",
    ["add", "add has_pot", "add name", "add ranks", "up ranks 1", "remove rounds 99", "burn rounds 0"],
)
def test_an_action_that_names_no_list_or_row_changes_nothing(tablet, action):
    editor = copy_of(tablet)
    after = editor.do(action)
    assert after.page.status_code == 200
    assert after.fields | {"csrf_token": ""} == editor.fields | {"csrf_token": ""}


def deals():
    return {rules.name: rules.deal for rules in own_rule_sets().values()}


def tap(editor, name):
    (value,) = re.findall(rf'name="{name}"\s+value="(\w+)"', editor.page.text)
    return editor.do(typed={name: value})


@pytest.fixture
def second(tablet):
    """The second of two people to save the same rules. The first dealt 9, and this one deals 13."""
    copy_of(tablet).save({"name": "Nan’s"})
    first, second = (change(tablet, "ours") for _ in range(2))
    first.save({"deal": "9"})
    return second.save({"deal": "13"})


def test_the_second_to_save_is_told_and_keeps_their_typing(second):
    assert second.page.status_code == 422
    assert "“Nan’s” has been saved since you began" in words(second.page)
    assert second.fields["deal"] == "13"
    assert second.save().page.status_code == 422
    assert deals() == {"Nan’s": 9}


def test_the_second_may_replace_the_firsts_rules(second):
    assert [tap(second, "replace").page.status_code for _ in range(2)] == [303, 303]
    assert deals() == {"Nan’s": 13}


def test_replacing_does_not_overwrite_a_third_change(tablet, second):
    change(tablet, "ours").save({"deal": "7"})
    assert "has been saved since" in words(tap(second, "replace").page)
    assert deals() == {"Nan’s": 7}


def test_the_second_may_keep_both(second):
    assert [tap(second, "save_as").page.status_code for _ in range(2)] == [303, 303]
    assert deals() == {"Nan’s": 9, "Nan’s 2": 13}


def test_a_post_with_no_version_overwrites(second):
    del second.fields["version"]
    second.save()
    assert deals() == {"Nan’s": 13}


def test_back_and_save_does_not_overwrite_the_copy_just_saved(tablet):
    restored = copy_of(tablet)
    assert [restored.save({"name": "Nan’s", "deal": "9"}).page.status_code for _ in range(2)] == [303, 303]
    assert "has been saved since" in words(restored.save().page)
    assert tablet.get("/rules/ours/edit?copy=runs-and-sets").location == "/rules/ours/edit"
    assert deals() == {"Nan’s": 9}


def test_deleting_twice_or_reloading_still_offers_undo(tablet):
    copy_of(tablet).save()
    before = own_rule_sets()
    pages = [tablet.send("/rules/ours/reset", follow_redirects=True) for _ in range(2)]
    pages.append(tablet.get("/rules/ours", follow_redirects=True))
    assert own_rule_sets() == {}
    for page in pages:
        assert "Undo" in words(page)
        assert tablet.send("/rules/ours/undo").location == "/rules/ours"
        assert own_rule_sets() == before
    assert "Undo" not in words(tablet.get("/rules/ours"))
    assert tablet.send("/rules/never-made/reset", follow_redirects=True).status_code == 404


def test_the_familys_games_come_first_and_the_published_ones_are_folded_away(tablet):
    upload(tablet, COTTAGE)
    change(tablet, "kalooki").save({"deal": "8"})
    shown, folded = tablet.get("/rules").text.split("<details")
    assert re.findall(r"<b>(.*)</b>\s*<span>", shown) == [
        "Runs and Sets",
        "May I",
        "Cottage Rummy",
        "Kalooki",
    ]
    assert folded.split("</details>")[0].count("<li>") == 6


def test_a_number_may_be_typed_as_the_messages_write_it(tablet):
    change(tablet, "runs-and-sets").save({"pot-ante": "10,000", "out_points": "−25"})
    assert (get_rule_set("runs-and-sets").pot.ante, get_rule_set("runs-and-sets").out_points) == (10_000, -25)
