"""What one tablet hands over, late or twice, and the file that it saves."""

import io
import json
from datetime import date, timedelta

import pytest
from click.testing import CliRunner
from helpers import FOUR, MAY_I, RUNS, Device, app_for, stop, stored_game, words
from tablets import as_json, new_copy, round_of, waiting

from scorekeeper.cli import main
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.rules_file import preset
from scorekeeper.store.bin import bin_game
from scorekeeper.store.db import Missing, now, writing
from scorekeeper.store.household import household_id
from scorekeeper.store.players import all_players, keys_of_players, merge_players, rename_player
from scorekeeper.store.saved import get_game, tonight

YEAR = date.today().year - 1
ROUND = round_of(1, [0, 25])
FINISH = {"kind": "finish", "round": 2}


def begun(people=("Ann", "Bob"), rules=RUNS, **more):
    return new_copy(people, rules, day=f"{YEAR}-07-04") | more


@pytest.fixture
def take(tablet):
    """Hands over a new game or, with no copy, more of one. Returns it, or the reason for a refusal."""

    def hand_over(game_id, copy, *entries):
        answer = tablet.hand_over(waiting(game_id, copy or tablet.seen(game_id), *entries)).json
        return (answer.get("refusal") or answer).get("reason") or get_game(game_id)

    return hand_over


def names():
    return [player.name for player in all_players()]


def test_players_who_were_renamed_or_merged_meanwhile_are_the_same_people(take):
    stored_game(["Ann", "Bob"]), stored_game(["Robert", "Cy"])
    keys = keys_of_players()
    rename_player(1, "Annie")
    merge_players(2, 3)
    people = [{"name": "Ann", "key": keys[1]}, {"name": "Bob", "key": keys[2]}, {"name": "cy", "key": "odd"}]
    assert list(take("g", begun(people)).names.values()) == ["Annie", "Robert", "Cy"]
    assert names() == ["Annie", "Cy", "Robert"]


def test_two_who_sat_together_stay_two_though_they_were_merged(take):
    stored_game(["Jo", "Ann"]), stored_game(["Joe", "Ann"])
    keys = keys_of_players()
    merge_players(1, 3)
    saved = take("g", begun([{"name": "Jo", "key": keys[1]}, {"name": "Joe", "key": keys[3]}]))
    assert list(saved.names.values()) == ["Jo", "Joe"]


def test_a_newcomer_is_not_taken_for_someone_at_their_table_who_has_since_been_given_their_name(take):
    stored_game(["Bob", "Ann"])
    rename_player(1, "Robert")
    saved = take("g", begun([{"name": "Robert", "key": "new"}, {"name": "Bob", "key": keys_of_players()[1]}]))
    assert (list(saved.names.values()), saved.players[2]) == (["Robert 2", "Robert"], 1)


def test_nor_is_one_who_joins_and_the_seated_player_keeps_their_hands(tablet, take):
    seen = tablet.seen(take("g", begun(), ROUND).id)
    rename_player(2, "Ed")
    join = {"kind": "join", "round": 2, "seat": 3, "after": 2, "name": "Ed", "key": "new"}
    saved = take("g", seen, join, round_of(2, [0, 5, 70]))
    assert (saved.names, saved.game.totals) == ({1: "Ann", 2: "Ed", 3: "Ed 2"}, {1: 0, 2: 30, 3: 95})


def test_a_name_that_was_new_on_the_tablet_is_followed_between_its_games(take):
    flo = {"name": "Flo", "key": "made-up"}
    rename_player(take("a", begun(["Ann", flo])).players[2], "Florence")
    assert take("b", begun(["Ann", flo])).names[2] == "Florence"


def test_a_game_keeps_the_rules_and_the_order_of_the_cards_that_it_was_played_by(take):
    saved = take("g", begun(rule_set="deleted-since", pot={"ante": 25, "go_out": 5}), ROUND)
    assert (list(saved.game.rules.values), saved.game.money.pot) == (list(RUNS.values), 45)


@pytest.mark.parametrize(
    ("people", "reason"),
    [
        (["Ann"], "from 2 to 12 players"),
        ([f"P{number}" for number in range(13)], "12"),
        (["Ann", "x" * 31], "up to 30 letters"),
    ],
)
def test_a_game_that_cannot_be_played_says_why_and_stores_nobody(take, people, reason):
    assert (reason in take("g", begun(people)), names()) == (True, [])


