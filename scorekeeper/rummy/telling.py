"""A game told in words: its scores, the notes under its sheet, its corrections, and how it was won."""

from collections.abc import Iterator
from typing import assert_never

from . import moves as m
from .check import Names
from .replay import Game
from .results import comeback, margin, race
from .rules import Bonus, Rules
from .scoring import Cell
from .table import Correction
from .words import count, listing, money, points, signed

MOST_WINNERS_NAMED = 3
A_COMEBACK = 25
"""A winner who made up fewer points than this, about one bad hand, is only said to have taken the lead."""


def written(cell: Cell) -> str:
    """Return a round's score, as a pencil would put it."""
    mark = "*" if cell.marked else ""
    return {
        "hand": points(cell.points) + mark,
        "out": f"out {signed(cell.points)}{mark}" if cell.points or mark else "out",
        "missed": f"({cell.points})",
        "start": f"start {points(cell.points)}",
        "unknown": "?",
        "away": "–",
    }[cell.kind]


def outcome(game: Game, names: Names) -> str:
    if game.table.status == "abandoned":
        return "Game abandoned"
    winners = listing(names[seat] for seat in game.winners)
    return f"{winners} wins" if len(game.winners) == 1 else f"{winners} share the win"


def payout(game: Game, names: Names) -> str:
    if not game.money:
        return "The sheet does not say enough to work out the money." if game.rules.pot else ""
    if not game.money.pot:
        return "Nothing is left in the pot."
    shares, left = game.money.shares, money(game.money.pot)
    if len(shares) == 1:
        said = f"{names[next(iter(shares))]} takes the {left} left in the pot."
    else:
        each = listing(f"{names[seat]} {money(cents)}" for seat, cents in shares.items())
        said = f"The {left} left in the pot is shared: {each}."
    if spare := game.money.spare_cents:
        lucky = listing(names[seat] for seat in spare)
        said += f" The spare {'cent goes' if len(spare) == 1 else 'cents go'} to {lucky}."
    return said


def bonus_effect(bonus: Bonus) -> str:
    return signed(bonus.points) if bonus.points else f"others × {bonus.others_times}"


def _holders(score: m.Hands, bonus: str, names: Names) -> str:
    return listing(names[seat] for seat in score.holders(bonus)) or "nobody"


def _held(rules: Rules, score: m.Hands, seat: m.Seat) -> str:
    return "out" if score.out == seat else str(rules.count(score.hands[seat])) if seat in score.hands else ""


def notes(game: Game, names: Names) -> list[str]:
    """Return a line for everything out of the ordinary, in the order of the rounds."""
    found = [(move.round, note) for move in game.done if (note := _event(move, names))]
    for round in game.table.scored:
        found += [
            (
                round.number,
                f"{bonus.name} for {_holders(round.score, bonus.name, names)} ({bonus_effect(bonus)})*",
            )
            for bonus in game.rules.bonuses
            if round.score and round.score.holders(bonus.name)
        ]
    said = [f"Round {number}: {note}" for number, note in sorted(found, key=lambda note: note[0])]
    if any(cell.kind == "missed" for row in game.rows for cell in row.values()):
        said.append("A score in (brackets) is for a missed round.")
    return said + totals_that_differ(game, names)


def totals_that_differ(game: Game, names: Names) -> list[str]:
    """Return a sentence for each total on a paper sheet that is not the sum of its rounds."""
    return [
        f"{names[seat]}’s total is {points(total)} as written; the rounds add up to {points(due)}."
        for seat, total in game.totals.items()
        if game.table.written_totals and (due := game.sum_of_rounds(seat)) is not None and due != total
    ]


def _event(move: m.Play, names: Names) -> str:
    match move:
        case m.Join():
            start = "" if move.start is None else f", starting on {points(move.start)}"
            return f"{names[move.seat]} joined{start}"
        case m.Leave():
            return f"{names[move.seat]} left"
        case m.SitOut():
            return f"{names[move.seat]} sat out"
        case m.ComeBack():
            return f"{names[move.seat]} came back"
        case m.Deal():
            return f"the deal went to {names[move.seat]}"
        case m.Reseat():
            return "seats changed"
        case m.Misdeal():
            return "misdeal"
        case m.Adjust():
            return f"{signed(move.points)} for {names[move.seat]}" + (f" ({move.note})" if move.note else "")
        case m.Buy() | m.TakeBack() | m.Score() | m.Correct() | m.Finish() | m.Abandon() | m.Totals():
            return ""
    assert_never(move)


