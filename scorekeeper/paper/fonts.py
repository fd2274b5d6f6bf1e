"""The typefaces of our documents, which come as dependencies."""

from importlib.util import find_spec
from pathlib import Path

_FILES = {
    "sans.ttf": ("font_source_sans_pro", "SourceSansPro-Regular.ttf"),
    "sans-bold.ttf": ("font_source_sans_pro", "SourceSansPro-Bold.ttf"),
    "serif-bold.ttf": ("font_source_serif_pro", "SourceSerifPro-Bold.ttf"),
}


def font_file(name: str) -> Path | None:
    spec = find_spec(_FILES[name][0]) if name in _FILES else None
    return Path(spec.origin).with_name("files") / _FILES[name][1] if spec and spec.origin else None
