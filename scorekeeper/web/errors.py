"""What people see when something goes wrong."""

import logging

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from ..rummy import Refused
from ..store.db import DAMAGED, Missing, Unavailable, trouble
from .context import from_page, from_script
from .forms import INCOMPLETE

log = logging.getLogger(__name__)


def init_app(app: Flask) -> None:
    app.register_error_handler(Refused, refused)
    app.register_error_handler(Unavailable, unavailable)
    app.register_error_handler(OSError, disk_trouble)
    app.register_error_handler(CSRFError, stale_form)
    app.register_error_handler(HTTPException, other)


def _answer(status: int, title: str, reason: str, **more: bool) -> ResponseReturnValue:
    if from_script() or from_page():
        return {"reason": reason, **more}, status
    return render_template("shared/error.html", title=title, reason=reason, **more), status


def refused(refusal: Refused) -> ResponseReturnValue:
    if isinstance(refusal, Missing):
        return _answer(404, "Not in this deck", str(refusal))
    return _answer(422, "That didn’t work", str(refusal))


def unavailable(reason: Unavailable) -> ResponseReturnValue:
    log.warning("%s %s: %s", request.method, request.path, reason)
    return _answer(503, "Nothing was changed", str(reason), damaged=str(reason) == DAMAGED)


def disk_trouble(error: OSError) -> ResponseReturnValue:
    """Name a full or failing disk, whichever page was writing whichever file."""
    if reason := trouble(error):
        return unavailable(Unavailable(reason))
    raise error


def stale_form(_: CSRFError) -> ResponseReturnValue:
    reason = (
        "That page was out of date, or this browser refuses cookies. Open the page again, and try once more."
    )
    return _answer(400, "Nothing was changed", reason, stale_token=True)


def other(error: HTTPException) -> ResponseReturnValue:
    match status := error.code or 500:
        case 404 | 405:
            return _answer(status, "Not in this deck", "There is no page at this address.")
        case 413:
            limit = request.max_content_length or 0
            size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} KB"
            return _answer(status, "Too big", f"This page takes up to {size} at a time. Nothing was changed.")
        case 500:
            reason = "Something went wrong on our side. Your saved scores are safe. Try again."
            return _answer(status, "Misdeal!", reason)
    return _answer(status, "That didn’t work", INCOMPLETE)
