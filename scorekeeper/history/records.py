"""The best and the worst within one kind of game, and wins in a row."""

from collections.abc import Container
from datetime import date
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, inspect, select, true, tuple_

from ..rummy.moves import Seat
from ..rummy.results import kind_key, seat_results
from ..rummy.words import Precision, day
from ..store.db import db, reading
from ..store.models import GameResult, GameRow, PlayerRow, RuleCopyRow, SeatResult
from ..store.players import all_players
from ..store.saved import ORDER_KEY, SavedGame
from .games import during

RESULTS_IN_ORDER = (SeatResult.order_key, SeatResult.game)
STREAK = "Longest winning streak"
SHORTEST_STREAK = 2


class Measure(NamedTuple):
    title: str
    column: str
    """The figure's name, both in `rummy.results.SeatResult` and in the model."""
    best: str
    """The order that puts the record first: ASC or DESC."""
    least: int | None = None
    """A figure below this is no record: nobody boasts of a comeback from 0 behind."""

    @property
    def figure(self) -> ColumnElement[int]:
        return inspect(SeatResult).columns[self.column]

    @property
    def lowest_wins(self) -> bool:
        return self.best == "ASC"


MEASURES = (
    Measure("Best game", "full_total", "ASC"),
    Measure("Worst game", "full_total", "DESC"),
    Measure("Worst hand", "worst_hand", "DESC", 1),
    Measure("Most times out in a game", "go_outs", "DESC", 1),
    Measure("Biggest comeback", "comeback", "DESC", 1),
    Measure("Closest finish", "margin", "ASC"),
)
_TITLES = tuple(measure.title for measure in MEASURES)


class Holder(NamedTuple):
    """Someone who shares a record, the game in which they first set it, and how often they have."""

    player: int
    name: str
    game_id: str
    played_on: date
    times: int = 1
    precision: Precision = "day"

    @property
    def when(self) -> str:
        return day(self.played_on, self.precision)


class Record(NamedTuple):
    title: str
    value: int
    holders: list[Holder]

    def is_held_by(self, player: int) -> bool:
        return any(holder.player == player for holder in self.holders)


def played_in(year: int | None) -> ColumnElement[bool]:
    return during(year, SeatResult.order_key)


def played_as(game: str) -> ColumnElement[bool]:
    """Match results under rules of this name, however counted or edited. An empty name matches all."""
    if not game:
        return true()
    copies = select(RuleCopyRow.id).where(RuleCopyRow.name == game)
    return exists().where(GameResult.game == SeatResult.game, GameResult.rule_copy.in_(copies))


def played_before(saved: SavedGame) -> ColumnElement[bool]:
    its_key = db.session.scalar(select(ORDER_KEY).where(GameRow.number == saved.number))
    return tuple_(*RESULTS_IN_ORDER) < (its_key, saved.number)


def _best(measure: Measure, among: ColumnElement[bool]) -> int | None:
    figure = measure.figure
    best_first = figure.asc() if measure.lowest_wins else figure.desc()
    value = db.session.scalar(select(figure).where(among, figure.is_not(None)).order_by(best_first).limit(1))
    return None if value is None or (measure.least and value < measure.least) else value


def _holders(measure: Measure, value: int, among: ColumnElement[bool]) -> list[Holder]:
    """Return the players who have reached this value, in the order in which they first did."""
    each_time = (
        select(PlayerRow.id, PlayerRow.name, GameRow.id, GameRow.played_on, GameRow.precision)
        .join_from(SeatResult, GameRow)
        .join(PlayerRow, PlayerRow.id == SeatResult.player)
        .where(among, measure.figure == value)
        .order_by(*RESULTS_IN_ORDER, PlayerRow.folded)
    )
    holders: dict[int, Holder] = {}
    for player, name, game_id, played_on, precision in db.session.execute(each_time):
        if first := holders.get(player):
            holders[player] = first._replace(times=first.times + 1)
        else:
            holders[player] = Holder(player, name, game_id, played_on, precision=precision)
    return list(holders.values())


