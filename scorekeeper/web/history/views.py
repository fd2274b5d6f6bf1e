"""Looking back: the evenings, a page for each and for each game, their photos, and the bin."""

from collections import Counter
from typing import Any

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...backups.making import backed_up
from ...history.chapters import chapter
from ...history.evenings import evening_of_game, evenings
from ...history.games import neighbours, years_played
from ...history.memories import proud_records
from ...paper.charts import chart
from ...paper.ending import ending_of
from ...rummy import Refused
from ...rummy.telling import corrections, notes, payout
from ...rummy.words import count, day
from ...store.bin import bin_game, binned_games, empty_bin, put_game_back, two_ways
from ...store.db import Missing, reading
from ...store.games import describe_game
from ...store.household import current_household
from ...store.jpegs import smaller
from ...store.photos import MOST_PHOTOS, Photo, get_photo, photos_of, remove_photo
from ...store.saved import SavedGame, get_game
from ..context import back_up_soon, lasting_jpeg, picture_answer, save_upload, takes_uploads
from .forms import (
    LARGEST_PHOTOS,
    DetailsForm,
    EmptyForm,
    FilterForm,
    PagingForm,
    PhotosForm,
    waiting_photo,
)

blueprint = Blueprint("history", __name__)
CHART_HEIGHT = 300
THUMBNAIL_SIDE = 512


def picture_address(photo: Photo) -> str:
    return url_for("history.large_photo", game_id=photo.game_id, digest=photo.digest)


@blueprint.get("/history")
def show() -> str:
    form, years = FilterForm(request.args).or_refuse(), years_played()
    form.offer(years)
    page, asked = form.page.data or 1, form.asked
    with reading():
        found, heading = evenings(asked, page), chapter(asked)
    # On the Print page, "game" is the id of one game.
    to_print: dict[str, Any] = {
        "named" if name == "game" else name: value for name, value in form.chosen.items()
    }
    return render_template(
        "history/list.html",
        form=form,
        chapter=heading,
        evenings=found.evenings,
        print_address=url_for("printing.show", what="album", **to_print),
        page=page,
        more=found.more,
        years=years,
    )


@blueprint.get("/games/<id:game_id>/evening")
def evening(game_id: str) -> str:
    """Show the evening that this game was part of. A new photo goes to its last game that has room."""
    found = evening_of_game(game_id)
    taken = Counter(photo.game_id for photo in found.photos)
    has_room = next((each for each in reversed(found.games) if taken[each.id] < MOST_PHOTOS), None)
    return render_template("history/evening.html", evening=found, has_room=has_room)


@blueprint.get("/games/<id:game_id>")
def game(game_id: str) -> ResponseReturnValue:
    """Show a game that is over. One that is still being played is at the table."""
    saved = get_game(game_id)
    if saved.game.current:
        return redirect(url_for("table.page", _anchor=f"game/{game_id}"), 303)
    return _game_page(saved)


@blueprint.get("/games/<id:game_id>/<any(rounds, menu):screen>")
def game_at_the_table(game_id: str, screen: str) -> ResponseReturnValue:
    """Lead to a game's sheet. A tab that was left open over an upgrade may reload either address."""
    return redirect(url_for("table.page", _anchor=f"game/{game_id}/sheet"), 303)


def _game_page(saved: SavedGame, details: DetailsForm | None = None) -> str:
    return render_template(
        "history/game.html",
        saved=saved,
        ending=ending_of(saved),
        drawn=chart(saved.game, saved.names, height=CHART_HEIGHT),
        broken=proud_records(saved),
        remarks=_remarks(saved),
        is_undecided=two_ways(saved.id) is not None,
        photos=photos_of([saved.id])[saved.id],
        near=neighbours(saved),
        details=details or DetailsForm(None, date=saved.when, note=saved.note),
    )


def _remarks(saved: SavedGame) -> list[str]:
    """Return the lines under the sheet: the money, whatever was unusual, and each correction."""
    times = {move.id: at.astimezone() for move, at in zip(saved.moves, saved.times, strict=True)}
    corrected = [
        f"Corrected on {day(times[move_id])} at {times[move_id]:%H:%M}. {what}"
        for move_id, what in corrections(saved.game, saved.names)
    ]
    return [*filter(None, [payout(saved.game, saved.names)]), *notes(saved.game, saved.names), *corrected]


