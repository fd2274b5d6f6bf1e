"""The Print page's choices, which are all in its address."""

from typing import Any

from wtforms import HiddenField, RadioField, SelectChoice, SelectField, StringField

from ...history.games import Filters, years_played
from ...history.search import LONGEST_SEARCH
from ...paper import documents
from ...paper.documents import (
    MOST_SHEETS,
    OF_RULES,
    PAPERS,
    USUAL_PLAYERS,
    USUAL_SHEETS,
    Document,
    album_document,
    household_colours,
)
from ...paper.templating import embedded_face
from ...rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ...rummy.rules_file import FAMILY_GAMES
from ...rummy.words import capital, count, whole_number
from ...store.rule_sets import get_rule_set, ours_and_published, with_rulings
from ...store.saved import get_game
from ..access.addresses import guest_address
from ..forms import HIGHEST_NUMBER, PageForm, choices, number_field, text_field
from ..history.views import picture_address
from ..players.views import face_address

WITH_NAMES = ("pocket", "sheet", "pack")
OF_HISTORY = {"records": "Record book", "album": "Album"}


class PaperSizeForm(PageForm):
    paper = SelectField("Paper", choices=choices(PAPERS))


class PrintForm(PageForm):
    """A choice that does not suit what is being printed is kept for when it does, and is not checked."""

    USUAL_KINDS = ("rules", "sheet", "pack", "game")
    """What the page opens on. The others are under More."""

    game = HiddenField()
    what = RadioField("What to print")
    rules = SelectField("Game")
    counting = SelectField("Counting")
    names = StringField("Names")
    players = SelectField("Room for")
    sheets = SelectField("Score sheets")
    year = SelectField("Year")
    q = text_field("Search", "A search", LONGEST_SEARCH)
    player = number_field("The player")
    named = HiddenField()
    """The name of the rules. It, `q`, `player` and `year` are History's filters, for an album."""
    paper = SelectField("Paper", choices=choices(PAPERS))

    def __init__(self, *args: Any, usual_size: str) -> None:
        super().__init__(*args)
        self.saved = get_game(self.game.data) if self.game.data else None
        self.kinds = OF_RULES | ({"game": "This game’s sheet"} if self.saved else OF_HISTORY)
        if self.what.data not in self.kinds:
            self.what.data = "rules"
        if self.paper.data not in PAPERS:
            self.paper.data = usual_size
        self.rules.data = self.rules.data or FAMILY_GAMES[0]
        self.rule_set = get_rule_set(self.rules.data) if self.takes_rules else None
        self.chosen_year: int | None = None
        self.seats: list[str] = []
        self.sheets.data = self.sheets.data or str(USUAL_SHEETS)
        self.chosen_sheets = USUAL_SHEETS

    @property
    def takes_year(self) -> bool:
        return self.what.data in OF_HISTORY

    @property
    def takes_rules(self) -> bool:
        return not self.saved and not self.takes_year

    @property
    def takes_counting(self) -> bool:
        return bool(self.rule_set and self.rule_set.countings)

    @property
    def takes_names(self) -> bool:
        return self.takes_rules and self.what.data in WITH_NAMES

    @property
    def takes_sheets(self) -> bool:
        return bool(self.what.data == "pack")

    def validate(self, extra_validators: object = None) -> bool:
        """Check the choices. An address may ask for more than is offered, such as a year with no games."""
        if self.takes_year and self.year.data:
            with self.catching(self.year):
                self.chosen_year = whole_number(self.year.data, "The year", 0, HIGHEST_NUMBER)
        if self.what.data == "album":
            self.q.validate(self)
            self.player.validate(self)
        if self.takes_sheets:
            with self.catching(self.sheets):
                self.chosen_sheets = whole_number(self.sheets.data, "The number of sheets", 1, MOST_SHEETS)
        if self.takes_names:
            names = self.names.data or ""
            with self.catching(self.names):
                self.seats = documents.seats(names)
            if not self.names.errors:
                with self.catching(self.players):
                    self.seats = documents.seats(names, self.players.data or "")
        return not self.errors

    def fill_lists(self) -> None:
        """Give the lists their options, which the page needs and the PDF does not."""
        ours, published = ours_and_published()
        groups = {"Our games": ours, "More games": published}
        countings = self.rule_set.countings if self.rule_set else {}
        usual_room = "just these" if self.names.data else count(USUAL_PLAYERS, "player")
        sizes = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        self.what.choices = choices(self.kinds)
        self.rules.choices = [
            SelectChoice(rules_id, rules.name, optgroup=group)
            for group, games in groups.items()
            for rules_id, rules in games.items()
        ]
        self.counting.choices = choices({"": "Usual", **{name: capital(name) for name in countings}})
        self.players.choices = choices({"": usual_room, **{str(n): count(n, "player") for n in sizes}})
        self.sheets.choices = choices({n: n for n in range(1, MOST_SHEETS + 1)})
        self.year.choices = choices({"": "All years", **{str(year): year for year in years_played()}})

    def document(self, on_screen: bool = False) -> Document:
        """Make the document from the choices that `validate` accepted."""
        kind, saved, rules = self.what.data, self.saved, self.rule_set
        if saved and kind == "game":
            return documents.game_sheet(saved)
        if kind == "album":
            filters = Filters(self.player.data, self.named.data or "", self.chosen_year, self.q.data or "")
            if on_screen:
                return album_document(filters, picture_address, face_address)
            return album_document(filters)
        names, guests = self.seats, None
        if saved:
            rules, guests = saved.game.rules, guest_address(saved)
            names = [saved.names[seat] for seat in saved.game.table.present]
        elif not rules:
            return documents.record_book(self.chosen_year, face_address if on_screen else embedded_face)
        elif self.counting.data in rules.countings:
            rules = rules.for_game(self.counting.data, rules.pot)
        rules = with_rulings(rules, saved.rule_set if saved else self.rules.data)
        return documents.of_rules(kind, rules, names, guests, household_colours(), self.chosen_sheets)
