"""The browser's arithmetic, checks and words are the server's."""

import json
import random
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from deno import find_deno_bin
from evenings import any_move
from helpers import DAY, EIGHT, only_long, stored_game
from playwright.sync_api import expect

from scorekeeper.rummy import moves as m
from scorekeeper.rummy import telling
from scorekeeper.rummy.check import check
from scorekeeper.rummy.refusal import Refused
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.rules import Pot
from scorekeeper.rummy.rules_file import preset, preset_ids
from scorekeeper.rummy.table import Seating
from scorekeeper.rummy.telling import headline
from scorekeeper.rummy.written import WrittenGame, WrittenRound
from scorekeeper.store.play import make_move
from scorekeeper.store.saved import SavedGame, get_game
from scorekeeper.web.table import rows
from scorekeeper.web.table.state import for_keys, for_replay

NAMES = {seat: f"Player {seat}" for seat in range(1, 14)}


def any_rules(dice, rules_id):
    rules = preset(rules_id)
    buys = rules.buys.model_copy(update={"cost": dice.choice([0, 0, 5])})
    pot = dice.choice([None, Pot(), Pot(ante=7, go_out=11), Pot(ante=60_000, go_out=0)])
    bonuses = [bonus.model_copy(update={"several": bonus.others_times == 1}) for bonus in rules.bonuses]
    rounds = [round.model_copy(update={"out_points": dice.choice([None, 0, -40])}) for round in rules.rounds]
    changes = {"buys": buys, "bonuses": bonuses, "rounds": rounds, "out_points": dice.choice([0, -25])}
    return rules.model_validate(dict(rules) | changes).for_game(dice.choice(["", *rules.countings]), pot)


def varied(dice, rules, move):
    """With counted cards, bonuses for others than whoever went out, and now and then a mistake."""
    if not isinstance(move, m.Hands) or not move.hands:
        return move
    seat = dice.choice(list(move.hands))
    cards = tuple(dice.choices(list(rules.values), k=dice.randint(1, 3)))
    holders = dice.choice([seat, tuple(move.hands)])
    bonuses = {each.name: holders for each in rules.bonuses if each.others_times == 1 and dice.random() < 0.2}
    hands = move.hands | dice.choices([{seat: cards}, {seat: 10_000}, {13: 5}], [20, 1, 1])[0]
    stand = {"totals_stand": dice.random() < 0.5} if isinstance(move, m.Correct) else {}
    return move.model_copy(update={"hands": hands, "bonuses": move.bonuses | bonuses} | stand)


def paper_game(dice, rules, seats):
    gaps = dice.choice([0, 0.2, 1])
    rounds = [
        WrittenRound({seat: None if dice.random() < gaps else dice.choice([0, 5, 30]) for seat in seats})
        for _ in rules.numbers[: dice.randint(1, len(rules.rounds))]
    ]
    for round in rounds:
        round.zero_went_out()
    totals = {seat: dice.choice([100, 120]) for seat in seats}
    written = WrittenGame(rules, DAY, {seat: NAMES[seat] for seat in seats}, rounds, totals=totals)
    return written.seating, written.moves()


def next_move(dice, game, earlier):
    """Sometimes one from a screen that is behind, or new totals for a paper sheet."""
    if game.seating.on_paper and dice.random() < 0.2:
        totals = {seat: 90 for seat in game.table.order if dice.random() < 0.9}
        return m.Totals(round=1, totals=totals, rounds=dice.choice([None, *game.rules.numbers]))
    return varied(dice, game.rules, any_move(dice, dice.choice(earlier) if dice.random() < 0.1 else game))


def random_game(dice, rules):
    """Plays to the end and a little beyond. Returns the game for the browser, and what it should see."""
    seats = range(1, dice.randint(2, 6) + 1)
    at_table = Seating(seats=seats, dealer=dice.choice(seats)), []
    seating, moves = paper_game(dice, rules, seats) if dice.random() < 0.3 else at_table
    games, steps, expected, goes_after_the_end = [replay(rules, seating, moves)], [], [], 8
    while goes_after_the_end:
        game, refusal = games[-1], ""
        move = next_move(dice, game, games)
        try:
            check(game, move, NAMES)
        except Refused as refused:
            refusal = str(refused)
        is_queued = not isinstance(move, m.Totals)
        steps.append([len(moves), move.model_dump() if is_queued else None])
        expected.append(as_the_server_sees(game) | {"refusal": refusal if is_queued else None})
        if not refusal:
            games.append(replay(rules, seating, moves := [*moves, move]))
        goes_after_the_end -= not game.current
    given = {
        "rules": for_replay(rules) | {"keys": for_keys(rules), "title": rules.title},
        "seating": seating.model_dump(),
        "people": {seat: {"name": name} for seat, name in NAMES.items()},
        "moves": [move.model_dump() for move in moves],
    }
    return given | {"steps": steps}, json.loads(json.dumps(expected))