@pytest.mark.parametrize(
    ("ended", "played_on", "begun_on"),
    [
        ("07-05T00:05+12:00", (7, 4), None),
        ("07-05T04:59-07:00", (7, 4), None),
        ("07-07T20:00Z", (7, 7), (7, 4)),
    ],
)
def test_a_game_belongs_to_the_evening_on_which_it_ended(take, ended, played_on, begun_on):
    saved = take("g", begun(), ROUND, FINISH | {"at": f"{YEAR}-{ended}"})
    assert (saved.played_on, saved.begun_on) == (date(YEAR, *played_on), begun_on and date(YEAR, *begun_on))


def test_an_undo_made_that_evening_is_taken_days_later(take):
    take("g", begun(), ROUND, FINISH | {"id": "end", "at": f"{YEAR}-07-04T20:00Z"})
    undo = {"kind": "undo", "target": "end"}
    assert "too long ago" in take("g", None, undo | {"at": f"{YEAR}-07-06T20:00Z"})
    assert take("g", None, undo | {"at": f"{YEAR}-07-04T20:01Z"}).game.current


@pytest.mark.parametrize("days", [1, 4 * 365, -50 * 365], ids=["a day fast", "years fast", "reset"])
def test_a_wrong_clock_changes_no_date(take, days):
    at = (now() + timedelta(days)).isoformat()
    saved = take("g", begun(at=at, day=at[:10]), ROUND | {"at": at}, FINISH | {"at": at})
    assert (saved.played_on, saved.begun_on) == (tonight(), None)
    assert abs(saved.ended_at - now()) < timedelta(minutes=1)
    assert saved.guest_link


def test_a_laptop_whose_clock_is_behind_its_newest_move_believes_the_tablet(tablet, take):
    later = now() + timedelta(400)
    stored_game(rounds=[[0, 1, 2, 3]])
    with writing() as connection:
        connection.exec_driver_sql("UPDATE moves SET at = ?", (later.isoformat(),))
    assert tablet.get("/kit").json["time"] is None
    at, day = later.isoformat(), later.date()
    assert take("g", begun(at=at, day=str(day)), ROUND | {"at": at}, FINISH | {"at": at}).played_on == day


def test_entries_that_are_sent_again_change_nothing(tablet):
    swap = {"kind": "swap", "seat": 1, "key": "new"}
    game = waiting(
        "g",
        begun(),
        swap | {"name": "Ed"},
        ROUND,
        swap | {"name": "Ann", "key": "ann"},
        {"kind": "note", "note": "Hi"},
    )
    first, again = (tablet.hand_over(game).json["state"] for _ in range(2))
    tablet.hand_over(game | {"entries": game["entries"][:1]})
    assert (first["moves"], first["edits"]) == (again["moves"], again["edits"])
    assert (list(get_game("g").names.values()), len(get_game("g").moves)) == (["Ann", "Bob"], 1)


def test_the_entries_before_a_wrong_one_come_in_and_those_after_it_do_not(tablet):
    buy = {"kind": "buy", "round": 1, "seat": 2}
    answer = tablet.hand_over(waiting("g", begun(), buy, buy, buy | {"id": "third"}, ROUND)).json
    assert answer["refusal"]["entry"] == "third"
    assert (get_game("g").game.buys(2), get_game("g").game.rows) == (2, [])


def test_a_player_seated_by_mistake_leaves_no_trace(take):
    buy = {"kind": "buy", "round": 1}
    take("g", begun(["Oops", "Ann", "Cy"]), buy | {"seat": 1, "id": "theirs"}, buy | {"seat": 3})
    saved = take("g", None, {"kind": "unseat", "seat": 1}, buy | {"seat": 1, "id": "theirs"})
    assert (saved.names, names()) == ({2: "Ann", 3: "Cy"}, ["Ann", "Cy"])
    assert (saved.game.current.dealer, saved.game.money.pot, len(saved.moves)) == (2, 30, 1)
    assert "needs two players" in take("g", None, {"kind": "unseat", "seat": 2})


