"""Every statistic against a plain recount from the moves, over random histories."""

from collections import Counter, defaultdict
from contextlib import suppress
from datetime import date
from itertools import groupby
from random import Random
from statistics import mean

import pytest
from evenings import any_move
from helpers import MAY_I, RUNS, stored_game

from scorekeeper.history import records
from scorekeeper.history.book import book, career
from scorekeeper.history.evenings import evenings
from scorekeeper.history.games import Filters
from scorekeeper.history.records import longest_streak
from scorekeeper.history.standings import game_kinds, standings
from scorekeeper.rummy import Refused
from scorekeeper.store import games, players
from scorekeeper.store.bin import bin_game
from scorekeeper.store.play import add_move
from scorekeeper.store.saved import get_game

PEOPLE = ["Ann", "Bob", "Cy", "Di", "Ed"]


def play(game_id, move, newcomer):
    with games.editing(game_id) as row:
        if move.kind == "join":
            players.one_seat_each([*get_game(game_id).names.values(), newcomer])
            games.add_seat(row, get_game(game_id), move.seat, newcomer)
        return add_move(row, get_game(game_id), move)


def random_history(dice):
    ids = []
    for _ in range(28):
        names = [
            dice.choice(["Ann", "Annie"]) if n == "Ann" else n
            for n in dice.sample(PEOPLE, dice.randint(2, 4))
        ]
        day = date(dice.choice([2024, 2025]), 1, dice.randint(1, 3))
        ids.append(stored_game(names, rules=dice.choice([RUNS, RUNS, MAY_I]), played_on=day))
        saved = get_game(ids[-1])
        for _ in range(dice.choice([8, 24, 24])):
            with suppress(Refused):
                saved = play(saved.id, any_move(dice, saved.game), dice.choice(PEOPLE[1:]))
    games.describe_game(ids[0], date(2025, 6, 1), "")
    with games.editing(ids[1]) as row:
        games.swap_player(row, get_game(ids[1]), 1, "Flo")
    for game_id in dice.sample(ids, 3):
        bin_game(game_id)
    known = {each.name: each.id for each in players.all_players()}
    players.merge_players(known["Annie"], known["Ann"])
    counted = [each for each in map(get_game, ids) if each.game.winners and not each.binned]
    return sorted(counted, key=lambda saved: (saved.played_on, saved.number))


def lines(history):
    """A plain row for each player in each game."""
    for saved in history:
        game = saved.game
        whole = {s: all(row[s].kind in ("hand", "out") for row in game.rows) for s in game.table.order}
        for seat in game.table.order:
            hands = {n: row[seat].hand for n, row in enumerate(game.rows, 1) if row[seat].hand is not None}
            line = defaultdict(lambda: None, name=saved.names[seat], id=saved.id, hands=hands)
            line |= {
                "shelf": (game.rules.name, len(game.rows)),
                "worst_hand": max(hands.values(), default=None),
            }
            line |= {"net": game.money and game.money.net[seat], "year": saved.played_on.year}
            line |= {"game": game.rules.name, "total": game.totals[seat]}
            helped = any(
                move.kind == "adjust" and move.seat == seat and move.points < 0 for move in game.done
            )
            if seat in game.places:
                line |= {"place": game.places[seat], "buys": sum(r.buys[seat] for r in game.table.rounds)}
                line["go_outs"] = sum(r.score.out == seat for r in game.table.scored)
                line["full_total"] = game.totals[seat] if whole[seat] and not helped else None
            if seat in game.winners and whole[seat] and not helped:
                line["comeback"] = max(
                    game.running[n][seat] - game.running[n][other]
                    for n, row in enumerate(game.rows)
                    for other in game.places
                    if row[other].kind != "away"
                )
            if seat in game.winners and whole[seat]:
                others = sorted((game.totals[s], not whole[s]) for s in game.places if s != seat)
                line["margin"] = others[0][0] - game.totals[seat] if others and not others[0][1] else None
            yield line


def total(rows, name):
    known = [row[name] for row in rows if row[name] is not None]
    return sum(known) if known else None


def streaks(rows):
    runs = groupby(row["place"] == 1 for row in rows if row["place"])
    return [len(list(run)) if won else 0 for won, run in runs] or [0]


def expected_records(rows):
    for measure in records.MEASURES:
        values = [row[measure.column] for row in rows if row[measure.column] is not None]
        best = (min if measure.best == "ASC" else max)(values, default=None)
        if best is not None and (best > 0 or not measure.least):
            holders = [row for row in rows if row[measure.column] == best]
            yield measure.title, best, {row["name"]: row["id"] for row in reversed(holders)}


def found_records(found):
    return [
        (each.title, each.value, {holder.name: holder.game_id for holder in each.holders}) for each in found
    ]


