import re
from datetime import date
from io import BytesIO

import pytest
from helpers import DAY, EIGHT, FOUR, MAY_I, RUNS, score, stored_game, words, worked_game
from PIL import Image, ImageColor
from pypdf import PdfReader
from tablets import round_of

from scorekeeper.history.standings import standings
from scorekeeper.paper.printer import printer
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.written import WrittenGame, WrittenRound
from scorekeeper.store.bin import bin_game
from scorekeeper.store.db import writing
from scorekeeper.store.games import describe_game
from scorekeeper.store.past import add_finished, from_sheet
from scorekeeper.store.play import make_move
from scorekeeper.store.saved import get_game


def quick(names=("Ann", "Bob"), hands=(0, 9), **options):
    return stored_game(names, [list(hands)], finish=True, **options)


def test_a_new_date_and_note_move_the_game_to_its_year(tablet):
    game = quick()
    tablet.send(f"/games/{game}/details", {"date": "2019-12-25", "note": "Christmas at the lake"})
    assert "Christmas at the lake" in words(tablet.get("/history?year=2019"))
    assert (len(standings(2019)), standings(DAY.year)) == (2, [])


def test_the_result_announces_only_a_record_to_be_proud_of_and_not_one_that_is_equalled(tablet):
    pages = [
        words(tablet.get(f"/games/{quick(hands=hands)}")) for hands in ([0, 9], [9, 0], [0, 30], [0, 20])
    ]
    assert ["New record" in page for page in pages] == [False, False, False, True]
    assert "Longest winning streak: Ann, 2 in a row" in pages[3]


def result(tablet, game):
    return tablet.get(f"/games/{game}")


def form_of(page, button):
    """The hidden fields of the form that has this button, and where it posts."""
    form = next(each for each in page.text.split("<form")[1:] if button in each.split("</form>")[0])
    fields = re.findall(r'name="(\w+)" [^>]*type="hidden" value="([^"]*)"', form.split("</form>")[0])
    return re.search(r'action="([^"]*)"', form)[1], dict(fields)


def only_totals():
    unknown = [WrittenRound(dict.fromkeys([1, 2]), out_known=False) for _ in range(7)]
    sheet = WrittenGame(
        RUNS, date(1987, 1, 1), {1: "Ann", 2: "Bob"}, unknown, "", {1: 200, 2: 150}, precision="year"
    )
    add_finished([game := from_sheet(sheet)])
    return game.id


def test_the_result_tells_who_won_and_how_with_every_hand_the_points_and_money(tablet):
    page = result(tablet, stored_game(*worked_game(1)))
    assert re.search("Cy wins, by 10 .* From 48 behind, with one round to go.", words(page))
    names, rounds = worked_game(1)
    for start, end in {
        "1 Cy": "143 +20¢",
        "2 Ann": "153 −5¢",
        "3 Di": "159 −10¢",
        "4 Bob": "193 −5¢",
    }.items():
        hands = " ".join(str(row[names.index(start[2:])] or "out") for row in rounds)
        assert f"{start} {hands} {end}" in words(page)
    assert "At the end: Cy in the lead. Ann +10. Di +16. Bob +50." in " ".join(page.text.split())


def test_without_a_pot_there_is_no_word_of_money(tablet):
    quick(rules=MAY_I)
    game = quick(rules=MAY_I)
    page = words(result(tablet, game)) + words(tablet.get(f"/games/{game}/evening"))
    assert "Ann came out ahead Ann 2 wins Bob" in page
    assert not re.search("¢|pot|coins", page)


def test_a_sheet_with_only_totals_has_no_race_no_money_and_only_its_year(tablet):
    page = words(result(tablet, only_totals()))
    assert re.search("Bob wins, by 50 .* Runs and Sets · 1987", page)
    assert "1 Bob 150 2 Ann 200 The sheet does not say enough" in page
    assert not re.search("Round by round|January|Undo", page)


def test_an_abandoned_game_has_no_places_and_puts_whoever_left_last(tablet):
    game = stored_game(FOUR[:3], [[0, 30, 20]])
    make_move(game, m.Leave(round=2, seat=1))
    make_move(game, m.Abandon(round=2))
    assert "Cy 20 20 +5¢ Bob 30 30 +5¢ left Ann out 0 −10¢" in words(result(tablet, game))


def test_a_game_that_is_not_over_has_no_result(tablet):
    game = stored_game()
    assert "not over yet" in words(tablet.get(f"/games/{game}/result.png"))


def test_each_game_leads_to_its_evening_with_who_came_out_ahead_and_how_to_settle_up(tablet):
    for game in [stored_game(*worked_game(number)) for number in (1, 2)]:
        page = words(tablet.get(re.search(r'href="([^"]*)">The whole evening', result(tablet, game).text)[1]))
        assert "Cy came out ahead Cy 1 win +10¢ Bob 1 win +3¢ Ann 1 win −3¢ Di −10¢" in page
        assert re.search(r"See who owes whom .* Cy gets 10¢ from Di. Bob gets 3¢ from Ann.", page)
    assert "That evening is not here" in words(tablet.get(f"/games/{stored_game()}/evening"))


def test_a_game_leads_to_the_ones_before_and_after_it(tablet):
    middle, first = quick(), quick(played_on=date(2020, 1, 1))
    stored_game()
    bin_game(quick())
    last = quick()

    def near(game):
        return [found[::-1] for found in re.findall(r'/games/(\w+)">(\w+) game', result(tablet, game).text)]

    assert near(first) == [("Next", middle)]
    assert near(middle) == [("Previous", first), ("Next", last)]
    assert near(last) == [("Previous", middle)]


