"""Which rules each game was played by, with its counting, its pot and its bonuses, and how we write them."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache

from pydantic import ValidationError

from ..rummy import Refused
from ..rummy.contracts import RANKS
from ..rummy.limits import HIGHEST_STAKE, mistakes
from ..rummy.rules import HIGHEST_HAND, Bonus, Pot, Rules
from ..rummy.words import fold, listing
from ..store.models import parse_rules
from ..store.rule_sets import rules_called
from .cells import BadCell, Cell, quoted, score_in
from .reading import Question, Reading

_ANY_OF_THEM = "contract rummy"
"""A preset's name, but in a title it is likelier to mean the whole family of games."""


class RuleBook:
    """Games played alike share one copy of their rules, which is what keeps a large file quick."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.choices = reading, reading.choices
        self.offered = ({"": self.choices.rules} if self.choices.rules else {}) | reading.offered
        self.called = cache(self._look_up)
        self._copies: dict[object, tuple[Rules, Rules]] = {}
        self._written_out: dict[tuple[str, str], Rules] = {}

    def named_in(self, title: str) -> str:
        """Return the words of a title that name a rule set, as in "May I - Lake house"."""
        parts = [title, *re.split(r" [-–—] |[,:;|·]", title)]
        return next((part.strip() for part in parts if fold(part) != _ANY_OF_THEM and self.called(part)), "")

    def rules_for(self, facts: dict[str, Cell], titled: str, start: Cell) -> Rules:
        """Return the rules that a game's own cells give, or else its title, or else the family."""
        said = {use: facts[use].text if use in facts else "" for use in ("rules", "counting", "game", "pot")}
        key = fold(said["rules"]), fold(said["counting"])
        if "rules in full" in facts:
            self._written_out[key] = _rules_in(facts["rules in full"])
        if not (rules := self._written_out.get(key)):
            by_name = self.called(said["rules"] or said["game"]) or (
                not said["rules"] and self.called(titled)
            )
            rules, counting = by_name or (self._ask(facts.get("rules"), start), "")
            rules = self._counted(rules, said["counting"] or counting or self.choices.counting)
        stakes = stakes_in(said["pot"])
        for_the_pot = self.choices.pot if stakes is None else stakes
        return self.changed(
            rules, pot=stakes if isinstance(stakes, Pot) else rules.pot if for_the_pot else None
        )

    def _look_up(self, name: str) -> tuple[Rules, str] | None:
        """Return the rules of that name, and the counting if it names one: "May I, simple counting"."""
        with suppress(Refused):
            if any(map(str.isalpha, name)) or any(rules.name == name for rules in self.offered.values()):
                return rules_called(name, self.offered), ""
        words = re.findall(r"\w+", fold(name).removesuffix(")").removesuffix(" counting"))
        for rules in self.offered.values():
            for counting in rules.countings:
                if words == re.findall(r"\w+", fold(f"{rules.name} {counting}")):
                    return rules, counting
        return None

    def _ask(self, unknown: Cell | None, start: Cell) -> Rules:
        if self.choices.rules and not unknown:
            return self.choices.rules
        answers = {rules_id: rules.name for rules_id, rules in self.reading.offered.items()}
        if unknown:
            said = unknown.says(f"no rules here are called {quoted(unknown.text)}.")
            question = Question(
                f"called {fold(unknown.text)}", said, "Which game is that?", answers, [unknown]
            )
        else:
            said = f"The sheet does not say which game was played from {start.row_name} on."
            question = Question("rules", said, "Which game was it?", answers)
        return self.offered[self.reading.ask(question) or next(iter(answers))]

    def _counted(self, rules: Rules, counting: str) -> Rules:
        if counting and fold(counting) not in map(fold, rules.countings):
            self.reading.note(f"{rules.name} has no {quoted(counting)} counting, so its usual one was used.")
            counting = ""
        if (key := (id(rules), fold(counting))) not in self._copies:
            self._copies[key] = rules, rules.for_game(counting, rules.pot)
        return self._copies[key][1]

    def with_bonuses(self, rules: Rules, written: Iterable[tuple[str, Cell]]) -> Rules:
        """Return the rules with each bonus worth what its cells say, though house rules may have changed."""
        bonuses, seen = {fold(bonus.name): bonus for bonus in rules.bonuses}, dict[str, Bonus]()
        for name, cell in written:
            bonus = _bonus_in(cell.text, name, bonuses.get(fold(name)))
            if not bonus or seen.setdefault(fold(name), bonus) != bonus:
                raise BadCell(
                    cell, f"write what {quoted(name)} is worth, such as -50 or ×2, the same each time."
                )
            if bonuses.get(fold(name)) != bonus:
                bonuses[fold(name)] = bonus
                rules = self.changed(rules, bonuses=tuple(bonuses.values()))
                for message in (message for place, message in mistakes(rules) if place[0] == "bonuses"):
                    raise BadCell(cell, f"this bonus can’t be kept. {message}")
        return rules

    def changed(self, rules: Rules, **changes: object) -> Rules:
        if (key := (id(rules), *changes.items())) not in self._copies:
            # The original is kept too, so that nothing else gets its id.
            self._copies[key] = rules, Rules.model_validate(rules.model_dump() | changes)
        return self._copies[key][1]

    def check_choices_were_used(self, used: list[Rules]) -> None:
        names = listing(dict.fromkeys(rules.name for rules in used))
        if self.choices.counting and not any(rules.counting for rules in used):
            raise Refused(f"There is no {quoted(self.choices.counting)} counting in {names}.")
        if self.choices.pot and not any(rules.pot for pair in self._copies.values() for rules in pair):
            raise Refused(f"There is no pot to play for in {names}.")


