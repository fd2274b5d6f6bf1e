"""Starting a game, and changing what is known about one apart from its moves."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta

from sqlalchemy import delete, select, update

from ..rummy import moves as m
from ..rummy.moves import Seat, new_id
from ..rummy.refusal import Refused
from ..rummy.rules import FEWEST_PLAYERS, Pot, Rules
from ..rummy.table import Seating
from ..rummy.words import Precision, short_text
from .db import db, now, writing
from .models import GameRow, MoveRow, PlayerRow, RuleCopyRow, SeatRow
from .players import checked_names, drop_players_without_games, find_or_add_player
from .results import replace_results
from .saved import (
    AN_EVENING,
    KEPT,
    OPEN,
    SavedGame,
    game_row,
    get_game,
    has_game,
    load_game,
    tonight,
)

LONGEST_NOTE = 1000
LINK_OUTLIVES_GAME_BY = timedelta(days=1)
_STARTED_HERE = (GameRow.rule_set.is_not(None), KEPT)


@contextmanager
def editing(game_id: str, even_binned: bool = False) -> Iterator[GameRow]:
    """Give the block a game to change, in a transaction. Every change to a stored game goes through this.

    The game gets a new revision, by which its screens catch up, and its results are worked out again.
    """
    with writing():
        row = game_row(game_id)
        if row.binned and not even_binned:
            raise Refused("This game is in the bin. Take it out to change it.")
        was_finished = row.status == "finished"
        row.revision = new_id()
        yield row
        if was_finished or row.status == "finished":
            replace_results(load_game(row))


def new_link() -> str:
    return secrets.token_urlsafe(12)


def active_guest_link(row: GameRow, lasting: timedelta = LINK_OUTLIVES_GAME_BY) -> str | None:
    """Return the guests' link, or None if it has expired."""
    if row.ended_at and datetime.now(UTC) - row.ended_at > lasting:
        return None
    return row.guest_link


def store_rule_copy(rules: Rules) -> int:
    copy = db.session.scalar(select(RuleCopyRow).where(RuleCopyRow.body == rules))
    if copy is None:
        copy = RuleCopyRow(name=rules.name, body=rules)
        db.session.add(copy)
        db.session.flush()
    return copy.id


def _seat(row: GameRow, players: Mapping[Seat, int]) -> None:
    db.session.add_all(SeatRow(game=row.number, seat=seat, player=player) for seat, player in players.items())


def counted_buys_last_time(rule_set: str | None) -> bool:
    latest = select(GameRow.seating).where(*_STARTED_HERE, GameRow.rule_set == rule_set)
    seating = db.session.scalar(latest.order_by(GameRow.number.desc()).limit(1))
    return not seating or seating.counts_buys


def _seating(rules: Rules, rule_set: str | None, players: int, dealer: int) -> Seating:
    counts_buys = not rules.buys_are_free or counted_buys_last_time(rule_set)
    return Seating(seats=tuple(range(1, players + 1)), dealer=dealer + 1, counts_buys=counts_buys)


def start_seated(
    game_id: str,
    rules: Rules,
    seating: Seating,
    names: Mapping[Seat, str],
    played_on: date | None,
    rule_set: str | None,
    rematch_of: str | None = None,
) -> None:
    """Stores a new game, dated tonight if no day is given. Call it inside `writing`."""
    players = {seat: find_or_add_player(name, beside=names.values()) for seat, name in names.items()}
    link = None
    if rematch_of and has_game(rematch_of) and game_row(rematch_of).status != "open":
        with editing(rematch_of, even_binned=True) as before:
            link = active_guest_link(before, lasting=AN_EVENING)
            before.rematch, before.guest_link = game_id, None
    row = GameRow(
        id=game_id,
        rule_set=rule_set,
        rule_copy=store_rule_copy(rules),
        seating=seating,
        played_on=played_on or tonight(),
        status="open",
        revision=new_id(),
        guest_link=link or new_link(),
    )
    db.session.add(row)
    db.session.flush()
    _seat(row, players)
    db.session.execute(update(PlayerRow).where(PlayerRow.id.in_(players.values())).values(retired=False))


def start_game(
    game_id: str,
    rules: Rules,
    names: Sequence[str],
    dealer: int | None,
    played_on: date,
    rule_set: str | None = None,
    rematch_of: str | None = None,
) -> None:
    """`dealer` is a position among the names; None draws one. Starting an id again changes nothing."""
    names = checked_names(names)
    with writing():
        if not has_game(game_id):
            first = secrets.randbelow(len(names)) if dealer is None else dealer
            seating = _seating(rules, rule_set, len(names), first)
            start_seated(game_id, rules, seating, dict(enumerate(names, 1)), played_on, rule_set, rematch_of)


