"""Where the templates and static files are: inside the package once installed, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
IN_CHECKOUT = not (_PACKAGE / "templates").is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE
TEMPLATES = ROOT / "templates"
STATIC = ROOT / "static"
