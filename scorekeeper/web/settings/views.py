"""Settings: devices, downloading and restoring backups, and exports."""

import io
import shutil
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from flask import (
    Blueprint,
    Response,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue

from ...backups import describing
from ...backups.making import BEFORE, Backup, all_backups, backups_in, copy_database
from ...backups.photos import lacking_photos
from ...backups.restoring import prepare, restore
from ...rummy import Refused
from ...spreadsheet.export import What, exported
from ...store.db import db
from ...store.household import current_household
from ...store.results import bring_results_up_to_date
from ..access.views import admit, pairing
from ..context import new_upload, takes_uploads, waiting_upload
from ..forms import PageForm
from .forms import FileForm, KeptForm, NewCodeForm

blueprint = Blueprint("settings", __name__)
LARGEST_BACKUP = 2_000_000_000
"""Room for about 4,000 photos. The `restore` command takes a file of any size."""


@blueprint.get("/settings")
def show() -> str:
    home = current_household()
    return render_template(
        "settings/show.html",
        pairing=pairing(),
        household=home,
        latest=next(iter(backups_in(home.backups)), None),
        new_code=NewCodeForm(replaces=home.settings.code),
    )


@blueprint.post("/settings/code")
def new_code() -> ResponseReturnValue:
    if current_app.extensions["renewals"].renew(current_household(), NewCodeForm().replaces.data):
        admit()
        flash("There is a new code. Every other device will ask for it.")
    else:
        flash("That code has been replaced already. Here is the new one.")
    return redirect(url_for(".show", code="new"), 303)


@dataclass
class _Restores:
    """One app's restores. They take turns, and a repeat must not undo what was played since."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    done: dict[str, Backup | None] = field(default_factory=dict)
    """By each one's upload, the backup that undoes it."""


blueprint.record_once(lambda setup: setup.app.extensions.update(restores=_Restores()))


@blueprint.get("/backup")
def download_backup() -> Response:
    copy = new_upload(".download")
    copy_database(current_household().database, copy)
    if lacking := lacking_photos(copy, current_household().photos):
        flash(
            f"The backup has all the games, but not every photo. {describing.missing_photos(copy, lacking)}"
        )
    name = f"scorekeeper-{date.today()}.db"
    response = send_file(copy, "application/vnd.sqlite3", True, name, conditional=False, max_age=0)
    response.direct_passthrough = False  # Otherwise the server closes the file without telling us.
    response.call_on_close(copy.unlink)
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.route("/restore", methods=["GET", "POST"])
@takes_uploads(LARGEST_BACKUP)
def choose_backup() -> ResponseReturnValue:
    home = current_household()
    backups = [
        backup
        for backup in all_backups(home)
        if backup.path.parent == home.backups or not (home.backups / backup.path.name).exists()
    ]
    found = describing.left_by_other_clones(home)
    upload, kept = FileForm(), KeptForm()
    if kept.backup.data:
        with kept.catching():
            chosen = kept.among([*backups, *found])
            came_from = home.second_folder() if chosen.parent == home.backups else chosen.parent
            return _look_inside(lambda copy: shutil.copyfile(chosen, copy), came_from)
    elif upload.validate_on_submit():
        with upload.catching(upload.file):
            # An upload does not say where it came from, but its photos may be in the second folder.
            return _look_inside(upload.file.data.save, home.second_folder())
    page = render_template(
        "settings/restore.html",
        upload=upload,
        kept=kept,
        found=found,
        before_changes=[backup for backup in backups if backup.reason in BEFORE],
        after_games=[backup for backup in backups if backup.reason not in BEFORE],
    )
    return page, max(upload.status, kept.status)


def _look_inside(fill: Callable[[Path], object], came_from: Path | None) -> ResponseReturnValue:
    copy = new_upload(".db")
    try:
        fill(copy)
        prepare(copy, came_from)
    except Refused:
        copy.unlink(missing_ok=True)
        raise
    return redirect(url_for(".confirm_restore", upload_id=copy.stem), 303)


@blueprint.route("/restore/<id:upload_id>", methods=["GET", "POST"])
def confirm_restore(upload_id: str) -> ResponseReturnValue:
    """Ask before a restore, make it once, and afterwards offer to undo it."""
    restores = current_app.extensions["restores"]
    with restores.turn:
        if request.method == "POST":
            if upload_id not in restores.done:
                _restore(waiting_upload(upload_id, ".db"))
            return redirect(request.path, 303)
        if upload_id not in restores.done:
            return _confirm_page(waiting_upload(upload_id, ".db"))
    return render_template(
        "settings/restored.html",
        held=describing.contents(current_household().database),
        undo=KeptForm(),
        way_back=restores.done[upload_id],
    )


def _confirm_page(copy: Path) -> str:
    home = current_household()
    going, lacking = describing.present_contents(home), lacking_photos(copy, home.photos)
    return render_template(
        "settings/confirm.html",
        form=PageForm(),
        coming=describing.contents(copy, lacking),
        going=going,
        lost=describing.games_lost(home, copy) if going and going.games else [],
        lacking=describing.about_lacking_photos(home, copy, lacking),
    )


def _restore(copy: Path) -> None:
    db.engine.dispose()  # Windows will not move a damaged file aside while it is open.
    current_app.extensions["restores"].done[copy.stem] = restore(current_household(), copy)
    copy.unlink()
    bring_results_up_to_date()


@blueprint.get("/export/<any(rounds, results):what>.csv")
def export(what: What) -> Response:
    name = f"scorekeeper-{what}-{date.today()}.csv"
    response = send_file(io.BytesIO(exported(what)), "text/csv", True, name, conditional=False, max_age=0)
    response.headers["Cache-Control"] = "no-store"
    return response
