"""The editor's form. Every field keeps what was typed; `entry.py` works out what it means."""

from typing import Any, Self, get_args

from wtforms import (
    BooleanField,
    FieldList,
    Form,
    FormField,
    HiddenField,
    SelectChoice,
    SelectField,
    SelectMultipleField,
    StringField,
    TextAreaField,
)
from wtforms.validators import ValidationError
from wtforms.widgets import CheckboxInput

from ...rulebook.sentences import fixed
from ...rulebook.topics import plain
from ...rummy import limits
from ...rummy.contracts import RANKS
from ...rummy.limits import LONGEST_RULING, LONGEST_RULING_KEY
from ...rummy.moves import new_id
from ...rummy.refusal import Refused
from ...rummy.rules import CARD_NAMES, Aces, Bonus, FixedSentence, Pot, Rules
from ...rummy.values import changes_in_words
from ...rummy.words import count, whole_number
from ..forms import PageForm, choices, file_field, id_field, text_field

ONE_FEWER = "fewer"
MOST_ROWS = {
    "rounds": limits.MOST_ROUNDS,
    "cards": limits.MOST_KEYS - len(RANKS) + 1,  # The family's own aces may replace the usual one.
    "countings": limits.MOST_COUNTINGS,
    "bonuses": limits.MOST_BONUSES,
    "paragraphs": limits.MOST_PARAGRAPHS,
}


def _as_written(*values: str) -> list[SelectChoice]:
    return [SelectChoice(value) for value in values]


class Whole(StringField):
    """A whole number or nothing. Its range is for `limits` to judge, as it is for a file."""

    number: int | None = None

    def __init__(self, label: str = "", needed: bool = False, **kwargs: Any) -> None:
        """A `needed` box may not be emptied. A file would get a default there, which nobody typing means."""
        super().__init__(label, render_kw={"inputmode": "numeric", "class": "number"}, **kwargs)
        self.flags.needed = needed

    def pre_validate(self, form: object) -> None:
        if typed := ("" if self.data is None else str(self.data)).strip():
            try:
                self.number = whole_number(typed.removesuffix("¢"), "", -(10**9), 10**9)
            except Refused:
                self.number = 1  # A stand-in, so that the other fields' mistakes are found too.
                raise ValidationError("Use a whole number, in figures.") from None


class RowForm(Form):
    key = HiddenField(filters=[lambda key: key or new_id()])
    """A row's buttons name it by this, since a tap may be answered after the rows have moved."""


class RoundForm(RowForm):
    contract = StringField("Contract")
    deal = Whole("Cards dealt")
    buys = Whole("Most buys")
    note = StringField("Note")
    may_stop = BooleanField("A short game may end here")


class CardForm(RowForm):
    name = StringField("Card")
    points = Whole("Points")


class CountingForm(RowForm):
    name = StringField("Name")
    changes = TextAreaField("What changes")


class BonusForm(RowForm):
    name = StringField("Name")
    effect = SelectField(
        "What it does",
        choices=choices(
            {"off": "Takes points off", "on": "Adds points", "times": "Multiplies the other hands"}
        ),
        default="off",
    )
    amount = Whole("By how much")
    note = StringField("When it happens")
    several = BooleanField("Several players may have it in one round")


class ParagraphForm(RowForm):
    heading = StringField("Heading")
    text = TextAreaField("Text")


class BuysForm(Form):
    limit = Whole("Most buys each")
    per = SelectField("Counted", choices=choices({"round": "in each round", "game": "over the whole game"}))
    penalty_cards = Whole("Penalty cards", needed=True)
    cost = Whole("Cost, in cents")


class PotForm(Form):
    ante = Whole("Each puts in, in cents", needed=True)
    go_out = Whole("Going out takes, in cents", needed=True)


class PackForm(Form):
    decks = Whole("Decks", needed=True)
    extra_deck_from = StringField(
        "One more deck from this many players", description="Such as 5, or 5, 9 for two more."
    )
    jokers = SelectField(
        "Jokers",
        choices=[
            SelectChoice("0", "None"),
            *(
                SelectChoice(str(n), f"{count(n, 'joker')} in each deck")
                for n in range(1, limits.MOST_JOKERS + 1)
            ),
            SelectChoice(ONE_FEWER, "One fewer than there are players"),
        ],
    )


class WordsForm(Form):
    set = StringField("Our word for a set")
    run = StringField("Our word for a run")
    buy = StringField("Our word for a buy")


class TextForm(Form):
    laying_down = TextAreaField("Laying down")
    adding = TextAreaField("Adding to sets and runs")
    discarding = TextAreaField("Discarding")
    buying = TextAreaField("Asking for a buy")
    going_out = TextAreaField("Going out")


class InsteadForm(Form):
    """A box for each fixed sentence. `label_fixed_sentences` says which sentence each replaces."""


for _name in get_args(FixedSentence):
    setattr(InsteadForm, _name, TextAreaField())


class AssumedForm(Form):
    wilds = BooleanField("What is wild")
    aces = BooleanField("Whether aces are high or low")
    direction = BooleanField("Which way play goes")
    jokers = BooleanField("How many jokers")
    moving_on = BooleanField("That everyone moves on, down or not")
    countings = BooleanField("What stays the same in another way to count")


class EditorButtons(PageForm):
    """Which of the editor's buttons was tapped, if any."""

    do = StringField()
    save = BooleanField(false_values=())
    replace = id_field()
    """Save, over this version that somebody else saved."""
    save_as = id_field()
    """Save, as other rules with this id."""

    @property
    def saving(self) -> bool:
        return bool(self.save.data or self.replace.data or self.save_as.data)