def test_the_wrong_person_is_put_right_with_the_scores_kept_and_a_mistyped_name_goes(take):
    take("g", begun(["Ann", "Bbo", "Cy", "Di"]), round_of(1, [0, 25, 40, 7]))
    saved = take(
        "g",
        None,
        {"kind": "swap", "seat": 2, "name": "Bob"},
        {"kind": "swap", "seat": 3, "name": "Di", "key": keys_of_players()[4]},
    )
    assert (list(saved.names.values()), saved.game.totals[2]) == (["Ann", "Bob", "Di", "Cy"], 25)
    assert names() == FOUR


def test_a_refused_join_adds_no_player(take):
    assert "round 2" in take("g", begun(), {"kind": "join", "round": 2, "seat": 3, "name": "Ed"})
    assert names() == ["Ann", "Bob"]


def test_someone_whose_joining_was_undone_does_not_block_a_renaming(take):
    join = {"kind": "join", "round": 1, "seat": 3, "name": "Ed", "id": "join"}
    take("g", begun(), join, {"kind": "undo", "target": "join"})
    rename_player(2, "Ed")
    assert list(take("g", None, {"kind": "redo", "target": "join"}).names.values()) == ["Ann", "Ed", "Ed 2"]


def test_the_counting_can_be_changed_until_a_round_is_saved(take):
    simple = {"kind": "counting", "rules": preset("may-i").for_game("simple").model_dump_json()}
    saved = take("g", begun(rules=MAY_I), simple, ROUND | {"hands": {"2": ["2"]}})
    assert (saved.game.rules.title, saved.game.totals[2]) == ("May I, simple counting", 5)
    assert "until the first round" in take("g", None, simple)


def test_the_pot_can_be_switched_on_and_off_with_the_money_following(tablet, take):
    take("g", begun(pot=None), ROUND, FINISH)
    assert take("g", None, {"kind": "stakes", "pot": {"ante": 15, "go_out": 5}}).game.money.net == {
        1: 15,
        2: -15,
    }
    assert "+15¢" in words(tablet.get("/players/1"))
    assert take("g", None, {"kind": "stakes", "pot": None}).game.money is None
    assert "15¢" not in words(tablet.get("/players/1"))


def test_only_free_buys_can_go_uncounted(take):
    off = {"kind": "buy_buttons", "counted": False}
    assert take("free", begun(rules=MAY_I), off).game.buys(2) is None
    assert "have to be counted" in take("limited", begun(), off)


def test_a_game_that_was_played_on_comes_out_of_the_bin_and_says_so(tablet, take):
    seen = tablet.seen(take("g", begun()).id)
    bin_game("g")
    saved = take("g", seen, ROUND)
    assert (saved.binned, len(saved.game.rows), "has been put back" in saved.notice) == (False, 1, True)


def test_after_a_late_hand_over_history_and_records_have_the_games_in_one_order(tablet, take):
    for game_id, hands, hour in (("first", [0, 9], 18), ("third", [0, 9], 20), ("second", [9, 0], 19)):
        take(game_id, begun(), round_of(1, hands), FINISH | {"at": f"{YEAR}-07-04T{hour}:00Z"})
    listed = tablet.get("/history").text
    assert listed.index("/games/first") < listed.index("/games/second") < listed.index("/games/third")
    assert "2 in a row" not in words(tablet.get("/records"))


ODD = [
    None,
    True,
    -1,
    10**30,
    1.5,
    "",
    "x" * 2000,
    "\ud800",
    [],
    [[]],
    {},
    {"1": {}},
    "0001-01-01T00:00+23:00",
]
EVERY_KIND = [
    ROUND | {"bonuses": {}, "missed": {}, "at": f"{YEAR}-07-04T20:00Z", "out_known": True},
    {"kind": "join", "round": 1, "seat": 3, "after": 1, "start": None, "name": "Ed", "key": "k"},
    {"kind": "buy", "round": 1, "seat": 1},
    {"kind": "adjust", "round": 1, "seat": 1, "points": 5, "note": "tea"},
    {"kind": "reseat", "round": 1, "order": [2, 1]},
    {"kind": "note", "note": "At the lake"},
    {"kind": "stakes", "pot": {"ante": 1, "go_out": 1}},
    {"kind": "swap", "seat": 1, "name": "Ed", "key": "k"},
    {"kind": "counting", "rules": RUNS.model_dump_json()},
    {"kind": "buy_buttons", "counted": True},
    {"kind": "unseat", "seat": 1},
]


