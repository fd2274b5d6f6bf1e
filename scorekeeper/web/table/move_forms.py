"""A form for each kind of move. Old browsers and programs send these; the table's scripts send entries."""

import re
from typing import Any

from flask import request
from markupsafe import Markup
from wtforms import ButtonField, Choice, DataList, HiddenField, SelectChoice, SelectField, widgets
from wtforms.validators import DataRequired, ValidationError

from ...rummy import moves as m
from ...rummy.check import Names, Seen
from ...rummy.limits import MOST_BUYS, MOST_ROUNDS
from ...rummy.refusal import Refused
from ...rummy.rules import HIGHEST_HAND, HIGHEST_TOTAL
from ...store.play import LONGEST_REASON
from ...store.players import all_players
from ..plain_forms import (
    DoubtingForm,
    Keyed,
    NewId,
    PageForm,
    PlayerName,
    Reference,
    Several,
    ShortText,
    WholeNumber,
    choices,
)

CHOOSE_A_PLAYER = "Choose a player."
_SEAT = re.compile(r"[0-9]{1,4}")


def seat_in(text: object) -> m.Seat | None:
    if text in (None, ""):
        return None
    if not _SEAT.fullmatch(str(text)):
        raise ValueError(CHOOSE_A_PLAYER)
    return int(str(text))


def by_seat(field: Keyed) -> dict[m.Seat, Any]:
    return {int(key): value for key, value in field.data.items()}


class TableForm(PageForm):
    """A form about the players of one game. Their names are for its labels and messages alone."""

    def __init__(self, *args: Any, names: Names | None = None, **kwargs: Any) -> None:
        self.names = names or {}
        super().__init__(*args, **kwargs)

    def name_of(self, key: str) -> str:
        if not _SEAT.fullmatch(key):
            raise Refused(CHOOSE_A_PLAYER)
        return self.names.get(int(key), "A player")


class SeatSelect(widgets.Select):
    @classmethod
    def render_option(cls, choice: Choice, **_: object) -> Markup:
        option = Markup('<option value="{}"{}>{}</option>')
        return option.format(choice.value, " selected" if choice.selected else "", choice.label)


class SeatField(SelectField):
    """Whether that player may do the thing is for `rummy.check` to say."""

    widget = SeatSelect()

    def __init__(self, label: str = "", nobody: bool = False, **kwargs: Any) -> None:
        def offered(form: TableForm, _: object) -> list[SelectChoice]:
            return choices({"": "Nobody", **form.names} if nobody else form.names)

        super().__init__(
            label,
            [] if nobody else [DataRequired(CHOOSE_A_PLAYER)],
            coerce=seat_in,
            choices=offered,
            validate_choice=False,
            invalid_value_message=CHOOSE_A_PLAYER,
            **kwargs,
        )


class _Holders(SeatField):
    """Who has a bonus. Where several may, the page has a checkbox for each in place of the list."""

    holders: tuple[m.Seat, ...] = ()

    def process_data(self, value: tuple[m.Seat, ...] | None) -> None:
        self.holders = value or ()
        self.data = next(iter(self.holders), None)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.process_data(tuple(seat for text in valuelist if (seat := seat_in(text)) is not None))

    @property
    def held(self) -> m.Seat | tuple[m.Seat, ...]:
        return self.holders if len(self.holders) > 1 else self.holders[0]


class KnownName(PlayerName):
    """Suggests the people who have played before."""

    def __init__(self, label: str, **kwargs: Any) -> None:
        known = DataList(lambda: [player.name for player in all_players() if not player.retired])
        super().__init__(label, needed=True, datalist=known, **kwargs)


class RoundNumber(WholeNumber):
    widget = widgets.HiddenInput()
    data: int

    def __init__(self, **kwargs: Any) -> None:
        super().__init__("Round", "The round", 1, 999, needed=True, **kwargs)


class MoveForm(TableForm):
    id = NewId()
    kind = HiddenField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.set_apart(f"{self.kind.data}-")

    def move(self) -> m.Move:
        """For moves whose fields are just those of the form."""
        return m.MOVE.validate_python(self.data)

    @property
    def newcomer(self) -> str:
        return ""

    @property
    def seen(self) -> Seen:
        return Seen()


class StepForm(MoveForm):
    """Undo and Redo name the move that they mean, so a repeat does nothing more."""

    target = Reference()


class RoundForm(MoveForm):
    round = RoundNumber()


class SeatForm(RoundForm):
    seat = SeatField()


class JoinForm(RoundForm):
    name = KnownName("Who joins")
    after = SeatField("Sits on the left of")
    start = WholeNumber("Starting total, if you like", "A starting total", -HIGHEST_HAND, HIGHEST_TOTAL)

    def move(self) -> m.Join:
        # The store finds the newcomer a seat.
        return m.Join(
            id=self.id.data, round=self.round.data, seat=0, after=self.after.data, start=self.start.data
        )

    @property
    def newcomer(self) -> str:
        return self.name.data or ""


