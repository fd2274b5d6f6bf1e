"""The league table, each year's champions, and the kinds of game that have been played."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import func, select

from ..rummy.replay import Game
from ..rummy.results import kind_key
from ..rummy.rules import Rules
from ..rummy.words import count, listing
from ..store.db import db, reading
from ..store.models import GameResult, PlayerRow, RuleCopyRow, SeatResult
from .games import during, year_of
from .records import played_as, played_in

A_HABIT = 5
"""Stopping early at the same round this many times is a way of playing, and no longer just bedtime."""


class Standing(NamedTuple):
    player: int
    name: str
    games: int
    wins: int
    average_place: float | None
    go_outs: int | None
    buys: int | None
    net: int | None

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None

    @property
    def in_words(self) -> str:
        if not self.games:
            return "No finished games yet"
        return f"{count(self.wins, 'win')} in {count(self.games, 'game')}"


class Champions(NamedTuple):
    """Whoever won most games in a year. A tie is shared."""

    year: int
    wins: int
    players: list[int]


@dataclass
class GameKind:
    """A kind of game: games whose points can be compared."""

    key: str
    titles: list[str]
    rules: Rules
    rounds: int
    games: int
    by_name: Counter[str] = field(default_factory=Counter)
    """How many of them were played under each name of rules."""
    years: set[int] = field(default_factory=set)
    """Years in which it was played, including at least the first and the last."""

    @property
    def stopped_early(self) -> bool:
        """Whether these games ended before the last round, at a point where the rules name no short game."""
        return self.rounds < len(self.rules.rounds) and not self.rules.rounds[self.rounds - 1].may_stop

    @property
    def label(self) -> str:
        short = self.rounds < len(self.rules.rounds) and not self.stopped_early
        return f"{listing(self.titles)}, {'the short game of ' if short else ''}{count(self.rounds, 'round')}"

    @property
    def when(self) -> str:
        """The years in which it was played, which tell house rules before an edit from those after it."""
        first, last = min(self.years), max(self.years)
        return f"in {first}" if first == last else f"from {first} to {last}"


def standings(year: int | None = None, player: int | None = None, game: str = "") -> list[Standing]:
    """Return the league table, with most wins first."""
    query = (
        select(
            SeatResult.player,
            PlayerRow.name,
            func.count(SeatResult.place),
            func.count().filter(SeatResult.place == 1),
            func.avg(SeatResult.place),
            func.sum(SeatResult.go_outs),
            func.sum(SeatResult.buys),
            func.sum(SeatResult.net),
        )
        .join(PlayerRow, PlayerRow.id == SeatResult.player)
        .where(played_in(year), played_as(game))
        .group_by(SeatResult.player)
    )
    if player:
        query = query.where(SeatResult.player == player)
    with reading():
        found = [Standing(*row) for row in db.session.execute(query)]
    return sorted(
        found, key=lambda each: (-each.wins, -(each.win_rate or 0), each.average_place or 99, each.name)
    )


def game_kinds(year: int | None = None, player: int | None = None) -> list[GameKind]:
    """Return the kinds of game, most played first. Given a player, only their games are counted."""
    query = (
        select(
            GameResult.kind,
            select(RuleCopyRow.body).where(RuleCopyRow.id == GameResult.rule_copy).scalar_subquery(),
            GameResult.rounds,
            func.count(),
            year_of(func.min(GameResult.played_on)),
            year_of(func.max(GameResult.played_on)),
        )
        .where(during(year, GameResult.played_on))
        .group_by(GameResult.kind, GameResult.rule_copy, GameResult.rounds)
        .order_by(GameResult.rule_copy.desc())
    )
    if player:
        query = query.join(SeatResult, SeatResult.game == GameResult.game).where(SeatResult.player == player)
    found: dict[str, GameKind] = {}
    with reading():
        for key, rules, rounds, games, first_year, last_year in db.session.execute(query):
            kind = found.setdefault(key, GameKind(key, [], rules, rounds, 0))
            kind.games += games
            kind.by_name[rules.name] += games
            kind.years |= {first_year, last_year}
            if rules.title not in kind.titles:
                kind.titles.append(rules.title)
    return sorted(found.values(), key=lambda kind: -kind.games)


def with_records(kinds: list[GameKind]) -> list[GameKind]:
    """Return these kinds of game, less any that is only a few games stopped early.

    Until the family has played some game to its end, such games are all there is, and they do set records.
    """
    ever_played = game_kinds() if any(kind.stopped_early for kind in kinds) else []
    if all(kind.stopped_early for kind in ever_played):
        return kinds
    one_offs = {kind.key for kind in ever_played if kind.stopped_early and kind.games < A_HABIT}
    return [kind for kind in kinds if kind.key not in one_offs]


def sets_records(game: Game) -> bool:
    """Return whether a finished game is of a kind that `with_records` keeps."""
    rounds = len(game.rows)
    return bool(with_records([GameKind(kind_key(game.rules, rounds), [], game.rules, rounds, games=1)]))


def champions(game: str = "") -> list[Champions]:
    """Return the champions of each year that has a finished game, newest first."""
    year = year_of(SeatResult.order_key)
    query = (
        select(year, func.count(), SeatResult.player)
        .where(SeatResult.place == 1, played_as(game))
        .group_by(SeatResult.player, year)
        .order_by(year.desc(), func.count().desc(), SeatResult.player)
    )
    found: dict[int, Champions] = {}
    with reading():
        for played, wins, player in db.session.execute(query):
            best = found.setdefault(played, Champions(played, wins, []))
            if wins == best.wins:
                best.players.append(player)
    return list(found.values())
