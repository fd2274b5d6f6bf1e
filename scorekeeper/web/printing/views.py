"""The Print page, with its preview, and the PDF of whatever it shows."""

from typing import Any

from flask import Blueprint, Response, abort, render_template, request, send_file, session, url_for
from flask.typing import ResponseReturnValue

from ...assets import font_file
from ...history.games import last_players
from ...paper.documents import as_typed
from ...paper.printer import CannotPrint, printer
from ...store.household import current_household
from .forms import PaperSizeForm, PrintForm

blueprint = Blueprint("printing", __name__)


def _choices() -> PrintForm:
    """Read the address. A device that asks for a paper size there gets the same one next time."""
    form = PrintForm(request.args, usual_size=session.get("paper_size") or current_household().settings.paper)
    if form.paper.raw_data:
        session["paper_size"] = form.paper.data
    return form


@blueprint.post("/print/paper")
def keep_paper_size() -> ResponseReturnValue:
    """Make the chosen size the usual one for new devices and for the command."""
    current_household().change(paper=PaperSizeForm().or_refuse().paper.data)
    return {}


@blueprint.get("/print")
def show() -> ResponseReturnValue:
    form, last_names = _choices(), as_typed(last_players())
    _suggest_names(form, last_names)
    form.validate()
    if form.q.errors or form.player.errors:  # These have no field on the page to show a mistake beside.
        form.or_refuse()
    if form.takes_names and form.names.raw_data and not form.errors:
        session.update(printed_names=as_typed(form.seats), printed_after=last_names)
    form.fill_lists()
    document = form.document(on_screen=True)
    body, warning, trouble = document.body(), "", None
    try:
        warning = printer.warning_about(body)
    except CannotPrint as refusal:
        trouble = refusal
    chosen = {name: value for name, value in form.data.items() if value}
    page = render_template(
        "printing/show.html",
        form=form,
        document=document,
        body=body,
        back=_way_back(form),
        download=None if form.errors or trouble else url_for(".pdf", **chosen),
        trouble=trouble,
        warning=warning,
    )
    return page, form.status


def _suggest_names(form: PrintForm, last_names: str) -> None:
    """Offer the last game's players, unless other names were printed on this device since they sat down."""
    if not (form.names.raw_data or form.players.raw_data):
        since = session.get("printed_after") == last_names
        form.names.data = (since and session.get("printed_names")) or last_names


def _way_back(form: PrintForm) -> str:
    if form.saved:
        return url_for("history.game", game_id=form.saved.id)
    if form.what.data == "album":
        filters: dict[str, Any] = {
            "q": form.q.data,
            "player": form.player.data,
            "game": form.named.data or None,
        }
        return url_for("history.show", year=form.chosen_year, **filters)
    if form.takes_year:
        return url_for("players.record_book", year=form.chosen_year)
    if form.rules.raw_data:
        return url_for("rules.read", rules_id=form.rules.data)
    return url_for("rules.index")


@blueprint.get("/print.pdf")
def pdf() -> Response:
    form = _choices().or_refuse()
    document = form.document()
    disposition = {"Content-Disposition": f'attachment; filename="{document.file_name}"'}
    return Response(
        printer.pdf(document.html(form.paper.data)), mimetype="application/pdf", headers=disposition
    )


@blueprint.get("/fonts/<name>")
def font(name: str) -> Response:
    return send_file(font_file(name) or abort(404), "font/ttf")
