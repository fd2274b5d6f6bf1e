"""The record book, a page for each player, their portraits, and changing a player."""

from datetime import date

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...history.book import book, career, chosen_kind, game_by_game, games_played
from ...history.evenings import evenings
from ...history.games import Filters
from ...history.records import records
from ...history.standings import game_kinds, with_records
from ...store import players
from ...store.db import reading
from ...store.jpegs import LARGEST_FILE
from ...store.people import PALETTE, people
from ...store.photos import get_face, get_portrait, remove_portrait, set_portrait
from ...store.players import NameTaken, Player, SatTogether, all_players, get_player
from ...store.saved import get_game
from ..context import back_up_soon, lasting_jpeg, save_upload, takes_uploads
from ..forms import choices, chosen_number
from .forms import (
    AboutForm,
    ColourForm,
    MergeForm,
    PortraitForm,
    RecordsForm,
    RenameForm,
    RetireForm,
    SquareForm,
)

blueprint = Blueprint("players", __name__)

MOST_GAMES_SHOWN = 5
LATEST_EVENINGS = 4


@blueprint.get("/players", endpoint="everyone")
@blueprint.get("/records")
def record_book() -> str:
    form = RecordsForm(request.args).or_refuse()
    with reading():
        opened = book(chosen_number(form.year) or None, form.game.data or "")
        kinds = with_records(opened.kinds)
        kind = chosen_kind(kinds, form.kind.data)
        found = records(kind.key, opened.year) if kind else []
        games = games_played(game_kinds() if opened.year or opened.game else opened.kinds)
    form.offer(games, opened.years, game_by_game(kinds))
    form.kind.data = kind and kind.key
    return render_template(
        "players/records.html",
        form=form,
        book=opened,
        has_games=bool(games),
        kind=kind,
        records=found,
        this_year=date.today().year,
    )


@blueprint.get("/players/<number:player_id>")
def show(player_id: int) -> str:
    with reading():
        theirs, latest = career(player_id), evenings(Filters(player_id), size=LATEST_EVENINGS)
    return render_template("players/show.html", career=theirs, evenings=latest.evenings)


@blueprint.app_template_global()
def face_address(digest: str) -> str:
    return url_for("players.face", digest=digest)


@blueprint.get("/faces/<id:digest>.jpg")
def face(digest: str) -> Response:
    return lasting_jpeg(get_face(digest))


@blueprint.post("/players/<number:player_id>/portrait")
@takes_uploads(LARGEST_FILE)
def add_portrait(player_id: int) -> ResponseReturnValue:
    set_portrait(player_id, PortraitForm().or_refuse().jpeg())
    back_up_soon()
    return _to_player(player_id)


@blueprint.get("/players/<number:player_id>/portrait.jpg")
def whole_portrait(player_id: int) -> Response:
    return Response(get_portrait(player_id).jpeg, mimetype="image/jpeg")


@blueprint.route("/players/<number:player_id>/portrait/square", methods=["GET", "POST"])
def move_square(player_id: int) -> ResponseReturnValue:
    portrait = get_portrait(player_id)
    form = SquareForm(obj=portrait.square)
    if form.is_submitted():
        set_portrait(player_id, portrait.jpeg, form.or_refuse().square)
        back_up_soon()
        return _to_player(player_id)
    return render_template(
        "players/portrait.html", player=get_player(player_id), portrait=portrait, form=form
    )


@blueprint.post("/players/<number:player_id>/portrait/remove")
def take_portrait_away(player_id: int) -> ResponseReturnValue:
    way_back = save_upload(get_portrait(player_id).jpeg)
    remove_portrait(player_id)
    back_up_soon()
    return redirect(url_for(".show", player_id=player_id, removed=way_back.stem), 303)


@blueprint.get("/players/<number:player_id>/change")
def change(player_id: int) -> str:
    return _change_page(get_player(player_id))


@blueprint.post("/players/<number:player_id>/about")
def describe(player_id: int) -> ResponseReturnValue:
    form = AboutForm()
    with form.catching(form.about):
        players.describe_player(player_id, form.about.data or "")
        return _to_player(player_id)
    return _change_page(get_player(player_id), about=form), 422


@blueprint.post("/players/<number:player_id>/name")
def rename(player_id: int) -> ResponseReturnValue:
    form, namesake = RenameForm(), None
    with form.catching(form.name):
        try:
            players.rename_player(player_id, form.name.data or "")
            return _to_player(player_id)
        except NameTaken as taken:
            namesake = taken.other
            raise
    return _change_page(get_player(player_id), rename=form, namesake=namesake), 422


@blueprint.post("/players/<number:player_id>/colour")
def recolour(player_id: int) -> ResponseReturnValue:
    players.colour_player(player_id, ColourForm().or_refuse().colour.data or 0)
    return _to_player(player_id)


@blueprint.post("/players/<number:player_id>/retired")
def retire(player_id: int) -> ResponseReturnValue:
    players.retire_player(player_id, RetireForm().retired.data == "yes")
    return _to_player(player_id)


@blueprint.post("/players/<number:player_id>/merge")
def merge(player_id: int) -> ResponseReturnValue:
    player, in_the_way = get_player(player_id), []
    form = _offering_others(MergeForm(), player)
    if form.validate():
        try:
            kept = get_player(int(form.into.data))
            players.merge_players(player.id, kept.id)
            back_up_soon()
            flash(f"{player.name}’s games now belong to {kept.name}. Under Change, you can part them again.")
            return _to_player(kept.id)
        except SatTogether as clash:
            form.into.errors = [str(clash)]
            in_the_way = [get_game(game_id) for game_id in clash.binned[:MOST_GAMES_SHOWN]]
    return _change_page(player, merge=form, in_the_way=in_the_way), 422


@blueprint.post("/players/<number:player_id>/part/<number:merged_id>")
def part(player_id: int, merged_id: int) -> ResponseReturnValue:
    players.part_players(merged_id, player_id)
    back_up_soon()
    return _to_player(merged_id)


def _to_player(player_id: int) -> ResponseReturnValue:
    return redirect(url_for(".show", player_id=player_id), 303)


def _offering_others(form: MergeForm, player: Player) -> MergeForm:
    others = {other.id: other.name for other in all_players() if other != player}
    form.into.label.text = f"{player.name} is really"
    form.into.choices = choices({"": "Choose…"} | others)
    return form


def _change_page(player: Player, **refused: object) -> str:
    """Render the forms that change a player. A refused one takes the place of its blank one."""
    others = people()
    person = others.pop(player.id, None)
    palette = [
        (shade.name, [other.name for other in others.values() if other.colour == place])
        for place, shade in enumerate(PALETTE)
    ]
    blank = {
        "about": AboutForm(None, about=players.about_player(player.id)),
        "rename": RenameForm(None, name=player.name),
        "colour": ColourForm(None),
        "merge": _offering_others(MergeForm(None), player),
        "retire": RetireForm(None, retired="no" if player.retired else "yes"),
    }
    return render_template(
        "players/change.html",
        player=player,
        person=person,
        others=others,
        palette=palette,
        merged=players.merged_with(player.id),
        **blank | refused,
    )
