"""The file to import, and the family's choices about how it is read.

The choices travel in the preview's address, so that Back and a reload show the same games.
"""

from itertools import islice
from pathlib import Path
from typing import Any

from flask_wtf.file import FileField
from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, RadioField, SelectField, StringField, TextAreaField
from wtforms.validators import ValidationError

from ...rummy.words import capital, fold, tidy
from ...spreadsheet.columns import NAMED, USES
from ...spreadsheet.plan import Plan
from ...spreadsheet.reading import IGNORE, Choices, Question, Reading, Use
from ...spreadsheet.words import PLAYER, marked_name
from ...store.players import LONGEST_NAME
from ...store.rule_sets import get_rule_set
from ..forms import PageForm, choices

ANSWER, USE = "answer-", "use-"
MOST_THINGS, MOST_ALIKE, MOST_USES = 3, 8, 60
"""More than these wait for the next page."""
_CHECKS = tuple(ANSWER + topic for topic in ("totals", "trust", "similar"))
Address = MultiDict[str, str]


class FileForm(PageForm):
    file = FileField("Spreadsheet", render_kw={"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.json"})
    cells = TextAreaField(
        "Or paste its cells", description="Copy them from any spreadsheet, with their headings."
    )

    def validate_file(self, file: FileField) -> None:
        if not file.data and not (self.cells.data or "").strip():
            raise ValidationError("Choose a file first, or paste some cells.")

    def save_as(self, path: Path) -> str:
        """Save the file or the pasted cells, and return what to call them."""
        if self.file.data:
            self.file.data.save(path)
            return str(self.file.data.filename)
        path.write_bytes((self.cells.data or "").encode("utf-8-sig"))
        return "the pasted cells"


class PreviewForm(PageForm):
    """`preview_form` adds a field for each of a sheet's questions and columns."""

    rules = SelectField("Which game?")
    counting = SelectField("Counting")
    pot = BooleanField("Played for the pot")

    open_uses: list[Field]
    open_questions: list[tuple[Question, Field]]
    other_questions: list[tuple[Question, Field]]
    uses: dict[str, Field]
    """By key, for the columns and names that are settled."""


def preview_form(plan: Plan, address: Address) -> PreviewForm:
    reading = plan.reading
    uses = sorted(reading.uses.values(), key=lambda use: not use.is_open)[:MOST_USES]
    asked = _asked_now(plan)
    others = [question for question in reading.questions.values() if question.topic not in reading.open]
    questions = [*asked, *others[:MOST_USES]]
    fields = {f"use{n}": _use_field(use, reading, f"use{n}") for n, use in enumerate(uses)}
    fields |= {f"answer{n}": _answer_field(each, reading, f"answer{n}") for n, each in enumerate(questions)}
    form: PreviewForm = type("SheetForm", (PreviewForm,), fields)(
        rules=address.get("rules"), counting=reading.choices.counting, pot=reading.choices.pot
    )
    form.open_uses = [form[f"use{n}"] for n, use in enumerate(uses) if use.is_open]
    form.uses = {use.key: form[f"use{n}"] for n, use in enumerate(uses) if not use.is_open}
    with_fields = [(question, form[f"answer{n}"]) for n, question in enumerate(questions)]
    form.open_questions, form.other_questions = with_fields[: len(asked)], with_fields[len(asked) :]
    _offer_games(form, reading)
    return form


def _asked_now(plan: Plan) -> list[Question]:
    """Return the open questions for this page, which asks three things at most.

    Who plays and which game it was come first, in fields of their own, and then what the numbers are.
    Questions of one kind, such as whether each odd row counts, are one thing.
    """
    by_kind: dict[str, list[Question]] = {}
    for question in sorted(plan.reading.open.values(), key=lambda question: question.kind != "numbers"):
        by_kind.setdefault(question.kind, []).append(question)
    room = MOST_THINGS - bool(plan.open_uses) - bool(by_kind.pop("rules", None))
    return [question for alike in list(by_kind.values())[:room] for question in alike[:MOST_ALIKE]]


