"""Whether a game from a file or from paper is one that is here, with a cell mended or a name changed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..rummy.mending import differences
from ..rummy.words import fold, listing
from ..rummy.written import WrittenGame
from ..store.imports import Correction, GameHere, Scores, games_here, twins, why_not_correctable
from ..store.past import Finished, from_sheet

A_FEW = 3
"""Among other players, a game is the same one only if this many numbers agree for each that differs."""
_MORE_THAN_CHANCE = 2
"""One number may be the same in two games by chance. This many seldom are."""
_MOST_COMPARED = 6
"""Only the games that share the most numbers are compared in full."""
_TOTAL = 0
"""Stands for the round, where a total is all that is known."""
_Numbers = dict[int, int | None]


class Likeness(NamedTuple):
    here: GameHere
    names: dict[str, str]
    """Each player here, and their name in the file."""
    agreeing: int
    """How many numbers are the same in both. Zeros are not counted, since every round has one."""
    changes: list[tuple[str, int, int, int | None]]
    """The player here, the round or 0 for the total, the number here and the number in the file."""


def likeness(here: GameHere, new: Scores) -> Likeness:
    old = {name: _numbers(here.scores, name, any(new.hands.values())) for name in here.scores.totals}
    in_file: dict[str, _Numbers] = {
        name: {**new.hands[name], _TOTAL: new.totals[name]} for name in new.totals
    }
    names = _paired(old, in_file)
    cells = [
        (name, round, number, in_file.get(names.get(name, ""), {}).get(round))
        for name, numbers in old.items()
        for round, number in numbers.items()
    ]
    agreeing = sum(before == after != 0 for *_, before, after in cells)
    return Likeness(here, names, agreeing, [cell for cell in cells if cell[2] != cell[3]])


def _paired(old: dict[str, dict[int, int]], in_file: dict[str, _Numbers]) -> dict[str, str]:
    """Return who each player here is in the file: by name or, failing that, by whose numbers agree best."""
    names = {name: name for name in old if name in in_file}
    for name in [name for name in old if name not in names]:
        if free := [other for other in in_file if other not in names.values()]:
            names[name] = max(free, key=lambda other: len(old[name].items() & in_file[other].items()))
    return names


def _numbers(scores: Scores, name: str, by_hands: bool) -> dict[int, int]:
    total = scores.totals[name]
    if by_hands and scores.hands[name]:
        return scores.hands[name]
    return {} if total is None else {_TOTAL: total}


class Candidates:
    """Games here that nothing in the file has answered for, indexed so that a large file stays quick."""

    def __init__(self, games: Iterable[GameHere]) -> None:
        self._games = {game.id: game for game in games if game.scores.totals}
        self._with: dict[object, list[str]] = defaultdict(list)
        for game in self._games.values():
            for key in _keys(game.day, game.scores):
                self._with[key].append(game.id)

    def __bool__(self) -> bool:
        return bool(self._games)

    def take_nearest(self, day: str, new: Scores, seen_before: bool = False) -> Likeness | None:
        """Return the game of which this is a copy, if any.

        `seen_before` says the rest of its file is here.
        """
        shared: Counter[str] = Counter()
        for key in _keys(day, new):
            shared.update(self._with.get(key, ()))
        for game_id, _ in shared.most_common(_MOST_COMPARED):
            if (here := self._games.get(game_id)) and _is_close(
                found := likeness(here, new), day, seen_before
            ):
                del self._games[game_id]
                return found
        return None


def _keys(day: str, scores: Scores) -> Iterator[object]:
    """Yield what a copy may share with a game: all its totals or, on its day, its players or any number."""
    yield day, frozenset(scores.totals)
    yield frozenset(scores.totals.items())
    yield from ((day, _TOTAL, total) for total in scores.totals.values())
    yield from ((day, *cell) for hands in scores.hands.values() for cell in hands.items() if cell[1])


def _is_close(found: Likeness, day: str, seen_before: bool) -> bool:
    """Return whether it is the same game. A mended date or name needs more proof than a mended score."""
    changes = len(found.changes)
    if any(found.names.get(name) != name for name in found.here.scores.totals):
        # A player who is left out altogether is one change.
        changes = len({change if change[0] in found.names else change[0] for change in found.changes})
        return found.here.day == day and found.agreeing >= max(_MORE_THAN_CHANCE, A_FEW * changes)
    if found.here.day != day:
        return not changes and found.agreeing >= _MORE_THAN_CHANCE
    if seen_before and found.here.imported_as:  # The file has lost this game, and gained one like it.
        return True
    swapped = Counter(before for *_, before, _ in found.changes) == Counter(c[-1] for c in found.changes)
    return found.agreeing >= max(1, changes) or (swapped and changes > 0)


class Match(NamedTuple):
    """A game from a sheet, beside those that are here."""

    game: Finished
    is_here: bool = False
    correction: Correction | None = None
    changes: str = ""
    """What the correction would change, in words. Empty if there is nothing to correct."""
    refusal: str = ""
    """Why the correction can't be made, if it can't."""


def match_games(games: Sequence[Finished], known: Collection[str]) -> list[Match]:
    """Return each game with what it is to those here. `known` has the folded names of the players."""
    here = games_here()
    found = twins(games, here)
    renamed = _renamed(games, found, known)
    answered = {twin.id for twin in found if twin}
    candidates = Candidates(game for game in here if game.id not in answered) if None in found else None
    matches = []
    for game, twin in zip(games, found, strict=True):
        names = {seat: renamed.get(name, name) for seat, name in game.names.items()}
        if names != game.names and len(set(names.values())) == len(names):
            game = replace(game, names=names)
        matches.append(
            _match(game, candidates, bool(answered)) if candidates and not twin else Match(game, bool(twin))
        )
    return matches


def _renamed(
    games: Sequence[Finished], found: list[GameHere | None], known: Collection[str]
) -> dict[str, str]:
    """Return what each unknown name on the sheet has become in the games that came from it before."""
    renamed: dict[str, str] = {}
    for game, twin in zip(games, found, strict=True):
        if twin and twin.scores.totals and set(twin.scores.totals) != set(game.names.values()):
            pairs = likeness(twin, Scores.of(game.names, game.outcome)).names
            renamed |= {name: today for today, name in pairs.items() if fold(name) not in known}
    return renamed


def _match(game: Finished, candidates: Candidates, seen_before: bool = False) -> Match:
    near = candidates.take_nearest(
        game.played_on.isoformat(), Scores.of(game.names, game.outcome), seen_before
    )
    if not near:
        return Match(game)
    correction = Correction(near.here.id, game, near.names)
    before, after = correction.versions()
    changes = listing(differences(before, after))
    return Match(game, not changes, correction, changes, why_not_correctable(before, after))


def already_in_the_book(written: WrittenGame, game_id: str) -> str:
    """Return a sentence that says so if this game is here already under another id, or nearly so."""
    game = from_sheet(written)
    match = _match(game, Candidates(here for here in games_here(like=game) if here.id != game_id))
    if match.changes:
        return f"This game is like one already here, but {match.changes}."
    return "This game is already here." if match.is_here else ""
