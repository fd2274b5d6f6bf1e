"""Playing with no laptop: the page that a tablet keeps in its cache, and the kit that it keeps in storage."""

import json
import zlib

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue

from ...store.db import reading
from ...store.games import counted_buys_last_time
from ...store.last_time import last_time, rules_for_rematch
from ...store.people import people
from ...store.players import keys_of_players
from ...store.saved import SavedGame, open_games, tonight
from ..context import public
from ..old_scores.game_choice import GameChoiceForm
from .state import Data, of_game, of_rules, people_of

blueprint = Blueprint("kept", __name__)

_MOST_OPEN_KEPT = 10
"""Each takes about 20 KB of the tablet's storage."""


@blueprint.get("/tablet")
@public
def page() -> ResponseReturnValue:
    """It stays in the cache only if everyone gets the same answer, and the session is never touched."""
    return render_template("table/shell.html"), {"Cache-Control": "private, max-age=31536000"}


@blueprint.get("/edition")
@public
def edition() -> dict[str, str]:
    """The quickest way to ask whether the laptop is there."""
    return {"edition": current_app.config["EDITION"]}


@blueprint.get("/kit")
def kit() -> Data:
    with reading():
        choices, last = GameChoiceForm(), last_time(tonight())
        packed: Data = {
            "people": _players(),
            "games": [_rule_set(choices, rules_id) for rules_id in choices.offered],
            "chosen": choices.rules.data,
            "last": last and _rematch(last),
            "open": [of_game(saved) for saved in open_games(_MOST_OPEN_KEPT)],
        }
    stamp = f"{zlib.crc32(json.dumps(packed).encode()):08x}"
    return {} if request.args.get("seen") == stamp else {"kit": packed | {"stamp": stamp}}


def _players() -> list[Data]:
    everyone = people()
    playing = {key: everyone[player] for player, key in keys_of_players().items()}
    return [
        {"key": key, "name": who.name, "initials": who.initials, "colour": who.colour}
        for key, who in playing.items()
    ]


def _rule_set(choices: GameChoiceForm, rules_id: str) -> Data:
    """With the choices that New game would start from, and the rules worded for each counting."""
    offered, stakes = choices.offered[rules_id], choices.stakes.get(rules_id)
    pot = stakes if offered.pot else None
    return {
        "id": rules_id,
        "ours": rules_id in choices.ours,
        "forPot": bool(pot and choices.pot[rules_id].data),
        "counting": choices.counting[rules_id].data or "",
        "countsBuys": counted_buys_last_time(rules_id),
        "countings": [counting._asdict() for counting in choices.countings(rules_id)],
        "ways": [of_rules(offered.for_game(name, pot), rules_id) for name in ("", *offered.countings)],
    }


def _rematch(saved: SavedGame) -> Data:
    rules_id, rules = rules_for_rematch(saved)
    seated, staying = people_of(saved), saved.game.staying
    return {
        "ruleSet": rules_id,
        "rules": of_rules(rules, rules_id),
        "people": [seated[seat] for seat in staying],
        "dealer": staying.index(saved.game.dealer_of_rematch),
        "countsBuys": saved.game.seating.counts_buys,
        "rematchOf": saved.id,
    }
