"""The things that can be printed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
from dataclasses import dataclass
from functools import cache
from math import ceil
from typing import NamedTuple, TypeVar

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from ..assets import TEMPLATES
from ..history.book import book, every_kind
from ..history.chapters import MOST_GAMES, MOST_PHOTOS, album
from ..history.games import Filters
from ..rulebook.rule_card import RuleCard
from ..rummy import Refused, telling
from ..rummy.replay import Game
from ..rummy.results import comeback
from ..rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ..rummy.telling import A_COMEBACK, headline
from ..rummy.words import count, fold, whole_number
from ..store.people import people
from ..store.photos import Photo
from ..store.players import player_name
from ..store.saved import SavedGame
from . import fitting
from .charts import chart
from .templating import add_filters, embedded_face, embedded_photo

PAPERS = {"letter": "Letter", "a4": "A4"}
OF_RULES = {
    "rules": "Rule card",
    "large": "Large print",
    "how": "How to play",
    "pocket": "Pocket cards",
    "sheet": "Blank score sheet",
    "pack": "Cabin pack",
}
USUAL_PLAYERS = 4
PLAYERS_A_PAGE = 8
ROUNDS_A_PAGE = 10
USUAL_SHEETS, MOST_SHEETS = 7, 20
POCKET_CARDS_A_PAGE = 4
_AND = re.compile(r"\s(?:and|&)\s", re.IGNORECASE)
_SPACE_BEFORE_TAG = re.compile(r'\s+(<b>|</p>|<span class="agreed">)')
"""It is moved past the tag. Where a line fits but for that space, WeasyPrint breaks after its first word."""
T = TypeVar("T")
LETTERS_ACROSS = 64
"""About how many letters of heading type fit across the players' columns of a sheet."""
Colours = Mapping[str, int]
"""A place in the palette for each name, folded."""
CHART_WIDTH, CHART_HEIGHT = 720, 250


@dataclass(frozen=True)
class Document:
    template: str
    title: str
    parts: Mapping[str, object]
    style: str = "sheet"
    """Its stylesheets' names, with spaces between."""

    @property
    def file_name(self) -> str:
        plain = unicodedata.normalize("NFKD", self.title.replace("'", "")).encode("ascii", "ignore").decode()
        return "-".join(re.findall(r"[a-z0-9]+", plain.lower())) + ".pdf"

    def styles(self, paper: str) -> list[str]:
        own = dict.fromkeys([paper, "document", *self.style.split()])
        return ["shared/people.css", *(f"paper/{name}.css" for name in own)]

    def body(self) -> Markup:
        template = _templates().get_template(f"paper/{self.template}.html")
        return Markup(template.render(title=self.title, **self.parts))

    def html(self, paper: str) -> str:
        page = _templates().get_template("paper/document.html").render(document=self, paper=paper)
        return _SPACE_BEFORE_TAG.sub(r"\1 ", page)


@cache
def _templates() -> Environment:
    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    add_filters(environment)
    environment.globals["face_address"] = embedded_face
    return environment


def _evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    size = ceil(len(items) / ceil(len(items) / most))
    return [items[start : start + size] for start in range(0, len(items), size)]


def seats(typed: str, players: str = "") -> list[str]:
    """Read a list such as "Ann, Bob and Cy", and add empty names up to the number of players."""
    *most, last = typed.split(",")
    names = [player_name(name) for name in (*most, *_AND.split(f" {last}")) if name.strip()]
    if len(names) > MOST_PLAYERS:
        raise Refused(f"A game has room for {MOST_PLAYERS} players, and that is {len(names)} names.")
    if not names and not players:
        return []
    least = whole_number(
        players or str(FEWEST_PLAYERS), "The number of players", FEWEST_PLAYERS, MOST_PLAYERS
    )
    return names + [""] * (least - len(names))


def as_typed(names: Sequence[str]) -> str:
    """Write names as `seats` reads them. A final comma keeps "Mum and Dad" in one seat."""
    typed = ", ".join(filter(None, names))
    return f"{typed}," if _AND.search(typed.rpartition(",")[2]) else typed


def of_rules(
    kind: str,
    rules: Rules,
    names: Sequence[str] = (),
    guests: str | None = None,
    colours: Colours | None = None,
    sheets: int = USUAL_SHEETS,
) -> Document:
    """Make one of the kinds in `OF_RULES`. An empty name leaves room to write one."""
    if kind in ("rules", "large"):
        return rules_document(rules, len(names) or None, kind == "large", guests)
    if kind == "how":
        return how_to_play(rules)
    names = names or [""] * USUAL_PLAYERS
    if kind == "pack":
        return cabin_pack(rules, names, colours, sheets)
    return (pocket_cards if kind == "pocket" else blank_sheet)(rules, names, colours)


def cabin_pack(rules: Rules, names: Sequence[str], colours: Colours | None, sheets: int) -> Document:
    """Return all that a week in pencil needs. Its rule card is for any number of players."""
    sheet = blank_sheet(rules, names, colours)
    contents = [
        rules_document(rules),
        how_to_play(rules),
        pocket_cards(rules, names, colours),
        *[sheet] * sheets,
    ]
    styles = " ".join(each.style for each in contents)
    return Document("pack", f"{rules.name} cabin pack", {"contents": contents}, styles)


