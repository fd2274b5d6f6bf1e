"""Pictures of cards that show what a rule set allows, worked out from its rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..rummy.contracts import RANKS, SET_SIZE, SUITS, Card, Contract
from ..rummy.rules import Rules
from ..rummy.values import JOKER, cards_mentioned, cards_named, counted_hand
from ..rummy.words import capital, count, fold
from .sentences import article

YES, NO = "Yes", "No"
FACE_DOWN = Card("", "")
_EASIEST_FIRST = ("7", "9", "K", "5", "Q", "8", "4", "J", "6", "10", "3", "2", "A")


class Pile(NamedTuple):
    cards: Sequence[Card]
    """A joker, or a card of the family's own, has no suit."""
    caption: str = ""


class Example(NamedTuple):
    mark: str
    """Yes, No, the number of a step, or nothing."""
    piles: Sequence[Pile]
    reason: str


Examples = Iterator[Example]


def _plain_ranks(rules: Rules) -> list[str]:
    wild = cards_mentioned(rules.wilds)
    return sorted(_EASIEST_FIRST, key=lambda rank: rank in wild)


def _plain_run(rules: Rules) -> list[Card]:
    """Return a run of the shortest length, with no ace and as few wild cards as can be."""
    size = rules.shortest_run
    rows = (RANKS[start : start + size] for start in (*range(2, len(RANKS) - size + 1), 1))
    wild = cards_mentioned(rules.wilds)
    return _in_suit(min(rows, key=lambda ranks: len(wild.intersection(ranks))), "hearts")


def _in_suit(ranks: Iterable[str], suit: str) -> list[Card]:
    return [Card(rank, suit) for rank in ranks]


def _set_of(rank: str) -> list[Card]:
    return [Card(rank, suit) for suit in SUITS[:SET_SIZE]]


def _natural(rules: Rules, examples: Iterable[Example]) -> Examples:
    """Leave out any No that holds a wild card, since that card might put it right."""
    wild = cards_mentioned(rules.wilds)
    for example in examples:
        if example.mark != NO or wild.isdisjoint(card.rank for pile in example.piles for card in pile.cards):
            yield example


def of_contract(contract: Contract) -> Examples:
    if melds := contract.example:
        *whole, last = melds
        yield Example(YES, [Pile(meld) for meld in melds], "You may lay this down.")
        yield Example(NO, [Pile(meld) for meld in (*whole, last[:-1])], "One card short.")


def of_melds(rules: Rules) -> Examples:
    a_set, a_run = (f"{article(word)} {word}" for word in (rules.words.set, rules.words.run))
    rank, other, *_ = _plain_ranks(rules)
    cards, run = _set_of(rank), _plain_run(rules)
    mixed = [*run[:-1], run[-1]._replace(suit="spades")]
    shown = [
        Example(YES, [Pile(cards)], f"{capital(a_set)}."),
        Example(NO, [Pile([*cards[:-1], cards[-1]._replace(rank=other)])], "Not all of a kind."),
        Example(YES, [Pile(run)], f"{capital(a_run)}."),
    ]
    if "run" not in rules.instead:  # A family that defines a run for itself may allow these.
        shown.append(Example(NO, [Pile(mixed)], "Not all one suit."))
        shown.append(Example(NO, [Pile(run[:-1])], f"{capital(a_run)} needs {len(run)}."))
    if "A" not in cards_mentioned(rules.wilds):
        shown += _of_aces(rules)
    return _natural(rules, shown)


def _of_aces(rules: Rules) -> Examples:
    size = rules.shortest_run
    low = [Pile(_in_suit(RANKS[:size], "clubs"))]
    high = [Pile(_in_suit((*RANKS[1 - size :], "A"), "diamonds"))]
    corner = [Pile(_in_suit((*RANKS[2 - size :], "A", "2"), "spades"))]
    yield Example(NO, low, "No low aces.") if rules.aces == "high" else Example(YES, low, "A low ace.")
    yield Example(NO, high, "No high aces.") if rules.aces == "low" else Example(YES, high, "A high ace.")
    if rules.aces == "round the corner":
        yield Example(YES, corner, "Round the corner.")
    elif rules.aces == "high or low":
        yield Example(NO, corner, "Never round the corner.")


