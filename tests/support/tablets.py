"""What a tablet's queue (`static/table/sync/queue.js`) sends, for tests that have no browser."""

import json

from scorekeeper.rummy.moves import new_id


def new_copy(names, rules, **more):
    """A game as it begins on a tablet. Each player is a name, or a name and a key."""
    people = [who if isinstance(who, dict) else {"name": who} for who in names]
    return {
        "rules": rules.model_dump_json(),
        "pot": rules.pot and rules.pot.model_dump(),
        "seating": {"seats": list(range(1, len(people) + 1)), "dealer": 1},
        "people": dict(enumerate(people, 1)),
    } | more


def copy_of(state):
    """The copy that a tablet sends, of a game that it had from the laptop."""
    pot = state["rules"]["pot"]
    return {
        part: state[part] for part in ("day", "precision", "seating", "people", "note", "moves", "edits")
    } | {
        "begun_on": state["begunOn"],
        "ended_at": state["endedAt"],
        "rule_set": state["ruleSet"],
        "rules": state["rules"]["frozen"],
        "pot": pot and {"ante": pot["ante"], "go_out": pot["goOut"]},
    }


def waiting(game_id, seen, *entries, **more):
    entries = [{"id": new_id()} | entry for entry in entries]
    return {"id": game_id, "title": game_id, "seen": seen, "entries": entries} | more


def as_json(*games):
    return json.dumps({"scorekeeper": "games kept on a tablet", "games": games})


def round_of(number, hands, **more):
    """An entry for a round. The hands are in seat order: a 0 went out, and None is not playing."""
    out = hands.index(0) + 1 if 0 in hands else None
    held = {seat: hand for seat, hand in enumerate(hands, 1) if hand is not None and seat != out}
    return {"kind": "score", "round": number, "out": out, "hands": held} | more
