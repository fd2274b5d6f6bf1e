"""The things that can be printed."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import TypeVar

from jinja2 import Environment, FileSystemLoader

from ..assets import TEMPLATES
from ..rummy.rules import Rules
from ..store import records
from ..store.saved import SavedGame
from .rule_card import rule_card
from .templating import equip

PAPERS = {"letter": "Letter", "a4": "A4"}
PLAYERS_A_PAGE = 8
ROUNDS_A_PAGE = 10
POCKET_CARDS_A_PAGE = 4

T = TypeVar("T")


@dataclass(frozen=True)
class Document:
    template: str
    title: str
    parts: dict[str, object]
    landscape: bool = False

    @property
    def file_name(self) -> str:
        plain = unicodedata.normalize("NFKD", self.title).encode("ascii", "ignore").decode()
        return "-".join(re.findall(r"[a-z0-9]+", plain.lower())) + ".pdf"

    def page_style(self, paper: str) -> str:
        return f"paper/{paper}{'-wide' if self.landscape else ''}.css"

    def body(self) -> str:
        return _templates().get_template(f"paper/{self.template}.html").render(title=self.title, **self.parts)

    def html(self, paper: str) -> str:
        return _templates().get_template("paper/document.html").render(document=self, paper=paper)


@cache
def _templates() -> Environment:
    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    equip(environment)
    return environment


def _evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    size = ceil(len(items) / ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def rules_document(
    rules: Rules, players: int | None = None, large: bool = False, guests: str | None = None
) -> Document:
    title = f"{rules.name} rules{', large print' if large else ''}"
    return Document("rule_card", title, {"card": rule_card(rules, players), "large": large, "guests": guests})


def pocket_cards(rules: Rules, names: Sequence[str]) -> Document:
    seats = [*names, *[""] * (-len(names) % POCKET_CARDS_A_PAGE)]
    parts = {"card": rule_card(rules), "pages": _evenly(seats, POCKET_CARDS_A_PAGE)}
    return Document("pocket_cards", f"{rules.name} pocket cards", parts)


def blank_sheet(rules: Rules, names: Sequence[str]) -> Document:
    """An empty name leaves room to write one."""
    tables = _evenly(names, PLAYERS_A_PAGE)
    parts = {"card": rule_card(rules), "tables": tables, "rounds": _evenly(rules.numbers, ROUNDS_A_PAGE)}
    return Document(
        "blank_sheet", f"{rules.name} score sheet", parts | {"players": len(names)}, len(tables[0]) > 5
    )


def game_sheet(saved: SavedGame) -> Document:
    game = saved.game
    parts = {"saved": saved, "game": game, "names": saved.names, "card": rule_card(game.rules)}
    tables = _evenly(game.table.order, PLAYERS_A_PAGE)
    return Document("game_sheet", f"{game.rules.name} {saved.played_on}", parts | {"tables": tables})


def record_book(year: int | None) -> Document:
    parts = {
        "year": year,
        "standings": records.standings(year),
        "streak": records.longest_streak(year),
        "shelves": [(shelf, records.records(shelf.key, year)) for shelf in records.shelves(year)],
    }
    return Document("record_book", f"Record book {year}" if year else "Record book", parts)