def in_full(rules: Rules) -> str:
    """Return the rules as JSON, without the pot, so that an export needs nothing from whoever reads it."""
    return json.dumps(rules.model_dump(mode="json", exclude={"pot"}, exclude_none=True), ensure_ascii=False)


def _rules_in(cell: Cell) -> Rules:
    with suppress(ValidationError):
        rules = parse_rules(cell.text)
        if len(rules.counting) <= 40 and rules.values.keys() >= set(RANKS[1:]) and not any(mistakes(rules)):
            return rules
    raise BadCell(cell, "these rules have been changed since they were exported, and can’t be used.")


def stakes_text(pot: Pot | None) -> str:
    return f"{pot.ante}¢ each, {pot.go_out}¢ for going out" if pot else "no"


@lru_cache(maxsize=64)
def stakes_in(text: str) -> Pot | bool | None:
    """Return the stakes, or only whether the game was played for the pot. None for anything else."""
    if match := re.fullmatch(r"(\d{1,6}) ?[¢c] each, (\d{1,6}) ?[¢c] for going out", fold(text)):
        ante, go_out = int(match[1]), int(match[2])
        return Pot(ante=ante, go_out=go_out) if max(ante, go_out) <= HIGHEST_STAKE else None
    return {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}.get(fold(text))


def worth_of(bonus: Bonus) -> int | str:
    if bonus.others_times == 1:
        return bonus.points
    return f"×{bonus.others_times}" + (f" and {bonus.points}" if bonus.points else "")


def _bonus_in(text: str, name: str, usual: Bonus | None) -> Bonus | None:
    """Return the bonus that a cell gives, or None if it gives none. An x stands for the `usual` one."""
    if fold(text) in ("x", "×", "yes"):
        return usual
    match = re.fullmatch(r"[×x]([1-9]\d?)(?: and (.+))?", fold(text))
    times, points = (int(match[1]), score_in(match[2] or "0")) if match else (1, score_in(text))
    if not isinstance(points, int) or abs(points) > HIGHEST_HAND:
        return None
    return (usual or Bonus(name=name)).model_copy(update={"points": points, "others_times": times})
