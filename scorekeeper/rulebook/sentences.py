"""The rule card's sentences. Each number in them comes from the rules that do the scoring."""

from collections.abc import Iterator
from itertools import groupby
from math import ceil

from markupsafe import Markup

from ..rummy.contracts import SET_SIZE
from ..rummy.rules import CARD_NAMES, FEWEST_PLAYERS, MOST_PLAYERS, FixedSentence, Rules, Text
from ..rummy.rulings import ACES, questions
from ..rummy.telling import pack_to_fetch
from ..rummy.values import changes_in_words, counted_hand, value_groups
from ..rummy.words import capital, count, fold, listing, money, plural

Sentences = Iterator[str]
USUAL_WAY = "* The usual way. Agree on it at the table before you start."
_FIXED: dict[FixedSentence, str] = {
    "aim": "Get rid of your cards: any left count against you, and the lowest total wins.",
    "rounds": "Each round asks for its own hand of {sets} and {runs}.",
    "set": "{A_set} is {set_size} or more of a kind.",
    "run": "{A_run} is {run_size} or more in a row, in one suit.",
    "players": "Best with 3 or more players.",
    "turning_up": "Turn one card up to start the <b>discards</b>; the rest is the <b>deck</b>.",
    "starting": "The player on the dealer’s {side} starts.",
    "drawing": "Take one card: the top of the deck, or the top discard.",
    "empty_deck": "(Deck empty? Shuffle all discards but the top one.{star})",
    "going_down": "If you hold this round’s hand, you may lay it face up, all at once: you are <b>down</b>.",
    "discard": "Discard one card, face up.",
    "buy": "Taking the top discard out of turn is {a_buy}{penalty}.",
    "out": "Get rid of every card and you have <b>gone out</b>: the round ends and you score 0.",
    "moving_on": "Everyone moves on to the next round, down or not.{star}",
    "adding_up": "Whoever did not go out adds up their hand.",
    "pot": "The winner takes the rest.",
    "ties": "Ties are shared.",
}


def _say(pattern: str, *values: object) -> Markup:
    """Fill in a pattern that may hold markup. The values are escaped, since they may be the family's."""
    return Markup(pattern).format(*values)


def join(*sentences: str) -> Markup:
    return Markup(" ").join(filter(None, sentences))


def article(word: str) -> str:
    return "an" if word[0].lower() in "aeio" else "a"


def _term(word: str, first: bool = False) -> Markup:
    return _say("{} <b>{}</b>", capital(article(word)) if first else article(word), word)


def fixed(rules: Rules, name: FixedSentence, star: str = "") -> str:
    """One of the fixed sentences, or what the house rules say instead."""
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
    }
    return rules.instead.get(name) or Markup(_FIXED[name]).format(star=star, **blanks)


def _guess(rules: Rules, name: FixedSentence, assumed: bool) -> str:
    """A fixed sentence that is starred until a ruling confirms it, and left out if one overrules it."""
    ruling = rules.rulings.get(name) if assumed and name not in rules.instead else None
    return "" if ruling and not ruling.is_yes else fixed(rules, name, _star(assumed and not ruling))


def _star(assumed: bool) -> str:
    """The mark that sends the reader to the footnote, `USUAL_WAY`."""
    return "*" if assumed else ""


def goal(rules: Rules) -> Sentences:
    yield fixed(rules, "aim")
    yield fixed(rules, "rounds")
    yield from terms(rules)
    yield from jargon(rules)


def terms(rules: Rules) -> Sentences:
    yield fixed(rules, "set")
    yield fixed(rules, "run")
    yield f"Aces are {ACES[rules.aces]}.{_star(rules.assumed.aces)}"
    wild = _say("<b>Wild</b> cards stand for any card: {}", rules.wilds) if rules.wilds else "Nothing is wild"
    yield _say("{}.{}", wild, _star(rules.assumed.wilds))


def jargon(rules: Rules) -> Sentences:
    """Explain "meld" and "contract", but only if the family's own sentences use them."""
    texts = dict(rules.text) | {"adding": _adding(rules)}
    notes = [round.note for round in rules.rounds] + [bonus.note for bonus in rules.bonuses]
    paragraphs = [paragraph.text for paragraph in rules.paragraphs]
    said = fold(" ".join([*texts.values(), *rules.instead.values(), *notes, *paragraphs]))
    if "meld" in said:
        yield _say("A <b>meld</b> is any {} or {}.", rules.words.set, rules.words.run)
    if "contract" in said:
        yield _say("The <b>contract</b> is this round’s hand.")


