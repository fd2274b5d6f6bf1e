"""The record book, opened at one game or all of them, and at one year or all time."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ..rummy.rules_file import FAMILY_GAMES, preset, preset_ids
from ..store.db import reading
from ..store.people import Person, people
from .records import Record, longest_streak, records
from .standings import Champions, GameKind, Standing, champions, game_kinds, standings, with_records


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
    """The names of the rules: the family's own before the published ones, and the most played first."""
    played = sum((kind.by_name for kind in kinds), Counter[str]())
    published = {preset(each).name for each in preset_ids() if each not in FAMILY_GAMES}
    return sorted(played, key=lambda name: (name in published, -played[name], name))


def game_by_game(kinds: list[GameKind]) -> list[GameKind]:
    """The kinds of game, sorted into the order of `games_played`."""
    names = games_played(kinds)
    return sorted(kinds, key=lambda kind: min(map(names.index, kind.by_name)))


def chosen_kind(kinds: list[GameKind], key: str | None) -> GameKind | None:
    """The kind of game with this key, or else the first."""
    return next((kind for kind in kinds if kind.key == key), kinds[0] if kinds else None)


def every_kind(year: int | None) -> list[tuple[GameKind, list[Record]]]:
    """Each kind of game with its records. The printed book shows them all."""
    with reading():
        kinds = game_by_game(with_records(game_kinds(year)))
        return [(kind, found) for kind in kinds if (found := records(kind.key, year))]
