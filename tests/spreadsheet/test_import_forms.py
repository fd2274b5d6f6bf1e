"""A sheet as people really type and save it gives the same games as a clean one."""

import csv
from datetime import date, datetime

import pytest
from sheets import TABLE, as_csv, as_workbook, games_of, planned, stopped

pytestmark = pytest.mark.usefixtures("app")
HEADER, *ROWS = TABLE
CONTRACTS = ["Two sets", "1 set, 1 run", "2 runs", "2 books & a run", "1 set + 2 runs", "3 sets", "3 runs"]
PLACES = {"1": [2, 4, 1, 3], "2": [1, 1, 3, ""], "3": [1, "", "", 2]}
TOTALS = {"1": [153, 193, 143, 159], "2": [120, 120, 205, ""], "3": [64, 0, 0, 97]}


def column(index, spell):
    return [HEADER, *([*row[:index], spell(row), *row[index + 1 :]] for row in ROWS)]


def dated(spell):
    return column(0, lambda row: spell(date.fromisoformat(row[0])))


def scores(spell):
    return [HEADER, *([*row[:3], *map(spell, row[3:])] for row in ROWS)]


def without(*indexes, table=TABLE):
    return [[cell for index, cell in enumerate(row) if index not in indexes] for row in table]


def beside(heading, cell):
    return [[*HEADER, heading], *([*row, cell(index, row)] for index, row in enumerate(ROWS))]


def under_each_game(extra):
    return [HEADER, *(line for row in ROWS for line in ([row, extra(row[1])] if row[2] == "7" else [row]))]


