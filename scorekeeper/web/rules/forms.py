"""The forms of the Rules pages. The editor's limits are those of a rules file, which `reader.py` applies."""

from typing import Any, Self, get_args

from werkzeug.datastructures import MultiDict
from wtforms import (
    BooleanField,
    FieldList,
    Form,
    FormField,
    HiddenField,
    SelectChoice,
    SelectField,
    StringField,
    TextAreaField,
)
from wtforms.validators import InputRequired, Optional, ValidationError

from ...rulebook.sentences import fixed, plain
from ...rummy import limits
from ...rummy.contracts import RANKS, Contract, in_words, read_contract
from ...rummy.moves import new_id
from ...rummy.rules import CARD_NAMES, Aces, Bonus, FixedSentence, Rules
from ...rummy.values import changes_in_words
from ...rummy.words import count, tidy
from ..forms import INCOMPLETE, NumberField, PageForm, choices, file_field, id_field, text_field

ONE_FEWER = "fewer"
_JOKERS = {
    "0": "None",
    **{str(n): f"{count(n, 'joker')} in each deck" for n in range(1, limits.MOST_JOKERS + 1)},
    ONE_FEWER: "One fewer than there are players",
}
_EFFECTS = {"off": "Takes points off", "on": "Adds points", "times": "Multiplies the other hands"}


def _number(label: str = "", needed: bool = False, keys: str = "numeric", **options: Any) -> NumberField:
    """Return a box for a whole number. A phone's numeric `keys` have no minus."""
    return NumberField(
        label,
        [InputRequired("This needs a number.") if needed else Optional()],
        invalid_value_message="Use a whole number, in figures.",
        render_kw={"inputmode": keys, "class": "number"},
        **options,
    )


class RowForm(Form):
    key = HiddenField(filters=[lambda key: key or new_id()])
    """A row's buttons name it by this, since a tap may be answered after the rows have moved."""


class RoundForm(RowForm):
    contract = StringField("Contract")
    deal = _number("Deal")
    buys = _number("Most buys")
    out_points = _number("Going out", keys="text")
    note = StringField("Note")
    may_stop = BooleanField("A short game may end here")


class CardForm(RowForm):
    name = StringField("Card")
    points = _number("Points")


class CountingForm(RowForm):
    name = StringField("Name")
    changes = TextAreaField("What changes", description="One to a line, such as “2 to 9 count 5”.")


class BonusForm(RowForm):
    name = StringField("Name")
    effect = SelectField("What it does", choices=choices(_EFFECTS), default="off")
    amount = _number("By how much")
    note = StringField("When it happens")
    several = BooleanField("Several players may have it in one round")


class ParagraphForm(RowForm):
    heading = StringField("Heading")
    text = TextAreaField("Text")


class InsteadForm(RowForm):
    sentence = SelectField("Instead of", choices=[*map(SelectChoice, get_args(FixedSentence))], default="aim")
    text = TextAreaField("We say")


class BuysForm(Form):
    limit = _number("Most buys each")
    per = SelectField("Counted", choices=choices({"round": "in each round", "game": "over the whole game"}))
    penalty_cards = _number("Penalty cards", needed=True)
    cost = _number("A buy costs")


class PotForm(Form):
    ante = _number("Each puts in")
    go_out = _number("Going out takes")


class PackForm(Form):
    decks = _number("Decks", needed=True)
    jokers = SelectField("Jokers", choices=choices(_JOKERS))
    extra_deck_from = StringField("One more deck from this many players", description="Such as 5, or 5, 9.")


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


