"""Every Yes and No, held to a judge of sets and runs that shares nothing with the pictures."""

from itertools import permutations

from hypothesis import given, settings
from random_rules import WILDS, rule_sets

from scorekeeper.rulebook import examples
from scorekeeper.rulebook.topics import topics

LADDER = "2 3 4 5 6 7 8 9 10 J Q K"
ROWS = {
    "low": f"A {LADDER}",
    "high": f"{LADDER} A",
    "high or low": f"A {LADDER} A",
    "round the corner": f"A {LADDER} A {LADDER}",
}


def tame(cards, rules):
    return [card for card in cards if card.rank not in WILDS.get(rules.wilds, ())]


def is_set(cards, rules):
    return len({card.rank for card in tame(cards, rules)}) <= 1


def is_run(cards, rules):
    row, natural = ROWS[rules.aces].split(), tame(cards, rules)
    ranks = [card.rank for card in natural]
    stretches = [row[start : start + len(cards)] for start in range(len(row) - len(cards) + 1)]
    one_suit, distinct = len({card.suit for card in natural}) <= 1, len(set(ranks)) == len(ranks)
    return one_suit and distinct and any(set(ranks) <= set(stretch) for stretch in stretches)


def is_meld(cards, rules):
    a_set = len(cards) >= 3 and is_set(cards, rules)
    return a_set or (len(cards) >= rules.shortest_run and is_run(cards, rules))


def makes(piles, contract, rules):
    judges = {"set": is_set, "run": is_run}
    return any(
        all(
            len(pile.cards) == size and judges[kind](pile.cards, rules)
            for pile, (kind, size) in zip(order, contract.melds, strict=True)
        )
        for order in permutations(piles)
    )


def check_sets_and_runs(rules):
    shown = [*examples.of_melds(rules), *examples.of_wilds(rules)]
    assert {example.mark for example in shown} == {"Yes", "No"}
    for mark, (pile,), reason in shown:
        assert is_meld(pile.cards, rules) == (mark == "Yes"), (pile.cards, reason)
    for contract in set(rules.contracts):
        for mark, piles, _ in examples.of_contract(contract):
            assert makes(piles, contract, rules) == (mark == "Yes")


def check_what_fits_is_bought_and_is_counted(rules):
    for mark, (laid, discard), _ in examples.of_paragraph(rules, "Nobody may discard it while it fits."):
        assert is_meld([*laid.cards, *discard.cards], rules) == (mark == "No")
    shown = {key: topic.examples for key, topic in topics(rules).items()}
    assert bool(shown["Buying"]) == rules.has_buys
    for _, piles, reason in shown["Buying"][:1]:
        taken = sum(len(pile.cards) for pile in piles)
        assert taken == 1 + rules.buys.penalty_cards
        assert reason.endswith(f"hold {rules.deal_in(1) + taken}.")
    assert [pile.cards for pile in shown["Your turn"][1].piles] == rules.contracts[0].example
    ((_, hand, total),) = shown["Counting"]
    assert total.endswith(f"= {rules.count(pile.cards[0].rank for pile in hand)}")


@settings(max_examples=100)
@given(rule_sets)
def test_every_picture_follows_the_rules(rules):
    """One test does both, since making the rules takes most of the time."""
    check_sets_and_runs(rules)
    check_what_fits_is_bought_and_is_counted(rules)
