"""The base class of every form, and the fields that several share. `templates/fields.html` draws them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Self

from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired
from wtforms import Field, HiddenField, IntegerField, SelectChoice, SelectField, StringField
from wtforms.validators import Length, NumberRange, Optional, Regexp, ValidationError
from wtforms.widgets import TextInput

from ..rummy import Refused
from ..rummy.dates import RoughDate, rough_date
from ..rummy.words import tidy, whole_number
from ..store.db import Missing

ID = r"[\w-]{1,64}"
HIGHEST_NUMBER = 999_999_999
INCOMPLETE = "That form was incomplete. Open the page again."


class PageForm(FlaskForm):
    class Meta:
        csrf = False  # `CSRFProtect` checks the token of every post, with a form or without.

    id_prefix = ""
    """Tells apart, in the HTML, forms that share a page."""

    def or_refuse(self) -> Self:
        """Return the form, or raise its first mistake. For a form with no page to come back on."""
        if not self.validate():
            raise Refused([*self.form_errors, *(message for field in self for message in field.errors)][0])
        return self

    @property
    def general_mistakes(self) -> list[str]:
        """The mistakes that have no field in sight to stand beside."""
        of_hidden = [message for field in self if field.flags.hidden for message in field.errors]
        return [*self.form_errors, *of_hidden[:1]]

    @contextmanager
    def catching(self, field: Field | None = None) -> Iterator[None]:
        """Turn a refusal by the store into a message beside this field, or at the top of the form."""
        try:
            yield
        except Missing:
            raise
        except Refused as refusal:
            if field is None:
                self.form_errors.append(str(refusal))
            else:
                field.errors = [*field.errors, str(refusal)]

    @property
    def status(self) -> int:
        return 422 if self.errors else 200


class RoughDateField(StringField):
    """A date in words or figures, of which only the month or the year may be known."""

    when: RoughDate

    def pre_validate(self, form: object) -> None:
        try:
            self.when = rough_date(self.data or "")
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None


def choices(labels: Mapping[Any, object]) -> list[SelectChoice]:
    return [SelectChoice(str(value), str(label)) for value, label in labels.items()]


def chosen_number(field: SelectField) -> int | None:
    """Return the number that an address gives for a list, which need not be one that the list offers."""
    return whole_number(field.data, f"The {field.name}", 0, HIGHEST_NUMBER) if field.data else None


class NumberField(IntegerField):
    """A whole number as the app itself writes one, such as −5 or 10,000."""

    widget = TextInput()  # A number box would send nothing for a slip, and so hide it.

    def process_formdata(self, valuelist: list[str]) -> None:
        super().process_formdata([re.sub(r",(?=\d{3}\b)", "", text).replace("−", "-") for text in valuelist])


def text_field(label: str, what: str, longest: int, **options: Any) -> StringField:
    """Return a field for one tidied line of text. `what` begins its message, as in "A note can have…"."""
    limit = Length(max=longest, message=f"{what} can have up to {longest} letters; this one has %(length)d.")
    limit.field_flags = {}  # Given `maxlength`, a browser would cut a pasted text short without a word.
    return StringField(label, [limit], filters=[lambda typed: tidy(typed or "")], **options)


def number_field(what: str) -> IntegerField:
    """Return an optional field for a number in an address, such as a year or a page."""
    message = f"{what} must be a whole number from 0 to {HIGHEST_NUMBER:,}."
    limits = [Optional(), NumberRange(0, HIGHEST_NUMBER, message)]
    return IntegerField(what, limits, invalid_value_message=message)


def id_field(**options: Any) -> HiddenField:
    """Return an optional hidden field for the id of a game, a rule set or the like."""
    return HiddenField(validators=[Optional(), Regexp(rf"{ID}\Z", message=INCOMPLETE)], **options)


def file_field(label: str, **options: Any) -> FileField:
    return FileField(label, [FileRequired("Choose a file first.")], **options)
