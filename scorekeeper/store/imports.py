"""Games that came from a spreadsheet: added together, never twice, and taken back together."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, func, select

from ..rummy import Refused
from ..rummy.dates import RoughDate
from ..rummy.mending import mended
from ..rummy.moves import Correct, Hand, Hands, Seat, new_id
from ..rummy.rules import Rules
from ..rummy.words import fold, tidy
from ..rummy.written import WrittenGame, WrittenRound
from .bin import bin_game
from .db import Missing, db, now, reading, writing
from .games import describe_game, editing
from .models import GameRow, HandResult, ImportRow, PlayerRow, SeatResult
from .past import Finished, insert_finished, rewrite_game, written_game
from .play import make_move
from .results import Outcome
from .saved import KEPT, get_game

LONGEST_FILE_NAME = 100
TAKEN_BACK = "That import has already been taken back."


class Import(NamedTuple):
    id: str
    file_name: str
    at: datetime
    games: int


@dataclass
class Scores:
    """The totals and hands of one game, by each player's name."""

    totals: dict[str, int | None] = field(default_factory=dict)
    hands: dict[str, dict[int, int]] = field(default_factory=dict)
    """By round. Unknown hands are left out."""

    @classmethod
    def of(cls, names: Mapping[Seat, str], outcome: Outcome) -> Self:
        scores = cls(
            {names[r.seat]: r.total for r in outcome.seats}, {names[r.seat]: {} for r in outcome.seats}
        )
        for round, seat, hand in outcome.hands:
            scores.hands[names[seat]][round] = hand
        return scores

    def fingerprint(self, day: str) -> str:
        hands = ((round, fold(name), hand) for name, row in self.hands.items() for round, hand in row.items())
        return _digest(day, ((fold(name), total) for name, total in self.totals.items()), hands)


class GameHere(NamedTuple):
    id: str
    day: str
    imported_as: str | None
    """The fingerprint that it had when it was imported."""
    scores: Scores


def _digest(day: str, totals: Iterable[tuple[str, int | None]], hands: Iterable[tuple[int, str, int]]) -> str:
    facts = day, sorted(map(repr, totals)), sorted(hands)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def fingerprint(played_on: date | None, names: Mapping[Seat, str], outcome: Outcome) -> str:
    """Return a hash of a game's date, players, hands and totals. It is stored, so it must never change."""
    folded = {seat: fold(name) for seat, name in names.items()}
    totals = ((folded[result.seat], result.total) for result in outcome.seats)
    hands = ((round, folded[seat], hand) for round, seat, hand in outcome.hands)
    return _digest(played_on.isoformat() if played_on else "", totals, hands)


def games_here(like: Finished | None = None) -> list[GameHere]:
    """Return the games outside the bin or, with `like`, those that share its day or a total."""
    wanted: ColumnElement[bool] = KEPT
    if like:
        totals = SeatResult.total.in_([result.total for result in like.outcome.seats])
        same_day = GameRow.played_on == like.played_on
        wanted &= same_day | GameRow.number.in_(select(SeatResult.game).where(totals))
    with reading():
        names = dict(db.session.execute(select(PlayerRow.id, PlayerRow.name)).all())
        rows = select(GameRow.number, GameRow.id, GameRow.played_on, GameRow.fingerprint)
        games = {
            row.number: GameHere(row.id, row.played_on.isoformat(), row.fingerprint, Scores())
            for row in db.session.execute(rows.where(wanted))
        }
        numbers = select(GameRow.number).where(wanted)
        seats = select(SeatResult.game, SeatResult.player, SeatResult.total)
        for number, player, total in db.session.execute(seats.where(SeatResult.game.in_(numbers))):
            scores = games[number].scores
            scores.totals[names[player]], scores.hands[names[player]] = total, {}
        hands = select(HandResult.game, HandResult.player, HandResult.round, HandResult.hand)
        hands = hands.where(HandResult.game.in_(numbers))
        for number, player, round, hand in db.session.connection().execute(hands):
            games[number].scores.hands[names[player]][round] = hand
    return list(games.values())