def test_an_evening_goes_by_when_its_games_ended_and_a_late_finish_shows_both_days(tablet):
    late, early = quick(), quick(["Cy", "Di"])
    with writing() as connection:
        change = (
            "UPDATE games SET ended_at = '2999-01-01T20:00:00+00:00', begun_on = '2026-11-18' WHERE id = ?"
        )
        connection.exec_driver_sql(change, (late,))
    assert "November 21, 2026, begun November 18, 2026" in words(result(tablet, late))
    page = words(tablet.get(f"/games/{early}/evening"))
    assert "Cy won Runs and Sets by 9 Ann won Runs and Sets by 9, begun November 18, 2026" in page


def test_a_note_of_a_thousand_letters_is_shown_whole_and_a_longer_one_is_kept_in_its_box(tablet):
    game, note = quick(), "Rain. " * 166 + "Sun."
    page = tablet.send(f"/games/{game}/details", {"date": "2019", "note": note}, follow_redirects=True)
    assert f'remembered" dir="auto">{note}</p>' in page.text
    refused = tablet.send(f"/games/{game}/details", {"date": "2019", "note": note + "!"})
    assert (refused.status_code, f"{note}!</textarea>" in refused.text) == (422, True)


def test_a_correction_after_the_end_changes_winner_and_money_and_is_listed(tablet):
    game = stored_game(*worked_game(1))
    fix = {"kind": "correct", "replaces": get_game(game).moves[0].id, "buys": {2: 1}}
    tablet.move(game, **round_of(1, [0, 25, 60, 7]) | fix)
    said = words(result(tablet, game))
    assert ("Ann wins" in said, "153 +20¢ 2 Di" in said) == (True, True)
    assert "Round 1: Bob from 0 to 1 buy; Cy from 40 to 60" in said


def test_a_binned_game_says_so_and_can_be_put_back(tablet):
    game = quick()
    bin_game(game)
    page = result(tablet, game)
    assert not re.search("Undo|Delete this game", words(page))
    tablet.send(*form_of(page, "Put it back"))
    assert "Delete this game" in words(result(tablet, game))


@pytest.mark.parametrize("when", ["1987", "July 1987", "July 4, 1987"])
def test_a_date_may_be_only_a_month_or_a_year_and_comes_back_as_it_went_in(tablet, when):
    game = quick()
    tablet.send(f"/games/{game}/details", {"date": when, "note": "<i>Ours</i>"})
    page = result(tablet, game)
    assert re.search(f"Runs and Sets · {when} .* <i>Ours</i>", words(page))
    assert f'value="{when}"' in page.text


def test_a_date_in_the_future_is_asked_about_once(tablet):
    game, typed = quick(), {"date": "2091-12-25", "note": "Christmas"}
    asked = tablet.send(f"/games/{game}/details", typed)
    assert asked.status_code == 422
    assert "December 25, 2091 is in the future." in words(asked)
    assert "Keep December 25, 2091" in words(asked)
    assert get_game(game).played_on == DAY
    tablet.send(f"/games/{game}/details", typed | {"ahead": "y"})
    assert tablet.send(f"/games/{game}/details", typed | {"note": "Christmas Day"}).status_code == 303
    assert (get_game(game).when, get_game(game).note) == ("December 25, 2091", "Christmas Day")


def test_a_date_that_cannot_be_read_loses_neither_itself_nor_the_note(tablet):
    page = tablet.send(f"/games/{quick()}/details", {"date": "last Tuesday", "note": "At the lake"})
    assert "Give the date with its year" in words(page)
    assert re.search(r'"card" open>.*At the lake</textarea>.*value="last Tuesday"', page.text, re.DOTALL)


def test_the_picture_is_felt_to_its_edges_with_each_player_in_their_colour(tablet):
    game = stored_game(*worked_game(1))
    reply = tablet.get(f"/games/{game}/result.png")
    picture = Image.open(BytesIO(reply.data))
    assert reply.headers["Content-Disposition"] == 'inline; filename="runs-and-sets-november-21-2026.png"'
    assert (picture.format, picture.width) == ("PNG", 1080)
    assert picture.getpixel((0, 0)) == picture.getpixel((1079, picture.height - 1)) == (0x17, 0x47, 0x3A)
    for half in (picture.crop((0, 0, 1080, 800)), picture.crop((0, 900, 1080, picture.height))):
        colours = {colour for times, colour in half.getcolors(10**6) if times > 500}
        assert {ImageColor.getrgb(person.hex) for person in get_game(game).people.values()} <= colours


def test_the_picture_holds_the_whole_result_of_the_largest_game_and_no_link_or_code(app, tablet, monkeypatch):
    names = [*EIGHT, *(letter + "W" * 29 for letter in "EFGH")]
    game = stored_game(names, [list(range(12))])
    make_move(game, score(2, [50, 0, *range(1, 11)]))
    make_move(game, m.Finish(round=3))
    describe_game(game, DAY, "<b>Wow</b> " * 91)
    monkeypatch.setattr(printer, "png", printer.pdf)  # The same page, while its words can still be read.
    (page,) = PdfReader(BytesIO(tablet.get(f"/games/{game}/result.png").data)).pages
    text = " ".join(page.extract_text().split())
    assert "Great Uncle Richard wins, by 2 <b>Wow</b>" in text
    assert "G.U.Robert+49" in text.replace(" ", "")
    assert not re.search(f"http|{game}|{app.extensions['household'].settings.code}", text)
    assert not page.images
