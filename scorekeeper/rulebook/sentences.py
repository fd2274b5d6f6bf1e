"""The rule card's sentences. Each number in them comes from the rules that do the scoring."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import ceil

from markupsafe import Markup, escape

from ..rummy.contracts import SET_SIZE
from ..rummy.rules import CARD_NAMES, FEWEST_PLAYERS, MOST_PLAYERS, FixedSentence, Rules, Text
from ..rummy.telling import bonus_effect, pack_to_fetch
from ..rummy.values import cards_mentioned, cards_named, changes_in_words, counted_hand
from ..rummy.words import capital, count, listing, money, plural, signed

Sentences = Iterator[str]
_ACES = {
    "low": "low only, next to the 2",
    "high": "high only, next to the King",
    "high or low": "high or low, but never both (no K-A-2)",
    "round the corner": "high or low, and a {run} may turn the corner (K-A-2)",
}
_FIXED: dict[FixedSentence, str] = {
    "aim": "Get rid of your cards: any left count against you, and the lowest total wins.",
    "rounds": "Each round has its own <b>contract</b>: the {sets} and {runs} that you must collect.",
    "set": "{A_set} is {set_size} or more of a kind.",
    "run": "{A_run} is {run_size} or more in a row, in one suit.",
    "players": "Best with 3 or more players.",
    "turning_up": "Turn one card up to start the <b>discards</b>; the rest is the <b>deck</b>.",
    "starting": "The player on the dealer’s {side} starts.",
    "drawing": "Take one card: the top of the deck, or the top discard.",
    "empty_deck": "(Deck empty? Shuffle all discards but the top one.)",
    "going_down": "If you hold the whole contract, you may lay it face up: you are <b>down</b>.",
    "discard": "Discard one card, face up.",
    "buy": "Taking the top discard out of turn is {a_buy}{penalty}.",
    "out": "Get rid of every card and you have <b>gone out</b>: the round ends{and_score}.",
    "moving_on": "Everyone moves on to the next round, down or not.",
    "adding_up": "Whoever did not go out adds up the cards left in their hand.",
    "pot": "The winner takes the rest.",
    "ties": "Ties are shared.",
}


def _say(pattern: str, *values: object) -> Markup:
    """Fill in a pattern that may hold markup. The values are escaped, since they may be the family's."""
    return Markup(pattern).format(*values)


def join(*sentences: str) -> Markup:
    return Markup(" ").join(filter(None, sentences))


def plain(sentences: Iterable[str]) -> list[str]:
    """Return the sentences that say anything, without their markup."""
    return [escape(sentence).striptags() for sentence in sentences if sentence]


def article(word: str) -> str:
    return "an" if word[0].lower() in "aeio" else "a"


def _term(word: str, first: bool = False) -> Markup:
    return _say("{} <b>{}</b>", capital(article(word)) if first else article(word), word)


def fixed(rules: Rules, name: FixedSentence) -> str:
    """Return one of the fixed sentences, or what the house rules say instead."""
    words, extra = rules.words, rules.buys.penalty_cards
    blanks = {
        "sets": plural(words.set),
        "runs": plural(words.run),
        "A_set": _term(words.set, first=True),
        "A_run": _term(words.run, first=True),
        "a_buy": _term(words.buy),
        "set_size": SET_SIZE,
        "run_size": rules.shortest_run,
        "side": "left" if rules.direction == "clockwise" else "right",
        "penalty": f", and brings {count(extra, 'penalty card')} from the deck" if extra else "",
        "and_score": "" if rules.has_out_points else " and you score 0",
    }
    return rules.instead.get(name, Markup(_FIXED[name]).format(**blanks))


def summary(rules: Rules) -> str:
    """Return a line that tells a game from the others in a list."""
    said = [count(len(rules.rounds), "round"), f"{rules.wilds or 'nothing'} wild"]
    if not rules.has_buys:
        said.append(f"no {plural(rules.words.buy)}")
    elif rules.buys.limit:
        said.append(f"{count(rules.buys.limit, rules.words.buy)} a {rules.buys.per}")
    return " · ".join([*said, *(bonus.name.lower() for bonus in rules.bonuses[:1])])


def melds(rules: Rules) -> Sentences:
    yield fixed(rules, "set")
    yield fixed(rules, "run")
    if "A" not in cards_named(rules.wilds):
        aces = "Aces that are not wild" if "A" in cards_mentioned(rules.wilds) else "Aces"
        yield f"{aces} are {_ACES[rules.aces].format(run=rules.words.run)}."
    if not rules.wilds:
        yield "Nothing is wild."


