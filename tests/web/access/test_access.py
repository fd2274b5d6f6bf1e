import re
import time
from datetime import UTC, datetime, timedelta

import pytest
from helpers import FOUR, JSON, RUNS, Device, app_for, score, stop, stored_game, words
from tablets import as_json, new_copy, waiting

from scorekeeper.rummy import moves as m
from scorekeeper.store import play
from scorekeeper.store.saved import get_game

OPEN_TO_ALL = {
    "static",
    "access.code",
    "access.token",
    "table.page",
    "table.old_icon",
    "table.starter",
    "table.edition",
}


def code(app):
    return app.extensions["household"].settings.code


def test_the_link_or_the_typed_code_lets_a_device_in_for_good(app):
    scanned, typed = Device(app), Device(app)
    assert "Household code" in words(typed.get("/history", follow_redirects=True))
    cookie = scanned.get(f"/?code={code(app)}").headers["Set-Cookie"]
    assert all(part in cookie for part in ("Expires=", "HttpOnly", "SameSite=Lax"))
    assert (
        typed.send("/code?next=/history", {"code": f"{code(app)[:4]} {code(app)[4:]}"}).location == "/history"
    )
    assert scanned.get("/history").status_code == typed.get("/history").status_code == 200


def test_the_code_page_sends_nobody_to_another_site(tablet):
    assert tablet.get("/code?next=//example.invalid/x").location == "/"


def test_ten_wrong_tries_a_minute_get_a_429(app, tablet, monkeypatch):
    stranger = Device(app)
    assert [stranger.get(f"/?code=x{n}").status_code for n in range(11)] == [403] * 10 + [429]
    assert stranger.get(f"/?code={code(app)}").status_code == 429
    assert tablet.get("/history").status_code == 200
    later = time.monotonic() + 61
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert stranger.get(f"/?code={code(app)}").status_code == 303


def test_a_new_code_signs_the_other_devices_out(app, tablet):
    other, old = Device(app).paired(), code(app)
    tablet.send("/settings/code")
    assert (tablet.get("/history").status_code, other.get("/history").status_code) == (200, 303)
    assert other.get(f"/?code={old}").status_code == 403


def test_no_code_lets_anyone_in_but_not_once_it_is_back_on(tmp_path):
    lax, strict = app_for(tmp_path, ask_for_code=False), app_for(tmp_path)
    visitor, again = Device(lax), Device(strict)
    assert visitor.get("/kit").status_code == 200
    again.set_cookie("scorekeeper", visitor.get_cookie("scorekeeper").value)
    assert again.get("/history").status_code == 303
    stop(lax)
    stop(strict)


def test_a_form_without_its_token_is_refused(tablet):
    game = stored_game()
    buy = waiting(game, None, {"kind": "buy", "round": 1, "seat": 1})
    reply = tablet.post("/hand-over", data=as_json(buy), headers=JSON)
    assert (reply.status_code, reply.json["stale_token"], get_game(game).moves) == (400, True, [])


def test_pages_carry_a_strict_policy(tablet):
    policy = tablet.get("/history").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_guest_can_reach_no_other_route_and_change_nothing(app):
    game, other = stored_game(), stored_game(["Ed", "Flo"])
    link, guest = get_game(game).guest_link, Device(app)
    assert "Flo" not in guest.get(f"/guest/{link}").text
    tried = set()
    for rule in app.url_map.iter_rules():
        template = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule.rule)
        path = re.sub(
            r"<[^>]*>", "1", re.sub(r"<[^>]*game_id>", game, re.sub(r"<[^>]*link>", link, template))
        )
        for method in rule.methods - {"OPTIONS"}:
            fields = {"id": "a", "kind": "buy", "round": 1, "seat": 1}
            reply = guest.send(path, fields) if method == "POST" else guest.open(path, method=method)
            if rule.endpoint not in OPEN_TO_ALL and not rule.endpoint.startswith("guests."):
                assert (reply.status_code, reply.location[:5]) == (303, "/code"), path
                tried.add(rule.endpoint)
    assert len(tried) > 30
    assert get_game(game).moves == get_game(other).moves == []


def test_a_guests_pages_link_only_to_each_other(app):
    link = get_game(stored_game()).guest_link
    for path in ("", "/rules"):
        links = re.findall(r'<a [^>]*href="([^"]*)"', Device(app).get(f"/guest/{link}{path}").text)
        assert {each.removesuffix("/rules") for each in links} == {f"/guest/{link}"}


def test_a_sent_hand_waits_for_the_scorer_and_goes_with_its_round(app):
    game = stored_game()
    send = f"/guest/{get_game(game).guest_link}/hand"
    phone, hand = Device(app), {"game": game, "round": 1, "deal": "1", "seat": 2, "hand": ["K", "7"]}
    token = {"X-CSRFToken": phone.get("/token").json["token"]}
    assert phone.post(send, json=hand, headers=token).status_code == 200
    assert (get_game(game).sent_hands, get_game(game).game.totals[2]) == ({2: ("K", "7")}, 0)
    play.make_move(game, score(1, [0, 17, 5, 5]))
    assert phone.post(send, json=hand, headers=token).status_code == 422
    assert get_game(game).sent_hands == {}


@pytest.mark.parametrize(
    ("hours", "works", "carries"), [(11, True, True), (23, True, False), (25, False, False)]
)
def test_the_link_lasts_a_day_and_carries_over_to_a_rematch_that_evening(
    app, monkeypatch, hours, works, carries
):
    game = stored_game(rounds=[[0, 1, 2, 3]])
    monkeypatch.setattr(play, "now", lambda: datetime.now(UTC) - timedelta(hours=hours))
    link = play.make_move(game, m.Finish(round=2)).guest_link
    assert Device(app).get(f"/guest/{link}").status_code == (200 if works else 404)
    Device(app).paired().hand_over(waiting("the-rematch", new_copy(FOUR, RUNS, rematch_of=game)))
    assert ("the-rematch" in Device(app).get(f"/guest/{link}").text) == carries
