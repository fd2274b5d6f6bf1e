"""Odd and oversized values in every field of every form that the pages offer."""

import io
import re
import sqlite3
from contextlib import closing
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

import pytest
from helpers import CASES, MAY_I, stored_game, worked_game

from scorekeeper.rummy import moves as m
from scorekeeper.rummy.rules_file import read_rules
from scorekeeper.store.bin import bin_game
from scorekeeper.store.play import make_move
from scorekeeper.store.rule_sets import save_rule_set
from scorekeeper.store.saved import get_game

pytestmark = pytest.mark.slow

MARKUP = "'\"><xss a={{7*7}}>"
VALUES = [MARKUP, "", "-1", "9" * 5000, "²\x00\r\n", "0"]
SENSIBLE = {"date": "2020-02-02", "name": "Zed", "points": "5", "seat": "1"}
FILLED_IN = {
    "/history/add": {f"{row}-{n}": f"1{n}0" for row in ("name", "total") for n in range(1, 7)},
    "/rules/cottage/edit": {f"bonuses-{n}-several": "" for n in range(2)},
}
"""Without these a form is refused for being empty, or for having every box ticked, whatever else is in it."""


class Forms(HTMLParser):
    def __init__(self, path, text):
        super().__init__()
        self.path, self.forms, self.select = path, [], None
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        assert tag != "xss", self.path
        if tag == "form":
            action = urlsplit(urljoin(self.path, given.get("action", ""))).path
            self.forms.append(
                {"action": action, "method": given.get("method", "get"), "fields": {}, "buttons": {}}
            )
        elif (
            tag == "option"
            and self.select
            and ("selected" in given or not self.forms[-1]["fields"][self.select])
        ):
            self.forms[-1]["fields"][self.select] = given.get("value", "")
        elif given.get("name") and self.forms and tag in ("input", "select", "textarea", "button"):
            self.select = given["name"] if tag == "select" else None
            value = given.get("value") or SENSIBLE.get(given["name"], "")
            self.forms[-1]["buttons" if tag == "button" else "fields"].setdefault(given["name"], value)
            if given.get("type") == "file":
                self.forms[-1]["file"] = given["name"]


@pytest.fixture
def ids(app):
    """A household with something on every page."""
    cottage = read_rules((CASES / "house-rules.toml").read_bytes())
    save_rule_set("cottage", cottage.model_copy(update={"name": MARKUP}))
    playing = stored_game([MARKUP, "Bob", "Cy", "Di"], [[0, 5, 6, 7]], cottage.for_game(pot=cottage.pot))
    make_move(playing, m.Buy(round=2, seat=1))
    make_move(playing, m.Adjust(round=2, seat=1, points=3, note=MARKUP))
    make_move(playing, m.Leave(round=2, seat=4))
    bin_game(stored_game(rules=MAY_I))
    over = [stored_game([MARKUP, "Bob", "Cy", "Di"], worked_game(1)[1]) for _ in range(2)]
    return {"playing": playing, "over": over[0], "link": get_game(playing).guest_link}


@pytest.fixture
def put_back(app, ids):
    """Restores that household. One value that is accepted would otherwise get the rest refused unread."""
    with (
        closing(sqlite3.connect(app.extensions["household"].database)) as live,
        closing(sqlite3.connect(":memory:")) as before,
    ):
        live.execute("PRAGMA synchronous=OFF")
        live.backup(before)
        yield lambda: before.backup(live)


PAGES = [
    *("/games/{over}", "/history", "/history/add", "/history/bin", "/records"),
    *(
        "/players/1/change",
        "/settings",
        "/restore",
        "/import",
        "/print?what=sheet",
        "/rules",
        "/rules/cottage",
    ),
    "/rules/cottage/edit",
]


def submit(device, form, fields):
    if form["method"] != "post":
        return device.get(form["action"], query_string=fields, follow_redirects=True)
    if (name := form.get("file")) and (fields[name] or name == "file"):
        fields = fields | {name: (io.BytesIO(fields[name].encode()), MARKUP)}
    fresh = {"id": m.new_id()} if fields.get("id") == form["fields"].get("id") else {}
    return device.post(form["action"], data=fields | fresh, follow_redirects=True)


@pytest.mark.parametrize("page", PAGES)
def test_no_value_gives_a_500_or_runs_as_markup(tablet, ids, put_back, request, page):
    path = page.format(**ids)
    shown = tablet.get(path)
    assert shown.status_code == 200
    everything = request.config.getoption("--long")
    for form in Forms(path, shown.text).forms:
        # A short run takes one of each row of like fields, such as the hands in a grid, and gives each
        # the markup and one other value.
        kinds = {
            name if everything else re.sub(r"\d+", "", name): name
            for name in form["fields"] | form["buttons"]
        }
        main = {name: "" for name in form["buttons"] if name in ("save", "start")}
        sound = form["fields"] | FILLED_IN.get(form["action"], {}) | (main or form["buttons"])
        put_back()
        # Refusals pass below, so first see that the form gets through when nothing is odd.
        assert submit(tablet, form, sound).status_code in ((200,) if main else (200, 422)), form["action"]
        for turn, name in enumerate(kinds.values()):
            for value in VALUES if everything else [MARKUP, VALUES[1 + turn % (len(VALUES) - 1)]]:
                put_back()
                reply = submit(tablet, form, sound | {name: value})
                assert reply.status_code < 500, (form["action"], name, value)
                assert "<xss" not in reply.text, (form["action"], name, value)


@pytest.mark.parametrize("value", VALUES, ids=range(len(VALUES)))
def test_nor_does_any_value_sent_by_a_guest_or_put_in_an_address(tablet, ids, value):
    sound = {"game": ids["playing"], "round": 2, "deal": "2", "seat": 2, "hand": 5}
    headers, guest = {"X-CSRFToken": tablet.get("/token").json["token"]}, f"/guest/{ids['link']}"
    assert tablet.post(f"{guest}/hand", json=sound, headers=headers).status_code == 200
    replies = [
        tablet.post(f"{guest}/{what}", json=sound | {name: odd}, headers=headers)
        for what in ("hand", "not-me")
        for name in sound
        for odd in (value, [value])
    ]
    for path in ("/history", "/history/bin", "/records", "/print", "/code", "/players/1", "/", guest):
        for name in ("page", "year", "player", "game", "rules", "next", "code", "after", "q"):
            replies.append(tablet.get(path, query_string={name: value}))
    assert all(reply.status_code < 500 for reply in replies)
    assert not any(
        "<xss" in (reply.json.get("html", "") if reply.is_json else reply.text) for reply in replies
    )
    kit = tablet.get("/kit").json["kit"]
    assert "<xss" not in kit["notices"] + kit["memories"]
