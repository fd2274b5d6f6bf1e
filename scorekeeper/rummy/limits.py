"""What a new rule set may say, and what is allowed but unwise."""

from collections import Counter
from collections.abc import Iterator

from .contracts import RANKS
from .rules import CARD_NAMES, FEWEST_PLAYERS, MOST_PLAYERS, Pot, Rules
from .values import JOKER, cards_named, is_special_ace
from .words import capital, count, fold, listing, money, plural, points

Place = tuple[str | int, ...]
Mistakes = Iterator[tuple[Place, str]]

MOST_ROUNDS = 30
MOST_KEYS = 20
LONGEST_KEY = 12
MOST_JOKERS = 4
MOST_BONUSES = 6
MOST_COUNTINGS = 4
MOST_PARAGRAPHS = 8
HIGHEST_STAKE = 10_000
MOST_BUYS = 99
MOST_POINTS = 999
MOST_RULINGS = 50
LONGEST_RULING = 300
LONGEST_TOPIC = 40
LONGEST_RULING_KEY = 140


def mistakes(rules: Rules) -> Mistakes:
    yield from _text(("name",), rules.name, 40, needed=True)
    yield from _text(("source",), rules.source, 120)
    yield from _text(("wilds",), rules.wilds, 40)
    yield from _range(("deal",), rules.deal, 1, 30)
    yield from _range(("shortest_run",), rules.shortest_run, 3, 7)
    yield from _range(("out_points",), rules.out_points, -MOST_POINTS, MOST_POINTS)
    yield from _rounds(rules)
    yield from _values(rules)
    yield from _bonuses(rules)
    yield from _range(("buys", "limit"), rules.buys.limit, 0, MOST_BUYS)
    yield from _range(("buys", "penalty_cards"), rules.buys.penalty_cards, 0, 5)
    yield from _range(("buys", "cost"), rules.buys.cost, 0, HIGHEST_STAKE)
    for name, cents in rules.pot or ():
        yield from _range(("pot", name), cents, 0, HIGHEST_STAKE)
    yield from _range(("pack", "decks"), rules.pack.decks, 1, 8)
    yield from _range(("pack", "jokers_per_deck"), rules.pack.jokers_per_deck, 0, MOST_JOKERS)
    yield from _at_most(("pack", "extra_deck_from"), len(rules.pack.extra_deck_from), 10, "number")
    for players in rules.pack.extra_deck_from:
        yield from _range(("pack", "extra_deck_from"), players, FEWEST_PLAYERS + 1, MOST_PLAYERS)
    for name, word in rules.words:
        yield from _text(("words", name), word, 12, needed=True)
    if fold(rules.words.set) == fold(rules.words.run):
        yield ("words", "run"), "Sets and runs need different words."
    for name, text in rules.text:
        yield from _text(("text", name), text, 600)
    for name, text in rules.instead.items():
        yield from _text(("instead", name), text, 300, needed=True)
    yield from _rulings(rules)
    yield from _at_most(("paragraphs",), len(rules.paragraphs), MOST_PARAGRAPHS, "paragraph")
    for index, paragraph in enumerate(rules.paragraphs):
        yield from _text(("paragraphs", index, "heading"), paragraph.heading, LONGEST_TOPIC, needed=True)
        yield from _text(("paragraphs", index, "text"), paragraph.text, 600, needed=True)


def _rulings(rules: Rules) -> Mistakes:
    yield from _at_most(("rulings",), len(rules.rulings), MOST_RULINGS, "ruling")
    for key, ruling in rules.rulings.items():
        yield from _text(("rulings", key), key, LONGEST_RULING_KEY, needed=True)
        yield from _text(("rulings", key, "text"), ruling.text, LONGEST_RULING, needed=True)
        yield from _text(("rulings", key, "topic"), ruling.topic, LONGEST_TOPIC)
        if not ruling.topic:
            yield ("rulings", key), "These rules raise no such question. Give it a topic, such as “Buying”."


def _rounds(rules: Rules) -> Mistakes:
    if not rules.rounds:
        yield ("rounds",), "A game needs at least one round."
    yield from _at_most(("rounds",), len(rules.rounds), MOST_ROUNDS, "round")
    for index, round in enumerate(rules.rounds):
        yield from _text(("rounds", index, "contract"), round.contract, 60, needed=True)
        yield from _text(("rounds", index, "note"), round.note, 120)
        yield from _range(("rounds", index, "deal"), round.deal, 1, 30)
        yield from _range(("rounds", index, "buys"), round.buys, 0, MOST_BUYS)
        yield from _range(("rounds", index, "out_points"), round.out_points, -MOST_POINTS, MOST_POINTS)


def _values(rules: Rules) -> Mistakes:
    yield from _at_most(("values",), len(rules.values), MOST_KEYS, "key")
    for key, value in rules.values.items():
        yield from _key(key)
        yield from _range(("values", key), value, 0, 500)
    yield from _at_most(("countings",), len(rules.countings), MOST_COUNTINGS, "other counting")
    names = Counter(fold(name) for name in rules.countings)
    for name, values in rules.countings.items():
        if names[fold(name)] > 1:
            yield ("countings", name), "Another way to count has this name."
        yield from _text(("countings", name), name, 20, needed=True)
        for key, value in values.items():
            yield from _range(("countings", name, key), value, 0, 500)
            if key not in rules.values:
                yield ("countings", name, key), f"“{key}” is not among the card values."


