"""A guest's phone: one game's places and rules, and a pad to count a hand on."""

from typing import NamedTuple

from flask import Blueprint, Response, render_template, request, url_for
from pydantic import ValidationError

from ..rulebook.topics import topics_data
from ..rummy import Refused
from ..rummy.moves import Hand, Seat
from ..rummy.words import count, gain, ordinal, plural, points
from ..store.db import Missing
from ..store.entries import Shape
from ..store.people import Person
from ..store.photos import get_face
from ..store.play import guest_game_id, send_hand, withdraw_hand
from ..store.saved import SavedGame, get_game, revision_of
from .context import lasting_jpeg, pad_keys, picture_answer, public
from .forms import INCOMPLETE

blueprint = Blueprint("guests", __name__, url_prefix="/guest/<id:link>")


class SentHand(Shape):
    game: str
    round: int
    deal: str
    seat: Seat
    hand: Hand


class Place(NamedTuple):
    seat: Seat
    person: Person
    rank: int | None
    total: str
    net: str
    standing: str
    """What follows "Ann, you" at the top of their own phone."""


def _place(saved: SavedGame, seat: Seat) -> Place:
    game = saved.game
    rank = game.places.get(seat) if game.rows else None
    net = gain(game.money.net[seat]) if game.money and not game.current else ""
    return Place(seat, saved.people[seat], rank, points(game.totals[seat]), net, _standing(saved, seat, rank))


def _standing(saved: SavedGame, seat: Seat, rank: int | None) -> str:
    game = saved.game
    if seat in game.table.left:
        return "have left"
    if not game.current:
        return f"came {ordinal(rank)}" if rank else "played"
    said = f"are {ordinal(rank)}" if rank else "are in"
    if seat not in game.current.playing:
        return f"{said}, and sit this round out"
    left, word = game.buys_left(seat, game.current.number), game.rules.words.buy
    if left is None or not game.rules.has_buys:
        return said
    return f"{said}, with {count(left, word) if left else f'no {plural(word)}'} left"


def _page(link: str, template: str) -> str:
    saved = get_game(guest_game_id(link))
    game = saved.game
    state = {
        "game": saved.id,
        "revision": saved.revision,
        "round": game.current and game.current.number,
        "deal": game.deal,
        "seats": [{"seat": seat, "key": saved.keys[seat], "name": name} for seat, name in saved.seated],
        "playing": sorted(game.current.playing) if game.current else [],
        "sent": saved.sent_hands,
        "saved": [{seat: cell.hand for seat, cell in row.items()} for row in game.rows],
        "keys": pad_keys(game.rules),
    }
    places = [_place(saved, seat) for seat in game.ranked]
    return render_template(
        template,
        link=link,
        saved=saved,
        game=game,
        state=state,
        places=places,
        face_address=lambda digest: url_for(".face", link=link, digest=digest),
    )


def _sent_hand() -> SentHand:
    try:
        return SentHand.model_validate_json(request.data)
    except ValidationError:
        raise Refused(INCOMPLETE) from None


@blueprint.get("")
@public
def show(link: str) -> str:
    return _page(link, "guests/show.html")


@blueprint.get("/live")
@public
def live(link: str) -> dict[str, str]:
    if request.args.get("seen") == revision_of(guest_game_id(link)):
        return {}
    return {"html": _page(link, "guests/live.html")}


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


@blueprint.get("/faces/<id:digest>.jpg")
@public
def face(link: str, digest: str) -> Response:
    if digest not in {person.face for person in get_game(guest_game_id(link)).people.values()}:
        raise Missing("That player is not at this table.")
    return lasting_jpeg(get_face(digest))


@blueprint.post("/hand")
@public
def hand(link: str) -> dict[str, str]:
    game_id, sent = guest_game_id(link), _sent_hand()
    if sent.game != game_id:
        raise Refused("That hand was for the last game, so it was not sent.")
    send_hand(game_id, sent.round, sent.seat, sent.hand, sent.deal)
    return live(link)


@blueprint.post("/not-me")
@public
def not_me(link: str) -> dict[str, str]:
    """Take back a hand that was sent under the wrong name."""
    game_id, sent = guest_game_id(link), _sent_hand()
    withdraw_hand(game_id, sent.seat, sent.hand)
    return live(link)
