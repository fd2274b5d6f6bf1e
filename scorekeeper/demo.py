"""An invented family, with years of games and one in progress. The same every time, but for the dates."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from itertools import chain, count, islice
from random import Random
from typing import NamedTuple

from sqlalchemy import func, select

from . import demo_pictures
from .demo_pictures import Looks, Sitter
from .rummy import moves as m
from .rummy.replay import replay
from .rummy.rules import Rules
from .rummy.rules_file import preset
from .rummy.table import Seating
from .rummy.written import WrittenGame, WrittenRound
from .store.db import db, reading
from .store.games import describe_game, start_game
from .store.models import GameRow
from .store.past import GAMES_AT_ONCE, Finished, add_finished, finished, from_sheet
from .store.people import Person, people
from .store.photos import add_photos, set_portrait
from .store.play import make_move
from .store.players import describe_player
from .store.saved import NEWEST_FIRST, OVER, SavedGame, load_game, tonight

KNACK = {"Ann": 1.2, "Bob": 0.9, "Cy": 1.0, "Di": 1.0, "Grandma Jo": 1.5, "Ed": 0.8, "Flo": 1.1}
"""How likely each is to go out, and how unlikely to be caught with a full hand."""
ABOUT = {"Grandma Jo": "Taught us all to play at the kitchen table, and has never forgotten a discard."}
LOOKS = {
    "Ann": Looks("#f0c6a0", "#5a3420", has_long_hair=True),
    "Bob": Looks("#c68a5a", "#1f1a17"),
    "Cy": Looks("#f3cfae", "#b5532a", has_glasses=True),
    "Di": Looks("#f4d2b8", "#d9a441", has_long_hair=True),
    "Grandma Jo": Looks("#eac5a8", "#fbfaf6", has_long_hair=True, has_glasses=True),
    "Ed": Looks("#8d5a3b", "#b3b0a8"),
    "Flo": Looks("#b97d50", "#2a1d18", has_long_hair=True),
}
WALLS = ("#c9a877", "#8fb0bd", "#b9c49a", "#d6b1a3")
"""The background of each of the latest few photos."""
NOTES = (
    "At the lake",
    "Power cut, by candlelight",
    "After the big dinner",
    "Rained all day",
    "Birthday game",
    "On the porch until midnight",
    "The cat sat on the discards",
    "Loser washes up",
    "One more before bed",
    "New cards, very slippery",
)
SHOEBOX = ("From the shoebox in the attic", "On the back of a menu", "In pencil, with a coffee ring")
GAMES_FOR_EACH_OLD_SHEET = 15


class Sitting(NamedTuple):
    """A game that is yet to be dealt."""

    day: date
    rules: Rules
    names: dict[m.Seat, str]


def invent_family(games: int, advance: Callable[[int], object] = bool) -> None:
    dice, today = Random(7), tonight()
    runs, may_i = preset("runs-and-sets"), preset("may-i")
    usual = runs.for_game(pot=runs.pot)
    favourites = [usual] * 6 + [may_i.for_game()] * 3 + [may_i.for_game("simple")]
    years = min(30, 4 + games // 100)
    old_notes = SHOEBOX[: games // GAMES_FOR_EACH_OLD_SHEET]
    sittings = islice(_sittings(dice, _days(dice, today, years), favourites), games - len(old_notes))
    dealt = chain(
        (_past_game(dice, each) for each in sorted(sittings, key=lambda each: each.day)),
        (_old_sheet(dice, runs, today.year - years - 1 - n, note) for n, note in enumerate(old_notes)),
    )
    while batch := list(islice(dealt, GAMES_AT_ONCE)):
        add_finished(batch)
        advance(len(batch))
    _begin_tonight(dice, usual, today)
    for person in people().values():
        describe_player(person.id, ABOUT.get(person.name, ""))
        set_portrait(person.id, demo_pictures.portrait(_sitter(person)))
    _take_photos()


def _sitter(person: Person) -> Sitter:
    return Sitter(LOOKS[person.name], person.hex)


def _take_photos() -> None:
    """Give the latest evenings a photo of the players, and each old game one of its sheet."""
    last_of_each_day = select(func.max(GameRow.number)).where(OVER).group_by(GameRow.played_on)
    evenings = select(GameRow).where(GameRow.number.in_(last_of_each_day), GameRow.precision == "day")
    sheets = select(GameRow).where(GameRow.precision == "year")
    with reading():
        latest = list(
            map(load_game, db.session.scalars(evenings.order_by(*NEWEST_FIRST).limit(len(WALLS))).all())
        )
        oldest = list(map(load_game, db.session.scalars(sheets).all()))
    for saved, wall, note in zip(latest, WALLS, NOTES, strict=False):
        describe_game(saved.id, saved.played_on, saved.note or note)
        add_photos(saved.id, [demo_pictures.group_photo(list(map(_sitter, saved.people.values())), wall)])
    for saved in oldest:
        add_photos(saved.id, [demo_pictures.sheet_photo(_as_written(saved))])


def _as_written(saved: SavedGame) -> list[list[object]]:
    seats, game = saved.game.table.order, saved.game
    hands: list[list[object]] = [[row[seat].points for seat in seats] for row in game.rows]
    return [[saved.names[seat] for seat in seats], *hands, [game.totals[seat] for seat in seats]]


def _days(dice: Random, today: date, years: int) -> Iterator[date]:
    """Yield days to play on. The first few are for Home: the last weeks, and this week three years ago."""
    days_ago = chain([2, 9, 3 * 365], (dice.randint(10, years * 365) for _ in count()))
    return (today - timedelta(days) for days in days_ago)


def _sittings(dice: Random, days: Iterator[date], favourites: list[Rules]) -> Iterator[Sitting]:
    """Yield games to deal. The same people play up to three in an evening."""
    for day in days:
        rules = dice.choice(favourites)
        names = dict(enumerate(dice.sample(list(KNACK), dice.choice([3, 4, 4, 4, 5, 5, 6])), 1))
        yield from [Sitting(day, rules, names)] * dice.choice([1, 1, 2, 2, 3])


def _past_game(dice: Random, sitting: Sitting) -> Finished:
    day, rules, names = sitting
    short = rules.rounds[3].may_stop and dice.random() < 0.2
    played = list(_play(dice, rules, names, 4 if short else len(rules.rounds)))
    if short:
        played.append(m.Finish(round=5))
    game = replay(rules, Seating(seats=tuple(names), dealer=dice.choice(list(names))), played)
    return finished(game, played, names, day, dice.choice(NOTES) if dice.random() < 0.35 else "")


def _old_sheet(dice: Random, offered: Rules, year: int, note: str) -> Finished:
    """Return a paper game, of which only the year is known."""
    rules, names = offered.for_game(), dict(enumerate(["Grandma Jo", "Ann", "Bob"], 1))
    scores = [move for move in _play(dice, rules, names, len(rules.rounds)) if isinstance(move, m.Score)]
    rounds = [
        WrittenRound({seat: rules.count(score.hands.get(seat, 0)) for seat in names}, score.out)
        for score in scores
    ]
    return from_sheet(WrittenGame(rules, date(year, 1, 1), names, rounds, note, precision="year"))


def _begin_tonight(dice: Random, rules: Rules, today: date) -> None:
    game_id, names = m.new_id(), list(KNACK)[:6]
    start_game(game_id, rules, names, 0, today, "runs-and-sets")
    for move in _play(dice, rules, dict(enumerate(names, 1)), 4):
        if not (isinstance(move, m.Score) and move.round == 4):
            make_move(game_id, move)


def _play(dice: Random, rules: Rules, names: dict[m.Seat, str], rounds: int) -> Iterator[m.Play]:
    values, went_out = list(rules.values.values()), Counter[m.Seat]()
    for number in range(1, rounds + 1):
        buys = {seat: dice.choices([0, 1, 2], [12 - number, 3, 1])[0] for seat in names}
        for seat, bought in buys.items():
            yield from (m.Buy(round=number, seat=seat) for _ in range(bought))
        # Nobody goes out in more than about half the rounds, so that no total is too good to believe.
        hopeful = [seat for seat in names if went_out[seat] < rounds / 2]
        out = dice.choices(hopeful, [KNACK[names[seat]] for seat in hopeful])[0]
        went_out[out] += 1
        hands: dict[m.Seat, m.Hand] = {}
        for seat in (seat for seat in names if seat != out):
            caught = dice.random() < (0.1 + number / 25) / KNACK[names[seat]]
            held = rules.deal + buys[seat] * (1 + rules.buys.penalty_cards) if caught else dice.randint(2, 5)
            hands[seat] = sum(dice.choices(values, k=held))
        yield m.Score(round=number, out=out, hands=hands)
