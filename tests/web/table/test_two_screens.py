"""A game that was changed in two places is merged, or else the family is asked once."""

import io
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from helpers import DAY, FOUR, MAY_I, RUNS, Device, stored_game, words
from PIL import Image
from tablets import as_json, new_copy, round_of, waiting

from scorekeeper.backups.making import back_up_first
from scorekeeper.backups.restoring import restore
from scorekeeper.history.games import finished_ids
from scorekeeper.rummy.rules_file import preset
from scorekeeper.rummy.written import WrittenGame, WrittenRound
from scorekeeper.store.bin import binned_games
from scorekeeper.store.past import add_finished, from_sheet
from scorekeeper.store.photos import photos_of
from scorekeeper.store.play import guest_game_id
from scorekeeper.store.saved import get_game

OURS, THEIRS = round_of(2, [5, 0, 5, 5]), round_of(2, [30, 30, 0, 30])


def buy(seat):
    return {"kind": "buy", "round": 2, "seat": seat}


def penalty(seat, points=10):
    return {"kind": "adjust", "round": 2, "seat": seat, "points": points}


def note(text):
    return {"kind": "note", "note": text}


def fix(hands):
    return round_of(1, hands, kind="correct", replaces="first")


def undo(target):
    return {"kind": "undo", "target": target}


@pytest.fixture
def both(tablet):
    """After one round the laptop gets some entries, and then a tablet that saw none hands over its own."""
    tablet.hand_over(waiting("g", new_copy(FOUR, RUNS), round_of(1, [0, 10, 20, 30], id="first")))
    seen = tablet.seen("g")

    def play(at_home, away):
        assert not tablet.hand_over(waiting("g", seen, *at_home)).json["refusal"]
        play.game = waiting("g", seen, *away)
        return tablet.hand_over(play.game).json

    return play


def totals(game_id="g"):
    return list(get_game(game_id).game.totals.values())


def answer(tablet, keep, page=None):
    shown = re.search(r'name="shown"[^>]* value="([^"]*)"', (page or tablet.get("/games/g/two-ways")).text)[1]
    return tablet.send("/games/g/two-ways", {"shown": shown, "keep": keep})


@pytest.mark.parametrize(
    ("at_home", "away", "expected"),
    [
        ([OURS], [OURS], [5, 10, 25, 35]),
        ([OURS], [OURS, round_of(3, [0, 1, 1, 1])], [5, 11, 26, 36]),
        ([OURS], [OURS | {"id": "mine"}, undo("mine")], [5, 10, 25, 35]),
        ([buy(1)], [buy(2), OURS], [5, 10, 25, 35]),
        ([OURS], [buy(2)], [5, 10, 25, 35]),
        ([note("Rain")], [OURS], [5, 10, 25, 35]),
        ([fix([0, 11, 20, 30])], [OURS], [5, 11, 25, 35]),
        ([OURS], [fix([0, 11, 20, 30])], [5, 11, 25, 35]),
        ([penalty(1)], [penalty(2)], [10, 20, 20, 30]),
        ([penalty(1)], [penalty(1)], [10, 10, 20, 30]),
        ([undo("first")], [undo("first")], [0, 0, 0, 0]),
        ([buy(1)], [buy(2) | {"id": "mine"}, undo("mine")], [0, 10, 20, 30]),
    ],
)
def test_what_does_not_collide_is_merged_and_counts_once(tablet, both, at_home, away, expected):
    reply = both(at_home, away)
    assert (reply["two_ways"], reply["refusal"], totals()) == (False, None, expected)
    assert (tablet.hand_over(both.game).json["two_ways"], totals(), binned_games(1)[0]) == (
        False,
        expected,
        [],
    )


def test_buys_and_a_note_from_either_side_all_stand(both):
    both([buy(1), note("Rain")], [buy(2), buy(2), OURS])
    saved = get_game("g")
    assert ([saved.game.buys(seat) for seat in (1, 2)], saved.note) == ([1, 2], "Rain")


def test_a_penalty_from_two_screens_says_that_it_counts_once(both):
    reply = both([penalty(1)], [penalty(1)])
    assert reply["state"]["notice"] == "Two screens took down +10 for Ann. It counts once."


