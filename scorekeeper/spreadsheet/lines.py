"""What every layout becomes: lines, each a round or the like, with its date and each player's cell."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..rummy.dates import RoughDate
from .cells import Cell
from .words import Label

UNCLEAR = Label("unclear")
"""A row that has no round, among rows that do."""


class Name(NamedTuple):
    """A column's heading or a name down the side, which may be a player's. They sort in seat order."""

    order: int
    key: str
    text: str


@dataclass(eq=False)
class Part:
    """Rows that stand together under their titles. A game begins with each, unless its rounds run on."""

    titles: list[Cell]
    dated: Cell | None
    """The title that gives its date."""
    when: RoughDate | None
    is_export: bool
    players: int = 0
    """How many, where each has a row."""


@dataclass(slots=True)
class Line:
    cell: Cell
    part: Part
    label: Label
    when: RoughDate | None = None
    facts: dict[str, Cell] = field(default_factory=dict)
    """The cells that are not scores, by their use."""
    scores: dict[Name, Cell] = field(default_factory=dict)

    def fact(self, use: str) -> str:
        return self.facts[use].text if use in self.facts else ""
