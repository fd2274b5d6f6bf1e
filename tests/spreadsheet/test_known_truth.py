"""Games of known truth, written as families write them, come in rightly once each question is answered.

Run with -s to see the shares that were unasked, asked and stuck.
"""

from collections import Counter
from datetime import date, timedelta
from itertools import accumulate
from random import Random
from statistics import mean, median
from typing import NamedTuple

import pytest
from sheets import planned

from scorekeeper.rummy.rules_file import preset
from scorekeeper.spreadsheet.reading import IGNORE
from scorekeeper.spreadsheet.words import PLAYER

NAMES = ["Ann", "Bob", "Cy", "Di", "Mom", "Dad", "Max", "June", "Zoë", "Uncle Ed", "Grandma", "Wren"]
CARDS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 15, 20]
CONTRACTS = [contract.words for contract in preset("may-i").contracts]
SPELLINGS = ["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%m/%d/%Y", "%d.%m.%Y"]
TITLES = ["Family rummy", "Our scores", "Contract Rummy", "May I", "Kept by Grandma", "Games since 1985"]
SUMMARIES = {
    "Total|Grand total|All|Zusammen|": sum,
    "Average|Avg.|Schnitt|Typical|": lambda column: round(mean(column)),
    "Lowest|Best|Min|Record|": min,
    "Highest|Worst|Most|": max,
    "Median": lambda column: round(median(column)),
    "Games played|Nights|": len,
}


class Game(NamedTuple):
    day: date
    hands: dict[str, list[int]]

    @property
    def totals(self):
        return {name: sum(hands) for name, hands in self.hands.items()}

    @property
    def rounds(self):
        return range(len(next(iter(self.hands.values()))))


def play(dice, day, names):
    hands = {name: [] for name in names}
    for _ in range(dice.choice([7, 7, 7, 4])):
        out = dice.choice(names) if dice.random() < 0.98 else None
        for name in names:
            held = dice.choices(CARDS, k=dice.choice([1, 2, 3, 4, 6, 11, 13]))
            hands[name].append(0 if name == out else sum(held))
    return Game(day, hands)