def odd_versions(fields):
    return [fields | {name: value} for name in fields for value in ODD]


def assert_survives(tablet, game):
    reply = tablet.hand_over(game)
    assert reply.status_code in (200, 422), game
    if reply.status_code == 200:
        assert tablet.get(f"/games/{game['id']}/live").status_code == 200, game


@pytest.mark.slow
@pytest.mark.parametrize("entry", EVERY_KIND, ids=lambda entry: entry["kind"])
def test_no_odd_value_in_an_entry_breaks_the_laptop_or_the_game(tablet, entry):
    for odd in odd_versions(entry | {"id": "entry"}):
        assert_survives(tablet, waiting(m.new_id(), begun(), odd))


@pytest.mark.slow
def test_nor_does_one_in_the_tablets_copy_or_its_moves(tablet, take):
    seen = tablet.seen(take("g", begun(), ROUND, FINISH).id) | {"at": None, "rematch_of": "g"}
    moves = [seen | {"moves": [odd]} for odd in odd_versions(seen["moves"][0])]
    seatings = [seen | {"seating": odd} for odd in odd_versions(seen["seating"])]
    for odd in [*odd_versions(seen), *moves, *seatings]:
        for game_id in (m.new_id(), "g"):
            assert_survives(tablet, waiting(game_id, odd, {"kind": "note", "note": "Hi"}))


def upload(tablet, contents):
    return tablet.send(
        "/import", {"file": (io.BytesIO(contents.encode()), "games.json")}, follow_redirects=True
    )


def test_the_import_page_adds_what_is_new_and_names_what_it_refuses(tablet, take):
    take("half", begun())
    games = (
        waiting("bad", begun(), round_of(2, [0, 5])),
        waiting("half", begun(), ROUND),
        waiting("new", begun(), ROUND),
    )
    said = words(upload(tablet, "\ufeff" + as_json(*games)))
    assert "2 games came home. bad: not all of it came in. That was for round 2" in said
    assert [len(get_game(name).moves) for name in ("bad", "half", "new")] == [0, 1, 1]


def run_import(app, tmp_path, contents, *flags, **options):
    (tmp_path / "games.json").write_text(contents)
    arguments = ["--data", str(app.extensions["household"].folder), "import", str(tmp_path / "games.json")]
    return CliRunner().invoke(main, [*arguments, *flags], **options).output


def test_a_dry_run_and_a_file_that_was_cut_short_change_nothing(app, tmp_path):
    file = as_json(waiting("g", begun()))
    assert "1 game" in run_import(app, tmp_path, file, "--dry-run")
    assert "tap Save as a file again" in run_import(app, tmp_path, file[:-9])
    with pytest.raises(Missing):
        get_game("g")


def test_another_households_game_comes_in_only_when_the_family_says_so(tablet):
    theirs = waiting("g", begun(), household="another")
    assert (tablet.hand_over(theirs).json["other_household"], names()) == (True, [])
    assert tablet.hand_over(theirs, "?ours").status_code == 200
    assert tablet.hand_over(waiting("ours", begun(), household=household_id())).status_code == 200


def test_so_does_its_file(app, tablet, tmp_path):
    on_page, typed = (
        as_json(waiting(game_id, begun(), household="another")) for game_id in ("page", "typed")
    )
    asked = upload(tablet, on_page)
    assert "played for another household" in words(asked)
    assert "played for another household" in run_import(app, tmp_path, typed, input="n\n")
    assert names() == []
    assert "1 game came home" in words(tablet.send(asked.request.path, follow_redirects=True))
    assert "1 game came home" in run_import(app, tmp_path, typed, input="y\n")


@pytest.mark.parametrize("household", ["another", None])
def test_the_demo_takes_only_its_own_games(data_folder, household):
    demo = app_for(data_folder, demo=True)
    tablet = Device(demo).paired()
    assert (
        "This is the demo"
        in tablet.hand_over(waiting("g", begun(), household=household), "?ours").json["reason"]
    )
    own = json.loads(tablet.get("/kit").text)["kit"]["household"]
    assert tablet.hand_over(waiting("g", begun(), household=own)).status_code == 200
    stop(demo)
