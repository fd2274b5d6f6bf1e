"""The kept page, and the kit from which it starts games."""

from datetime import timedelta

import pytest
from helpers import CASES, FOUR, JSON, MAY_I, RUNS, Device, stored_game, words, worked_game
from tablets import new_copy, round_of, waiting

from scorekeeper.rummy import Refused
from scorekeeper.rummy.rules import Pot
from scorekeeper.rummy.rules_file import preset, read_rules
from scorekeeper.store import saved
from scorekeeper.store.bin import bin_game
from scorekeeper.store.db import now
from scorekeeper.store.games import editing
from scorekeeper.store.play import guest_game_id
from scorekeeper.store.rule_sets import save_rule_set
from scorekeeper.store.saved import get_game

COTTAGE = read_rules((CASES / "house-rules.toml").read_bytes())


def offer(tablet, rules_id):
    return next(each for each in tablet.get("/kit").json["kit"]["games"] if each["id"] == rules_id)


def ante(tablet, rules_id):
    return offer(tablet, rules_id)["ways"][0]["pot"]["ante"]


def start(tablet, game_id, rules, rules_id, ante=None, *entries, **more):
    copy = new_copy(FOUR, rules, rule_set=rules_id, pot=ante and {"ante": ante, "go_out": 5}, **more)
    tablet.hand_over(waiting(game_id, copy, *entries))


@pytest.mark.parametrize("address", ["/", "/tablet"])
def test_the_kept_page_is_the_same_for_everyone_and_holds_nothing_of_the_household(app, tablet, address):
    stored_game()
    ours, strangers = tablet.get(address), Device(app).get(address)
    assert (ours.text, ours.headers["Cache-Control"]) == (strangers.text, "private, max-age=315360000")
    assert not {"Vary", "Set-Cookie"} & {*ours.headers.keys(), *strangers.headers.keys()}
    assert not any(name in ours.text for name in [*FOUR[:2], "csrf"])
    assert Device(app).get("/kit", headers=JSON).json["signed_out"]


def test_the_link_with_the_code_is_never_cached_and_nor_is_anything_under_debug(app, tablet):
    reply = Device(app).get(f"/?code={app.extensions['household'].settings.code}")
    assert (reply.status_code, reply.location, reply.headers["Cache-Control"]) == (303, "/", "no-store")
    app.debug = True
    assert tablet.get("/").headers["Cache-Control"] == "no-store"


def test_the_kit_renews_the_cookie_carries_messages_once_and_is_not_sent_again(tablet):
    tablet.send(f"/games/{stored_game()}/bin")
    first = tablet.get("/kit?messages")
    assert ("Expires" in first.headers["Set-Cookie"], len(first.json["messages"])) == (True, 1)
    again = tablet.get(f"/kit?messages&seen={first.json['kit']['stamp']}").json
    assert (again["kit"], again["messages"]) == (None, [])


def test_the_code_is_on_home_only_until_the_first_game_and_then_behind_a_tap(app, tablet):
    code = app.extensions["household"].settings.code
    assert f"{code[:4]} {code[4:]}" in tablet.home()
    stored_game()
    assert code[:4] + " " not in tablet.home()
    assert code not in tablet.get("/kit").text
    assert '<details class="card">' in tablet.get("/settings").text


def test_the_kit_has_every_open_game_and_their_addresses_lead_to_the_table(tablet):
    ids, over = [stored_game(), stored_game(rules=MAY_I)], stored_game(*worked_game(1))
    assert {state["game"] for state in tablet.get("/kit").json["kit"]["open"]} == set(ids)
    assert (tablet.get(f"/games/{ids[0]}").location, tablet.get(f"/games/{over}").status_code) == (
        f"/#game/{ids[0]}",
        200,
    )


def test_each_rule_set_remembers_its_own_pot_stakes_counting_and_buy_buttons(tablet):
    start(tablet, "a", RUNS, "runs-and-sets", 25)
    start(
        tablet,
        "b",
        preset("may-i").for_game("simple"),
        "may-i",
        None,
        {"kind": "buy_buttons", "counted": False},
    )
    assert (offer(tablet, "runs-and-sets")["forPot"], ante(tablet, "runs-and-sets")) == (True, 25)
    assert (offer(tablet, "may-i")["counting"], offer(tablet, "may-i")["countsBuys"]) == ("simple", False)
    start(tablet, "c", RUNS, "runs-and-sets")
    assert (offer(tablet, "runs-and-sets")["forPot"], ante(tablet, "runs-and-sets")) == (False, 25)


def test_edited_stakes_beat_those_of_a_game_from_before_the_edit_even_if_it_comes_home_later(tablet):
    save_rule_set("cottage", COTTAGE)
    start(tablet, "before", COTTAGE, "cottage", 15)
    save_rule_set("cottage", COTTAGE.model_copy(update={"pot": Pot(ante=50, go_out=5)}))
    start(tablet, "away", COTTAGE, "cottage", 15, at=(now() - timedelta(2)).isoformat())
    assert ante(tablet, "cottage") == 50
    start(tablet, "after", COTTAGE, "cottage", 25)
    assert ante(tablet, "cottage") == 25


@pytest.mark.parametrize("more", [{"rematch_of": "a"}, {}], ids=["Rematch", "New game"])
def test_guests_follow_on_to_the_next_game(tablet, more):
    start(tablet, "a", RUNS, "runs-and-sets", 15, round_of(1, [0, 5, 5, 5]), {"kind": "finish", "round": 2})
    link = get_game("a").guest_link
    start(tablet, "b", MAY_I, "may-i", **more)
    assert (guest_game_id(link), get_game("a").rematch) == ("b", "b")


def test_a_binned_game_takes_no_change(tablet):
    bin_game(game := stored_game(*worked_game(1)))
    with pytest.raises(Refused, match="in Deleted games"), editing(game):
        pass
    assert "in Deleted games" in words(tablet.send(f"/games/{game}/details", {"date": "2020", "note": "Hi"}))


def test_polling_replays_nothing(tablet, monkeypatch):
    game = get_game(stored_game())
    monkeypatch.setattr(saved, "replay", None)
    assert tablet.get(f"/games/{game.id}/live?seen={game.revision}", headers=JSON).json == {}


def test_friendly_pages_for_a_wrong_address_a_huge_form_and_our_own_fault(app, tablet, monkeypatch):
    game = stored_game()
    assert "Not in this deck" in words(tablet.get("/games/none"))
    assert "up to 200 KB" in words(tablet.send(f"/games/{game}/details", {"note": "x" * 300_000}))
    app.testing = False
    monkeypatch.setattr(saved, "replay", None)
    reply = tablet.get(f"/games/{game}")
    assert (reply.status_code, "Your saved scores are safe" in words(reply)) == (500, True)
