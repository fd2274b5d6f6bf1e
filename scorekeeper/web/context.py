"""What every view may need from the app and the request, and the files that wait between two requests."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from flask import Response, after_this_request, current_app, jsonify, request, session

from ..paper.ending import result_picture
from ..rummy.check import MOST_CARDS
from ..rummy.moves import new_id
from ..rummy.rules import CARD_NAMES, HIGHEST_HAND, Rules
from ..store.db import Missing
from ..store.household import current_household
from ..store.photos import Photo
from ..store.saved import SavedGame

View = TypeVar("View", bound=Callable[..., object])
KEPT_SECONDS = 24 * 60 * 60


def back_up_soon() -> None:
    """Ask for a backup once the answer is ready, so that the two do not compete."""

    @after_this_request
    def start(response: Response) -> Response:
        current_app.extensions["backups"].request()
        return response


def public(view: View) -> View:
    """Let devices without the household code reach this view."""
    vars(view)["public"] = True
    return view


def takes_uploads(largest: int) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["largest"] = largest + 10_000  # The form's own fields come on top of the file.
        return view

    return mark


def from_script() -> bool:
    return request.headers.get("Accept") == "application/json"


def from_page() -> bool:
    """Return whether `sending.js` posted this form. It takes pages as HTML, and all else as JSON."""
    return request.headers.get("X-Requested-With") == "fetch"


def leave_redirects_to_the_page(response: Response) -> Response:
    """Turn a redirect into JSON for a script, which would use up the next page's messages."""
    if from_page() and response.status_code == 303:
        return jsonify(go=response.location)
    return response


def new_upload(suffix: str) -> Path:
    """Return a path for a file that waits up to a day. It is deleted at once if this request fails."""
    folder = current_household().uploads
    folder.mkdir(exist_ok=True)
    for old in folder.iterdir():
        with suppress(OSError):  # Another request may have just removed it or, on Windows, have it open.
            if time.time() - old.stat().st_mtime > KEPT_SECONDS:
                old.unlink()
    path = folder / f"{new_id()}{suffix}"

    @after_this_request
    def delete_if_failed(response: Response) -> Response:
        if response.status_code >= 500:
            path.unlink(missing_ok=True)
        return response

    return path


def save_upload(jpeg: bytes) -> Path:
    path = new_upload(".jpg")
    path.write_bytes(jpeg)
    return path


def waiting_upload(upload_id: str, suffix: str) -> Path:
    if not (path := current_household().uploads / f"{upload_id}{suffix}").exists():
        raise Missing("That file has already been used, or waited too long. Choose it again.")
    return path


def pad_keys(rules: Rules) -> dict[str, object]:
    """Return what the pad needs of the rules, at the table and on a guest's phone."""
    return {
        "values": rules.values,
        "order": list(rules.values),
        "names": CARD_NAMES,
        "highest": HIGHEST_HAND,
        "mostCards": MOST_CARDS,
    }


def lasting_jpeg(jpeg: bytes) -> Response:
    """Return a picture that the browser may keep, and show with the laptop away, since it never changes."""
    session.accessed = False  # Otherwise Flask adds `Vary: Cookie`, and each new cookie loses the picture.
    return Response(jpeg, mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=31536000"})


def picture_answer(saved: SavedGame, photo: Photo | None = None) -> Response:
    """Return a game's result as a picture, for the household or for a guest."""
    name, png = result_picture(saved, photo)
    return Response(png, mimetype="image/png", headers={"Content-Disposition": f'inline; filename="{name}"'})
