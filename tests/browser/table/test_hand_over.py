"""Two tablets and the laptop, through outages, restores, renamings, Menu changes, files and wrong clocks.

The rule: after any hand-over, the book's names, totals, money and note are what the tablet showed, or include
what another screen added, or a question is waiting.
"""

import re
from collections import Counter
from datetime import datetime, timedelta
from random import Random

import pytest
from helpers import FOUR, only_long

from scorekeeper.backups.making import copy_database
from scorekeeper.backups.restoring import restore
from scorekeeper.store.bin import two_ways
from scorekeeper.store.hand_over import import_tablet_file
from scorekeeper.store.later_rounds import as_later_rounds
from scorekeeper.store.players import all_players, current_name, rename_player
from scorekeeper.store.saved import get_game, tonight
from scorekeeper.web.table.state import LIMITS

# The tablets run the table's own modules, on a page that sends and asks only when it is told to.
MODULES = """async ([folder, limits]) => {
    document.body.id = "screen";
    document.body.dataset.limits = JSON.stringify(limits);
    const load = (name) => import(`${folder}table/sync/${name}.js`);
    Object.assign(window, await load("kit"), await load("queue"), await load("table"));
    holdOnScreen("g");
    window.table = new Table("g");
}"""
SHOWN = """() => {
    const factsOf = (game, note) => Object.fromEntries([
        ...game.rounds.filter(({ score }) => score).map(({ number, score: { out, hands } }) =>
            [`round ${number}`, [out, Object.entries(hands).map(([seat, hand]) => [Number(seat), hand])]]),
        ...game.order.map((seat) => [`points ${seat}`, game.adjusted(seat)]),
        ...game.order.map((seat) => [`player ${seat}`, game.people[seat].key]),
        ["note", note],
        ["ante", game.rules.pot.ante],
    ]);
    const { game, saved, note, waiting } = table;
    const seats = game.order.map((seat) => [seat, game.totals[seat], game.money.net[seat]]);
    return {
        seats, note, waiting,
        facts: factsOf(game, note),
        seen: factsOf(game.with(saved), saved.note),
        ids: [...saved.moves.map(({ id }) => id), ...saved.edits],
        round: game.current?.number,
        rounds: game.rows.length,
        playing: [...game.current?.playing ?? []],
        first: game.rounds[0].score?.id,
        undo: table.toUndo?.id,
    };
}"""


class Tablet:
    def __init__(self, page, wrong_by):
        self.page, self.is_home = page, True
        page.clock.set_system_time(datetime.now() + wrong_by)
        page.goto("/history")
        page.wait_for_function("() => localStorage.kit")
        folder = (
            page.locator("script[src$='shared/page.js']").get_attribute("src").removesuffix("shared/page.js")
        )
        page.goto("/token")
        page.evaluate(MODULES, [folder, LIMITS])
        page.route("**/hand-over*", lambda route: route.continue_() if self.is_home else route.abort())

    @property
    def shown(self):
        return self.page.evaluate(SHOWN)

    def enter(self, entry):
        self.is_home = False
        self.page.evaluate(
            "async (entry) => { table.enter(entry); await new Promise(setTimeout); await send() }", entry
        )

    def come_home(self):
        self.is_home = True
        self.page.evaluate("async () => { await send(); await askForNews('g') }")
        assert self.shown["waiting"] == [], self.page.evaluate("[...refusals]")

    def save_a_file(self):
        with self.page.expect_download() as saving:
            self.page.evaluate("saveAsFile()")
        return saving.value.path()


def any_entry(dice, shown):
    number, seats = shown["round"], [seat for seat, *_ in shown["seats"]]
    seat, name = dice.choice(seats), f"Guest {dice.randrange(10**6)}"
    person = {"name": name, "key": name.replace(" ", "-"), "initials": "G", "colour": 0}
    newcomer = {"name": name, "key": person["key"], "shown": {"person": person}}
    weighted = [
        (2, {"kind": "note", "note": f"Note {dice.randrange(99)}"}),
        (1, {"kind": "stakes", "pot": {"ante": dice.choice([10, 25]), "go_out": 5}}),
        (1, {"kind": "swap", "seat": seat} | newcomer),
        (
            2,
            {
                "kind": "adjust",
                "round": number or max(shown["rounds"], 1),
                "seat": seat,
                "points": dice.randint(1, 50),
            },
        ),
        (2 * bool(shown["undo"]), {"kind": "undo", "target": shown["undo"]}),
    ]
    if number:
        out, *others = dice.sample(shown["playing"], len(shown["playing"]))
        hands = {str(each): dice.randint(2, 99) for each in others}
        weighted += [
            (7, {"kind": "score", "round": number, "out": out, "hands": hands}),
            (
                1.5 * (number > 1),
                {"kind": "correct", "round": 1, "replaces": shown["first"], "out": out, "hands": hands},
            ),
            (3, {"kind": "buy", "round": number, "seat": seat}),
            (1, {"kind": "join", "round": number, "seat": max(seats) + 1, "after": seats[-1]} | newcomer),
            (0.5, {"kind": "finish", "round": number}),
        ]
    weights, entries = zip(*weighted, strict=True)
    return dice.choices(entries, weights)[0]


