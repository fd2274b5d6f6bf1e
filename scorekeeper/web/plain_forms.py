"""What every form is made of. `templates/fields.html` draws them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import Any, Self

from flask import request
from markupsafe import Markup
from werkzeug.datastructures import CombinedMultiDict
from wtforms import Field, FileField, Form, SelectChoice, widgets
from wtforms.utils import unset_value
from wtforms.validators import DataRequired, ValidationError

from ..rummy.dates import FIRST_YEAR, LAST_YEAR, RoughDate, rough_date
from ..rummy.moves import new_id
from ..rummy.refusal import Refused
from ..rummy.words import day, short_text, whole_number
from ..store.db import Missing
from ..store.players import player_name
from ..store.saved import tonight
from .forms import ID

INCOMPLETE = "That form was incomplete. Open the page again."


class PageForm(Form):
    """The form token is not a field here: `CSRFProtect` checks it for every post."""

    id_prefix = ""
    """For forms that share a page and the name of a field."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.set_apart(self.id_prefix)

    def set_apart(self, id_prefix: str) -> None:
        self.id_prefix = id_prefix
        for field in self:
            field.id = id_prefix + field.name

    @classmethod
    def posted(cls, **starting_values: Any) -> Self:
        """With what was posted or, on a page that is only being opened, its starting values."""
        if request.method == "POST":
            return cls(CombinedMultiDict([request.files, request.form]))
        return cls(**starting_values)

    def accepted(self) -> bool:
        return request.method == "POST" and self.validate()

    def or_refuse(self, *only: Field) -> Self:
        """For a form with no page to come back on: a lone button, an address, a script's request."""
        for field in only:
            if not field.validate(self):
                raise Refused(field.errors[0])
        if not only and not self.validate():
            raise Refused(self.mistakes[0])
        return self

    @property
    def mistakes(self) -> list[str]:
        return [*self.form_errors, *(message for field in self for message in field.errors)]

    @property
    def general_mistakes(self) -> list[str]:
        """Those with no field in sight to stand beside."""
        of_hidden = [message for field in self if field.flags.hidden for message in field.errors]
        return [*self.form_errors, *of_hidden[:1]]

    @contextmanager
    def catching(self, field: Field | None = None) -> Iterator[None]:
        """Turns a refusal by the store into a message beside this field, or at the top of the form."""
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


def choices(labels: Mapping[Any, object]) -> list[SelectChoice]:
    return [SelectChoice(str(value), str(label)) for value, label in labels.items()]


class Typed(Field):
    """Shows again exactly what was typed, while `data` holds what `read` makes of it, or None for nothing."""

    widget: widgets.Input = widgets.TextInput()
    raw_data: list[str] | None

    def __init__(self, label: str | None = None, needed: bool = False, **kwargs: Any) -> None:
        super().__init__(label, **kwargs)
        self.flags.required = needed

    def read(self, typed: str) -> object:
        """Raises `Refused`. It is given an empty text only if the field is needed."""
        raise NotImplementedError

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.raw_data = [str(valuelist[0]) if valuelist else ""]
        self.data = None
        if self.raw_data[0].strip() or self.flags.required:
            try:
                self.data = self.read(self.raw_data[0])
            except Refused as refusal:
                raise ValidationError(str(refusal)) from None

    def show(self, value: object) -> None:
        """Puts this in the place of what was typed."""
        self.raw_data, self.data = None, value

    def _value(self) -> str:
        if self.raw_data:
            return self.raw_data[0]
        return "" if self.data is None else str(self.data)


class WholeNumber(Typed):
    data: int | None

    def __init__(self, label: str, what: str, lowest: int, highest: int, **kwargs: Any) -> None:
        """`what` begins the message, as in "The ante must be…"."""
        super().__init__(label, **kwargs)
        self.what, self.lowest, self.highest = what, lowest, highest
        self.render_kw = {"inputmode": "numeric", "class": "number"} | (self.render_kw or {})

    def read(self, typed: str) -> int:
        return whole_number(typed, self.what, self.lowest, self.highest)


class ShortText(Typed):
    data: str | None

    def __init__(self, label: str, what: str, longest: int, **kwargs: Any) -> None:
        super().__init__(label, **kwargs)
        self.what, self.longest = what, longest

    def read(self, typed: str) -> str:
        return short_text(typed, self.what, self.longest)