class Family:
    """One family's games and habits. An odd one adds what is no score, and slips."""

    def __init__(self, dice, odd):
        self.dice, self.odd = dice, odd
        self.names = dice.sample(NAMES, dice.randint(2, 6))
        day, self.games = date(dice.randint(1975, 2020), 1, 13), []
        for _ in range(dice.choice([1, 2, 3, 5, 8])):
            away = (
                dice.choice(self.names) if len(self.names) > 2 and self.games and dice.random() < 0.2 else ""
            )
            self.games.append(play(dice, day, [name for name in self.names if name != away]))
            day += timedelta(dice.randint(1, 90))
        self.spelling, self.out = dice.choice(SPELLINGS), dice.choice([0, 0, 0, "-", "out", "X"])
        self.label = dice.choice(["{n}", "{n}", "Round {n}", "R{n}", "Hand {n}", "{contract}"])
        self.total = dice.choice(["", "Total", "TOTAL", "Final score", "final_score"])
        self.blanks, self.slips = self.sometimes(0.15), self.sometimes(0.15)
        self.stray = self.sometimes(0.5) and dice.choice(list(self.strays().items()))

    def sometimes(self, chance):
        return self.odd and self.dice.random() < chance

    def strays(self):
        """By heading, each makes a cell from the place of its row and the scores beside it."""
        dice, name = self.dice, self.names[0]
        return {
            dice.choice(["#", "Lfd", "Sheet", ""]): lambda at, _: at + 1,
            dice.choice(["Phase", "Level", f"{name} phase", f"{name}_bid"]): lambda at, _: 1 + at // 2 % 7,
            dice.choice(["Buys", "Beers", "Seat", "Guests"]): lambda *_: dice.randint(1, 6),
            dice.choice(["Cards", "Karten", "Dealt out"]): lambda at, _: 6 + at % 7,
            dice.choice(["Year", "Jahr"]): lambda *_: self.games[0].day.year,
            dice.choice(["Sum", "Everyone", "Altogether"]): lambda _, scores: sum(scores),
            # Beside a single game's totals, nothing but its heading tells this from a tie for last place.
            dice.choice(["High", "Ouch"] if self.games[1:] else ["High"]): lambda _, scores: max(scores),
            dice.choice(["Where", "Host", "Snacks"]): lambda *_: dice.choice(["Lake", "Home"]),
        }

    def heading(self):
        return [self.stray[0]] if self.stray else []

    def beside(self, at, scores):
        return [self.stray[1](at, list(scores))] if self.stray else []

    def when(self, game):
        return game.day.strftime(self.spelling)

    def round(self, at):
        return self.label.format(n=at + 1, contract=CONTRACTS[at])

    def hand(self, game, name, at):
        if name not in game.hands:
            return ""
        return game.hands[name][at] or ("" if self.blanks and self.dice.random() < 0.3 else self.out)

    def written_total(self, game, name):
        return (
            game.totals[name] + 10 * (self.slips and self.dice.random() < 0.2) if name in game.hands else ""
        )

    def title(self, game):
        return self.dice.choice(["{}", "{}", "May I - {}", "Lake house, {}", "Played on {}"]).format(
            self.when(game)
        )

    def summaries(self, columns):
        """Labels and, for each column, its average or the like."""
        for labels in (
            self.dice.sample(list(SUMMARIES), 2) if self.sometimes(0.5) and len(columns[0]) > 1 else ()
        ):
            yield self.dice.choice(labels.split("|")), [SUMMARIES[labels](c) if c else "" for c in columns]

    def all_totals(self):
        return [[game.totals[name] for game in self.games if name in game.hands] for name in self.names]

    def rounds_of(self, game, names):
        for at in game.rounds:
            scores = [hands[at] for hands in game.hands.values()]
            yield [self.round(at), *(self.hand(game, name, at) for name in names), *self.beside(at, scores)]
        if self.total:
            yield ["" if self.sometimes(0.2) else self.total, *(self.written_total(game, n) for n in names)]


def across(family):
    yield ["Date", "Round", *family.names, *family.heading()]
    every_row = family.dice.random() < 0.5
    for game in family.games:
        for at, row in enumerate(family.rounds_of(game, family.names)):
            yield [family.when(game) if every_row or not at else "", *row]
    for label, numbers in family.summaries(family.all_totals()):
        yield ["", label, *numbers]


def under_titles(family):
    numbered = family.dice.random() < 0.7
    for game in family.games:
        yield [family.title(game)]
        rows = [["Round", *game.hands, *family.heading()], *family.rounds_of(game, list(game.hands))]
        yield from rows if numbered or family.total else (row[1:] for row in rows)
        yield []


def down(family):
    corner, total = family.dice.choice(["Name", "Player", "Who", ""]), [family.total] * bool(family.total)
    for game in family.games:
        yield [family.title(game)]
        yield [corner, *map(family.round, game.rounds), *total, *family.heading()]
        for at, name in enumerate(game.hands):
            hands = [family.hand(game, name, round) for round in game.rounds]
            written = [family.written_total(game, name)] * len(total)
            yield [name, *hands, *written, *family.beside(at, game.hands[name])]
        for label, numbers in family.summaries(list(zip(*game.hands.values(), strict=True))):
            yield [label, *numbers]
        yield []


def a_row_a_hand(family):
    yield ["Date", "Round", "Player", family.dice.choice(["Score", "Points", "Penalty"]), *family.heading()]
    for game in family.games:
        for at in game.rounds:
            for name, hands in game.hands.items():
                hand = family.hand(game, name, at)
                yield [family.when(game), family.round(at), name, hand, *family.beside(at, [hands[at]])]


