"""Setting up a game. The form is the only state: each tap posts it, and it comes back changed."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import ButtonField, StringField

from ...rummy.limits import dry_pot
from ...rummy.refusal import Refused
from ...rummy.rules import FEWEST_PLAYERS, MOST_PLAYERS
from ...rummy.telling import pack_to_fetch
from ...rummy.words import capital, fold, plural
from ...store.games import start_game
from ...store.last_time import last_started, rules_for_rematch
from ...store.people import people
from ...store.players import all_players, one_seat_each, player_name
from ...store.saved import SavedGame, get_game
from ..old_scores.game_choice import GameChoiceForm
from ..plain_forms import NewId, Reference, Several, Today

blueprint = Blueprint("new_game", __name__)

DRAW = "*"


class NewGameForm(GameChoiceForm):
    id = NewId()
    today = Today()
    after = Reference(needed=False)
    """The game of which this is a rematch."""
    name = StringField("Player name")
    seat = Several()
    dealer = StringField()
    add = ButtonField("Add player")
    pick = ButtonField()
    remove = ButtonField()
    up = ButtonField()
    again = ButtonField("Same as last time")
    start = ButtonField("Start game")

    def rearrange(self, last_table: list[str]) -> None:
        """Does what the tapped button asks. Each names its player, so a repeat changes nothing."""
        wanted, self.seat.data = self.seat.data if self.again.data is None else last_table, []
        with self.catching(self.name):
            for name in wanted:
                self._seat(name)
            if self.pick.data and self.pick.data not in self.seat.data:
                self._seat(self.pick.data)
            typed = (self.name.data or "").strip()
            if self.add.data is not None or (typed and self.start.data is not None):
                self._seat(typed)
                self.name.data = ""
        names = self.seat.data
        if self.remove.data in names:
            names.remove(self.remove.data)
        if self.up.data in names:
            at = names.index(self.up.data)
            names[at - 1], names[at] = names[at], names[at - 1]

    def _seat(self, typed: str) -> None:
        name = player_name(typed)
        name = next((player.name for player in all_players() if fold(player.name) == fold(name)), name)
        one_seat_each([*self.seat.data, name])
        if len(self.seat.data) == MOST_PLAYERS:
            raise Refused(f"The table is full: a game has room for {MOST_PLAYERS} players.")
        self.seat.data.append(name)

    def settle_dealer(self) -> None:
        if self.seat.data and self.dealer.data not in (*self.seat.data, DRAW):
            self.dealer.data = self.seat.data[0]


@blueprint.route("/games/new", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    after, last = request.args.get("after"), last_started()
    form = NewGameForm.posted(**_as_a_rematch(get_game(after)) if after else {})
    last_table = [last.names[seat] for seat in last.game.table.present] if last else []
    starting = form.start.data is not None
    if starting:
        form.validate()
    if request.method == "POST":
        form.rearrange(last_table)
        if last and form.again.data is not None:
            form.dealer.data = last.names[last.game.dealer_of_rematch]
        form.settle_dealer()
    if starting and not form.errors:
        with form.catching():
            return _start(form)
    everyone = people()
    page = render_template(
        "table/new_game.html",
        form=form,
        known=[everyone[player.id] for player in all_players() if not player.retired],
        last_table=last_table,
        advice=_advice(form),
        DRAW=DRAW,
    )
    return page, form.status


def _as_a_rematch(saved: SavedGame) -> dict[str, object]:
    return {
        "after": saved.id,
        "like": rules_for_rematch(saved),
        "seat": [saved.names[seat] for seat in saved.game.staying],
        "dealer": saved.names[saved.game.dealer_of_rematch],
    }


def _start(form: NewGameForm) -> ResponseReturnValue:
    names = form.seat.data
    dealer = names.index(form.dealer.data) if form.dealer.data in names else None
    start_game(
        form.id.data, form.chosen_rules(), names, dealer, form.today.day, form.rules.data, form.after.data
    )
    return redirect(url_for("table.show", game_id=form.id.data), 303)


def _advice(form: NewGameForm) -> list[str]:
    players = len(form.seat.data)
    if players < FEWEST_PLAYERS:
        return []
    try:
        rules = form.chosen_rules()
    except Refused:
        return []
    advice = [f"Fetch {pack_to_fetch(rules, players)}."]
    if rules.pot and (warning := dry_pot(rules.pot, len(rules.rounds), players)):
        advice.append(warning)
    if rules.buys.cost and not rules.pot:
        advice.append(f"{capital(plural(rules.words.buy))} are free tonight, with no pot to pay into.")
    return advice
