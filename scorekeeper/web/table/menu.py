"""The table's menu as plain forms, for old browsers and for games copied from paper."""

from contextlib import suppress

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import ButtonField

from ...paper.templating import qr_code
from ...rummy.rules import Pot
from ...rummy.scoring import paper_totals
from ...store import games
from ...store.db import Missing
from ...store.rule_sets import get_rule_set
from ...store.saved import SavedGame, get_game
from ..guests.views import guest_address
from ..old_scores.game_choice import ANTE, GO_OUT, Cents
from ..plain_forms import PageForm
from . import state
from .move_forms import FORMS, KnownName, SeatField, TableForm

blueprint = Blueprint("menu", __name__, url_prefix="/games/<id:game_id>")

MENU_MOVES = (
    *("join", "sit_out", "leave", "come_back", "reseat"),
    *("deal", "misdeal", "adjust", "totals", "finish", "abandon"),
)


class SwapForm(TableForm):
    id_prefix = "swap-"
    seat = SeatField("The scores marked")
    name = KnownName("Are really for")


class StakesForm(PageForm):
    ante = Cents(*ANTE)
    go_out = Cents(*GO_OUT)
    off = ButtonField("Play without the pot")


class BuyButtonsForm(PageForm):
    id_prefix = "buttons-"
    shown = ButtonField()
    """`yes` or `no`."""


def _stakes_on_offer(saved: SavedGame) -> Pot | None:
    with suppress(Missing):
        return saved.game.rules.pot or get_rule_set(saved.rule_set or "").pot
    return None


def _blank_forms(saved: SavedGame) -> dict[str, PageForm]:
    game, names = saved.game, dict(saved.seated)
    starting = {
        "round": game.current.number if game.current else len(game.rows) or 1,
        "after": game.table.order[-1],
        "order": game.table.order,
        "total": paper_totals(game.table),
        "rounds": len(game.rows),
    }
    forms: dict[str, PageForm] = {
        kind: FORMS[kind](names=names, kind=kind, data=starting) for kind in MENU_MOVES
    }
    forms |= {"swap": SwapForm(names=names), "buttons": BuyButtonsForm()}
    if stakes := _stakes_on_offer(saved):
        forms["stakes"] = StakesForm(obj=stakes)
    return forms


def menu_page(saved: SavedGame, **refused: PageForm) -> str:
    """A refused form takes the place of its blank one."""
    table, current = saved.game.table, saved.game.current
    return render_template(
        "table/menu.html",
        screen="menu",
        # An old sheet's own forms are used at home, and so have no twins in the scripts.
        state=None if saved.game.seating.on_paper else state.of_game(saved),
        saved=saved,
        game=saved.game,
        forms=_blank_forms(saved) | refused,
        away=[seat for seat in table.order if current and seat not in current.playing],
        guests=guest_address(saved),
    )


def to_the_sheet(game_id: str) -> ResponseReturnValue:
    return redirect(url_for("table.show", game_id=game_id), 303)


@blueprint.get("/menu")
def show(game_id: str) -> str:
    return menu_page(get_game(game_id))


@blueprint.post("/swap")
def swap(game_id: str) -> ResponseReturnValue:
    saved = get_game(game_id)
    form = SwapForm(request.form, names=dict(saved.seated))
    if form.validate():
        with form.catching():
            games.swap_player(game_id, form.seat.data, form.name.data or "")
            return to_the_sheet(game_id)
    return menu_page(saved, swap=form), 422


@blueprint.post("/stakes")
def stakes(game_id: str) -> ResponseReturnValue:
    form = StakesForm.posted()
    if form.off.data is not None:
        games.set_stakes(game_id, None)
        flash("This game is not for the pot. Everyone takes back what they put in.")
    elif form.validate():
        games.set_stakes(game_id, Pot(ante=form.ante.data, go_out=form.go_out.data))
        flash("The money is worked out from the first round on.")
    else:
        return menu_page(get_game(game_id), stakes=form), 422
    return to_the_sheet(game_id)


@blueprint.post("/buy-buttons")
def buy_buttons(game_id: str) -> ResponseReturnValue:
    games.count_buys(game_id, BuyButtonsForm.posted().shown.data != "no")
    return to_the_sheet(game_id)


def _guests_address(saved: SavedGame) -> str:
    if not (address := guest_address(saved)):
        raise Missing("This game has no link for guests.")
    return address


@blueprint.get("/phones")
def phones(game_id: str) -> str:
    saved = get_game(game_id)
    return render_template("table/phones.html", saved=saved, address=_guests_address(saved))


@blueprint.get("/guests.svg")
def guest_code(game_id: str) -> Response:
    address = _guests_address(get_game(game_id))
    return Response(qr_code(address, standalone=True), mimetype="image/svg+xml")
