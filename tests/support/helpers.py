"""What many tests need: a household, a device that fills in forms, and games to play."""

import csv
import html
import re
from contextvars import Context
from datetime import date
from pathlib import Path

import pytest
from flask.testing import FlaskClient
from tablets import as_json, copy_of, round_of, waiting

from scorekeeper.app import create_app
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.rules_file import preset
from scorekeeper.store.db import db
from scorekeeper.store.games import start_game
from scorekeeper.store.household import Household
from scorekeeper.store.play import make_move

CASES = Path(__file__).parents[1] / "cases"
RUNS = preset("runs-and-sets").for_game(pot=preset("runs-and-sets").pot)
MAY_I = preset("may-i").for_game()
FOUR = ["Ann", "Bob", "Cy", "Di"]
EIGHT = ["Great Uncle Robert", "Great Uncle Richard", "Grandma Josephine", "Grandpa Joseph", *FOUR]
DAY = date(2026, 11, 21)
JSON = {"Accept": "application/json"}


def only_long(*values):
    """A case of a parametrized test that repeats a quicker one's point."""
    return pytest.param(*values, marks=pytest.mark.long)


def app_for(folder, second_folder=None, **options):
    app = create_app(Household(folder, second_folder), host="127.0.0.1", **options)
    app.testing = True
    return app


def stop(app):
    app.extensions["backups"].wait()
    with app.app_context():
        db.engine.dispose()


class Device(FlaskClient):
    """A browser, without its scripts. Like a real one, it must send the form token."""

    def __init__(self, app):
        super().__init__(app, app.response_class, use_cookies=True)

    def open(self, *args, **kwargs):
        # Apart from the test's own app context, as a real request would be.
        return Context().run(super().open, *args, **kwargs | {"buffered": True})

    def paired(self):
        self.get(f"/?code={self.application.extensions['household'].settings.code}")
        return self

    def send(self, path, fields=(), **options):
        return self.post(
            path, data={"csrf_token": self.get("/token").json["token"], **dict(fields)}, **options
        )

    def seen(self, game_id):
        """The game as a tablet would keep it now."""
        return copy_of(self.get(f"/games/{game_id}/live", headers=JSON).json["state"])

    def hand_over(self, game, query=""):
        headers = JSON | {"X-CSRFToken": self.get("/token").json["token"]}
        return self.post(
            f"/hand-over{query}", data=as_json(game), content_type="application/json", headers=headers
        )

    def move(self, game_id, **entry):
        """One entry, from a tablet that is up to date."""
        return self.hand_over(waiting(game_id, self.seen(game_id), entry))

    def home(self):
        """The words that Home gets from the laptop."""
        answer = self.get("/kit?messages").json
        parts = [answer["kit"][part] for part in ("notices", "welcome", "memories")]
        return words_of(" ".join([*answer["messages"], *parts]))


def words(response):
    """A page's text, without its markup."""
    return words_of(re.sub(r'<p id="too-old">.*?</p>', "", response.text, flags=re.DOTALL))


def words_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def score(number, hands):
    """Hands in seat order. A 0 went out, and None is not playing."""
    return m.Score(**round_of(number, hands))


def worked_game(number):
    """The names and rounds of one game in evening.csv."""
    with (CASES / "evening.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["Game"] == str(number)]
    names = [name for name in FOUR if rows[0][name]]
    return names, [[int(row[name]) for name in names] for row in rows]


def stored_game(names=FOUR, rounds=(), rules=RUNS, played_on=DAY, finish=False):
    game_id = m.new_id()
    start_game(game_id, rules, names, 0, played_on, "runs-and-sets")
    for number, hands in enumerate(rounds, 1):
        make_move(game_id, score(number, hands))
    if finish:
        make_move(game_id, m.Finish(round=len(rounds) + 1))
    return game_id