def test_a_buy_that_waited_through_a_misdeal_is_cleared_and_says_so(both):
    assert "dealt again" in both([{"kind": "misdeal", "round": 2}], [buy(1)])["state"]["notice"]
    assert get_game("g").game.buys(1) == 0


@pytest.mark.parametrize(
    ("kind", "before", "said"),
    [
        ("buy", 0, "down Bob’s May I. It counts once."),
        ("take_back", 2, "back Bob’s May I. It is taken back once."),
    ],
)
def test_one_buy_from_several_screens_at_once_counts_once_and_says_so(app, tablet, kind, before, said):
    game, screens = stored_game(rules=MAY_I), [Device(app).paired() for _ in range(6)]
    for _ in range(before):
        tablet.move(game, kind="buy", round=1, seat=2)
    seen, entry = tablet.seen(game), {"kind": kind, "round": 1, "seat": 2}
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda screen: screen.hand_over(waiting(game, seen, entry)), screens))
    saved = get_game(game)
    assert saved.game.buys(2) == 1
    assert saved.notice == f"Two screens took {said}"


@pytest.mark.parametrize(
    ("at_home", "away"),
    [
        ([OURS], [THEIRS]),
        ([{"kind": "finish", "round": 2}], [THEIRS]),
        ([penalty(1)], [penalty(1, 25)]),
        ([penalty(1)], [OURS, penalty(1) | {"round": 3}]),
        ([note("Newer")], [note("Older")]),
        ([fix([0, 11, 20, 30])], [fix([0, 12, 20, 30])]),
        ([undo("first")], [THEIRS]),
        (
            [{"kind": "join", "round": 2, "seat": 5, "name": "Ed"}],
            [{"kind": "join", "round": 2, "seat": 5, "name": "Flo"}],
        ),
        ([{"kind": "swap", "seat": 1, "name": "Ed"}], [{"kind": "swap", "seat": 1, "name": "Flo"}]),
    ],
)
def test_what_collides_is_asked_about_once_and_changes_nothing_meanwhile(tablet, both, at_home, away):
    assert both(at_home, away)["two_ways"]
    tablet.hand_over(both.game)
    assert len(get_game("g").ids) == len(at_home) + 1
    assert (tablet.home().count("This game went two ways"), binned_games(1)[0]) == (1, [])
    assert "<mark>" in tablet.get("/games/g/two-ways").text
    answer(tablet, "ours")
    assert not tablet.hand_over(both.game).json["two_ways"]
    assert ("two ways" in tablet.home(), len(binned_games(1)[0])) == (False, 1)


def test_the_version_that_is_kept_has_the_address_guests_and_photos_and_the_bin_swaps_them_back(tablet, both):
    both([OURS], [THEIRS])
    link = get_game("g").guest_link
    Image.new("RGB", (40, 30)).save(photo := io.BytesIO(), "JPEG")
    tablet.send("/games/g/photos", {"photo": (io.BytesIO(photo.getvalue()), "us.jpg")})
    assert tablet.get(answer(tablet, "other").location).location == "/#game/g"
    assert (totals(), guest_game_id(link), len(photos_of(["g"])["g"])) == ([30, 40, 20, 60], "g", 1)
    ((binned,), _) = binned_games(1)
    assert tablet.send(f"/games/{binned.id}/unbin").location == "/games/g"
    assert (totals(), totals(binned.id), guest_game_id(link)) == ([5, 10, 25, 35], [30, 40, 20, 60], "g")


def test_a_tablet_that_missed_one_round_and_played_two_more_loses_none(tablet, both):
    both([OURS], [buy(4), THEIRS, round_of(3, [0, 1, 1, 1])])
    assert "They are different rounds" in words(tablet.get("/games/g/two-ways"))
    answer(tablet, "both")
    game = get_game("g").game
    assert (totals(), game.current.number, game.table.rounds[2].buys[4]) == ([35, 41, 26, 66], 5, 1)


THIRD = round_of(3, [0, 1, 1, 1])
ED_JOINS = {"kind": "join", "round": 3, "seat": 5, "after": 4, "name": "Ed", "start": 7}


