"""Keeping the laptop awake while a game is being played."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from flask import Flask

from .store.db import Unavailable
from .store.saved import open_revisions

LOOK_SECONDS = 20
AFTER_A_TOUCH = 60 * 60
"""A game that nobody has touched for an hour has been left for the night."""
AFTER_THE_END = 10 * 60
"""A laptop that has been idle all evening would otherwise sleep between the last round and Rematch."""


class ActivityWatcher:
    """Tells whether a game is being played, by watching the open games' revisions. No view has to report."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        self._until = 0.0
        self._touched = self._open_revisions() or {}

    def is_needed(self) -> bool:
        now = time.time()
        if (games := self._open_revisions()) is not None:
            self._touched = {revision: self._touched.get(revision, now) for revision in games}
        latest = max(self._touched.values(), default=0)
        self._until = max(latest + AFTER_A_TOUCH, min(self._until, now + AFTER_THE_END))
        return now < self._until

    def _open_revisions(self) -> dict[str, float] | None:
        with suppress(Unavailable), self._app.app_context():
            return open_revisions()
        return None


@contextmanager
def awake_during_games(app: Flask) -> Iterator[None]:
    stopping = threading.Event()
    watcher = threading.Thread(
        target=_watch, args=(ActivityWatcher(app), stopping), name="awake", daemon=True
    )
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join(timeout=2)


def _watch(activity: ActivityWatcher, stopping: threading.Event) -> None:
    while not stopping.wait(LOOK_SECONDS):
        if activity.is_needed():
            from wakepy import keep

            with keep.running(on_fail="pass"):
                while activity.is_needed() and not stopping.wait(LOOK_SECONDS):
                    pass
