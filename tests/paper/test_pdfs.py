"""Each document is downloaded from the Print page's address, and read back."""

import html
import re
import subprocess

import pytest
from helpers import CASES, FOUR, MAY_I, RUNS, Device, only_long, score, stored_game, words, worked_game
from pdfs import SIZES, Paper, Preview, squeezed
from servers import COMMAND

from scorekeeper.rulebook.rule_card import RuleCard
from scorekeeper.rummy import moves as m
from scorekeeper.rummy.rules import Pot
from scorekeeper.rummy.rules_file import make_rules, preset, preset_ids
from scorekeeper.store.games import describe_game
from scorekeeper.store.play import make_move
from scorekeeper.store.rule_sets import save_rule_set
from scorekeeper.store.saved import get_game

CONTRACTS = {
    "runs-and-sets": "2 sets|1 set, 1 run|2 runs|2 sets, 1 run|1 set, 2 runs|3 sets|3 runs",
    "may-i": "2 sets|1 set, 1 run|2 runs|3 sets|2 sets, 1 run|1 set, 2 runs|3 runs",
}
VALUES = {
    "runs-and-sets": "Card Points Ace 1 2 to 10 their number J, Q, K 10",
    "may-i": "Card Points Ace 15 2 to 10 their number J, Q, K 10 Joker 20",
}
EIGHT = [
    *("Grandma Josephine", "Αλέξανδρος", "Владимир Петрович", "Wolfeschlegelsteinhausenberger"),
    *("<img src=x>", "José-María Ñúñez", "http://example.com/a", "Great-Aunt Wilhelmina the 2nd"),
]


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


games_on_papers = pytest.mark.parametrize(
    ("rules", "paper"),
    [
        ("runs-and-sets", "letter"),
        slow("may-i", "a4"),
        only_long("runs-and-sets", "a4"),
        only_long("may-i", "letter"),
    ],
)
every_game = pytest.mark.parametrize("any_game", preset_ids())


@pytest.fixture
def printed(tablet):
    return lambda **choices: Paper(tablet.get("/print.pdf", query_string=choices).data)


@pytest.fixture
def previewed(tablet):
    return lambda **choices: Preview(tablet.get("/print", query_string=choices))


def numbered(rules):
    return [f"{number} {words}" for number, words in enumerate(CONTRACTS[rules].split("|"), 1)]


@games_on_papers
def test_a_rule_card_is_one_page_at_11_points_or_more(printed, rules, paper):
    card = printed(rules=rules, paper=paper)
    assert card.sizes == [SIZES[paper]]
    assert card.says(*numbered(rules), "Your turn", VALUES[rules], "Ties are shared")
    assert card.smallest_type() >= 11


@games_on_papers
def test_large_print_is_18_points_or_more(printed, rules, paper):
    card = printed(what="large", rules=rules, paper=paper)
    assert card.sizes == [SIZES[paper]] * 2
    assert card.says(*numbered(rules), VALUES[rules])
    assert card.smallest_type() >= 18


@games_on_papers
def test_pocket_cards_come_four_to_a_page(printed, rules, paper):
    cards = printed(what="pocket", rules=rules, paper=paper, names="Ann, Bob, Cy, Di, Ed")
    assert cards.sizes == [SIZES[paper]] * 2
    assert cards.says(*FOUR, "Ed", *numbered(rules), VALUES[rules], "out of turn")
    assert cards.text.count(squeezed(VALUES[rules])) == 8


