"""How a player is shown: a colour that is theirs everywhere, and a face or initials."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import select

from ..rummy.words import fold
from .db import db, reading
from .models import PlayerRow


class Colour(NamedTuple):
    name: str
    hex: str
    """Dark enough for white text. `static/shared/people.css` has the same."""


PALETTE = (
    Colour("Red", "#b3261e"),
    Colour("Blue", "#1d5fa8"),
    Colour("Green", "#17703f"),
    Colour("Purple", "#7b3fa0"),
    Colour("Orange", "#a85400"),
    Colour("Teal", "#0b6f7a"),
    Colour("Pink", "#a3246b"),
    Colour("Olive", "#59612a"),
    Colour("Brown", "#6d4326"),
    Colour("Grey", "#4f5963"),
    Colour("Gold", "#856a00"),
    Colour("Navy", "#26337a"),
)


class Person(NamedTuple):
    id: int
    name: str
    initials: str
    colour: int
    """A place in the palette."""
    face: str = ""
    """The digest of their face, if they have a portrait."""

    @property
    def hex(self) -> str:
        return PALETTE[self.colour].hex


def together(players: Mapping[int, tuple[str, int, str]]) -> dict[int, Person]:
    """Return people from each one's name, colour and face, by id. No two have the same initials."""
    letters = initials([name for name, _, _ in players.values()])
    return {
        player: Person(player, name, short, colour, face)
        for (player, (name, colour, face)), short in zip(players.items(), letters, strict=True)
    }


def people() -> dict[int, Person]:
    """Return the whole household, by id. For one game, see `SavedGame.people`."""
    query = select(PlayerRow.id, PlayerRow.name, PlayerRow.colour, PlayerRow.face).where(~PlayerRow.hidden)
    with reading():
        rows = db.session.execute(query.order_by(PlayerRow.id))
        return together({player: (name, colour, face) for player, name, colour, face in rows})


def free_colour(beside: Collection[str]) -> int:
    """Return a colour for a new player: one that nobody at their table has, and as few others as can be."""
    table = set(map(fold, beside))
    everyone = db.session.execute(select(PlayerRow.folded, PlayerRow.colour)).all()
    at_table = Counter(colour for name, colour in everyone if name in table)
    in_household = Counter(colour for _, colour in everyone)
    return min(range(len(PALETTE)), key=lambda colour: (at_table[colour], in_household[colour]))


def initials(names: Sequence[str]) -> list[str]:
    """Return initials that differ: Ann is A, and Grandma and Grandpa are Gm and Gp."""
    given: list[str] = []
    for index, name in enumerate(names):
        wanted = _telling_letters(name, [*names[:index], *names[index + 1 :]])
        numbered = (f"{wanted[0]}{number}" for number in range(2, len(names) + 2))
        taken = {each.casefold() for each in given}  # Across a table, Gm and GM look the same.
        given.append(next(each for each in (wanted, *numbered) if each.casefold() not in taken))
    return given


def _telling_letters(name: str, others: Sequence[str]) -> str:
    """Return the first letter that no other name has in that place, after the letter that begins its word."""
    shared = max((_alike_for(name, other) for other in others), default=0)
    rest = name[shared:].lstrip()
    if not shared or not rest:
        return name[0].upper()
    before = name[: -len(rest)]
    if before.endswith(" "):
        return (name[0] + rest[0]).upper()
    return before.split()[-1][0].upper() + rest[0].lower()


def _alike_for(name: str, other: str) -> int:
    """Return how many letters the two names begin with alike."""
    same = (ours.lower() == theirs.lower() for ours, theirs in zip(name, other, strict=False))
    return sum(takewhile(bool, same))
