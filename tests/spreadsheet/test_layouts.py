"""However a family lays its games out, they are the same games."""

from random import Random

import pytest
from helpers import CASES
from sheets import as_workbook, games_of, planned, results

pytestmark = pytest.mark.usefixtures("app")
GAMES = [
    ("2018-12-25", {"Ann": [0, 131, 12, 0], "Bob": [25, 0, 64, 25], "Cy": [140, 18, 0, 28]}),
    ("2018-12-25", {"Ann": [113, 24, 0, 41], "Bob": [0, 0, 140, 67], "Cy": [45, 33, 9, 0]}),
    ("2021-07-14", {"Di": [56, 0, 7, 0], "Ann": [0, 131, 0, 12]}),
]
NAMES = ["Ann", "Bob", "Cy", "Di"]
CONTRACTS = ["2 sets", "1 set and 1 run", "Two runs", "3 books"]
TWO_GAMES = ["2018-12-25 Cy 143, Ann 153, Bob 185", "2021-07-14 Cy 119, Ann 154, Bob 188"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("dates-above", TWO_GAMES),
        ("dates-in-corner", TWO_GAMES),
        ("players-in-rows", ["2020-05-15 Bob 72, Ann 208, Cy 219"]),
        ("row-per-hand", ["2021-03-14 Cy 143, Ann 153, Bob 185"]),
        ("negative-round", ["2021-03-14 Bob 96, Cy 143, Ann 153"]),
        (
            "row-per-game",
            [
                "2015-12-25 Bob 187, Ann 212, Cy 305",
                "2015-12-25 Ann 145, Cy 199, Bob 260",
                "2015-12-25 Cy 176, Bob 201, Ann 330",
                "2016-07-14 Ann 98, Bob 154, Cy 240",
            ],
        ),
    ],
)
def test_the_sample_sheets_are_read_rightly(name, expected):
    sheet = (CASES / "misread" / f"{name}.csv").read_bytes()
    assert results(planned(sheet, players="Ann,Bob,Cy" if name == "row-per-game" else "")) == expected


def each_game(rows_of):
    return [row for number, (day, hands) in enumerate(GAMES, 1) for row in rows_of(number, day, hands)]


def winner(hands):
    return min(hands, key=lambda name: sum(hands[name]))


def rounds(hands, label=str):
    return [[label(at), *scores] for at, scores in enumerate(zip(*hands.values(), strict=True), 1)]


def players(hands, before=(), after=lambda name, scores: [sum(scores)]):
    return [[*before, name, *scores, *after(name, scores)] for name, scores in hands.items()]


def spelt(day, spelling):
    year, month, date = day.split("-")
    return spelling.format(y=year, m=int(month), d=int(date), name={"12": "December", "07": "Jul"}[month])


def titled(spelling):
    return each_game(lambda n, day, h: [spelt(day, spelling).split("|"), ["Round", *h], *rounds(h), []])


def down(headings):
    return [["Date", "Name", *headings, "Total"], *each_game(lambda n, day, h: players(h, [day]))]


def turned(table):
    return [list(column) for column in zip(*table, strict=True)]


def hands_of(number, day, hands):
    for at, *scores in rounds(hands):
        yield from ([day, number, at, name, score] for name, score in zip(hands, scores, strict=True))


def long(order, headings="date,game,round,player,score", rows=None):
    return [[row[at] for at in order] for row in (headings.split(","), *(rows or HANDS))]


def across(number, day, hands):
    for at in range(4):
        yield [day * (at == 0), at + 1, *(hands[name][at] if name in hands else "" for name in NAMES)]
    yield ["", "Total", *(sum(hands[name]) if name in hands else "" for name in NAMES)]