class RulesForm(PageForm):
    version = HiddenField()
    """The version of the saved rules when the typing began."""
    name = StringField("Name of the game")
    deal = Whole("Cards dealt to each")
    rounds = FieldList(FormField(RoundForm), max_entries=MOST_ROWS["rounds"])
    ranks = FieldList(Whole(), min_entries=len(RANKS), max_entries=len(RANKS))
    tapped = SelectMultipleField(choices=_as_written(*RANKS), option_widget=CheckboxInput())
    worth = StringField("The tapped cards count")
    cards = FieldList(FormField(CardForm), max_entries=MOST_ROWS["cards"])
    countings = FieldList(FormField(CountingForm), max_entries=MOST_ROWS["countings"])
    buys = FormField(BuysForm)
    has_pot = BooleanField("This game can be played for a pot")
    pot = FormField(PotForm)
    old_ante = HiddenField()
    old_go_out = HiddenField()
    """The stakes that the form began with, to tell whether any were typed."""
    bonuses = FieldList(FormField(BonusForm), max_entries=MOST_ROWS["bonuses"])
    pack = FormField(PackForm)
    wilds = StringField("Wild cards", description="Such as “jokers and twos”. Empty for none.")
    aces = SelectField("Aces in a run", choices=_as_written(*get_args(Aces)))
    shortest_run = Whole("Fewest cards in a run", needed=True)
    direction = SelectField("Play goes", choices=_as_written("clockwise", "counter-clockwise"))
    words = FormField(WordsForm)
    old_set_word = HiddenField()
    old_run_word = HiddenField()
    text = FormField(TextForm)
    instead = FormField(InsteadForm)
    paragraphs = FieldList(FormField(ParagraphForm), max_entries=MOST_ROWS["paragraphs"])
    assumed = FormField(AssumedForm)
    source = StringField("Where these rules come from")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for rank, points in zip(RANKS, self.ranks, strict=True):
            points.label.text = CARD_NAMES.get(rank, rank)

    def label_fixed_sentences(self, rules: Rules) -> None:
        usual = rules.model_copy(update={"instead": {}})
        for name in get_args(FixedSentence):
            self.instead[name].label.text = f"Instead of “{plain([fixed(usual, name)])[0]}”"

    @classmethod
    def showing(cls, rules: Rules, version: str = "") -> Self:
        pack, pot = rules.pack, rules.pot or Pot()
        shown: dict[str, Any] = {
            "version": version,
            "ranks": [rules.values.get(rank) for rank in RANKS],
            "cards": [{"name": key, "points": n} for key, n in rules.values.items() if key not in RANKS],
            "countings": [
                {"name": name, "changes": "\n".join(changes_in_words(changes))}
                for name, changes in rules.countings.items()
            ],
            "has_pot": rules.pot is not None,
            "pot": dict(pot),
            "old_ante": pot.ante,
            "old_go_out": pot.go_out,
            "bonuses": [_bonus_shown(bonus) for bonus in rules.bonuses],
            "pack": {
                "decks": pack.decks,
                "extra_deck_from": ", ".join(map(str, pack.extra_deck_from)),
                "jokers": ONE_FEWER if pack.jokers_one_fewer_than_players else pack.jokers_per_deck,
            },
            "old_set_word": rules.words.set,
            "old_run_word": rules.words.run,
        }
        return cls(None, data=rules.model_dump() | shown)

    def rearranged(self, action: str) -> Self:
        """The form as it is after a tap on a button such as "add rounds", "up rounds KEY" or "set"."""
        data = self.data
        match action.split():
            case ["add", part] if part in MOST_ROWS and len(data[part]) < MOST_ROWS[part]:
                data[part].append({})
            case ["up" | "down" | "remove" as verb, part, target] if part in MOST_ROWS:
                _move(data[part], verb, target)
            case ["set"] if data["tapped"] and (data["worth"] or "").strip():
                ranks = zip(RANKS, data["ranks"], strict=True)
                data["ranks"] = [data["worth"] if rank in data["tapped"] else old for rank, old in ranks]
                data.update(tapped=[], worth="")
        return type(self)(None, data=data)


def _move(rows: list[dict[str, Any]], verb: str, target: str) -> None:
    """The target is a row's key, or its place counted from 0. One that has gone is left alone."""
    for place, row in enumerate(rows):
        if target in (row["key"], str(place)):
            del rows[place]
            if verb != "remove":
                rows.insert(place + 1 if verb == "down" else max(0, place - 1), row)
            return


def _bonus_shown(bonus: Bonus) -> dict[str, object]:
    effect = "times" if not bonus.points else "off" if bonus.points < 0 else "on"
    return dict(bonus) | {"effect": effect, "amount": abs(bonus.points) or bonus.others_times}


class UploadForm(PageForm):
    file = file_field("Rules file")


class DeleteForm(PageForm):
    """Its address names the rules."""


class UndeleteForm(PageForm):
    text = HiddenField()
    was = id_field()
    """The id that the rules had. With it back, links to them work again."""


class RulingForm(PageForm):
    key = text_field("Question", "A question’s name", LONGEST_RULING_KEY)
    topic = text_field("Topic", "A topic’s name", 40)
    """Only a ruling of the family's own has one."""
    answer = text_field("Our ruling", "A ruling", LONGEST_RULING)
    """An empty one takes the ruling back."""
