"""Work on a file that may outlast a request, so that a page can show how far it has got."""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from ...spreadsheet.plan import Progress

Result = TypeVar("Result")
MOST_KEPT = 8
PATIENCE_SECONDS = 1.5


class Job(Generic[Result]):
    def __init__(self, work: Callable[[Progress], Result], worker: Executor | None = None) -> None:
        self.progress = "Opening the file", 0, 0
        self._patient_until = time.monotonic() + PATIENCE_SECONDS
        self.future: Future[Result] = (worker or ThreadPoolExecutor(1)).submit(work, self._advance)

    def _advance(self, doing: str, done: int, of: int) -> None:
        self.progress = doing, done, of

    def is_done(self) -> bool:
        """Return whether it has ended.

        A new job is given a moment, so that a small file needs no progress page.
        """
        return bool(wait([self.future], max(0, self._patient_until - time.monotonic())).done)


class Jobs(Generic[Result]):
    def __init__(self, worker: Executor | None = None) -> None:
        self._worker = worker or ThreadPoolExecutor(1)
        self._jobs: dict[Hashable, Job[Result]] = {}
        self._lock = threading.Lock()

    def start(self, key: Hashable, work: Callable[[Progress], Result]) -> Job[Result]:
        """Start the work, or find it already started, so that a second tap or a reload repeats nothing."""
        with self._lock:
            if key not in self._jobs:
                for uncollected in list(self._jobs)[:-MOST_KEPT]:
                    if self._jobs[uncollected].future.done():
                        del self._jobs[uncollected]
                self._jobs[key] = Job(work, self._worker)
            return self._jobs[key]

    def get(self, key: Hashable) -> Job[Result] | None:
        return self._jobs.get(key)

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)