def wilds(rules: Rules) -> str:
    return rules.wilds and _say("{} are <b>wild</b>: they stand for any card.", capital(rules.wilds))


def aside(rules: Rules, number: int, always_deal: bool = False) -> Sentences:
    """Yield the numbers in which this round differs from the others."""
    round, buy = rules.rounds[number - 1], rules.words.buy
    if always_deal or rules.deal_in(number) != rules.deal or len(set(map(rules.deal_in, rules.numbers))) > 2:
        yield f"Deal {rules.deal_in(number)}."
    if round.buys is not None and rules.has_buys:
        yield f"Up to {count(most, buy)}." if (most := rules.most_buys(number)) else f"No {plural(buy)}."
    if (scored := rules.out_points_in(number)) != rules.out_points:
        yield f"Going out scores {signed(scored)}."


def pack(rules: Rules, players: int | None) -> Sentences:
    if players:
        yield _say("For {}, use <b>{}</b>.", count(players, "player"), pack_to_fetch(rules, players))
        return
    yield _decks(rules)
    if rules.pack.jokers_one_fewer_than_players:
        yield "Add jokers: one fewer than there are players."
    elif jokers := rules.pack.jokers_per_deck:
        yield f"Keep {count(jokers, 'joker')} in each deck."
    else:
        yield "Take out the jokers."
    yield fixed(rules, "players")


def _decks(rules: Rules) -> Markup:
    tables = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    if all(rules.decks(players) == ceil(players / 2) for players in tables):
        return _say("Use <b>one deck for every two players</b>, rounding up.")
    (usual, _), *larger = ((decks, min(band)) for decks, band in groupby(tables, rules.decks))
    more = ", ".join(f"{decks} for {fewest} or more players" for decks, fewest in larger)
    return _say("Use <b>{}</b>{}.", count(usual, "deck"), f" ({more})" if more else "")


def cards_dealt(rules: Rules) -> Markup:
    varies = any(rules.deal_in(number) != rules.deal for number in rules.numbers)
    return _say("Deal <b>{}</b> each{}.", rules.deal, ", or as the round says" if varies else "")


def after_the_deal(rules: Rules) -> Sentences:
    yield fixed(rules, "turning_up")
    yield fixed(rules, "starting")
    yield f"Play and the deal pass {rules.direction}."


def turn(rules: Rules) -> Iterator[Markup]:
    yield join(fixed(rules, "drawing"), fixed(rules, "empty_deck"))
    yield join(fixed(rules, "going_down"), rules.text.laying_down)
    if rules.text.adding:
        yield join(adding(rules))
    yield join(fixed(rules, "discard"), rules.text.discarding)


def turn_in_short(rules: Rules) -> str:
    """Return the steps of a turn in one sentence, or nothing if the house rules have replaced any of them."""
    replaced = rules.instead.keys() & {"drawing", "going_down", "discard"}
    return "" if replaced else "Draw, lay down if you can, and discard."


def adding(rules: Rules) -> str:
    """Return the sentence on adding cards, with the default one's "meld" put in the family's words."""
    if rules.text.adding == Text().adding:
        return rules.text.adding.replace("meld", f"{rules.words.set} or {rules.words.run}")
    return rules.text.adding


def buying(rules: Rules) -> Sentences:
    if not rules.has_buys:
        yield "Nobody may take a discard out of turn."
        return
    yield fixed(rules, "buy")
    yield _limit(rules)
    yield rules.text.buying


def buying_in_short(rules: Rules) -> Sentences:
    """Yield what a buy brings and its limits, without the usual manners of asking for one."""
    if not rules.has_buys or "buy" in rules.instead:
        yield from buying(rules)
        return
    extra = rules.buys.penalty_cards
    yield f"Take the top discard out of turn{f', plus {extra} from the deck' if extra else ''}."
    if rules.buys.limit is not None:
        yield _limit(rules)
    yield rules.text.buying.removeprefix(Text().buying)


def buy_cost(rules: Rules) -> str:
    paid = rules.buys.cost and rules.pot and rules.has_buys
    return f"Each {rules.words.buy} costs {money(rules.buys.cost)}, into the pot." if paid else ""