def rematch(game_id: str, played_on: date, rules: Rules | None = None) -> str:
    """Starts a game for the same players, and returns its id. A second tap finds the first one's game."""
    with writing():
        old = get_game(game_id)
        if again := db.session.scalar(select(GameRow.id).where(GameRow.id == old.rematch, OPEN)):
            return again
        if old.game.current:
            raise Refused("Finish this game first.")
        order, again = old.game.staying, new_id()
        names, dealer = [old.names[seat] for seat in order], order.index(old.game.dealer_of_rematch)
        start_game(again, rules or old.game.rules, names, dealer, played_on, old.rule_set, game_id)
        return again


def describe_game(game_id: str, played_on: date, note: str, precision: Precision = "day") -> None:
    note = short_text(note, "A note", LONGEST_NOTE)
    with editing(game_id) as row:
        if row.played_on != played_on:
            row.played_on, row.begun_on = played_on, None
        row.precision = precision
        row.note = note


def set_rules(row: GameRow, rules: Rules) -> None:
    row.rule_copy = store_rule_copy(rules)
    db.session.flush()
    db.session.expire(row, ["rules"])


def set_stakes(game_id: str, pot: Pot | None) -> None:
    """The money is worked out as though the game had been played this way from the start."""
    with editing(game_id) as row:
        rules = row.rules.body.model_copy(update={"pot": pot})
        set_rules(row, rules)
        if not rules.buys_are_free:
            _count_buys(row, True)


def count_buys(game_id: str, counted: bool) -> None:
    with editing(game_id) as row:
        if not counted and not row.rules.body.buys_are_free:
            raise Refused("These have a limit or a price in this game, so they have to be counted.")
        _count_buys(row, counted)


def _count_buys(row: GameRow, counted: bool) -> None:
    row.seating = row.seating.model_copy(update={"counts_buys": counted})


def swap_player(game_id: str, seat: Seat, name: str) -> None:
    """Give a column to the person who really played it. If they have another, the two change places."""
    with editing(game_id) as row:
        saved = load_game(row)
        if seat not in saved.game.table.order:
            raise Refused("That player is not in this game.")
        right, wrong = find_or_add_player(name, beside=saved.names.values()), saved.players[seat]
        swapped = {s: {right: wrong, wrong: right}.get(player, player) for s, player in saved.players.items()}
        # Everyone gets up first, because nobody may hold two seats even for a moment.
        db.session.execute(delete(SeatRow).where(SeatRow.game == row.number))
        _seat(row, swapped)
        drop_players_without_games([wrong])


def _not_yet_scored(row: GameRow) -> SavedGame:
    saved = load_game(row)
    if saved.game.rows or not saved.game.current:
        raise Refused("That can only be changed until the first round is saved.")
    return saved


def set_counting(game_id: str, counting: str, values: dict[str, int]) -> None:
    """`values` has what every card is worth under that counting."""
    with editing(game_id) as row:
        rules = _not_yet_scored(row).game.rules
        set_rules(row, rules.model_copy(update={"counting": counting, "values": values}))


def unseat(game_id: str, seat: m.Seat) -> None:
    """Makes the game as it would be had this player never sat down. This alone rewrites a game's moves."""
    with editing(game_id) as row:
        saved = _not_yet_scored(row)
        table = saved.game.table
        if seat not in table.order:
            raise Refused("That player is not in this game.")
        playing = table.rounds[0].playing - {seat}
        if len(playing) < FEWEST_PLAYERS:
            raise Refused("A game needs two players. Bring the right one in first.")
        seats = tuple(other for other in table.order if other != seat)
        dealer = table.rounds[0].dealer
        seating = {"seats": seats, "dealer": table.next_after(seat, playing) if dealer == seat else dealer}
        row.seating = saved.game.seating.model_copy(update=seating)
        _keep_only(row, saved, [move for move in saved.game.done if _still_stands(move, seat)])
        db.session.execute(delete(SeatRow).where(SeatRow.game == row.number, SeatRow.seat.not_in(seats)))
        drop_players_without_games(saved.players.values())
        row.sent_hands = {each: hand for each, hand in saved.sent_hands.items() if each in seats}
        row.hands_put_by = {}


def _still_stands(move: m.Play, gone: m.Seat) -> bool:
    """Who joined, who sits where and who deals are in the new seating instead."""
    is_theirs = isinstance(move, m.BySeat) and move.seat == gone
    return not is_theirs and not isinstance(move, m.Join | m.Reseat | m.Deal)


def _keep_only(row: GameRow, saved: SavedGame, kept: list[m.Play]) -> None:
    """The ids of the other moves are remembered, so that sending one again does not bring it back."""
    row.edits = [*saved.edits, *(move.id for move in saved.moves if move not in kept)]
    db.session.execute(delete(MoveRow).filter_by(game=row.number))
    for position, move in enumerate(kept, 1):
        db.session.add(MoveRow(game=row.number, position=position, at=now(), body=move))
