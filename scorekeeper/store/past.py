"""Adding games that are already over: from a paper sheet, a spreadsheet or the demo."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import func, select, update

from ..rummy import moves as m
from ..rummy.moves import Move, Seat, new_id
from ..rummy.refusal import Refused
from ..rummy.replay import Game, replay
from ..rummy.rules import MOST_PLAYERS, Rules
from ..rummy.table import Seating
from ..rummy.words import Precision
from ..rummy.written import WrittenGame
from .db import NewRows, db, now, writing
from .games import editing, store_rule_copy
from .models import GameRow, MoveRow, SeatRow
from .players import find_or_add_player, one_seat_each
from .results import Outcome, Result, add_results, outcome_of
from .saved import MOVES, SavedGame, has_game, load_game

GAMES_AT_ONCE = 250
"""Bulk work goes this many games at a time, to bound the memory that it takes."""


@dataclass(frozen=True)
class Finished:
    """A finished game, replayed and ready to be written, so that the lock is held for the writing alone."""

    id: str
    rules: Rules
    seating: str
    played_on: date
    note: str
    names: Mapping[Seat, str]
    moves: list[str]
    outcome: Outcome
    fingerprint: str | None = None
    precision: Precision = "day"
    corrects: str | None = None
    """The id of a stored game that this one is to correct."""

    def replayed(self) -> Game:
        moves = MOVES.validate_json(f"[{','.join(self.moves)}]")
        return replay(self.rules, Seating.model_validate_json(self.seating), moves)


def finished(
    game: Game, played: Sequence[Move], names: Mapping[Seat, str], played_on: date, note: str
) -> Finished:
    bodies = [move.model_dump_json() for move in played]
    seating = game.seating.model_dump_json()
    return Finished(new_id(), game.rules, seating, played_on, note, names, bodies, outcome_of(game))


def from_sheet(written: WrittenGame) -> Finished:
    played = written.moves()
    game = replay(written.rules, written.seating, played)
    ready = finished(game, played, written.names, written.played_on, written.note)
    return replace(ready, precision=written.precision)


def insert_finished(
    new: Sequence[Finished],
    import_id: str | None = None,
    tick: Callable[[int], object] = bool,
    first: int = 0,
) -> None:
    """Write the games, numbered from `first` or after the last game. `tick` is told how many are done."""
    # By identity: rules cannot be hashed, and the games of one file share a few objects.
    distinct_rules = {id(game.rules): game.rules for game in new}
    copies = {key: store_rule_copy(rules) for key, rules in distinct_rules.items()}
    player_ids: dict[str, int] = {}
    rows, at = NewRows(), now()
    results: list[Result] = []
    last = first - 1 if first else db.session.scalar(select(func.max(GameRow.number))) or 0
    for done, game in enumerate(new, 1):
        number = last + done
        for name in game.names.values():
            if name not in player_ids:
                player_ids[name] = find_or_add_player(name, import_id, beside=game.names.values())
        seated = {seat: player_ids[name] for seat, name in game.names.items()}
        rows.add(
            GameRow,
            number=number,
            id=game.id,
            rule_copy=copies[id(game.rules)],
            seating=game.seating,
            played_on=game.played_on,
            note=game.note,
            status="finished",
            precision=game.precision,
            revision=new_id(),
            import_id=import_id,
            fingerprint=game.fingerprint,
        )
        for seat, sitter in seated.items():
            rows.add(SeatRow, game=number, seat=seat, player=sitter)
        for position, body in enumerate(game.moves, 1):
            rows.add(MoveRow, game=number, position=position, at=at, body=body)
        results.append(Result(number, seated, game.outcome))
        if done % GAMES_AT_ONCE == 0 or done == len(new):
            rows.insert()
            add_results(results)
            results.clear()
        tick(done)


def add_finished(new: Sequence[Finished]) -> None:
    """Store the games, leaving out any whose id is already here."""
    with writing():
        insert_finished([game for game in new if not has_game(game.id)])


def add_forgotten(game_id: str, name: str, hands: Sequence[int | None], total: int) -> None:
    """Seats one more player. `hands` has one for each round: 0 for going out, None if not written down."""
    with editing(game_id) as row:
        saved = load_game(row)
        _check_room(saved, name)
        seat, seating = max(saved.players) + 1, saved.game.seating
        db.session.add(
            SeatRow(game=row.number, seat=seat, player=find_or_add_player(name, beside=saved.names.values()))
        )
        row.seating = seating.model_copy(update={"seats": (*seating.seats, seat)})
        for position, move in enumerate(saved.moves, 1):
            body = _with_them(move, seat, hands, total)
            db.session.execute(
                update(MoveRow).filter_by(game=row.number, position=position).values(body=body)
            )
        game = load_game(row).game
        if not game.table.written_totals and (None in hands or game.totals[seat] != total):
            totals = m.Totals(round=len(game.rows), totals=game.totals | {seat: total})
            position = len(saved.moves) + 1
            db.session.add(MoveRow(game=row.number, position=position, at=now(), body=totals))


def _check_room(saved: SavedGame, name: str) -> None:
    if not saved.game.seating.on_paper:
        raise Refused("A player can be added afterwards only to a game copied from paper.")
    if len(saved.names) >= MOST_PLAYERS:
        raise Refused(f"A game has room for {MOST_PLAYERS} players.")
    one_seat_each([*saved.names.values(), name])


def _with_them(move: m.Move, seat: m.Seat, hands: Sequence[int | None], total: int) -> m.Move:
    if isinstance(move, m.Totals):
        return move.model_copy(update={"totals": move.totals | {seat: total}})
    if not isinstance(move, m.Hands):
        return move
    hand = hands[move.round - 1]
    if hand == 0 and move.out is None and 0 not in move.hands.values():
        return move.model_copy(update={"out": seat, "out_known": True})
    if hand is None:
        return move.model_copy(update={"out_known": move.out is not None})
    return move.model_copy(update={"hands": move.hands | {seat: hand}})
