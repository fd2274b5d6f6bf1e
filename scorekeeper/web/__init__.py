"""The pages: one blueprint for each subject."""

from flask import Flask

from ..paper import templating
from . import (
    access,
    backups,
    errors,
    guests,
    history,
    home,
    menu,
    moves,
    new_game,
    past_game,
    players,
    printing,
    records,
    rules,
    settings,
    spreadsheets,
    table,
)
from .converters import IdConverter, NumberConverter

LARGEST_FORM = 200_000


def init_app(app: Flask) -> None:
    templating.equip(app.jinja_env)
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    app.url_map.converters.update(id=IdConverter, number=NumberConverter)
    app.extensions["wrong_tries"] = access.WrongTries()
    subjects = (access, errors, home, new_game, table, moves, menu, guests, printing, rules)
    for subject in (*subjects, history, past_game, records, players, spreadsheets, settings, backups):
        app.register_blueprint(subject.blueprint)
