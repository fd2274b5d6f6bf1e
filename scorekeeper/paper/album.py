"""The printed album: evening by evening, with the photos, notes and results."""

from collections.abc import Callable

from ..history.chapters import MOST_GAMES, MOST_PHOTOS, album
from ..history.games import Filters
from ..rummy.results import comeback
from ..rummy.telling import A_COMEBACK, headline
from ..rummy.words import count
from ..store.photos import Photo
from ..store.saved import SavedGame
from .documents import Document
from .embedding import embedded_face, embedded_photo


def album_document(
    filters: Filters,
    photo_address: Callable[[Photo], str] = embedded_photo,
    face_address: Callable[[str], str] = embedded_face,
) -> Document:
    """Return the album. Its pictures are in it, unless a page that shows it says where they are."""
    found = album(filters)
    parts = {
        "album": found,
        "photo_address": photo_address,
        "face_address": face_address,
        "headline": headline,
        "aside": _aside,
        "limit": _limit(found.left_out),
    }
    return Document("album", f"{found.chapter.title} album", parts, "album")


def _limit(left_out: int) -> str:
    if not left_out:
        return ""
    return (
        f"An album holds up to {MOST_GAMES} games and {MOST_PHOTOS} photos, so this one leaves out "
        f"{count(left_out, 'older game')}. To print those, search for their months or years."
    )


def _aside(saved: SavedGame) -> str:
    """Return what follows a game's headline, such as "May I, 4 rounds, from 48 behind"."""
    game = saved.game
    said = [game.rules.title]
    if len(game.rows) < len(game.rules.rounds):
        said.append(count(len(game.rows), "round"))
    came_back = comeback(game, game.winners[0]) if len(game.winners) == 1 else None
    if came_back and came_back.behind >= A_COMEBACK:
        said.append(f"from {came_back.behind} behind")
    return ", ".join(said)
