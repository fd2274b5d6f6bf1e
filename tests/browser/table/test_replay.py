"""The browser's arithmetic, checks and words are the server's."""

import json
import random
import re
import subprocess
from pathlib import Path

from deno import find_deno_bin
from evenings import any_move

from scorekeeper.rummy import Refused, telling
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.check import check
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.rules import Pot
from scorekeeper.rummy.rules_file import preset, preset_ids
from scorekeeper.rummy.table import Seating
from scorekeeper.web.context import pad_keys
from scorekeeper.web.table.state import LIMITS, for_replay

NAMES = {seat: f"Player {seat}" for seat in range(1, 14)}


def any_rules(dice, rules_id):
    rules = preset(rules_id)
    buys = rules.buys.model_copy(update={"cost": dice.choice([0, 0, 5])})
    pot = dice.choice([None, Pot(), Pot(ante=7, go_out=11), Pot(ante=60_000, go_out=0)])
    bonuses = [bonus.model_copy(update={"several": bonus.others_times == 1}) for bonus in rules.bonuses]
    rounds = [round.model_copy(update={"out_points": dice.choice([None, 0, -40])}) for round in rules.rounds]
    changes = {
        "buys": buys,
        "bonuses": tuple(bonuses),
        "rounds": tuple(rounds),
        "out_points": dice.choice([0, -25]),
    }
    return rules.model_copy(update=changes).for_game(dice.choice(["", *rules.countings]), pot)


def varied(dice, game, move):
    """With counted cards, bonuses for others than whoever went out, and now and then a mistake."""
    if not isinstance(move, m.Hands) or not move.hands:
        return move
    rules, seat = game.rules, dice.choice(list(move.hands))
    cards = tuple(dice.choices(list(rules.values), k=dice.randint(1, 3)))
    holders = dice.choice([seat, tuple(move.hands)])
    bonuses = {each.name: holders for each in rules.bonuses if each.others_times == 1 and dice.random() < 0.2}
    hands = move.hands | dice.choices([{seat: cards}, {seat: 10_000}, {13: 5}], [20, 1, 1])[0]
    row = game.rows[move.round - 1] if move.round <= len(game.rows) else {}
    absent = [each for each, cell in row.items() if cell.kind == "missed"]
    missed = {each: 12 for each in absent if dice.random() < 0.5}
    return move.model_copy(update={"hands": hands, "bonuses": move.bonuses | bonuses, "missed": missed})


def next_move(dice, game):
    """One that the table's buttons could offer, though it may be refused."""
    move = varied(dice, game, any_move(dice, game))
    is_offered = {
        m.Undo: game.done,
        m.Redo: game.undone,
        m.Buy: game.current,
        m.TakeBack: game.current,
    }.get(type(move), True)
    return move if is_offered else next_move(dice, game)


def random_game(dice, rules):
    """Plays to the end and a little beyond. Returns the game for the browser, and what it should see."""
    seats = range(1, dice.randint(2, 6) + 1)
    seating, moves = Seating(seats=seats, dealer=dice.choice(seats)), []
    games, steps, expected, goes_after_the_end = [replay(rules, seating, moves)], [], [], 8
    while goes_after_the_end:
        game, refusal = games[-1], ""
        move = next_move(dice, game)
        try:
            check(game, move, NAMES)
        except Refused as refused:
            refusal = str(refused)
        steps.append([len(moves), move.model_dump()])
        expected.append(as_the_server_sees(game) | {"refusal": refusal})
        if not refusal:
            games.append(replay(rules, seating, moves := [*moves, move]))
        goes_after_the_end -= not game.current
    given = {
        "rules": for_replay(rules) | {"keys": pad_keys(rules), "title": rules.title},
        "seating": seating.model_dump(),
        "people": {seat: {"name": name} for seat, name in NAMES.items()},
        "moves": [move.model_dump() for move in moves],
    }
    return given | {"steps": steps}, json.loads(json.dumps(expected))


def as_the_server_sees(game):
    now, money = game.current, game.money
    return {
        "status": game.table.status,
        "rows": [{seat: [c.points, telling.written(c)] for seat, c in row.items()} for row in game.rows],
        "totals": game.totals,
        "places": game.places,
        "winners": game.winners,
        "money": money and [money.pot, money.go_outs, money.net],
        "now": now and [now.number, now.dealer, game.deal, sorted(now.playing)],
        "buysLeft": now and {seat: game.buys_left(seat, now.number) for seat in game.table.order},
        "mayStop": game.may_stop,
        "steps": [[move.id for move in stack] for stack in (game.done, game.undone)],
        "rematch": [game.staying, game.dealer_of_rematch],
        "notes": telling.notes(game, NAMES),
        "ending": not now
        and [telling.outcome(game, NAMES), telling.story(game), telling.payout(game, NAMES)],
    }


def test_random_games_over_every_preset_are_played_and_refused_as_on_the_server(pytestconfig):
    dice, games, expected = random.Random(14), [], []
    for rules_id in preset_ids() * (150 if pytestconfig.getoption("--long") else 12):
        game, seen = random_game(dice, any_rules(dice, rules_id))
        games, expected = [*games, game], expected + seen
    assert len({move["kind"] for game in games for move in game["moves"]}) == 16
    assert len({re.sub(r"\d+", "", seen["refusal"] or "")[:25] for seen in expected}) > 15

    script = Path(__file__).with_name("replay_all.js")
    command = [find_deno_bin(), "run", "--no-config", script]
    ran = subprocess.run(
        command,
        input=json.dumps({"limits": LIMITS, "games": games}),
        capture_output=True,
        text=True,
        check=True,
    )
    for ours, theirs in zip(json.loads(ran.stdout), expected, strict=True):
        assert ours == theirs
