"""Whether a game from a file or from paper is one that is here, with a cell mended or a name changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from typing import NamedTuple

from ..rummy.dates import RoughDate
from ..rummy.words import listing, points
from ..rummy.written import WrittenGame
from .imports import GameHere, Scores, games_here
from .past import Finished, from_sheet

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
    """Who each player here is in the file: by name or, failing that, by whose numbers agree best."""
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
        self._games = {game.id: game for game in games}
        self._with: dict[object, list[str]] = defaultdict(list)
        for game in self._games.values():
            for key in _keys(game.day, game.scores):
                self._with[key].append(game.id)

    def __bool__(self) -> bool:
        return bool(self._games)

    def take_nearest(self, day: str, new: Scores, seen_before: bool = False) -> Likeness | None:
        """The game of which this is a copy, if any. `seen_before` is whether the rest of its file is here."""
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
    """What a copy may share with a game: all its totals or, on its day, its players or any one number."""
    yield day, frozenset(scores.totals)
    yield frozenset(scores.totals.items())
    yield from ((day, _TOTAL, total) for total in scores.totals.values())
    yield from ((day, *cell) for hands in scores.hands.values() for cell in hands.items() if cell[1])


def _is_close(found: Likeness, day: str, seen_before: bool) -> bool:
    """Whether it is the same game. A mended date or name needs more proof than a mended score."""
    changes = len(found.changes)
    if any(found.names.get(name) != name for name in found.here.scores.totals):
        return found.here.day == day and found.agreeing >= max(_MORE_THAN_CHANCE, A_FEW * changes)
    if found.here.day != day:
        return not changes and found.agreeing >= _MORE_THAN_CHANCE
    if seen_before and found.here.imported_as:  # The file has lost this game, and gained one like it.
        return True
    swapped = Counter(before for *_, before, _ in found.changes) == Counter(c[-1] for c in found.changes)
    return found.agreeing >= max(1, changes) or (swapped and changes > 0)


def already_in_the_book(written: WrittenGame, game_id: str) -> str:
    """Return a sentence that says so if this game is here already under another id, or nearly so."""
    game = from_sheet(written)
    day, scores = game.played_on.isoformat(), Scores.of(game.names, game.outcome)
    near = Candidates(here for here in games_here(like=game) if here.id != game_id).take_nearest(day, scores)
    if not near:
        return ""
    if (near.here.day, near.here.scores) == (day, scores):
        return "This game is already here."
    return f"This game is like one already here, but {differences(game, near)}."


def differences(game: Finished, near: Likeness) -> str:
    said = []
    if near.here.day != game.played_on.isoformat():
        said.append(f"that one is dated {RoughDate(date.fromisoformat(near.here.day), near.here.precision)}")
    said += [f"{now} is {name}" for now, name in near.names.items() if now not in game.names.values()]
    for name, round, before, after in near.changes:
        what = f"{name}’s {f'round {round}' if round else 'total'}"
        said.append(f"{what} is {'missing' if after is None else points(after)} instead of {points(before)}")
    return listing(said) or "the sheet says more, or less, about it"
