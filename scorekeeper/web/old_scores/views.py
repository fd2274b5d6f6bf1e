"""Old scores: copying a paper sheet, and importing a spreadsheet."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlencode

from flask import Blueprint, current_app, flash, redirect, render_template, request, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from ...backups.making import backed_up
from ...rummy import Refused
from ...rummy.moves import new_id
from ...rummy.telling import outcome
from ...rummy.words import count, fold
from ...spreadsheet.files import LARGEST_FILE, LIMIT
from ...spreadsheet.plan import Plan, Progress, SheetFile
from ...store.hand_over import OtherHousehold, import_tablet_file, is_tablet_file
from ...store.household import current_household
from ...store.imports import LONGEST_FILE_NAME, all_imports, get_import, take_back
from ...store.past import add_finished, from_sheet, rewrite_game, written_game
from ...store.people import people
from ...store.players import all_players
from ...store.saved import get_game
from ..context import back_up_soon, new_upload, takes_uploads, waiting_upload
from ..history.forms import LARGEST_PHOTOS
from .grid_forms import GridForm, like_the_last_sheet
from .import_forms import FileForm, choices_in, next_address, preview_form
from .jobs import Job, Jobs
from .shown_sheet import shown_tabs

blueprint = Blueprint("old_scores", __name__)
SUFFIX = ".sheet"
GAMES_IN_VIEW = 10


@blueprint.route("/history/add", methods=["GET", "POST"])
@takes_uploads(LARGEST_PHOTOS)
def add() -> ResponseReturnValue:
    """Copy a sheet. After "Save and add another", the address names the game to start from."""
    after = request.args.get("after")
    form = GridForm(data=like_the_last_sheet(get_game(after), request.args.get("rules")) if after else None)
    if not (game := form.game_to_save()):
        return _grid_page(form, "Add a past game")
    game_id = form.id.data or new_id()
    add_finished([replace(from_sheet(game), id=game_id)])
    form.photo.add_to(game_id)
    back_up_soon()
    if not form.wants_another:
        return redirect(url_for("history.game", game_id=game_id), 303)
    saved = get_game(game_id)
    flash(f"{saved.when} is in the book: {outcome(saved.game, saved.names)}. Now the next sheet.")
    return redirect(url_for(".add", after=game_id, rules=form.rules.data), 303)


@blueprint.route("/games/<id:game_id>/edit", methods=["GET", "POST"])
def edit(game_id: str) -> ResponseReturnValue:
    saved = get_game(game_id)
    if not saved.game.is_from_paper:
        raise Refused("This game was scored at the table. Tap a round on its page to correct it.")
    form = GridForm(written_game(saved))
    with form.catching():
        if game := form.game_to_save():
            if rewrite_game(game_id, game):
                flash("The game is changed. The version from before is in Deleted games.")
            back_up_soon()
            return redirect(url_for("history.game", game_id=game_id), 303)
    return _grid_page(form, "Edit this game", game_id)


def _grid_page(form: GridForm, title: str, game_id: str | None = None) -> ResponseReturnValue:
    everyone = people()
    by_name = {fold(person.name): person for person in everyone.values()}
    page = render_template(
        "old_scores/grid.html",
        title=title,
        form=form,
        game_id=game_id,
        offered=[everyone[player.id] for player in all_players() if not player.retired],
        seated=[by_name.get(fold(name)) for name in form.name.data],
    )
    return page, 422 if form.question else form.status


class ImportJobs:
    """The imports that one app has under way."""

    def __init__(self) -> None:
        self.worker = ThreadPoolExecutor(1, "spreadsheet")
        """It does one job at a time, since each holds a whole file in memory."""
        self.previews: Jobs[Plan] = Jobs(self.worker)
        self.imports: Jobs[str] = Jobs(self.worker)
        self.opened = lru_cache(maxsize=1)(SheetFile)
        """The latest file stays in memory from its first question until its games are in."""


@blueprint.record
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions["imports"] = ImportJobs()


def _import_jobs() -> ImportJobs:
    return cast(ImportJobs, current_app.extensions["imports"])


@blueprint.route("/import", methods=["GET", "POST"])
@takes_uploads(LARGEST_FILE)
def choose() -> ResponseReturnValue:
    form = FileForm()
    if not form.validate_on_submit():
        return _choose_page(form)
    name = form.save_as(copy := new_upload(SUFFIX))
    if is_tablet_file(copy):
        return _from_a_tablet(form, copy)
    return redirect(url_for(".preview", upload_id=copy.stem, file=name[:LONGEST_FILE_NAME]), 303)


def _from_a_tablet(form: FileForm, copy: Path, from_any_household: bool = False) -> ResponseReturnValue:
    """Take a tablet's saved games. They need no preview, since only what is new is added."""
    with form.catching(form.file):
        try:
            home = import_tablet_file(copy, from_any_household=from_any_household)
        except OtherHousehold:
            return redirect(url_for(".from_another_household", upload_id=copy.stem), 303)
        flash(home.in_words)
        for refusal in home.refusals:
            flash(refusal, "error")
        back_up_soon()
    copy.unlink()
    return _choose_page(form) if form.errors else redirect(url_for(".choose"), 303)


