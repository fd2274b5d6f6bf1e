"""The end of a game, as its page shows it and as one picture to send to the family."""

from dataclasses import dataclass
from typing import NamedTuple

from ..rummy import Refused
from ..rummy.moves import Seat
from ..rummy.telling import headline, story
from ..store.people import Person
from ..store.photos import Photo
from ..store.saved import SavedGame
from .charts import chart
from .documents import Document
from .printer import printer
from .templating import embedded_photo

SHORT_HEADLINE = 22
"""A headline with more letters than this is set smaller, to stay on one line."""
CHART_WIDTH, CHART_HEIGHT = 520, 230


class Place(NamedTuple):
    seat: Seat
    person: Person
    place: int | None
    """None for someone who left, and for everyone in an abandoned game."""
    has_left: bool
    total: int
    net: int


@dataclass(frozen=True)
class Ending:
    headline: str
    story: str
    places: list[Place]
    has_money: bool
    has_hands: bool
    """False for an old sheet of which only the totals are known."""

    @property
    def has_long_headline(self) -> bool:
        return len(self.headline) > SHORT_HEADLINE


def ending_of(saved: SavedGame) -> Ending:
    game = saved.game

    def place(seat: Seat) -> Place:
        has_left, net = seat in game.table.left, game.money.net[seat] if game.money else 0
        return Place(seat, saved.people[seat], game.places.get(seat), has_left, game.totals[seat], net)

    places = sorted(map(place, game.table.order), key=lambda each: (each.has_left, each.total))
    has_hands = any(cell.kind != "unknown" for row in game.rows for cell in row.values())
    return Ending(headline(game, saved.names), story(game), places, game.money is not None, has_hands)


def result_picture(saved: SavedGame, photo: Photo | None = None) -> tuple[str, bytes]:
    """Return a name for the file, and the PNG."""
    if saved.game.current:
        raise Refused("This game is not over yet, so there is no result to share.")
    parts = {
        "saved": saved,
        "photo": photo and embedded_photo(photo),
        "ending": ending_of(saved),
        "drawn": chart(saved.game, saved.names, CHART_WIDTH, CHART_HEIGHT),
    }
    document = Document("picture", f"{saved.game.rules.name} {saved.when}", parts)
    return document.file_name.removesuffix(".pdf") + ".png", printer.png(document.body())
