"""A tab's rows, as tables: each has its titles, a row of headings, and rows of scores."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..rummy import Refused
from ..rummy.dates import FIRST_YEAR, YEAR
from . import words
from .cells import Cell, Row, first_cell, has_digits, is_score, quoted, score_in
from .dates import date_words, is_dated
from .reading import Question, Reading
from .words import kind_of, use_called

GAME_TITLE = re.compile(r"(?i)game ?#?\d+:?")
_RULED = re.compile(r"[-–—_=]+")
_ROWS_SAMPLED = 3
NOT_THE_ROUNDS = (
    "That file is from Export results, which has no hands or stakes, so its games can’t come back whole. "
    "Import the file from Export rounds instead."
)


@dataclass
class Table:
    titles: list[Cell]
    headings: Row
    rows: list[Row] = field(default_factory=list)
    is_export: bool = False

    def possible_names(self) -> Iterator[str]:
        """Yield the headings, and what stands down the side."""
        yield from _texts(self.headings)
        yield from (_under("name", row, self) or first_cell(row).text for row in self.rows)


def tables_in(tab: str, rows: list[Row], reading: Reading) -> list[Table]:
    rows = [row for row in rows if not _is_empty(row)]
    tables: list[Table] = []
    wordy: list[Row] = []
    for index, row in enumerate(rows):
        last = tables[-1] if tables else None
        if not last and _is_export(row):
            return [Table([], row, rows[index + 1 :], is_export=True)]
        below = rows[index : index + _ROWS_SAMPLED]
        if _is_a_date(row, last) or (
            not _has_scores(below, bool(last)) and (wordy or not _is_labelled(row, last))
        ):
            wordy.append(row)
            continue
        if wordy and (table := _table_under(wordy, below, last, reading)):
            tables.append(table)
        wordy = []
        if tables:
            tables[-1].rows.append(row)
        else:
            reading.counts(first_cell(row), "has numbers, but no headings above them", can_count=False)
    if not tables:
        return []
    foot = list(map(_title, wordy))
    for table, remarks in zip(tables, [*(each.titles[:-1] for each in tables[1:]), foot], strict=True):
        _ask_about_figures_under(table, remarks, reading)
    _place_the_dates(tables, foot, reading)
    if tab:
        tables[0].titles.insert(0, first_cell(rows[0])._replace(text=tab))
    return tables


def _texts(row: Row) -> tuple[str, ...]:
    return tuple(cell.text for cell in row.values())


def _is_empty(row: Row) -> bool:
    """Return whether the row is a ruled line, or the name of a round that was never played."""
    text = first_cell(row).text
    if len(row) == 1 and kind_of(text) == "round":
        return not (_is_a_title(first_cell(row)) or is_score(text))
    return all(_RULED.fullmatch(cell.text) for cell in row.values())


def _is_export(row: Row) -> bool:
    texts = _texts(row)
    if texts == words.RESULTS:
        raise Refused(NOT_THE_ROUNDS)
    ours = words.AFTER_THE_PLAYERS
    return texts[:3] == words.BEFORE_THE_PLAYERS and (texts[-8:] == ours or texts[-6:] == (*ours[:5], "Note"))


def _is_a_date(row: Row, table: Table | None) -> bool:
    """Return whether the row is one date, with its month, its day and its year each in a cell."""
    ends_in_a_year = 3 <= len(row) <= 4 and re.fullmatch(YEAR, _texts(row)[-1])
    if not ends_in_a_year or (table and _under("year", row, table)):
        return False
    return date_words(title := _title(row).text) == title and not all(map(is_score, _texts(row)))


def _has_scores(rows: list[Row], is_in_a_table: bool) -> bool:
    """Return whether the first row has scores.

    A year is none, nor are rounds 1, 2, 3 beside a column of names.
    """
    row, *below = rows
    scores = [score for text in _texts(row) if (score := score_in(text)) is not None]
    scores = [score for score in scores if isinstance(score, str) or score < FIRST_YEAR]
    if scores == [0]:  # "Out" may be a mark or a heading.
        listed = list(filter(None, map(use_called, _texts(row))))
        return "went out" not in listed or (is_in_a_table and not listed[1:])
    counts_up = len(scores) > 1 and set(scores) == set(range(1, len(scores) + 1))
    return bool(scores) and not (counts_up and below and _has_names_under_its_corner(row, below[0]))


def _has_names_under_its_corner(row: Row, below: Row) -> bool:
    named = [column for column, cell in below.items() if not (is_score(cell.text) or is_dated(cell.text))]
    return any(
        column not in row or use_called(row[column].text) or _is_a_title(row[column]) for column in named[:1]
    )


def _is_a_title(cell: Cell) -> bool:
    """Return whether it begins a game, by giving its date or its number."""
    return is_dated(cell.text) or bool(GAME_TITLE.match(cell.text))


def _is_labelled(row: Row, table: Table | None) -> bool:
    """Return whether a row without scores belongs to the table even so, as "Winner, Tom" does."""
    if not table or _texts(row) == _texts(table.headings):
        return False
    kinds = [kind_of(cell.text) for cell in row.values() if not is_dated(cell.text)] or [""]
    is_of_places = kinds[0] == "place" and set(kinds[1:]) == {"round"}  # 1st, 2nd and 3rd.
    if (kinds.count("round") > 1 and not is_of_places) or GAME_TITLE.match(first_cell(row).text):
        return False
    round = _under("round", row, table)
    is_a_rounds = bool(kind_of(round) and not is_dated(round))
    return kinds[0] not in ("", "round") or is_a_rounds or _is_a_players(row, table)


def _is_a_players(row: Row, table: Table) -> bool:
    """Return whether a name has something beside it that is neither a title's date nor more headings."""
    name = _under("name", row, table)
    rest = [text for text in _texts(row) if text not in (name, _under("date", row, table))]
    if len(row) < 2 or not name or use_called(name) or any(map(is_dated, (name, *rest))):
        return False
    return len(rest) == 1 or all(map(has_digits, rest))


