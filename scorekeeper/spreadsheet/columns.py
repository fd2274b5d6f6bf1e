"""The use of each column. A listed word is taken only where the cells under it fit."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ..rummy.words import fold
from .cells import BadCell, Cell, Row, first_cell, has_digits, is_score, letter, quoted, score_in
from .dates import MONTHS, PARTS, date_words, is_dated
from .game_rules import stakes_in
from .reading import IGNORE, Reading, Use
from .tables import Table
from .words import NO, YES, kind_of, label_in, marked_name, use_called

NAMED = "named"
"""A column of scores under what may be a name. `players.py` settles whose."""
SCORES_BESIDE_NAMES = ("hand", "total", "place", "adjustment", "score")
_MOST_COUNTED = 12
"""A column of buys, places or go-outs has no larger number. One of hands nearly always has."""

USES = {
    "date": "The date",
    "year": "The year",
    "month": "The month",
    "game": "Which game",
    "round": "Which round",
    "name": "The players’ names",
    "hand": "One round’s hands",
    "score": "The scores",
    "total": "The totals",
    "place": "The places",
    "adjustment": "Extra points",
    "went out": "Who went out",
    "dealer": "Who dealt",
    "winner": "Who won",
    "note": "A note",
    "rules": "The rules",
    "counting": "The counting",
    "pot": "The pot",
}
"""The uses that the family may give a column, besides leaving it out or giving it to a player."""


@dataclass
class Column:
    heading: Cell
    key: str
    texts: list[str]
    """What stands under the heading, each text once."""
    use: str = ""
    is_only_likely: bool = False

    @property
    def holds_scores(self) -> bool:
        return 2 * sum(map(is_score, self.texts)) >= len(self.texts)


def letters_chosen(tables: Sequence[Table], reading: Reading) -> set[str]:
    """Return the choices that may be a column's letter. One that is a name on the sheet is an initial."""
    names = (name for table in tables for name in table.possible_names()) if reading.choices.uses else ()
    return reading.choices.uses.keys() - set(map(fold, set(names)))


def columns_of(tables: Sequence[Table], letters: set[str], reading: Reading) -> dict[int, Column]:
    """Return the columns of tables that have the same headings, each with its use."""
    headings = tables[0].headings
    columns = _filled_columns(headings, [row for table in tables for row in table.rows], letters)
    if tables[0].is_export:
        last = max(index for index, cell in headings.items() if cell.text == "Went out")
        players = [index for index in headings if index < last][3:]
        for index, column in columns.items():
            column.use = NAMED if index in players else use_called(column.heading.text)
    else:
        _check_for_games_side_by_side(headings)
    for column in columns.values():
        chosen = reading.choices.uses.get(column.key, "")
        column.use = NAMED if marked_name(chosen) else chosen or column.use
    titled = [words for title in tables[0].titles if (words := date_words(title.text))]
    _give_listed_uses(list(columns.values()), reading, not all(map(str.isdigit, titled)))
    _give_likely_uses(list(columns.values()), lacks_dates=not (titled or reading.answer_to("date")))
    _give_other_uses(list(columns.values()), reading)
    _check_one_layout(list(columns.values()))
    return columns


def _filled_columns(headings: Row, rows: list[Row], letters: set[str]) -> dict[int, Column]:
    texts: dict[int, dict[str, None]] = {}
    for row in rows:
        # A Total row may add up the rounds' numbers too, which says nothing of their column.
        is_a_sum = kind_of(first_cell(row).text) == "total"
        for index, cell in row.items():
            if not (is_a_sum and index in texts):
                texts.setdefault(index, {})[cell.text] = None
    columns: dict[int, Column] = {}
    for index in sorted(texts):
        heading = headings.get(index) or first_cell(headings)._replace(text="", column=index)
        key, its_letter = fold(heading.text), letter(index).lower()
        if its_letter in letters:
            key = its_letter
        elif not key or any(key == each.key for each in columns.values()):
            key = f"column {its_letter}"
        columns[index] = Column(heading, key, list(texts[index]))
    return columns


def _check_for_games_side_by_side(headings: Row) -> None:
    seen = set()
    for cell in headings.values():
        if use_called(cell.text) in ("date", "round", "name") and fold(cell.text) in seen:
            raise BadCell(
                cell, f"{quoted(cell.text)} comes twice. Put games one under another, not side by side."
            )
        seen.add(fold(cell.text))


