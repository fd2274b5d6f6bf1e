import html
import re
from datetime import date

import pytest
from helpers import DAY, MAY_I, stored_game, words

from scorekeeper.demo import invent_family
from scorekeeper.history.evenings import evenings
from scorekeeper.history.games import Filters, finished_ids, years_played
from scorekeeper.rummy import moves as m
from scorekeeper.store import players
from scorekeeper.store.games import describe_game
from scorekeeper.store.play import make_move
from scorekeeper.store.saved import get_game


def quick(names=("Ann", "Bob"), hands=(0, 9), **options):
    return stored_game(names, [list(hands)], finish=True, **options)


def player(name):
    return next(each.id for each in players.all_players() if each.name == name)


def listed(**filters):
    return [game.id for evening in evenings(Filters(**filters)).evenings for game in evening.games]


def test_newest_day_first_and_each_day_in_the_order_played(app):
    first, old, second = quick(), quick(played_on=date(2020, 1, 1), rules=MAY_I), quick(["Ann", "Cy"])
    stored_game()
    assert listed() == [first, second, old]
    assert (listed(year=2020), listed(rules="May I"), listed(player=player("Cy"))) == ([old], [old], [second])
    assert years_played() == [2026, 2020]


def test_pages_cover_every_game_once(app):
    invent_family(45)
    pages = [evenings(Filters(), page, size=10) for page in (1, 2, 3)]
    assert [page.more for page in pages] == [True, True, False]
    listed = [game.id for page in pages for evening in page.evenings for game in evening.games]
    assert sorted(listed) == sorted(finished_ids())


def shown(tablet, **filters):
    return re.findall(
        r'class="line"\s+href="/games/(\w+)"', tablet.get("/history", query_string=filters).text
    )


def noted(note, names=("Ann", "Bob"), played_on=DAY, precision="day", **options):
    game = quick(names, **options)
    describe_game(game, played_on, note, precision)
    return game


def test_games_are_grouped_by_evening_and_a_rough_date_shows_only_what_is_known(tablet):
    new_year = date(1987, 1, 1)
    noted("At the <b>lake</b>", played_on=new_year)
    noted("", played_on=new_year, precision="year")
    noted("", played_on=new_year, precision="month")
    noted("", ["Cy", "Ann"], new_year, rules=MAY_I)
    noted("Easter", played_on=new_year, precision="year")
    assert (
        "Thursday, January 1, 1987 At the <b>lake</b> Ann won Runs and Sets by 9 Cy won May I by 9 With Bob "
        "January 1987 Ann won Runs and Sets by 9 With Bob "
        "1987 Ann won Runs and Sets by 9 With Bob "
        "1987 Easter Ann won"
    ) in words(tablet.get("/history"))


def test_a_long_evening_leads_to_a_page_with_all_its_games(tablet):
    games = [quick() for _ in range(7)]
    assert shown(tablet) == games[:5]
    address = re.search(r'href="([^"]*)"><b>And 2 more games', tablet.get("/history").text)[1]
    assert re.findall(r'href="/games/(\w+)"', tablet.get(address).text) == games


def test_an_abandoned_game_has_its_line_and_its_players(tablet):
    make_move(stored_game(["Bob", "Cy"]), m.Abandon(round=1))
    assert "Nobody finished Runs and Sets With Bob and Cy" in words(tablet.get("/history"))


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("LAKE", "a"),
        ("“the lake”", "a"),
        ("ed", "b"),
        ("zoe cafe", "b"),
        ("ZOË", "b"),
        ("jo's", "c"),
        ("ann rain", "a"),
        ("ann", "abc"),
        ("ann, bob", "a"),
        ("lake zoe", ""),
        ("100%", "c"),
        ("%", "c"),
        ("_ [a-z] .* (", ""),
        ("ДАЧА", "c"),
        ("誕生日", "c"),
        ("Nguyễn Thảo", "b"),
        ("nguyen thao duc", "b"),
        ("ĐỨC", "b"),
        ("yen", ""),
        ("won 3-1", "a"),
        ("  ", "abc"),
    ],
)
def test_every_word_of_a_search_begins_a_word_of_the_note_or_of_a_name(tablet, search, found):
    games = {
        "a": noted("Rained at the lake. Won 3-1"),
        "b": noted("Café with Đức Nguyễn", ["Ed", "Zoë Thảo", "Ann"], hands=(0, 5, 9)),
        "c": noted("Jo’s дача, 100% 母の誕生日", ["Ann", "Cy"]),
    }
    assert shown(tablet, q=search) == [games[letter] for letter in found]