class PlayerName(Typed):
    data: str | None

    def read(self, typed: str) -> str:
        return player_name(typed)


class RoughDay(Typed):
    """A date in words or figures, of which only the month or the year may be known."""

    data: RoughDate

    def read(self, typed: str) -> RoughDate:
        return rough_date(typed)

    def _value(self) -> str:
        return day(*self.data) if isinstance(self.data, RoughDate) and not self.raw_data else super()._value()


class Today(Typed):
    """Tonight's date where the game is played, from `sending.js`. Without scripts, this computer's."""

    widget = widgets.HiddenInput()
    data: date | None

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(render_kw={"data-today": True}, **kwargs)

    def read(self, typed: str) -> date:
        try:
            when = date.fromisoformat(typed.strip())
        except ValueError:
            raise Refused("Give the date as year, month and day, like 2019-12-25.") from None
        if not FIRST_YEAR <= when.year <= LAST_YEAR:
            raise Refused(f"The year must be from {FIRST_YEAR} to {LAST_YEAR}.")
        return when

    @property
    def day(self) -> date:
        return self.data or tonight()


class Reference(Typed):
    """The id of a game, a move or the like."""

    widget = widgets.HiddenInput()
    data: str

    def __init__(self, needed: bool = True, **kwargs: Any) -> None:
        super().__init__(needed=needed, **kwargs)

    def read(self, typed: str) -> str:
        if not re.fullmatch(ID, typed):
            raise Refused(INCOMPLETE)
        return typed


class NewId(Reference):
    """Names what the form makes, so that sending it twice makes one. `forms.js` keeps it fresh."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(default=new_id, render_kw={"data-new-id": True}, **kwargs)


class Keyed(Field):
    """A field for each seat, rule set or the like, named as in `hand-2`.

    `field_for` is given the form and a key. There is a field for each key that was posted or given, and
    for any other that a template or a view asks for.
    """

    def __init__(self, field_for: Callable[[Any, str], Any], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._owner, self._field_for = kwargs["_form"], field_for
        self.entries: dict[str, Any] = {}

    def process(self, formdata: Any, data: Any = None, extra_filters: Any = None) -> None:
        self._formdata = formdata
        self._starting = {str(key): value for key, value in (data or {}).items()}
        prefix = f"{self.name}-"
        posted = [name.removeprefix(prefix) for name in formdata or () if name.startswith(prefix)]
        self._add(posted if formdata else self._starting)

    def _add(self, keys: Iterable[str]) -> None:
        for key in keys:
            names = {"name": f"{self.name}-{key}", "id": f"{self.id}-{key}".replace(" ", "_")}
            self.entries[key] = self._field_for(self._owner, key).bind(self._owner, **names)
            self.entries[key].process(self._formdata, self._starting.get(key, unset_value))

    def __getitem__(self, key: object) -> Any:
        if str(key) not in self.entries:
            self._add([str(key)])
        return self.entries[str(key)]

    def validate(self, form: Any, extra_validators: Any = ()) -> bool:
        failed = [entry for entry in self.entries.values() if not entry.validate(form)]
        self.errors = [message for entry in failed for message in entry.errors]
        return not failed

    @property
    def data(self) -> dict[str, Any]:
        """Without the fields that were left empty."""
        return {key: entry.data for key, entry in self.entries.items() if entry.data not in (None, "", [])}


class Several(Field):
    """Every text that was posted under one name."""

    data: list[str]

    def process_data(self, value: Iterable[str] | None) -> None:
        self.data = list(value or ())

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = [str(each) for each in valuelist]

    def __call__(self, **kwargs: object) -> Markup:
        hidden = Markup('<input type="hidden" name="{}" value="{}">')
        return Markup().join(hidden.format(self.name, each) for each in self.data)


class DoubtingForm(PageForm):
    """What is odd is asked about once. Saving again, with the same questions in `sure`, accepts it."""

    sure = Several()

    def ask_once(self, doubts: Iterable[str]) -> None:
        doubts = list(doubts)
        if not set(doubts) <= set(self.sure.data):
            self.form_errors.append(f"{' '.join(doubts)} If that is right, save again.")
        self.sure.data = doubts


class Upload(FileField):
    def __init__(self, label: str, **kwargs: Any) -> None:
        super().__init__(label, [DataRequired("Choose a file first.")], **kwargs)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = next((file for file in valuelist if not isinstance(file, str)), None)
