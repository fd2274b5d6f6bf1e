"""The rules of scorekeeping, on the bare model."""

import pytest
from helpers import MAY_I, RUNS, score, worked_game

from scorekeeper.rummy import Refused, telling
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.check import check
from scorekeeper.rummy.replay import replay
from scorekeeper.rummy.results import kind_key, seat_results
from scorekeeper.rummy.rules import Bonus, Buys, Pot, Rules, Words
from scorekeeper.rummy.rules_file import preset
from scorekeeper.rummy.table import Seating

NAMES = dict(enumerate(["Ann", "Bob", "Cy", "Di", "Ed"], 1))
SIMPLE = preset("may-i").for_game("simple")


def play(*moves, players=3, rules=RUNS):
    """A list stands for the next round's hands. Every move must pass the check."""
    seating, made = Seating(seats=tuple(range(1, players + 1)), dealer=1), []
    for move in moves:
        game = replay(rules, seating, made)
        made.append(score(len(game.rows) + 1, move) if isinstance(move, list) else move)
        check(game, made[-1], NAMES)
    return replay(rules, seating, made)


def changed(rules, **changes):
    return Rules.model_validate(rules.model_dump() | changes)


def column(by_seat):
    return [by_seat[seat] for seat in sorted(by_seat)]


@pytest.mark.parametrize(
    ("cards", "worth"),
    [
        ("A A A", [3, 45, 45]),
        ("2 7 10", [19, 19, 20]),
        ("K K 7 A", [28, 42, 40]),
        ("A 2 3 4 5 6 7 8 9 10 J Q K", [85, 99, 95]),
    ],
)
def test_each_game_counts_a_hand_its_own_way(cards, worth):
    assert [rules.count(cards.split()) for rules in (RUNS, MAY_I, SIMPLE)] == worth


def test_only_may_i_has_jokers():
    hand = ("4", "Q", "Joker")
    assert (MAY_I.count(hand), SIMPLE.count(hand)) == (34, 35)
    with pytest.raises(Refused, match="this game’s cards"):
        play(m.Score(round=1, out=1, hands={2: hand, 3: 5}))


def test_rounds_four_to_six_differ_between_the_family_games():
    assert [c.words for c in RUNS.contracts[3:6]] == ["2 sets, 1 run", "1 set, 2 runs", "3 sets"]
    assert [c.words for c in MAY_I.contracts[3:6]] == ["3 sets", "2 sets, 1 run", "1 set, 2 runs"]


@pytest.mark.parametrize(
    ("number", "totals", "places", "go_outs", "net"),
    [
        (1, [153, 193, 143, 159], [2, 4, 1, 3], [2, 2, 2, 1], [-5, -5, 20, -10]),
        (2, [120, 120, 205], [1, 1, 3], [2, 3, 1], [2, 8, -10]),
        (3, [64, 97], [1, 2], [4, 3], [0, 0]),
    ],
)
def test_worked_games(number, totals, places, go_outs, net):
    names, rounds = worked_game(number)
    game = play(*rounds, players=len(names))
    assert game.table.status == "finished"
    assert (column(game.totals), column(game.places), column(game.money.net)) == (totals, places, net)
    assert [game.go_outs(seat) for seat in game.table.order] == go_outs


def test_the_result_says_who_got_the_spare_cent():
    said = telling.payout(play(*worked_game(2)[1]), NAMES)
    assert said == "The 15¢ left in the pot is shared: Bob 8¢ and Ann 7¢. The spare cent goes to Bob."


def test_money_paid_in_later_does_not_make_up_a_dry_pot():
    rules = changed(RUNS, pot=Pot(ante=2, go_out=5))
    game = play([0, 9], [9, 0], m.Join(round=3, seat=3, after=2), [0, 9, 9], players=2, rules=rules)
    assert game.money.go_outs == {1: 4, 2: 0, 3: 2}