DATED = {
    "a": ("At the lake", date(2019, 7, 4), "day"),
    "b": ("", date(2019, 7, 12), "day"),
    "c": ("", date(2019, 12, 30), "day"),
    "d": ("Not like July", date(2020, 1, 2), "day"),
    "e": ("At the lake", date(2021, 7, 1), "month"),
    "f": ("", date(1987, 1, 1), "year"),
}
SEARCHES = {
    "december": "c",
    "Dec.": "c",
    "2019": "abc",
    "july": "abde",
    "lake july 2019": "a",
    "january": "d",
    "july 1": "",
    "4th July": "a",
    "Thursday, July 4, 2019": "a",
    "2019-07-12": "b",
    "2019-07": "ab",
    "july 4 to 11": "a",
    "4–12 July 2019": "ab",
    "lake from 2019 to 2021": "ae",
    "1980-2019": "abcf",
    "july to december 2019": "abc",
    "dec 24 to jan 2": "cd",
    "dec 24 2019 to jan 1": "c",
    "december 31 to january 2, 2020": "d",
    "2019-07-05 to 2020-01-01": "bc",
    "february 31 to 99": "",
    "lake in july": "ae",
    "at the lake on the 4th of July": "a",
    "7/4/2019": "a",
    "4/7/2019": "a",
    "30.12.19": "c",
    "7/4": "a",
    "7/2019": "ab",
    "7/1/2019 to 7/12/2019": "ab",
    "99/99/2019": "",
    "Ann’s games in 1987": "f",
}


def test_a_search_understands_dates_and_stretches_of_time(tablet):
    letters = {
        noted(note, played_on=day, precision=known): each for each, (note, day, known) in DATED.items()
    }
    assert {q: "".join(sorted(map(letters.get, shown(tablet, q=q)))) for q in SEARCHES} == SEARCHES


def test_a_game_is_found_by_its_name_and_may_i_is_not_the_month(tablet):
    may_i, in_may = noted("", rules=MAY_I), noted("Indoors", played_on=date(2019, 5, 1))
    found = {q: shown(tablet, q=q) for q in ("may i", "Ann May I 2026", "may", "runs", "may i in 2019")}
    assert list(found.values()) == [[may_i], [may_i], [in_may], [in_may], []]


def test_an_evening_that_is_found_by_a_note_is_titled_by_that_note(tablet):
    noted("Before dinner")
    noted("Fireworks")
    assert "Before dinner" in words(tablet.get("/history"))
    assert "Before dinner" not in words(tablet.get("/history?q=fire"))


def test_search_and_filters_wait_behind_one_control(tablet):
    quick()
    page = tablet.get("/history").text
    assert not re.search("<select|<input", page)
    assert 'type="search"' in tablet.get(re.search(r'href="([^"]*)">Search', page)[1]).text


def test_search_and_filters_work_together_and_last_from_page_to_page(tablet):
    invent_family(90)
    games = [get_game(game) for game in finished_ids()]
    year = games[-20].played_on.year
    wanted = {
        each.id
        for each in games
        if {"Ann", "Bob"} <= set(each.names.values())
        and (each.played_on.year, each.game.rules.name) == (year, "Runs and Sets")
    }
    assert (
        set(shown(tablet, q="bob", player=player("Ann"), game="Runs and Sets", year=year)) == wanted != set()
    )
    older = re.search(r'href="([^"]*)">Older', tablet.get("/history?q=ann&game=Runs+and+Sets").text)[1]
    assert html.unescape(older) == "/history?page=2&q=ann&game=Runs+and+Sets"


def test_a_search_that_finds_nothing_keeps_its_words_and_a_bad_year_is_named(tablet):
    quick()
    page = tablet.get("/history?q=piano&year=2026")
    assert "No games like that" in words(page)
    assert 'value="piano"' in page.text
    assert "The year must be a whole number" in words(tablet.get("/history?year=last"))


def test_an_empty_history_points_to_the_ways_of_bringing_games_in(tablet):
    links = re.findall(r'class="button[^"]*"\s+href="([^"]*)"', tablet.get("/history").text)
    assert links == ["/history/add", "/import", "/restore", "/history/bin"]