def _limit(rules: Rules) -> str:
    buys, varies = rules.buys, any(round.buys is not None for round in rules.rounds)
    unless = ", unless the round says otherwise" if varies else ""
    if buys.limit is None:
        return f"You may do it any number of times{unless}."
    allowed = count(buys.limit, rules.words.buy) if buys.limit else f"no {plural(rules.words.buy)}"
    if buys.per == "game":
        within = ", within each round’s own limit" if varies else ""
        return _say("You get <b>{} for the whole game</b>{}.", allowed, within)
    return _say("You get <b>{}{}</b>{}.", allowed, " a round" if buys.limit else "", unless)


def hand_sizes(rules: Rules) -> Sentences:
    (dealt, limit), *others = {(rules.deal_in(number), rules.buy_limit(number)) for number in rules.numbers}
    # With more than three buys, the list of sizes would be too long to help.
    if not others and limit and limit <= 3 and rules.game_buy_limit is None and "buy" not in rules.instead:
        sizes = (dealt + bought * (1 + rules.buys.penalty_cards) for bought in range(limit + 1))
        yield f"You hold {listing(sizes, 'or')} cards until you go down, and never more between turns."


def when_buys_are_needed(rules: Rules) -> Sentences:
    # The card drawn on a turn may complete a contract, so these are hard without buying, not impossible.
    short = {
        number: contract.cards_needed
        for number, contract in enumerate(rules.contracts, 1)
        if contract.cards_needed > rules.deal_in(number) and rules.most_buys(number) != 0
    }
    needed = f"You will almost always need {article(rules.words.buy)} {rules.words.buy}"
    if len(short) == 1:
        number, cards = short.popitem()
        yield f"{needed} in round {number}, which takes {cards} cards."
    elif short:
        yield f"{needed} in rounds {listing(short)}."


def going_out(rules: Rules) -> Sentences:
    yield fixed(rules, "out")
    yield from out_points(rules)
    yield rules.text.going_out
    yield fixed(rules, "moving_on")


def out_points(rules: Rules) -> Sentences:
    """Yield what going out scores, and then the rounds in which it scores something else."""
    if rules.out_points:
        yield _say("Going out <b>{}</b>.", _effect(rules.out_points))
    for scored in dict.fromkeys(map(rules.out_points_in, rules.numbers)):
        if scored != rules.out_points:
            numbers = [number for number in rules.numbers if rules.out_points_in(number) == scored]
            rounds = f"round{'s' if len(numbers) > 1 else ''} {listing(numbers)}"
            yield _say("In {}, going out <b>{}</b>.", rounds, _effect(scored))


def _effect(points: int) -> str:
    return f"{'takes off' if points < 0 else 'adds'} {count(abs(points), 'point')}" if points else "scores 0"


def counted_example(rules: Rules) -> str:
    cards, total = counted_hand(rules.values)
    return f"{listing(CARD_NAMES.get(card, card) for card in cards)} make {total}."


def other_countings(rules: Rules) -> Sentences:
    for name, changes in rules.countings.items():
        if said := changes_in_words({key: changes[key] for key in rules.values if key in changes}):
            yield _say("With <b>{} counting</b>, {}, and the rest stay the same.", name, listing(said))


def bonuses(rules: Rules) -> Sentences:
    for bonus in rules.bonuses:
        if bonus.points:
            effect = _effect(bonus.points)
        else:
            times = "double" if bonus.others_times == 2 else f"{bonus.others_times} times"
            effect = f"the other hands count {times}"
        several = "Several players may have it in one round." if bonus.several else ""
        yield join(_say("<b>{}</b>: {}.", bonus.name, effect), bonus.note, several)


def bonuses_in_short(rules: Rules) -> Markup:
    return join(*(_say("{}: <b>{}</b>.", bonus.name, bonus_effect(bonus)) for bonus in rules.bonuses))


def pot(rules: Rules) -> Sentences:
    if rules.pot:
        yield _say("Everyone puts in <b>{}</b>.", money(rules.pot.ante))
        if rules.pot.go_out:
            yield _say("Going out takes <b>{}</b>, while the pot lasts.", money(rules.pot.go_out))
        yield fixed(rules, "pot")
        yield buy_cost(rules)


def winning(rules: Rules) -> Sentences:
    yield f"The lowest total after {count(len(rules.rounds), 'round')} wins."
    yield fixed(rules, "ties")
    if stops := [number for number, round in enumerate(rules.rounds[:-1], 1) if round.may_stop]:
        yield f"A short game may end after round {listing(stops, 'or')}."
