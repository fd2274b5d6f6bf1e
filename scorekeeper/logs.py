"""Failures go to the terminal, and to a small file in the data folder."""

import logging
import re
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TextIO, cast

from flask.logging import wsgi_errors_stream

LARGEST_LOG = 250_000
_WAYS_IN = re.compile(r"(/guest/|code=|token=)[^\s/&'\"]+")


class _RedactingFormatter(logging.Formatter):
    """Blanks out codes and guests' links. The address that failed is logged, and may be enough to get in."""

    def format(self, record: logging.LogRecord) -> str:
        return _WAYS_IN.sub(r"\1...", super().format(record))


class _SmallFile(RotatingFileHandler):
    def doRollover(self) -> None:
        with suppress(PermissionError):  # Windows renames no file that is being read. It can grow till then.
            super().doRollover()


def log_to(path: Path) -> None:
    file = _SmallFile(path, maxBytes=LARGEST_LOG, backupCount=1, encoding="utf-8", delay=True)
    file.setLevel(logging.WARNING)
    handlers: list[logging.Handler] = [logging.StreamHandler(cast(TextIO, wsgi_errors_stream)), file]
    for handler in handlers:
        handler.setFormatter(_RedactingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    for logger in map(logging.getLogger, ("scorekeeper", "waitress", "werkzeug")):
        for earlier in logger.handlers:
            earlier.close()
        logger.handlers = list(handlers)
