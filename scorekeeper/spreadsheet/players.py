"""Who plays: a known player, or a new name that goes out somewhere and is no variant of another.

Any other name is asked about.
"""

from collections.abc import Mapping, Sequence

from ..rummy import Refused
from ..rummy.rules import MOST_PLAYERS
from ..rummy.words import fold, listing
from ..store.players import player_name
from .cells import BadCell, Cell, is_score, quoted, score_in
from .lines import Line, Name, Part
from .names import Names
from .reading import IGNORE, Question, Reading, Use
from .words import PLAYER, UNLABELLED, marked_name


def seat_players(lines: Sequence[Line], cells: Mapping[str, Cell], reading: Reading) -> dict[str, str]:
    """Return the player whom each name stands for, by its key, and take the other names out of the lines."""
    going_out, names = _going_out(lines, set(cells)), Names(lines, cells)
    owners, likes = names.owners, names.likes({*reading.known, *map(fold, reading.choices.players)})
    _check_all_are_here(cells, owners, reading)
    players = {}
    for key, cell in cells.items():
        use = reading.choices.uses.get(key) or _declared(cell, lines[0].part.is_export)
        is_open, like = False, likes.get(key, "")
        if not use and like:
            is_open = True
        elif not use:
            use, is_open = _use_of(cell, owners.get(key, ""), key in going_out, bool(going_out), reading)
            like = "" if use or owners.get(key) == cell.text else owners.get(key, "")
        if name := marked_name(use):
            players[key] = _as_known(name, cell, reading, was_chosen=key in reading.choices.uses)
            use = PLAYER + players[key]
        reading.uses[key] = Use(key, cell, use, is_open, is_column=key in reading.uses, like=like)
    for line in lines if players.keys() != cells.keys() else ():
        _keep_the_players(line, players, reading)
    if len(set(players.values())) < len(players):
        _join_spellings(lines, players)
    _ask_about_words(lines, reading)
    return players


def _join_spellings(lines: Sequence[Line], players: Mapping[str, str]) -> None:
    """Where each hand has a row, give all of a player's hands in a game to the first spelling of the name."""
    first: dict[tuple[Part, str], Name] = {}
    for line in (line for line in lines if line.part.players):
        names = [
            first.setdefault((line.part, players.get(name.key, name.text)), name) for name in line.scores
        ]
        if len(set(names)) == len(names):
            line.scores = dict(zip(names, line.scores.values(), strict=True))


def _keep_the_players(line: Line, players: Mapping[str, str], reading: Reading) -> None:
    kept = {name: cell for name, cell in line.scores.items() if name.key in players}
    is_settled = not any(reading.uses[name.key].is_open for name in line.scores if name.key)
    if line.label.kind == "round" and len(line.scores) > 1 and not kept and is_settled:
        reading.counts(line.cell, "has scores, but none of them is a player’s", "left out", can_count=False)
    if line.label.kind != "winner":
        line.scores = kept


def _declared(cell: Cell, is_export: bool) -> str:
    if marked_name(cell.text):
        return cell.text
    return PLAYER + cell.text if is_export else ""


def _use_of(
    cell: Cell, owner: str, goes_out: bool, others_go_out: bool, reading: Reading
) -> tuple[str, bool]:
    """Return what a name is taken for, and whether that is still open."""
    name = cell.text.removesuffix(":")
    known = reading.known.get(fold(name), [])
    is_explained = bool(known) or (goes_out and name == owner)
    said = {fold(player): player for player in reading.choices.players}
    if len(known) > 1:  # One player has the name, and another used to.
        return "", True
    if said:
        player = said.get(fold(name)) or said.get(fold(owner)) or (known and said.get(fold(known[0])))
        return (PLAYER + player, False) if player else (IGNORE, is_explained)
    if is_explained:
        return PLAYER + name, False
    if not owner:
        return "" if goes_out else IGNORE, True
    return PLAYER + owner if goes_out or not others_go_out else "", True


def _going_out(lines: Sequence[Line], keys: set[str]) -> set[str]:
    """Return the keys of those who alone have a round's mark for going out, if two or more ever do."""
    marked, blank = set(), set()
    for line in (line for line in lines if line.label.kind == "round"):
        marks = _marks(line)
        if len(marks) == 1 and len(line.scores) >= line.part.players:  # Or else a blank may be the mark.
            marked.update(marks)
        elif not marks and len(line.scores) == len(keys) - 1 and line.label != UNLABELLED:
            blank |= keys - {name.key for name in line.scores}
    found = marked & _holding_cards(lines) or blank
    return found if len(found) > 1 else set()


def _marks(line: Line) -> list[str]:
    """Return who has 0. Where nobody has, a word past the row's first cell is likely to be the mark."""
    zeros = [name.key for name, cell in line.scores.items() if score_in(cell.text) == 0]
    return zeros or [
        name.key for name, cell in line.scores.items() if cell != line.cell and not is_score(cell.text)
    ]


def _holding_cards(lines: Sequence[Line]) -> set[str]:
    """Return who ever holds cards. A column of nothing but zeros may be each round's lowest score."""
    return {name.key for line in lines for name, cell in line.scores.items() if score_in(cell.text) != 0}


def _check_all_are_here(cells: Mapping[str, Cell], owners: Mapping[str, str], reading: Reading) -> None:
    """Refuse a player who is named but has no scores, since a misspelling would leave them out."""
    given = [marked_name(use) for use in reading.choices.uses.values()]
    on_the_sheet = [
        *(marked_name(cell.text) or cell.text for cell in cells.values()),
        *owners.values(),
        *given,
    ]
    here = {fold(each) for name in on_the_sheet for each in (name, *reading.known.get(fold(name), ()))}
    if missing := [quoted(name) for name in reading.choices.players if fold(name) not in here]:
        found = listing(quoted(cell.text) for cell in list(cells.values())[:MOST_PLAYERS])
        raise Refused(f"No scores were found for {listing(missing)}. The sheet’s scores are under {found}.")


def _as_known(name: str, cell: Cell, reading: Reading, was_chosen: bool) -> str:
    """Return the name as the household has it today."""
    try:
        today = reading.known.get(fold(name), [player_name(name)])[0]
    except Refused as refusal:
        raise BadCell(cell, str(refusal)) from None
    if fold(today) != fold(name) and not was_chosen:
        reading.note(f"{name} was taken for {today}, who used to have that name.")
    return name if was_chosen and fold(today) != fold(name) else today


def _ask_about_words(lines: Sequence[Line], reading: Reading) -> None:
    """Replace each hand or total that is no score with what the family says that it is worth."""
    for line in lines:
        for name, cell in line.scores.items() if line.label.kind in ("round", "total") else ():
            if not is_score(cell.text):
                said = cell.says(f"{quoted(cell.text)} is not a score.")
                ask = f"What is {quoted(cell.text)} worth? Type a number, 0 for going out, or “sat out”."
                question = Question(f"word {fold(cell.text)}", said, ask, cells=[cell])
                if (worth := reading.ask(question)) and not is_score(worth):
                    reading.open[question.topic] = question._replace(said=f"{said} Nor is {quoted(worth)}.")
                line.scores[name] = cell._replace(text=worth or "0")
