"""The rule card's sentences. Each number in them comes from the rules that do the scoring."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from ..rummy.contracts import SET_SIZE
from ..rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ..rummy.telling import pack_to_fetch
from ..rummy.values import counted_hand, value_groups
from ..rummy.words import capital, count, listing, money, plural

_ACES = {
    "low": "In a {}, aces are low only.",
    "high": "In a {}, aces are high only.",
    "high or low": "In a {}, an ace is high or low, but never both (no K-A-2).",
}


class Section(NamedTuple):
    heading: str
    text: Markup
    steps: tuple[Markup, ...] = ()


@dataclass(frozen=True)
class RuleCard:
    rules: Rules
    goal: Markup
    asides: list[str]
    """What is special about each round."""
    sections: list[Section]
    values: Markup
    buying: Markup


def _say(pattern: str, *values: object) -> Markup:
    """Our pattern may hold markup; the values, which may be the family's, never do."""
    return Markup(pattern).format(*values)


def _join(*sentences: str) -> Markup:
    return Markup(" ").join(filter(None, sentences))


def rule_card(rules: Rules, players: int | None = None) -> RuleCard:
    """With `players`, the card is for one game, whose choices have been made."""
    sections = [
        Section("Before each round", _join(_pack(rules, players), _deal(rules))),
        Section("Your turn", Markup(), tuple(_turn(rules))),
        Section(_buying_heading(rules), _join(*_buying(rules))),
        *(Section(paragraph.heading, _join(paragraph.text)) for paragraph in rules.paragraphs),
        Section("Going out", _join(*_going_out(rules))),
        Section("Counting", _join(*_counting(rules))),
        Section("Bonuses and penalties", _join(*_bonuses(rules))),
        Section("The pot" if players else "The pot, if you like", _join(*_pot(rules))),
        Section("Who wins", _join(*_winning(rules))),
    ]
    asides = [" ".join(_aside(rules, number)) for number in rules.numbers]
    filled = [section for section in sections if section.text or section.steps]
    return RuleCard(
        rules, _goal(rules), asides, filled, _values(rules.values), _join(*_buying(rules, brief=True))
    )


def _goal(rules: Rules) -> Markup:
    words = rules.words
    return _join(
        _say(
            "Get rid of your cards: any that you still hold count against you, and the lowest total wins. "
            "A <b>{}</b> is {} or more cards of one rank. A <b>{}</b> is {} or more in a row in one suit. "
            "Either is a <b>meld</b>, and each round’s <b>contract</b> is the melds that you must collect.",
            *(words.set, SET_SIZE, words.run, rules.shortest_run),
        ),
        _say(_ACES[rules.aces], words.run),
        _say("<b>Wild</b> cards stand for any card: {}.", rules.wilds) if rules.wilds else "Nothing is wild.",
    )


def _aside(rules: Rules, number: int) -> Iterator[str]:
    round = rules.rounds[number - 1]
    if rules.deal_in(number) != rules.deal:
        yield f"Deal {rules.deal_in(number)}."
    if round.buys is not None and rules.has_buys:
        buy = rules.words.buy
        yield f"Up to {count(round.buys, buy)}." if round.buys else f"No {plural(buy)}."
    if round.note:
        yield round.note


def _pack(rules: Rules, players: int | None) -> str:
    if players:
        return _say("For {}, use <b>{}</b>.", count(players, "player"), pack_to_fetch(rules, players))
    bands = [
        (decks, list(sizes)) for decks, sizes in groupby(range(FEWEST_PLAYERS, MOST_PLAYERS + 1), rules.decks)
    ]
    said = []
    for index, (decks, sizes) in enumerate(bands):
        span = str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]}–{sizes[-1]}"
        said.append(f"{decks} for {span}" if index else f"{count(decks, 'deck')} for {span} players")
    if rules.pack.jokers_one_fewer_than_players:
        jokers = "Add jokers: one fewer than there are players."
    else:
        jokers = (
            f"Keep {count(n, 'joker')} in each deck." if (n := rules.pack.jokers_per_deck) else "No jokers."
        )
    return f"Use {', '.join(said)}. {jokers}"


def _deal(rules: Rules) -> Markup:
    varies = any(rules.deal_in(number) != rules.deal for number in rules.numbers)
    return _say(
        "Deal <b>{}</b> each{} and turn one card up to start the <b>discards</b>; the rest is the <b>deck</b>. "
        "The player on the dealer’s {} starts. Play and the deal pass {}.",
        rules.deal,
        ", or as the round says," if varies else "",
        "left" if rules.direction == "clockwise" else "right",
        rules.direction,
    )