def _check_one_layout(columns: list[Column]) -> None:
    """Refuse uses that belong to two layouts, since some scores would then be nobody's."""
    has_names = any(column.use == "name" for column in columns)
    for column in columns:
        if has_names and column.use == NAMED:
            raise BadCell(column.heading, "this can’t be one player’s while another column has the names.")
        if not has_names and column.use in SCORES_BESIDE_NAMES:
            raise BadCell(column.heading, "these numbers need a column of the players’ names beside them.")


def _give_listed_uses(columns: list[Column], reading: Reading, has_an_exact_title: bool) -> None:
    said_to_play = set(map(fold, reading.choices.players))
    for column in sorted(columns, key=_claim):
        is_a_player = marked_name(column.heading.text) or (column.key in said_to_play and column.holds_scores)
        rivals_the_title = has_an_exact_title and column.key == "year" and len(column.texts) == 1
        if not (column.use or is_a_player or rivals_the_title):
            column.use = _unless_taken(_listed_use(column, columns), column, columns)


def _claim(column: Column) -> tuple[bool, ...]:
    """Order the claims on a use: a heading before none, Date before Day, and Day before Timestamp."""
    return not column.heading.text, "date" not in column.key, column.key == "timestamp"


def _give_likely_uses(columns: list[Column], lacks_dates: bool) -> None:
    """Give a likely use to dates, rounds or names under a heading that is not listed."""
    has_rounds_across = sum(kind_of(column.heading.text) == "round" for column in columns) > 1
    for column in (column for column in columns if not (column.use or column.holds_scores)):
        others = {other.use for other in columns if other.key != "timestamp"}
        if is_dated(column.texts[0]) and others.isdisjoint(PARTS) and lacks_dates:
            for timestamp in (other for other in columns if other.use == "date"):
                timestamp.use = IGNORE
            column.use, column.is_only_likely = "date", True
        elif has_rounds_across and "name" not in others and _has_letters(column.texts[0]):
            column.use, column.is_only_likely = "name", True
        elif others.isdisjoint(("round", "name")) and _are_mostly_rounds(column.texts):
            column.use, column.is_only_likely = "round", True


def _give_other_uses(columns: list[Column], reading: Reading) -> None:
    names = {*reading.known, *map(fold, reading.choices.players)}
    has_names = any(column.use == "name" for column in columns)
    for column in columns:
        if not column.use and has_names:
            column.use = _use_beside_names(column, columns)
        elif not column.use and (column.holds_scores or column.key in names):
            column.use = NAMED
    _record(columns, has_names, reading)


def _unless_taken(use: str, column: Column, columns: list[Column]) -> str:
    """Return the use, unless another column has it. Contracts beside the rounds' numbers are left out."""
    if all(other.use != use for other in columns):
        return use
    return IGNORE if use == "round" and not any(map(is_score, column.texts)) else ""


def _record(columns: list[Column], has_names: bool, reading: Reading) -> None:
    """Note each use, and leave open those that nothing explains."""
    numbers = [column for column in columns if not column.use and column.holds_scores]
    uses = {column.use for column in columns}
    lacks_scores = has_names and uses.isdisjoint(SCORES_BESIDE_NAMES)
    for column in columns:
        is_unsure = column.key not in reading.choices.uses and _is_unsure_whoever_plays(column, uses, numbers)
        is_open = is_unsure or ((column.is_only_likely or not column.use) and not reading.choices.players)
        if lacks_scores and column in numbers:
            column.use, is_open = ("hand", True) if numbers[1:] else ("score", is_open)
        likely = "" if is_unsure and not column.is_only_likely else column.use or IGNORE
        column.use = column.use or IGNORE
        reading.uses.setdefault(
            column.key, Use(column.key, column.heading, likely, is_open, is_beside_names=has_names)
        )


def _is_unsure_whoever_plays(column: Column, uses: set[str], unexplained: list[Column]) -> bool:
    """Return whether it may be the dates, one more round, or either of two results for a whole game."""
    if column.use in ("score", "total"):
        return {"score", "total"} <= uses and "round" not in uses
    if column in unexplained and "hand" in uses and "total" not in uses:
        return all(map(_may_be_a_round, unexplained))
    return column.use == "date" and column.is_only_likely


def _may_be_a_round(column: Column) -> bool:
    points = [score for text in column.texts if isinstance(score := score_in(text), int)]
    return 0 in points and max(points) > _MOST_COUNTED