HANDS = each_game(hands_of)
ACROSS = [["Date", "Round", *NAMES], *each_game(across)]
LAYOUTS = {
    **{
        f"a title like {spelling}": titled(spelling)
        for spelling in (
            "{name} {d}, {y}",
            "{name} {d}| {y}",
            "Game 3 {name} {d} {y}, at the lake",
            "Date:|{m}/{d}/{y}",
            "|Played on the {d}th of {name} {y}",
            "{d}.{m}.{y}",
            "{d}-{name}-{y}",
        )
    },
    "titles, and no Round column": each_game(lambda n, day, h: [[day], list(h), *(r[1:] for r in rounds(h))]),
    "titles under one row of names": [
        ["", *NAMES],
        *each_game(lambda n, day, h: [[day], *(row[1:] for row in across(n, day, h))]),
    ],
    "a winner under each game": each_game(
        lambda n, day, h: [[day, *h], *rounds(h), [f"Winner: {winner(h)}"], []]
    ),
    "dates in the corner, over contracts": each_game(
        lambda n, day, h: [[day, *h], *rounds(h, lambda at: CONTRACTS[at - 1])]
    ),
    "new names over each game": each_game(
        lambda n, day, h: [["Date", "Rd", *h], *([day, *r] for r in rounds(h))]
    ),
    "dates with no heading": [["", "", *NAMES], *ACROSS[1:]],
    **{
        f"players down, under {heading}": down([heading.format(n) for n in (1, 2, 3, 4)])
        for heading in ("Hand {}", "R{}", "{}", "round_{}", "Rd. {} score", "H{}")
    },
    "players down, under words": down(["Round One", "Round Two", "Round Three", "Round Four"]),
    "hands, with the time of each": long(
        [0, 2, 3, 4],
        "Timestamp,,Round,Player,Score",
        [[f"{r[0]} 20:{at:02}", *r[1:]] for at, r in enumerate(HANDS)],
    ),
    "players down, with the columns backwards": [row[::-1] for row in down(["R1", "R2", "R3", "R4"])],
    "players down, with every column summed": [*down([1, 2, 3, 4]), ["Total", "", 379, 337, 232, 173, 1121]],
    "hands, with their column summed": [*long([0, 1, 2, 3, 4]), ["Total", "", "", "", 1121]],
    "players down, under contracts": down(CONTRACTS),
    "players down, in a workbook": as_workbook(Scores=down([1, 2, 3, 4])),
    "players down, the total first": [[row[-1], *row[:-1]] for row in down([1, 2, 3, 4])],
    "players down, with titles": each_game(
        lambda n, day, h: [[day], ["", 1, 2, 3, 4, "Total"], *players(h), []]
    ),
    "players down, dates in the corner": each_game(
        lambda n, day, h: [[day, *CONTRACTS, "Final"], *players(h), ["Winner", winner(h)]]
    ),
    "players down, with winners and averages": [
        ["Game", "Player", "Date", 1, 2, 3, 4, "Avg", "Winner"],
        *each_game(
            lambda n, day, h: [[n, name, day, *h[name], 33.5, "x" * (name == winner(h))] for name in h]
        ),
    ],
    "a row for each hand": long([0, 1, 2, 3, 4]),
    "hands, with no game": long([0, 2, 3, 4]),
    "hands, with columns in another order": long([4, 3, 0, 2], "When,Game,Rnd,Who,Pts"),
    "hands, by player": long([0, 1, 2, 3, 4], rows=sorted(HANDS, key=lambda row: row[3])),
    "hands, shuffled": long([0, 1, 2, 3, 4], rows=Random(1).sample(HANDS, len(HANDS))),
    "hands, saying each thing once": long(
        [0, 2, 3, 4],
        rows=[
            ["", "", "", *r[3:]] if r[:3] == above[:3] else r
            for above, r in zip([[], *HANDS], HANDS, strict=False)
        ],
    ),
    "hands, with who went out": [
        ["date", "round", "player", "score", "went out"],
        *([day, at, name, score, "no" if score else "yes"] for day, _, at, name, score in HANDS),
    ],
}
TOTALS = [[day, *(sum(hands[name]) if name in hands else "" for name in NAMES)] for day, hands in GAMES]
TOTALS_ONLY = {
    "a row for each game": [["Date", *NAMES], *TOTALS],
    "with winners and a grand total": [
        ["Date", *NAMES, "Winner"],
        *([*row, winner(hands)] for row, (_, hands) in zip(TOTALS, GAMES, strict=True)),
        ["Total", 464, 321, 273, 63],
    ],
    "with each evening added up": [["Date", *NAMES], *TOTALS[:2], ["", 321, 321, 273], TOTALS[2]],
    "called Total": [["Round", "Date", *NAMES], *(["Total", *row] for row in TOTALS)],
    "a column for each game": turned([["Player", *NAMES], *TOTALS]),
    "a row for each player": [
        ["Date", "Player", "Total"],
        *each_game(lambda n, day, h: [[day, name, sum(h[name])] for name in h]),
    ],
    "a row for each player, with places": [
        ["Date", "Game", "Player", "Score", "Place"],
        *each_game(
            lambda n, day, h: [
                [day, n, name, sum(h[name]), 1 + sum(sum(other) < sum(h[name]) for other in h.values())]
                for name in h
            ]
        ),
    ],
}


def hands_in(plan):
    return sorted(
        (str(game.played_on), sorted((game.names[seat], at, hand) for at, seat, hand in game.outcome.hands))
        for game in games_of(plan)
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_hands_unasked(layout):
    assert hands_in(planned(LAYOUTS[layout])) == sorted(
        (day, sorted((name, at, hand) for name in hands for at, hand in enumerate(hands[name], 1)))
        for day, hands in GAMES
    )


@pytest.mark.parametrize("layout", TOTALS_ONLY)
def test_totals_alone_are_whole_games_once_it_is_said_who_plays(layout):
    assert planned(TOTALS_ONLY[layout]).open_uses
    found = planned(TOTALS_ONLY[layout], players=",".join(NAMES), row="skip")
    assert results(found) == results(planned(ACROSS))
    assert not any(game.outcome.hands for game in games_of(found))


def test_headings_in_another_language_are_given_their_uses():
    sheet = long([3, 0, 2, 4], "Fecha,Partida,Ronda,Jugador,Puntos")
    uses = {"fecha": "date", "ronda": "round", "jugador": "name", "puntos": "score"}
    assert hands_in(planned(sheet, uses=uses)) == hands_in(planned(ACROSS))
