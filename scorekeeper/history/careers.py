"""One player's years at the table: all that their page shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import aliased

from ..rummy.dates import RoughDate
from ..rummy.words import Precision, day
from ..store.db import db, reading
from ..store.models import GameRow, HandResult, PlayerRow, SeatResult
from ..store.people import Person, people, together
from ..store.players import about_player, get_player
from .book import chosen_kind, game_by_game
from .games import year_of
from .records import (
    RESULTS_IN_ORDER,
    Record,
    current_run,
    longest_run,
    placed_games,
    records,
    wins_and_losses,
)
from .standings import GameKind, Standing, champions, game_kinds, standings, with_records

RECENT_GAMES = 20


class Finish(NamedTuple):
    game_id: str
    played_on: date
    place: int
    precision: Precision = "day"

    @property
    def when(self) -> str:
        return day(self.played_on, self.precision)


class Season(NamedTuple):
    year: int
    games: int
    wins: int
    average_place: float

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


class Rival(NamedTuple):
    player: int
    name: str
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class Career:
    recent: list[Finish]
    seasons: list[Season]
    rivals: list[Rival]
    streak: int
    longest_streak: int


class GameMoney(NamedTuple):
    """What one game won or cost a player, in cents."""

    net: int
    game_id: str
    when: str


class MoneySummary(NamedTuple):
    net: int
    games: int
    best: GameMoney
    worst: GameMoney

    @property
    def extremes(self) -> dict[str, GameMoney]:
        """The biggest win and the biggest loss, by title. With only one game, there is neither."""
        found = {"Biggest win": self.best} if self.best.net > 0 else {}
        found |= {"Biggest loss": self.worst} if self.worst.net < 0 else {}
        return found if self.games > 1 else {}


def career(player: int) -> Career:
    with reading():
        results = wins_and_losses(player)
        streak, longest_streak = current_run(results), longest_run(results)
        return Career(_recent(player), _seasons(player), _rivals(player), streak, longest_streak)


def _recent(player: int) -> list[Finish]:
    """The player's latest finishes, oldest first."""
    query = (
        select(GameRow.id, GameRow.played_on, SeatResult.place, GameRow.precision)
        .join_from(SeatResult, GameRow)
        .where(placed_games(player))
        .order_by(*(key.desc() for key in RESULTS_IN_ORDER))
        .limit(RECENT_GAMES)
    )
    rows = reversed(db.session.execute(query).all())
    return [Finish(row.id, row.played_on, row.place, row.precision) for row in rows]


def _seasons(player: int) -> list[Season]:
    year = year_of(SeatResult.order_key)
    query = (
        select(year, func.count(), func.count().filter(SeatResult.place == 1), func.avg(SeatResult.place))
        .where(placed_games(player))
        .group_by(year)
        .order_by(year.desc())
    )
    return [Season(*row) for row in db.session.execute(query)]


def _rivals(player: int) -> list[Rival]:
    """Everyone whom the player has met, most often met first."""
    mine, theirs = SeatResult, aliased(SeatResult)
    ahead = func.count().filter(mine.place < theirs.place)
    level = func.count().filter(mine.place == theirs.place)
    behind = func.count().filter(mine.place > theirs.place)
    query = (
        select(theirs.player, PlayerRow.name, ahead, level, behind)
        .join_from(mine, theirs, theirs.game == mine.game)
        .join(PlayerRow, PlayerRow.id == theirs.player)
        .where(placed_games(player), theirs.player != player, theirs.place.is_not(None))
        .group_by(theirs.player)
        .order_by(func.count().desc(), PlayerRow.folded)
    )
    return [Rival(*row) for row in db.session.execute(query)]


def average_hands(player: int, key: str) -> dict[int, float]:
    """The player's average hand in each round of one kind of game, leaving out rounds that they missed."""
    query = (
        select(HandResult.round, func.avg(HandResult.hand))
        .where(HandResult.player == player, HandResult.kind == key)
        .group_by(HandResult.round)
    )
    with reading():
        return dict(db.session.execute(query).all())


