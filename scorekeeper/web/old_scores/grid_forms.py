"""Forms for copying from a paper sheet: a whole game in one grid, or the column of a forgotten player."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from wtforms import ButtonField, RadioField, SelectField
from wtforms.validators import Optional

from ...rummy import doubts
from ...rummy.dates import bare_date, beside_the_date
from ...rummy.limits import MOST_ROUNDS
from ...rummy.refusal import Refused
from ...rummy.rules import HIGHEST_HAND, HIGHEST_TOTAL, MOST_PLAYERS, Rules
from ...rummy.rules_file import FAMILY_GAMES
from ...rummy.words import fold, tidy
from ...rummy.written import (
    OUT_MARKS,
    WrittenGame,
    WrittenRound,
    hands_from_running_totals,
    look_like_running_totals,
)
from ...store.games import LONGEST_NOTE
from ...store.likeness import already_in_the_book
from ...store.players import all_players, checked_names
from ..history.forms import Photos
from ..plain_forms import (
    DoubtingForm,
    Keyed,
    NewId,
    PlayerName,
    RoughDay,
    ShortText,
    Today,
    WholeNumber,
    choices,
)
from ..table.move_forms import KnownName
from .game_choice import GameChoiceForm

USUAL_COLUMNS = 6
COLUMNS = range(1, MOST_PLAYERS + 1)


class Column(NamedTuple):
    name: str
    hands: list[int | None]
    total: int | None

    @property
    def known(self) -> int:
        return sum(filter(None, self.hands))

    @property
    def final(self) -> int:
        """The total that the sheet gives or, without one, the sum of the hands."""
        if self.total is None and None in self.hands:
            raise Refused(
                f"{self.name} has nothing in round {self.hands.index(None) + 1}, and a blank is not a 0. "
                f"Fill it in, give {self.name}’s total, or say how many rounds were played."
            )
        return self.known if self.total is None else self.total


class WrittenHand(WholeNumber):
    def __init__(self, label: str, whose: str, number: object, **kwargs: Any) -> None:
        super().__init__(label, f"{whose} hand in round {number}", 0, HIGHEST_HAND, **kwargs)

    def read(self, typed: str) -> int:
        return 0 if fold(typed) in OUT_MARKS else super().read(typed)


class PaperForm(DoubtingForm):
    numbers = RadioField(
        "These numbers keep rising. What do they show?",
        [Optional()],
        choices=choices({"running": "Each player’s total so far", "hands": "Each round’s hand, by itself"}),
    )

    def as_hands(self, written: list[int | None]) -> list[int | None]:
        return hands_from_running_totals(written) if self.numbers.data == "running" else written

    def ask_if_running(self, columns: Iterable[Column]) -> None:
        if not self.numbers.data and look_like_running_totals([column.hands for column in columns]):
            self.numbers.errors = ["Choose one, and save again."]

    def ask_about(self, rules: Rules, columns: Iterable[Column], *more: str) -> None:
        found = list(more)
        for column in columns:
            found += doubts.about_total(rules, column.name, column.hands, column.final)
        self.ask_once(found)


def _whose(form: "PastGameForm", column: str) -> str:
    return f"{form.name[column].data or f'Player {column}'}’s"


def _total(form: "PastGameForm", column: str) -> WholeNumber:
    return WholeNumber(
        f"Total, player {column}", f"{_whose(form, column)} total", -HIGHEST_HAND, HIGHEST_TOTAL
    )


class PastGameForm(GameChoiceForm, PaperForm):
    id = NewId()
    today = Today()
    date = RoughDay("Date", needed=True, description="As much as you know: 1987, July 1987 or July 4, 1987.")
    note = ShortText("Note", "A note", LONGEST_NOTE)
    photo = Photos()
    rounds = SelectField("Rounds played", [Optional()], invalid_choice_message="Choose how many rounds.")
    name = Keyed(lambda _, column: PlayerName(f"Name, player {column}"))
    total = Keyed(_total)
    pick = ButtonField()
    remove = ButtonField()
    wide = ButtonField("More players")
    save = ButtonField("Add this game")
    another = ButtonField("Save and add another")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.shown_rules = self.offered.get(self.rules.data, self.offered[FAMILY_GAMES[0]])
        every = self.shown_rules.numbers
        self.rounds.choices = choices({"": f"All {len(every)}", **{number: number for number in every[:-1]}})
        self.rounds.validate_choice = False

    def row(self, number: int) -> Any:
        return self[str(number)]

    @property
    def shown_columns(self) -> range:
        """The columns that were on the page already, and at least one that is empty."""
        before = [column for column in COLUMNS if str(column) in self.name.entries]
        wanted = max(USUAL_COLUMNS, *before, len(self.name.data) + 1)
        return COLUMNS if self.wide.data is not None else COLUMNS[:wanted]

    def rearrange(self) -> None:
        """A tapped player takes the first column with no name. Tapped again, they give it up."""
        seated = {fold(name): column for column, name in self.name.data.items()}
        if fold(self.remove.data or "") in seated:
            self.name[seated[fold(self.remove.data or "")]].show(None)
        if self.pick.data and fold(self.pick.data) not in seated:
            with self.catching():
                free = [column for column in COLUMNS if str(column) not in self.name.data]
                if not free:
                    raise Refused(f"A game has room for {MOST_PLAYERS} players.")
                self.name[free[0]].show(self.pick.data)

    def _written(self, column: int) -> list[int | None]:
        return [self.row(number).data.get(str(column)) for number in self.shown_rules.numbers]

    def sum_of(self, column: int) -> int | None:
        written = [number for number in self._written(column) if number is not None]
        return (max if self.numbers.data == "running" else sum)(written) if written else None

    def _rounds_played(self) -> int:
        every = self.shown_rules.numbers
        played = next((number for number in every if str(number) == self.rounds.data), None)
        last_filled = max((number for number in every if self.row(number).data), default=1)
        if self.rounds.data and (not played or played < last_filled):
            raise Refused(f"“Rounds played” says {self.rounds.data[:9]}, which does not fit the grid.")
        return played or len(every)

    def _columns(self) -> dict[int, Column]:
        played, columns = self._rounds_played(), {}
        for column in COLUMNS:
            name, total = self.name.data.get(str(column)), self.total.data.get(str(column))
            written = self._written(column)[:played]
            if name:
                columns[column] = Column(name, self.as_hands(written), total)
            elif any(number is not None for number in (*written, total)):
                raise Refused(f"Column {column} has scores but no name.")
        checked_names(column.name for column in columns.values())
        return columns

    def game(self) -> WrittenGame | None:
        """The game, or None while there is a question to answer. Refuses a sheet that makes no game."""
        rules, columns = self.chosen_rules(), self._columns()
        self.ask_if_running(columns.values())
        if self.errors:
            return None
        game = self._as_game(rules, columns)
        known = {fold(player.name) for player in all_players()}
        self.ask_about(
            rules,
            columns.values(),
            *(doubt.said for doubt in doubts.about_game(game, self.today.day)),
            *(said for _, said in doubts.about_players([game], known)),
            *already_in_the_book(game, self.id.data),
        )
        if self.errors and (last := doubts.stopped_after(game)):
            self.rounds.data = str(last)
            self.rounds.errors = [f"Did it stop after round {last}? If not, choose All {len(rules.rounds)}."]
        return None if self.errors else game

    def _occasion(self) -> str:
        """The "Christmas" of a date typed as "Christmas 1987"."""
        typed = tidy(self.date.raw_data[0]) if self.date.raw_data else ""
        return "" if bare_date(typed) else beside_the_date(typed)[:LONGEST_NOTE]

    def _as_game(self, rules: Rules, columns: Mapping[int, Column]) -> WrittenGame:
        rounds = []
        for hands in zip(*(column.hands for column in columns.values()), strict=True):
            rounds.append(WrittenRound(dict(zip(columns, hands, strict=True))))
            rounds[-1].zero_went_out()
        return WrittenGame(
            rules,
            self.date.data.day,
            {seat: column.name for seat, column in columns.items()},
            rounds,
            self.note.data or self._occasion(),
            totals={seat: column.total for seat, column in columns.items() if column.total is not None},
            totals_stand=any(column.final != column.known for column in columns.values()),
            precision=self.date.data.precision,
        )


def _round(number: int) -> Any:
    return Keyed(
        lambda form, column: WrittenHand(f"Round {number}, player {column}", _whose(form, column), number)
    )


# Round 3 of the second player is the field `3-2`.
for _number in range(1, MOST_ROUNDS + 1):
    setattr(PastGameForm, str(_number), _round(_number))


class ForgottenForm(PaperForm):
    name = KnownName("Who was forgotten")
    hand = Keyed(lambda _, number: WrittenHand(f"Round {number}", "The", number))
    total = WholeNumber("Total", "The total", -HIGHEST_HAND, HIGHEST_TOTAL)

    def column(self, rounds: int) -> Column:
        written = [self.hand.data.get(str(number)) for number in range(1, rounds + 1)]
        return Column(self.name.data or "", self.as_hands(written), self.total.data)
