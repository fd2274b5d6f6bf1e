"""The games that come with Scorekeeper, against their published rules."""

import re

import pytest
from helpers import score, stored_game

from scorekeeper.rummy import Refused
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.limits import cautions
from scorekeeper.rummy.rules_file import preset, preset_ids
from scorekeeper.store.play import make_move
from scorekeeper.store.saved import get_game

CLASSIC = "S3S3 S3R4 R4R4 S3S3S3 S3S3R4 S3R4R4 R4R4R4"
TEN = "S3S3 S3R4 R4R4 S3S3S3 S3R7 S3S3R5 R4R4R4 S3R10 S3S3S3R5 R5R5R5"
KALOOKI = "S3S3S3 S3S3R4 S3R4R4 R4R4R4 S3S3S3S3 S3S3S3R4 S3S3R4R4 S3R4R4R4 R4R4R4R4"
# Contracts, deals, buys a round, penalty cards, and what an ace, 2, 8, king and joker come to.
PUBLISHED = {
    "contract-rummy": (CLASSIC, [10] * 3 + [12] * 4, None, 1, 50),
    "liverpool": (CLASSIC, [10] * 3 + [12] * 4, None, 1, 50),
    "shanghai": (CLASSIC, [11] * 7, 2, 2, 95),
    "shanghai-ten": (TEN, [11] * 10, 2, 2, 95),
    "carioca": (CLASSIC, [11] * 6 + [12], 0, 1, 90),
    "kalooki": (KALOOKI, [9, 10, 11, 12, 12, 13, 14, 15, 16], 3, 1, 85),
    "telefunken": ("S3 S3S3 S4 S4S4 S5 S5S5 S3R7", [11] * 7, None, 1, 46),
}
published = pytest.mark.parametrize("name", PUBLISHED)


def test_the_family_games_come_first():
    assert preset_ids() == ("runs-and-sets", "may-i", *PUBLISHED)


@published
def test_contracts_deals_buys_and_a_counted_hand(name):
    rules = preset(name)
    contracts = ["".join(f"{kind[0].upper()}{size}" for kind, size in each.melds) for each in rules.contracts]
    hand = rules.count(["Black A" if name == "kalooki" else "A", "2", "8", "K", "Joker"])
    deals = [rules.deal_in(number) for number in rules.numbers]
    assert (" ".join(contracts), deals, rules.buy_limit(1), rules.buys.penalty_cards, hand) == PUBLISHED[name]
    assert rules.source
    assert list(cautions(rules)) == []


@published
def test_a_whole_game(app, name):
    rounds = len(preset(name).rounds)
    game = get_game(stored_game(["Ann", "Bob", "Cy"], [[0, 10, 25]] * rounds, preset(name).for_game())).game
    assert game.totals == {1: 0, 2: 10 * rounds, 3: 25 * rounds}
    assert game.winners == [1]
    assert game.table.rounds[1].dealer == (3 if name in ("carioca", "telefunken") else 2)


@pytest.mark.parametrize(
    ("name", "bonuses", "totals"),
    [
        ("liverpool", {"Exact cut": 2}, [0, -40, 25]),
        ("telefunken", {"Exact cut": 1}, [-25, 10, 25]),
        ("kalooki", {"Down and out": 1, "Call too many": 2, "False contract": 3}, [0, 70, 100]),
    ],
)
def test_bonuses(app, name, bonuses, totals):
    game = stored_game(["Ann", "Bob", "Cy"], rules=preset(name).for_game())
    saved = make_move(game, score(1, [0, 10, 25]).model_copy(update={"bonuses": bonuses}))
    assert list(saved.game.totals.values()) == totals


def test_telefunkens_seven_buys_last_the_whole_game(app):
    game = stored_game(["Ann", "Bob"], rules=preset("telefunken").for_game())
    for _ in range(7):
        make_move(game, m.Buy(round=1, seat=1))
    make_move(game, score(1, [0, 10]))
    with pytest.raises(Refused, match="Ann"):
        make_move(game, m.Buy(round=2, seat=1))


def test_kalooki_has_red_and_black_aces_and_no_other():
    assert {key: n for key, n in preset("kalooki").values.items() if "A" in key} == {
        "Black A": 15,
        "Red A": 1,
    }


@pytest.mark.parametrize("name", preset_ids())
def test_free_text_holds_no_figure_that_a_copy_could_contradict(name):
    rules = preset(name)
    notes = [each.note for each in (*rules.rounds, *rules.bonuses)]
    texts = [*notes, *dict(rules.text).values(), *(paragraph.text for paragraph in rules.paragraphs)]
    assert not re.search(r"\d|double|fourth|seven", " ".join(texts))
