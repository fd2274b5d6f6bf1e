"""Rule sets: reading, changing and sharing them, and their rulings."""

from flask import Blueprint, Response, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from ...paper.documents import rules_document
from ...rulebook.sentences import summary
from ...rulebook.topics import Data, ruling_data, topics_data
from ...rummy.limits import cautions
from ...rummy.rules import Rules, Ruling
from ...rummy.rules_file import (
    FAMILY_GAMES,
    LARGEST_FILE,
    InvalidRules,
    assumptions,
    preset,
    preset_ids,
    read_rules,
    write_rules,
)
from ...store import rule_sets
from ...store.household import current_household
from ...store.rule_sets import UNSAVED, ChangedMeanwhile, get_rule_set, is_original, with_rulings
from ...store.saved import tonight
from ..context import takes_uploads
from .forms import RulesForm, RulingForm, SaveForm, UploadForm, rearranged
from .reader import RulesReader

blueprint = Blueprint("rules", __name__, url_prefix="/rules")


@blueprint.route("", methods=["GET", "POST"])
@takes_uploads(LARGEST_FILE)
def index() -> ResponseReturnValue:
    form = UploadForm()
    if form.validate_on_submit():
        with form.catching(form.file):
            return _receive(read_rules(form.file.data.read()))
    ours, published = rule_sets.ours_and_published()
    page = render_template("rules/list.html", form=form, ours=ours, published=published, summary=summary)
    return page, form.status


def _receive(rules: Rules) -> ResponseReturnValue:
    rules_id, name = rule_sets.receive_rule_set(rules)
    if name is None:
        flash(f"You already have these rules.{' Any new rulings are added.' if rules.rulings else ''}")
    return _added(rules_id, rules, name or rules.name)


def _added(rules_id: str, rules: Rules, name: str) -> ResponseReturnValue:
    if name != rules.name:
        flash(f"You have other rules called {rules.name}, so these are {name}.")
    return _go_to(rules_id)


def _go_to(rules_id: str) -> ResponseReturnValue:
    return redirect(url_for(".read", rules_id=rules_id), 303)


@blueprint.get("/<id:rules_id>")
def read(rules_id: str) -> ResponseReturnValue:
    if rules_id not in preset_ids() and rule_sets.removed_rules(rules_id):
        return redirect(url_for(".undo", rules_id=rules_id), 303)
    rules = get_rule_set(rules_id)
    return render_template(
        "rules/rule_set.html",
        rules_id=rules_id,
        topics=topics_data(rules, rules_id),
        options={"rulingsAt": url_for(".make_ruling", rules_id=rules_id)},
        cautions=_cautions(rules_id, rules),
        original=is_original(rules_id, rules),
        built_in=rules_id in preset_ids(),
    )


def _cautions(rules_id: str, rules: Rules) -> list[str]:
    """Return what is unwise in the rules, apart from what a built-in game came with."""
    came_with = list(cautions(preset(rules_id))) if rules_id in preset_ids() else []
    return [caution for caution in cautions(rules) if caution not in came_with]


@blueprint.get("/<id:rules_id>/download")
def download(rules_id: str) -> Response:
    rules = with_rulings(get_rule_set(rules_id), rules_id)
    name = rules_document(rules).file_name.replace(".pdf", ".toml")
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(write_rules(rules), mimetype="application/toml", headers=headers)


@blueprint.get("/<id:rules_id>/edit")
def edit(rules_id: str) -> ResponseReturnValue:
    """Open the editor. A copy is stored, under the new id in its address, only when it is saved."""
    copied = request.args.get("copy")
    if copied and rules_id in rule_sets.all_rule_sets():
        # Back has led here after the copy was saved, and must show the copy rather than its original.
        return redirect(url_for(".edit", rules_id=rules_id), 303)
    rules = get_rule_set(copied or rules_id)
    if copied:
        name = rule_sets.free_name(f"Our {rules.name.removeprefix('Our ')}"[:40])
        rules = rules.model_copy(update={"name": name})
    form = RulesForm.showing(rules, UNSAVED if copied else rule_sets.version_of(rules))
    return _editor(rules_id, form, with_rulings(rules, copied or rules_id))


@blueprint.post("/<id:rules_id>/edit")
def change(rules_id: str) -> ResponseReturnValue:
    """Draw the editor again as it has been filled in, or save it if that was tapped."""
    tapped, form = SaveForm().or_refuse(), RulesForm(rearranged(request.form))
    reader, changed = RulesReader(form), None
    rules = reader.rules and with_rulings(reader.rules, request.args.get("copy") or rules_id)
    if rules and tapped.saving:
        try:
            if other_id := tapped.save_as.data:
                return _added(other_id, rules, rule_sets.add_rule_set(other_id, rules))
            rule_sets.save_rule_set(rules_id, rules, replacing=tapped.replace.data or form.version.data)
            return _go_to(rules_id)
        except InvalidRules as invalid:
            reader.mark_all(invalid)
        except ChangedMeanwhile as refusal:
            changed = refusal
    page = _editor(rules_id, form, rules, mistaken=reader.mistaken, changed=changed)
    return page, 422 if tapped.saving else 200


def _editor(rules_id: str, form: RulesForm, rules: Rules | None, **more: object) -> str:
    copied, usual = request.args.get("copy"), preset(FAMILY_GAMES[0])
    form.word_sentences(rules or usual)
    is_first_change = rules_id in preset_ids() and is_original(rules_id, get_rule_set(rules_id))
    return render_template(
        "rules/edit.html",
        rules_id=rules_id,
        form=form,
        card=rules and rules_document(rules),
        styles=rules_document(usual).styles(current_household().settings.paper),
        cautions=_cautions(rules_id, rules) if rules else [],
        assumed=assumptions(rules_id) if is_first_change else [],
        # A copy has a new id each time that it is opened, so its draft goes by the original.
        draft=f"editor, copy of {copied}" if copied else f"editor {rules_id}",
        back=url_for(".read", rules_id=copied or rules_id),
        **more,
    )


@blueprint.post("/<id:rules_id>/reset")
def reset(rules_id: str) -> ResponseReturnValue:
    """Put a built-in game back to the original, or delete the family's own."""
    rule_sets.reset_rule_set(rules_id)
    return redirect(url_for(".undo", rules_id=rules_id), 303)


@blueprint.route("/<id:rules_id>/undo", methods=["GET", "POST"])
def undo(rules_id: str) -> ResponseReturnValue:
    if request.method == "POST":
        rule_sets.undo_reset(rules_id)
    if not (rules := rule_sets.removed_rules(rules_id)):
        return _go_to(rules_id)
    return render_template(
        "rules/removed.html", rules=rules, rules_id=rules_id, built_in=rules_id in preset_ids()
    )


@blueprint.post("/<id:rules_id>/rulings")
def make_ruling(rules_id: str) -> Data:
    """Add, change or remove one ruling, and answer with it as it now stands."""
    form = RulingForm().or_refuse()
    key, text, topic = (field.data or "" for field in (form.key, form.text, form.topic))
    if form.remove.data:
        rule_sets.remove_ruling(rules_id, key)
        return {"ruling": None}
    ruling = Ruling(text=text, agreed=tonight(), topic=topic)
    rule_sets.save_ruling(rules_id, key, ruling)
    return {"ruling": ruling_data(key, ruling)}