def of_wilds(rules: Rules) -> Examples:
    """Draw a wild card at work, but only if every word about the wild cards is understood."""
    if not (wilds := cards_named(rules.wilds)):
        return
    wild = Card(JOKER, "") if JOKER in wilds else Card(wilds[0], "clubs")
    first, missing, *rest = _plain_run(rules)
    if cards_mentioned(rules.wilds).isdisjoint(card.rank for card in (first, missing, *rest)):
        yield Example(YES, [Pile([first, wild, *rest])], f"It stands for the {missing.rank} of hearts.")
        if "run" not in rules.instead:
            mixed = [first._replace(suit="spades"), wild, *rest]
            yield Example(NO, [Pile(mixed)], "The other cards must still be one suit.")


def of_steps(rules: Rules, steps: Sequence[str]) -> Examples:
    """Yield a picture for each step of a turn: drawing, laying down, adding if there is any, discarding."""
    rank, drawn, spare, *_ = _plain_ranks(rules)
    pictures = [
        [Pile([FACE_DOWN], "deck"), Pile([Card(drawn, "clubs")], "discards")],
        [Pile(meld) for meld in rules.contracts[0].example],
        [Pile(_set_of(rank)), Pile([Card(rank, "diamonds")], "yours")],
        [Pile([Card(spare, "spades")], "discard")],
    ]
    if not rules.text.adding:
        del pictures[2]
    for number, (piles, step) in enumerate(zip(pictures, steps, strict=True), 1):
        yield Example(str(number), piles, step)


def of_buying(rules: Rules) -> Examples:
    if not rules.has_buys:
        return
    extra, held = rules.buys.penalty_cards, rules.deal_in(1)
    bought = [Pile([Card("9", "clubs")], "top discard")]
    if extra:
        bought.append(Pile([FACE_DOWN] * extra, "from the deck"))
    yield Example(YES, bought, f"You held {count(held, 'card')}. Now you hold {held + 1 + extra}.")
    limits = {rules.most_buys(number) for number in rules.numbers}
    if len(limits) == 1 and (limit := rules.buys.limit) and limits == {limit}:
        yield Example(
            NO, bought, f"Not if you have had {count(limit, rules.words.buy)} this {rules.buys.per}."
        )
    elif "buy" not in rules.instead:
        buried = [Pile([Card("4", "diamonds"), Card("9", "clubs")], "discards")]
        yield Example(NO, buried, "Not the 4: it has been covered.")


def of_going_out(rules: Rules) -> Examples:
    """Yield pictures of going out. A ban on a last discard is drawn only with Runs and Sets' own words."""
    rank, other, *_ = _plain_ranks(rules)
    last, said = Pile([Card(other, "clubs")], "your last card"), fold(rules.text.going_out)
    fitting = [Pile(_set_of(rank), "on the table"), Pile([Card(rank, "diamonds")], last.caption)]
    if "never go out with a discard" in said:
        yield Example(YES, fitting, "Add your last card, and you are out!")
        yield Example(NO, [last], "You may not discard your last card.")
    elif "out" not in rules.instead:
        yield Example(YES, [Pile([], "your hand")], "No cards left. You are out!")
        yield Example(NO, [Pile(last.cards, "your hand")], "You still hold a card.")


def of_paragraph(rules: Rules, text: str) -> Examples:
    """Yield pictures of play cards, for a paragraph that has Runs and Sets' own words about them."""
    if "nobody may discard it while it fits" in fold(text):
        rank, other, *_ = _plain_ranks(rules)
        table = Pile(_set_of(rank), "on the table")
        loose, fitting = Pile([Card(other, "clubs")], "yours"), Pile([Card(rank, "diamonds")], "yours")
        yield Example(YES, [table, loose], f"You may discard your {other}.")
        yield Example(NO, [table, fitting], f"You may not discard your {rank}: it fits.")


def of_counting(rules: Rules) -> Examples:
    keys, total = counted_hand(rules.values)
    hand = [
        Pile([Card(key, suit if key in RANKS else "")], str(rules.values[key]))
        for key, suit in zip(keys, SUITS, strict=True)
    ]
    yield Example("", hand, total)
