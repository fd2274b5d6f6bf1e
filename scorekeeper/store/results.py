"""Stores the results of finished games, so that History and Records need not replay them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import delete, select

from ..rummy import results
from ..rummy.moves import Seat
from ..rummy.replay import Game
from .db import NewRows, db, reading, writing
from .models import GameResult, GameRow, HandResult, ResultsVersion, SeatResult
from .saved import ORDER_KEY, SavedGame, get_game


class Outcome(NamedTuple):
    """All that is kept of a finished game, worked out before any lock is taken."""

    kind: str
    rounds: int
    seats: list[results.SeatResult]
    hands: list[tuple[int, Seat, int]]


def outcome_of(game: Game) -> Outcome:
    hands = [
        (number, seat, cell.hand)
        for number, row in enumerate(game.rows, 1)
        for seat, cell in row.items()
        if cell.hand is not None
    ]
    rounds = len(game.rows)
    return Outcome(results.kind_key(game.rules, rounds), rounds, results.seat_results(game), hands)


class Result(NamedTuple):
    """An outcome, with the stored game that it belongs to."""

    number: int
    players: Mapping[Seat, int]
    outcome: Outcome


def add_results(new: Sequence[Result]) -> None:
    """Store the results of games that are in the database, and have none yet."""
    stored = select(GameRow.number, GameRow.played_on, GameRow.rule_copy, ORDER_KEY.label("order_key"))
    numbers = [result.number for result in new]
    games = {row.number: row for row in db.session.execute(stored.where(GameRow.number.in_(numbers)))}
    rows = NewRows()
    for number, players, outcome in new:
        game, keys = games[number], {"game": number, "comparable": outcome.kind}
        rows.add(
            GameResult, **keys, played_on=game.played_on, rule_copy=game.rule_copy, rounds=outcome.rounds
        )
        for seat in outcome.seats:
            rows.add(
                SeatResult, **keys, played_on=game.order_key, player=players[seat.seat], **seat._asdict()
            )
        for round, seat_id, hand in outcome.hands:
            rows.add(HandResult, **keys, round=round, player=players[seat_id], hand=hand)
    rows.insert()


def replace_results(saved: SavedGame) -> None:
    for model in (GameResult, SeatResult, HandResult):
        db.session.execute(delete(model).filter_by(game=saved.number))
    if saved.game.table.status == "finished" and not saved.binned:
        add_results([Result(saved.number, saved.players, outcome_of(saved.game))])


def bring_results_up_to_date() -> None:
    with reading():
        if db.session.scalar(select(ResultsVersion.version)) == results.VERSION:
            return
    with writing():
        for game_id in db.session.scalars(select(GameRow.id)).all():
            replace_results(get_game(game_id))
        db.session.execute(delete(ResultsVersion))
        db.session.add(ResultsVersion(version=results.VERSION))
