"""One person, however a sheet spells or marks their name, comes in as one player."""

import pytest
from helpers import stored_game
from sheets import planned, stopped, totals

pytestmark = pytest.mark.usefixtures("app")
ROUNDS = "|1,0,20|2,15,0"


def games(*headings):
    return "||".join(f"2019-06-{10 + 2 * n}|Round,{names}{ROUNDS}" for n, names in enumerate(headings))


def likely(sheet, **choices):
    return {use.cell.text: use.use for use in planned(sheet, **choices).open_uses}


@pytest.mark.parametrize(
    "marked",
    [
        "Hal*",
        "*Hal",
        "Hal (dealer)",
        "Hal - winner",
        "Hal 🏆",
        "Hal ❤️",
        "Scores [Hal]",
        "Hal's final score",
        "Hal - score",
    ],
)
def test_a_marked_name_is_asked_about_and_is_likely_to_be_the_plain_one(marked):
    assert likely(games(f"{marked},Ivy")) == {marked: "Player: Hal"}
    assert totals(planned(games("Hal,Ivy", f"{marked},Ivy"), players="Hal,Ivy")) == ["Hal 15, Ivy 20"] * 2


def test_brackets_may_tell_two_players_apart_or_hold_no_hands():
    assert likely(games("Tom (Jr),Tom (Sr)")) == {"Tom (Jr)": "", "Tom (Sr)": ""}
    sheet = "2019|Round,Hal (buys),Hal,Ivy|1,2,0,20|2,1,15,0"
    assert totals(planned(sheet, players="Hal,Ivy")) == ["Hal 15, Ivy 20"]


@pytest.mark.parametrize("spelling", ["Margret", "Marg", "M", "Margarét", "Aunt Margaret", "Nargaret"])
def test_a_name_like_another_that_it_never_plays_with_is_asked_about(spelling):
    sheet = games("Margaret,Ivy", f"{spelling},Ivy")
    for players in ("", "Margaret,Ivy"):
        assert f"“{spelling}” may be Margaret" in stopped(planned(sheet, players=players))
    same = planned(sheet, uses={spelling.lower(): "Player: Margaret"})
    assert totals(same) == ["Margaret 15, Ivy 20"] * 2
    assert totals(planned(sheet, players=f"Margaret,{spelling},Ivy"))[1] == f"{spelling} 15, Ivy 20"


def test_the_name_asked_about_is_the_rarer_or_the_initial_and_never_a_known_one():
    assert list(likely(games("Ivey,Hal", "Ivy,Hal", "Ivy,Hal"))) == ["Ivey"]
    assert list(likely(games("Ivy,Hal", "I,Hal", "I,Hal"))) == ["I"]
    stored_game(["Ivey", "Hal"])
    assert list(likely(games("Ivey,Hal", "Ivy,Hal", "Ivy,Hal"))) == ["Ivy"]


@pytest.mark.parametrize(
    "headings", [("Tom B,Tom K",), ("Mom,Ivy", "Max,Ivy"), ("Dan,Ivy", "Dad,Ivy", "Dan,Dad")]
)
def test_names_that_differ_or_that_play_together_are_not(headings):
    assert len(totals(planned(games(*headings)))) == len(headings)


def test_a_slip_in_one_round_is_neither_left_out_nor_a_second_player():
    sheet = "2019|Round,Player,Score|1,Hal,0|1,Ivy,20|2,Hal,15|2,Ivy,0|3,Hal,0|3,Ivey,7"
    assert "“Ivey” may be Ivy" in stopped(planned(sheet, players="Hal,Ivy"))
    assert totals(planned(sheet, players="Hal,Ivy", uses={"ivey": "Player: Ivy"})) == ["Hal 15, Ivy 27"]


@pytest.mark.parametrize(
    "sheet",
    [
        games("Hal,Bea", "Hal,B"),
        "2019-06-08|Name,R1,R2|Hal,0,15|Bea,20,0||2019-06-15|Name,R1,R2|Hal,0,15|B,20,0",
    ],
)
def test_an_initial_is_not_taken_for_a_columns_letter(sheet):
    assert totals(planned(sheet, uses={"b": "Player: Bea"})) == ["Hal 15, Bea 20"] * 2


def test_a_row_that_is_left_out_may_come_under_every_player():
    sheet = "2019|Name,R1,R2|Hal,0,15|buys,1,2|Ivy,20,0|buys,0,1"
    assert totals(planned(sheet, uses={"buys": "ignore"})) == ["Hal 15, Ivy 20"]


def test_rounds_in_another_language_are_no_player():
    assert list(likely("2019|Runde,Hal,Ivy|1,0,20|2,15,0|Summe,15,20")) == ["Runde"]


def test_words_beside_rounds_are_likely_to_be_the_names():
    sheet = "2019|Member,H1,H2|Hal,0,15|Ivy,20,0"
    assert likely(sheet) == {"Member": "name"}
    assert totals(planned(sheet, players="Hal,Ivy")) == ["Hal 15, Ivy 20"]


def test_a_forms_questions_can_be_given_their_uses():
    sheet = "2019|Who are you?,Which hand?,How many?|Hal,R1,0|Ivy,R1,20|Hal,R2,15|Ivy,R2,0"
    uses = {"who are you?": "name", "which hand?": "round", "how many?": "score"}
    assert totals(planned(sheet, uses=uses)) == ["Hal 15, Ivy 20"]


def test_rounds_under_the_word_player_are_no_names():
    sheet = "2019|Player,Hal,Ivy|Behind,0,5|Round 1,0,20|Round 2,15,0"
    assert likely(sheet) == {"Player": "round"}
    assert totals(planned(sheet, players="Hal,Ivy", row="skip")) == ["Hal 15, Ivy 20"]


def test_a_scores_number_is_no_score():
    sheet = "2019|ScoreID,Round,Player,Penalty|401,1,Hal,0|402,1,Ivy,20|403,2,Hal,15|404,2,Ivy,0"
    assert totals(planned(sheet, players="Hal,Ivy")) == ["Hal 15, Ivy 20"]


def test_a_mark_on_some_of_a_players_rows_does_not_make_two_players():
    sheet = "2019|Round,Player,Score|1,Hal*,0|1,Ivy,20|2,Hal,15|2,Ivy*,0"
    assert "“Hal*” may be Hal" in stopped(planned(sheet))
    assert totals(planned(sheet, players="Hal,Ivy")) == ["Hal 15, Ivy 20"]


def test_arun_is_no_contract():
    assert totals(planned(games("Arun,Ivy"))) == ["Arun 15, Ivy 20"]
