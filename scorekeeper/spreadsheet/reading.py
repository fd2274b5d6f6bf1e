"""What the family has chosen for a file, and what is still to be asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..rummy.rules import Rules
from ..rummy.words import capital, count, fold
from .cells import Cell, letter, quoted
from .words import marked_name

IGNORE = "ignore"
MOST_NAMED = 8


@dataclass(frozen=True)
class Choices:
    rules: Rules | None = None
    """The rules, like the counting and the pot, are for games of which the sheet does not say."""
    counting: str = ""
    pot: bool = False
    answers: Mapping[str, str] = field(default_factory=dict)
    """By a question's topic, such as "row 12", or by its first word alone for all of that kind."""
    uses: Mapping[str, str] = field(default_factory=dict)
    """By folded heading, letter, or "column d": a use such as "date" or "ignore", or "Player: Ann"."""
    players: Sequence[str] = ()
    """Who plays. Given these, every other unexplained column is left out."""
    tabs: Sequence[str] = ()
    """The tabs of a workbook to read, if not all."""
    tabs_left_out: Sequence[str] = ()


class Question(NamedTuple):
    topic: str
    said: str
    ask: str
    answers: Mapping[str, str] = {}
    """Each answer, and the words for it. There are none where the answer is typed."""
    cells: Sequence[Cell] = ()
    likely: str = ""

    @property
    def kind(self) -> str:
        """The first word of its topic: "row" for "row 12"."""
        return self.topic.partition(" ")[0]


class Use(NamedTuple):
    """What a column, or a name down the side, is taken for."""

    key: str
    cell: Cell
    """Its heading or, if it has none, an empty cell in that place."""
    use: str
    is_open: bool = False
    """If so, `use` is only the likely answer, and is empty if none is likely."""
    is_column: bool = True
    is_beside_names: bool = False
    like: str = ""
    """Whom it may stand for, where no answer is likely: Ivy, for "Ivey" or "Ivy Score"."""

    @property
    def heading(self) -> str:
        return quoted(self.cell.text) if self.cell.text else f"column {letter(self.cell.column)}"

    @property
    def why(self) -> str:
        """Why it is open."""
        if not self.cell.text:
            return "it has no heading."
        if (name := self.like or marked_name(self.use)) and name != self.cell.text:
            return f"{self.heading} may be {name}, or somebody else."
        if not name and self.use not in ("", IGNORE):
            return f"{self.heading} may hold the {self.use}s."
        return f"{self.heading} may or may not {'count' if self.is_beside_names else 'be a player'}."


class Unsettled(Exception):
    """Reading can go no further until the open questions are answered."""


@dataclass
class Reading:
    choices: Choices
    offered: dict[str, Rules]
    known: dict[str, list[str]]
    """By folded name, the household's players who have it or once had it."""
    uses: dict[str, Use] = field(default_factory=dict)
    questions: dict[str, Question] = field(default_factory=dict)
    open: dict[str, Question] = field(default_factory=dict)
    doubts: list[tuple[Cell, str]] = field(default_factory=list)
    """What looks odd, and where. One question is asked about them all."""
    notes: dict[str, None] = field(default_factory=dict)
    """What the manual's rules made of the sheet, where the family might not expect it."""

    def answer_to(self, topic: str) -> str:
        return self.choices.answers.get(topic) or self.choices.answers.get(topic.partition(" ")[0], "")

    def ask(self, question: Question) -> str:
        """Return the family's answer. Without one the question stays open, and the likely one is returned."""
        self.questions.setdefault(question.topic, question)
        answer = self.answer_to(question.topic)
        if answer and (answer in question.answers or not question.answers):
            return answer
        self.open.setdefault(question.topic, question)
        return question.likely

    def settle(self) -> None:
        """Stop here if anything is open, since what follows would rest on a guess."""
        if self.open or any(use.is_open for use in self.uses.values()):
            raise Unsettled

    def counts(self, cell: Cell, why: str = "", key: str = "", can_count: bool = True) -> bool:
        """Ask whether a row that was not understood counts. Rows with the same `key` share the answer."""
        answers = {"skip": "Skip it", "count": "Count it"} if can_count else {"skip": "Skip it"}
        ask = "What about it, and rows like it?" if key else "What about it?"
        return self.ask_about_row(cell, ask, answers, why, key) == "count"

    def ask_about_row(
        self, cell: Cell, ask: str, answers: Mapping[str, str], why: str = "", key: str = ""
    ) -> str:
        """Return what the family says that a row is. If it can only be skipped, that is likely."""
        said = f"{capital(cell.row_name)} {why or f'is not understood: it begins {quoted(cell.text)}'}."
        topic = f"row {fold(key)}" if key else fold(cell.row_name)
        return self.ask(Question(topic, said, ask, answers, [cell], "" if "count" in answers else "skip"))

    def begins_a_game(self, cell: Cell, why: str) -> bool:
        """Ask whether a new game begins at a break in the rows. All such places share the answer."""
        answers = {"split": "A new game begins", "keep": "The same game goes on"}
        return self.ask(Question("gaps", cell.says(why), "What happens here?", answers, [cell])) == "split"

    def note(self, what: str) -> None:
        self.notes[what] = None


def first_few(sentences: Sequence[str], most: int = MOST_NAMED) -> str:
    """Return the sentences as lines, with a count in place of those that are too many."""
    more = [f"And {count(len(sentences) - most, 'other')} like these."] if sentences[most:] else []
    return "\n".join([*sentences[:most], *more])
