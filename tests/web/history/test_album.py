"""Records, the players' pages and the printed book."""

import re
from datetime import date

from helpers import FOUR, MAY_I, RUNS, stored_game, words, worked_game

from scorekeeper.paper.documents import record_book
from scorekeeper.rummy.rules_file import preset
from scorekeeper.store import games
from scorekeeper.store.people import people


def quick(hands=(0, 9), year=2020, rules=RUNS, names=FOUR):
    return stored_game(names[: len(hands)], [list(hands)], rules, date(year, 6, 1), finish=True)


def test_the_lists_for_the_game_and_the_year_work_together(tablet):
    for hands, year, rules in (
        [([0, 9], 2019, MAY_I)] * 2 + [([9, 0], 2020, MAY_I)] * 3 + [([0, 9], 2020, RUNS)]
    ):
        quick(hands, year, rules)
    for query, said in {
        "": "Champions 2020 Bob, 3 wins 2019 Ann, 2 wins",
        "year=2020": "Bob 3 wins in 4 games Ann 1 win in 4 games",
        "year=2020&game=May+I": "Bob 3 wins in 3 games Ann 0 wins in 3 games",
        "year=&game=May+I": "Bob 3 wins in 5 games Ann 2 wins in 5 games",
        "year=2019&game=Runs+and+Sets": "No game of Runs and Sets was finished in 2019",
    }.items():
        assert said in words(tablet.get(f"/records?{query}"))


def test_a_year_that_is_no_number_is_named_as_the_trouble(tablet):
    assert "The year must be a whole number" in words(tablet.get("/records?year=last"))


def test_the_records_show_the_most_played_kind_and_lead_to_their_games_and_to_the_short_game(tablet):
    for _ in range(2):
        stored_game(["Ann", "Bob"], [[0, 10]] * 7, MAY_I)
    short = stored_game(["Ann", "Bob"], [[0, 50]] * 4, MAY_I, finish=True)
    page = tablet.get("/records?game=May+I")
    assert "Worst game Bob · done 2 times, first on November 21, 2026 70 points" in words(page)
    page = tablet.get("/records?kind=" + re.search(r'value="(\w+)">May I, the short game of 4', page.text)[1])
    assert "Worst game Bob · November 21, 2026 200 points" in words(page)
    assert set(re.findall(r'href="/games/(\w+)"', page.text.split("Across all")[0])) == {short}


def test_stopping_early_is_a_way_of_playing_only_once_it_is_a_habit(tablet):
    stored_game(*worked_game(1))
    quick([0, 9], year=2019)
    pages = [f"/games/{quick([0, 30], year=2019)}", "/records", "/records?year=2019", "/players/1"]
    for page in [*(words(tablet.get(path)) for path in pages), record_book(None).body()]:
        assert not re.search(r"Sets, 1 round|\b0 points|Worst game: Bob", page)
    for _ in range(3):
        quick()
    assert "Runs and Sets, 1 round, from 2019 to 2020" in words(tablet.get("/records"))


def test_the_familys_own_games_come_before_published_ones_however_often_played(tablet):
    for rules in [preset("liverpool").for_game()] * 3 + [
        MAY_I.model_copy(update={"name": "Cottage", "deal": 9})
    ] * 2:
        quick(rules=rules)
    quick()
    assert "All games Cottage Runs and Sets Liverpool" in words(tablet.get("/records"))
    assert re.findall(r"<h2>(.*), 1 round", record_book(None).body()) == [
        "Cottage",
        "Runs and Sets",
        "Liverpool",
    ]


def test_a_guest_who_won_their_only_game_does_not_head_the_book(tablet):
    for hands in [[0, 9]] * 3 + [[9, 0]] * 2:
        quick(hands)
    quick(names=["Guest", "Bob"])
    assert "Ann 3 wins in 5 games Bob 2 wins in 6 games Guest 1 win in 1 game" in words(
        tablet.get("/players")
    )


def test_averages_round_half_up_on_paper(app):
    for hands in [[0, 9]] * 3 + [[1, 0]]:
        quick(hands)
    assert "<td>1.3</td>" in record_book(None).body()


def test_a_rough_date_shows_only_what_is_known(tablet):
    for _ in range(2):
        games.describe_game(quick(), date(1987, 1, 1), "", "year")
    for page in [
        tablet.home(),
        *(tablet.get(path).text for path in ("/records", "/players/1")),
        record_book(None).body(),
    ]:
        assert "1987" in page
        assert not re.search("January|Jan 1", page)


def test_a_players_page_has_their_wins_three_bests_head_to_head_and_evenings(tablet):
    stored_game(*worked_game(1), played_on=date(2019, 5, 4))
    quick([0, 9, 30, 30])
    quick([0, 9], year=2021)
    page = words(tablet.get("/players/3"))
    assert "1 win in 2 games Champion of 2019. Money won or lost: +5¢." in page
    assert re.search(
        "Best game May 4, 2019 143 points Most times out in a game .* 48 behind Head to head", page
    )
    assert "Ann 1 ahead, 1 behind Bob 1 ahead, 1 behind Di 1 ahead, 0 behind, 1 tied" in page
    assert re.search("Cy’s evenings .* June 1, 2020 Ann won .* May 4, 2019 Cy won", page)
    assert not re.search("2021|Worst", page)


def test_bars_are_drawn_to_scale_in_each_players_colour_on_paper(app):
    for hands in [[0, 9]] * 4 + [[9, 0]]:
        quick(hands)
    drawn = re.findall(r'<rect width="([\d.]+)%"[^>]*fill="(#\w+)"', record_book(2020).body())
    assert drawn == [("100.0", people()[1].hex), ("25.0", people()[2].hex)]


def test_people_with_no_finished_game_have_a_page_too(tablet):
    game = stored_game(["Ann", "Bob", "Cy"], [[0, 9, 9]])
    assert "Ann has not finished a game yet" in words(tablet.get("/players/1"))
    tablet.move(game, kind="leave", round=2, seat=3)
    tablet.move(game, id="slip", kind="join", round=2, seat=4, after=1, name="Bobb")
    tablet.move(game, kind="undo", target="slip")
    assert "Bobb has not finished a game yet" in words(tablet.get("/players/4"))
    tablet.move(game, kind="finish", round=2)
    assert "Cy No finished games yet" in words(tablet.get("/players"))
    assert "Cy has not finished a game yet" in words(tablet.get("/players/3"))
    assert "Cy 0 0 – – – – −15¢" in " ".join(re.sub("<[^>]*>", " ", record_book(None).body()).split())
