"""What a backup holds and lacks, and what restoring it would take away."""

import sqlite3
from collections.abc import Collection
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import NamedTuple

from ..rummy import Refused
from ..rummy.dates import RoughDate
from ..rummy.words import count, listing
from ..store.db import Damaged, connect, explained, format_of
from ..store.household import PHOTOS, Household
from .making import Backup, backups_in, latest_good
from .photos import digests_in

MOST_NAMED = 10


class Contents(NamedTuple):
    """What a database holds."""

    games: int = 0
    players: int = 0
    photos: int = 0
    latest: RoughDate | None = None

    def __str__(self) -> str:
        said = f"{count(self.games, 'game')} and {count(self.players, 'player')}"
        if self.photos:
            said += f", with {count(self.photos, 'photo')}"
        if self.latest:
            said += f", last played {'on' if self.latest.precision == 'day' else 'in'} {self.latest}"
        return said


def contents(path: Path, lacking: Collection[str] = ()) -> Contents:
    """Count what a database holds, leaving out the photos that are `lacking`."""
    with explained(), closing(connect(path)) as file:
        hidden, precision = _newer_columns(file)
        players = f"SELECT count(*) FROM players WHERE NOT {hidden}"
        # SQLite takes a bare column, as the precision is here, from the row that holds the max().
        query = f"SELECT count(*), ({players}), max(played_on), {precision} FROM games WHERE NOT binned"
        games, players, day, known = file.execute(query).fetchone()
    latest = RoughDate(date.fromisoformat(day), known) if day else None
    whole = digests_in(path, with_faces=False) - set(lacking)
    return Contents(games, players, len(whole), latest)


def _newer_columns(file: sqlite3.Connection) -> tuple[str, str]:
    """Return SQL for a player's `hidden` and a date's `precision`, which the first format lacked."""
    is_first = file.execute("SELECT version_num FROM alembic_version").fetchone() == ("0001",)
    return ("0", "'day'") if is_first else ("hidden", "precision")


def present_contents(household: Household) -> Contents | None:
    """Return what a restore would replace, or None if that is damaged."""
    if not household.database.exists():
        return Contents()
    try:
        format_of(household.database)
    except Damaged:
        return None
    except Refused as refusal:
        raise Refused(f"{household.database} {refusal}.") from None
    return contents(household.database)


def games_lost(household: Household, backup: Path) -> list[str]:
    """Name the games that restoring this backup would remove or set back, the latest first."""
    with explained(), closing(connect(household.database)) as live, closing(connect(backup)) as file:
        present, coming = _moves_by_game(live), _moves_by_game(file)
        lost = [game for game, moves in present.items() if moves > coming.get(game, -1)]
        names = {game: _game_name(live, game) for game in lost[:MOST_NAMED]}
    said = [f"the latest changes to {name}" if game in coming else name for game, name in names.items()]
    return _shortened(said, len(lost))


def _moves_by_game(file: sqlite3.Connection) -> dict[str, int]:
    query = """SELECT id, (SELECT count(*) FROM moves WHERE game = number) FROM games
        WHERE NOT binned ORDER BY played_on DESC, number DESC"""
    return dict(file.execute(query))


def _game_name(file: sqlite3.Connection, game_id: str) -> str:
    """Return words such as "May I, July 4, 2019 (Ann and Bob)"."""
    game = f"""SELECT number, name, played_on, {_newer_columns(file)[1]}
        FROM games JOIN rule_copies ON rule_copies.id = rule_copy WHERE games.id = ?"""
    number, rules, day, known = file.execute(game, [game_id]).fetchone()
    seated = "SELECT name FROM seats JOIN players ON id = player WHERE game = ? ORDER BY seat"
    names = [name for (name,) in file.execute(seated, [number])]
    return f"{rules}, {RoughDate(date.fromisoformat(day), known)} ({listing(names)})"


def _shortened(names: list[str], out_of: int) -> list[str]:
    return [*names[:MOST_NAMED], f"{out_of - MOST_NAMED:,} more"] if out_of > MOST_NAMED else names


def missing_photos(backup: Path, lacking: set[str]) -> str:
    """Name these photos of a backup in today's format, or return "" if there are none."""
    with explained(), closing(connect(backup)) as file:
        of_games = file.execute("SELECT digest, id FROM photos JOIN games ON games.number = game").fetchall()
        names = [f"a photo of {_game_name(file, game)}" for digest, game in of_games if digest in lacking]
        for name, *pictures in file.execute("SELECT name, portrait, face FROM players"):
            if lacking.intersection(pictures):
                names.append(f"{name}’s portrait")
    return f"Missing or damaged: {'; '.join(_shortened(names, len(names)))}." if names else ""


def about_lacking_photos(household: Household, prepared: Path, lacking: set[str]) -> str:
    """Return what to say before a restore that cannot bring back every photo, or nothing if it can."""
    if not (missing := missing_photos(prepared, lacking)):
        return ""
    return (
        f"{missing} An automatic backup keeps its photos in a folder called “{PHOTOS}”. "
        f"If you have that folder, copy what is in it to {household.photos}, now or later."
    )


def left_by_other_clones(household: Household) -> dict[Backup, Contents]:
    """Return the latest backup of each other household with games that a clone kept on this computer."""
    folders = set(household.outside.glob("*")) - {household.second_folder()} if household.outside else set()
    latest = filter(None, (latest_good(backups_in(folder)) for folder in folders))
    return {backup: held for backup in sorted(latest, reverse=True) if (held := contents(backup.path)).games}