def twins(new: Sequence[Finished], here: Sequence[GameHere]) -> list[GameHere | None]:
    """Return, for each new game, the one here that is the same, as it was imported or as it stands.

    Each game here answers for one in the file, so two equal games in a file both count.
    """
    days = {game.played_on.isoformat() for game in new}
    marked = defaultdict(list)
    for game in reversed(here):
        standing = game.scores.fingerprint(game.day) if game.day in days else None
        for mark in filter(None, (game.imported_as, standing)):
            marked[mark].append(game)
    matched: set[str] = set()

    def claim(mark: str | None) -> GameHere | None:
        while games := marked.get(mark or ""):
            if (game := games.pop()).id not in matched:
                matched.add(game.id)
                return game
        return None

    return [
        claim(game.fingerprint) or claim(fingerprint(game.played_on, game.names, game.outcome))
        if marked
        else None
        for game in new
    ]


class Correction(NamedTuple):
    game_id: str
    sheet: Finished
    called: Mapping[str, str]
    """Each of the game's players, and their name on the sheet."""

    def versions(self) -> tuple[WrittenGame, WrittenGame]:
        """Return the game as it stands, and as the sheet would leave it."""
        before = written_game(get_game(self.game_id))
        return before, mended(before, self.sheet.as_written(), self.called)


def add_import(
    file_name: str,
    found: Sequence[Finished],
    progress: Callable[[int, int], object],
    corrections: Sequence[Correction] = (),
) -> int:
    """Add the games that are not here yet and make the corrections, all or none. Count those added."""
    with writing():
        new = [game for game, twin in zip(found, twins(found, games_here()), strict=True) if not twin]
        for correction in corrections:
            _correct(correction)
        if new:
            row = ImportRow(id=new_id(), file_name=tidy(file_name)[:LONGEST_FILE_NAME], at=now())
            db.session.add(row)
            db.session.flush()
            insert_finished(new, row.id, lambda done: progress(done, len(new)))
        return len(new)


def why_not_correctable(before: WrittenGame, after: WrittenGame) -> str:
    """Return the reason, if more than the hands and date of a game scored at the table would change."""

    def all_but_hands(game: WrittenGame) -> object:
        rounds = [(set(round.hands), round.adjustments) for round in game.rounds]
        return game.names, rounds, game.totals, game.rules.bonuses, game.joined, game.starts, game.left

    if before.on_paper or all_but_hands(before) == all_but_hands(after):
        return ""
    return (
        f"The game of {RoughDate(before.played_on, before.precision)} was scored at the table, and the "
        "sheet has other players, rounds or totals. Keep the game that is here, and correct it on its page."
    )


def _correct(correction: Correction) -> None:
    before, after = correction.versions()
    if reason := why_not_correctable(before, after):
        raise Refused(reason)
    if before.on_paper:
        rewrite_game(correction.game_id, after)
    else:
        saved = get_game(correction.game_id)
        for round, old, new in zip(saved.game.table.scored, before.rounds, after.rounds, strict=True):
            if round.score and new != old:
                make_move(saved.id, _correcting(round.score, new, before.rules))
        describe_game(saved.id, after.played_on, saved.note, after.precision)
    with editing(correction.game_id) as row:
        row.fingerprint = correction.sheet.fingerprint


def _correcting(score: Hands, round: WrittenRound, rules: Rules) -> Correct:
    """Return the move that gives a round these hands. Cards that were counted stay where they agree."""
    hands: dict[Seat, Hand] = {
        s: hand for s, hand in round.hands.items() if hand is not None and s != round.out
    }
    hands |= {seat: cards for seat, cards in score.hands.items() if rules.count(cards) == hands.get(seat)}
    return Correct(
        round=score.round,
        replaces=score.id,
        out=round.out,
        hands=hands,
        bonuses=round.bonuses,
        missed=round.missed,
    )


def all_imports() -> list[Import]:
    """Return the imports that still have games outside the bin, newest first."""
    query = (
        select(ImportRow, func.count())
        .join(GameRow)
        .where(KEPT)
        .group_by(ImportRow.id)
        .order_by(func.max(GameRow.number).desc())
    )
    with reading():
        return [
            Import(row.id, row.file_name, row.at.astimezone(), games)
            for row, games in db.session.execute(query)
        ]


def get_import(import_id: str) -> Import:
    for each in all_imports():
        if each.id == import_id:
            return each
    raise Missing(TAKEN_BACK)


def take_back(import_id: str) -> int:
    """Move the import's games to the bin, and return how many."""
    with writing():
        game_ids = db.session.scalars(select(GameRow.id).where(GameRow.import_id == import_id, KEPT)).all()
        if not game_ids:
            raise Missing(TAKEN_BACK)
        for game_id in game_ids:
            bin_game(game_id)
        return len(game_ids)
