"""Starting a game, and changing what is known about one apart from its moves."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta

from sqlalchemy import delete, select, update

from ..rummy import Refused
from ..rummy import moves as m
from ..rummy.moves import Seat, new_id
from ..rummy.rules import FEWEST_PLAYERS, Rules
from ..rummy.table import Seating
from ..rummy.words import Precision, fold, short_text
from .db import db, now, writing
from .models import GameRow, MoveRow, PlayerRow, RuleCopyRow, RuleSetRow, SeatRow
from .players import checked_names, drop_players_without_games, find_or_add_player
from .results import replace_results
from .saved import AN_EVENING, NEWEST_FIRST, OVER, SavedGame, game_row, load_game

LONGEST_NOTE = 1000
LINK_OUTLIVES_GAME_BY = timedelta(days=1)


@contextmanager
def editing(game_id: str, even_binned: bool = False) -> Iterator[GameRow]:
    """Give the block a game to change, in a transaction. Every change to a stored game goes through this.

    The game gets a new revision, by which its screens catch up, and its results are worked out again.
    """
    with writing():
        row = game_row(game_id)
        if row.binned and not even_binned:
            raise Refused("This game is in Deleted games. Put it back to change it.")
        was_finished = row.status == "finished"
        row.revision, row.notice = new_id(), ""
        yield row
        if was_finished or row.status == "finished":
            replace_results(load_game(row))


def new_link() -> str:
    return secrets.token_urlsafe(12)


def active_guest_link(row: GameRow, lasting: timedelta = LINK_OUTLIVES_GAME_BY) -> str | None:
    """Return the guests' link, or None if it has expired."""
    if row.ended_at and now() - row.ended_at > lasting:
        return None
    return row.guest_link


def store_rule_copy(rules: Rules) -> int:
    """Return the id of the frozen copy of these rules, which is stored if no game has had them yet."""
    copy = db.session.scalar(select(RuleCopyRow).where(RuleCopyRow.body == rules))
    if copy is None:
        copy = RuleCopyRow(name=rules.name, body=rules)
        db.session.add(copy)
        db.session.flush()
    return copy.id


def add_game(game_id: str, rules: Rules, seating: Seating, played_on: date, rule_set: str | None) -> None:
    """Store a game that has no players or moves yet. Call it inside `writing`."""
    row = GameRow(
        id=game_id,
        rule_set=rule_set,
        rule_copy=store_rule_copy(rules),
        seating=seating,
        played_on=played_on,
        status="open",
        revision=new_id(),
        guest_link=new_link(),
    )
    db.session.add(row)
    db.session.flush()


def start_game(
    game_id: str,
    rules: Rules,
    names: Sequence[str],
    dealer: int,
    played_on: date,
    rule_set: str | None = None,
) -> None:
    """Start a game without a tablet, as the demo does. `dealer` is a position among the names."""
    seated = dict(enumerate(checked_names(names), 1))
    with writing():
        add_game(game_id, rules, Seating(seats=tuple(seated), dealer=dealer + 1), played_on, rule_set)
        seat_players(game_row(game_id), seated)


def follow_on(game_id: str, rematch_of: str | None, names: Collection[str], stakes_as_of: datetime) -> None:
    """Fit a new game in after those before it.

    It takes over the guests and the screens of the game that it follows: the one that it is a rematch of, or
    else tonight's latest with any of the same players. If its rule set's stakes have been edited since
    `stakes_as_of`, the edit is moved to after this game, so that the next one is played for the new stakes.
    """
    row = game_row(game_id)
    edited_since = RuleSetRow.id == row.rule_set, RuleSetRow.stakes_edited_at > stakes_as_of
    db.session.execute(
        update(RuleSetRow).where(*edited_since).values(stakes_since=row.number, stakes_edited_at=now())
    )

    theirs = select(SeatRow.game).join(PlayerRow).where(PlayerRow.folded.in_(map(fold, names)))
    tonights = GameRow.ended_at > now() - AN_EVENING, GameRow.rematch.is_(None), GameRow.number.in_(theirs)
    followed = select(GameRow.id).where(OVER, *([GameRow.id == rematch_of] if rematch_of else tonights))
    if followed_id := db.session.scalar(followed.order_by(*NEWEST_FIRST).limit(1)):
        with editing(followed_id) as before:
            row.guest_link = active_guest_link(before, lasting=AN_EVENING) or row.guest_link
            before.rematch, before.guest_link = game_id, None


