"""A game's page: the table while it is played, and the result once it is over.

The scripts draw the table from the game's state. The sheet that is drawn here is for old browsers.
"""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from ...rummy import telling
from ...rummy.moves import Adjust
from ...store.saved import SavedGame, get_game, revision_of
from ..history.views import result_page
from . import rows, state
from .move_forms import RoundForm, StepForm

blueprint = Blueprint("table", __name__, url_prefix="/games/<id:game_id>")

FEW_PLAYERS = 5
"""So many have room for figures that can be read from across the room."""


def _forms(saved: SavedGame) -> dict[str, RoundForm | StepForm]:
    """The buttons of a form are spread over the rows, and each adds its own seat."""
    game = saved.game
    number = game.table.rounds[-1].number
    last = {"undo": game.done, "redo": game.undone}
    return {
        **{kind: RoundForm(kind=kind, round=number) for kind in ("buy", "take_back", "finish")},
        **{kind: StepForm(kind=kind, target=moves[-1].id if moves else "") for kind, moves in last.items()},
    }


def _view(saved: SavedGame) -> dict[str, object]:
    game, rules, names = saved.game, saved.game.rules, saved.names
    return {
        "saved": saved,
        "game": game,
        "rows": [rows.player_row(saved, seat) for seat in game.table.order],
        "few": len(game.table.order) <= FEW_PLAYERS,
        "brief": rows.brief_contracts(rules),
        "with_extra": any(isinstance(move, Adjust) for move in (*game.done, *game.undone)),
        "buy_terms": rules.has_buys and game.seating.counts_buys and rows.buy_terms(rules),
        "notes": telling.notes(game, names),
        "corrections": state.corrected(saved),
        "news": rows.news(saved),
        "undo": telling.label(rules, game.done[-1], names) if saved.can_undo else "",
        "redo": telling.label(rules, game.undone[-1], names) if game.undone else "",
    }


def live_part(saved: SavedGame) -> dict[str, object]:
    """The game as it stands: its state for a script that asks for that, and otherwise the plain sheet."""
    if "rules" in request.values:
        return {"state": state.of_game(saved, known_rules=request.values["rules"])}
    view = _view(saved) | {"old_state": state.for_old_tabs(saved)}
    return {
        "html": render_template("table/live.html", **view),
        "title": saved.game.rules.name,
        "rematch": saved.rematch,
    }


def _table_page(saved: SavedGame, every_round: bool) -> str:
    return render_template(
        "table/show.html",
        screen="rounds" if every_round else "sheet",
        state=state.of_game(saved),
        forms=_forms(saved),
        **_view(saved),
    )


@blueprint.get("")
def show(game_id: str) -> ResponseReturnValue:
    saved = get_game(game_id)
    return _table_page(saved, every_round=False) if saved.game.current else result_page(saved)


@blueprint.get("/rounds")
def rounds(game_id: str) -> str:
    return _table_page(get_game(game_id), every_round=True)


@blueprint.get("/live")
def live(game_id: str) -> dict[str, object]:
    """Polled by every open screen. Not a 304, on which waitress would close the connection."""
    return {} if request.args.get("seen") == revision_of(game_id) else live_part(get_game(game_id))