def _turn(rules: Rules) -> Iterator[Markup]:
    yield _join(
        "Take the top card of the deck or the discards. (Deck empty? Shuffle all discards but the top one.)"
    )
    yield _join(
        _say("With the whole contract, you may lay it face up, all at once: you are <b>down</b>."),
        rules.text.laying_down,
    )
    if rules.text.adding:
        yield _join(rules.text.adding)
    yield _join("Discard one card, face up.")


def _buying_heading(rules: Rules) -> str:
    return "Buying" if rules.words.buy == "buy" else f"Out of turn: “{capital(rules.words.buy)}”"


def _buying(rules: Rules, brief: bool = False) -> Iterator[str]:
    buys, word = rules.buys, rules.words.buy
    if not rules.has_buys:
        yield "Nobody may take a discard out of turn."
        return
    extra = f", with {count(buys.penalty_cards, 'penalty card')} from the deck" if buys.penalty_cards else ""
    yield _say("A <b>{}</b> is taking the top discard out of turn{}.", word, extra)
    if not brief:
        yield rules.text.buying
    unless = (
        ", unless the round says otherwise" if any(round.buys is not None for round in rules.rounds) else ""
    )
    if buys.limit is None:
        yield f"There is no limit{unless}."
    elif buys.per == "game":
        yield _say(
            "Each player has <b>{} for the whole game</b>{}.",
            buys.limit,
            unless and ", within each round’s own limit",
        )
    else:
        yield _say("Each player has <b>{} a round</b>{}.", buys.limit, unless)
    if buys.cost and rules.pot:
        yield f"Each costs {money(buys.cost)}, into the pot."
    if not brief:
        yield from _hand_sizes(rules)


def _hand_sizes(rules: Rules) -> Iterator[str]:
    shapes = {(rules.deal_in(number), rules.buy_limit(number)) for number in rules.numbers}
    (deal, limit), *others = shapes
    if not others and limit and limit <= 3:
        sizes = (deal + bought * (1 + rules.buys.penalty_cards) for bought in range(limit + 1))
        yield f"So a hand is {listing(sizes, 'or')} cards, never more between turns."
    elif short := [
        n
        for n, c in enumerate(rules.contracts, 1)
        if c.cards_needed > rules.deal_in(n) and rules.most_buys(n) != 0
    ]:
        needs = f"round {short[0]}, whose {rules.contracts[short[0] - 1].cards_needed} cards are"
        yield f"It matters most in {needs if len(short) == 1 else f'rounds {listing(short)}, which need'} more than the deal."


def _going_out(rules: Rules) -> Iterator[str]:
    yield _say("Get rid of every card and you have <b>gone out</b>: the round ends and you score 0.")
    yield rules.text.going_out
    yield "Everyone moves on to the next contract, down or not."


def _values(values: dict[str, int]) -> Markup:
    return Markup(" · ").join(_say("<span>{} <b>{}</b></span>", *group) for group in value_groups(values))


def _counting(rules: Rules) -> Iterator[str]:
    cards, total = counted_hand(rules.values)
    yield _say("The others add up their hands: {}.", _values(rules.values))
    yield f"So {', '.join(cards)} is {total}."
    for name, changes in rules.countings.items():
        changed = [
            group for group in value_groups(rules.values | changes) if group not in value_groups(rules.values)
        ]
        if changed:
            said = listing(
                f"{cards} {'count' if ' ' in cards else 'counts'} {worth}" for cards, worth in changed
            )
            yield _say("With <b>{} counting</b>, {}.", name, said)


def _bonuses(rules: Rules) -> Iterator[str]:
    for bonus in rules.bonuses:
        if bonus.points:
            effect = f"{count(abs(bonus.points), 'point')} {'off' if bonus.points < 0 else 'on'}"
        else:
            effect = f"the other hands count {'double' if bonus.others_times == 2 else f'{bonus.others_times} times'}"
        yield _join(_say("<b>{}</b>: {}.", bonus.name, effect), bonus.note)


def _pot(rules: Rules) -> Iterator[str]:
    if rules.pot:
        yield _say("Everyone puts in <b>{}</b>.", money(rules.pot.ante))
        if rules.pot.go_out:
            yield _say("Going out takes <b>{}</b>, while the pot lasts.", money(rules.pot.go_out))
        yield "The winner takes the rest."


def _winning(rules: Rules) -> Iterator[str]:
    yield f"The lowest total after {count(len(rules.rounds), 'round')}. Ties are shared."
    if stops := [number for number, round in enumerate(rules.rounds[:-1], 1) if round.may_stop]:
        yield f"A short game may end after round {listing(stops, 'or')}."
    yield "Best with 3 or more players."
