"""The choices on Records and on a player's page, and the forms that change a player."""

from wtforms import HiddenField, IntegerField, SelectField, StringField, TextAreaField
from wtforms.validators import InputRequired

from ..forms import PageForm, number_field

CHOOSE_ANOTHER = "Choose another player to merge with."


class RecordsForm(PageForm):
    game = HiddenField()
    year = number_field("The year")
    kind = HiddenField()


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
