"""Home: a game to resume or start, most wins this year, and games to remember."""

from flask import Blueprint, render_template

from ...history import memories
from ...store.db import reading
from ...store.household import current_household
from ...store.last_time import last_time
from ...store.people import people
from ...store.photos import photos_of
from ...store.saved import open_games, tonight
from ..access.views import pairing, remember_device
from .rematch import RematchForm

blueprint = Blueprint("home", __name__)
LATEST_RESULTS = 5


@blueprint.get("/")
def show() -> str:
    remember_device()
    settings, today = current_household().settings, tonight()
    with reading():
        this_week = memories.this_week(today)
        shown = {
            "open_games": open_games(),
            "last": last_time(today),
            "people": people(),
            "most_wins": memories.race(today),
            "lately": memories.lately(LATEST_RESULTS),
            "this_week": this_week,
            "photos": photos_of([this_week.saved.id])[this_week.saved.id] if this_week else [],
            "unbeaten": memories.records_standing(this_week.saved) if this_week else [],
        }
    return render_template(
        "history/home.html",
        **shown,
        today=today,
        again=RematchForm(),
        pairing=pairing() if settings.devices < 2 else None,
        backup_trouble=settings.backup_trouble,
    )
