"""Where things are. Templates and static files are in the package once installed, beside it in a checkout."""

import os
from pathlib import Path

import fontpkg
from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
IN_CHECKOUT = not (_PACKAGE / "templates").is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE
TEMPLATES = ROOT / "templates"
STATIC = ROOT / "static"
KEPT_SECONDS = 10 * 365 * 24 * 60 * 60
"""How long a browser may keep the table and the static files. They are renewed by the edition, not by age."""
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
"""These override the Windows registry, which often calls `.js` plain text. Browsers refuse such a module."""
# Each family is one variable font, which holds every weight.
_FAMILIES = {"sans.ttf": "Source Sans 3", "serif-bold.ttf": "Source Serif 4"}


def usual_data_folder() -> Path:
    """Return the data folder to use without --data. It outlasts a reinstall."""
    if chosen := os.environ.get("SCOREKEEPER_DATA"):
        return Path(chosen)
    return ROOT / "instance" if IN_CHECKOUT else _users_folder()


def outside_the_clone(data_folder: Path) -> Path | None:
    """Return where else to back up if these data are in a clone, and would be deleted with it."""
    in_clone = IN_CHECKOUT and data_folder == (ROOT / "instance").resolve()
    return _users_folder() / "backups-from-clones" if in_clone else None


def _users_folder() -> Path:
    return user_data_path("scorekeeper", appauthor=False)


def font_file(name: str) -> Path | None:
    return Path(fontpkg.path(_FAMILIES[name])) if name in _FAMILIES else None
