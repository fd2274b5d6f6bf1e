"""Correcting a game by a mended sheet, which adds to the game or changes it but takes nothing from it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from .dates import RoughDate
from .moves import Seat
from .replay import Game
from .scoring import Cell
from .words import count, points
from .written import BELOW_ZERO, WrittenGame, WrittenRound, amended_round, with_bonuses_held

Value = TypeVar("Value")


def mended(game: WrittenGame, sheet: WrittenGame, called: Mapping[str, str]) -> WrittenGame:
    """Return the game with the sheet's date, names, hands and totals. `called` has the sheet's names."""
    ours = {called.get(name, name): seat for seat, name in game.names.items()}
    for name in sheet.names.values():
        ours.setdefault(name, max(ours.values()) + 1)
    sheet = _reseated(sheet, {seat: ours[name] for seat, name in sheet.names.items()})
    result = replace(game, names={seat: name for name, seat in ours.items()})
    result.rules = with_bonuses_held(game.rules, sheet)
    # A sheet that gives only the year or the month may just say less.
    if not game.played_on.isoformat().startswith(RoughDate(sheet.played_on, sheet.precision).iso):
        result.played_on, result.precision = sheet.played_on, sheet.precision
    sheet_rounds = len(sheet.rounds) if _last_known_round(sheet) else 0
    if sheet_rounds:
        result.joined = _without(game.joined, sheet) | sheet.joined
        result.left = _without(game.left, sheet) | sheet.left
        result.starts = _without(game.starts, sheet) | sheet.starts
    length = min(
        max(sheet_rounds, _last_known_round(game)) if sheet_rounds else len(game.rounds),
        len(game.rules.rounds),
    )
    result.rounds = [
        _round(result, game, sheet, number, number <= sheet_rounds) for number in range(1, length + 1)
    ]
    _give_totals(result, game, sheet)
    return result


def _without(values: dict[Seat, int], sheet: WrittenGame) -> dict[Seat, int]:
    return {seat: value for seat, value in values.items() if seat not in sheet.names}


def _last_known_round(game: WrittenGame) -> int:
    return max(
        (n for n, round in enumerate(game.rounds, 1) if set(round.hands.values()) != {None}), default=0
    )


def _reseated(sheet: WrittenGame, seats: Mapping[Seat, Seat]) -> WrittenGame:
    """Return what is needed of the sheet, with the game's numbers for its seats."""

    def moved(values: Mapping[Seat, Value]) -> dict[Seat, Value]:
        return {seats[seat]: value for seat, value in values.items()}

    rounds = [WrittenRound(moved(round.hands)) for round in sheet.rounds]
    for new, old in zip(rounds, sheet.rounds, strict=True):
        new.adjustments = [(seats[seat], extra, reason) for seat, extra, reason in old.adjustments]
        for name, held in old.bonuses.items():
            new.bonuses[name] = seats[held] if isinstance(held, int) else tuple(seats[seat] for seat in held)
    return replace(
        sheet,
        names=moved(sheet.names),
        rounds=rounds,
        totals=moved(sheet.totals),
        joined=moved(sheet.joined),
        left=moved(sheet.left),
        starts=moved(sheet.starts),
    )


def _round(
    result: WrittenGame, game: WrittenGame, sheet: WrittenGame, number: int, on_sheet: bool
) -> WrittenRound:
    before = game.rounds[number - 1] if number <= len(game.rounds) else WrittenRound({})
    hands = {}
    for seat in result.names:
        source = sheet if on_sheet and seat in sheet.names else game
        if not source.is_away(seat, number):
            hand = source.hand(seat, number)
            hands[seat] = game.hand(seat, number) if hand is None else hand
    if on_sheet:
        theirs = sheet.rounds[number - 1]
        kept = [each for each in before.adjustments if each[2] != BELOW_ZERO or each[0] not in sheet.names]
        before = replace(
            before, adjustments=theirs.adjustments or kept, bonuses=before.bonuses | theirs.bonuses
        )
    return amended_round(result.rules, before, hands, result.names)


def _give_totals(result: WrittenGame, game: WrittenGame, sheet: WrittenGame) -> None:
    """Give each written total: the sheet's, or else the game's own for as long as its hands are the same."""
    sums, before, theirs = result.sums(), game.sums() | game.totals, sheet.sums() | sheet.totals
    totals = {}
    for seat in result.names:
        hands, old = ([round.hands.get(seat) for round in each.rounds] for each in (result, game))
        if result.lacks_a_hand(seat):
            totals[seat] = (before | theirs)[seat]
        elif (total := sheet.totals.get(seat, game.totals.get(seat) if hands == old else None)) is not None:
            totals |= {seat: total} if total != sums[seat] else {}
    result.totals, result.totals_stand = totals, bool(totals)


def differences(before: WrittenGame, after: WrittenGame) -> Iterator[str]:
    """Yield in words all that would change on the game's page."""
    dates = [RoughDate(game.played_on, game.precision) for game in (before, after)]
    if dates[0] != dates[1]:
        yield f"the date is {dates[1]} instead of {dates[0]}"
    if len(before.rounds) != len(after.rounds):
        yield f"it has {count(len(after.rounds), 'round')} instead of {len(before.rounds)}"
    old, new = before.replayed(), after.replayed()
    for seat, name in after.names.items():
        if seat not in before.names:
            yield f"{name} plays too, with {points(new.totals[seat])}"
            continue
        if name != before.names[seat]:
            yield f"{before.names[seat]} is {name}"
        yield from (f"{name}’s {change}" for change in _changes_of(seat, old, new))


def _changes_of(seat: Seat, old: Game, new: Game) -> Iterator[str]:
    cells = [(was[seat], now[seat]) for was, now in zip(old.rows, new.rows, strict=False)]
    changed = [(number, was, now) for number, (was, now) in enumerate(cells, 1) if was != now]
    if filled := sum(was.kind == "unknown" for _, was, _ in changed):
        yield f"hand is known in {count(filled, 'more round')}"
    for number, was, now in changed:
        if was.kind != "unknown" and _in_words(was) != _in_words(now):
            yield f"round {number} is {_in_words(now)} instead of {_in_words(was)}"
    explained = sum(now.points - was.points for _, was, now in changed if was.kind != "unknown")
    if new.totals[seat] != old.totals[seat] + explained:
        yield f"total is {points(new.totals[seat])} instead of {points(old.totals[seat])}"


def _in_words(cell: Cell) -> str:
    return {"missed": "missed", "away": "blank", "unknown": "unknown"}.get(cell.kind) or points(cell.points)