def seat_players(row: GameRow, names: Mapping[Seat, str]) -> None:
    """Put these people in a game's seats, in place of any who sat there. None of them stays retired."""
    sat = db.session.scalars(select(SeatRow.player).filter_by(game=row.number)).all()
    players = {seat: find_or_add_player(name, beside=names.values()) for seat, name in names.items()}
    # Everyone gets up first, because nobody may hold two seats even for a moment.
    db.session.execute(delete(SeatRow).filter_by(game=row.number))
    db.session.add_all(SeatRow(game=row.number, seat=seat, player=player) for seat, player in players.items())
    newly_seated = PlayerRow.id.in_(set(players.values()) - set(sat))
    db.session.execute(update(PlayerRow).where(newly_seated).values(retired=False))
    drop_players_without_games(sat)


def add_seat(row: GameRow, saved: SavedGame, seat: Seat, name: str) -> None:
    """Give a newcomer a seat, unless it is theirs already because they joined and that was undone."""
    if seat in saved.names and fold(saved.names[seat]) != fold(name):
        raise Refused(f"{saved.names[seat]} already has that seat.")
    if seat not in saved.names:
        player = find_or_add_player(name, beside=saved.names.values())
        db.session.add(SeatRow(game=row.number, seat=seat, player=player))


def swap_player(row: GameRow, saved: SavedGame, seat: Seat, name: str) -> None:
    """Give a column to the person who really played it. If they have another, the two change places."""
    if seat not in saved.game.table.order:
        raise Refused("That player is not in this game.")
    wrong = saved.names[seat]
    others = {other: wrong if fold(theirs) == fold(name) else theirs for other, theirs in saved.names.items()}
    seat_players(row, others | {seat: name})


def describe_game(game_id: str, played_on: date, note: str, precision: Precision = "day") -> None:
    """Set a game's date and note from its page in the book."""
    with editing(game_id) as row:
        set_note(row, note)
        if row.played_on != played_on:
            row.played_on, row.begun_on = played_on, None
        row.precision = precision
        row.edits = [*row.edits, new_id()]  # By which a hand-over knows that the game has changed here.


def set_note(row: GameRow, note: str) -> None:
    row.note = short_text(note, "A note", LONGEST_NOTE)


def set_rules(row: GameRow, rules: Rules) -> None:
    """Score a game as though it had had these rules from the start. Buys that now matter are counted."""
    row.rule_copy = store_rule_copy(rules)
    db.session.flush()
    db.session.expire(row, ["rules"])
    if not rules.buys_are_free and not row.seating.on_paper:
        count_buys(row, True)


def count_buys(row: GameRow, counted: bool) -> None:
    """Turn a game's buy buttons on or off."""
    if not counted and not row.rules.body.buys_are_free:
        raise Refused("These have a limit or a price in this game, so they have to be counted.")
    row.seating = row.seating.model_copy(update={"counts_buys": counted})


def check_not_yet_scored(saved: SavedGame) -> None:
    if saved.game.rows or not saved.game.current:
        raise Refused("That can only be changed until the first round is saved.")


def unseat(row: GameRow, saved: SavedGame, seat: Seat) -> None:
    """Make the game as it would be had this player never sat down. This rewrites its moves."""
    check_not_yet_scored(saved)
    table = saved.game.table
    if seat not in table.order:
        raise Refused("That player is not in this game.")
    playing = table.rounds[0].playing - {seat}
    if len(playing) < FEWEST_PLAYERS:
        raise Refused("A game needs two players. Bring the right one in first.")
    seats = tuple(other for other in table.order if other != seat)
    dealer = table.rounds[0].dealer
    next_dealer = table.next_after(seat, playing) if dealer == seat else dealer
    row.seating = row.seating.model_copy(update={"seats": seats, "dealer": next_dealer})
    _keep_only(row, saved, [move for move in saved.game.done if _still_stands(move, seat)])
    seat_players(row, {other: saved.names[other] for other in seats})
    row.sent_hands = {other: hand for other, hand in saved.sent_hands.items() if other in seats}
    row.hands_put_by = {}


def _still_stands(move: m.Play, gone: Seat) -> bool:
    """Return whether a move outlasts the unseating. Joins, seats and the dealer are in the new seating."""
    is_theirs = isinstance(move, m.BySeat) and move.seat == gone
    return not is_theirs and not isinstance(move, m.Join | m.Reseat | m.Deal)


def _keep_only(row: GameRow, saved: SavedGame, kept: list[m.Play]) -> None:
    """Delete the other moves, but remember their ids, so that sending one again does not bring it back."""
    row.edits = [*row.edits, *(move.id for move in saved.moves if move not in kept)]
    db.session.execute(delete(MoveRow).filter_by(game=row.number))
    for position, move in enumerate(kept, 1):
        db.session.add(MoveRow(game=row.number, position=position, at=now(), body=move))
