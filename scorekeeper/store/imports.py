"""Games that came from a spreadsheet: added together, never twice, and taken back together."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import NamedTuple, Self

from sqlalchemy import ColumnElement, delete, func, insert, select, true, update

from ..rummy.check import is_duplicate
from ..rummy.dates import RoughDate
from ..rummy.moves import Correct, Hands, Seat, new_id
from ..rummy.refusal import Refused
from ..rummy.words import Precision, fold, tidy
from .db import Missing, db, now, reading, writing
from .games import describe_game
from .models import GameRow, HandResult, ImportRow, PhotoRow, PlayerRow, SeatResult, SeatRow
from .past import Finished, insert_finished
from .play import make_move
from .players import drop_players_without_games
from .results import Outcome
from .saved import SavedGame, get_game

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

    def fingerprint(self, day: str, spelt: Mapping[str, str] | None = None) -> str:
        """`spelt` gives other words for the names."""
        folded = {name: fold(spelt.get(name, "") if spelt else name) for name in self.totals}
        hands = (
            (round, folded[name], hand) for name, row in self.hands.items() for round, hand in row.items()
        )
        return _digest(day, ((folded[name], total) for name, total in self.totals.items()), hands)


class GameHere(NamedTuple):
    id: str
    day: str
    imported_as: str | None
    """The fingerprint that it had when it was imported."""
    scores: Scores
    """Empty for a game in the bin."""
    precision: Precision = "day"


def _digest(day: str, totals: Iterable[tuple[str, int | None]], hands: Iterable[tuple[int, str, int]]) -> str:
    facts = day, sorted(map(repr, totals)), sorted(hands)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def fingerprint(played_on: date | None, names: Mapping[Seat, str], outcome: Outcome) -> str:
    """Equal for games with the same date, players, hands and totals. Stored, so it must never change."""
    folded = {seat: fold(name) for seat, name in names.items()}
    totals = ((folded[result.seat], result.total) for result in outcome.seats)
    hands = ((round, folded[seat], hand) for round, seat, hand in outcome.hands)
    return _digest(played_on.isoformat() if played_on else "", totals, hands)


def games_here(like: Finished | None = None) -> list[GameHere]:
    """Every game or, with `like`, only those that share its day or one of its totals."""
    wanted: ColumnElement[bool] = true()
    if like:
        totals = SeatResult.total.in_([result.total for result in like.outcome.seats])
        same_day = GameRow.played_on == like.played_on
        wanted = same_day | GameRow.number.in_(select(SeatResult.game).where(totals))
    with reading():
        names = dict(db.session.execute(select(PlayerRow.id, PlayerRow.name)).all())
        rows = select(GameRow.number, GameRow.id, GameRow.played_on, GameRow.fingerprint, GameRow.precision)
        games = {
            row.number: GameHere(row.id, row.played_on.isoformat(), row.fingerprint, Scores(), row.precision)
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
    """For each new game, the one here that is the same, as it was imported or as it stands.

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


def already_here(new: Sequence[Finished]) -> list[bool]:
    return [twin is not None for twin in twins(new, games_here())]


def add_import(file_name: str, found: Sequence[Finished], progress: Callable[[int, int], object]) -> int:
    """Adds the games that are not here yet, or corrects others by them: all or none. Counts those added."""
    with writing():
        unseen = [game for game, here in zip(found, already_here(found), strict=True) if not here]
        new = [game for game in unseen if not (game.corrects and _correct(game))]
        if new:
            row = ImportRow(id=new_id(), file_name=tidy(file_name)[:LONGEST_FILE_NAME], at=now())
            db.session.add(row)
            db.session.flush()
            insert_finished(new, row.id, lambda done: progress(done, len(new)))
        return len(new)


