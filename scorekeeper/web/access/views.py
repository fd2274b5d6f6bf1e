"""Who gets in: devices that have given the household code, and nobody else unless a view is `public`."""

import hmac
import re
import threading
import time
from collections import deque

from flask import Blueprint, Response, current_app, g, redirect, render_template, request, session, url_for
from flask.blueprints import BlueprintSetupState
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf
from wtforms import StringField

from ...store.household import current_household
from ..context import from_page, from_script, public
from ..forms import PageForm
from .addresses import origin, other_origins, spaced
from .devices import CodeRenewals

blueprint = Blueprint("access", __name__)
TRIES_A_MINUTE = 10
OWN_ADDRESS = re.compile(r"(/[\w.-]+)+(\?[\w.%&=+*-]*)?", re.ASCII)
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


class CodeForm(PageForm):
    code = StringField("Household code")

    @property
    def digits(self) -> str:
        return re.sub(r"[^0-9]", "", self.code.data or "")


class WrongTries:
    """Counted for the whole household, because behind a proxy every device has the same address."""

    def __init__(self) -> None:
        self.times: deque[float] = deque(maxlen=TRIES_A_MINUTE)
        self.lock = threading.Lock()

    def too_many(self) -> bool:
        return len(self.times) == TRIES_A_MINUTE and time.monotonic() - self.times[0] < 60


@blueprint.record_once
def _set_up(state: BlueprintSetupState) -> None:
    state.app.extensions.update(wrong_tries=WrongTries(), renewals=CodeRenewals())


def admitted() -> bool:
    if not current_app.config["ASK_FOR_CODE"] or session.get("pass") == current_household().settings.pass_id:
        return True
    if current_app.extensions["renewals"].by_this_device():
        session["pass"] = current_household().settings.pass_id
        return True
    return False


def remember_device() -> None:
    """Renew the device's cookie, which browsers keep for about a year at most."""
    session.permanent = True


def admit() -> None:
    session["pass"] = current_household().settings.pass_id
    remember_device()


def pairing() -> dict[str, object]:
    code = current_household().settings.code if current_app.config["ASK_FOR_CODE"] else ""
    link = f"{origin()}/?code={code}" if code else f"{origin()}/"
    return {"link": link, "address": origin(), "others": other_origins(), "code": code and spaced(code)}


@blueprint.before_app_request
def gate() -> ResponseReturnValue | None:
    marks = vars(current_app.view_functions[request.endpoint]) if request.endpoint else {}
    if request.endpoint == "table.page" and "code" in request.args:
        return _try_code(CodeForm(request.args))
    if request.endpoint == "static" or marks.get("public"):
        return None
    if admitted():
        request.max_content_length = marks.get("largest")
        g.device = "household"
        return None
    if from_script() or from_page():
        return {"reason": "This device needs the household code.", "signed_out": True}, 403
    is_page = request.method == "GET" and request.endpoint
    wanted = request.full_path.removesuffix("?") if is_page else None
    return redirect(url_for("access.code", next=wanted), 303)


@blueprint.after_app_request
def guard(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers["Scorekeeper-Edition"] = current_app.config["EDITION"]
    response.headers.setdefault("Cache-Control", "no-store")
    return response


@blueprint.route("/code", methods=["GET", "POST"])
@public
def code() -> ResponseReturnValue:
    form = CodeForm()
    if request.method == "POST" or admitted():
        return _try_code(form)
    return _code_page(form)


def _code_page(form: CodeForm, mistake: str = "") -> str:
    form.code.errors = [mistake] if mistake else []
    g.device = "signed out"
    return render_template("access/code.html", form=form, wanted=request.args.get("next"))


def _try_code(form: CodeForm) -> ResponseReturnValue:
    tries = current_app.extensions["wrong_tries"]
    if not admitted():
        with tries.lock:
            if tries.too_many():
                page = _code_page(form, "Too many wrong codes. Wait a minute, then try again.")
                return page, 429, {"Retry-After": "60"}
            if not hmac.compare_digest(form.digits, current_household().settings.code):
                tries.times.append(time.monotonic())
                return _code_page(form, "That is not this household’s code."), 403
        admit()
    wanted = request.args.get("next", "")
    return redirect(wanted if OWN_ADDRESS.fullmatch(wanted) else url_for("table.page"), 303)


@blueprint.get("/token")
@public
def token() -> ResponseReturnValue:
    """Return a new form token, for a page that has none or whose own is no good any more."""
    return {"token": generate_csrf()}
