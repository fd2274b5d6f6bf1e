"""A game and its rules as the table's scripts get them. `static/table/types.js` describes the same shapes."""

import zlib
from functools import lru_cache

from flask import current_app

from ...history.memories import best_honour
from ...rulebook.topics import topics_data
from ...rummy import telling
from ...rummy.check import LONGEST_REASON
from ...rummy.limits import HIGHEST_STAKE, MOST_BUYS
from ...rummy.moves import MOVE
from ...rummy.rules import FEWEST_PLAYERS, HIGHEST_HAND, HIGHEST_TOTAL, MOST_PLAYERS, Rules
from ...rummy.words import plural
from ...store.bin import two_ways
from ...store.db import reading
from ...store.games import LONGEST_NOTE
from ...store.household import household_id
from ...store.models import parse_rules
from ...store.people import PALETTE
from ...store.players import LONGEST_NAME
from ...store.rule_sets import rulings_of
from ...store.saved import AN_EVENING, NIGHT_ENDS, SavedGame
from ..access.addresses import guest_address
from ..context import pad_keys

Data = dict[str, object]

LIMITS = {
    "fewestPlayers": FEWEST_PLAYERS,
    "mostPlayers": MOST_PLAYERS,
    "mostBuys": MOST_BUYS,
    "highestHand": HIGHEST_HAND,
    "highestTotal": HIGHEST_TOTAL,
    "highestStake": HIGHEST_STAKE,
    "longestName": LONGEST_NAME,
    "longestNote": LONGEST_NOTE,
    "longestReason": LONGEST_REASON,
    "colours": len(PALETTE),
    "comeback": telling.A_COMEBACK,
    "mostWinnersNamed": telling.MOST_WINNERS_NAMED,
    "eveningSeconds": AN_EVENING.total_seconds(),
    "nightSeconds": NIGHT_ENDS.total_seconds(),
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


def rules_state(rules: Rules, rule_set: str | None) -> Data:
    """Return all that a tablet needs to play by these rules, and to explain them, with no laptop."""
    return _worded(rules.model_dump_json()) | {"topics": topics_data(rules, rule_set)}


@lru_cache(maxsize=64)
def _worded(body: str) -> Data:
    rules = parse_rules(body)
    contracts = [
        {"words": contract.words, "note": round.note, "likely": f"{sum(1 << total for total in totals):#x}"}
        for contract, round, totals in zip(rules.contracts, rules.rounds, rules.possible_totals, strict=True)
    ]
    tables = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    return for_replay(rules) | {
        "name": rules.name,
        "title": rules.title,
        "counting": rules.counting,
        "contracts": contracts,
        "keys": pad_keys(rules),
        "hasBuys": rules.has_buys,
        "penaltyCards": rules.buys.penalty_cards,
        "packs": {players: telling.pack_to_fetch(rules, players) for players in tables},
        "frozen": body,
    }


def people_of(saved: SavedGame) -> dict[int, Data]:
    """Return the person in each seat. Someone whose joining was undone is there too, for Redo."""
    return {
        seat: {
            "key": saved.keys[seat],
            "name": name,
            "initials": saved.people[seat].initials if seat in saved.people else name[0],
            "colour": saved.colours[seat],
            "face": saved.faces[seat],
        }
        for seat, name in saved.names.items()
    }


def stamp_of(text: str) -> str:
    """Return a short name for something that a device keeps, so that it is sent only when it changes."""
    return f"{zlib.crc32(text.encode()):08x}"


def game_state(saved: SavedGame, known_rules: str | None = None) -> Data:
    """Return a game. Its rules, which are most of it, are left out if the tablet names the very same."""
    game = saved.game
    with reading():
        wording = current_app.config["EDITION"], saved.rule_set, rulings_of(saved.rule_set)
        rules_stamp = stamp_of(f"{wording}{game.rules.model_dump_json()}")
        state: Data = {
            "game": saved.id,
            "household": household_id(),
            "revision": saved.revision,
            "rematch": saved.rematch,
            "ruleSet": saved.rule_set,
            "rulesStamp": rules_stamp,
            "seating": game.seating.model_dump(),
            "moves": [
                MOVE.dump_python(move) | {"at": at.isoformat()}
                for move, at in zip(saved.moves, saved.times, strict=True)
            ],
            "edits": saved.edits,
            "people": people_of(saved),
            "deal": game.deal,
            "sent": saved.sent_hands,
            "day": saved.played_on.isoformat(),
            "precision": saved.precision,
            "begunOn": saved.begun_on and saved.begun_on.isoformat(),
            "when": saved.when,
            "endedAt": saved.ended_at and saved.ended_at.isoformat(),
            "note": saved.note,
            "binned": saved.binned,
            "notice": saved.notice,
            "guests": guest_address(saved),
            "twoWays": two_ways(saved.id) is not None,
            "honour": best_honour(saved),
        }
        if known_rules != rules_stamp:
            state["rules"] = rules_state(game.rules, saved.rule_set)
    return state
