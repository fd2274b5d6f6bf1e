"""Rule sets as TOML files, and the presets, which are such files."""

import json
import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Any, get_args

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from . import Refused
from .limits import Place, mistakes
from .rules import Rules
from .rulings import answers_as_rulings
from .values import pad_keys, spell_out
from .words import fold, tidy

LARGEST_FILE = 100_000
MOST_LINES = 2000
MOST_FULL_STOPS = 1000
"""In TOML they also nest keys, which takes memory by the square of their number."""
FAMILY_GAMES = ("runs-and-sets", "may-i")
_PRESETS = Path(__file__).with_name("presets")
_CHOICES = ("aces", "direction", "per")
_EXPECTED = {
    "int_type": "a whole number, without quotation marks",
    "string_type": "text in quotation marks",
    "bool_type": "true or false",
    "tuple_type": "a list in [square brackets]",
    "date_type": "a date, such as 2026-12-24",
    "date_parsing": "a date, such as 2026-12-24",
    "dict_type": "a table of names and values",
    "model_type": "a table of names and values",
}


class InvalidRules(Refused):
    """Rules that cannot be used, with every mistake and its place."""

    def __init__(self, found: list[tuple[Place, str]]) -> None:
        self.found = found
        super().__init__(" ".join(f"{_where(place)}: {message}" for place, message in found[:8]))


def _where(place: Place) -> str:
    return ", ".join(f"number {part + 1}" if isinstance(part, int) else part[:40] for part in place)


@cache
def preset_ids() -> tuple[str, ...]:
    """Return the ids of the built-in games: those that order.txt lists, then any others."""
    listed = (_PRESETS / "order.txt").read_text("utf-8").split()
    return tuple(dict.fromkeys([*listed, *sorted(path.stem for path in _PRESETS.glob("*.toml"))]))


@cache
def preset(preset_id: str) -> Rules:
    return make_rules(tomllib.loads((_PRESETS / f"{preset_id}.toml").read_text("utf-8")))


def assumptions(preset_id: str) -> list[str]:
    """Return what a family game says where the family's write-up was silent."""
    file = _PRESETS / f"{preset_id}.assumed.txt"
    return file.read_text("utf-8").splitlines() if file.exists() else []


def read_rules(data: bytes) -> Rules:
    if len(data) > LARGEST_FILE:
        raise Refused(f"A rules file can be up to {LARGEST_FILE // 1000} KB. This must be something else.")
    if len(data.splitlines()) > MOST_LINES or data.count(b".") > MOST_FULL_STOPS:
        raise Refused(
            f"A rules file can have up to {MOST_LINES:,} lines and {MOST_FULL_STOPS:,} full stops. "
            "This must be something else."
        )
    try:
        text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig")).replace("\N{NO-BREAK SPACE}", " ")
        return make_rules(tomllib.loads(text))
    except UnicodeDecodeError:
        raise Refused("A rules file is plain text saved as UTF-8, and this one is not.") from None
    except (ValueError, RecursionError) as error:
        hint = ' Use straight quotation marks ("), not curly ones.' if re.search("= *[“”‘]", text) else ""
        raise Refused(f"This is not a rules file in TOML: {error}.{hint}") from None


def write_rules(rules: Rules) -> str:
    import tomli_w

    written = rules.model_dump(mode="json", exclude_none=True, exclude={"counting"})
    if rules.rulings:
        written["rulings"] = {
            key: ruling.model_dump(exclude_defaults=True) for key, ruling in rules.rulings.items()
        }
    return tomli_w.dumps(written)


def make_rules(written: Mapping[str, Any]) -> Rules:
    """Check what a file or the editor says, and fill in what it leaves out."""
    if "counting" in written:
        raise InvalidRules([(("counting",), "There is no such key. Did you mean “countings”?")])
    written = _tidied(written)
    # Through JSON, because strict checking then takes lists for tuples but still no "11" for 11.
    as_json = json.dumps({"values": {}} | dict(written), default=str)
    try:
        draft = TypeAdapter(Rules).validate_json(as_json, strict=True)
    except ValidationError as error:
        raise InvalidRules([(detail["loc"], _explain(detail)) for detail in error.errors()]) from None
    place: Place = ("values",)
    try:
        values = pad_keys(draft.values)
        place = ("countings",)
        countings = {name: spell_out(changes) for name, changes in draft.countings.items()}
    except Refused as refusal:
        raise InvalidRules([(place, str(refusal))]) from None
    countings = {tidy(name): changes for name, changes in countings.items()}
    pack = draft.pack
    if not pack.model_fields_set & {"jokers_per_deck", "jokers_one_fewer_than_players"} and "Joker" in values:
        pack = pack.model_copy(update={"jokers_per_deck": 2})
    rulings = answers_as_rulings(draft, [written])
    rules = draft.model_copy(
        update={"values": values, "countings": countings, "pack": pack, "rulings": rulings}
    )
    if found := list(mistakes(rules)):
        raise InvalidRules(found)
    return rules


def _tidied(written: Any, key: str = "") -> Any:
    if isinstance(written, Mapping):
        return {name: _tidied(value, name) for name, value in written.items()}
    if isinstance(written, list | tuple):
        return [_tidied(item) for item in written]
    if isinstance(written, str) and key in _CHOICES:
        return re.sub(r"^(counter|anti)[- ]?clock", "counter-clock", fold(written))
    return tidy(written) if isinstance(written, str) else written


def _explain(detail: ErrorDetails) -> str:
    match detail["type"]:
        case "missing":
            return "This is missing."
        case "extra_forbidden":
            close = get_close_matches(fold(str(detail["loc"][-1])), _keys_at(detail["loc"][:-1]), 1)
            return "There is no such key." + (f" Did you mean “{close[0]}”?" if close else "")
        case "literal_error":
            expected = detail["ctx"]["expected"].replace("'", '"')
        case other:
            expected = _EXPECTED.get(other, "something else")
    return f"Must be {expected}, not {json.dumps(detail['input'], ensure_ascii=False)[:40]}."


def _keys_at(place: Place) -> list[str]:
    model: type[BaseModel] = Rules
    if place:
        kind: Any = model.model_fields[str(place[0])].annotation
        model = next(each for each in (*get_args(kind), kind) if hasattr(each, "model_fields"))
    return [key for key in model.model_fields if key != "assumed"]
