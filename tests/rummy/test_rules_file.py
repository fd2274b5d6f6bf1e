"""Reading what people write: contracts, card values and whole rules files."""

import codecs

import pytest
from helpers import CASES

from scorekeeper.rummy import Refused
from scorekeeper.rummy.contracts import read_contract
from scorekeeper.rummy.limits import cautions
from scorekeeper.rummy.rules_file import preset, preset_ids, read_rules, write_rules

COTTAGE = (CASES / "house-rules.toml").read_bytes()
LEAST = 'name = "Least"\ndeal = 7\nrounds = [{ contract = "2 sets" }]\n'


def least(more="", **swaps):
    text = LEAST + more
    for old, new in swaps.items():
        text = text.replace(old, new)
    return read_rules(text.encode())


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("two books and a run of 5", "2 sets, 1 run of 5"),
        ("A Run + a Set.", "1 set, 1 run"),
        ("2 sets 1 run", "2 sets, 1 run"),
        ("set, set, and run", "2 sets, 1 run"),
        ("2 sets of three", "2 sets"),
        ("a 7-card run & 2 x trios", "2 sets, 1 run of 7"),
        ("10 card straight", "1 run of 10"),
        ("1 set of 4 2 runs", "1 set of 4, 2 runs"),
        ("2 sets / 1 run of seven cards", "2 sets, 1 run of 7"),
        ("2S1R", "2 sets, 1 run"),
        ("S + R7", "1 set, 1 run of 7"),
        ("S4 2R", "1 set of 4, 2 runs"),
        ("2- 3 of a kind", "2 sets"),
        ("2-sets and 1-run of 5", "2 sets, 1 run of 5"),
    ],
)
def test_a_contract_in_ordinary_words(typed, read):
    assert read_contract(typed).words == read


@pytest.mark.parametrize(
    "typed", ["seven cards of one colour", "2 sets or 1 run", "0 sets", "99 runs", "settle", "4-run", "7s"]
)
def test_any_other_contract_stays_as_typed(typed):
    assert (read_contract(typed).words, read_contract(typed).example) == (typed, [])


def test_the_familys_own_words_are_understood_and_used():
    assert read_contract("two threes and a run", "three", "four").words == "2 threes, 1 four"


def test_the_cottage_game_means_what_it_says():
    rules = read_rules(COTTAGE)
    assert [rules.buy_limit(number) for number in rules.numbers] == [0, 2, 2, 2, 2, 3]
    assert [rules.deal_in(number) for number in rules.numbers] == [11, 11, 11, 12, 11, 12]
    assert rules.count(["A", "2", "9", "K", "Joker"]) == 104
    assert rules.for_game("simple").count(["A", "2", "9", "K", "Joker"]) == 100
    assert (rules.buys.cost, rules.pot.ante, rules.pot.go_out) == (1, 25, 5)
    assert [(bonus.points, bonus.others_times) for bonus in rules.bonuses] == [(-50, 1), (0, 2)]


def test_rules_as_families_write_them():
    dashes, otter, loop = (
        read_rules((CASES / f"{name}.toml").read_bytes())
        for name in ("contract-dashes", "backwards-range", "aces-wrap")
    )
    assert [each.words for each in dashes.contracts] == ["3 sets", "2 runs of 6", "2 sets, 1 run"]
    assert all(each.example for each in dashes.contracts)
    assert [otter.values[rank] for rank in ("8", "9", "10", "J", "Q")] == [8, 10, 10, 10, 10]
    assert loop.aces == "round the corner"


def test_a_file_saved_by_notepad_is_the_same():
    assert read_rules(codecs.BOM_UTF8 + COTTAGE.replace(b"\n", b"\r\n")) == read_rules(COTTAGE)


def test_a_file_pasted_from_an_email_is_the_same():
    assert read_rules(COTTAGE.replace(b" ", "\N{NO-BREAK SPACE}".encode())) == read_rules(COTTAGE)


@pytest.mark.parametrize("name", preset_ids())
def test_what_is_written_reads_back(name):
    assert read_rules(write_rules(preset(name)).encode()) == preset(name)