def _key(key: str) -> Mistakes:
    if key in Rules.model_fields:
        yield ("values", key), "This is not a card. In a file, it belongs above the first [heading]."
    elif len(key) > LONGEST_KEY:
        said = f"This is no usual card, and a special card’s name can have up to {LONGEST_KEY} letters."
        yield ("values", key), said
    else:
        yield from _text(("values", key), key, LONGEST_KEY, needed=True)


def _bonuses(rules: Rules) -> Mistakes:
    yield from _at_most(("bonuses",), len(rules.bonuses), MOST_BONUSES, "bonus")
    names = [fold(bonus.name) for bonus in rules.bonuses]
    for index, bonus in enumerate(rules.bonuses):
        yield from _text(("bonuses", index, "name"), bonus.name, 30, needed=True)
        yield from _text(("bonuses", index, "note"), bonus.note, 160)
        yield from _range(("bonuses", index, "points"), bonus.points, -MOST_POINTS, MOST_POINTS)
        yield from _range(("bonuses", index, "others_times"), bonus.others_times, 1, 10)
        if names[index] in names[:index]:
            yield ("bonuses", index, "name"), "Another bonus has this name."
        if (bonus.points == 0) == (bonus.others_times == 1):
            yield ("bonuses", index, "points"), "Give either points or a multiplier for the others."
        if bonus.several and bonus.others_times > 1:
            yield ("bonuses", index, "several"), "A multiplier belongs to the one player who went out."


def _range(place: Place, number: int | None, lowest: int, highest: int) -> Mistakes:
    if number is not None and not lowest <= number <= highest:
        yield place, f"Must be from {points(lowest)} to {highest:,}, not {points(number)[:20]}."


def _text(place: Place, text: str, longest: int, needed: bool = False) -> Mistakes:
    if needed and not text.strip():
        yield place, "This can’t be empty."
    if len(text) > longest:
        yield place, f"Can have up to {longest} letters, not {len(text):,}."


def _at_most(place: Place, number: int, most: int, thing: str) -> Mistakes:
    if number > most:
        yield place, f"There can be up to {count(most, thing)}, not {number:,}."


def dry_pot(pot: Pot, rounds: int, players: int) -> str:
    """Return a warning if the antes cannot pay for every go-out, and otherwise nothing."""
    paid_in, needed = pot.ante * players, pot.go_out * rounds
    if paid_in >= needed:
        return ""
    return (
        f"{players} players put in {money(paid_in)}, and {count(rounds, 'go-out')} would take "
        f"{money(needed)}. If the pot runs dry, going out pays nothing."
    )


def cautions(rules: Rules) -> Iterator[str]:
    yield from _impossible_contracts(rules)
    yield from _money_cautions(rules)
    yield from _joker_cautions(rules)
    yield from _extra_keys(rules)
    if (added := max(map(rules.out_points_in, rules.numbers))) > 0:
        yield f"Going out adds {added} to a total, and the lowest total wins. To take them off, put -{added}."


def _impossible_contracts(rules: Rules) -> Iterator[str]:
    for number, contract in enumerate(rules.contracts, 1):
        largest = rules.largest_hand(number)
        # The card drawn on a turn counts towards the contract too.
        if largest is not None and contract.cards_needed > largest + 1:
            yield (
                f"Nobody could hold round {number}’s contract: it needs {contract.cards_needed} cards, and "
                f"a hand reaches only {largest + 1}. Deal more, or allow more {plural(rules.words.buy)}."
            )
        if any(kind == "run" and size > len(RANKS) for kind, size in contract.melds):
            yield f"Nobody could hold round {number}’s contract: a suit has only {len(RANKS)} cards."


def _money_cautions(rules: Rules) -> Iterator[str]:
    if rules.pot:
        # Only the largest table that runs dry is named, since every smaller one does too.
        for players in range(MOST_PLAYERS, FEWEST_PLAYERS - 1, -1):
            if warning := dry_pot(rules.pot, len(rules.rounds), players):
                yield warning
                break
    elif rules.buys.cost:
        yield f"{capital(plural(rules.words.buy))} cost nothing unless there is a pot to pay into."


def _joker_cautions(rules: Rules) -> Iterator[str]:
    has_jokers = rules.jokers(FEWEST_PLAYERS, 1) > 0
    have_points = any("joker" in fold(key) for key in rules.values)
    if has_jokers and not have_points:
        yield "The pack has jokers, but the card values give them no points."
    if have_points and not has_jokers:
        yield "The card values give jokers points, but the pack has none. Do you play with jokers?"
    elif "joker" in fold(rules.wilds) and not has_jokers:
        yield "Jokers are wild, but the pack has none."


def _extra_keys(rules: Rules) -> Iterator[str]:
    for key in rules.values:
        if key in (*RANKS, JOKER):
            continue
        # Only rules saved before such names were understood have them as keys.
        if meant := [CARD_NAMES.get(card, card) for card in cards_named(key)]:
            yield (
                f"“{key}” is an extra key here, and does not set the points for {listing(meant)}. "
                "To put that right, change these rules."
            )
        elif "A" in rules.values or not is_special_ace(key):
            yield (
                f"“{key}” is none of the usual cards, so it is an extra key on the pad. "
                "Every other card keeps its own points."
            )