def _under(use: str, row: Row, table: Table) -> str:
    cells = (row.get(column) for column, heading in table.headings.items() if use_called(heading.text) == use)
    return cell.text if (cell := next(cells, None)) else ""


def _is_only_a_name(row: Row, table: Table) -> bool:
    """Return whether it is the row of a player who was away."""
    name = _under("name", row, table)
    return _texts(row) == (name,) and not has_digits(name)


def _table_under(wordy: list[Row], below: list[Row], last: Table | None, reading: Reading) -> Table | None:
    """Return the table that these rows begin. None if they are only remarks in the middle of one."""
    if found := [index for index, row in enumerate(wordy) if _heads(row, below)]:
        return _headed_by(found[-1], wordy, below)
    if not last:
        is_over_them = len(wordy[-1]) > 2 and wordy[-1].keys() >= below[0].keys()
        return _headed_by(len(wordy) - 1, wordy, below) if is_over_them else None
    titles = [_title(row) for row in wordy if not _is_only_a_name(row, last)]
    if any(map(_is_a_title, titles)):
        return Table(titles, last.headings)
    for title in titles:
        reading.counts(title, can_count=False)
    return None


def _headed_by(index: int, wordy: list[Row], below: list[Row]) -> Table:
    """Return the table under these headings. A date in their corner, or over no scores, is a title."""
    headings, upper = wordy.pop(index), wordy[index - 1] if index else {}
    has_repeats = len(set(_texts(headings))) < len(headings)
    if has_repeats and len(upper) > 1 and not any(map(_is_a_title, list(upper.values())[1:])):
        headings = _joined(wordy.pop(index - 1), headings)
    titles, dated = list(map(_title, wordy)), list(filter(_is_a_title, headings.values()))
    leftmost = min(first_cell(row).column for row in below)
    is_in_the_corner = dated[:1] == [first_cell(headings)] and dated[0].column <= leftmost
    is_apart = len(dated) == 1 and dated[0].column not in _scored_columns(below)
    if (is_in_the_corner or is_apart) and len(headings) > 1:
        titles.append(dated[0])
        headings = {column: cell for column, cell in headings.items() if cell != dated[0]}
    return Table(titles, headings)


def _heads(row: Row, below: list[Row]) -> bool:
    """Return whether the row names columns of scores: two, or one beside the rounds or the players."""
    scored = _scored_columns(below)
    over = [cell.text for column, cell in row.items() if column in scored]
    names = [text for text in over if not is_dated(text) and use_called(text) != "date"]
    dates = [text for text in over if date_words(text) == text]
    has_a_side = len(row) > 1 and not {"name", "round"}.isdisjoint(map(use_called, _texts(row)))
    is_one_games_date = len(dates) == len(scored) == 1 and len(below[0]) > 1
    return max(len(names), len(dates)) > 1 or bool(over and has_a_side) or is_one_games_date


def _scored_columns(rows: list[Row]) -> set[int]:
    return {column for row in rows for column, cell in row.items() if is_score(cell.text)}


def _joined(upper: Row, lower: Row) -> Row:
    """Return two rows of headings as one: Uma, over Score and Total, gives Uma Score and Uma Total."""
    joined, above = {}, ""
    for column in sorted({*upper, *lower}):
        above = upper[column].text if column in upper else above
        text = f"{above} {lower[column].text}".strip() if column in lower else above
        joined[column] = first_cell(lower)._replace(text=text, column=column)
    return joined


def _title(row: Row) -> Cell:
    return first_cell(row)._replace(text=", ".join(_texts(row)))


def _ask_about_figures_under(table: Table, remarks: list[Cell], reading: Reading) -> None:
    """Ask about remarks with figures that touch a table's last row, since they may change its scores."""
    for row, remark in enumerate(remarks, first_cell(table.rows[-1]).row + 1):
        if remark.row == row and has_digits(remark.text) and not _is_a_title(remark):
            reading.counts(remark, can_count=False)


def _place_the_dates(tables: list[Table], foot: list[Cell], reading: Reading) -> None:
    """Move each date to the table above it, if one seems to stand under its game and the family agrees."""
    below = [*(table.titles for table in tables[1:]), foot]
    hanging = [*filter(None, map(_hanging_date, tables, tables[1:])), *(t for t in foot if is_dated(t.text))]
    if not hanging:
        return
    said = hanging[0].says(f"{quoted(hanging[0].text)} stands under a game.")
    answers = {"under": "Under their games", "over": "Over their games, so one at the very end is left out"}
    likely = "" if any(is_dated(title.text) for title in tables[0].titles) else "under"
    if reading.ask(Question("dates", said, "Where are the dates?", answers, hanging[:1], likely)) == "under":
        for table, titles in zip(tables, below, strict=True):
            table.titles += [title for title in titles if is_dated(title.text)]
            titles[:] = [title for title in titles if not is_dated(title.text)]


def _hanging_date(table: Table, following: Table) -> Cell | None:
    """Return a date that touches the last row of the table, and has a gap under it."""
    under = first_cell(table.rows[-1]).row + 1
    filled = {
        cell.row
        for cell in (*following.titles, first_cell(following.headings), first_cell(following.rows[0]))
    }
    dates = (title for title in following.titles if title.row == under and is_dated(title.text))
    return None if under + 1 in filled else next(dates, None)