def rules_document(
    rules: Rules, players: int | None = None, large: bool = False, guests: str | None = None
) -> Document:
    title = f"{rules.name} rules{', large print' if large else ''}"
    card = RuleCard(rules, players)
    fit, columns = ("large", [card.stakes_first]) if large else fitting.rule_card_layout(card)
    parts = {"card": card, "fit": fit, "columns": columns, "guests": guests, "long_aside": fitting.LONG_ASIDE}
    return Document("rule_card", title, parts, "rule_card")


def how_to_play(rules: Rules) -> Document:
    card = RuleCard(rules)
    fit, columns = fitting.lesson_layout(card)
    parts = {"card": card, "fit": fit, "columns": columns}
    return Document("how_to_play", f"How to play {rules.name}", parts, "how_to_play")


def pocket_cards(rules: Rules, names: Sequence[str], colours: Colours | None = None) -> Document:
    card, everyone = RuleCard(rules), [*names, *[""] * (-len(names) % POCKET_CARDS_A_PAGE)]
    parts = {
        "card": card,
        "pages": _evenly(places(everyone, colours), POCKET_CARDS_A_PAGE),
        "rows": fitting.paired_rounds(card),
        "fit": fitting.pocket_type(card, names),
    }
    return Document("pocket_cards", f"{rules.name} pocket cards", parts, "pocket_cards")


def blank_sheet(rules: Rules, names: Sequence[str], colours: Colours | None = None) -> Document:
    parts = {
        "card": RuleCard(rules),
        "tables": _evenly(places(names, colours), PLAYERS_A_PAGE),
        "rounds": _evenly(rules.numbers, ROUNDS_A_PAGE),
    }
    return Document("blank_sheet", f"{rules.name} score sheet", parts, "sheet blank_sheet")


def game_sheet(saved: SavedGame) -> Document:
    game, names = saved.game, saved.names
    parts = {
        "saved": saved,
        "game": game,
        "names": names,
        "card": RuleCard(game.rules),
        "tables": _evenly(game.table.order, PLAYERS_A_PAGE),
        "notes": telling.notes(game, names),
        "changes": [said for _, said in telling.corrections(game, names)],
    }
    when = saved.played_on if saved.precision == "day" else saved.when
    return Document("game_sheet", f"{game.rules.name} {when}", parts | sheet_parts(saved), "sheet game_sheet")


def record_book(year: int | None, face_address: Callable[[str], str] = embedded_face) -> Document:
    title = f"Record book {year}" if year else "Record book"
    parts = {"book": book(year), "kinds": every_kind(year), "face_address": face_address}
    return Document("record_book", title, parts, "record_book")


class Place(NamedTuple):
    name: str
    colour: str
    """The colour's class in `static/shared/people.css`. Empty for a stranger."""

    def is_long_among(self, table: Sized) -> bool:
        """Return whether the name needs smaller type to fit on two lines at the head of its column."""
        room = LETTERS_ACROSS // len(table)
        return len(self.name) > 2 * room or any(len(word) > room for word in self.name.split())


def household_colours() -> Colours:
    return {fold(person.name): person.colour for person in people().values()}


def places(names: Iterable[str], colours: Colours | None) -> list[Place]:
    classes = {name: f"colour-{colour}" for name, colour in (colours or {}).items()}
    return [Place(name, classes.get(fold(name), "")) for name in names]


def sheet_parts(saved: SavedGame) -> dict[str, object]:
    game = saved.game
    return {
        "headings": {seat: Place(who.name, f"colour-{who.colour}") for seat, who in saved.people.items()},
        "dealers": _dealers_to_come(game),
        "drawn": None if game.current else chart(game, saved.names, CHART_WIDTH, CHART_HEIGHT),
    }


def _dealers_to_come(game: Game) -> dict[int, int | None]:
    """Return who deals each round, from the one in play to the last."""
    if not game.current:
        return {}
    dealer, dealers = game.current.dealer, {}
    for number in game.rules.numbers[game.current.number - 1 :]:
        dealers[number] = dealer
        dealer = game.table.next_after(dealer, game.table.present)
    return dealers


def album_document(
    filters: Filters,
    photo_address: Callable[[Photo], str] = embedded_photo,
    face_address: Callable[[str], str] = embedded_face,
) -> Document:
    """Return the album. Its pictures are in it, unless a page that shows it says where they are."""
    found = album(filters)
    parts = {
        "album": found,
        "photo_address": photo_address,
        "face_address": face_address,
        "headline": headline,
        "aside": _aside,
        "limit": _limit(found.left_out),
    }
    return Document("album", f"{found.chapter.title} album", parts, "album")


def _limit(left_out: int) -> str:
    if not left_out:
        return ""
    return (
        f"An album holds up to {MOST_GAMES} games and {MOST_PHOTOS} photos, so this one leaves out "
        f"{count(left_out, 'older game')}. To print those, choose a year."
    )


def _aside(saved: SavedGame) -> str:
    """Return what follows a game's headline, such as "May I, 4 rounds, from 48 behind"."""
    game = saved.game
    said = [game.rules.title]
    if len(game.rows) < len(game.rules.rounds):
        said.append(count(len(game.rows), "round"))
    came_back = comeback(game, game.winners[0]) if len(game.winners) == 1 else None
    if came_back and came_back.behind >= A_COMEBACK:
        said.append(f"from {came_back.behind} behind")
    return ", ".join(said)
