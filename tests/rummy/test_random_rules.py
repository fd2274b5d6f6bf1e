"""What must hold for any rules that a family might make."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st
from random_rules import rule_sets, some

from scorekeeper.rummy import moves as m
from scorekeeper.rummy.check import check
from scorekeeper.rummy.contracts import RANKS
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.rules_file import read_rules, write_rules
from scorekeeper.rummy.table import Seating
from scorekeeper.rummy.values import spell_out, value_groups


@some
@given(rule_sets)
def test_a_download_uploads_as_the_same_rules(rules):
    assert read_rules(write_rules(rules).encode()) == rules


@some
@given(rule_sets)
def test_the_values_in_few_words_are_the_values(rules):
    said = {}
    for cards, worth in value_groups(rules.values):
        said |= {key: int(key if worth == "their number" else worth) for key in spell_out({cards: 0})}
    assert said == rules.values


@some
@given(rule_sets)
def test_example_cards_make_the_contract_from_two_decks(rules):
    for contract in rules.contracts:
        for (kind, size), cards in zip(contract.melds, contract.example, strict=True):
            ranks, start = tuple(card.rank for card in cards), RANKS.index(cards[0].rank)
            assert ranks == (RANKS[start : start + size] if kind == "run" else (ranks[0],) * size)
            assert kind == "set" or len({card.suit for card in cards}) == 1
        assert max(Counter(card for cards in contract.example for card in cards).values(), default=0) <= 2


@some
@given(rule_sets, st.integers(2, 6), st.randoms(use_true_random=True))
def test_a_whole_game_adds_up_and_loses_no_money(rules, players, random):
    rules, seats = rules.for_game(pot=rules.pot), range(1, players + 1)
    seating, names, moves, totals = Seating(seats=seats, dealer=1), {s: str(s) for s in seats}, [], Counter()

    def play(move):
        check(replay(rules, seating, moves), move, names)
        moves.append(move)

    for number in rules.numbers:
        buyer, out = random.choice(seats), random.choice(seats)
        if replay(rules, seating, moves).buys_left(buyer, number) != 0:
            play(m.Buy(round=number, seat=buyer))
        hands = {seat: (random.choice(list(rules.values)),) for seat in seats if seat != out}
        bonus = random.choice([None, *rules.bonuses])
        play(m.Score(round=number, out=out, hands=hands, bonuses={bonus.name: out} if bonus else {}))
        totals.update(
            {s: rules.values[card] * (bonus.others_times if bonus else 1) for s, (card,) in hands.items()}
        )
        totals[out] += rules.out_points_in(number) + (bonus.points if bonus else 0)
    game = replay(rules, seating, moves)
    assert game.totals == {seat: totals[seat] for seat in seats}
    assert game.winners
    assert not rules.pot or (game.money.pot >= 0 and sum(game.money.net.values()) == 0)
