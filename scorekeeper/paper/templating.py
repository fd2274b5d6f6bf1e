"""What templates may call, on screen and on paper alike."""

import io

from jinja2 import Environment
from markupsafe import Markup

from ..rummy import telling, words
from ..rummy.moves import new_id
from ..rummy.rules import CARD_NAMES
from ..rummy.values import value_groups
from . import bars


def qr_code(address: str, standalone: bool = False) -> Markup:
    import segno

    drawn = io.BytesIO()
    segno.make(address, micro=False).save(
        drawn, "svg", xmldecl=False, svgns=standalone, omitsize=True, light="#fff", border=3, svgclass="qr"
    )
    return Markup(drawn.getvalue().decode())


def add_filters(environment: Environment) -> None:
    environment.trim_blocks = environment.lstrip_blocks = True
    wording = ("capital", "day", "gain", "listing", "money", "ordinal", "plural", "points", "signed")
    environment.filters.update({name: getattr(words, name) for name in wording}, counted=words.count)
    environment.filters.update(average=words.average, percent=words.percent)
    environment.globals.update(
        telling=telling,
        bars=bars,
        new_id=new_id,
        qr_code=qr_code,
        value_groups=value_groups,
        CARD_NAMES=CARD_NAMES,
    )
