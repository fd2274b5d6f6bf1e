"""Old scores: copying a paper sheet, and importing a spreadsheet."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from flask import (
    Blueprint,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue

from ...backups.making import backed_up
from ...rummy import doubts
from ...rummy.telling import outcome
from ...rummy.words import count, fold
from ...rummy.written import WrittenGame
from ...spreadsheet.jobs import Job, Jobs
from ...spreadsheet.plan import Preview, Progress, SheetFile
from ...spreadsheet.sizes import LARGEST_FILE, LIMIT
from ...store.household import current_household
from ...store.imports import LONGEST_FILE_NAME, all_imports, get_import, take_back
from ...store.past import add_finished, add_forgotten, from_sheet
from ...store.people import people
from ...store.players import all_players
from ...store.saved import SavedGame, get_game
from ...store.tablet_file import import_tablet_file, is_tablet_file
from ..context import back_up_soon, new_upload, takes_uploads, waiting_upload
from ..history.forms import LARGEST_PHOTOS
from .grid_forms import ForgottenForm, PastGameForm
from .import_forms import FileForm, ReadingForm

blueprint = Blueprint("old_scores", __name__)
SUFFIX = ".sheet"
GAMES_IN_VIEW = 10


@blueprint.route("/history/add", methods=["GET", "POST"])
@takes_uploads(LARGEST_PHOTOS)
def add() -> ResponseReturnValue:
    form = PastGameForm.posted(**_like_the_sheet_before())
    if form.save.data is None and form.another.data is None:
        form.rearrange()
    elif form.validate():
        with form.catching():
            if game := form.game():
                return _save(form, game)
    everyone = people()
    page = render_template(
        "old_scores/add.html",
        form=form,
        offered=[everyone[player.id] for player in all_players() if not player.retired],
        by_column={
            column: person
            for column, name in form.name.data.items()
            for person in everyone.values()
            if fold(person.name) == fold(name)
        },
    )
    return page, form.status


def _like_the_sheet_before() -> dict[str, Any]:
    """The starting values: after "Save and add another", the same players, game, pot and year."""
    if request.method == "POST" or not request.args.get("after"):
        return {"pot": {}}  # Tonight's pot says nothing about an old sheet's.
    saved, rules_id = get_game(request.args["after"]), request.args.get("rules", "")
    rules = saved.game.rules
    kept = {
        "name": {column: name for column, (_, name) in enumerate(saved.seated, 1)},
        "date": saved.played_on.year,
        "counting": {rules_id: rules.counting},
        "pot": {rules_id: bool(rules.pot)},
    }
    return kept | {stake: {rules_id: cents} for stake, cents in rules.pot or ()}


def _save(form: PastGameForm, game: WrittenGame) -> ResponseReturnValue:
    game_id = form.id.data
    add_finished([replace(from_sheet(game), id=game_id)])
    form.photo.add_to(game_id)
    back_up_soon()
    if form.another.data is None:
        return redirect(url_for("table.show", game_id=game_id), 303)
    saved = get_game(game_id)
    flash(f"{saved.when} is in the book: {outcome(saved.game, saved.names)}. Now the next sheet.")
    return redirect(url_for(".add", after=game_id, rules=form.rules.data), 303)


@blueprint.route("/games/<id:game_id>/forgotten", methods=["GET", "POST"])
def forgotten(game_id: str) -> ResponseReturnValue:
    saved, form = get_game(game_id), ForgottenForm.posted()
    if form.accepted():
        with form.catching():
            if _add_unless_in_doubt(saved, form):
                back_up_soon()
                return redirect(url_for("table.show", game_id=game_id), 303)
    return render_template("old_scores/forgotten.html", saved=saved, form=form), form.status


def _add_unless_in_doubt(saved: SavedGame, form: ForgottenForm) -> bool:
    game = saved.game
    column = form.column(len(game.rows))
    form.ask_if_running([column])
    if not form.errors:
        others = {name: [row[seat].hand for row in game.rows] for seat, name in saved.seated}
        asked_before = set(doubts.about_hands(game.rules, others))
        with_them = doubts.about_hands(game.rules, others | {column.name: column.hands})
        form.ask_about(game.rules, [column], *(doubt for doubt in with_them if doubt not in asked_before))
    if not form.errors:
        add_forgotten(saved.id, column.name, column.hands, column.final)
    return not form.errors


class ImportJobs:
    """The imports that one app has under way."""

    def __init__(self) -> None:
        self.worker = ThreadPoolExecutor(1, "spreadsheet")
        """It does one job at a time, since each holds a whole file in memory."""
        self.previews: Jobs[Preview] = Jobs(self.worker)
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
    form = FileForm.posted()
    if not form.accepted():
        return _choose_page(form)
    form.file.data.save(copy := new_upload(SUFFIX))
    if is_tablet_file(copy):
        return _from_a_tablet(form, copy)
    name = (form.file.data.filename or "")[:LONGEST_FILE_NAME]
    return redirect(url_for(".preview", upload_id=copy.stem, file=name), 303)


def _from_a_tablet(form: FileForm, copy: Path) -> ResponseReturnValue:
    """A tablet's saved games need no preview, since only what is new is added."""
    with form.catching(form.file):
        home = import_tablet_file(copy)
        flash(home.in_words)
        for refusal in home.refusals:
            flash(refusal, "error")
        back_up_soon()
    copy.unlink()
    return _choose_page(form) if form.errors else redirect(url_for(".choose"), 303)


def _choose_page(form: FileForm) -> ResponseReturnValue:
    return render_template(
        "old_scores/import.html", form=form, imports=all_imports(), limit=LIMIT
    ), form.status


@blueprint.get("/import/<id:upload_id>")
def preview(upload_id: str) -> ResponseReturnValue:
    sheet, choices = (
        _import_jobs().opened(waiting_upload(upload_id, SUFFIX)),
        ReadingForm(request.args).choices(),
    )
    job = _import_jobs().previews.start(
        request.full_path, _with_the_app(lambda progress: sheet.plan(choices, progress).preview)
    )
    if not job.is_done():
        return _progress_page(job, "Reading the spreadsheet")
    _import_jobs().previews.forget(request.full_path)
    found = job.future.result()
    if found.problem and not found.columns and not found.questions:
        _discard(sheet)
        again = FileForm()
        again.file.errors = [str(found.problem)]
        return _choose_page(again)
    form = ReadingForm(request.args, preview=found)
    form.show_mistakes()
    page = render_template(
        "old_scores/import_preview.html",
        form=form,
        preview=found,
        in_view=found.games[:GAMES_IN_VIEW],
        folded=found.games[GAMES_IN_VIEW:],
        people={person.name: person for person in people().values()},
    )
    return page, form.status


@blueprint.post("/import/<id:upload_id>")
def confirm(upload_id: str) -> ResponseReturnValue:
    if _import_jobs().imports.get(upload_id):
        return redirect(url_for(".adding", upload_id=upload_id), 303)
    sheet = _import_jobs().opened(waiting_upload(upload_id, SUFFIX))
    shown, wanted = ReadingForm(request.args), ReadingForm.posted()
    if not wanted.add.data or wanted.address != shown.address:
        if wanted.add.data:
            flash("You changed a choice, so nothing has come in yet. Look over the games once more.")
        return redirect(url_for(".preview", upload_id=upload_id, **wanted.address_after(shown)), 303)
    choices, name = shown.choices(), shown.file.data or ""

    def add(progress: Progress) -> str:
        said = sheet.plan_as_shown(choices, progress).bring_in(current_household(), name, progress)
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
    flash(f"Took back {count(removed, 'game')}. {backup.way_back} Or import {name} again.")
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
