"""The Print page, with its preview, and the PDF of whatever it shows."""

import html
import re
from collections.abc import Sequence
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, render_template, request, send_file, url_for

from ..paper import documents
from ..paper.documents import PAPERS, Document
from ..paper.fonts import font_file
from ..paper.printer import CannotPrint, printer
from ..rummy.refusal import Refused
from ..rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS, Rules
from ..rummy.rules_file import FAMILY_GAMES
from ..rummy.words import listing, whole_number
from ..store.history import years_played
from ..store.players import player_name
from ..store.rule_sets import all_rule_sets, get_rule_set
from ..store.saved import SavedGame, get_game
from .context import chosen_number, household
from .guests import guest_address

blueprint = Blueprint("printing", __name__)

KINDS = {"rules": "Rule card", "large": "Large print", "pocket": "Pocket cards", "sheet": "Blank score sheet"}


def _game() -> SavedGame | None:
    return get_game(request.args["game"]) if request.args.get("game") else None


def _kinds(saved: SavedGame | None) -> dict[str, str]:
    return KINDS | ({"game": "This game’s sheet"} if saved else {"records": "Record book"})


def _kind(saved: SavedGame | None) -> str:
    return kind if (kind := request.args.get("what", "")) in _kinds(saved) else "rules"


def _paper() -> str:
    if request.args.get("paper") in PAPERS:
        household().change(paper=request.args["paper"])
    return household().settings.paper


def _rules() -> Rules:
    rules = get_rule_set(request.args.get("rules", FAMILY_GAMES[0]))
    counting = request.args.get("counting", "")
    return rules.for_game(counting, rules.pot) if counting in rules.countings else rules


def sheet_names(typed: str, columns: int = 0) -> list[str]:
    """Names between commas, then empty ones up to the number of columns."""
    names = [player_name(name) for name in typed.split(",") if name.strip()]
    if len(names) > MOST_PLAYERS:
        raise Refused(f"A sheet has room for {MOST_PLAYERS} players, and that is {len(names)} names.")
    return names + [""] * (max(columns or (0 if names else 4), FEWEST_PLAYERS) - len(names))


def _document(saved: SavedGame | None, names: Sequence[str] = ()) -> Document:
    kind, rules = _kind(saved), saved.game.rules if saved else _rules()
    if saved:
        names = [saved.names[seat] for seat in saved.game.table.present]
    elif not names:
        columns = whole_number(request.args.get("players") or "0", "The number of players", 0, MOST_PLAYERS)
        names = sheet_names(request.args.get("names", ""), columns)
    match kind:
        case "game" if saved:
            return documents.game_sheet(saved)
        case "records":
            return documents.record_book(chosen_number("year"))
        case "pocket":
            return documents.pocket_cards(rules, names)
        case "sheet":
            return documents.blank_sheet(rules, names)
    if saved:
        return documents.rules_document(rules, len(names), kind == "large", guest_address(saved))
    return documents.rules_document(rules, large=kind == "large")


@blueprint.get("/print")
def show() -> str:
    saved, error, trouble, warning = _game(), None, None, ""
    try:
        document = _document(saved)
    except Refused as refusal:
        document, error = _document(saved, sheet_names("")), refusal
    body = document.body()
    try:
        if missing := printer.missing_letters(
            " ".join(sorted(set(re.findall(r"[^\0-\x7f]", html.unescape(body)))))
        ):
            warning = (
                f"No font on the computer has {listing(missing[:12])}, so the PDF will show boxes instead."
            )
    except CannotPrint as refusal:
        trouble = refusal
    given = ("game", "what", "rules", "counting", "names", "players", "year")
    choices = {name: request.args[name] for name in given if name in request.args}
    return render_template(
        "print.html",
        saved=saved,
        document=document,
        body=body,
        kinds=_kinds(saved),
        kind=_kind(saved),
        papers=PAPERS,
        paper=_paper(),
        offered=all_rule_sets(),
        years=years_played(),
        download=f"{url_for('.pdf')}?{urlencode(choices | {'paper': _paper()})}",
        error=error,
        trouble=trouble,
        warning=warning,
    )


@blueprint.get("/print.pdf")
def pdf() -> Response:
    document = _document(_game())
    disposition = {"Content-Disposition": f'attachment; filename="{document.file_name}"'}
    return Response(printer.pdf(document.html(_paper())), mimetype="application/pdf", headers=disposition)


@blueprint.get("/fonts/<name>")
def font(name: str) -> Response:
    return send_file(font_file(name) or abort(404), "font/ttf")