def aside(rules: Rules, number: int, always_deal: bool = False) -> Sentences:
    round, buy = rules.rounds[number - 1], rules.words.buy
    if always_deal or rules.deal_in(number) != rules.deal or len(set(map(rules.deal_in, rules.numbers))) > 2:
        yield f"Deal {rules.deal_in(number)}."
    if round.buys is not None and rules.has_buys:
        yield f"Up to {count(most, buy)}." if (most := rules.most_buys(number)) else f"No {plural(buy)}."


def pack(rules: Rules, players: int | None) -> Sentences:
    if players:
        said = count(players, "player"), pack_to_fetch(rules, players), _star(rules.assumed.jokers)
        yield _say("For {}, use <b>{}</b>.{}", *said)
        return
    yield _decks(rules)
    if rules.pack.jokers_one_fewer_than_players:
        jokers = "Add jokers: one fewer than there are players"
    else:
        jokers = (
            f"Keep {count(n, 'joker')} in each deck" if (n := rules.pack.jokers_per_deck) else "No jokers"
        )
    yield f"{jokers}.{_star(rules.assumed.jokers)}"
    yield fixed(rules, "players")


def _decks(rules: Rules) -> Markup:
    tables = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    if all(rules.decks(players) == ceil(players / 2) for players in tables):
        return _say("Use <b>one deck for every two players</b>, rounding up.")
    (usual, _), *larger = ((decks, min(band)) for decks, band in groupby(tables, rules.decks))
    more = ", ".join(f"{decks} from {fewest} players" for decks, fewest in larger)
    return _say("Use <b>{}</b>{}.", count(usual, "deck"), f" ({more})" if more else "")


def cards_dealt(rules: Rules) -> Markup:
    varies = any(rules.deal_in(number) != rules.deal for number in rules.numbers)
    return _say("Deal <b>{}</b> each{}.", rules.deal, ", or as the round says" if varies else "")


def deal(rules: Rules) -> Sentences:
    yield cards_dealt(rules)
    yield from after_the_deal(rules)


def after_the_deal(rules: Rules) -> Sentences:
    yield fixed(rules, "turning_up")
    yield fixed(rules, "starting")
    yield f"Play and the deal pass {rules.direction}.{_star(rules.assumed.direction)}"


def turn(rules: Rules) -> Iterator[Markup]:
    yield join(fixed(rules, "drawing"), _guess(rules, "empty_deck", assumed=True))
    yield join(fixed(rules, "going_down"), rules.text.laying_down)
    if adding := _adding(rules):
        yield join(adding)
    yield join(fixed(rules, "discard"), rules.text.discarding)


def turn_in_short(rules: Rules) -> str:
    """The steps of a turn in one sentence, or nothing if the house rules have replaced any of them."""
    replaced = rules.instead.keys() & {"drawing", "going_down", "discard"}
    return "" if replaced else "Draw, lay down this round’s hand if you can, and discard."


def _adding(rules: Rules) -> str:
    """The sentence on adding cards. Stored rules hold the default one, whose "meld" is put in plain words."""
    if rules.text.adding == Text().adding:
        return rules.text.adding.replace("meld", f"{rules.words.set} or {rules.words.run}")
    return rules.text.adding


def buying_heading(rules: Rules) -> str:
    return "Buying" if rules.words.buy == "buy" else f"Out of turn: “{capital(rules.words.buy)}”"


def buying(rules: Rules, brief: bool = False) -> Sentences:
    if not rules.has_buys:
        yield "Nobody may take a discard out of turn."
        return
    yield fixed(rules, "buy")
    yield rules.text.buying
    yield _limit(rules)
    yield buy_cost(rules)
    if not brief and "buy" not in rules.instead:
        yield from _hand_sizes(rules)
    yield from _when_needed(rules)


def buy_cost(rules: Rules) -> str:
    paid = rules.buys.cost and rules.pot and rules.has_buys
    return f"Each {rules.words.buy} costs {money(rules.buys.cost)}, into the pot." if paid else ""