def a_row_a_game(family):
    yield ["Game", "Date", *family.names, *family.heading(), "Winner"]
    for at, game in enumerate(family.games):
        totals = [game.totals.get(name, "") for name in family.names]
        winner = min(game.totals, key=game.totals.get)
        yield [at + 1, family.when(game), *totals, *family.beside(at, game.totals.values()), winner]
    for label, numbers in family.summaries(family.all_totals()):
        yield [label, "", *numbers]


def a_column_a_game(family):
    summaries = list(family.summaries(family.all_totals()))
    yield [
        family.dice.choice(["", "Player"]),
        *map(family.when, family.games),
        *(label for label, _ in summaries),
    ]
    for at, name in enumerate(family.names):
        yield [name, *(game.totals.get(name, "") for game in family.games), *(n[at] for _, n in summaries)]


def running(family):
    yield ["Date", "Round", *family.names]
    for game in family.games:
        so_far = {name: list(accumulate(hands)) for name, hands in game.hands.items()}
        for at in game.rounds:
            yield [
                family.when(game),
                family.round(at),
                *(so_far[n][at] if n in so_far else "" for n in family.names),
            ]


def truthful_answer(question, family, layout, sheet):
    """What the family would say, or None if no answer is true."""
    if question.topic.startswith("row"):
        rounds = [[hands[at] for hands in game.hands.values()] for game in family.games for at in game.rounds]
        row = sheet[question.cells[0].row - 1]
        return "count" if any(row[: len(hands)] == hands for hands in rounds) else "skip"
    numbers = {running: "running", a_row_a_game: "games", a_column_a_game: "games"}.get(layout, "hands")
    answers = {"numbers": numbers, "totals": "sums", "trust": "yes", "gaps": "split"}
    answers["zeros"] = "scored"
    answers["order"] = "day" if family.spelling.startswith("%d") else "month"
    return answers.get(question.topic.partition(" ")[0])


def is_right(plan, family, layout):
    found = [match.game for match in plan.matches]
    totals = [(g.played_on, g.rules.name, {g.names[r.seat]: r.total for r in g.outcome.seats}) for g in found]
    hands = [{(g.names[seat], at): hand for at, seat, hand in g.outcome.hands} for g in found]
    played = [{(n, at + 1): g.hands[n][at] for n in g.hands for at in g.rounds} for g in family.games]
    has_hands = layout not in (a_row_a_game, a_column_a_game)
    return totals == [(g.day, "May I", g.totals) for g in family.games] and (hands == played or not has_hands)


def outcome(seed):
    """Return "wrong", "stuck", or how many answers it took. Who plays counts as one."""
    dice = Random(seed)
    family = Family(dice, odd=seed % 3 > 0)
    layouts = [across, under_titles, down, a_row_a_hand, a_row_a_game, a_column_a_game]
    layout = dice.choice(layouts + [running] * family.odd)
    title = [[dice.choice(TITLES)], []] if dice.random() < 0.3 else []
    sheet, uses, answers = [*title, *layout(family)], {}, {}
    while not (plan := planned(sheet, uses=uses, **answers)).games:
        names = {use.key: use.cell.text for use in plan.open_uses}
        said = {
            topic: truthful_answer(each, family, layout, sheet) for topic, each in plan.reading.open.items()
        }
        if plan.problem or None in said.values() or said.items() & answers.items():
            return "stuck"
        uses |= {key: PLAYER + name if name in family.names else IGNORE for key, name in names.items()}
        answers |= said
    return bool(uses) + len(answers) if is_right(plan, family, layout) else "wrong"


@pytest.mark.parametrize("sheets", [150, pytest.param(3000, marks=pytest.mark.long)])
def test_every_hand_comes_in_rightly_once_the_questions_are_answered(app, sheets):
    outcomes = {seed: outcome(seed) for seed in range(sheets)}
    shares = Counter(outcomes.values())
    print({what: f"{times / sheets:.1%}" for what, times in shares.most_common()})
    assert [seed for seed, what in outcomes.items() if what == "wrong"] == []
    assert shares["stuck"] < 0.02 * sheets
    assert shares[0] + shares[1] + shares[2] > 0.85 * sheets
