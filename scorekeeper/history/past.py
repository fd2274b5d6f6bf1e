"""Games that are over, as the book tells them in a line. They come from stored results, with no replay."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from ..rummy.telling import A_COMEBACK
from ..store.db import db
from ..store.models import GameRow, SeatResult
from ..store.people import Person, people
from ..store.saved import load_game


class Line(NamedTuple):
    """One player's part in a game. Nobody has a place or a total in one that was abandoned."""

    person: Person
    net: int | None
    place: int | None = None
    total: int | None = None
    comeback: int | None = None


@dataclass(frozen=True)
class PastGame:
    id: str
    title: str
    note: str
    begun_on: date | None
    lines: list[Line]
    """The winner first."""

    @property
    def winners(self) -> list[Person]:
        return [line.person for line in self.lines if line.place == 1]

    @property
    def how(self) -> str:
        """How it was won, such as "by 18, from 87 behind". A shared win has nothing to tell."""
        totals = [line.total for line in self.lines if line.total is not None]
        if len(self.winners) != 1 or len(totals) < 2:
            return ""
        lead, behind = totals[1] - totals[0], self.lines[0].comeback or 0
        return f"by {lead}, from {behind} behind" if behind >= A_COMEBACK else f"by {lead}"


def past_games(rows: Sequence[GameRow]) -> dict[str, PastGame]:
    """Return these games by their ids. Call it inside `reading`."""
    everyone = people()
    figures = (SeatResult.net, SeatResult.place, SeatResult.total, SeatResult.comeback)
    query = (
        select(SeatResult.game, SeatResult.player, *figures)
        .where(SeatResult.game.in_([row.number for row in rows]))
        .order_by(SeatResult.place.nulls_last(), SeatResult.seat)
    )
    lines = defaultdict(list)
    for number, player, *its_figures in db.session.execute(query):
        lines[number].append(Line(everyone[player], *its_figures))
    return {
        row.id: PastGame(
            row.id,
            row.rules.body.title,
            row.note,
            row.begun_on,
            lines[row.number] or _abandoned(row, everyone),
        )
        for row in rows
    }


def _abandoned(row: GameRow, everyone: dict[int, Person]) -> list[Line]:
    """An abandoned game has no stored result, but money changed hands in it all the same."""
    saved = load_game(row)
    pot = saved.game.money
    return [Line(everyone[who.id], pot.net[seat] if pot else None) for seat, who in saved.people.items()]