@pytest.mark.parametrize(
    ("rules", "total", "queried"),
    [
        (RUNS, 0, True),
        (RUNS, 170, False),
        (RUNS, 171, True),
        (SIMPLE, 23, True),
        (SIMPLE, 25, False),
        (MAY_I, 1, True),
    ],
)
def test_unlikely_totals_are_queried(rules, total, queried):
    assert rules.is_likely(1, total) != queried


@pytest.mark.parametrize(
    ("rules", "players", "pack"),
    [
        (RUNS, 2, "1 deck, no jokers"),
        (RUNS, 4, "2 decks, no jokers"),
        (RUNS, 5, "3 decks, no jokers"),
        (MAY_I, 8, "2 decks, with 4 jokers"),
        (MAY_I, 9, "3 decks, with 6 jokers (add a deck to the usual 2)"),
    ],
)
def test_decks_follow_the_players(rules, players, pack):
    assert telling.pack_to_fetch(rules, players) == pack


def test_buys_start_afresh_each_round():
    game = play(m.Buy(round=1, seat=2), m.Buy(round=1, seat=2), [0, 5, 5], m.Buy(round=2, seat=2))
    assert (game.buys_left(2, 2), game.buys(2)) == (1, 3)


def test_a_limit_for_the_game_carries_over():
    rules = changed(RUNS, buys=Buys(limit=2, per="game"))
    assert play(m.Buy(round=1, seat=2), [0, 5, 5], m.Buy(round=2, seat=2), rules=rules).buys_left(2, 2) == 0


def test_may_i_has_no_limit():
    assert play(*(m.Buy(round=1, seat=2) for _ in range(9)), rules=MAY_I).buys(2) == 9


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([m.Buy(round=1, seat=2) for _ in range(3)], "Bob has no buys left"),
        ([m.TakeBack(round=1, seat=2)], "no buy to take back"),
        ([[0, 5, None]], "no hand yet for Cy"),
        ([[0, 5, 10_000]], "0 to 9,999"),
        ([m.Buy(round=2, seat=1)], "the game is in round 1"),
        ([m.Finish(round=1)], "nobody has won"),
        ([m.Abandon(round=1), m.Buy(round=1, seat=1)], "game is over"),
        ([m.SitOut(round=1, seat=1), m.SitOut(round=1, seat=2)], "needs two players"),
        ([m.Leave(round=1, seat=1), m.Leave(round=1, seat=2), [None, None, 0]], "needs two players"),
        ([m.SitOut(round=1, seat=3), [0, 5, 5]], "Cy is not playing"),
        ([m.Join(round=1, seat=2)], "already has a column"),
        ([m.Misdeal(id="a", round=1), [0, 5, 5], m.Undo(target="a")], "has moved on"),
    ],
)
def test_refusals_name_their_cause(moves, reason):
    with pytest.raises(Refused, match=reason):
        play(*moves)


def test_the_deal_passes_on_from_a_change_and_skips_whoever_is_away():
    game = play([0, 1, 1, 1], m.Deal(round=2, seat=4), [0, 1, 1, 1], m.SitOut(round=3, seat=1), players=4)
    assert [round.dealer for round in game.table.rounds] == [1, 4, 2]


def test_the_deal_follows_the_direction_of_play():
    game = play([0, 1, 1], rules=changed(RUNS, direction="counter-clockwise"))
    assert game.current.dealer == 3


def test_a_misdeal_clears_buys_and_their_cost():
    rules = changed(RUNS, buys=Buys(cost=2))
    assert play(m.Buy(round=1, seat=2), rules=rules).money.pot == 47
    game = play(m.Buy(round=1, seat=2), m.Misdeal(round=1), rules=rules)
    assert (game.money.pot, game.buys(2), game.current.dealer) == (45, 0, 1)


def test_finishing_early_has_a_winner_and_clears_the_unscored_rounds_buys():
    game = play([0, 5, 9], m.Buy(round=2, seat=2), m.Finish(round=2))
    assert (game.winners, game.buys(2), column(game.money.net)) == ([1], 0, [30, -15, -15])


