"""An invented family, with years of games and one in progress. The same every time, but for the dates."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from random import Random

from .rummy import moves as m
from .rummy.replay import replay
from .rummy.rules import Rules
from .rummy.rules_file import preset
from .rummy.table import Seating
from .store.games import start_game
from .store.past import Finished, add_finished, finished
from .store.play import make_move

KNACK = {"Ann": 1.2, "Bob": 0.9, "Cy": 1.0, "Di": 1.0, "Grandma Jo": 1.5, "Ed": 0.8, "Flo": 1.1}
NOTES = (
    "At the lake",
    "Power cut, by candlelight",
    "After the big dinner",
    "Rained all day",
    "Birthday game",
)
BATCH = 250


def invent_family(games: int, advance: Callable[[int], object] = bool) -> None:
    dice, today = Random(7), date.today()
    runs, may_i = preset("runs-and-sets"), preset("may-i")
    usual = runs.for_game(pot=runs.pot)
    favourites = [usual] * 6 + [may_i.for_game()] * 3 + [may_i.for_game("simple")]
    span = min(30, 4 + games // 100) * 365
    evenings = [today - timedelta(dice.randint(1, span)) for _ in range(games * 2 // 3 + 1)]
    days = sorted(dice.choices(evenings, k=games))
    for start in range(0, games, BATCH):
        batch = [_past_game(dice, dice.choice(favourites), day) for day in days[start : start + BATCH]]
        add_finished(batch)
        advance(len(batch))
    tonight, names = m.new_id(), list(KNACK)[:6]
    start_game(tonight, usual, names, 0, today, "runs-and-sets")
    for move in _play(dice, usual, dict(enumerate(names, 1)), 4):
        if not (isinstance(move, m.Score) and move.round == 4):
            make_move(tonight, move)


def _past_game(dice: Random, rules: Rules, day: date) -> Finished:
    names = dict(enumerate(dice.sample(list(KNACK), dice.choice([3, 4, 4, 4, 5, 5, 6])), 1))
    short = rules.rounds[3].may_stop and dice.random() < 0.2
    played = list(_play(dice, rules, names, 4 if short else len(rules.rounds)))
    if short:
        played.append(m.Finish(round=5))
    game = replay(rules, Seating(seats=tuple(names), dealer=dice.choice(list(names))), played)
    return finished(game, played, names, day, dice.choice(NOTES) if dice.random() < 0.1 else "")


def _play(dice: Random, rules: Rules, names: dict[m.Seat, str], rounds: int) -> Iterator[m.Play]:
    values = list(rules.values.values())
    for number in range(1, rounds + 1):
        buys = {seat: dice.choices([0, 1, 2], [12 - number, 3, 1])[0] for seat in names}
        for seat, bought in buys.items():
            yield from (m.Buy(round=number, seat=seat) for _ in range(bought))
        out = dice.choices(list(names), [KNACK[name] for name in names.values()])[0]
        hands: dict[m.Seat, m.Hand] = {}
        for seat in (seat for seat in names if seat != out):
            caught = dice.random() < (0.1 + number / 25) / KNACK[names[seat]]
            held = rules.deal + buys[seat] * (1 + rules.buys.penalty_cards) if caught else dice.randint(1, 5)
            hands[seat] = sum(dice.choices(values, k=held))
        yield m.Score(round=number, out=out, hands=hands)