@blueprint.get("/games/<id:game_id>/result.png")
def picture(game_id: str) -> Response:
    return picture_answer(get_game(game_id), next(iter(photos_of([game_id])[game_id]), None))


@blueprint.post("/games/<id:game_id>/details")
def describe(game_id: str) -> ResponseReturnValue:
    form, saved = DetailsForm(), get_game(game_id)
    if saved.game.current:
        form.or_refuse()
    elif form.validate():
        form.check_date(saved)
    if form.errors:
        return _game_page(saved, form), form.status
    describe_game(game_id, form.date.when.day, form.note.data or "", form.date.when.precision)
    return redirect(url_for(".game", game_id=game_id), 303)


blueprint.record_once(lambda setup: setup.app.jinja_env.globals.update(MOST_PHOTOS=MOST_PHOTOS))


@blueprint.post("/games/<id:game_id>/photos")
@takes_uploads(LARGEST_PHOTOS)
def add_photo(game_id: str) -> ResponseReturnValue:
    chosen = PhotosForm().or_refuse().photo
    if not chosen.data:
        raise Refused("Choose a photo first.")
    chosen.add_to(game_id)
    back_up_soon()
    return redirect(
        url_for(".evening" if request.args.get("back") == "evening" else ".game", game_id=game_id), 303
    )


@blueprint.get("/games/<id:game_id>/photos/<id:digest>")
def photo(game_id: str, digest: str) -> str:
    photo = get_photo(game_id, digest)
    others = [each for each in photos_of([game_id])[game_id] if each != photo]
    return render_template("history/photo.html", saved=get_game(game_id), photo=photo, others=others)


@blueprint.post("/games/<id:game_id>/photos/<id:digest>/remove")
def take_photo_away(game_id: str, digest: str) -> ResponseReturnValue:
    way_back = save_upload(get_photo(game_id, digest).path.read_bytes())
    remove_photo(game_id, digest)
    back_up_soon()
    return redirect(url_for(".removed_photo", game_id=game_id, upload_id=way_back.stem), 303)


@blueprint.get("/games/<id:game_id>/photos/removed/<id:upload_id>")
def removed_photo(game_id: str, upload_id: str) -> str:
    return render_template("history/removed_photo.html", saved=get_game(game_id), upload_id=upload_id)


@blueprint.get("/games/<id:game_id>/photos/<id:digest>.jpg")
def large_photo(game_id: str, digest: str) -> Response:
    return lasting_jpeg(get_photo(game_id, digest).path.read_bytes())


@blueprint.get("/games/<id:game_id>/photos/<id:digest>/small.jpg")
def small_photo(game_id: str, digest: str) -> Response:
    return lasting_jpeg(smaller(get_photo(game_id, digest).path, THUMBNAIL_SIDE))


@blueprint.get("/photos/<id:upload_id>.jpg")
def uploaded_photo(upload_id: str) -> Response:
    return lasting_jpeg(smaller(waiting_photo(upload_id), THUMBNAIL_SIDE))


@blueprint.get("/history/bin")
def bin() -> str:
    page = PagingForm(request.args).or_refuse().page.data or 1
    games, more = binned_games(page)
    empty = EmptyForm()
    return render_template("history/bin.html", games=games, page=page, more=more, empty=empty)


@blueprint.post("/history/bin/empty")
def empty() -> ResponseReturnValue:
    form = EmptyForm().or_refuse()
    try:
        with backed_up(current_household(), "bin") as backup:
            deleted = empty_bin(form.game.data or [])
        flash(f"Erased {count(deleted, 'game')}. {backup.way_back}")
    except Missing as repeat:
        flash(str(repeat))
    return redirect(url_for(".bin"), 303)


@blueprint.post("/games/<id:game_id>/bin")
def throw_away(game_id: str) -> ResponseReturnValue:
    bin_game(game_id)
    flash("The game is deleted. You can put it back.")
    return redirect(url_for(".bin"), 303)


@blueprint.post("/games/<id:game_id>/unbin")
def put_back(game_id: str) -> ResponseReturnValue:
    return redirect(url_for(".game", game_id=put_game_back(game_id)), 303)