class ReseatForm(RoundForm):
    order = Several()
    seat = SeatField("Who moves")
    after = SeatField("To the left of")

    def _others(self) -> list[m.Seat]:
        seats = [seat_in(text) for text in self.order.data]
        return [seat for seat in seats if seat and seat != self.seat.data]

    def validate_after(self, after: SeatField) -> None:
        try:
            self._others().index(after.data)
        except ValueError:
            raise ValidationError("Choose two different players.") from None

    def move(self) -> m.Reseat:
        order = self._others()
        order.insert(order.index(self.after.data) + 1, self.seat.data)
        return m.Reseat(id=self.id.data, round=self.round.data, order=tuple(order))


class AdjustForm(RoundForm):
    seat = SeatField("For")
    points = WholeNumber("Points", "The points", -HIGHEST_HAND, HIGHEST_HAND, needed=True)
    note = ShortText("Why", "The reason", LONGEST_REASON)
    off = ButtonField("Take them off")

    def move(self) -> m.Adjust:
        points = self.points.data or 0
        return m.Adjust(
            id=self.id.data,
            round=self.round.data,
            seat=self.seat.data,
            points=points if self.off.data is None else -abs(points),
            note=self.note.data or "",
        )


def _total(form: TableForm, seat: str) -> WholeNumber:
    name = form.name_of(seat)
    return WholeNumber(name, f"{name}’s total", -HIGHEST_HAND, HIGHEST_TOTAL)


class TotalsForm(RoundForm, DoubtingForm):
    total = Keyed(_total)
    rounds = WholeNumber("Rounds played", "The number of rounds", 1, MOST_ROUNDS)

    def move(self) -> m.Totals:
        return m.Totals(
            id=self.id.data, round=self.round.data, totals=by_seat(self.total), rounds=self.rounds.data
        )


def _hand(form: TableForm, seat: str) -> WholeNumber:
    whose = f"{form.name_of(seat)}’s hand"
    return WholeNumber(whose, whose, 0, HIGHEST_HAND)


def _cards(form: TableForm, seat: str) -> Several:
    return Several(f"{form.name_of(seat)}’s cards")


def _buys(form: TableForm, seat: str) -> WholeNumber:
    return WholeNumber(f"{form.name_of(seat)}’s buys", "The number bought", 0, MOST_BUYS)


class BuyForm(SeatForm):
    buys = Keyed(_buys)
    """What this buy, or taking it back, brings the player's count to, as a tablet saw it."""

    def move(self) -> m.Move:
        return m.MOVE.validate_python({name: self[name].data for name in ("id", "kind", "round", "seat")})

    @property
    def seen(self) -> Seen:
        return Seen(buys=by_seat(self.buys).get(self.seat.data))


class HandsForm(TableForm):
    """Each hand is a typed total or tapped cards. A guest sends one, and the scorer everyone's."""

    hand = Keyed(_hand)
    cards = Keyed(_cards)

    def hands(self) -> dict[m.Seat, m.Hand]:
        counted = {seat: tuple(cards) for seat, cards in by_seat(self.cards).items() if cards[0].strip()}
        return by_seat(self.hand) | counted


class ScoreForm(RoundForm, HandsForm, DoubtingForm):
    out = SeatField("Who went out", nobody=True)
    bonus = Keyed(lambda _, name: _Holders(name, nobody=True))

    def _facts(self) -> dict[str, Any]:
        out = self.out.data
        hands = {seat: hand for seat, hand in self.hands().items() if (seat, hand) != (out, 0)}
        return {
            "id": self.id.data,
            "round": self.round.data,
            "out": out,
            "hands": hands,
            "bonuses": {name: field.held for name, field in self.bonus.entries.items() if field.holders},
        }

    def move(self) -> m.Score | m.Correct:
        return m.Score(**self._facts())


class CorrectionForm(ScoreForm):
    replaces = Reference()
    buys = Keyed(_buys)

    def move(self) -> m.Correct:
        return m.Correct(**self._facts(), buys=by_seat(self.buys), replaces=self.replaces.data)


FORMS: dict[str, type[MoveForm]] = {
    **dict.fromkeys(["undo", "redo"], StepForm),
    **dict.fromkeys(["misdeal", "finish", "abandon"], RoundForm),
    **dict.fromkeys(["leave", "sit_out", "come_back", "deal"], SeatForm),
    **dict.fromkeys(["buy", "take_back"], BuyForm),
    "join": JoinForm,
    "reseat": ReseatForm,
    "adjust": AdjustForm,
    "totals": TotalsForm,
    "score": ScoreForm,
    "correct": CorrectionForm,
}


def posted_move_form(names: Names | None = None) -> MoveForm:
    if not (form := FORMS.get(request.form.get("kind", ""))):
        raise Refused("That is not something that can happen in this game.")
    return form(request.form, names=names)
