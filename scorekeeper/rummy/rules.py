"""A rule set, as data.

Games keep a copy as JSON, so fields are only ever added, and a new field's default is the old
behaviour. Limits are in `limits.py`: they apply on entry, never on loading.
"""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, AliasChoices, BaseModel, ConfigDict, Field

from . import Refused
from .contracts import Contract, read_contract
from .words import fold, listing

FEWEST_PLAYERS = 2
MOST_PLAYERS = 12
HIGHEST_HAND = 9999
HIGHEST_TOTAL = 9_999_999
SPARE_CARDS = 20
LIKELY_LARGEST_HAND = 30
CARD_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}

Aces = Literal["low", "high", "high or low", "round the corner"]
FixedSentence = Literal[
    "aim", "rounds", "set", "run", "players", "turning_up", "starting", "drawing", "empty_deck", "going_down",
    "discard", "buy", "out", "moving_on", "adding_up", "pot", "ties",
]  # fmt: skip
"""The rule card's sentences that house rules may replace. `rulebook/sentences.py` has the usual wording."""
Wording = Annotated[str, AfterValidator(lambda text: text.replace("*", "") or text)]
"""The family's own sentences. Up to format 0003 a star marked a guess, which is now simply a rule."""


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class RoundRule(Frozen):
    contract: str
    deal: int | None = None
    buys: int | None = None
    out_points: int | None = None
    may_stop: bool = False
    note: Wording = ""


class Buys(Frozen):
    limit: int | None = None
    per: Literal["round", "game"] = "round"
    penalty_cards: int = 1
    cost: int = 0


class Pot(Frozen):
    ante: int = 15
    go_out: int = 5


class Bonus(Frozen):
    name: str
    points: int = 0
    others_times: int = 1
    note: Wording = ""
    several: bool = False
    """Whether several players may have these points in one round."""


class Pack(Frozen):
    decks: int = 2
    extra_deck_from: tuple[int, ...] = ()
    jokers_per_deck: int = 0
    jokers_one_fewer_than_players: bool = False


class Words(Frozen):
    set: str = "set"
    run: str = "run"
    buy: str = "buy"


class Text(Frozen):
    """The parts of the rule card that no number decides."""

    laying_down: Wording = ""
    adding: Wording = "Once you are down, you may add cards to any meld on the table."
    buying: Wording = "Ask before the next player draws. Anyone whose turn comes sooner has first claim."
    going_out: Wording = ""
    discarding: Wording = ""


class Paragraph(Frozen):
    heading: str
    text: Wording


class Ruling(Frozen):
    """One dated sentence under a topic."""

    text: str = Field(validation_alias=AliasChoices("text", "answer"))
    agreed: date
    topic: str = ""
    """Empty only in an answer of format 0003, until `answers_as_rulings` has read it."""
    overrules: str = ""
    """The words of the rules, or the name of the fixed sentence, that such an answer took the place of."""


