"""Merging a tablet's entries into a game that another screen has changed meanwhile.

Each entry is tried on the laptop's game, unless that has done the same already. The merge stands only if the
game then has every fact that either side changed, as that side left it.
"""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..rummy import Refused
from ..rummy import moves as m
from ..rummy.check import round_facts
from ..rummy.replay import Game
from ..rummy.words import signed
from .db import db
from .entries import Entry, MoveEntry, remember_entry, take_entry
from .models import GameRow
from .saved import SavedGame, load_game

Facts = Mapping[Hashable, object]


class Step(NamedTuple):
    """An entry, with the tablet's version of the game before it and after it."""

    entry: Entry
    before: SavedGame
    after: SavedGame


def facts(saved: SavedGame) -> Facts:
    """Return all that decides a game's names, totals, money and note, but for its buys."""
    game, table = saved.game, saved.game.table
    found: dict[Hashable, object] = {
        "note": saved.note,
        "pot": game.rules.pot,
        "values": game.rules.values,
        "totals": table.written_totals,
        "early end": [
            (move.kind, move.round) for move in game.done if isinstance(move, m.Finish | m.Abandon)
        ],
    }
    for seat in table.order:
        join = table.joined.get(seat)
        found["player", seat] = saved.players[seat], join and (join.round, join.start)
        found["left", seat] = table.left.get(seat)
        found["points", seat] = [
            (each.round, each.points) for each in table.adjustments if each.seat == seat
        ] or None
    for round in table.rounds:
        found["round", round.number] = round.score and round_facts(game.rules, round.score)
    return found


def _changed(before: Facts, after: Facts) -> set[Hashable]:
    return {key for key in {*before, *after} if before.get(key) != after.get(key)}


def merge(row: GameRow, steps: Sequence[Step], tablets: SavedGame, has_lost_some: bool) -> bool:
    """Merge the steps into a game that is being edited. If they collide, change nothing and return False.

    If the laptop `has_lost_some` of what the tablet had seen, nobody can say which side changed what, so the
    two must come out the same.
    """
    saved = load_game(row)
    new = [step for step in steps if step.entry.id not in saved.ids]
    base, laptops, final = facts(new[0].before if new else tablets), facts(saved), facts(tablets)
    with db.session.begin_nested() as trial:
        for step in new:
            saved = _try_step(row, saved, step, base, final, tablets.game)
        merged = facts(saved)
        lacks_tablets = (
            _changed(merged, final) if has_lost_some else _changed(base, final) & _changed(merged, final)
        )
        if lacks_tablets or _changed(base, laptops) & _changed(merged, laptops):
            trial.rollback()
            return False
    return True


def _try_step(
    row: GameRow, saved: SavedGame, step: Step, base: Facts, final: Facts, tablets: Game
) -> SavedGame:
    """Apply one entry if it is needed and can be made, and otherwise just remember it. Return the game."""
    entry, after, here = step.entry, facts(step.after), facts(saved)
    changes = _changed(facts(step.before), after)
    is_moot = all(
        here.get(key) in (after.get(key), final.get(key)) or final.get(key) == base.get(key)
        for key in changes
    )
    if not (changes and is_moot):
        try:
            if isinstance(entry, MoveEntry):
                entry = entry.model_copy(update={"move": _for_this_game(saved, step, entry.move)})
            return take_entry(row, saved, entry)
        except Refused as refusal:
            if isinstance(entry, MoveEntry) and isinstance(entry.move, m.Buy | m.TakeBack):
                row.notice = str(refusal)
    elif isinstance(entry, MoveEntry) and isinstance(entry.move, m.Adjust) and entry.move in tablets.done:
        whose = f"{signed(entry.move.points)} for {saved.names.get(entry.move.seat)}"
        row.notice = f"Two screens took down {whose}. It counts once."
    remember_entry(row, entry)
    return load_game(row)


def _for_this_game(saved: SavedGame, step: Step, move: m.Move) -> m.Move:
    """Return the tablet's move as it applies to the laptop's game, where the same moves have other ids."""
    game, before = saved.game, step.before.game
    if isinstance(move, m.Redo):
        move = before.undone[-1].model_copy(update={"id": move.id})
    match move:
        case m.Undo():
            return move.model_copy(update={"target": _same_move(game, before.done[-1])})
        case m.Correct():
            buys_before = before.table.rounds[move.round - 1].buys
            buys = {seat: number for seat, number in move.buys.items() if number != buys_before[seat]}
            with suppress(IndexError):
                if score := game.table.rounds[move.round - 1].score:
                    return move.model_copy(update={"replaces": score.id, "buys": buys})
        case m.Misdeal() if _misdeals(game, move.round) > _misdeals(before, move.round):
            raise Refused("Another screen has had the cards dealt again.")
        case m.Buy() | m.TakeBack():
            _check_not_counted(saved, before, move)
    return move


def _same_move(game: Game, undone: m.Play) -> str:
    """Return the id of this move or, if another screen made it first, of that screen's."""

    def what(move: m.Play) -> tuple[object, ...]:
        return move.kind, move.round, isinstance(move, m.BySeat) and move.seat

    if any(move.id == undone.id for move in (*game.done, *game.undone)):
        return undone.id
    return next((move.id for move in reversed(game.done) if what(move) == what(undone)), undone.id)


def _misdeals(game: Game, number: int) -> int:
    return sum(isinstance(move, m.Misdeal) and move.round == number for move in game.done)


def _check_not_counted(saved: SavedGame, before: Game, move: m.Buy | m.TakeBack) -> None:
    """Refuse a buy or a take-back that another screen took down too, or that a misdeal cleared."""
    game, whose = saved.game, f"{saved.names.get(move.seat)}’s {saved.game.rules.words.buy}"
    if _misdeals(game, move.round) > _misdeals(before, move.round):
        raise Refused(f"{whose} is cleared: another screen had the cards dealt again.")
    here, seen = (
        sum(each.buys[move.seat] for each in g.table.rounds[move.round - 1 : move.round])
        for g in (game, before)
    )
    if isinstance(move, m.Buy) and here > seen:
        raise Refused(f"Two screens took down {whose}. It counts once.")
    if isinstance(move, m.TakeBack) and here < seen:
        raise Refused(f"Two screens took back {whose}. It is taken back once.")
