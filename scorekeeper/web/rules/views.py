"""Rule sets: reading them, making the family's own, and sharing them."""

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...paper.documents import rules_document
from ...rulebook.as_data import Data, topics_data
from ...rulebook.rule_card import rule_card
from ...rummy.limits import cautions
from ...rummy.moves import new_id
from ...rummy.refusal import Refused
from ...rummy.rules import Rules, Ruling
from ...rummy.rules_file import (
    FAMILY_GAMES,
    LARGEST_FILE,
    InvalidRules,
    preset,
    preset_ids,
    read_rules,
    write_rules,
)
from ...store.rule_sets import (
    UNSAVED,
    ChangedMeanwhile,
    add_rule_set,
    all_rule_sets,
    delete_rule_set,
    deleted_rules,
    free_name,
    get_rule_set,
    keep_deleted,
    make_ruling,
    own_rule_sets,
    receive_rule_set,
    save_rule_set,
    version_of,
    with_rulings,
)
from ...store.saved import get_game, tonight
from ..context import takes_uploads
from ..forms import INCOMPLETE
from .entry import Entry
from .forms import DeleteForm, EditorButtons, RulesForm, RulingForm, UndeleteForm, UploadForm
from .shown import ours_and_published, round_rows

blueprint = Blueprint("rules", __name__)
_SETTLED_IN = {
    "aces": "aces",
    "wilds": "wilds",
    "direction": "direction",
    "jokers": "pack-jokers",
    "countings": "countings-0-changes",
}
"""The editor's field for each starred setting, to which a No under Our rulings leads."""


@blueprint.route("/rules", methods=["GET", "POST"])
@takes_uploads(LARGEST_FILE)
def index() -> ResponseReturnValue:
    form = UploadForm()
    if form.validate_on_submit():
        with form.catching(form.file):
            return _receive(read_rules(form.file.data.read()))
    ours, published = ours_and_published(all_rule_sets())
    page = render_template(
        "rules/list.html", form=form, ours=ours, published=published, usual=FAMILY_GAMES[0]
    )
    return page, form.status


def _receive(rules: Rules, wanted_id: str | None = None) -> ResponseReturnValue:
    rules_id, name = receive_rule_set(rules, wanted_id)
    if name is None:
        added = " Their rulings are added, except where you have your own." if rules.rulings else ""
        flash(f"You already have these rules.{added}")
    return _added(rules_id, rules, name or rules.name)


def _added(rules_id: str, rules: Rules, name: str) -> ResponseReturnValue:
    if name != rules.name:
        flash(f"You have other rules called {rules.name}, so these are {name}.")
    return _go_to(rules_id)


def _go_to(rules_id: str) -> ResponseReturnValue:
    return redirect(url_for(".read", rules_id=rules_id), 303)


@blueprint.get("/rules/<id:rules_id>")
def read(rules_id: str) -> ResponseReturnValue:
    if offer := _offer_to_undelete(rules_id):
        return offer, 404
    rules, own = get_rule_set(rules_id), rules_id not in preset_ids()
    return render_template(
        "rules/rule_set.html",
        card=rule_card(with_rulings(rules, rules_id)),
        topics=topics_data(rules, rules_id),
        cautions=list(cautions(rules)) if own else [],
        rules_id=rules_id,
        own=own,
        delete_form=DeleteForm(),
    )


@blueprint.get("/games/<id:game_id>/rules")
def of_game(game_id: str) -> str:
    saved = get_game(game_id)
    game, players = saved.game, len(saved.game.table.present)
    return render_template(
        "rules/read.html",
        card=rule_card(with_rulings(game.rules, saved.rule_set), players),
        topics=topics_data(game.rules, saved.rule_set),
        options={
            "round": game.current.number if game.current else 1,
            "players": players,
            "rulingsAt": url_for(".make_game_ruling", game_id=game_id),
        },
        back=url_for("table.show", game_id=game_id),
        printable=url_for("printing.show", game=game_id),
    )


@blueprint.get("/rules/<id:rules_id>/download")
def download(rules_id: str) -> Response:
    rules = with_rulings(get_rule_set(rules_id), rules_id)
    name = rules_document(rules).file_name.replace(".pdf", ".toml")
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(write_rules(rules), mimetype="application/toml", headers=headers)