def corrections_by(game: Finished) -> list[Correct] | None:
    """The moves that give the sheet's hands to the game that it corrects, if that was scored at the table.

    None where the sheet's game is to take the other's place instead. That is refused if it would lose buys,
    money or anything else that only the table knew.
    """
    saved, sheet = get_game(game.corrects or ""), game.replayed()
    if saved.game.seating.on_paper:
        return None
    here = {name: seat for seat, name in saved.seated}
    seats = {seat: here.get(name, -1) for seat, name in game.names.items()}
    moves = [_correction(saved, round.score, seats) for round in sheet.table.scored if round.score]
    fitting = [move for move in moves if move and not is_duplicate(saved.game, move)]
    if None not in moves and (fitting or sheet.seating.on_paper):
        return fitting
    if sheet.seating.on_paper:
        raise Refused(
            f"The game of {saved.when} was scored at the table, and the sheet has other players "
            "or rounds, or only totals. Keep the game that is here, and correct it on its own page."
        )
    return None  # An export says all that the table knew.


def _correction(saved: SavedGame, written: Hands, seats: Mapping[Seat, Seat]) -> Correct | None:
    """One round as the sheet has it, with its cards where they agree. None if the game has no such round."""
    game = saved.game
    round = next((round for round in game.table.scored if round.number == written.round), None)
    out = None if written.out is None else seats[written.out]
    hands = {seats[seat]: hand for seat, hand in written.hands.items()}
    if not round or not (before := round.score) or round.playing != {*hands, out} - {None}:
        return None
    if not written.out_known and before.out is not None and hands[before.out] == 0:
        del hands[out := before.out]
    hands |= {
        seat: cards for seat, cards in before.hands.items() if game.rules.count(cards) == hands.get(seat)
    }
    for_going_out = {bonus.name for bonus in game.rules.bonuses if bonus.others_times != 1}
    bonuses = {
        name: held for name, held in before.bonuses.items() if out == before.out or name not in for_going_out
    }
    return Correct(
        round=round.number, replaces=before.id, out=out, hands=hands, bonuses=bonuses, totals_stand=True
    )


def _correct(game: Finished) -> bool:
    """Correct the stored game that this one names. False if that game has gone."""
    if not (old := db.session.scalar(select(GameRow).where(GameRow.id == game.corrects))):
        return False
    if (moves := corrections_by(game)) is None:
        _replace(old, game)
        return True
    old.fingerprint = game.fingerprint
    for move in moves:
        make_move(old.id, move)
    # A sheet that gives only the year or the month says less than the table did.
    if old.played_on.isoformat().startswith((when := RoughDate(game.played_on, game.precision)).iso):
        when = RoughDate(old.played_on, old.precision)
    describe_game(old.id, when.day, old.note or game.note, when.precision)
    return True


def _replace(old: GameRow, game: Finished) -> None:
    """The new game keeps the old one's address, note, photos, import and turn in the evening."""
    game, number, import_id = replace(game, id=old.id, note=game.note or old.note), old.number, old.import_id
    sat = db.session.scalars(select(SeatRow.player).where(SeatRow.game == number)).all()
    photos = db.session.execute(select(PhotoRow.__table__).where(PhotoRow.game == number)).mappings().all()
    db.session.execute(delete(GameRow).where(GameRow.number == number))
    insert_finished([game], import_id, first=number)
    for photo in photos:
        db.session.execute(insert(PhotoRow).values(**photo))
    drop_players_without_games(sat)


def all_imports() -> list[Import]:
    """The imports that still have games, newest first."""
    query = (
        select(ImportRow, func.count())
        .join(GameRow)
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
    """Removes its games, and the players whom it brought and who are in no other. Says how many games."""
    its_games, brought = GameRow.import_id == import_id, PlayerRow.import_id == import_id
    their_seats = SeatRow.player == PlayerRow.id
    with writing():
        removed = db.session.scalar(select(func.count()).where(its_games))
        if not removed:
            raise Missing(TAKEN_BACK)
        db.session.execute(delete(GameRow).where(its_games))
        drop_players_without_games(db.session.scalars(select(PlayerRow.id).where(brought)).all())
        # Those who stay only for another import's games go when that one does.
        other = select(func.max(GameRow.import_id)).join_from(GameRow, SeatRow).where(their_seats)
        db.session.execute(update(PlayerRow).where(brought).values(import_id=other.scalar_subquery()))
        db.session.execute(delete(ImportRow).where(ImportRow.id == import_id))
        return removed
