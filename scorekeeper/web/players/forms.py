"""The choices on Records, and the forms that change a player."""

from flask_wtf.file import FileField
from wtforms import HiddenField, IntegerField, IntegerRangeField, SelectField, StringField, TextAreaField
from wtforms.validators import InputRequired, NumberRange

from ...history.standings import GameKind
from ...rummy import Refused
from ...store.jpegs import Square, jpeg_to_keep
from ..context import waiting_upload
from ..forms import PageForm, choices, id_field

CHOOSE_ANOTHER = "Choose another player to merge with."
SMALLEST_SQUARE = 10


class RecordsForm(PageForm):
    """An address may ask for more than the lists offer, such as a year with no games."""

    game = SelectField(validate_choice=False)
    year = SelectField(validate_choice=False)
    kind = SelectField("Show the records of", validate_choice=False)

    def offer(self, games: list[str], years: list[int], kinds: list[GameKind]) -> None:
        self.game.choices = choices({"": "All games"} | {name: name for name in games})
        self.year.choices = choices({"": "All time", **{year: year for year in years}})
        self.kind.choices = choices({kind.key: f"{kind.label}, {kind.when}" for kind in kinds})


class AboutForm(PageForm):
    id_prefix = "about-"
    about = TextAreaField("About")


class RenameForm(PageForm):
    id_prefix = "rename-"
    name = StringField("New name")


class ColourForm(PageForm):
    id_prefix = "colour-"
    colour = IntegerField("Colour", [InputRequired()], invalid_value_message="Choose one of the colours.")


class MergeForm(PageForm):
    id_prefix = "merge-"
    into = SelectField(validators=[InputRequired(CHOOSE_ANOTHER)], invalid_choice_message=CHOOSE_ANOTHER)


class RetireForm(PageForm):
    id_prefix = "retire-"
    retired = HiddenField()


class PortraitForm(PageForm):
    """Takes a picture, or the id of one that was removed a moment ago."""

    portrait = FileField()
    removed = id_field()

    def jpeg(self) -> bytes:
        if file := self.portrait.data:
            return jpeg_to_keep(file.stream, f"“{file.filename}”")
        if self.removed.data:
            return waiting_upload(self.removed.data, ".jpg").read_bytes()
        raise Refused("Choose a photo first.")


def _slider(label: str, least: int = 0) -> IntegerRangeField:
    message = f"“{label}” must be a whole number from {least} to 100."
    return IntegerRangeField(label, [NumberRange(least, 100, message)], invalid_value_message=message)


class SquareForm(PageForm):
    across = _slider("Left or right")
    down = _slider("Up or down")
    size = _slider("Size", SMALLEST_SQUARE)

    @property
    def square(self) -> Square:
        return Square(*(self[name].data for name in Square._fields))