def check_book(rows, year):
    by_name = {name: [row for row in rows if row["name"] == name] for name in {row["name"] for row in rows}}
    assert {each.name for each in standings(year)} == set(by_name)
    for each in standings(year):
        mine = by_name[each.name]
        places = [row["place"] for row in mine if row["place"]]
        assert (each.games, each.wins) == (len(places), places.count(1))
        assert each.average_place == (pytest.approx(mean(places)) if places else None)
        assert (each.go_outs, each.buys, each.net) == tuple(
            total(mine, n) for n in ("go_outs", "buys", "net")
        )
    assert {(s.rules.name, s.rounds) for s in game_kinds(year)} == {row["shelf"] for row in rows}
    for shelf in game_kinds(year):
        alike = [row for row in rows if row["shelf"] == (shelf.rules.name, shelf.rounds)]
        assert shelf.games == len({row["id"] for row in alike})
        assert found_records(records.records(shelf.key, year)) == list(expected_records(alike))
    longest = max((max(streaks(mine)) for mine in by_name.values()), default=0)
    holders = {name for name, mine in by_name.items() if max(streaks(mine)) == longest}
    streak = longest_streak(year)
    assert (streak and (streak.value, {h.name for h in streak.holders})) == (
        (longest, holders) if longest > 1 else None
    )


def champions(rows):
    """By year, newest first: the most wins, and who had them."""
    found = {}
    for year in sorted({row["year"] for row in rows}, reverse=True):
        wins = Counter(row["name"] for row in rows if row["year"] == year and row["place"] == 1)
        found[year] = max(wins.values()), {name for name in wins if wins[name] == max(wins.values())}
    return found


def check_switches(everything, year, game):
    opened, of_game = book(year, game), [row for row in everything if game in ("", row["game"])]
    assert [(each.year, (each.wins, set(opened.names(each.players)))) for each in opened.champions] == list(
        champions(of_game).items()
    )
    rows = [row for row in of_game if year in (None, row["year"])]
    by_name = {name: [row for row in rows if row["name"] == name] for name in {row["name"] for row in rows}}
    assert opened.games == len({row["id"] for row in rows})
    assert {each.name: (each.wins, each.net) for each in opened.standings} == {
        name: (sum(row["place"] == 1 for row in mine), total(mine, "net")) for name, mine in by_name.items()
    }
    nets = {name: total(mine, "net") or 0 for name, mine in by_name.items()}
    assert {each.name for each in opened.richest} == {n for n in nets if nets[n] == max(nets.values()) > 0}
    longest = max((max(streaks(mine)) for mine in by_name.values()), default=0)
    assert (opened.streak and opened.streak.value) == (longest if longest > 1 else None)
    check_kinds(rows, opened.kinds)
    assert [kind.games for kind in opened.kinds] == sorted(
        (kind.games for kind in opened.kinds), reverse=True
    )


def check_kinds(rows, kinds):
    played = Counter({row["id"]: row["shelf"] for row in rows}.values())
    assert {(kind.rules.name, kind.rounds): kind.games for kind in kinds} == played
    for kind in kinds:
        years = [row["year"] for row in rows if row["shelf"] == (kind.rules.name, kind.rounds)]
        assert (min(kind.years), max(kind.years)) == (min(years), max(years))


def check_evenings(rows, history):
    found = evenings(Filters()).evenings
    told = [game for evening in reversed(found) for game in evening.games if game.winners]
    assert sorted(game.id for game in told) == sorted(saved.id for saved in history)
    for game in told:
        placed = [row for row in rows if row["id"] == game.id and row["place"]]
        best, *rest = sorted(row["total"] for row in placed)
        assert {person.name for person in game.winners} == {
            row["name"] for row in placed if row["place"] == 1
        }
        assert game.how.split(",")[0] == (f"by {rest[0] - best}" if rest and rest[0] > best else "")


def check_career(rows, player):
    mine, found = [row for row in rows if row["name"] == player.name], career(player.id)
    placed = {row["id"]: row["place"] for row in mine if row["place"]}
    assert (found.streak, found.longest_streak) == (streaks(mine)[-1], max(streaks(mine)))
    won = [year for year, (_, names) in champions(rows).items() if player.name in names]
    assert found.titles == sorted(won)
    check_kinds(mine, game_kinds(player=player.id))
    tallies = defaultdict(lambda: [0, 0, 0])
    for row in rows:
        if row["id"] in placed and row["place"] and row["name"] != player.name:
            tallies[row["name"]][
                (placed[row["id"]] >= row["place"]) + (placed[row["id"]] > row["place"])
            ] += 1
    assert {rival.person.name: list(rival[1:]) for rival in found.rivals} == tallies
    for shelf in game_kinds():
        alike = [row for row in mine if row["shelf"] == (shelf.rules.name, shelf.rounds)]
        assert found_records(records.records(shelf.key, player=player.id)) == list(expected_records(alike))


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(12 if metafunc.config.getoption("long") else 1))


def test_every_statistic_matches_a_recount(app, seed):
    history = random_history(Random(seed))
    rows = list(lines(history))
    assert len(history) > 5
    for year in (None, 2024, 2025):
        check_book([row for row in rows if year in (None, row["year"])], year)
        for game in ("", RUNS.name, MAY_I.name):
            check_switches(rows, year, game)
    for player in players.all_players():
        check_career(rows, player)
    check_evenings(rows, history)


def test_a_game_is_counted_under_its_own_name_when_another_has_the_same_points(app):
    ours = RUNS.model_copy(update={"name": "Cottage"})
    for rules, hands in [(RUNS, [0, 9]), (RUNS, [0, 9]), (ours, [30, 0])]:
        stored_game(["Ann", "Bob"], [hands], rules, finish=True)
    opened = book(game="Cottage")
    assert (opened.games, opened.standings[0].name, opened.streak) == (1, "Bob", None)
    assert [(kind.games, kind.label) for kind in opened.kinds] == [(3, "Cottage and Runs and Sets, 1 round")]