def records(
    key: str, year: int | None = None, player: int | None = None, titles: Container[str] = _TITLES
) -> list[Record]:
    """Return the family's records for one year or all years.

    Given a player, their own records of all time.
    """
    whose = SeatResult.player == player if player else played_in(year)
    among = (SeatResult.kind == key) & whose
    with reading():
        return [
            Record(measure.title, value, _holders(measure, value, among))
            for measure in MEASURES
            if measure.title in titles and (value := _best(measure, among)) is not None
        ]


def records_broken(saved: SavedGame) -> list[Record]:
    """Return the records that stood before this game and fell in it. Equalling one is not breaking it."""
    key, results = kind_key(saved.game.rules, len(saved.game.rows)), seat_results(saved.game)
    broken = []
    with reading():
        earlier = (SeatResult.kind == key) & played_before(saved)
        for measure in MEASURES:
            values = {r.seat: value for r in results if (value := getattr(r, measure.column)) is not None}
            old = _best(measure, earlier) if values else None
            pick = min if measure.lowest_wins else max
            if old is not None and pick(old, *values.values()) != old:
                broken.append(set_in(saved, measure.title, values, pick(values.values())))
    return broken


def set_in(saved: SavedGame, title: str, values: dict[Seat, int], best: int) -> Record:
    """Return a record held by each player of this game whose value is `best`."""
    holders = [
        Holder(saved.players[seat], saved.names[seat], saved.id, saved.played_on, precision=saved.precision)
        for seat, value in values.items()
        if value == best
    ]
    return Record(title, best, holders)


def placed_games(player: int) -> ColumnElement[bool]:
    """Match the player's results in the games that they stayed in to the end."""
    return (SeatResult.player == player) & SeatResult.place.is_not(None)


def wins_and_losses(player: int, *among: ColumnElement[bool]) -> str:
    """Return a player's games in order, as text with 1 for a win and 0 for any other place."""
    won = (SeatResult.place == 1).label("won")
    games = select(won).where(placed_games(player), *among).order_by(*RESULTS_IN_ORDER).subquery()
    return db.session.scalar(select(func.group_concat(games.c.won, ""))) or ""


def longest_run(results: str) -> int:
    """Return the longest streak in a text from `wins_and_losses`."""
    return max(map(len, results.split("0")))


def current_run(results: str) -> int:
    """Return the streak that a text from `wins_and_losses` ends with."""
    return len(results) - len(results.rstrip("1"))


def _nth_game(player: int, among: ColumnElement[bool], nth: int) -> GameRow:
    games = select(SeatResult.game).where(placed_games(player), among).order_by(*RESULTS_IN_ORDER)
    return db.session.get_one(GameRow, db.session.scalar(games.offset(nth - 1).limit(1)))


def longest_streak(year: int | None = None, game: str = "") -> Record | None:
    """Return the most wins in a row in a player's own games. A holder's game is the last of their streak."""
    among = played_in(year) & played_as(game)
    with reading():
        played = {player: wins_and_losses(player.id, among) for player in all_players()}
        longest = max(map(longest_run, played.values()), default=0)
        if longest < SHORTEST_STREAK:
            return None
        streak, holders = "1" * longest, []
        for player, results in played.items():
            if times := results.count(streak):
                last = _nth_game(player.id, among, results.index(streak) + longest)
                played_on = last.played_on
                holders.append(Holder(player.id, player.name, last.id, played_on, times, last.precision))
    return Record(STREAK, longest, holders)


def streak_broken(saved: SavedGame) -> list[Record]:
    """Return the longest streak, if this game made it longer than any before."""
    with reading():
        before = played_before(saved)
        streaks = {
            seat: current_run(wins_and_losses(saved.players[seat], before)) + 1 for seat in saved.game.winners
        }
        best = max(streaks.values())
        earlier = (longest_run(wins_and_losses(player.id, before)) for player in all_players())
        if best < SHORTEST_STREAK or any(run >= best for run in earlier):
            return []
    return [set_in(saved, STREAK, streaks, best)]
