"""History's forms: its filters, the bin, a game's date and note, and photos."""

import re
from pathlib import Path
from typing import Any

from wtforms import BooleanField, Field, SelectField, SelectMultipleField
from wtforms.validators import Length, ValidationError
from wtforms.widgets import TextArea

from ...history.games import Filters, rules_played
from ...history.search import LONGEST_SEARCH
from ...rummy import Refused
from ...store.bin import PAGE
from ...store.games import LONGEST_NOTE
from ...store.jpegs import LARGEST_FILE, jpeg_to_keep
from ...store.photos import MOST_PHOTOS, NO_ROOM, add_photos
from ...store.players import all_players
from ...store.saved import SavedGame, tonight
from ..context import save_upload, waiting_upload
from ..forms import (
    ID,
    INCOMPLETE,
    PageForm,
    RoughDateField,
    choices,
    chosen_number,
    number_field,
    text_field,
)

LARGEST_PHOTOS = MOST_PHOTOS * LARGEST_FILE + 200_000
"""For `takes_uploads`: a game's photos, and a long form beside them."""


class FilterForm(PageForm):
    """An address may ask for more than the lists offer, such as a year with no games."""

    q = text_field("Search", "A search", LONGEST_SEARCH)
    player = SelectField("Player", validate_choice=False)
    game = SelectField("Game", validate_choice=False)
    year = SelectField("Year", validate_choice=False)
    page = number_field("The page")

    def offer(self, years: list[int]) -> None:
        self.player.choices = choices({"": "Everyone", **{each.id: each.name for each in all_players()}})
        self.game.choices = choices({"": "All games", **{name: name for name in rules_played()}})
        self.year.choices = choices({"": "All years", **{year: year for year in years}})

    @property
    def asked(self) -> Filters:
        return Filters(
            chosen_number(self.player), self.game.data or "", chosen_number(self.year), self.q.data or ""
        )

    @property
    def chosen(self) -> dict[str, str]:
        return {name: value for name, value in self.data.items() if value and name != "page"}


class PagingForm(PageForm):
    page = number_field("The page")


class EmptyForm(PageForm):
    """The form names the games that were shown, so that one thrown away since is not deleted unseen."""

    game = SelectMultipleField(validators=[Length(1, PAGE, INCOMPLETE)], validate_choice=False)


class DetailsForm(PageForm):
    date = RoughDateField("Date", description="A day, or just a month and year, or just a year.")
    note = text_field("Note", "A note", LONGEST_NOTE, widget=TextArea())
    ahead = BooleanField("Keep that date")
    """The button that accepts a date in the future."""
    is_ahead = False

    def check_date(self, saved: SavedGame) -> None:
        """Ask about a new date that is after today."""
        when = self.date.when
        self.is_ahead = when.day > tonight() and when.day != saved.played_on and not self.ahead.data
        if self.is_ahead:
            self.date.errors = [f"{when} is in the future."]


class Photos(Field):
    """Takes pictures, and the ids of those that it took before. `shared/photos.html` draws it.

    Each waits as an upload until the form is saved, so that it survives the page being drawn again.
    """

    data: list[Path]

    def process_data(self, value: list[Path] | None) -> None:
        self.data = value or []

    def process_formdata(self, valuelist: list[Any]) -> None:
        ids = [each for each in valuelist if isinstance(each, str) and each]
        files = [each for each in valuelist if not isinstance(each, str) and each.filename]
        try:
            for upload_id in ids[:MOST_PHOTOS]:
                self.data.append(waiting_photo(upload_id))
            if len(ids) + len(files) > MOST_PHOTOS:
                raise Refused(f"{NO_ROOM} Choose fewer.")
            for file in files:
                self.data.append(save_upload(jpeg_to_keep(file.stream, f"“{file.filename}”")))
        except Refused as refusal:
            self.errors = [str(refusal)]  # It is shown at once, though the form may not be validated yet.
            raise ValidationError(str(refusal)) from None

    def add_to(self, game_id: str) -> None:
        add_photos(game_id, [path.read_bytes() for path in self.data])


class PhotosForm(PageForm):
    photo = Photos()


def waiting_photo(upload_id: str) -> Path:
    if not re.fullmatch(ID, upload_id):
        raise Refused(INCOMPLETE)
    return waiting_upload(upload_id, ".jpg")
