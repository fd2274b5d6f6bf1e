"""Everything that can happen in a game.

Moves are stored as JSON for good: kinds and fields are only ever added. They record the taps,
not the sums, and name seats by id.
"""

import secrets
from typing import Annotated, Literal

from pydantic import ConfigDict, Field, TypeAdapter

from .rules import Frozen

Seat = int
Hand = int | tuple[str, ...]
"""A typed total, or the cards that were tapped."""


def new_id() -> str:
    return secrets.token_hex(8)


def as_seats(held: Seat | tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Return the holders of a bonus, which are stored as one seat or as several."""
    return (held,) if isinstance(held, int) else held


class Named(Frozen):
    id: str = Field(default_factory=new_id)


class InRound(Named):
    round: int


class BySeat(InRound):
    seat: Seat


class Buy(BySeat):
    kind: Literal["buy"] = "buy"


class TakeBack(BySeat):
    """One buy of this round did not happen."""

    kind: Literal["take_back"] = "take_back"


class Hands(InRound):
    out: Seat | None = None
    out_known: bool = True
    hands: dict[Seat, Hand]
    """Everyone who played but did not go out. Only old paper sheets leave anyone out."""
    bonuses: dict[str, Seat | tuple[Seat, ...]] = {}
    """Who has each bonus, by its name. Read it through `holders`."""
    missed: dict[Seat, int] = {}
    """Scores typed for players who missed the round. Anyone else who missed it gets its highest hand."""

    def holders(self, bonus: str) -> tuple[Seat, ...]:
        """Return the seats that have this bonus, in order and each once."""
        return tuple(sorted(set(as_seats(self.bonuses.get(bonus, ())))))


class Score(Hands):
    kind: Literal["score"] = "score"


class Correct(Hands):
    kind: Literal["correct"] = "correct"
    replaces: str
    buys: dict[Seat, int] = {}
    totals_stand: bool = False
    """Whether a paper sheet's written totals stay as they are. Corrections stored without this moved them."""


class Join(BySeat):
    kind: Literal["join"] = "join"
    after: Seat | None = None
    start: int | None = None


class Leave(BySeat):
    kind: Literal["leave"] = "leave"


class SitOut(BySeat):
    kind: Literal["sit_out"] = "sit_out"


class ComeBack(BySeat):
    kind: Literal["come_back"] = "come_back"


class Deal(BySeat):
    kind: Literal["deal"] = "deal"


class Reseat(InRound):
    kind: Literal["reseat"] = "reseat"
    order: tuple[Seat, ...]


class Misdeal(InRound):
    kind: Literal["misdeal"] = "misdeal"


class Adjust(BySeat):
    kind: Literal["adjust"] = "adjust"
    points: int
    note: str = ""


class Finish(InRound):
    """Stop before this round."""

    kind: Literal["finish"] = "finish"


class Abandon(InRound):
    kind: Literal["abandon"] = "abandon"


class Totals(InRound):
    """The bottom line of a paper sheet, which stands whatever its rounds add up to."""

    kind: Literal["totals"] = "totals"
    totals: dict[Seat, int]
    """Anyone who is left out has the sum of their rounds."""
    rounds: int | None = None
    """How many rounds were played, where the family says so afterwards."""


class Undo(Named):
    kind: Literal["undo"] = "undo"
    target: str


class Redo(Named):
    kind: Literal["redo"] = "redo"
    target: str


Play = (
    Buy | TakeBack | Score | Correct | Join | Leave | SitOut | ComeBack | Deal | Reseat | Misdeal | Adjust
) | (Finish | Abandon | Totals)
Move = Annotated[Play | Undo | Redo, Field(discriminator="kind")]
MOVE: TypeAdapter[Move] = TypeAdapter(Move, config=ConfigDict(defer_build=True))
