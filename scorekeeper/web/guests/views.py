"""Guests' phones: one game's places and rules, and keys to count a hand on."""

from typing import NamedTuple

from flask import Blueprint, Response, render_template, request, url_for
from wtforms import HiddenField

from ...rulebook.as_data import topics_data
from ...rummy.moves import Seat
from ...rummy.refusal import Refused
from ...rummy.replay import Game
from ...rummy.words import count, plural
from ...store.guests import guest_game_id, send_hand, withdraw_hand
from ...store.saved import SavedGame, get_game, revision_of
from ..access.addresses import origin
from ..context import public
from ..history.views import picture_answer
from ..table.move_forms import HandsForm, RoundNumber, SeatField
from ..table.rows import PlayerRow, player_row
from ..table.state import for_keys

blueprint = Blueprint("guests", __name__, url_prefix="/guest/<id:link>")


class GuestHandForm(HandsForm):
    round = RoundNumber()
    game = HiddenField()
    deal = HiddenField()


class NotMeForm(HandsForm):
    seat = SeatField()


class _Placed(NamedTuple):
    row: PlayerRow
    rank: int | None
    buys_left: str


@blueprint.app_template_global()
def guest_address(saved: SavedGame) -> str | None:
    if saved.guest_link and saved.game.current and not saved.binned:
        return origin() + url_for("guests.show", link=saved.guest_link)
    return None


def _buys_left(game: Game, seat: Seat) -> str:
    left = game.buys_left(seat, game.current.number) if game.current and game.rules.has_buys else None
    if left is None:
        return ""
    word = game.rules.words.buy
    return f"{count(left, word)} left" if left else f"no {plural(word)} left"


def _view(link: str) -> dict[str, object]:
    saved = get_game(guest_game_id(link))
    game = saved.game
    state = {
        "game": saved.id,
        "revision": saved.revision,
        "round": game.current and game.current.number,
        "deal": game.deal,
        "seats": saved.seated,
        "playing": sorted(game.current.playing) if game.current else [],
        "sent": saved.sent_hands,
        "saved": [{seat: cell.hand for seat, cell in row.items()} for row in game.rows],
        "keys": for_keys(game.rules),
    }
    places = [
        _Placed(player_row(saved, seat), game.places.get(seat) if game.rows else None, _buys_left(game, seat))
        for seat in game.ranked
    ]
    return {"link": link, "saved": saved, "game": game, "state": state, "places": places}


@blueprint.get("")
@public
def show(link: str) -> str:
    return render_template("guests/show.html", **_view(link))


@blueprint.get("/live")
@public
def live(link: str) -> dict[str, str]:
    if request.args.get("seen") == revision_of(guest_game_id(link)):
        return {}
    return {"html": render_template("guests/live.html", **_view(link))}


@blueprint.get("/rules")
@public
def rules(link: str) -> str:
    saved = get_game(guest_game_id(link))
    game, players = saved.game, len(saved.game.table.present)
    return render_template(
        "rules/read.html",
        topics=topics_data(game.rules, saved.rule_set),
        options={"round": game.table.rounds[-1].number, "players": players},
        back=url_for(".show", link=link),
    )


@blueprint.get("/result.png")
@public
def picture(link: str) -> Response:
    return picture_answer(get_game(guest_game_id(link)))


@blueprint.post("/hand")
@public
def hand(link: str) -> dict[str, str]:
    game_id, form = guest_game_id(link), GuestHandForm.posted().or_refuse()
    hands = form.hands()
    if form.game.data != game_id:
        raise Refused("That hand was for the last game, so it was not sent.")
    if len(hands) != 1:
        raise Refused("Count your hand first.")
    send_hand(game_id, form.round.data, *hands.popitem(), deal=form.deal.data)
    return live(link)


@blueprint.post("/not-me")
@public
def not_me(link: str) -> dict[str, str]:
    """Takes back a hand that was sent under the wrong name."""
    game_id, form = guest_game_id(link), NotMeForm.posted().or_refuse()
    withdraw_hand(game_id, form.seat.data, form.hands().get(form.seat.data))
    return live(link)
