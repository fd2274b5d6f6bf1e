"""Any rules that a family might make, for property tests."""

from typing import get_args

from hypothesis import settings
from hypothesis import strategies as st

from scorekeeper.rummy.contracts import RANKS
from scorekeeper.rummy.rules import Aces, FixedSentence
from scorekeeper.rummy.rules_file import make_rules

some = settings(max_examples=40)
WILDS = {
    "jokers": {"Joker"},
    "jokers and twos": {"Joker", "2"},
    "aces": {"A"},
    "7s & 9s": {"7", "9"},
    "red threes": {"3"},
    "one-eyed jacks": {"J"},
}
"""What a family might type for its wild cards, and the ranks that could be meant."""
numbers, one_of = st.integers, st.sampled_from
texts = st.text('abé Ж<>&"\\{}', max_size=12).map(lambda text: f"<x{text}")
melds = st.builds("{} {}".format, numbers(1, 2), one_of(["sets", "runs", "sets of 4", "runs of 7"]))
contracts = st.lists(melds, min_size=1, max_size=2).map(" and ".join) | texts


def table(needed=(), **optional):
    return st.fixed_dictionaries(dict(needed), optional=optional)


def points_for(*keys):
    return st.dictionaries(one_of(keys), numbers(0, 50), max_size=6)


rounds = table(
    {"contract": contracts},
    deal=numbers(1, 30),
    buys=numbers(0, 12),
    out_points=numbers(-50, 10),
    may_stop=st.booleans(),
    note=texts,
)
effects = table({"points": numbers(-99, 99).filter(bool)}, several=st.booleans()) | table(
    {"others_times": numbers(2, 4)}
)
rule_sets = table(
    {"name": texts, "deal": numbers(1, 30), "rounds": st.lists(rounds, min_size=1, max_size=30)},
    values=points_for(*RANKS, "3-9", "Joker", "Red A", "Black A", "Dead 2"),
    countings=st.dictionaries(one_of(["simple", "Nan’s"]), points_for(*RANKS[1:], "2-9")),
    buys=table(
        limit=numbers(0, 25), per=one_of(["round", "game"]), penalty_cards=numbers(0, 5), cost=numbers(0, 9)
    ),
    pot=table(ante=numbers(0, 200), go_out=numbers(0, 50)),
    bonuses=st.lists(effects, max_size=3).map(
        lambda all: [{"name": f"B{n}"} | each for n, each in enumerate(all)]
    ),
    pack=table(
        decks=numbers(1, 4),
        extra_deck_from=st.lists(numbers(3, 12), max_size=3),
        jokers_per_deck=numbers(0, 4),
    ),
    direction=one_of(["clockwise", "counter-clockwise"]),
    out_points=numbers(-50, 10),
    shortest_run=numbers(3, 7),
    aces=one_of(get_args(Aces)),
    wilds=texts | one_of(list(WILDS)),
    instead=st.dictionaries(one_of(get_args(FixedSentence)), texts, max_size=3),
    words=table(set=one_of(["book", "prial"]), run=one_of(["ladder", "four"]), buy=one_of(["call", "May I"])),
    paragraphs=st.lists(table({"heading": texts, "text": texts}), max_size=2),
).map(make_rules)