class RulesForm(PageForm):
    version = HiddenField()
    """The version of the saved rules when the typing began."""
    name = StringField("Name of the game")
    source = StringField("Who taught it")
    rounds = FieldList(FormField(RoundForm), max_entries=limits.MOST_ROUNDS)
    deal = _number("Cards dealt to each", needed=True)
    ranks = FieldList(_number(), min_entries=len(RANKS), max_entries=len(RANKS))
    # The family's own aces may replace the usual one.
    cards = FieldList(FormField(CardForm), max_entries=limits.MOST_KEYS - len(RANKS) + 1)
    buys = FormField(BuysForm)
    pot = FormField(PotForm)

    out_points = _number("Going out scores", keys="text", description="0, or -25 to take 25 off.")
    bonuses = FieldList(FormField(BonusForm), max_entries=limits.MOST_BONUSES)
    countings = FieldList(FormField(CountingForm), max_entries=limits.MOST_COUNTINGS)
    pack = FormField(PackForm)
    wilds = StringField("Wild cards", description="Such as “jokers and twos”. Empty for none.")
    aces = SelectField("Aces in a run", choices=[*map(SelectChoice, get_args(Aces))])
    shortest_run = _number("Fewest cards in a run", needed=True)
    direction = SelectField("Play goes", choices=[*map(SelectChoice, ("clockwise", "counter-clockwise"))])
    words = FormField(WordsForm)
    old_set_word = HiddenField()
    old_run_word = HiddenField()
    text = FormField(TextForm)
    paragraphs = FieldList(FormField(ParagraphForm), max_entries=limits.MOST_PARAGRAPHS)
    instead = FieldList(FormField(InsteadForm), max_entries=len(get_args(FixedSentence)))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for rank, points in zip(RANKS, self.ranks, strict=True):
            points.label.text = CARD_NAMES.get(rank, rank)

    @classmethod
    def showing(cls, rules: Rules, version: str) -> Self:
        pack = rules.pack
        shown = {
            "version": version,
            "ranks": [rules.values.get(rank) for rank in RANKS],
            "cards": [{"name": key, "points": n} for key, n in rules.values.items() if key not in RANKS],
            "countings": [
                {"name": name, "changes": "\n".join(changes_in_words(changes))}
                for name, changes in rules.countings.items()
            ],
            "bonuses": [_bonus_shown(bonus) for bonus in rules.bonuses],
            "pack": {
                "decks": pack.decks,
                "extra_deck_from": ", ".join(map(str, pack.extra_deck_from)),
                "jokers": ONE_FEWER if pack.jokers_one_fewer_than_players else pack.jokers_per_deck,
            },
            "old_set_word": rules.words.set,
            "old_run_word": rules.words.run,
            "instead": [{"sentence": name, "text": text} for name, text in rules.instead.items()],
        }
        return cls(None, data=rules.model_dump() | shown)

    def word_sentences(self, rules: Rules) -> None:
        """Offer each fixed sentence for replacing in the words that these rules give it."""
        usual = rules.model_copy(update={"instead": {}})
        worded = {name: plain([fixed(usual, name)])[0] for name in get_args(FixedSentence)}
        for row in self.instead:
            row.form.sentence.choices = choices(worded)

    def read_contract(self, typed: str | None) -> Contract:
        """Read a contract. It keeps its meaning when the family's words for set and run are changed."""
        typed = tidy(typed or "")
        set_word, run_word = (tidy(self.words[kind].data or "") or kind for kind in ("set", "run"))
        old_words = self.old_set_word.data or "set", self.old_run_word.data or "run"
        run_size = self.shortest_run.data or Rules.model_fields["shortest_run"].default
        read = read_contract(typed, set_word, run_word, run_size)
        melds = read.melds or read_contract(typed, *old_words, run_size).melds
        return in_words(melds, set_word, run_word, run_size) if melds else read


def _bonus_shown(bonus: Bonus) -> dict[str, object]:
    effect = "times" if not bonus.points else "off" if bonus.points < 0 else "on"
    return dict(bonus) | {"effect": effect, "amount": abs(bonus.points) or bonus.others_times}


def rearranged(posted: MultiDict[str, str]) -> MultiDict[str, str]:
    """Return the posted fields after the tap that they name: "add rounds", "up rounds KEY" or "remove…".

    A `FieldList` orders its rows by the numbers in their names, and closes any gaps.
    """
    fields = posted.to_dict()
    verb, part, key, *_ = *fields.get("do", "").split(), "", "", ""
    rows = [
        name.removesuffix("key") for name in fields if name.startswith(f"{part}-") and name.endswith("-key")
    ]
    tapped = next((row for row in rows if fields[f"{row}key"] == key), None)
    if verb == "add":
        fields[f"{part}-{len(rows)}-key"] = new_id()
    elif verb == "remove" and tapped:
        fields = {name: value for name, value in fields.items() if not name.startswith(tapped)}
    elif verb == "up" and tapped and tapped != rows[0]:
        above = rows[rows.index(tapped) - 1]
        fields = {_swapped(name, tapped, above): value for name, value in fields.items()}
    return MultiDict(fields)


def _swapped(name: str, row: str, other_row: str) -> str:
    return name.replace(row, other_row) if name.startswith(row) else name.replace(other_row, row)


class SaveForm(PageForm):
    """Which of the editor's buttons for saving was tapped, if any."""

    save = BooleanField(false_values=())
    replace = id_field()
    """Save, over this version that somebody else saved."""
    save_as = id_field()
    """Save, as other rules with this id."""

    @property
    def saving(self) -> bool:
        return bool(self.save.data or self.replace.data or self.save_as.data)


class UploadForm(PageForm):
    file = file_field("Rules file")


class RulingForm(PageForm):
    key = text_field("Key", "A ruling’s key", limits.LONGEST_RULING_KEY)
    topic = text_field("Topic", "A topic’s name", limits.LONGEST_TOPIC)
    text = text_field("Our ruling", "A ruling", limits.LONGEST_RULING)
    remove = BooleanField()

    def validate_key(self, field: StringField) -> None:
        if not (field.data and self.topic.data):
            raise ValidationError(INCOMPLETE)

    def validate_text(self, field: StringField) -> None:
        if not (field.data or self.remove.data):
            raise ValidationError("Write the ruling first.")