def _offer_games(form: PreviewForm, reading: Reading) -> None:
    names = {rules_id: rules.name for rules_id, rules in reading.offered.items()}
    form.rules.choices = choices({"": "Choose…" if "rules" in reading.open else "As the sheet says"} | names)
    countings = sorted({name for rules in reading.offered.values() for name in rules.countings})
    form.counting.choices = choices({"": "The usual"} | {name: capital(name) for name in countings})


def _answer_field(question: Question, reading: Reading, field_id: str) -> Any:
    default = reading.answer_to(question.topic) or question.likely
    options: dict[str, Any] = {"name": ANSWER + question.topic, "id": field_id, "default": default}
    if question.answers:
        return RadioField(question.ask, choices=choices(question.answers), **options)
    return StringField(question.ask, **options)


def _use_field(use: Use, reading: Reading, field_id: str) -> Any:
    """Return a column's list. A use read from the sheet has the value "", lest it pass for a choice."""
    players = sorted({names[0] for names in reading.known.values()}, key=fold)
    on_the_sheet = [marked_name(each.use) for each in islice(reading.uses.values(), MOST_USES)]
    own = [marked_name(use.use), use.cell.text[:LONGEST_NAME]]
    new = {name: "A new player" if name == use.cell.text else f"{name}, a new player" for name in own}
    offered = {PLAYER + use.like: use.like} if use.like else {}
    offered |= {PLAYER + name: words for name, words in new.items() if name and name not in players}
    offered |= {IGNORE: "Leave it out"} | {PLAYER + name: name for name in players}
    offered |= {PLAYER + name: name for name in on_the_sheet if name and PLAYER + name not in offered}
    offered |= USES if use.is_column else {}
    is_given = use.is_open or use.key in reading.choices.uses
    if not use.use:
        offered = {"": "Choose…"} | offered
    elif not is_given:
        offered = {"": offered.pop(use.use, "A player" if use.use == NAMED else capital(use.use))} | offered
    return SelectField(
        use.cell.text or capital(use.heading),
        description=f"Is this {use.like}?" if use.like else "",
        choices=choices(offered),
        default=use.use if is_given else "",
        name=USE + use.key,
        id=field_id,
    )


def choices_in(address: Address) -> Choices:
    def under(prefix: str) -> dict[str, str]:
        return {
            name.removeprefix(prefix): tidy(value)
            for name, value in address.items()
            if name.startswith(prefix)
        }

    return Choices(
        rules=get_rule_set(address["rules"]) if address.get("rules") else None,
        counting=address.get("counting", ""),
        pot="pot" in address,
        answers=under(ANSWER),
        uses=under(USE),
        tabs_left_out=address.getlist("without"),
    )


def next_address(shown: Address, posted: Address) -> Address:
    """Return the address with what was posted. Answers that had no field on the page stay as they were."""
    kept = [
        (name, value) for name, value in shown.items() if name == "file" or name.startswith((ANSWER, USE))
    ]
    given = [(name, value) for name, value in posted.items(multi=True) if name not in ("csrf_token", "add")]
    pairs = [*((name, value) for name, value in kept if name not in posted), *given]
    return _without_stale_answers(shown, MultiDict([(name, value) for name, value in pairs if value]))


def _without_stale_answers(shown: Address, wanted: Address) -> Address:
    """Forget the answers that rested on a choice which has changed, so that they are asked for again."""
    changed = {name for name in (*shown, *wanted) if shown.getlist(name) != wanted.getlist(name)}
    first = min(map(_turn, changed), default=len(_CHECKS) + 1)
    stale = {
        name for name in wanted if name.startswith(ANSWER) and name not in changed and _turn(name) > first
    }
    return MultiDict([(name, value) for name, value in wanted.items(multi=True) if name not in stale])


def _turn(name: str) -> int:
    """Return when a choice is made: first the tabs, then how they are read, and then each of the checks."""
    if name in _CHECKS:
        return 2 + _CHECKS.index(name)
    return 0 if name == "without" else 1
