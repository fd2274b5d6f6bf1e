"""Column types that turn the text in the database into days, times and `rummy`'s own classes."""

from datetime import UTC, date, datetime
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Dialect, Text, TypeDecorator

from ..rummy.rules import Rules


class Day(TypeDecorator[date]):
    """Stored as 2026-11-21."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: date | None, dialect: Dialect) -> str | None:
        return value.isoformat() if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> date | None:
        return date.fromisoformat(value) if value else None


class Moment(TypeDecorator[datetime]):
    """Stored in UTC, to the second, so that the text sorts as the times do."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> str | None:
        return value.astimezone(UTC).isoformat(timespec="seconds") if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> datetime | None:
        return datetime.fromisoformat(value) if value else None


class Json(TypeDecorator[Any]):
    """Any type that pydantic knows. Text is taken to be JSON already, which an import makes ahead of time."""

    impl, cache_ok = Text, True

    def __init__(self, adapter: TypeAdapter[Any]) -> None:
        super().__init__()
        self.adapter = adapter

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return value if isinstance(value, str) else self.adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else self.adapter.validate_json(value)


class RulesJson(TypeDecorator[Rules]):
    """Rules are frozen and slow to read, so games that were played to the same ones share one object."""

    impl, cache_ok = Text, True

    def process_bind_param(self, value: Rules | None, dialect: Dialect) -> str | None:
        return value.model_dump_json() if value else None

    def process_result_value(self, value: str | None, dialect: Dialect) -> Rules | None:
        return parse_rules(value) if value else None

    def compare_values(self, x: Rules | None, y: Rules | None) -> bool:
        return x is y  # Equal rules may still have their cards in another order.


@lru_cache(maxsize=64)
def parse_rules(body: str) -> Rules:
    return Rules.model_validate_json(body)