@blueprint.route("/import/<id:upload_id>/another-household", methods=["GET", "POST"])
def from_another_household(upload_id: str) -> ResponseReturnValue:
    copy = waiting_upload(upload_id, SUFFIX)
    if request.method == "POST":
        return _from_a_tablet(FileForm(None), copy, from_any_household=True)
    return render_template("old_scores/another_household.html")


def _choose_page(form: FileForm) -> ResponseReturnValue:
    return render_template(
        "old_scores/import.html", form=form, imports=all_imports(), limit=LIMIT
    ), form.status


@blueprint.get("/import/<id:upload_id>")
def preview(upload_id: str) -> ResponseReturnValue:
    jobs, choices = _import_jobs(), choices_in(request.args)
    sheet = jobs.opened(waiting_upload(upload_id, SUFFIX))
    job = jobs.previews.start(
        request.full_path, _with_the_app(lambda progress: sheet.plan(choices, progress))
    )
    if not job.is_done():
        return _progress_page(job, "Reading the spreadsheet")
    jobs.previews.forget(request.full_path)
    plan = job.future.result()
    if plan.problem and not plan.tabs:
        _discard(sheet)
        again = FileForm()
        again.file.errors = [str(plan.problem)]
        return _choose_page(again)
    form = preview_form(plan, request.args)
    return render_template(
        "old_scores/import_preview.html",
        form=form,
        plan=plan,
        file=request.args.get("file") or "the file",
        tabs=shown_tabs(plan, form),
        in_view=plan.games[:GAMES_IN_VIEW],
        folded=plan.games[GAMES_IN_VIEW:],
    )


@blueprint.post("/import/<id:upload_id>")
def confirm(upload_id: str) -> ResponseReturnValue:
    if _import_jobs().imports.get(upload_id):
        return redirect(url_for(".adding", upload_id=upload_id), 303)
    sheet = _import_jobs().opened(waiting_upload(upload_id, SUFFIX))
    choices, wanted = choices_in(request.args), next_address(request.args, request.form)
    is_changed = choices_in(wanted) != choices
    if "add" not in request.form or is_changed:
        if "add" in request.form:
            flash("You changed a choice, so nothing has come in yet. Look over the games once more.")
        elif not is_changed:
            flash("Nothing was chosen or changed, so the sheet reads as before.")
        return redirect(
            f"{url_for('.preview', upload_id=upload_id)}?{urlencode(list(wanted.items(multi=True)))}", 303
        )
    name = request.args.get("file", "")

    def add(progress: Progress) -> str:
        plan = sheet.plan_as_shown(choices, progress)
        if not plan.games:
            raise plan.problem or Refused(
                "Nothing has come in, since there is a question to answer. Go back."
            )
        said = plan.carry_out(current_household(), name, progress)
        _discard(sheet)
        return said

    _import_jobs().imports.start(upload_id, _with_the_app(add))
    return redirect(url_for(".adding", upload_id=upload_id), 303)


@blueprint.get("/import/<id:upload_id>/adding")
def adding(upload_id: str) -> ResponseReturnValue:
    if job := _import_jobs().imports.get(upload_id):
        if not job.is_done():
            return _progress_page(job, "Bringing the games in")
        _import_jobs().imports.forget(upload_id)
        flash(job.future.result())
    return redirect(url_for(".choose"), 303)


@blueprint.post("/imports/<id:import_id>/take-back")
def undo(import_id: str) -> ResponseReturnValue:
    name = get_import(import_id).file_name or "the file"
    with backed_up(current_household(), "takeback") as backup:
        removed = take_back(import_id)
    flash(f"Took back {count(removed, 'game')} from {name}, to Deleted games. {backup.way_back}")
    return redirect(url_for(".choose"), 303)


def _discard(sheet: SheetFile) -> None:
    sheet.path.unlink(missing_ok=True)
    _import_jobs().opened.cache_clear()


def _with_the_app(work: Callable[[Progress], Any]) -> Callable[[Progress], Any]:
    context = current_app.app_context()

    def run(progress: Progress) -> Any:
        with context:
            return work(progress)

    return run


def _progress_page(job: Job[Any], title: str) -> ResponseReturnValue:
    doing, done, of = job.progress
    page = render_template("old_scores/import_progress.html", title=title, doing=doing, done=done, of=of)
    return page, 202, {"Refresh": "1"}
