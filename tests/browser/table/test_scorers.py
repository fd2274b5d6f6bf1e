"""Seeded games, tapped at real places and speeds by a steady scorer, a brisk one, and one who doubles."""

import random

import pytest
from helpers import FOUR, RUNS, only_long
from playwright.sync_api import expect
from screens import LANDSCAPE, PHONE, PORTRAIT, button, expect_sent, finger, link

from scorekeeper.store.saved import get_game

PAUSES_MS = {"steady": (800, 1500), "brisk": (120, 400), "doubling": (750, 1200)}
NEW_SCREEN_MS = 520
"""Nobody finds a button that has just come up in under half a second."""
SLIDE_MS = 340
SECOND_TAP_MS = (80, 300)
WOBBLE_PX = 8
SIDES = (("x", "width"), ("y", "height"))
CARDS = {"Ace": "A", "King": "K", "Queen": "Q", "Seven": "7", "Five": "5", "Ten": "10"}


class Scorer:
    def __init__(self, page, kind, dice):
        self.page, self.kind, self.dice, self.touch = page, kind, dice, finger(page)

    def _touch(self, control, at_least):
        control = button(self.page, control) if isinstance(control, str) else control
        control.tap(trial=True)
        box = control.bounding_box()
        point = {at: box[at] + box[size] * self.dice.uniform(0.3, 0.7) for at, size in SIDES}
        return self.touch(point, after=max(at_least, self.dice.randint(*PAUSES_MS[self.kind])))

    def press(self, *keys, at_least=0):
        """Keys, Delete, Undo and Redo, which nobody here doubles."""
        for index, key in enumerate(keys):
            self._touch(key, 0 if index else at_least)

    def tap(self, *controls, at_least=NEW_SCREEN_MS):
        for control in controls:
            point = self._touch(control, at_least)
            if self.kind == "doubling":
                again = {at: place + self.dice.uniform(-WOBBLE_PX, WOBBLE_PX) for at, place in point.items()}
                self.touch(again, after=self.dice.randint(*SECOND_TAP_MS))

    def enter(self, hand, at_least):
        """Some make a slip and delete it, and some look at the rules half-way through."""
        first, *rest = [key for part in hand for key in (str(part) if isinstance(part, int) else [part])]
        self.press(first, at_least=at_least)
        if self.dice.random() < 0.15:
            self.press("King", "King", "Delete", "Delete")
        if self.dice.random() < 0.1:
            self.tap(link(self.page, "Rules"), "Buying", "Back to the game")
            self.press(*rest, at_least=SLIDE_MS)
        else:
            self.press(*rest)


def worth(hand):
    return sum(part if isinstance(part, int) else RUNS.count([CARDS[part]]) for part in hand)


def any_hand(dice):
    card, other = dice.choices(list(CARDS), k=2)
    return dice.choice([[5], [22], [55], [78], [card, other], [card, card], [12, card], [card, 11]])


@pytest.mark.parametrize("size", [LANDSCAPE, PORTRAIT, PHONE], ids=["landscape", "portrait", "phone"])
@pytest.mark.parametrize("kind", PAUSES_MS)
@pytest.mark.parametrize("seed", [1, only_long(2)])
def test_what_is_stored_is_what_was_meant(app, device, game, size, kind, seed):
    dice = random.Random(f"{seed} {kind} {size}")
    page = device(game, size, hasty=True, reduced_motion="reduce")
    scorer, sheet, buys = Scorer(page, kind, dice), [], []
    for number in RUNS.numbers:
        buys.append(buyer := dice.choice(FOUR))
        scorer.tap(f"Buy for {buyer}")
        if number == 3:
            scorer.press(
                f"Undo {buyer}’s buy",
                "Undo round 2",
                "Redo round 2",
                f"Redo {buyer}’s buy",
                at_least=NEW_SCREEN_MS,
            )
        out = dice.choice(FOUR)
        sheet.append(meant := {name: any_hand(dice) for name in FOUR if name != out})
        scorer.tap(f"{out} went out")
        for index, (name, hand) in enumerate(meant.items()):
            scorer.tap(*[f"Next: {name}"] * bool(index), at_least=0)
            scorer.enter(hand, at_least=0 if index else SLIDE_MS)
        scorer.tap("Save round", at_least=0)

    name = dice.choice(list(sheet[1]))
    scorer.tap(link(page, "See the sheet"), f"{name}, round 2: {worth(sheet[1][name])}")
    sheet[1][name] = [46]
    scorer.enter([46], at_least=SLIDE_MS)
    scorer.tap("Save round", at_least=0)
    expect(page.get_by_role("table", name="Score sheet")).to_be_visible()
    expect_sent(page)

    stored = get_game("g").game
    assert [[cell.points for cell in row.values()] for row in stored.rows] == [
        [worth(hands.get(name, [])) for name in FOUR] for hands in sheet
    ]
    assert [stored.buys(seat) for seat in stored.table.order] == [buys.count(name) for name in FOUR]
    assert len(stored.done) == 15
