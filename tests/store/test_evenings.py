"""An evening's figures, against a plain recount of the hands."""

from collections import Counter
from datetime import date
from random import Random

from helpers import DAY, FOUR, MAY_I, stored_game

from scorekeeper.history.evenings import evening_of_game
from scorekeeper.rummy import moves as m
from scorekeeper.store.bin import bin_game
from scorekeeper.store.games import describe_game
from scorekeeper.store.play import make_move


def quick(**options):
    return stored_game(["Ann", "Bob"], [[0, 9]], finish=True, **options)


def tallies(game):
    return {tally.person.name: (tally.wins, tally.net) for tally in evening_of_game(game).tallies}


def test_wins_and_money_add_up_over_the_evening(app):
    dice, wins, nets = Random(3), Counter(), Counter()
    for _ in range(6):
        names = dice.sample(FOUR, dice.randint(2, 4))
        rounds = [dice.sample([0, *dice.sample(range(1, 999), len(names) - 1)], len(names)) for _ in range(3)]
        totals = [sum(hands) for hands in zip(*rounds, strict=True)]
        winner = names[totals.index(min(totals))]
        wins[winner] += 1
        nets.subtract(dict.fromkeys(names, 15))
        for hands in rounds:
            nets[names[hands.index(0)]] += 5
        nets[winner] += 15 * len(names) - 5 * len(rounds)
        game = stored_game(names, rounds, finish=True)
        assert tallies(game) == {name: (wins[name], nets[name]) for name in nets}


def test_money_from_an_abandoned_game_is_owed_though_nobody_won_it(app):
    abandoned = stored_game(["Ann", "Cy"], [[9, 0], [9, 0]])
    make_move(abandoned, m.Abandon(round=3))
    assert tallies(quick()) == {"Ann": (1, 10), "Cy": (0, 5), "Bob": (0, -15)}


def test_a_game_without_a_pot_adds_wins_alone(app):
    quick()
    assert tallies(stored_game(["Cy", "Bob"], [[0, 9]], MAY_I, finish=True)) == {
        "Ann": (1, 15),
        "Cy": (1, None),
        "Bob": (0, -15),
    }


def test_open_binned_and_roughly_dated_games_are_no_part_of_a_days_evening(app):
    new_year = date(DAY.year, 1, 1)
    stored_game(played_on=new_year)
    bin_game(quick(played_on=new_year))
    describe_game(quick(), new_year, "", "year")
    assert tallies(quick(played_on=new_year)) == {"Ann": (1, 15), "Bob": (0, -15)}
