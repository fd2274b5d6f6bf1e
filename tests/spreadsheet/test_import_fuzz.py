"""Whatever the table, the reader gives games or a reason, and what it gives can be stored and exported."""

from itertools import zip_longest
from random import Random

import pytest
from sheets import TABLE, as_csv, planned, stopped
from test_import_forms import SAVED

from scorekeeper.history.games import finished_ids
from scorekeeper.spreadsheet.columns import USES
from scorekeeper.spreadsheet.export import exported
from scorekeeper.store.household import current_household

pytestmark = pytest.mark.slow
HEADINGS = (
    "Date|Game|Round|Rules|Went out|Dealer|Note|Counting|Pot|Deal|Day|Ann|ann|Eve|Player: 1|Player: ||#"
    "|Winner|Total|Name|Score|Score kept|Rules in full|1987|R1"
)
LABELS = (
    "Total|Total as written|Left|Starting total|Adjustment: x|Bonus: Exact cut|Bonus: New|Place|2 sets|1|8"
    "|Winner|Seat|Bought"
)
ODD = "0|0|5|-50|×2|x|-|?|sat out|||Ann|Di|nobody|May I|simple|yes"
ODD += "|1/2/03|2020-01-01|99999|1e9|²|٣|'=|\"|1:99|Game 2"
ANSWERS = {
    "order": ["day", "month"],
    "date": ["2020-01-01"] * 5 + ["soon"],
    "numbers": ["", "hands", "hands", "running", "games"],
    "extra": ["split", "keep"],
    "zeros": ["absent", "scored"],
    "gaps": ["split", "keep"],
    "row": ["skip", "count"],
    "word": ["0", "sat out", "many"],
    "called": ["may-i"],
    "trust": ["", "yes", "yes", "skip"],
    "totals": ["written", "sums"],
    "similar": ["add", "correct", "correct", "skip"],
}


def random_table(dice):
    headings, labels, odd = (words.split("|") for words in (HEADINGS, LABELS, ODD))
    table = [list(row) for row in TABLE[: dice.choice([2, 3, 5, 9, 22])]]
    for _ in range(dice.choice([1, 1, 2, 3, 5, 30])):
        at = dice.randrange(len(table))
        row = table[at]
        match dice.randrange(7):
            case 0 | 1:
                row[dice.randrange(len(row))] = dice.choice(odd + labels)
            case 2 | 3:
                cells = dice.choices(["", "", "", "", "x", "5", "-50", "×2"], k=len(row))
                table.insert(at + 1, [*row[:2], dice.choice(labels), *cells[3:]])
            case 4:
                few = dice.sample(odd, 2)
                for each in table:
                    each.append(dice.choice(headings if each is table[0] else few))
            case 5 if len(row) > 2:
                gone = dice.randrange(len(row))
                table = [each[:gone] + each[gone + 1 :] or [""] for each in table]
            case _:
                table.insert(dice.randrange(1, len(table) + 1), list(row))
    return dice.choice([table, table, table, turned(table), one_hand_a_row(table)])


def turned(table):
    return list(zip_longest(*table, fillvalue=""))


def one_hand_a_row(table):
    header, *rows = table
    hands = ([*row[:3], *hand] for row in rows for hand in zip(header[3:], row[3:], strict=False))
    return [[*header[:3], "Player", "Score"], *hands]


@pytest.mark.parametrize("seed", range(4))
def test_random_tables_never_end_in_a_traceback(app, request, seed):
    dice = Random(seed)
    for _ in range(1500 if request.config.getoption("--long") else 150):
        sheet = as_csv(random_table(dice), delimiter=dice.choice(",;\t"))
        rules, answers = dice.choice(["liverpool", "may-i"]), {t: dice.choice(o) for t, o in ANSWERS.items()}
        plan = planned(sheet, rules, **answers)
        uses = {use.key: dice.choice([use.use or "ignore", "ignore", *USES]) for use in plan.open_uses}
        plan = planned(sheet, rules, uses=uses, **answers)
        assert all(game.winners for game in plan.games)
        assert bool(plan.games) != bool(stopped(plan))
        if plan.games:
            plan.carry_out(current_household(), "sheet", lambda *_: None)
    again = planned(exported("rounds"), rules=None)
    assert (stopped(again), len(again.games), again.would_do) == ("", len(finished_ids()), "")
    assert len(again.games) > 5


@pytest.mark.parametrize("form", ["a workbook", "tabs"])
def test_damaged_files_never_end_in_a_traceback(app, form):
    dice, refused = Random(1), 0
    for _ in range(60):
        content = bytearray(SAVED[form])
        for _ in range(3):
            content[dice.randrange(len(content))] = dice.randrange(256)
        refused += not planned(bytes(content)).games
    assert refused > 10
