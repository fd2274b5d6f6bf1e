"""The answer to a game that went two ways."""

from typing import Self

from wtforms import HiddenField, StringField
from wtforms.validators import AnyOf

from ...store.versions import TwoWays
from ..forms import PageForm


def _sheets_shown(versions: TwoWays) -> str:
    return " ".join(version.revision for version in versions)


class TwoWaysForm(PageForm):
    shown = HiddenField()
    """Names the two sheets as they were shown, so that an answer never applies to one that has changed."""
    keep = StringField(validators=[AnyOf(["ours", "other", "both"])])

    @classmethod
    def about(cls, versions: TwoWays) -> Self:
        return cls(None, shown=_sheets_shown(versions))

    def is_about(self, versions: TwoWays) -> bool:
        return bool(self.shown.data == _sheets_shown(versions))