def test_a_short_may_i_is_offered_after_round_four_only():
    offered = [play(*[[0, 5, 5]] * rounds, rules=MAY_I).may_stop for rounds in range(7)]
    assert offered == [False] * 4 + [True] + [False] * 2


def test_abandoning_leaves_go_outs_paid_and_shares_the_rest():
    game = play([5, 0, 9], m.Abandon(round=2))
    assert (game.winners, game.places, column(game.money.net)) == ([], {}, [-1, 3, -2])


def test_a_late_joiner_takes_the_highest_hands_and_follows_corrections():
    first = score(1, [0, 25, 40])
    moves = [first, [7, 0, 3], m.Join(round=3, seat=4, after=1)]
    game = play(*moves)
    assert (game.table.order, game.totals[4], game.money.pot) == ([1, 4, 2, 3], 47, 50)
    assert play(*moves, m.Correct(round=1, replaces=first.id, out=1, hands={2: 25, 3: 4})).totals[4] == 32


def test_a_late_joiner_may_start_on_a_fixed_total():
    assert play([0, 25, 40], [7, 0, 3], m.Join(round=3, seat=4, start=30), [0, 1, 1, 2]).totals[4] == 32


def test_a_player_who_left_cannot_win_and_keeps_only_money_and_hands():
    game = play([0, 25, 40], m.Leave(round=2, seat=1), [None, 0, 3], m.Finish(round=3))
    assert (game.winners, game.places) == ([2], {2: 1, 3: 2})
    assert seat_results(game)[0][:4] == (1, -10, 0, None)


def test_coming_back_costs_missed_rounds_but_no_second_ante():
    game = play(m.Leave(round=1, seat=3), [0, 20, None], m.ComeBack(round=2, seat=3))
    assert (game.totals[3], game.money.net[3]) == (20, -15)


def test_a_total_with_a_missed_round_sets_no_record():
    result = seat_results(play([5, 9, 0], m.SitOut(round=2, seat=3), [0, 2, None], m.Finish(round=3)))[2]
    assert (result.place, result.total, result.full_total, result.worst_hand) == (1, 2, None, 0)


def test_hand_times_multiplier_plus_bonuses_and_adjustments():
    rules = changed(RUNS, bonuses=[Bonus(name="Cut", points=-50), Bonus(name="All", others_times=2)])
    doubled = m.Score(round=1, out=1, hands={2: 10, 3: 20}, bonuses={"Cut": 2, "All": 1})
    game = play(
        m.SitOut(round=1, seat=4), doubled, m.Adjust(round=2, seat=3, points=7), players=4, rules=rules
    )
    assert column(game.totals) == [0, -30, 47, 20]


def test_rewording_rules_keeps_games_comparable_and_other_values_or_length_do_not():
    reworded = changed(MAY_I, name="Ours", words=Words(set="book"))
    assert kind_key(reworded, 7) == kind_key(MAY_I, 7)
    assert len({kind_key(MAY_I, 7), kind_key(MAY_I, 4), kind_key(SIMPLE, 7), kind_key(RUNS, 7)}) == 4


def test_nobody_is_behind_a_latecomer_who_has_not_yet_joined():
    joins = m.Join(round=3, seat=4, start=250)
    game = play([5, 9, 9], [5, 9, 9], joins, [0, 9, 9, 9], m.Finish(round=4))
    assert [result.comeback for result in seat_results(game) if result.place == 1] == [0]


def test_possible_totals_are_those_of_the_largest_hand_or_fewer_cards():
    rounds = [{"contract": "1 set", "buys": 0}, {"contract": "1 set", "buys": 0, "deal": 3}]
    rules = Rules(name="Small", deal=2, rounds=rounds, values={"2": 0, "3": 3, "K": 10, "Joker": 9995})
    assert rules.possible_totals == (
        {3, 6, 10, 13, 20, 9995, 9998},
        {3, 6, 9, 10, 13, 16, 20, 23, 30, 9995, 9998},
    )
