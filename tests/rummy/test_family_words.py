"""Cards and contracts, as different families write them."""

import pytest
from helpers import CASES

from scorekeeper.rummy import Refused
from scorekeeper.rummy.contracts import RANKS, read_contract
from scorekeeper.rummy.rules_file import read_rules
from scorekeeper.rummy.values import read_changes, spell_out
from scorekeeper.rummy.words import plural

NAMES = {
    "2": "Two|twos|Deuces|2's|2’s|2s|The Deuce|2s (wild)|all twos",
    "6": "Sixes|6's",
    "A": "Aces|A's|1|any ace",
    "Joker": "JOKERS|joker cards|Jokers (wild)",
    "J Q K": "Face cards|facecards|face-cards|pictures|Picture cards|court cards|Royals|JQK|K-Q-J|J/Q/K"
    "|Jacks, Queens, and Kings|Jack thru King|Face cards (J, Q, K)|knave, queen or king",
    "A 2": "Aces & 2's|aces and deuces|A+2",
    "2 Joker": "2s and Jokers|Jokers/Deuces|Jokers, 2s",
    "3 4 5 6 7 8 9": "Three through Nine|3s to 9s|3 – 9|3..9|from three up to nine|cards 3-9|treys-nines"
    "|Number cards (3-9)|number cards 3 to 9|3-5, 6-9",
    "A 2 3 4 5 6 7 8 9": "1-9|Ace to nine|one through 9",
    "10 J Q K": "10s and face cards|10-K|10-J-Q-K|Tens, pictures|face cards & 10's",
    "2 3 4 5 6 7 8 9 10": "Number cards|numbers|pip cards",
    "Q K A": "Queen to Ace",
}


@pytest.mark.parametrize("cards", NAMES)
def test_the_usual_names_for_cards(cards):
    for name in NAMES[cards].split("|"):
        assert spell_out({name: 7}) == dict.fromkeys(cards.split(), 7), name


@pytest.mark.parametrize(
    "name", ["Red A", "Dead 2", "Wild 2", "Joker 2", "Q spades", "One-eyed J", "JK", "Cards"]
)
def test_any_other_name_is_a_key_of_its_own(name):
    assert spell_out({name: 7}) == {name: 7}


def test_the_narrower_name_wins_in_either_order():
    written = {"All other cards": 1, "1-9": 5, "Aces & 2's": 20, "pictures": 10, "Queens": 13, "2": 25}
    for each in (written, dict(reversed(written.items()))):
        assert [spell_out(each)[rank] for rank in RANKS] == [20, 25, *[5] * 7, 1, 10, 13, 10]


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ({"2": 2, "Deuces": 25}, "2 is given a value twice, as “2” and as “Deuces”"),
        ({"numbers": 5, "10-K": 10}, "gives 10 a second value"),
        ({"J": 10, "Q": 10, "K": 10, "pictures": 15}, "“pictures” would count for nothing"),
        ({"2 to Joker": 5}, "not a range"),
    ],
)
def test_values_that_could_be_read_two_ways_are_refused(written, said):
    with pytest.raises(Refused, match=said):
        spell_out(written)


@pytest.mark.parametrize(("down", "up"), [("9-1", "1-9"), ("King to 10", "10-K"), ("9 through 3", "3-9")])
def test_a_range_may_run_from_high_to_low(down, up):
    assert spell_out({down: 5}) == spell_out({up: 5})


def test_another_way_to_count_takes_the_same_words():
    assert read_changes("Deuces are worth 20 points each.\nface cards: 5") == {
        "2": 20,
        "J": 5,
        "Q": 5,
        "K": 5,
    }


@pytest.mark.parametrize(
    ("file", "values"),
    [
        ("card-words", [20, 25, *[5] * 7, 10, 15, 15, 15, 50]),
        ("card-words-short", [20, 20, *range(3, 11), 15, 15, 15]),
    ],
)
def test_files_with_cards_in_words(file, values):
    read = read_rules((CASES / f"{file}.toml").read_bytes()).values
    assert read == dict(zip([*RANKS, "Joker"], values, strict=False))


def test_a_file_with_contracts_in_words():
    contracts = read_rules((CASES / "contract-words.toml").read_bytes()).contracts
    assert [each.words for each in contracts] == ["2 sets", "1 set, 1 run", "1 set of 4, 1 run of 5"]
    assert all(each.example for each in contracts)


@pytest.mark.parametrize(
    ("read", "spellings"),
    [
        ("1 set", "Three of a Kind|3 of a kind|a three-of-a-kind|3OAK|3 cards of the same rank"),
        (
            "2 sets",
            "2 3-of-a-kinds|two threes of a kind|2 x 3 of a kind|2x3 of a kind|2 sets of three of a kind",
        ),
        ("1 set of 4, 2 runs", "2 runs + 4 of a kind|four of a kind, two four in a rows"),
    ],
)
def test_three_of_a_kind_and_its_spellings(read, spellings):
    assert {read_contract(each).words for each in spellings.split("|")} == {read}


def test_plurals_of_the_familys_words():
    said = [plural(word) for word in ("penny", "buy", "bunch", "pass", "dibs", "May I")]
    assert said == ["pennies", "buys", "bunches", "passes", "dibs", "May I’s"]
    assert read_contract("2 pennys", "penny").words == "2 pennies"
