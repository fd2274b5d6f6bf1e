"""How everyone has done, and which games can be compared."""

from dataclasses import dataclass
from typing import NamedTuple

from ..rummy.rules import Rules
from ..rummy.words import count, listing
from .db import reading
from .history import year_span
from .saved import parse_rules


class Standing(NamedTuple):
    player: int
    name: str
    games: int
    wins: int
    average_place: float | None
    go_outs: int | None
    buys: int | None
    net: int | None

    @property
    def win_rate(self) -> float | None:
        return self.wins / self.games if self.games else None


@dataclass
class Shelf:
    """Games whose points can be compared."""

    key: str
    titles: list[str]
    rules: Rules
    rounds: int
    games: int

    @property
    def label(self) -> str:
        return f"{listing(self.titles)}, {count(self.rounds, 'round')}"


def standings(year: int | None = None, player: int | None = None) -> list[Standing]:
    query = f"""
        SELECT player, name, count(place), count(*) FILTER (WHERE place = 1), avg(place),
               sum(go_outs), sum(buys), sum(net)
        FROM players CROSS JOIN seat_results ON player = id
        WHERE played_on BETWEEN ? AND ? {"AND id = ?" if player else ""} GROUP BY id"""
    with reading() as connection:
        rows = connection.exec_driver_sql(query, (*year_span(year), *filter(None, [player])))
        found = [Standing(*row) for row in rows]
    return sorted(
        found, key=lambda each: (-each.wins, -(each.win_rate or 0), each.average_place or 99, each.name)
    )


def shelves(year: int | None = None) -> list[Shelf]:
    """Most played first."""
    query = """
        SELECT comparable, body, rounds, games FROM (
            SELECT comparable, rule_copy, rounds, count(*) AS games FROM game_results
            WHERE played_on BETWEEN ? AND ? GROUP BY comparable, rule_copy, rounds
        ) JOIN rule_copies ON id = rule_copy ORDER BY id DESC"""
    found: dict[str, Shelf] = {}
    with reading() as connection:
        for key, body, rounds, games in connection.exec_driver_sql(query, year_span(year)):
            rules = parse_rules(body)
            shelf = found.setdefault(key, Shelf(key, [], rules, rounds, 0))
            shelf.games += games
            if rules.title not in shelf.titles:
                shelf.titles.append(rules.title)
    return sorted(found.values(), key=lambda shelf: -shelf.games)