TYPED = {
    "a title": [["Our rummy; the scores"], ["Kept by", "Grandma"], [], *TABLE],
    "empty rows": [line for row in TABLE for line in (row, [], [""] * 7)],
    "an empty first column": [["", *row] for row in TABLE],
    "capitals": [[cell.upper() for cell in HEADER], *ROWS],
    "small letters": [[cell.lower() for cell in HEADER], *ROWS],
    "stray spaces": [[f" {cell}\u00a0 " for cell in row] for row in TABLE],
    "columns in another order": [[*row[3:5], row[2], *row[5:], row[1], row[0]] for row in TABLE],
    "everyday names": [["Date played", "Game #", "Hand", "Ann", "Player: Bob", "Cy:", "Di"], *ROWS],
    "a game's number in other figures": column(1, lambda row: f"0{row[1]}" if row[2] == "2" else row[1]),
    "no Game column": without(1),
    "no Round column": without(2),
    "contracts for rounds": without(1, table=column(2, lambda row: CONTRACTS[int(row[2]) - 1])),
    "rounds with no heading": [["", "Date", *HEADER[3:]], *([row[2], row[0], *row[3:]] for row in ROWS)],
    "rounds in words": column(2, lambda row: f"Round {row[2]}: {CONTRACTS[int(row[2]) - 1]}"),
    "month first": dated(lambda day: f"{day:%m/%d/%Y}"),
    "day first": dated(lambda day: f"{day:%d.%m.%Y}"),
    "the month's name": dated(lambda day: f"{day:%A, %B %d, %Y}"),
    "a time of day": dated(lambda day: f"{day}T20:15:00+01:00"),
    "a count of days": dated(lambda day: (day - date(1899, 12, 30)).days),
    "the date once a game": column(0, lambda row: row[0] if row[2] == "1" else ""),
    "nothing but the date, once a game": without(1, 2, table=column(0, lambda r: r[0] * (r[2] == "1"))),
    "the date once an evening": column(0, lambda row: row[0] if row[2] == "1" and row[1] != "2" else ""),
    "the game's number once": column(1, lambda row: f"Game {row[1]}" if row[2] == "1" else ""),
    "Total rows": under_each_game(lambda game: ["", "", "Total", *TOTALS[game]]),
    "Total under Date": under_each_game(lambda game: ["TOTALS:", "", "", *TOTALS[game]]),
    "totals without the word": under_each_game(lambda game: ["", "", "", *TOTALS[game]]),
    "a grand total": [*TABLE, ["Total", "", "", 337, 313, 348, 256]],
    "every column summed": [*TABLE, ["Total", 42, 84, 337, 313, 348, 256]],
    "rounds counted through the evening": column(2, lambda row: 7 * (int(row[1]) - 1) + int(row[2])),
    "places under each game": under_each_game(lambda game: ["", "", "Place", *PLACES[game]]),
    "the header again": under_each_game(lambda game: HEADER),
    "ruled lines": under_each_game(lambda game: ["-"] * 7),
    "a footer": [*TABLE, ["Typed up by Bob"]],
    "out": scores(lambda cell: "Out" if cell == "0" else cell),
    "dashes": scores(lambda cell: "-" if cell == "0" else cell),
    "crosses": scores(lambda cell: "X" if cell == "0" else cell),
    "blanks for going out": scores(lambda cell: "" if cell == "0" else cell),
    "dashes for not playing": scores(lambda cell: cell or "-"),
    "zeros for not playing": scores(lambda cell: cell or "0"),
    "decimal points": scores(lambda cell: cell and f"{cell}.0"),
}
UNEXPLAINED = {
    "a word beside a name": [[*HEADER[:3], "Ann's score", "Bob (pts)", "Cy", "Di"], *ROWS],
    "a row counter": beside("#", lambda index, row: index + 1),
    "a row counter with no heading": beside("", lambda index, row: index),
    "a row counter with a name": beside("Lfd", lambda index, row: index + 101),
    "a game counter with a name": beside("Partie", lambda index, row: row[1]),
    "the cards dealt": beside("Cards dealt", lambda index, row: 7 + index % 5),
    "a player's buys": beside("Ann buys", lambda index, row: index % 3),
    "a column of words": beside("Snacks", lambda index, row: "pretzels"),
    "money under Pot": beside("Pot", lambda index, row: "$0.60"),
}
SAVED = {name: as_csv(table) for name, table in TYPED.items()} | {
    "semicolons": as_csv(TYPED["a title"], delimiter=";"),
    "tabs": as_csv(TYPED["a title"], delimiter="\t"),
    "Excel's sep line": b"sep=;\r\n" + as_csv(TABLE, delimiter=";"),
    "old Mac line ends": as_csv(TABLE, lineterminator="\r"),
    "quotes": as_csv(TABLE, quoting=csv.QUOTE_ALL),
    "a workbook": as_workbook(Scores=dated(lambda day: datetime(day.year, day.month, day.day))),
    "a workbook's later sheet": as_workbook(About=[["Our games", "since 1990"]], Scores=TYPED["Total rows"]),
}


def read(content, **choices):
    return [
        (game.played_on, [(game.names[result.seat].title(), *result[1:]) for result in game.outcome.seats])
        for game in games_of(planned(content, "runs-and-sets", pot=True, **choices))
    ]


@pytest.mark.parametrize("form", SAVED)
def test_a_sheet_reads_like_a_clean_one_unasked(form):
    assert read(SAVED[form]) == read(TABLE)


@pytest.mark.parametrize("form", UNEXPLAINED)
def test_a_column_that_nothing_explains_is_asked_about_and_left_out(form):
    assert "Who plays?" in stopped(planned(UNEXPLAINED[form]))
    assert read(UNEXPLAINED[form], players="Ann,Bob,Cy,Di") == read(TABLE)


def test_all_the_tabs_of_a_workbook_come_in_together():
    assert read(as_workbook(Saturday=TABLE[:15], Sunday=[HEADER, *TABLE[15:]])) == read(TABLE)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["José", "Zoë", "Søren", "O’Neil"])
def test_names_survive_excels_encodings_in_the_shortest_file(encoding, name):
    [(_, players)] = read(as_csv([["Date", name, "Bob"], ["2020-01-01", 0, 5], ["", 6, 0]], encoding))
    assert [player[0] for player in players] == [name, "Bob"]
