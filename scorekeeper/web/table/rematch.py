"""Another game with the same people: Rematch on a result, and Same as last time on Home."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from wtforms import ButtonField

from ...store.games import rematch
from ...store.last_time import edited_rules, rematch_of_sheet
from ...store.saved import get_game
from ..plain_forms import PageForm, Today

blueprint = Blueprint("rematch", __name__)


class RematchForm(PageForm):
    id_prefix = "rematch-"
    today = Today()
    rules = ButtonField()
    """`new` or `old`, where the house rules have been edited since the game."""


@blueprint.route("/games/<id:game_id>/rematch", methods=["GET", "POST"])
def start(game_id: str) -> ResponseReturnValue:
    form, saved = RematchForm.posted(), get_game(game_id)
    edited = edited_rules(saved)
    if not form.accepted():
        return render_template("table/rematch.html", form=form, saved=saved, edited=edited), form.status
    if edited and not form.rules.data:
        return redirect(url_for(".start", game_id=game_id), 303)
    if saved.rule_set:
        again = rematch(game_id, form.today.day, edited if form.rules.data == "new" else None)
    else:
        again = rematch_of_sheet(game_id, form.today.day)
    return redirect(url_for("table.show", game_id=again), 303)