class Rules(Frozen):
    name: str
    source: str = ""
    """Who taught it."""
    deal: int
    direction: Literal["clockwise", "counter-clockwise"] = "clockwise"
    wilds: str = ""
    aces: Aces = "high or low"
    shortest_run: int = 4
    out_points: int = 0
    """What going out scores, unless the round has its own."""
    rounds: tuple[RoundRule, ...]
    values: dict[str, int]
    """Every key on the counting pad, in order."""
    countings: dict[str, dict[str, int]] = {}
    counting: str = ""
    """In a game's copy: the counting that was chosen, already worked into `values`."""
    buys: Buys = Buys()
    pot: Pot | None = None
    bonuses: tuple[Bonus, ...] = ()
    pack: Pack = Pack()
    words: Words = Words()
    text: Text = Text()
    paragraphs: tuple[Paragraph, ...] = ()
    instead: dict[FixedSentence, Wording] = {}
    assumed: Annotated[object, AfterValidator(lambda _: None)] = Field(default=None, exclude=True)
    """Format 0003 starred settings here. It is read and thrown away."""
    rulings: dict[str, Ruling] = Field(default={}, exclude=True)
    """By key. They are left out of every dump, since they change no score and no game keeps a copy."""

    @property
    def title(self) -> str:
        return f"{self.name}, {self.counting} counting" if self.counting else self.name

    @cached_property
    def contracts(self) -> tuple[Contract, ...]:
        return tuple(self.read_contract(round.contract) for round in self.rounds)

    def read_contract(self, text: str) -> Contract:
        return read_contract(text, self.words.set, self.words.run, self.shortest_run)

    def for_game(self, counting: str = "", pot: Pot | None = None) -> Self:
        """Return these rules with the choices of one game made."""
        chosen = next((name for name in self.countings if fold(name) == fold(counting)), "")
        if counting and not chosen:
            offered = f"It has {listing(self.countings)}." if self.countings else "It counts one way only."
            raise Refused(f"{self.name} has no “{counting}” counting. {offered}")
        values = self.values | self.countings.get(chosen, {})
        choices = {"values": values, "countings": {}, "counting": chosen, "pot": pot}
        return self.model_validate(self.model_dump() | choices | {"rulings": self.rulings})

    def deal_in(self, round: int) -> int:
        return self.rounds[round - 1].deal or self.deal

    def out_points_in(self, round: int) -> int:
        own = self.rounds[round - 1].out_points
        return self.out_points if own is None else own

    @property
    def has_out_points(self) -> bool:
        return any(map(self.out_points_in, self.numbers))

    def buy_limit(self, round: int) -> int | None:
        """Return the most that a player may buy in this round, leaving aside a limit for the game."""
        own = self.rounds[round - 1].buys
        return self.buys.limit if own is None and self.buys.per == "round" else own

    @property
    def game_buy_limit(self) -> int | None:
        return self.buys.limit if self.buys.per == "game" else None

    def most_buys(self, round: int) -> int | None:
        return min((n for n in (self.buy_limit(round), self.game_buy_limit) if n is not None), default=None)

    @property
    def has_buys(self) -> bool:
        return any(self.most_buys(round) != 0 for round in self.numbers)

    @property
    def buys_are_free(self) -> bool:
        """With no limit and no price, nothing depends on counting them."""
        return all(self.most_buys(round) is None for round in self.numbers) and not (
            self.pot and self.buys.cost
        )

    @property
    def numbers(self) -> range:
        return range(1, len(self.rounds) + 1)

    def largest_hand(self, round: int) -> int | None:
        buys = self.most_buys(round)
        return None if buys is None else self.deal_in(round) + buys * (1 + self.buys.penalty_cards)

    def count(self, hand: int | Iterable[str]) -> int:
        return hand if isinstance(hand, int) else sum(self.values.get(card, 0) for card in hand)

    @cached_property
    def possible_totals(self) -> tuple[frozenset[int], ...]:
        """For each round, all that the cards left in a hand can add up to."""
        sizes = [self.largest_hand(round) or LIKELY_LARGEST_HAND for round in self.numbers]
        values = set(self.values.values())
        found: set[int] = set()
        newest, by_size = {0}, {}
        for cards in range(1, max(sizes) + 1):
            with_another_card = {total + value for total in newest for value in values}
            newest = {total for total in with_another_card - found if 0 < total <= HIGHEST_HAND}
            found |= newest
            if cards in sizes:
                by_size[cards] = frozenset(found)
        return tuple(by_size[size] for size in sizes)

    def is_likely(self, round: int, total: int) -> bool:
        return total in self.possible_totals[round - 1]

    def usual_decks(self, players: int) -> int:
        return self.pack.decks + sum(players >= size for size in self.pack.extra_deck_from)

    def jokers(self, players: int, decks: int) -> int:
        return players - 1 if self.pack.jokers_one_fewer_than_players else decks * self.pack.jokers_per_deck

    def decks(self, players: int) -> int:
        """Return the usual pack, and more decks where the largest deal would leave too few cards."""
        needed = players * max(map(self.deal_in, self.numbers)) + SPARE_CARDS
        decks = self.usual_decks(players)
        while 52 * decks + self.jokers(players, decks) < needed:
            decks += 1
        return decks
