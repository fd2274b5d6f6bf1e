"""The race, the words for it, and the settling up."""

from collections import Counter
from random import Random

import pytest
from evenings import any_move
from helpers import FOUR, RUNS, score

from scorekeeper.rummy import Refused
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.check import check
from scorekeeper.rummy.pot import payments
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.results import race, seat_results
from scorekeeper.rummy.table import Seating
from scorekeeper.rummy.telling import headline, story
from scorekeeper.store.people import initials

NAMES = dict(enumerate(FOUR, 1))


def played(rounds, *more):
    seating = Seating(seats=tuple(range(1, len(rounds[0]) + 1)), dealer=1)
    scores = [score(number, hands) for number, hands in enumerate(rounds, 1)]
    return replay(RUNS, seating, [*scores, *(more or [m.Finish(round=len(rounds) + 1)])])


@pytest.mark.parametrize(
    ("rounds", "told"),
    [
        ([[0, 9], [0, 5]], "Ann wins, by 14 / In the lead from start to finish."),
        ([[5, 0], [0, 9], [0, 5]], "Ann wins, by 9 / In the lead from round 2 on."),
        ([[0, 5], [9, 0], [0, 5]], "Ann wins, by 1 / Took the lead in the very last round."),
        ([[30, 0], [0, 40]], "Ann wins, by 10 / From 30 behind, with one round to go."),
        ([[60, 0], [0, 40], [0, 40]], "Ann wins, by 20 / From 60 behind, with 2 rounds to go."),
        ([[0, 9]], "Ann wins, by 9 / "),
        ([[0, 9, 9], [9, 0, 9]], "Ann and Bob share the win / Tied on 9 at the end."),
        ([[5, 5, 5, 5]], "4 players share the win / Tied on 5 at the end."),
    ],
)
def test_a_game_is_told_in_two_lines(rounds, told):
    game = played(rounds)
    assert f"{headline(game, NAMES)} / {story(game)}" == told


def test_nobody_wins_an_abandoned_game():
    game = played([[0, 9]], m.Abandon(round=2))
    assert (headline(game, NAMES), story(game)) == (
        "Game abandoned",
        "Nobody wins, with 1 round of 7 played.",
    )


def test_someone_who_left_while_ahead_is_neither_beaten_nor_the_leader_at_the_end():
    game = played([[0, 9], [0, 9]], m.Leave(round=3, seat=1), m.Finish(round=3))
    assert (headline(game, NAMES), story(game)) == ("Bob wins", "Everyone else left the table.")
    assert race(game) == [{1: 0, 2: 9}, {2: 0}]


def test_passing_a_leader_who_left_is_no_comeback_in_the_story_or_in_the_records():
    left = [m.Leave(round=2, seat=1), score(2, [None, 0, 9]), score(3, [None, 0, 9]), m.Finish(round=4)]
    game = played([[0, 90, 95]], *left)
    assert (story(game), seat_results(game)[1].comeback) == ("In the lead from round 2 on.", 0)


def test_points_taken_off_by_hand_make_no_comeback_and_no_best_game():
    game = played([[90, 0], [0, 5]], m.Adjust(round=2, seat=1, points=-200), m.Finish(round=3))
    assert (headline(game, NAMES), story(game)) == (
        "Ann wins, by 115",
        "Took the lead in the very last round.",
    )
    assert [(each.full_total, each.comeback) for each in seat_results(game)] == [(None, None), (5, None)]


def test_initials_at_one_table_differ_by_more_than_their_case():
    assert initials(["Grandma", "Grandpa", "Gus Miller", "Gus Brown"]) == ["Gm", "Gp", "G2", "GB"]


def test_a_latecomer_enters_the_race_at_their_starting_score():
    late = [m.Join(round=3, seat=3, after=2, start=12), score(3, [30, 30, 0]), m.Finish(round=4)]
    game = played([[0, 9], [5, 0]], *late)
    assert race(game) == [{1: 0, 2: 9}, {1: 0, 2: 4, 3: 7}, {1: 23, 2: 27, 3: 0}]
    assert story(game) == "Took the lead in the very last round."


def any_game(dice):
    seating, moves = Seating(seats=(1, 2, 3), dealer=1), []
    while (game := replay(RUNS, seating, moves)).current:
        try:
            check(game, move := any_move(dice, game), dict.fromkeys(range(99), "Ann"))
        except Refused:
            continue
        moves.append(move)
    return game


def test_whatever_happened_the_race_ends_as_the_places_do():
    for seed in range(60):
        game = any_game(Random(seed))
        if game.winners and game.rows:
            best = game.totals[game.winners[0]]
            assert race(game)[-1].items() <= {s: game.totals[s] - best for s in game.places}.items(), seed
        assert "None" not in story(game)
        if story(game).startswith("From"):
            assert int(story(game).split()[1]) in [each.comeback for each in seat_results(game)], seed


def test_payments_square_everyone_in_fewer_payments_than_people():
    dice = Random(1)
    for _ in range(200):
        nets = {who: 5 * dice.randint(-6, 6) for who in range(dice.randint(1, 11))}
        nets[99] = -sum(nets.values())
        made, moved = payments(nets), Counter()
        for payer, payee, cents in made:
            assert nets[payer] < 0 < min(cents, nets[payee])
            moved.update({payer: -cents, payee: cents})
        assert {who: moved[who] for who in nets} == nets
        assert len(made) < max(1, sum(map(bool, nets.values())))


def test_a_debt_that_matches_a_claim_is_paid_straight():
    assert sorted(payments({1: 30, 2: 25, 3: -25, 4: -20, 5: -10})) == [(3, 2, 25), (4, 1, 20), (5, 1, 10)]
