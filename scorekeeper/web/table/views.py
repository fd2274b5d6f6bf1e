"""The kept page, its kit, the hand-over, and the question about a game that went two ways."""

import json

from flask import (
    Blueprint,
    Response,
    current_app,
    get_flashed_messages,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from ...assets import KEPT_SECONDS
from ...paper.templating import qr_code
from ...rummy import Refused
from ...store import clock
from ...store.bin import keep_version, two_ways
from ...store.db import Missing, now, reading, writing
from ...store.entries import UNREADABLE
from ...store.hand_over import LARGEST_FILE, OtherHousehold, WaitingGames, hand_over
from ...store.household import household_id
from ...store.later_rounds import as_later_rounds, keep_both
from ...store.saved import get_game, revision_of
from ..access.addresses import guest_address
from ..access.views import remember_device
from ..context import back_up_soon, public, takes_uploads
from .kit import build_kit
from .state import LIMITS, Data, game_state, stamp_of
from .two_ways import TwoWaysForm, compared

blueprint = Blueprint("table", __name__)


@blueprint.get("/tablet", endpoint="old_icon")
@blueprint.get("/")
@public
def page() -> ResponseReturnValue:
    """Serve the table, which stays in the cache only if nothing here touches the session."""
    kept = "no-store" if current_app.debug else f"private, max-age={KEPT_SECONDS}"
    return render_template("table/page.html", limits=LIMITS), {"Cache-Control": kept}


@blueprint.get("/static/<id:edition>/shared/modern.js")
@public
def starter(edition: str) -> Response:
    """Serve any edition the script that renews a kept page which has lost some of its files."""
    return current_app.send_static_file("shared/modern.js")


@blueprint.get("/edition")
@public
def edition() -> Data:
    """Answer at once, for a page that asks whether the laptop is there."""
    return {"edition": current_app.config["EDITION"]}


@blueprint.get("/kit")
def kit() -> Data:
    """Give a device what it keeps of the household, unless it has that already, and the laptop's time."""
    remember_device()
    with reading():
        packed, time = build_kit(), None if clock.is_behind() else now().timestamp()
    stamp = stamp_of(json.dumps(packed))
    return {
        "kit": None if request.args.get("seen") == stamp else packed | {"stamp": stamp},
        "time": time,
        "messages": get_flashed_messages() if "messages" in request.args else [],
    }


@blueprint.post("/hand-over")
@takes_uploads(LARGEST_FILE)
def take_game() -> ResponseReturnValue:
    """Take one game from a tablet's queue, and answer with that game as it then stands."""
    try:
        (waiting,) = WaitingGames.model_validate_json(request.data).games
    except (ValidationError, ValueError):
        raise Refused(UNREADABLE) from None
    if current_app.config["DEMO"] and waiting.household != household_id():
        raise Refused("This is the demo, which keeps nothing. These games wait for their own Scorekeeper.")
    try:
        with writing():
            arrival = hand_over(waiting, from_any_household="ours" in request.args)
            state = game_state(arrival.saved, request.args.get("rules"))
    except OtherHousehold as refusal:
        return {"reason": str(refusal), "other_household": True}, 422
    if arrival.had_news and (arrival.went_two_ways or not arrival.saved.game.current):
        back_up_soon()
    return {
        "state": state,
        "refusal": arrival.refusal and arrival.refusal._asdict(),
        "two_ways": arrival.went_two_ways,
    }


@blueprint.get("/games/<id:game_id>/live")
def live(game_id: str) -> Data:
    """Answer a screen's poll with the game, if it has changed. A 304 would make waitress hang up."""
    with reading():
        if request.args.get("seen") == revision_of(game_id):
            return {}
        return {"state": game_state(get_game(game_id), request.args.get("rules"))}


@blueprint.get("/games/<id:game_id>/guests.svg")
def guest_code(game_id: str) -> Response:
    if not (address := guest_address(get_game(game_id))):
        raise Missing("This game has no link for guests.")
    return Response(qr_code(address, standalone=True), mimetype="image/svg+xml")


@blueprint.route("/games/<id:game_id>/two-ways", methods=["GET", "POST"])
def ask(game_id: str) -> ResponseReturnValue:
    """Ask which version of a game to keep, and then lead back to the game."""
    form, versions = TwoWaysForm(), two_ways(game_id)
    if versions and form.validate_on_submit() and form.is_about(versions):
        if form.keep.data == "both":
            keep_both(versions.other.id)
        else:
            keep_version(versions.other.id, keep_other=form.keep.data == "other")
        back_up_soon()
        return redirect(url_for(".ask", game_id=game_id), 303)
    if not versions:
        return redirect(url_for(".page", _anchor=f"game/{game_id}"), 303)
    return render_template(
        "table/two_ways.html",
        form=TwoWaysForm.about(versions),
        saved=versions.ours,
        sheets=compared(versions),
        may_follow=as_later_rounds(versions) is not None,
        has_changed=form.is_submitted(),
    )
