"""The application factory, and its log."""

import logging
import mimetypes
import re
import zlib
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import TextIO, cast

from flask import Flask
from flask.logging import wsgi_errors_stream
from flask_wtf.csrf import CSRFProtect
from sqlalchemy import URL

from . import web
from .assets import KEPT_SECONDS, MEDIA_TYPES, STATIC, TEMPLATES, usual_data_folder
from .backups.making import BackgroundBackups
from .backups.restoring import open_database
from .store.db import connect, db, follow_replacement
from .store.household import Household
from .store.results import bring_results_up_to_date

LARGEST_LOG = 250_000
_WAYS_IN = re.compile(r"(/guest/|code=|token=)[^\s/&'\"]+")


def create_app(
    household: Household | None = None,
    *,
    ask_for_code: bool = True,
    host: str = "0.0.0.0",
    demo: bool = False,
) -> Flask:
    household = household or Household(usual_data_folder())
    log_to(household.folder / "scorekeeper.log")
    open_database(household)
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    edition = _edition()
    app = Flask(
        __name__, template_folder=TEMPLATES, static_folder=STATIC, static_url_path=f"/static/{edition}"
    )
    app.config.update(
        SECRET_KEY=household.settings.secret,
        SQLALCHEMY_DATABASE_URI=URL.create("sqlite", database=str(household.database)),
        SQLALCHEMY_ENGINE_OPTIONS={
            "creator": lambda: connect(household.database),
            "pool_size": 10,
            "hide_parameters": True,
        },
        # Cookies ignore the port, so the demo needs a name of its own.
        SESSION_COOKIE_NAME="scorekeeper-demo" if demo else "scorekeeper",
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        SEND_FILE_MAX_AGE_DEFAULT=None if app.debug else KEPT_SECONDS,
        WTF_CSRF_TIME_LIMIT=None,
        MAX_CONTENT_LENGTH=web.LARGEST_FORM,
        MAX_FORM_MEMORY_SIZE=None,  # A pasted sheet is one field. Each view limits the whole request.
        ASK_FOR_CODE=ask_for_code,
        LISTENS_ON=host,
        DEMO=demo,
        EDITION=edition,
    )
    app.extensions.update(household=household, backups=BackgroundBackups(household))
    db.init_app(app)
    web.init_app(app)
    CSRFProtect(app)  # After the gate, which turns strangers away before their forms are read.
    with app.app_context():
        follow_replacement(db.engine, household.database)
        bring_results_up_to_date()
    return app


def _edition() -> str:
    """Return a name that changes with any source file, so that browsers may keep each one for good."""
    files = sorted([*STATIC.rglob("*.*"), *TEMPLATES.rglob("*.*"), *Path(__file__).parent.rglob("*.py")])
    contents = b"".join(path.read_bytes() for path in files)
    return f"{zlib.crc32(contents):08x}"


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