def _listed_use(column: Column, columns: list[Column]) -> str:
    """Return the use that the heading names, if the cells fit it, or that an unheaded first column shows."""
    texts = [text for text in column.texts if kind_of(text) in ("", "round")]
    use = use_called(column.heading.text)
    has_a_month = any(use_called(other.heading.text) == "month" for other in columns)
    if use == "date" and has_a_month and all(map(has_digits, texts[:1])):
        return use
    if use and use != "score" and _FITS.get(use, _has_words)(texts):
        return use
    is_first = not any(other.holds_scores and not other.use for other in columns[: columns.index(column)])
    if is_first and (not column.heading.text or use in ("round", "game", "date")):
        return _use_in_the_corner(column, texts, any(_heads_a_round(other.heading.text) for other in columns))
    return ""


def _use_in_the_corner(column: Column, texts: list[str], has_rounds_across: bool) -> str:
    if texts and is_dated(texts[0]):
        return "date"
    if has_rounds_across:
        return "name" if _has_words(texts) else ""
    return "round" if not column.heading.text and _are_rounds(texts) else ""


def _heads_a_round(heading: str) -> bool:
    return kind_of(heading) == "round" or bool(date_words(heading))


def _use_beside_names(column: Column, columns: list[Column]) -> str:
    """Return the use of a column in a table that has its players down the side."""
    heading = column.heading.text
    kind, others = kind_of(heading), [other for other in columns if other is not column]
    if kind == "place":
        return "place"
    if kind == "summary":
        has_scores = any(other.holds_scores and other.use in ("", *SCORES_BESIDE_NAMES) for other in others)
        is_all_a_round_has = not has_scores and any(other.use == "round" for other in others)
        return "" if is_all_a_round_has else IGNORE  # Such as Running total.
    if not column.holds_scores:
        return ""
    if date_words(heading):
        return "total"
    if _is_a_round_beside_names(heading):
        taken = [label_in(other.heading.text) for other in others if other.use == "hand"]
        return "" if kind and label_in(heading) in taken else "hand"
    return _use_of_points(column, others)


def _is_a_round_beside_names(heading: str) -> bool:
    """Return whether it is a round. Here SS is two sets, though elsewhere it may be initials."""
    return kind_of(heading) == "round" or bool(re.fullmatch("[sr]{2,3}", fold(heading)))


def _use_of_points(column: Column, others: list[Column]) -> str:
    """Score is a row's own where it has no other. A Total beside rounds or dates may be a running one."""
    heading, headings = column.heading.text, [other.heading.text for other in others]
    has_a_score = any(_is_a_round_beside_names(other) or use_called(other) == "score" for other in headings)
    if (use_called(heading) == "score" or fold(heading) == "penalty") and not has_a_score:
        return "score"
    if kind_of(heading) == "total":
        later = [other.heading.text for other in others if other.heading.column > column.heading.column]
        may_run = "total" in map(kind_of, later) or any(other.use in ("round", "total") for other in others)
        return "" if may_run or any(map(date_words, headings)) else "total"
    return "adjustment" if kind_of(heading) == "adjustment" else ""


def _count_up(texts: list[str]) -> bool:
    """Return whether the numbers are 1 alone or leave no gap, as those of games and rounds do."""
    numbers = {number for text in texts if isinstance(number := score_in(text), int)}
    return numbers <= {1} or (min(numbers) > 0 and 0 < max(numbers) - min(numbers) < len(numbers))


def _are_rounds(texts: list[str]) -> bool:
    return not texts or (kind_of(texts[0]) == "round" and _count_up(texts))


def _are_mostly_rounds(texts: list[str]) -> bool:
    return 2 * sum(kind_of(text) == "round" for text in texts) >= len(texts)


def _has_dates(texts: list[str]) -> bool:
    return not texts or any(map(is_dated, texts))


def _has_words(texts: list[str]) -> bool:
    return not texts or any(not is_score(text) for text in texts)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text)) and not is_score(text)


def _are_names_or_ticks(texts: list[str]) -> bool:
    return all(fold(text) in (*YES, *NO, "?") or _has_letters(text) for text in texts)


_FITS: dict[str, Callable[[list[str]], bool]] = {
    "date": _has_dates,
    "year": _has_dates,
    "month": lambda texts: not texts or is_dated(f"1 {MONTHS.get(texts[0], texts[0])}"),
    "game": _count_up,
    "round": _are_rounds,
    "name": lambda texts: _has_words(texts) and not _are_mostly_rounds(texts),
    "went out": _are_names_or_ticks,
    "dealer": _are_names_or_ticks,
    "winner": _are_names_or_ticks,
    "pot": lambda texts: all(stakes_in(text) is not None for text in texts),
}