@pytest.mark.parametrize(
    ("at_home", "away", "expected"),
    [
        ([penalty(1), OURS], [penalty(1), THEIRS], [45, 40, 25, 65]),
        ([OURS, THIRD], [THEIRS, THIRD], [35, 41, 26, 66]),
        ([OURS], [THEIRS, ED_JOINS, round_of(3, [0, 1, 1, 1, 1])], [35, 41, 26, 66, 8]),
        ([{"kind": "stakes", "pot": {"ante": 25, "go_out": 10}}, OURS], [THEIRS], [35, 40, 25, 65]),
    ],
    ids=["a penalty on both", "a later round on both", "a newcomer", "new stakes"],
)
def test_different_rounds_count_everything_once(tablet, both, at_home, away, expected):
    both(at_home, away)
    answer(tablet, "both")
    assert totals() == expected


def test_different_rounds_keep_both_notes(tablet, both):
    both([OURS, note("Rain")], [THEIRS, note("Pie")])
    answer(tablet, "both")
    assert get_game("g").note == "Rain; Pie"


def test_a_game_finished_early_at_home_can_be_the_one_played_out_away_and_counts_once(tablet, both):
    both([{"kind": "finish", "round": 2}], [round_of(number, [9, 9, 9, 0]) for number in range(2, 8)])
    assert (finished_ids(), totals()) == (["g"], [0, 10, 20, 30])
    assert "different rounds" not in words(tablet.get("/games/g/two-ways"))
    answer(tablet, "other")
    assert (finished_ids(), totals()) == (["g"], [54, 64, 74, 30])
    assert "Di won" in tablet.home()


def test_an_answer_does_not_apply_to_a_sheet_that_has_changed_since_it_was_shown(tablet, both):
    both([OURS], [THEIRS])
    page = tablet.get("/games/g/two-ways")
    tablet.move("g", **round_of(3, [0, 1, 1, 1]))
    assert "has just changed" in words(answer(tablet, "other", page))
    assert totals() == [5, 11, 26, 36]


def test_a_file_raises_the_same_question(tablet):
    game = stored_game(rounds=[[0, 10, 20, 30]])
    file = as_json(waiting(game, tablet.seen(game), THEIRS)).encode()
    tablet.move(game, **OURS)
    page = tablet.send("/import", {"file": (io.BytesIO(file), "games.json")}, follow_redirects=True)
    assert "1 game went two ways" in words(page)
    assert "This game went two ways" in tablet.home()


@pytest.mark.parametrize("is_gone", [False, True])
def test_after_a_restore_the_tablets_copy_comes_in_whole(app, tablet, is_gone):
    household, simple = app.extensions["household"], preset("may-i").for_game("simple")
    empty = back_up_first(household)
    game = stored_game(rules=MAY_I)
    begun = back_up_first(household)
    for entry in (
        {"kind": "counting", "rules": simple.model_dump_json()},
        {"kind": "swap", "seat": 1, "name": "Di", "key": get_game(game).keys[4]},
        {"kind": "stakes", "pot": {"ante": 25, "go_out": 10}},
        round_of(1, [0, ["2"], 20, 30]),
        note("Snowed in"),
    ):
        tablet.move(game, **entry)
    seen, times = tablet.seen(game), get_game(game).times
    restore(household, (empty if is_gone else begun).path)
    tablet.hand_over(waiting(game, seen, buy(2)))
    saved = get_game(game)
    assert (saved.names[1], saved.game.totals[2], saved.game.money.pot) == ("Di", 5, 90)
    assert (saved.note, saved.played_on, saved.times[:1], saved.game.buys(2)) == ("Snowed in", DAY, times, 1)


@pytest.mark.parametrize("has_copy", [True, False], ids=["today’s file", "format 0003’s"])
def test_a_file_brings_a_correction_to_a_paper_game_with_written_totals(tablet, has_copy):
    rounds = [WrittenRound({1: 0, 2: 9}, 1), WrittenRound({1: 5, 2: None}, out_known=False)]
    add_finished(
        [
            game := from_sheet(
                WrittenGame(RUNS, date(1987, 7, 4), {1: "Ed", 2: "Flo"}, rounds, "", {1: 5, 2: 40})
            )
        ]
    )
    seen = tablet.seen(game.id)
    first = next(move["id"] for move in seen["moves"] if move["kind"] == "score")
    file = as_json(
        waiting(game.id, seen if has_copy else None, round_of(1, [0, 19], kind="correct", replaces=first))
    )
    tablet.send("/import", {"file": (io.BytesIO(file.encode()), "games.json")})
    assert get_game(game.id).game.rows[0][2].hand == 19