def test_cards_and_choices_may_be_spelt_as_people_do():
    rules = least(
        'direction = "Anticlockwise"\n[values]\naces = 20\n"J, Q and K" = 12\n"2 to 9" = 5\n2s = 25'
    )
    assert [rules.values[key] for key in ("A", "2", "3", "9", "10", "J", "K")] == [20, 25, 5, 5, 10, 12, 12]
    assert len(rules.values) == 13
    assert rules.direction == "counter-clockwise"


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("[buys]\nlimt = 2", "buys, limt: There is no such key. Did you mean “limit”?"),
        ("[[bonuses]]\nname = 'Cut'\npoint = 5", "bonuses, number 1, point: There is no such key"),
        ("[[bonuses]]\nname = 'Cut'", "Give either points or a multiplier"),
        ("[buys]\nper = 'hand'", 'Must be "round" or "game", not "hand"'),
        ("[buys]\nlimit = '2'", "Must be a whole number, without quotation marks"),
        ("[buys]\nlimit = true", "Must be a whole number"),
        ("[pot]\nante = 0.25", "pot, ante: Must be a whole number"),
        ("[pot]\nante = -1", "Must be from 0 to 10,000, not −1"),
        ("[instead]\ndrawn = 'Take two.'", '"drawing"'),
        ("[rulings.twice]\nanswer = 'No'\nagreed = 2026-12-24", "Give it a topic"),
        ("[rulings.empty_deck]\nanswer = 'No'\nagreed = 'Christmas'", "Must be a date"),
        ("[rulings.empty_deck]\ntxt = 'No'", "Did you mean “text”?"),
        ("[[bonuses]]\nname = 'Out'\nothers_times = 2\nseveral = true", "belongs to the one player"),
        ("[values]\n11 = 5", "“11” is not a card"),
        ("[values]\nA = 1\nace = 2", "given a value twice"),
        ("[values]\n'2-8' = 5\n'8-K' = 10", "gives 8 a second value"),
        ("[values]\nshortest_run = 3", "belongs above the first [heading]"),
        ("[countings.simple]\nJoker = 5", "“Joker” is not among the card values"),
        ("counting = 'simple'", "Did you mean “countings”?"),
        ("deal = 8", "line 4"),
        ("wilds = “jokers”", "not curly ones"),
        ("[values]\n'Queen of Spades' = 50", "no usual card, and a special card’s name can have up to 12"),
    ],
)
def test_a_mistake_is_named(more, said):
    with pytest.raises(Refused) as refusal:
        least(more + "\n")
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"", "name: This is missing"), (b"\xff\xfe", "UTF-8"), (b"#" * 100_001, "100 KB")],
    ids=["empty", "binary", "huge"],
)
def test_something_else_altogether_is_refused(data, said):
    with pytest.raises(Refused, match=said):
        read_rules(data)


def test_unwise_rules_are_allowed_with_a_warning():
    rules = least("[buys]\nlimit = 0\n[pot]\nante = 1\ngo_out = 5", sets="runs of 5")
    nobody, dry = cautions(rules)
    assert "it needs 10 cards, and a hand reaches only 8" in nobody
    assert "4 players put in 4¢" in dry
    assert list(cautions(least(sets="runs of 5"))) == []
    (free,) = cautions(least('[buys]\ncost = 5\n[words]\nbuy = "May I"'))
    assert free.startswith("May I’s cost nothing")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a" + ".a" * 12_000 + " = 1", "1,000 full stops"),
        ("".join(f"k{n} = 1\n" for n in range(9000)), "2,000 lines"),
        (
            'name = "Ours"\ndeal = 9\nrounds = [{contract = "2 sets"}]\ncountings = {'
            + ",".join(f"c{n:x}={{}}" for n in range(10_000))
            + "}",
            "up to 4 other countings, not 10,000",
        ),
    ],
    ids=["dotted keys", "lines", "countings"],
)
def test_a_small_file_that_would_be_costly_is_refused(text, said):
    with pytest.raises(Refused, match=said):
        read_rules(text.encode())
