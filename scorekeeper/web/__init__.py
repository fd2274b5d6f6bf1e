"""The pages: a blueprint for each subject, with its views and forms, and a template folder to match."""

from typing import NamedTuple

from flask import Flask
from werkzeug.routing import BaseConverter, IntegerConverter

from ..paper.templating import add_filters
from . import errors, guests
from .access import views as access
from .access.devices import ClocklessSessions
from .context import leave_redirects_to_the_page
from .forms import ID
from .history import views as history
from .old_scores import views as old_scores
from .players import views as players
from .printing import views as printing
from .rules import views as rules
from .settings import views as settings
from .table import views as table

LARGEST_FORM = 200_000


class Section(NamedTuple):
    """A link at the top of every page of the book."""

    name: str
    endpoint: str
    paths: tuple[str, ...]
    """How the addresses of its pages begin."""


SECTIONS = (
    Section("Home", "table.page", ()),
    Section("History", "history.show", ("/history", "/games")),
    Section("Records", "players.record_book", ("/records", "/players")),
    Section("Rules", "rules.index", ("/rules", "/print")),
    Section("Settings", "settings.show", ("/settings", "/restore", "/import")),
)


class IdConverter(BaseConverter):
    regex = ID


class NumberConverter(IntegerConverter):
    regex = r"[0-9]{1,9}"


def init_app(app: Flask) -> None:
    add_filters(app.jinja_env)
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    app.jinja_env.globals["SECTIONS"] = SECTIONS
    app.url_map.converters.update(id=IdConverter, number=NumberConverter)
    app.session_interface = ClocklessSessions()
    app.after_request(leave_redirects_to_the_page)
    errors.init_app(app)
    for subject in (access, table, guests, history, players, old_scores, rules, printing, settings):
        app.register_blueprint(subject.blueprint)
