"""The grid in which a paper sheet is copied, and afterwards edited."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from wtforms import (
    BooleanField,
    ButtonField,
    FieldList,
    SelectField,
    SelectMultipleField,
)
from wtforms.validators import NumberRange, Optional

from ...history.games import last_choices, last_rule_set
from ...history.likeness import already_in_the_book
from ...rummy import Refused, doubts
from ...rummy.dates import RoughDate, occasion_in
from ...rummy.limits import HIGHEST_STAKE, MOST_ROUNDS
from ...rummy.moves import Seat, new_id
from ...rummy.rules import FEWEST_PLAYERS, HIGHEST_HAND, HIGHEST_TOTAL, MOST_PLAYERS, Pot, Rules
from ...rummy.words import fold, points
from ...rummy.written import OUT_MARKS, WrittenGame, amended, hands_from_running_totals, with_bonuses_held
from ...store.games import LONGEST_NOTE
from ...store.players import LONGEST_NAME, checked_names
from ...store.rule_sets import all_rule_sets
from ...store.saved import SavedGame, tonight
from ..forms import NumberField, PageForm, RoughDateField, choices, id_field, text_field
from ..history.forms import Photos

USUAL_COLUMNS = 6
OWN_RULES = "as played"
Hands = list[dict[Seat, int | None]]


class Question(Exception):
    """Something on the sheet must be settled before it is saved. Each answer is a button."""

    def __init__(self, said: str, answers: Mapping[str, str]) -> None:
        self.said = said
        self.buttons = {f"{said} {answer}": words for answer, words in answers.items()}
        """By value. That holds the question, so an answer counts only while the numbers stay the same."""


class PointsField(NumberField):
    """A whole number, or a mark for going out."""

    def process_formdata(self, valuelist: list[str]) -> None:
        typed = ["0" if fold(text) in OUT_MARKS else text for text in valuelist]
        super().process_formdata(typed)


def _number_field(what: str, lowest: int, highest: int, label: str = "") -> PointsField:
    message = f"{what} must be a whole number from {points(lowest)} to {highest:,}."
    limits = [Optional(), NumberRange(lowest, highest, message)]
    return PointsField(label, limits, invalid_value_message=message, render_kw={"inputmode": "numeric"})


class GridRow(NamedTuple):
    heading: str
    boxes: list[tuple[PointsField, dict[str, str]]]
    """Each with its attributes."""


class GridForm(PageForm):
    id = id_field(default=new_id, render_kw={"data-new-id": True})
    rules = SelectField("Which game?", invalid_choice_message="Choose a game.")
    pot = BooleanField("Played for the pot")
    ante = _number_field("The ante, in cents,", 0, HIGHEST_STAKE, "Ante, in cents")
    go_out = _number_field("Going out, in cents,", 0, HIGHEST_STAKE, "Going out, in cents")
    date = RoughDateField("Date", description="As much as you know: 1987, July 1987 or July 4, 1987.")
    note = text_field("Note", "A note", LONGEST_NOTE)
    photo = Photos()
    name = FieldList(text_field("", "A name", LONGEST_NAME), max_entries=MOST_PLAYERS)
    hand = FieldList(
        FieldList(_number_field("A hand", 0, HIGHEST_HAND), max_entries=MOST_PLAYERS), max_entries=MOST_ROUNDS
    )
    total = FieldList(_number_field("A total", -HIGHEST_HAND, HIGHEST_TOTAL), max_entries=MOST_PLAYERS)
    rounds = SelectField("Rounds played", validate_choice=False)
    pick = ButtonField()
    wide = ButtonField("More players")
    save = ButtonField()
    another = ButtonField("Save and add another")
    answer = ButtonField()
    answered = SelectMultipleField(validate_choice=False)
    """The answers to the questions before this one."""
    then_another = BooleanField()

    def __init__(self, before: WrittenGame | None = None, data: Mapping[str, Any] | None = None) -> None:
        """Fill the grid from the request, or else from `before`, the game that is being edited, or `data`."""
        self.before, self.offered = before, _rules_on_offer(before)
        self.question: Question | None = None
        given = _as_typed(before) if before else data or _like_the_last_game()
        super().__init__(data=None if self.is_submitted() else given)
        titles = {key: rules.title for key, rules in self.offered.items()}
        own = {OWN_RULES: f"{before.rules.title}, as it was played"} if before else {}
        self.rules.choices = choices(titles | own)
        self.chosen = self.offered.get(self.rules.data) or next(iter(self.offered.values()))
        self.stakes = self.chosen.pot or Pot()
        every = self.chosen.numbers
        self.rounds.choices = choices({"": f"All {len(every)}", **{number: number for number in every[:-1]}})
        self._lay_out()

    def _lay_out(self) -> None:
        """Give the grid a row for each round, and a column for each player and one to spare."""
        names = [name for name in self.name.data if name]
        columns = max(USUAL_COLUMNS, len(names) + 1, *map(len, self._rows()))
        columns = MOST_PLAYERS if self.wide.data is not None else min(columns, MOST_PLAYERS)
        while len(self.hand) < len(self.chosen.rounds):
            self.hand.append_entry()
        while len(self.hand) > max(len(self.chosen.rounds), self._last_filled()):
            self.hand.pop_entry()
        for row in self._rows():
            while len(row) < columns:
                row.append_entry()
        if self.pick.data:
            self._pick(self.pick.data)
        # The columns are the game's seats in order, and then seats that it has never used.
        taken = list(self.before.names) if self.before else []
        first_free = max(taken, default=0) + 1
        self.seats = [*taken, *range(first_free, first_free + columns)][:columns]

    def _rows(self) -> "list[FieldList[Any]]":
        return [self.name, self.total, *self.hand]

    def _pick(self, name: str) -> None:
        """Put a tapped player in the first column with no name, or take them out if they have one."""
        theirs = [box for box in self.name if fold(box.data or "") == fold(name)]
        free = [box for box in self.name if not box.data]
        if theirs:
            theirs[0].data = ""
        elif free:
            free[0].data = name
        else:
            self.form_errors.append(f"A game has room for {MOST_PLAYERS} players.")

    def _last_filled(self) -> int:
        filled = (number for number, row in enumerate(self.hand, 1) if set(row.data) - {None})
        return max(filled, default=0)

    @property
    def hand_rows(self) -> list[GridRow]:
        contracts = {number: contract.words for number, contract in enumerate(self.chosen.contracts, 1)}
        rows = []
        for number, row in enumerate(self.hand, 1):
            boxes = []
            for column, (seat, box) in enumerate(zip(self.seats, row, strict=True), 1):
                away = "away" if self.before and self.before.is_away(seat, number) else ""
                boxes.append((box, {"aria-label": f"Round {number}, player {column}", "placeholder": away}))
            rows.append(GridRow(f"{number} · {contracts.get(number, 'one too many')}", boxes))
        return rows

    @property
    def total_row(self) -> GridRow:
        boxes = [(box, {"aria-label": f"Total, player {n}"}) for n, box in enumerate(self.total, 1)]
        return GridRow("Total on the sheet", boxes)

    @property
    def sums(self) -> list[str]:
        """What each column adds up to so far, with whatever the game has that the grid does not show."""
        hands = self._hands(self.seats, self._last_filled())
        filled = [seat for seat in self.seats if any(row[seat] is not None for row in hands)]
        if not filled or len(hands) > len(self.chosen.rounds):
            return [""] * len(self.seats)
        names = dict.fromkeys(filled, "")
        sums = self._amended(names, self._hands(filled, len(hands))).sums()
        return [points(sums[seat]) if seat in sums else "" for seat in self.seats]

    @property
    def answers(self) -> list[str]:
        """The answers given so far. Whoever goes back to the Save button is asked afresh."""
        return [*(self.answered.data or []), self.answer.data] if self.answer.data else []

    @property
    def wants_another(self) -> bool:
        return self.another.data is not None or bool(self.answers and self.then_another.data)

    def game_to_save(self) -> WrittenGame | None:
        """Return the game if it is to be saved now. Otherwise the form has its mistakes or its question."""
        saving = self.save.data is not None or self.wants_another or self.answers
        if saving and self.validate_on_submit():
            with self.catching():
                try:
                    return self._game()
                except Question as question:
                    self.question = question
        return None

    def _ask(self, said: str, **answers: str) -> str:
        """Return the answer that was given, or raise the question."""
        for answer in answers:
            if f"{said} {answer}" in self.answers:
                return answer
        raise Question(said, answers)

    def _game(self) -> WrittenGame:
        names = self._names()
        hands = self._as_hands(self._hands(list(names), self._rounds_played()))
        game = self._amended(names, hands)
        game.played_on, game.precision = self.date.when
        game.note = _with_occasion(self.note.data or "", occasion_in(self.date.data or ""))
        totals = dict(zip(self.seats, self.total.data, strict=True))
        game.totals = {seat: total for seat, total in totals.items() if total is not None}
        _check_blanks(game)
        self._settle_totals(game)
        accepted = set(doubts.oddities(self.before, tonight())) if self.before else set()
        if odd := [each.said for each in doubts.oddities(game, tonight()) if each not in accepted]:
            self._ask(" ".join(odd), keep="Keep it as written")
        if not self.before and (said := already_in_the_book(game, self.id.data or "")):
            self._ask(said, add="Keep both games")
        return game

    def _names(self) -> dict[Seat, str]:
        for column, name in enumerate(self.name.data):
            if not name and any(row[column].data is not None for row in (self.total, *self.hand)):
                raise Refused(f"Column {column + 1} has scores but no name.")
        names = {seat: name for seat, name in zip(self.seats, self.name.data, strict=True) if name}
        checked_names(names.values())
        return names

    def _rounds_played(self) -> int:
        every, last = self.chosen.numbers, self._last_filled()
        played = next((number for number in every if str(number) == self.rounds.data), len(every))
        if last > played:
            raise Refused(
                f"Round {last} is filled in, but this game of {self.chosen.name} has only {played}."
            )
        settled = played < len(every) or (self.before and len(self.before.rounds) == played)
        if 0 < last < played and not settled:
            said = f"Nothing is written after round {last}."
            if (
                self._ask(said, short=f"It stopped after round {last}", full=f"All {played} were played")
                == "short"
            ):
                return last
        return played

    def _hands(self, seats: list[Seat], rounds: int) -> Hands:
        rows = [dict(zip(self.seats, row, strict=True)) for row in self.hand.data[:rounds]]
        return [{seat: row[seat] for seat in seats} for row in rows]

    def _as_hands(self, rows: Hands) -> Hands:
        accepted = self.before and doubts.only_rise([round.hands for round in self.before.rounds])
        if accepted or not doubts.only_rise(rows):
            return rows
        said = "These numbers only rise. What do they show?"
        if self._ask(said, running="Each player’s total so far", hands="Each round’s hand") == "hands":
            return rows
        columns = {seat: hands_from_running_totals([row[seat] for row in rows]) for seat in rows[0]}
        return [{seat: column[index] for seat, column in columns.items()} for index in range(len(rows))]

    def _amended(self, names: Mapping[Seat, str], hands: Hands) -> WrittenGame:
        before = self.before or WrittenGame(self.chosen, tonight(), {}, [])
        rules = with_bonuses_held(self.chosen, before).model_copy(update={"pot": self._pot()})
        return amended(replace(before, rules=rules), names, hands)

    def _pot(self) -> Pot | None:
        typed = {box.name: box.data for box in (self.ante, self.go_out) if box.data is not None}
        return self.stakes.model_copy(update=typed) if self.pot.data else None

    def _settle_totals(self, game: WrittenGame) -> None:
        """Leave in the game only the totals that its rounds do not give."""
        standing = {seat: total for seat, total in game.totals.items() if game.lacks_a_hand(seat)}
        accepted = {each[:3] for each in doubts.wrong_totals(self.before)} if self.before else set()
        for wrong in doubts.wrong_totals(game):
            added, written = f"{points(wrong.added)}, as it adds up", f"{points(wrong.written)}, as written"
            if wrong[:3] in accepted or self._ask(wrong.said, added=added, written=written) == "written":
                standing[wrong.seat] = wrong.written
        game.totals, game.totals_stand = standing, bool(standing)


def _check_blanks(game: WrittenGame) -> None:
    for number, round in enumerate(game.rounds, 1):
        if len(round.hands) < FEWEST_PLAYERS:
            raise Refused(f"Round {number} needs two players’ hands.")
        for seat, hand in round.hands.items():
            if hand is None and seat not in game.totals:
                name = game.names[seat]
                raise Refused(
                    f"{name} has nothing in round {number}, and a blank is not a 0. "
                    f"Fill it in, or give {name}’s total."
                )
    if game.left.keys() == game.names.keys():
        raise Refused("Everyone in this game left before the end, so it would have no winner.")


def _with_occasion(note: str, occasion: str) -> str:
    if fold(occasion) in fold(note):
        return note
    joined = f"{occasion}; {note}" if note else occasion
    if len(joined) > LONGEST_NOTE:
        raise Refused(f"A note can have up to {LONGEST_NOTE} letters, with the words beside the date.")
    return joined


def _rules_on_offer(before: WrittenGame | None) -> dict[str, Rules]:
    """Return each rule set with each way of counting it, after the frozen rules of the game being edited."""
    offered = {OWN_RULES: before.rules} if before else {}
    for rules_id, rules in all_rule_sets().items():
        for counting in ("", *rules.countings):
            offered[f"{rules_id} {counting}".strip()] = rules.for_game(counting, rules.pot)
    return offered


def _stakes_as_typed(pot: Pot | None) -> dict[str, Any]:
    return {"pot": True, **pot.model_dump()} if pot else {}


def _as_typed(game: WrittenGame) -> dict[str, Any]:
    return _stakes_as_typed(game.rules.pot) | {
        "rules": OWN_RULES,
        "date": str(RoughDate(game.played_on, game.precision)),
        "note": game.note,
        "name": list(game.names.values()),
        "hand": [[round.hands.get(seat) for seat in game.names] for round in game.rounds],
        "total": [game.totals.get(seat) for seat in game.names],
        "rounds": str(len(game.rounds)),
    }


def _like_the_last_game() -> dict[str, Any]:
    """Return the game last played at the table, but not its pot, which says nothing about an old sheet's."""
    rules_id = last_rule_set()
    return {"rules": f"{rules_id} {last_choices()[rules_id].counting}".strip()} if rules_id else {}


def like_the_last_sheet(saved: SavedGame, rules_key: str | None) -> dict[str, Any]:
    """Return the values that the next sheet starts with: the same players, game, pot and year."""
    names = [name for _, name in saved.seated]
    kept = {"rules": rules_key, "name": names, "date": str(saved.played_on.year)}
    return kept | _stakes_as_typed(saved.game.rules.pot)
