"""Reads the editor's form as rules, checked just as a file is, and ties each mistake to its field."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from wtforms import Field, Form

from ...rummy import Refused
from ...rummy.contracts import RANKS
from ...rummy.limits import LONGEST_KEY, Place
from ...rummy.rules import CARD_NAMES, Rules
from ...rummy.rules_file import InvalidRules, make_rules
from ...rummy.values import pad_keys, read_changes, spell_out
from ...rummy.words import fold, listing, tidy
from .forms import ONE_FEWER, RulesForm

Written = dict[str, Any]


def _typed_in(field: Field) -> bool:
    return field.type not in ("SelectField", "HiddenField") and any(map(str.strip, field.raw_data or ()))


def _special_card(name: str, taken: Iterable[str]) -> str:
    """Return its key on the pad. A usual card is refused, since it has a box of its own."""
    keys = list(spell_out({name: 0}))
    if usual := [CARD_NAMES.get(key, key) for key in keys if key in RANKS]:
        raise Refused(
            f"That means {listing(usual)}, and each usual card already has its points above. "
            "Change them there, and remove this one."
        )
    if fold(keys[0]) in map(fold, taken):
        raise Refused("That card already has its points.")
    return keys[0]


class RulesReader:
    def __init__(self, form: RulesForm) -> None:
        self.form = form
        self.rules: Rules | None = None
        """None while there is a mistake."""
        self.mistaken: list[Field] = []
        self._fields: dict[Place, Field] = {}
        form.validate()
        try:
            rules = make_rules(self._written())
            self.rules = None if self.mistaken else rules
        except InvalidRules as invalid:
            self.mark_all(invalid)

    def mark_all(self, invalid: InvalidRules) -> None:
        """Put each mistake beside the field that is nearest to its place in a file."""
        for place, message in invalid.found:
            while place and place not in self._fields:
                place = place[:-1]
            self._mark(self._fields.get(place, self.form.name), message)

    def _mark(self, field: Field, message: str) -> None:
        """Give a field its first mistake. The ranks share one place for theirs, so they say whose."""
        if field not in self.mistaken:
            self.mistaken.append(field)
            field.errors = [f"{field.label.text}: {message}" if field in self.form.ranks.entries else message]

    def _written(self) -> Written:
        """Return what a rules file would say."""
        form = self.form
        plain = ("name", "source", "deal", "out_points", "wilds", "aces", "shortest_run", "direction")
        return self._read((), *(form[name] for name in plain)) | {
            "rounds": [self._round(place, row) for place, row in self._rows("rounds")],
            "values": self._values(),
            "buys": self._read(("buys",), *form.buys),
            "pot": self._pot(),
            "bonuses": [self._bonus(place, row) for place, row in self._rows("bonuses")],
            "countings": self._countings(),
            "pack": self._pack(),
            "words": self._read(("words",), *form.words),
            "text": self._read(("text",), *form.text),
            "paragraphs": [self._read(place, *row) for place, row in self._rows("paragraphs")],
            "instead": self._instead(),
        }

    def _take(self, place: Place, field: Field) -> Any:
        self._fields[place] = field
        if field.errors:
            self._mark(field, field.errors[0])
        return "" if field.data is None and field.type != "NumberField" else field.data

    def _read(self, place: Place, *fields: Field) -> Written:
        shown = (field for field in fields if not field.flags.hidden)
        taken = {field.short_name: self._take((*place, field.short_name), field) for field in shown}
        return {name: value for name, value in taken.items() if value is not None}

    def _rows(self, name: str) -> Iterator[tuple[Place, Form]]:
        """Return a list's rows with their places. Rows that were added and left empty do not count."""
        rows = self._fields[name,] = getattr(self.form, name)
        rows.errors = []  # WTForms gathers the rows' mistakes here, but each is shown beside its own field.
        used = (row for row in rows if any(map(_typed_in, row)))
        return (((name, index), row.form) for index, row in enumerate(used))

    def _round(self, place: Place, row: Form) -> Written:
        written = self._read(place, *row)
        return written | {"contract": self.form.read_contract(written["contract"]).words}

    def _pot(self) -> Written | None:
        pot = self._read(("pot",), *self.form.pot)
        if "ante" in pot:
            return {"go_out": 0} | pot
        if pot.get("go_out"):
            self._mark(self.form.pot["ante"], "Say what each puts in, or empty both boxes for no pot.")
        return None

    def _instead(self) -> Written:
        instead: Written = {}
        for place, row in self._rows("instead"):
            read = self._read(place, *row)
            if read["sentence"] in instead:
                self._mark(row["sentence"], "That sentence is already replaced above.")
            instead[read["sentence"]] = read["text"]
            self._fields["instead", read["sentence"]] = row["text"]
        return instead

    def _values(self) -> dict[str, int]:
        self._fields["values",] = self.form.cards
        boxes = dict(zip(RANKS, self.form.ranks, strict=True))
        values = {
            rank: n for rank, box in boxes.items() if (n := self._take(("values", rank), box)) is not None
        }
        for place, row in self._rows("cards"):
            card = self._read(place, *row)
            try:
                key = _special_card(card["name"], values)
            except Refused as refusal:
                self._mark(row["name"], str(refusal))
                continue
            if "points" not in card:
                self._mark(row["points"], "Say what this card counts.")
            values[key] = card.get("points", 0)
            self._fields["values", key] = row["points" if 0 < len(key) <= LONGEST_KEY else "name"]
        for rank in pad_keys(values):
            if rank in boxes and rank not in values:
                self._mark(boxes[rank], "Say what this card counts. Put 0 for nothing.")
        return values

    def _countings(self) -> dict[str, dict[str, int]]:
        countings: dict[str, dict[str, int]] = {}
        for _, row in self._rows("countings"):
            name = tidy(row["name"].data or "")
            if fold(name) in map(fold, countings):
                self._mark(row["name"], "Another way to count has this name.")
                continue
            self._fields["countings", name] = row["name"]
            try:
                countings[name] = read_changes(row["changes"].data or "")
            except Refused as refusal:
                self._mark(row["changes"], str(refusal))
            self._fields |= {("countings", name, key): row["changes"] for key in countings.get(name, ())}
        return countings

    def _bonus(self, place: Place, row: Form) -> Written:
        bonus = self._read(place, *row)
        effect, typed = bonus.pop("effect"), bonus.pop("amount", 0)
        amount = abs(typed) if effect == "off" else typed
        self._fields |= {(*place, key): row["amount"] for key in ("points", "others_times")}
        if effect == "on" and amount < 0:
            self._mark(row["amount"], "Leave out the minus, or choose “Takes points off”.")
        if amount < (least := 2 if effect == "times" else 1):
            self._mark(row["amount"], f"Give a number, {least} or more.")
        if effect == "times":
            return bonus | {"others_times": amount}
        return bonus | {"points": -amount if effect == "off" else amount}

    def _pack(self) -> Written:
        pack = self._read(("pack",), *self.form.pack)
        jokers = pack.pop("jokers")
        sizes = re.findall(r"[^\s,;.]+", pack["extra_deck_from"].replace("and", " "))
        if not all(re.fullmatch(r"[0-9]{1,9}", size) for size in sizes):
            self._mark(self.form.pack["extra_deck_from"], "Give numbers of players, like 5, 9.")
            sizes = []
        return pack | {
            "extra_deck_from": [int(size) for size in sizes],
            "jokers_per_deck": int(jokers) if re.fullmatch(r"[0-9]", jokers) else 0,
            "jokers_one_fewer_than_players": jokers == ONE_FEWER,
        }
