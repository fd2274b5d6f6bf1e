"""The record book, opened at a game, a year or one player."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import aliased

from ..rummy.rules_file import FAMILY_GAMES, preset, preset_ids
from ..store.db import db, reading
from ..store.models import SeatResult
from ..store.people import Person, people, together
from ..store.players import about_player, get_player
from .records import Record, current_run, longest_run, longest_streak, placed_games, records, wins_and_losses
from .standings import Champions, GameKind, Standing, champions, game_kinds, standings, with_records

BESTS = ("Best game", "Most times out in a game", "Biggest comeback")


@dataclass(frozen=True)
class Book:
    year: int | None
    game: str
    games: int
    people: dict[int, Person]
    standings: list[Standing]
    champions: list[Champions]
    """The champions of every year, whichever year the book is open at."""
    streak: Record | None
    kinds: list[GameKind]
    """The kinds of game, most played first."""

    def names(self, players: Iterable[int]) -> list[str]:
        return [self.people[player].name for player in players]

    @property
    def years(self) -> list[int]:
        return [each.year for each in self.champions]

    @property
    def faces(self) -> list[tuple[Person, Standing | None]]:
        """The players, most wins first. The whole book also has those who are yet to finish a game."""
        played = {each.player: each for each in self.standings}
        everyone = played if self.year or self.game else played | dict.fromkeys(self.people)
        return [(self.people[player], played.get(player)) for player in everyone]

    @property
    def for_money(self) -> bool:
        return any(each.net is not None for each in self.standings)

    @property
    def most_money(self) -> int:
        return max((each.net or 0 for each in self.standings), default=0)

    @property
    def richest(self) -> list[Person]:
        """Whoever is furthest up, if anyone is up at all."""
        most = self.most_money
        return [self.people[each.player] for each in self.standings if each.net == most and most > 0]


def book(year: int | None = None, game: str = "") -> Book:
    def played(kind: GameKind) -> int:
        return kind.by_name[game] if game else kind.games

    with reading():
        kinds = sorted(filter(played, game_kinds(year)), key=played, reverse=True)
        return Book(
            year=year,
            game=game,
            games=sum(map(played, kinds)),
            people=people(),
            standings=standings(year, game=game),
            champions=champions(game),
            streak=longest_streak(year, game),
            kinds=kinds,
        )


def games_played(kinds: Iterable[GameKind]) -> list[str]:
    """Return the rules' names: the family's own before the published ones, and the most played first."""
    played = sum((kind.by_name for kind in kinds), Counter[str]())
    published = {preset(each).name for each in preset_ids() if each not in FAMILY_GAMES}
    return sorted(played, key=lambda name: (name in published, -played[name], name))


def game_by_game(kinds: list[GameKind]) -> list[GameKind]:
    """Return the kinds of game, sorted into the order of `games_played`."""
    names = games_played(kinds)
    return sorted(kinds, key=lambda kind: min(map(names.index, kind.by_name)))


def chosen_kind(kinds: list[GameKind], key: str | None) -> GameKind | None:
    """Return the kind of game with this key, or else the first."""
    return next((kind for kind in kinds if kind.key == key), kinds[0] if kinds else None)


def every_kind(year: int | None) -> list[tuple[GameKind, list[Record]]]:
    """Return each kind of game with its records. The printed book shows them all."""
    with reading():
        kinds = game_by_game(with_records(game_kinds(year)))
        return [(kind, found) for kind in kinds if (found := records(kind.key, year))]


class Rival(NamedTuple):
    """Another player, and the games in which this one finished ahead of them, tied with them or behind."""

    person: Person
    ahead: int
    tied: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.tied + self.behind


@dataclass(frozen=True)
class Career:
    person: Person
    about: str
    standing: Standing | None
    streak: int
    longest_streak: int
    titles: list[int]
    """The years in which they had most wins, oldest first. This year is not over, so it is left out."""
    kind: GameKind | None
    """The kind of game that they have played most, in which their `bests` were set."""
    bests: list[Record]
    rivals: list[Rival]
    """Most often met first."""


def career(player_id: int) -> Career:
    with reading():
        player, everyone, results = get_player(player_id), people(), wins_and_losses(player_id)
        kind = next(iter(with_records(game_kinds(player=player_id))), None)
        own_records = records(kind.key, player=player_id, titles=BESTS) if kind else []
        years = [each.year for each in champions() if player_id in each.players]
        return Career(
            # Someone whose only join was undone is not listed, but an old link may still lead here.
            person=everyone.get(player_id) or together({player_id: (player.name, 0, "")})[player_id],
            about=about_player(player_id),
            standing=next(iter(standings(player=player_id)), None),
            streak=current_run(results),
            longest_streak=longest_run(results),
            titles=sorted(year for year in years if year < date.today().year),
            kind=kind,
            bests=own_records,
            rivals=_rivals(player_id, everyone),
        )


def _rivals(player: int, everyone: dict[int, Person]) -> list[Rival]:
    mine, theirs = SeatResult, aliased(SeatResult)
    ahead = func.count().filter(mine.place < theirs.place)
    tied = func.count().filter(mine.place == theirs.place)
    behind = func.count().filter(mine.place > theirs.place)
    query = (
        select(theirs.player, ahead, tied, behind)
        .join_from(mine, theirs, theirs.game == mine.game)
        .where(placed_games(player), theirs.player != player, theirs.place.is_not(None))
        .group_by(theirs.player)
        .order_by(func.count().desc(), theirs.player)
    )
    return [Rival(everyone[other], *games) for other, *games in db.session.execute(query)]
