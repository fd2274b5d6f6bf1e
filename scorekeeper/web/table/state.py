"""A game and its rules as the table's scripts get them. `static/table/types.js` describes the same shapes."""

from functools import lru_cache

from ...rulebook.as_data import topics_data
from ...rummy import telling
from ...rummy.check import MOST_CARDS
from ...rummy.moves import MOVE
from ...rummy.rules import CARD_NAMES, FEWEST_PLAYERS, HIGHEST_HAND, MOST_PLAYERS, Rules
from ...rummy.words import day, plural
from ...store.columns import parse_rules
from ...store.saved import MOVES, SavedGame, move_times
from .rows import brief_contracts

Data = dict[str, object]


def for_keys(rules: Rules) -> Data:
    return {
        "values": rules.values,
        "names": CARD_NAMES,
        "highest": HIGHEST_HAND,
        "mostCards": MOST_CARDS,
        "order": list(rules.values),
    }


def for_replay(rules: Rules) -> Data:
    rounds = [
        {
            "deal": rules.deal_in(number),
            "buys": rules.buy_limit(number),
            "outPoints": rules.out_points_in(number),
            "mayStop": round.may_stop,
        }
        for number, round in enumerate(rules.rounds, 1)
    ]
    bonuses = [
        {"name": bonus.name, "points": bonus.points, "times": bonus.others_times, "several": bonus.several}
        for bonus in rules.bonuses
    ]
    return {
        "rounds": rounds,
        "clockwise": rules.direction == "clockwise",
        "values": rules.values,
        "bonuses": bonuses,
        "buysInGame": rules.game_buy_limit,
        "buyCost": rules.buys.cost,
        "pot": rules.pot and {"ante": rules.pot.ante, "goOut": rules.pot.go_out},
        "buy": rules.words.buy,
        "buys": plural(rules.words.buy),
    }


def of_rules(rules: Rules, rule_set: str | None) -> Data:
    """All that a tablet needs to play by these rules, and to explain them, with no laptop."""
    return _worded(rules.model_dump_json()) | {"topics": topics_data(rules, rule_set)}


@lru_cache(maxsize=64)
def _worded(body: str) -> Data:
    rules = parse_rules(body)
    contracts = [
        {"words": contract.words, "brief": brief, "note": round.note, "likely": f"{likely:#x}"}
        for contract, brief, round, likely in zip(
            rules.contracts, brief_contracts(rules), rules.rounds, rules.likely_totals, strict=True
        )
    ]
    tables = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    return for_replay(rules) | {
        "name": rules.name,
        "title": rules.title,
        "counting": rules.counting,
        "contracts": contracts,
        "keys": for_keys(rules),
        "hasBuys": rules.has_buys,
        "penaltyCards": rules.buys.penalty_cards,
        "packs": {players: telling.pack_to_fetch(rules, players) for players in tables},
        "frozen": body,
    }


def people_of(saved: SavedGame) -> dict[int, Data]:
    """By seat. Someone whose joining was undone is there too, for Redo."""
    return {
        seat: {
            "key": saved.keys[seat],
            "name": name,
            "initials": saved.people[seat].initials if seat in saved.people else name[0],
            "colour": saved.colours[seat],
        }
        for seat, name in saved.names.items()
    }


def of_game(saved: SavedGame, known_rules: str | None = None) -> Data:
    """The rules, which are most of it, are left out if the tablet names the very copy of them."""
    game = saved.game
    state: Data = {
        "game": saved.id,
        "revision": saved.revision,
        "rematch": saved.rematch,
        "ruleSet": saved.rule_set,
        "ruleCopy": saved.rule_copy,
        "seating": game.seating.model_dump(),
        "moves": MOVES.dump_python(list(saved.moves)),
        "edits": saved.edits,
        "people": people_of(saved),
        "sent": saved.sent_hands,
        "day": saved.played_on.isoformat(),
        "when": saved.when,
        "endedAt": saved.ended_at and saved.ended_at.isoformat(),
        "note": saved.note,
        "binned": saved.binned,
        "corrected": corrected(saved),
    }
    if known_rules != str(saved.rule_copy):
        state["rules"] = of_rules(game.rules, saved.rule_set)
    return state


def corrected(saved: SavedGame) -> list[str]:
    """A line for each correction to a game that is over, with its time."""
    changes = [] if saved.game.current else list(telling.corrections(saved.game, saved.names))
    times = move_times(saved) if changes else {}
    return [f"Corrected on {day(times[id])} at {times[id]:%H:%M}. {what}" for id, what in changes]


def for_old_tabs(saved: SavedGame) -> Data:
    """What the scripts of format 0002 read from an answer's `html`. Their tabs may still be open."""
    game, rules = saved.game, saved.game.rules
    return {
        "game": saved.id,
        "revision": saved.revision,
        "rematch": saved.rematch,
        "rules": for_replay(rules),
        "seating": game.seating.model_dump(),
        "moves": [MOVE.dump_python(move) for move in saved.moves],
        "labels": {move.id: telling.label(rules, move, saved.names) for move in (*game.done, *game.undone)},
        "undoable": game.done[-1].id if saved.can_undo else None,
        "people": people_of(saved),
        "buy": rules.words.buy,
        "buys": plural(rules.words.buy),
        "sent": saved.sent_hands,
        "said": "",
    }
