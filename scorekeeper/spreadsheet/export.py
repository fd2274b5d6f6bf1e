"""The history as CSV that Excel opens correctly, and that the importer reads back."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ..history.games import finished_ids
from ..rummy.dates import RoughDate
from ..rummy.moves import Seat
from ..rummy.results import seat_results
from ..rummy.rules import Rules
from ..rummy.scoring import paper_totals
from ..rummy.table import Round
from ..rummy.words import fold
from ..store.saved import SavedGame, get_game
from . import words
from .cells import SAT_OUT, UNKNOWN, escaped
from .game_rules import in_full, stakes_text, worth_of

What = Literal["rounds", "results"]
Cell = str | int | None


class _Line(NamedTuple):
    label: int | str
    cells: dict[int, str | int]
    """By player."""
    went_out: int | str = ""
    dealer: int | str = ""
    """Like `went_out`: a player, or a word."""


def exported(what: What) -> bytes:
    games = enumerate(map(get_game, finished_ids()), 1)
    text = io.StringIO()
    csv.writer(text).writerows(
        [escaped(cell) if isinstance(cell, str) else cell for cell in row]
        for row in (_rounds(games) if what == "rounds" else _results(games))
    )
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles "Zoë".


def _results(games: Iterable[tuple[int, SavedGame]]) -> Iterator[Sequence[Cell]]:
    yield words.RESULTS
    for number, saved in games:
        about = RoughDate(saved.played_on, saved.precision).iso, number, saved.game.rules.name
        for r in seat_results(saved.game):
            yield (*about, saved.names[r.seat], r.total, r.place, r.go_outs, r.buys, r.net)


def _rounds(games: Iterable[tuple[int, SavedGame]]) -> Iterator[Sequence[Cell]]:
    names: dict[int, str] = {}
    rules_above: dict[tuple[str, str], str] = {}
    written = []
    for number, saved in games:
        names |= {saved.players[seat]: saved.names[seat] for seat in saved.game.table.order}
        once = saved.note, _rules_if_new(saved.game.rules, rules_above)
        lines = [*_seats(saved, list(names)), *_lines(saved)]
        written.append((RoughDate(saved.played_on, saved.precision).iso, number, _about(saved), once, lines))
    headings = {player: _heading(name) for player, name in names.items()}
    yield (*words.BEFORE_THE_PLAYERS, *headings.values(), *words.AFTER_THE_PLAYERS)
    for played_on, number, about, once, lines in written:
        for line in lines:
            people = (headings[who] if isinstance(who, int) else who for who in (line.went_out, line.dealer))
            last = once if line is lines[0] else ("", "")
            yield (played_on, number, line.label, *map(line.cells.get, headings), *people, *about, *last)


def _about(saved: SavedGame) -> tuple[str, ...]:
    rules, seating = saved.game.rules, saved.game.seating
    kept = words.AT_THE_TABLE if seating.counts_buys else words.BUYS_UNCOUNTED
    return (
        rules.name,
        rules.counting,
        stakes_text(rules.pot),
        words.ON_PAPER if seating.on_paper else kept,
    )


def _rules_if_new(rules: Rules, above: dict[tuple[str, str], str]) -> str:
    """Return the rules in full, or nothing if the last game of that name and counting had the same."""
    key, text = (fold(rules.name), fold(rules.counting)), in_full(rules)
    same, above[key] = above.get(key) == text, text
    return "" if same else text


def _seats(saved: SavedGame, columns: list[int]) -> Iterator[_Line]:
    """Yield a row that numbers the seats, if the players did not sit in the order of their columns."""
    seated = [saved.players[seat] for seat in saved.game.table.order]
    if seated != sorted(seated, key=columns.index):
        yield _Line(words.SEATS, {player: place for place, player in enumerate(seated, 1)})


def _heading(name: str) -> str:
    """Return the name, marked as a player's if it also means something else on a sheet."""
    means_more = words.use_called(name) or words.marked_name(name)
    return words.PLAYER + name if means_more or fold(name) in (*words.NOBODY, *words.NOT_KNOWN) else name


def _lines(saved: SavedGame) -> Iterator[_Line]:
    game = saved.game
    for round in game.table.scored:
        yield from _comings_and_goings(saved, round.number)
        yield _hands(saved, round)
        yield from _under_the_hands(saved, round)
    yield from _comings_and_goings(saved, len(game.rows) + 1)
    if game.table.written_totals or any(cell.kind == "unknown" for row in game.rows for cell in row.values()):
        totals = paper_totals(game.table) or game.totals
        yield _Line(words.WRITTEN_TOTAL, {saved.players[seat]: total for seat, total in totals.items()})


def _hands(saved: SavedGame, round: Round) -> _Line:
    assert round.score
    players, out = saved.players, round.score.out
    cells = {
        players[s]: cell for s in saved.game.table.order if (cell := _cell(saved, round.number, s)) != ""
    }
    nobody = "nobody" if round.score.out_known else UNKNOWN
    dealer = "" if round.dealer is None else players[round.dealer]
    return _Line(round.number, cells, nobody if out is None else players[out], dealer)


def _under_the_hands(saved: SavedGame, round: Round) -> Iterator[_Line]:
    assert round.score
    game, players = saved.game, saved.players
    if bought := +round.buys:
        yield _Line(words.BOUGHT, {players[seat]: buys for seat, buys in bought.items()})
    if given := round.score.missed:
        yield _Line(words.MISSED, {players[seat]: points for seat, points in given.items()})
    worth = {bonus.name: worth_of(bonus) for bonus in game.rules.bonuses}
    for name in filter(round.score.holders, round.score.bonuses):
        holders = [players[seat] for seat in round.score.holders(name)]
        yield _Line(f"{words.BONUS}: {name}", dict.fromkeys(holders, worth[name]))
    for move in game.table.adjustments:
        if min(move.round, len(game.rows)) == round.number:
            label = f"{words.ADJUSTMENT}: {move.note}" if move.note else words.ADJUSTMENT
            yield _Line(label, {players[move.seat]: move.points})


def _cell(saved: SavedGame, number: int, seat: Seat) -> str | int:
    game = saved.game
    cell, joined = game.rows[number - 1][seat], game.table.joined.get(seat)
    if cell.hand is not None:
        return cell.hand
    if cell.kind == "missed":
        # Blanks lead up to a latecomer's first round. One who never had a round needs something to show.
        came = joined and number < joined.round < game.table.left.get(seat, len(game.rows) + 1)
        return "" if came else SAT_OUT
    return UNKNOWN if cell.kind == "unknown" else ""


def _comings_and_goings(saved: SavedGame, number: int) -> Iterator[_Line]:
    table = saved.game.table
    joins = [join for join in table.joined.values() if join.round == number]
    if starts := {saved.players[join.seat]: join.start for join in joins if join.start is not None}:
        yield _Line(words.START, dict(starts))
    if left := [seat for seat, round in table.left.items() if round == number]:
        yield _Line(words.LEFT, {saved.players[seat]: "x" for seat in left})
