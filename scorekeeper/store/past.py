"""Adding and rewriting games that are already over: from a paper sheet, a spreadsheet or the demo."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from sqlalchemy import func, select, update

from ..rummy.dates import RoughDate
from ..rummy.moves import Move, Seat, new_id
from ..rummy.replay import Game, replay
from ..rummy.rules import Rules
from ..rummy.table import Seating
from ..rummy.words import Precision
from ..rummy.written import WrittenGame, as_written
from .db import NewRows, db, now, writing
from .games import editing, set_rules, store_rule_copy
from .models import GameRow, MoveRow, SeatRow
from .players import find_or_add_player
from .results import Outcome, Result, add_results, outcome_of
from .saved import MOVES, SavedGame, get_game, has_game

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

    def as_written(self) -> WrittenGame:
        moves = MOVES.validate_json(f"[{','.join(self.moves)}]")
        game = replay(self.rules, Seating.model_validate_json(self.seating), moves)
        return as_written(game, self.names, RoughDate(self.played_on, self.precision), self.note)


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
) -> None:
    """Write the games after the last one. `tick` is told how many are done."""
    # By identity: rules cannot be hashed, and the games of one file share a few objects.
    distinct_rules = {id(game.rules): game.rules for game in new}
    copies = {key: store_rule_copy(rules) for key, rules in distinct_rules.items()}
    player_ids: dict[str, int] = {}
    rows, at = NewRows(), now()
    results: list[Result] = []
    last = db.session.scalar(select(func.max(GameRow.number))) or 0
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


def written_game(saved: SavedGame) -> WrittenGame:
    return as_written(saved.game, saved.names, RoughDate(saved.played_on, saved.precision), saved.note)


def rewrite_game(game_id: str, written: WrittenGame) -> bool:
    """Put another version of a game from paper in its place, and the old one in the bin.

    The game keeps its address, its photos and its turn in the evening. Return False if there was no need,
    since nothing differs but the note.
    """
    with writing():
        saved = get_game(game_id)
        before = written_game(saved)
        if written == before:
            return False
        with editing(game_id) as row:
            row.note = written.note
            if written == replace(before, note=written.note):
                return False
            began = db.session.get_one(MoveRow, (row.number, 1)).at
            _move_to_the_bin(row, saved)
            _write_over(row, written, began)
            return True


def _move_to_the_bin(row: GameRow, saved: SavedGame) -> None:
    """Hand the game's seats and moves to a copy of it in the bin."""
    copy = GameRow(
        id=new_id(),
        rule_copy=row.rule_copy,
        seating=row.seating,
        played_on=row.played_on,
        precision=row.precision,
        note=saved.note,
        status=row.status,
        binned=True,
        version_of=row.id,
        revision=new_id(),
    )
    db.session.add(copy)
    db.session.flush()
    for model in (SeatRow, MoveRow):
        db.session.execute(update(model).filter_by(game=row.number).values(game=copy.number))
    # A tablet that sends one of these moves again must not add it to the new version.
    row.edits = [*saved.edits, *(move.id for move in saved.moves), new_id()]


def _write_over(row: GameRow, written: WrittenGame, began: datetime) -> None:
    row.seating, row.played_on, row.precision = written.seating, written.played_on, written.precision
    set_rules(row, written.rules)
    for seat, name in written.names.items():
        player = find_or_add_player(name, beside=written.names.values())
        db.session.add(SeatRow(game=row.number, seat=seat, player=player))
    for position, move in enumerate(written.moves(), 1):
        db.session.add(MoveRow(game=row.number, position=position, at=began, body=move))
