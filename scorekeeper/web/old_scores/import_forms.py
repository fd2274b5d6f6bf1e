"""The file to import, and the family's choices about how it is read."""

from typing import Any

from wtforms import BooleanField, HiddenField, RadioField, SelectField, StringField

from ...rummy.words import capital
from ...spreadsheet.cells import quoted
from ...spreadsheet.columns import Column
from ...spreadsheet.dates import rough_date
from ...spreadsheet.plan import Preview
from ...spreadsheet.reading import Choices, Unsettled
from ...store.players import LONGEST_NAME, all_players
from ...store.rule_sets import all_rule_sets, get_rule_set
from ..plain_forms import Keyed, PageForm, Several, Typed, Upload, choices

IGNORE, GIVE_TO = "ignore", "to:"


class FileForm(PageForm):
    file = Upload("Spreadsheet", render_kw={"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.json"})


class _When(Typed):
    def read(self, typed: str) -> str:
        rough_date(typed)
        return typed


def _answer_field(form: "ReadingForm", topic: str) -> Any:
    if topic == "date":
        return _When("Date", description="As much as you know: 1987, July 1987 or July 4, 1987")
    for question in form.preview.questions:
        if question.topic == topic:
            return RadioField(question.ask, choices=choices(question.answers), validate_choice=False)
    return StringField()


def _column_field(form: "ReadingForm", letter: str) -> Any:
    for column in form.preview.columns:
        if column.letter == letter:
            label = _label(column)
            return SelectField(label, choices=choices(_uses(column, form.players)), validate_choice=False)
    return StringField()


def _label(column: Column) -> str:
    name = quoted(column.name)[1:-1]
    return name if column.moved else f"Column {column.letter}: {name}".removesuffix(": ")


def _uses(column: Column, players: list[str]) -> dict[str, str]:
    """What may be done with a column, starting with what has been."""
    usual = column.player or capital(column.role or "not used")
    if column.player and column.player not in players:
        usual += " (new)"
    uses = {"": "As the sheet has it" if column.chosen else usual, IGNORE: "Ignore it"}
    if (
        0 < len(column.name) <= LONGEST_NAME
        and column.name not in players
        and (column.chosen or not column.player)
    ):
        uses[GIVE_TO + column.name] = f"A new player called {column.name}"
    return uses | {GIVE_TO + player: f"Give it to {player}" for player in players}


class ReadingForm(PageForm):
    """Its values travel in the preview's address, so that Back and a reload show the same games."""

    file = HiddenField()
    rules = SelectField("Rules", validate_choice=False)
    counting = SelectField("Counting", validate_choice=False)
    pot = BooleanField("Played for the pot")
    answer = Keyed(_answer_field)
    column = Keyed(_column_field)
    add = Several()

    def __init__(self, *args: Any, preview: Preview | None = None, **kwargs: Any) -> None:
        """A form that is to be drawn needs the preview, whose questions and columns it offers."""
        self.preview = preview or Preview()
        self.players = [player.name for player in all_players()]
        super().__init__(*args, **kwargs)
        problem = self.preview.problem
        self.asking = problem.question if isinstance(problem, Unsettled) else None
        self.asks_for_rules = self.asking is not None and self.asking.topic == "rules"
        self.answered = [q for q in self.preview.questions if q != self.asking and q.topic != "rules"]
        offered = all_rule_sets()
        names = {rules_id: rules.name for rules_id, rules in offered.items()}
        self.rules.choices = choices({"": "Choose…" if self.asks_for_rules else "As the sheet says"} | names)
        countings = sorted({name for rules in offered.values() for name in rules.countings})
        self.counting.choices = choices({"": "The usual"} | {name: capital(name) for name in countings})

    def show_mistakes(self) -> None:
        self.validate()
        if self.preview.problem and not self.asking:
            self.form_errors.append(str(self.preview.problem))

    @property
    def address(self) -> dict[str, Any]:
        """All that was chosen or typed, by the name of its field."""
        fields = [
            self.file,
            self.rules,
            self.counting,
            *self.answer.entries.values(),
            *self.column.entries.values(),
        ]
        typed = {field.name: field.raw_data[0] for field in fields if field.raw_data and field.raw_data[0]}
        return typed | ({"pot": "y"} if self.pot.data else {})

    def address_after(self, shown: "ReadingForm") -> dict[str, Any]:
        """The address, without the choices of columns if another sheet or layout has other columns."""
        if all(self.answer.data.get(topic) == shown.answer.data.get(topic) for topic in ("sheet", "players")):
            return self.address
        return {name: value for name, value in self.address.items() if not name.startswith("column-")}

    def choices(self) -> Choices:
        return Choices(
            rules=get_rule_set(self.rules.data) if self.rules.data else None,
            counting=self.counting.data or "",
            pot=self.pot.data,
            answers=self.answer.data,
            columns={
                f"column {letter}": "" if use == IGNORE else use.removeprefix(GIVE_TO)
                for letter, use in self.column.data.items()
            },
        )