@games_on_papers
def test_a_blank_sheet_holds_eight_long_names_on_one_page_as_typed(printed, rules, paper):
    sheet = printed(what="sheet", rules=rules, paper=paper, names=",".join(EIGHT))
    assert sheet.sizes == [SIZES[paper]]
    assert sheet.says(
        "Date", "Note", *EIGHT, *numbered(rules), "Total", "2 to 10 = their number · J, Q, K = 10"
    )
    assert sheet.says("Pot: 15¢ each") == (rules == "runs-and-sets")
    assert "/Annots" not in sheet.pages[0] or not sheet.pages[0]["/Annots"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", preset_ids()[2:])
def test_a_published_game_fits_one_page_and_so_does_its_sheet(printed, rules):
    card = printed(rules=rules, paper="letter")
    assert len(card.pages) == 1
    assert card.says(preset(rules).source)
    assert card.says(*(contract.words for contract in preset(rules).contracts), "Ties are shared")
    assert len(printed(what="sheet", rules=rules, names=",".join(EIGHT)).pages) == 1


@pytest.mark.slow
@every_game
def test_large_print_is_two_pages_with_no_section_split(printed, any_game):
    pages = [squeezed(page.extract_text()) for page in printed(what="large", rules=any_game).pages]
    assert len(pages) == 2
    for section in RuleCard(preset(any_game)).sections:
        parts = [section.name, *(each.striptags() for each in (section.text, *section.steps))]
        assert any(all(squeezed(part) in page for part in parts) for page in pages), section.name


@pytest.mark.slow
@every_game
def test_no_pocket_card_crosses_the_line_to_cut_along(printed, any_game):
    (page,) = printed(what="pocket", rules=any_game, names=",".join(EIGHT[:4])).pages
    heights = []

    def note(text, page_matrix, text_matrix, font, size):
        heights.extend([page_matrix[5] + page_matrix[3] * text_matrix[5]] if text.strip() else [])

    page.extract_text(visitor_text=note)
    middle = page.mediabox.height / 2
    assert min(heights) < middle < max(heights)
    assert [height for height in heights if middle - 15 < height < middle + 5] == []


@pytest.mark.slow
def test_rules_too_long_for_a_page_fill_the_first_before_going_on(printed):
    paragraphs = [{"heading": f"Rule {n}", "text": "Nan is always right. " * 28} for n in range(8)]
    save_rule_set(
        "long",
        make_rules(
            {"name": "Long", "deal": 11, "rounds": [{"contract": "2 sets"}] * 7, "paragraphs": paragraphs}
        ),
    )
    first, second = printed(rules="long").pages
    assert "Rule 0" in first.extract_text()
    assert "Ties are shared" in second.extract_text()


@pytest.mark.parametrize(("rules", "boxes"), [("runs-and-sets", 14), ("may-i", 0), ("telefunken", 7)])
def test_a_blank_sheet_has_a_box_for_each_buy_allowed(tablet, rules, boxes):
    assert tablet.get(f"/print?what=sheet&rules={rules}&players=3").text.count("<i></i>") == 3 * boxes


@pytest.mark.slow
def test_twelve_players_and_thirty_rounds_carry_on_over_the_page(printed):
    save_rule_set("long", make_rules({"name": "Long", "deal": 11, "rounds": [{"contract": "2 sets"}] * 30}))
    assert len(printed(what="sheet", players=12).pages) == 2
    sheet = printed(what="sheet", rules="long", players=2)
    assert len(sheet.pages) == 3
    assert sheet.says("10 2 sets", "So far", "30 2 sets", "Total")


@pytest.mark.parametrize("paper", ["letter", slow("a4")])
def test_a_finished_games_sheet_has_every_hand_the_places_and_the_money(printed, paper):
    names, rounds = worked_game(1)
    game = stored_game(names)
    make_move(game, m.Buy(round=1, seat=2))
    for number, hands in enumerate(rounds, 1):
        make_move(game, score(number, hands))
    describe_game(game, get_game(game).played_on, "At the cottage")
    sheet = printed(game=game, what="game", paper=paper)
    assert sheet.sizes == [SIZES[paper]]
    assert sheet.says("Cy wins", "At the cottage", *(str(hand or "out") for row in rounds for hand in row))
    assert sheet.says("Total 153 193 143 159 Place 2nd 4th 1st 3rd Buys 0 1 0 0 Money −5¢ −5¢ +20¢ −10¢")
    assert sheet.says("November 21, 2026")
    assert sheet.says("Cy 143")  # The chart's label.


def test_an_open_games_sheet_has_the_rounds_so_far_its_notes_and_rows_to_fill(previewed, tablet):
    game = stored_game(FOUR[:3], [[0, 25, 40]], MAY_I)
    tablet.move(game, kind="join", round=2, seat=4, after=3, name="Di")
    sheet = previewed(game=game, what="game")
    assert sheet.says("(40)", "So far 0 25 40 40", *numbered("may-i")[1:], "Bob deals round 2", "Di joined")
    assert not sheet.says("Money")


def test_a_games_rule_card_has_its_own_counting_stakes_and_decks(printed, previewed):
    simple = previewed(game=stored_game(rules=preset("may-i").for_game("simple")))
    assert simple.says(
        "For 4 players, use 2 decks, with 4 jokers", "Card Points Ace 15 2 to 9 5 10, J, Q, K 10"
    )
    stakes = printed(game=stored_game([*FOUR, "Ed"], rules=RUNS.for_game(pot=Pot(ante=100, go_out=10))))
    assert stakes.says("3 decks, no jokers", "Everyone puts in $1.00", "takes 10¢")
    assert len(stakes.pages) == 1
    assert not previewed(game=stored_game(rules=RUNS.for_game())).says("Everyone puts in")


def test_only_an_open_games_rule_card_invites_guests(previewed):
    assert previewed(game=stored_game()).says("Scan to follow")
    assert not previewed(game=stored_game(*worked_game(1))).says("Scan to follow")


def test_the_record_book_has_the_standings_and_the_records(printed, previewed):
    assert previewed(what="records").says("No finished games yet")
    stored_game(*worked_game(1))
    book = printed(what="records", year=2026)
    assert book.says("Record book 2026", "Cy 1 1 100% 1.0 2 0 +20¢")
    assert book.says("Best game 143 points Cy, November 21, 2026", "Closest finish by 10 points Cy")


def test_a_pdf_is_named_titled_and_tagged_and_carries_its_fonts(tablet):
    reply = tablet.get("/print.pdf?rules=may-i")
    card = Paper(reply.data)
    assert reply.headers["Content-Disposition"] == 'attachment; filename="may-i-rules.pdf"'
    assert card.metadata.title == "May I rules"
    assert "/StructTreeRoot" in card.root_object
    fonts = [font["/DescendantFonts"][0]["/FontDescriptor"] for font in _fonts(card)]
    assert fonts
    assert all("/FontFile2" in font and "Paper" in font["/FontName"] for font in fonts)


def _fonts(paper):
    return [font.get_object() for font in paper.pages[0]["/Resources"]["/Font"].values()]


def test_the_paper_size_is_remembered(tablet, printed):
    tablet.get("/print?paper=a4")
    assert printed().sizes == [SIZES["a4"]]


def test_only_a_post_changes_the_households_paper_size(app, tablet):
    tablet.get("/print?paper=a4")
    assert app.extensions["household"].settings.paper == "letter"
    assert tablet.send("/print/paper", {"paper": "scroll"}).status_code == 422
    tablet.send("/print/paper", {"paper": "a4"})
    assert app.extensions["household"].settings.paper == "a4"


@pytest.mark.parametrize("any_game", [preset_ids()[0], *map(slow, preset_ids()[1:])])
def test_how_to_play_is_one_page(printed, any_game):
    page = printed(what="how", rules=any_game)
    assert len(page.pages) == 1
    assert page.says("The aim", "Your turn", "Not all one suit", "out of turn", "Going out", "Counting")


@pytest.mark.slow
@pytest.mark.parametrize("what", ["rules", "how", "pocket"])
def test_a_few_rulings_still_leave_one_page(tablet, printed, what):
    for topic in ("Your turn", "Sets and runs", "Buying"):
        fields = {
            "key": topic,
            "topic": topic,
            "text": "Two runs may be in the same suit, if there is a gap.",
        }
        tablet.send("/rules/runs-and-sets/rulings", fields)
    paper = printed(what=what)
    assert len(paper.pages) == 1
    assert paper.says(*["if there is a gap"] * 3)


def test_no_line_breaks_after_its_first_word_or_inside_a_contract(printed):
    assert (
        "\n2\n" not in printed(rules="carioca", paper="letter").pages[0].extract_text().split("Keep")[1][:20]
    )
    long = make_rules({"name": "Long", "deal": 11, "rounds": [{"contract": "1 set of 4, 1 run of 7"}]})
    save_rule_set("long", long)
    assert "1 run of 7" in printed(what="sheet", rules="long").pages[0].extract_text()


def test_letters_that_no_font_has_are_named_beforehand(tablet):
    assert "No font" not in words(tablet.get("/print?what=sheet&names=Zoë,Αλέξης,Юля"))
    unassigned = "\U0003fffd"
    assert f"No font on the computer has {unassigned}" in words(
        tablet.get(f"/print?what=sheet&names=Ann{unassigned}")
    )


def test_too_many_names_are_refused_and_kept(tablet):
    typed = ",".join("ABCDEFGHIJKLM")
    page = tablet.get(f"/print?what=sheet&names={typed}")
    assert "room for 12 players, and that is 13 names" in words(page)
    assert f'value="{typed}"' in page.text
    assert "Download" not in words(page)


def test_a_guests_rules_page_links_only_back_to_the_game(app):
    link = get_game(stored_game()).guest_link
    page = Device(app).get(f"/guest/{link}/rules")
    assert re.findall(r'<(?:a|form) [^>]*(?:href|action)="([^"]*)', html.unescape(page.text)) == [
        f"/guest/{link}"
    ]
    assert "on the pot" in page.text


@pytest.mark.slow
def test_the_command_line_prints_from_a_rules_file_and_names_a_mistake(tmp_path):
    def run(*arguments):
        command = [*COMMAND, "--data", tmp_path, "print", *arguments, "-o", tmp_path / "out.pdf"]
        return subprocess.run(command, capture_output=True, encoding="utf-8")

    cottage = ("--rules", CASES / "house-rules.toml")
    assert (
        run("sheet", *cottage, "--counting", "simple", "--players", "Ann,Bob", "--paper", "a4").stderr == ""
    )
    sheet = Paper((tmp_path / "out.pdf").read_bytes())
    assert sheet.sizes == [SIZES["a4"]]
    assert sheet.says("Cottage Rummy", "Ann Bob", "seven cards of one colour", "2 = 20 · 3 to 9 = 5")
    refused = run("rules", *cottage, "--counting", "fancy")
    assert refused.returncode == 1
    assert "has no “fancy” counting" in refused.stderr