@blueprint.route("/rules/<id:rules_id>/edit", methods=["GET", "POST"])
def edit(rules_id: str) -> ResponseReturnValue:
    """A copy is stored, under the new id in its address, only when it is saved."""
    original, settle = request.args.get("copy"), request.args.get("settle")
    if rules_id in preset_ids():
        return redirect(url_for(".edit", rules_id=new_id(), copy=rules_id, settle=settle), 303)
    if original and request.method == "GET" and rules_id in own_rule_sets():
        # Back has led here after the copy was saved, and must show the copy rather than its original.
        return redirect(url_for(".edit", rules_id=rules_id), 303)
    tapped = EditorButtons().or_refuse()
    entry, changed = Entry(_editor_form(rules_id, original, tapped, settle)), None
    rules = entry.rules and with_rulings(entry.rules, original or rules_id)
    if rules and tapped.saving:
        try:
            if other_id := tapped.save_as.data:
                return _added(other_id, rules, add_rule_set(other_id, rules))
            save_rule_set(rules_id, rules, replacing=tapped.replace.data or entry.form.version.data)
            return _go_to(rules_id)
        except InvalidRules as mistaken:
            entry.point_out(mistaken)
        except ChangedMeanwhile as refusal:
            changed = refusal
    entry.form.label_fixed_sentences(rules or preset(FAMILY_GAMES[0]))
    page = render_template(
        "rules/edit.html",
        rules_id=rules_id,
        form=entry.form,
        entry=entry,
        rounds=round_rows(entry),
        card=rules and rule_card(rules),
        cautions=list(cautions(rules)) if rules else [],
        settling=_SETTLED_IN.get(settle or ""),
        changed=changed,
        # A copy has a new id each time that it is opened, so its draft goes by the original.
        draft=f"copy of rules {original}" if original else f"rules {rules_id}",
        back=url_for(".read", rules_id=original or rules_id),
    )
    return page, 422 if tapped.saving else 200


def _editor_form(rules_id: str, original: str | None, tapped: EditorButtons, settle: str | None) -> RulesForm:
    if request.method == "POST":
        # Points typed for tapped cards are meant, even if their own button was not tapped.
        return RulesForm().rearranged("set" if tapped.saving else tapped.do.data or "")
    rules = get_rule_set(original or rules_id)
    if original:
        name = free_name(f"Our {rules.name.removeprefix('Our ')}"[:40])
        form = RulesForm.showing(rules.model_copy(update={"name": name, "source": ""}), UNSAVED)
    else:
        form = RulesForm.showing(rules, version_of(rules))
    if settle in _SETTLED_IN:
        form.assumed[settle].data = False
    return form


@blueprint.post("/rules/<id:rules_id>/delete")
def delete(rules_id: str) -> ResponseReturnValue:
    if rules_id in preset_ids():
        raise Refused("The games that come with Scorekeeper can’t be deleted.")
    if rules := own_rule_sets().get(rules_id):
        keep_deleted(rules_id, rules)
        delete_rule_set(rules_id)
    return _offer_to_undelete(rules_id) or read(rules_id)


def _offer_to_undelete(rules_id: str) -> str | None:
    """The page that stands in for rules while they are deleted."""
    if rules_id in all_rule_sets() or not (rules := deleted_rules(rules_id)):
        return None
    form = UndeleteForm(None, text=write_rules(rules), was=rules_id)
    return render_template("rules/deleted.html", rules=rules, form=form)


@blueprint.post("/rules/undelete")
def undelete() -> ResponseReturnValue:
    form = UndeleteForm().or_refuse()
    kept = deleted_rules(form.was.data) if form.was.data else None
    return _receive(kept or read_rules((form.text.data or "").encode()), form.was.data)


@blueprint.post("/rules/<id:rules_id>/rulings")
def make_rule_set_ruling(rules_id: str) -> Data:
    return _rule(get_rule_set(rules_id), rules_id)


@blueprint.post("/games/<id:game_id>/rulings")
def make_game_ruling(game_id: str) -> Data:
    saved = get_game(game_id)
    if not saved.rule_set:
        raise Refused("This game’s rules are not among those under Rules, so they can have no rulings.")
    return _rule(saved.game.rules, saved.rule_set)


def _rule(rules: Rules, rules_id: str) -> Data:
    form = RulingForm().or_refuse()
    if not form.key.data:
        raise Refused(INCOMPLETE)
    answer, topic = form.answer.data, form.topic.data or ""
    ruling = Ruling(answer=answer, agreed=tonight(), topic=topic) if answer else None
    make_ruling(rules_id, form.key.data, ruling)
    return {"topics": topics_data(rules, rules_id)}