def in_the_book(saved):
    game, net = saved.game, saved.game.money.net
    return [[seat, game.totals[seat], net[seat]] for seat in game.table.order], saved.note


def on_the_tablet(shown):
    return shown["seats"], shown["note"]


def book_facts(saved):
    """As `factsOf` has them."""
    game = saved.game
    rounds = {
        f"round {r.number}": [r.score.out, sorted(map(list, r.score.hands.items()))]
        for r in game.table.scored
    }
    points = {f"points {seat}": game.adjusted[seat] for seat in game.table.order}
    people = {f"player {seat}": saved.keys[seat] for seat in game.table.order}
    return rounds | points | people | {"note": saved.note, "ante": game.rules.pot.ante}


def changes(before, after):
    def plainly(facts, key):
        """One player may have several keys."""
        return (key.startswith("player") and current_name(facts.get(key))) or facts.get(key) or None

    return {key: after.get(key) for key in {*before, *after} if plainly(before, key) != plainly(after, key)}


def hold_the_rule(shown, before):
    """Checks the book against what a tablet showed and what the laptop had. Returns which case it was."""
    after, question = get_game("g"), two_ways("g")
    assert after.played_on <= tonight()
    if question:
        assert in_the_book(after) == in_the_book(before)
        assert in_the_book(question.other) == on_the_tablet(shown)
        return "asked"
    # Each side's changes stand. What a restore took from the laptop is no change of its own.
    is_restored = not {*shown["ids"]} <= before.ids
    laptops = {} if is_restored else changes(shown["seen"], book_facts(before))
    assert changes(shown["facts"] | laptops | changes(shown["seen"], shown["facts"]), book_facts(after)) == {}
    assert changes(book_facts(after) | laptops, book_facts(after)) == {}
    if before.ids <= {*shown["ids"], *(entry["id"] for entry in shown["waiting"])}:
        assert in_the_book(after) == on_the_tablet(shown)
        return "restored" if is_restored else "as shown"
    return "merged"


def answer(laptop, seen):
    """Gives whichever answer has been given least."""
    versions = two_ways("g")
    keep = min([*["both"] * (as_later_rounds(versions) is not None), "ours", "other"], key=seen.__getitem__)
    shown = re.search(r'name="shown"[^>]* value="([^"]*)"', laptop.get("/games/g/two-ways")[1])[1]
    laptop.post("/games/g/two-ways", {"shown": shown, "keep": keep})
    kept = get_game("g")
    if keep == "both":
        assert len(kept.game.rows) > len(versions.ours.game.rows)
    else:
        assert in_the_book(kept) == in_the_book(getattr(versions, keep))
    return keep


@pytest.mark.parametrize("seed", [1, *map(only_long, range(2, 5))])
def test_nothing_is_silently_dropped(app, device, laptop, tmp_path, seed):
    dice, household, seen = Random(seed), app.extensions["household"], Counter()
    laptop.start("g", FOUR)
    tablets = [Tablet(device("/token"), wrong_by) for wrong_by in (timedelta(4 * 365), timedelta(-1))]
    copy_database(household.database, backup := tmp_path / "backup.db")

    def hand_over(tablet):
        shown, before = tablet.shown, get_game("g")
        if not shown["waiting"]:
            return
        if dice.random() < 0.2:
            assert import_tablet_file(tablet.save_a_file()).refusals == []
            hold_the_rule(shown, before)
        tablet.come_home()
        seen[hold_the_rule(shown, before)] += 1
        if two_ways("g"):
            seen[answer(laptop, seen)] += 1
        tablet.come_home()
        assert (two_ways("g"), on_the_tablet(tablet.shown)) == (None, in_the_book(get_game("g")))

    for turn in range(40):
        scoring = dice.sample(tablets, dice.choice([1, 2]))
        for tablet in scoring:
            if dice.random() < 0.7:
                tablet.come_home()
            for _ in range(dice.randint(1, 2)):
                tablet.enter(any_entry(dice, tablet.shown))
        if dice.random() < 0.2:
            restore(household, backup)
        if dice.random() < 0.2:
            rename_player(dice.choice(all_players()).id, f"Renamed {turn}")
        for tablet in scoring:
            hand_over(tablet)
    assert {*seen} >= {"as shown", "restored", "merged", "asked", "ours", "other"}
    assert seen["both"] or seed > 1
