"""A game among the others: the evening that it was part of, and the games before and after it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, Tuple, and_, func, select, tuple_

from ..rummy.pot import payments
from ..rummy.words import count, gain, listing, money
from ..store.db import db, reading
from ..store.models import GameRow, SeatResult
from ..store.people import Person, people, together
from ..store.saved import (
    AN_EVENING,
    NEWEST_FIRST,
    OLDEST_FIRST,
    ORDER_KEY,
    OVER,
    SavedGame,
    load_game,
    tonight,
)

_PLACE = tuple_(ORDER_KEY, GameRow.number)


class Tally(NamedTuple):
    person: Person
    wins: int
    net: int | None
    """None if none of their games had a pot that can be worked out."""

    @property
    def in_words(self) -> str:
        wins = [count(self.wins, "win")] if self.wins else []
        net = [] if self.net is None else [gain(self.net)]
        return ", ".join(wins + net) or "no wins"


class Claim(NamedTuple):
    payee: Person
    owed_by: dict[Person, int]

    @property
    def in_words(self) -> str:
        return listing(f"{money(cents)} from {payer.name}" for payer, cents in self.owed_by.items())


@dataclass(frozen=True)
class Evening:
    games: int
    is_tonight: bool
    tallies: list[Tally]
    """One for each player, with most wins first, and then most money."""
    claims: list[Claim]


class Neighbours(NamedTuple):
    before: str | None
    after: str | None


def evening_up_to(saved: SavedGame) -> Evening | None:
    """Add up the evening as far as this game, or return None if it has a rough date or is in the bin."""
    if saved.precision != "day" or saved.binned:
        return None
    that_day = and_(GameRow.played_on == saved.played_on, GameRow.precision == "day")
    with reading():
        so_far = and_(OVER, that_day, _place_of(saved) >= _PLACE)
        games = db.session.scalar(select(func.count()).where(so_far)) or 0
        if not games:
            return None
        (wins, nets), household = _wins_and_nets(so_far), people()
    everyone = together(
        {
            player: (household[player].name, household[player].colour, household[player].face)
            for player in wins
        }
    )
    best_first = sorted(wins, key=lambda player: (-wins[player], -nets[player], player))
    tallies = [Tally(everyone[player], wins[player], nets.get(player)) for player in best_first]
    return Evening(games, _is_tonight(saved), tallies, _claims(nets, everyone))


def _claims(nets: Counter[int], everyone: dict[int, Person]) -> list[Claim]:
    owed: dict[int, dict[Person, int]] = defaultdict(dict)
    for payer, payee, cents in payments(nets):
        owed[payee][everyone[payer]] = cents
    return [Claim(everyone[payee], owed_by) for payee, owed_by in owed.items()]


def _wins_and_nets(among: ColumnElement[bool]) -> tuple[Counter[int], Counter[int]]:
    """Each player's wins, and their money. Everyone who played is in the first, even with no win."""
    wins: Counter[int] = Counter()
    nets: Counter[int] = Counter()
    finished = select(SeatResult.player, SeatResult.place, SeatResult.net).join(GameRow).where(among)
    results = [(player, place, net) for player, place, net in db.session.execute(finished)]
    # An abandoned game has no stored result, but money changed hands in it all the same.
    for row in db.session.scalars(select(GameRow).where(among, GameRow.status == "abandoned")).all():
        saved = load_game(row)
        pot = saved.game.money
        results += [(who.id, None, pot.net[seat] if pot else None) for seat, who in saved.people.items()]
    for player, place, net in results:
        wins[player] += place == 1
        if net is not None:
            nets[player] += net
    return wins, nets


def _is_tonight(saved: SavedGame) -> bool:
    """A game that has just ended is tonight's, even if the tablet's date differs from this computer's."""
    days_ago = (tonight() - saved.played_on).days
    just_ended = saved.ended_at is not None and datetime.now(UTC) - saved.ended_at < AN_EVENING
    return days_ago == 0 or (just_ended and abs(days_ago) == 1)


def neighbours(saved: SavedGame) -> Neighbours:
    """The ids of the games before and after this one, among those that History lists."""
    listed, day = select(GameRow.id).where(OVER).limit(1), saved.played_on
    with reading():
        here = _place_of(saved)
        before = listed.where(GameRow.played_on <= day, here > _PLACE).order_by(*NEWEST_FIRST)
        after = listed.where(GameRow.played_on >= day, here < _PLACE).order_by(*OLDEST_FIRST)
        return Neighbours(db.session.scalar(before), db.session.scalar(after))


def _place_of(saved: SavedGame) -> Tuple:
    """The game's place in the order of play, to compare with `_PLACE`."""
    return tuple_(*db.session.execute(select(*_PLACE.clauses).where(GameRow.number == saved.number)).one())