def _limit(rules: Rules) -> str:
    buys, varies = rules.buys, any(round.buys is not None for round in rules.rounds)
    unless = ", unless the round says otherwise" if varies else ""
    if buys.limit is None:
        return f"There is no limit{unless}."
    if buys.per == "game":
        within = ", within each round’s own limit" if varies else ""
        return _say("Each player has <b>{} for the whole game</b>{}.", buys.limit, within)
    return _say("Each player has <b>{} a round</b>{}.", buys.limit or "none", unless)


def _hand_sizes(rules: Rules) -> Sentences:
    (dealt, limit), *others = {(rules.deal_in(number), rules.buy_limit(number)) for number in rules.numbers}
    # With more than three buys, the list of sizes would be too long to help.
    if not others and limit and limit <= 3 and rules.game_buy_limit is None:
        sizes = (dealt + bought * (1 + rules.buys.penalty_cards) for bought in range(limit + 1))
        yield f"So you hold {listing(sizes, 'or')} cards until you go down, and never more between turns."


def _when_needed(rules: Rules) -> Sentences:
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
    yield rules.text.going_out
    yield _guess(rules, "moving_on", rules.assumed.moving_on)


def values(rules: Rules) -> Markup:
    said = (_say('<span class="value">{} = <b>{}</b></span>', *group) for group in value_groups(rules.values))
    return Markup(" · ").join(said)


def counting(rules: Rules) -> Sentences:
    cards, total = counted_hand(rules.values)
    yield fixed(rules, "adding_up")
    yield f"{listing(CARD_NAMES.get(card, card) for card in cards)} make {total}."
    yield from other_countings(rules)


def other_countings(rules: Rules, brief: bool = False) -> Sentences:
    for name, changes in rules.countings.items():
        if said := changes_in_words({key: changes[key] for key in rules.values if key in changes}):
            rest = "." if brief else f", and the rest stay the same.{_star(rules.assumed.countings)}"
            yield _say("With <b>{} counting</b>, {}{}", name, listing(said), rest)


def bonuses(rules: Rules) -> Sentences:
    for bonus in rules.bonuses:
        if bonus.points:
            effect = f"{'take off' if bonus.points < 0 else 'add'} {count(abs(bonus.points), 'point')}"
        else:
            times = "double" if bonus.others_times == 2 else f"{bonus.others_times} times"
            effect = f"the other hands count {times}"
        several = "Several players may have it in one round." if bonus.several else ""
        yield join(_say("<b>{}</b>: {}.", bonus.name, effect), bonus.note, several)


def pot(rules: Rules) -> Sentences:
    if rules.pot:
        yield _say("Everyone puts in <b>{}</b>.", money(rules.pot.ante))
        if rules.pot.go_out:
            yield _say("Going out takes <b>{}</b>, while the pot lasts.", money(rules.pot.go_out))
        yield fixed(rules, "pot")


def winning(rules: Rules) -> Sentences:
    yield f"The lowest total after {count(len(rules.rounds), 'round')}."
    yield fixed(rules, "ties")
    if stops := [number for number, round in enumerate(rules.rounds[:-1], 1) if round.may_stop]:
        yield f"A short game may end after round {listing(stops, 'or')}."


def reminders(rules: Rules) -> Iterator[Markup]:
    """The paragraphs of a pocket card: how to play a turn, buy and go out, and the game's own rules."""
    short = turn_in_short(rules)
    steps = [short, _adding(rules), rules.text.discarding] if short else turn(rules)
    yield join(_say("<b>Your turn:</b>"), *steps)
    yield join(*buying(rules, brief=True))
    yield join(fixed(rules, "out"), rules.text.going_out)
    for paragraph in rules.paragraphs:
        yield _say("<b>{}:</b> {}", paragraph.heading, paragraph.text)


def rulings(rules: Rules) -> Sentences:
    """What the family has agreed. A Yes to a starred guess is not listed, since the guess itself says it."""
    for question in questions(rules):
        if (ruling := rules.rulings.get(question.key)) and not (question.starred and ruling.is_yes):
            yield _say("{} <b>{}</b>", question.words, ruling.answer)
    yield from (ruling.answer for ruling in rules.rulings.values() if ruling.topic)
