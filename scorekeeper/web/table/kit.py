"""The kit: all that a device keeps of the household, so as to show Home and start games with no laptop."""

from flask import current_app, render_template

from ...backups.describing import left_by_other_clones
from ...history import memories
from ...history.games import Choices, last_choices, last_ended, last_rule_set
from ...rummy.rules import Rules
from ...rummy.rules_file import FAMILY_GAMES, preset_ids
from ...rummy.values import changes_in_words
from ...rummy.words import capital, listing
from ...store.bin import undecided_games
from ...store.household import current_household, household_id
from ...store.people import Person, people
from ...store.photos import photos_of
from ...store.players import keys_of_players
from ...store.rule_sets import all_rule_sets
from ...store.saved import SavedGame, open_games, tonight
from ..access.views import pairing
from .state import Data, game_state, people_of, rules_state

MOST_OPEN_GAMES = 50
"""Each takes about 20 KB of the tablet's storage."""
LATEST_EVENINGS = 3


def build_kit() -> Data:
    offered, choices, last, chosen = all_rule_sets(), last_choices(), last_ended(tonight()), last_rule_set()
    everyone = people()
    playing = {key: everyone[player] for player, key in keys_of_players().items()}
    is_first_run = chosen is None and not current_app.config["DEMO"]
    return {
        "household": household_id(),
        "people": [
            {"key": key, "name": who.name, "initials": who.initials, "colour": who.colour, "face": who.face}
            for key, who in playing.items()
        ],
        "games": [
            _offer(rules_id, rules, choices.get(rules_id, Choices())) for rules_id, rules in offered.items()
        ],
        "chosen": chosen if chosen in offered else FAMILY_GAMES[0],
        "last": last and _set_up_of(last, offered),
        "open": [game_state(saved) for saved in open_games(MOST_OPEN_GAMES)],
        "notices": _notices(is_empty=not everyone),
        "memories": _memories(everyone),
        "welcome": render_template("table/welcome.html", pairing=pairing()) if is_first_run else "",
    }


def _offer(rules_id: str, offered: Rules, choices: Choices) -> Data:
    """Return a rule set, worded for each counting, with the choices that New game starts from."""
    pot = offered.pot and (choices.stakes or offered.pot)
    countings = [
        {
            "name": name,
            "label": f"{capital(name)} counting",
            "explained": f"{listing(changes_in_words(changes))}.",
        }
        for name, changes in offered.countings.items()
    ]
    return {
        "id": rules_id,
        "ours": rules_id in FAMILY_GAMES or rules_id not in preset_ids(),
        "forPot": bool(pot and choices.for_pot),
        "counting": choices.counting if choices.counting in offered.countings else "",
        "countsBuys": choices.counts_buys,
        "stakesEditedAt": choices.stakes_edited_at and choices.stakes_edited_at.isoformat(),
        "countings": countings,
        "ways": [rules_state(offered.for_game(name, pot), rules_id) for name in ("", *offered.countings)],
    }


def _set_up_of(saved: SavedGame, offered: dict[str, Rules]) -> Data:
    """Return what a rematch of this game starts from. An old sheet goes by the name of its rules."""
    game, seated = saved.game, people_of(saved)
    named = (rules_id for rules_id, rules in offered.items() if rules.name == game.rules.name)
    rules_id = saved.rule_set or next(named, None)
    return {
        "ruleSet": rules_id,
        "rules": rules_state(game.rules, rules_id),
        "people": [seated[seat] for seat in game.staying],
        "dealer": game.staying.index(game.dealer_of_rematch),
        "countsBuys": game.seating.counts_buys,
        "rematchOf": saved.id,
        "began": saved.times[0].isoformat() if saved.times else None,
        "endedAt": saved.ended_at and saved.ended_at.isoformat(),
    }


def _notices(is_empty: bool) -> str:
    home = current_household()
    return render_template(
        "table/notices.html",
        undecided=undecided_games(),
        backup_trouble=home.settings.backup_trouble,
        found=list(left_by_other_clones(home).values()) if is_empty else [],
    )


def _memories(everyone: dict[int, Person]) -> str:
    today = tonight()
    this_week = memories.this_week(today)
    return render_template(
        "table/memories.html",
        people=everyone,
        most_wins=memories.most_wins(today),
        evenings=memories.latest_evenings(LATEST_EVENINGS),
        this_week=this_week,
        photos=photos_of([this_week.saved.id])[this_week.saved.id] if this_week else [],
        unbeaten=memories.records_standing(this_week.saved) if this_week else [],
    )