def family_average_hands(key: str) -> dict[int, float]:
    """The average of everyone's hands in each round of one kind of game."""
    # Player by player, which is the order of the index, so that SQLite has nothing to sort.
    query = (
        select(HandResult.round, func.sum(HandResult.hand), func.count())
        .where(HandResult.player.in_(select(PlayerRow.id)), HandResult.kind == key)
        .group_by(HandResult.player, HandResult.round)
    )
    points: Counter[int] = Counter()
    hands: Counter[int] = Counter()
    with reading():
        for number, their_points, their_hands in db.session.execute(query):
            points[number] += their_points
            hands[number] += their_hands
    return {number: points[number] / hands[number] for number in hands}


def purse(player: int) -> MoneySummary | None:
    """What the player has won and lost, or None if they have never played for money."""
    for_money = (SeatResult.player == player) & SeatResult.net.is_not(None)
    with reading():
        net, games = db.session.execute(select(func.sum(SeatResult.net), func.count()).where(for_money)).one()
        if net is None:
            return None
        best, worst = _takings(for_money, SeatResult.net.desc()), _takings(for_money, SeatResult.net.asc())
    return MoneySummary(net, games, best, worst)


def _takings(among: ColumnElement[bool], order: ColumnElement[int | None]) -> GameMoney:
    """The result that comes first in this order. Among equals, it is the earliest."""
    query = select(SeatResult.net, SeatResult.game).where(among).order_by(order, *RESULTS_IN_ORDER).limit(1)
    first = db.session.execute(query).one()
    row = db.session.get_one(GameRow, first.game)
    return GameMoney(first.net, row.id, str(RoughDate(row.played_on, row.precision)))


class ContractAverage(NamedTuple):
    contract: str
    own: float
    family: float

    @property
    def lead(self) -> float:
        """How many points lower the player's average hand is than the family's."""
        return self.family - self.own


@dataclass(frozen=True)
class Showing:
    """How a player has done in one kind of game."""

    kind: GameKind
    bests: list[Record]
    held: list[str]
    """The titles of the family's records that are theirs."""
    averages: list[ContractAverage]

    @property
    def best_contract(self) -> ContractAverage | None:
        """The contract in which they are furthest ahead of the family, if they are ahead in any."""
        return max(
            (each for each in self.averages if each.lead > 0), key=lambda each: each.lead, default=None
        )


@dataclass(frozen=True)
class Profile:
    person: Person
    people: dict[int, Person]
    standing: Standing | None
    career: Career
    champion_in: list[int]
    """The years in which they had most wins, oldest first."""
    purse: MoneySummary | None
    kinds: list[GameKind]
    showing: Showing | None
    about: str = ""
    kinds_with_records: Sequence[GameKind] = ()
    """The kinds of game that the page offers: `kinds`, less any that is only a few games stopped early."""

    @property
    def titles(self) -> list[int]:
        """The years in which they were champion, leaving out this one, which is not over."""
        return [year for year in self.champion_in if year < date.today().year]


def profile(player_id: int, kind_key: str | None = None) -> Profile:
    """Points are shown for one kind of game: the one asked for, or the one they have played most."""
    with reading():
        player, everyone = get_player(player_id), people()
        kinds = game_kinds(player=player_id)
        offered = with_records(kinds)
        kind = chosen_kind(offered + kinds, kind_key)
        return Profile(
            # Someone whose only join was undone is not listed, but an old link may still lead here.
            person=everyone.get(player_id) or together({player_id: (player.name, 0, "")})[player_id],
            people=everyone,
            standing=next(iter(standings(player=player_id)), None),
            career=career(player_id),
            champion_in=sorted(each.year for each in champions() if player_id in each.players),
            purse=purse(player_id),
            kinds=game_by_game(kinds),
            showing=_showing(player_id, kind) if kind else None,
            about=about_player(player_id),
            kinds_with_records=game_by_game(offered),
        )


def _showing(player: int, kind: GameKind) -> Showing:
    family = family_average_hands(kind.key)
    averages = [
        ContractAverage(kind.rules.contracts[number - 1].words, own, family[number])
        for number, own in sorted(average_hands(player, kind.key).items())
    ]
    held = [record.title for record in records(kind.key) if record.is_held_by(player)]
    return Showing(kind, records(kind.key, player=player), held, averages)
