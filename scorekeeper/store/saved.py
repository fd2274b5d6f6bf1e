"""Reading a stored game and replaying it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter
from sqlalchemy import Connection

from ..rummy.check import is_old_news
from ..rummy.moves import Hand, Move, Seat
from ..rummy.replay import Game, replay
from ..rummy.rules import Rules
from ..rummy.table import Seating
from .db import Missing, reading

MOVES: TypeAdapter[list[Move]] = TypeAdapter(list[Move], config=ConfigDict(defer_build=True))
HANDS: TypeAdapter[dict[Seat, Hand]] = TypeAdapter(dict[Seat, Hand], config=ConfigDict(defer_build=True))
NO_SUCH_GAME = "That game is not here. It may have gone when a backup was restored."


@dataclass(frozen=True)
class SavedGame:
    number: int
    id: str
    rule_set: str | None
    rule_copy: int
    played_on: date
    note: str
    binned: bool
    revision: str
    rematch: str | None
    guest_link: str | None
    sent_hands: Mapping[Seat, Hand]
    names: Mapping[Seat, str]
    players: Mapping[Seat, int]
    moves: Sequence[Move]
    game: Game

    @property
    def seated(self) -> list[tuple[Seat, str]]:
        """Each column of the sheet and its name, clockwise."""
        return [(seat, self.names[seat]) for seat in self.game.table.order]

    def already_has(self, move: Move) -> bool:
        """This very move, sent again, or the same thing done on another device."""
        return any(move.id == earlier.id for earlier in self.moves) or is_old_news(self.game, move)


@lru_cache(maxsize=64)
def parse_rules(body: str) -> Rules:
    return Rules.model_validate_json(body)


def load(connection: Connection, game_id: str) -> SavedGame:
    run = connection.exec_driver_sql
    row = run(
        "SELECT games.*, body FROM games JOIN rule_copies ON rule_copies.id = rule_copy WHERE games.id = ?",
        (game_id,),
    ).first()
    if row is None:
        raise Missing(NO_SUCH_GAME)
    seated = run(
        "SELECT seat, player, name FROM seats JOIN players ON id = player WHERE game = ? ORDER BY seat",
        (row.number,),
    ).all()
    bodies = run("SELECT body FROM moves WHERE game = ? ORDER BY position", (row.number,)).scalars().all()
    moves = MOVES.validate_json(f"[{','.join(bodies)}]")
    return SavedGame(
        number=row.number,
        id=row.id,
        rule_set=row.rule_set,
        rule_copy=row.rule_copy,
        played_on=date.fromisoformat(row.played_on),
        note=row.note,
        binned=bool(row.binned),
        revision=row.revision,
        rematch=row.rematch,
        guest_link=row.guest_link,
        sent_hands=HANDS.validate_json(row.sent_hands),
        names={seat: name for seat, _, name in seated},
        players={seat: player for seat, player, _ in seated},
        moves=moves,
        game=replay(parse_rules(row.body), Seating.model_validate_json(row.seating), moves),
    )


def get_game(game_id: str) -> SavedGame:
    with reading() as connection:
        return load(connection, game_id)


def revision_of(game_id: str) -> str:
    with reading() as connection:
        found: Any = connection.exec_driver_sql(
            "SELECT revision FROM games WHERE id = ?", (game_id,)
        ).scalar()
    if found is None:
        raise Missing(NO_SUCH_GAME)
    return str(found)


def move_times(saved: SavedGame) -> dict[str, datetime]:
    """When each move was stored, by this computer's clock."""
    with reading() as connection:
        query = "SELECT at FROM moves WHERE game = ? ORDER BY position"
        times = connection.exec_driver_sql(query, (saved.number,)).scalars().all()
    return {
        move.id: datetime.fromisoformat(at).astimezone() for move, at in zip(saved.moves, times, strict=False)
    }