def corrections(game: Game, names: Names) -> Iterator[tuple[str, str]]:
    """Yield the id of each correcting move, and what it changed."""
    for correction in game.table.corrections:
        changes = "; ".join(_changes(game.rules, correction, names))
        yield correction.move.id, f"Round {correction.move.round}: {changes}"
    yield from _changes_of_totals(game, names)


def _changes_of_totals(game: Game, names: Names) -> Iterator[tuple[str, str]]:
    def shown(total: int | None) -> str:
        return "the sum of the rounds" if total is None else points(total)

    before: dict[m.Seat, int] = {}
    played = sum(isinstance(move, m.Score) for move in game.done)
    for move in game.done:
        if not isinstance(move, m.Totals):
            continue
        said = [
            f"{names[seat]} from {shown(before.get(seat))} to {shown(move.totals.get(seat))}"
            for seat in game.table.order
            if before.get(seat) != move.totals.get(seat)
        ]
        if move.rounds not in (None, played):
            said.append(f"from {played} to {count(move.rounds or 0, 'round')}")
        if before or move.rounds:  # Otherwise these are the totals that the game was entered with.
            yield move.id, f"Totals: {'; '.join(said) or 'unchanged'}"
        before, played = move.totals, move.rounds or played


def _changes(rules: Rules, correction: Correction, names: Names) -> Iterator[str]:
    after, before, buys_before = correction
    for seat, name in names.items():
        old, new = (_held(rules, score, seat) or "blank" for score in (before, after))
        if old != new:
            yield f"{name} from {old} to {new}"
        if (buys := after.buys.get(seat, buys_before[seat])) != buys_before[seat]:
            yield f"{name} from {buys_before[seat]} to {count(buys, rules.words.buy)}"
        if after.missed.get(seat) != before.missed.get(seat):
            yield f"{name}’s missed round counts {after.missed.get(seat, 'the highest hand')}"
    for bonus in rules.bonuses:
        if after.holders(bonus.name) != before.holders(bonus.name):
            yield f"{bonus.name} for {_holders(after, bonus.name, names)}"
    if after.out is None and not before.out_known:
        yield "nobody went out"


def pack_to_fetch(rules: Rules, players: int) -> str:
    decks = rules.decks(players)
    jokers = rules.jokers(players, decks)
    said = count(decks, "deck") + (f", with {count(jokers, 'joker')}" if jokers else ", no jokers")
    if extra := decks - rules.usual_decks(players):
        said += f" (add {'a deck' if extra == 1 else count(extra, 'deck')} to the usual {decks - extra})"
    return said


def headline(game: Game, names: Names) -> str:
    if len(game.winners) > MOST_WINNERS_NAMED:
        return f"{len(game.winners)} players share the win"
    if lead := margin(game):
        return f"{outcome(game, names)}, by {lead}"
    return outcome(game, names)


def story(game: Game) -> str:
    if not game.winners:
        played = count(len(game.rows), "round") if game.rows else "no round"
        return f"Nobody wins, with {played} of {len(game.rules.rounds)} played."
    winner = game.winners[0]
    if len(game.winners) > 1:
        return f"Tied on {points(game.totals[winner])} at the end."
    if len(game.places) == 1:
        return "Everyone else left the table."
    if (came_back := comeback(game, winner)) and came_back.behind >= A_COMEBACK:
        rounds_left = len(game.rows) - came_back.after_round
        to_go = "one round" if rounds_left == 1 else count(rounds_left, "round")
        return f"From {came_back.behind} behind, with {to_go} to go."
    behind = [gaps.get(winner) for gaps in race(game)]
    return _taking_the_lead(behind) if len(behind) > 1 else ""


def _taking_the_lead(behind: list[int | None]) -> str:
    """Say when the winner took the lead, given how far behind each round left them, if they were in."""
    last_without_lead = max((number for number, gap in enumerate(behind, 1) if gap != 0), default=0)
    if last_without_lead == 0:
        return "In the lead from start to finish."
    if last_without_lead >= len(behind) - 1:
        return "Took the lead in the very last round."
    return f"In the lead from round {last_without_lead + 1} on."
