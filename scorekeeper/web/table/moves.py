"""The one endpoint through which every move comes."""

import json

from flask import Blueprint, flash, request
from flask.typing import ResponseReturnValue

from ...rummy.check import check, queries
from ...rummy.refusal import Conflict, Refused
from ...store.entries import UNREADABLE, take_entry
from ...store.play import make_move
from ...store.saved import SavedGame, get_game, has_game
from ..context import back_up_soon, from_script
from .menu import MENU_MOVES, menu_page, to_the_sheet
from .move_forms import MoveForm, RoundForm, ScoreForm, posted_move_form
from .plain_round import round_page, saved_round
from .sheet import live_part

blueprint = Blueprint("moves", __name__)


@blueprint.post("/games/<id:game_id>/moves")
def make(game_id: str) -> ResponseReturnValue:
    if "entry" in request.form:
        return _from_queue(game_id)
    if from_script():
        return _from_program(game_id)
    saved = get_game(game_id)
    form = posted_move_form(dict(saved.seated))
    return _from_round_page(saved, form) if isinstance(form, ScoreForm) else _from_button_or_menu(saved, form)


def _backed_up(saved: SavedGame) -> SavedGame:
    if saved.game.table.status == "finished":
        back_up_soon()
    return saved


def _make(game_id: str, form: MoveForm) -> SavedGame:
    return _backed_up(make_move(game_id, form.move(), form.newcomer, seen=form.seen))


def _from_queue(game_id: str) -> ResponseReturnValue:
    try:
        entry = json.loads(request.form["entry"])
    except (ValueError, RecursionError):
        raise Refused(UNREADABLE) from None
    try:
        saved = _backed_up(take_entry(game_id, entry))
    except Refused as refusal:
        if not has_game(game_id):
            raise
        return {"reason": str(refusal), **live_part(get_game(game_id))}, 422
    return live_part(saved) | {"kept": saved.has_taken(entry["id"])}


def _from_program(game_id: str) -> ResponseReturnValue:
    """Takes a move's plain fields, as the scripts of earlier releases send them too."""
    try:
        form = posted_move_form().or_refuse()
        saved = _make(game_id, form)
        return live_part(saved) | {"kept": saved.has_taken(form.id.data)}
    except Refused as refusal:
        saved = get_game(game_id)
        answer = {"reason": str(refusal), **live_part(saved)}
        if isinstance(refusal, Conflict):
            return answer | {"theirs": saved_round(saved, form["round"].data)}, 409
        return answer, 422


def _from_button_or_menu(saved: SavedGame, form: MoveForm) -> ResponseReturnValue:
    if form.validate():
        with form.catching():
            _make(saved.id, form)
    if form.errors and form.kind.data in MENU_MOVES:
        # The menu may have lain open past the end of its round.
        if saved.game.current and isinstance(form, RoundForm):
            form.round.show(saved.game.current.number)
        return menu_page(saved, **{str(form.kind.data): form}), 422
    for mistake in form.mistakes:
        flash(mistake, "error")
    return to_the_sheet(saved.id)


def _from_round_page(saved: SavedGame, form: ScoreForm) -> ResponseReturnValue:
    if form.validate():
        try:
            form.ask_once(_doubts(saved, form))
            if form.errors:
                return round_page(saved, form)
            return to_the_sheet(_make(saved.id, form).id)
        except Conflict as conflict:
            form.form_errors.append(str(conflict))
            return round_page(saved, form, theirs=saved_round(saved, form.round.data)), 409
        except Refused as refusal:
            form.form_errors.append(str(refusal))
    return round_page(saved, form), 422


def _doubts(saved: SavedGame, form: ScoreForm) -> list[str]:
    """The pad does its own asking."""
    move = form.move()
    if saved.already_has(move):
        return []
    check(saved.game, move, saved.names)
    return queries(saved.game.rules, move, saved.names)