def as_the_server_sees(game):
    now, money = game.current, game.money
    saved = SavedGame(
        0, "", None, 0, DAY, "", False, "", None, None, {}, NAMES, {s: s for s in NAMES}, [], game
    )
    sheet = [rows.player_row(saved, seat) for seat in game.table.order]
    undo = game.can_undo and telling.label(game.rules, game.done[-1], NAMES)
    return {
        "status": game.table.status,
        "rows": [{seat: [c.kind, c.points, c.marked] for seat, c in row.items()} for row in game.rows],
        "totals": game.totals,
        "places": game.places,
        "winners": game.winners,
        "money": money and [money.pot, money.go_outs, money.net],
        "now": now and [now.number, now.dealer, game.first_player, game.deal],
        "mayStop": game.may_stop,
        "steps": [[move.id for move in stack] for stack in (game.done, game.undone)],
        "rematch": [game.staying, game.dealer_of_rematch],
        "sheet": [[row.boxes, row[3:]] for row in sheet],
        "words": [rows.news(saved), telling.notes(game, NAMES), undo],
        "ending": not now and [headline(game, NAMES), telling.payout(game, NAMES)],
    }


def test_random_games_over_every_preset_are_played_and_refused_as_on_the_server(pytestconfig):
    dice, games, expected = random.Random(14), [], []
    for rules_id in preset_ids() * (150 if pytestconfig.getoption("--long") else 12):
        game, seen = random_game(dice, any_rules(dice, rules_id))
        games, expected = [*games, game], expected + seen
    assert len({move["kind"] for game in games for move in game["moves"]}) == 17
    assert len({re.sub(r"\d+", "", seen["refusal"] or "")[:25] for seen in expected}) > 20

    script = Path(__file__).with_name("replay_all.js")
    command = [find_deno_bin(), "run", "--no-config", script]
    ran = subprocess.run(command, input=json.dumps(games), capture_output=True, text=True, check=True)
    for ours, theirs in zip(json.loads(ran.stdout), expected, strict=True):
        assert ours == theirs


WHAT_IS_SHOWN = """(all) => all.map((each) => each.textContent.replace(/\\s+/g, ""))"""
PARTS = ".deal, h1, .pot:not([hidden]), th, td, .notes li, nav button"


def play(dice, game_id, how_many, kinds=m.Named):
    played = []
    for _ in range(200):
        saved = get_game(game_id)
        move = varied(dice, saved.game.rules, any_move(dice, saved.game))
        if len(played) < how_many and isinstance(move, kinds) and not isinstance(move, m.Finish | m.Abandon):
            with suppress(Refused):
                if replay(saved.game.rules, saved.game.seating, [*saved.moves, move]).current:
                    played += make_move(game_id, move, f"Late {len(played)}").moves[len(saved.moves) :]
        if len(played) == how_many:
            break
    return played


@pytest.mark.parametrize(
    "rules_id", ["runs-and-sets", "kalooki", only_long("may-i"), only_long("telefunken")]
)
def test_waiting_moves_are_drawn_just_as_the_plain_sheet_will_print_them(app, device, rules_id):
    dice = random.Random(rules_id)
    game_id = stored_game(EIGHT[:4], rules=preset(rules_id).for_game(pot=Pot(ante=35)))
    page, plain = device("/settings"), device("/settings", java_script_enabled=False)
    page.route("**/live?*", lambda route: route.abort())
    page.route("**/moves", lambda route: route.abort())
    for _ in range(3):
        play(dice, game_id, 4, m.BySeat)
        page.goto(f"/games/{game_id}")
        waiting = play(dice, game_id, 3, m.Buy | m.TakeBack | m.Hands | m.Undo | m.Redo)
        queue = json.dumps([move.model_dump() | {"says": ""} for move in waiting])
        page.evaluate("([key, queue]) => localStorage[key] = queue", [f"queue:{game_id}", queue])
        page.evaluate("dispatchEvent(new Event('storage'))")
        expect(page.locator(".sheet.unsaved")).to_be_visible()
        plain.goto(f"/games/{game_id}")
        drawn, printed = (each.locator(PARTS).evaluate_all(WHAT_IS_SHOWN) for each in (page, plain))
        assert drawn == printed
        page.evaluate("(key) => localStorage.removeItem(key)", f"queue:{game_id}")
