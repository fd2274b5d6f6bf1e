"""The screens' stylesheets keep to the theme. Documents have their own measures."""

import re

import pytest

from scorekeeper.assets import STATIC

APART = ("paper", "theme.css", "people.css")
STYLESHEETS = [path for path in STATIC.rglob("*.css") if not {path.name, path.parent.name} & set(APART)]
STRAYS = {
    "colour": r"#[0-9a-f]{3,8}\b(?=[^{}]*;)",
    "size of type": r"font(?:-size)?: (?:bold |italic |600 )?[\d.]+(?:rem|px)",
    "padding or gap": r"\s(?:padding|gap)[a-z-]*:[^;]*\drem",
    "breakpoint": r"@media[^{]*\(m..-(?!width: (?:43|55)(?:.01)?em|height: 30(?:.01)?em)[^)]*",
}


@pytest.mark.parametrize("what", STRAYS)
def test_no_stylesheet_has_one_of_its_own(what):
    found = [
        (path.name, stray) for path in STYLESHEETS for stray in re.findall(STRAYS[what], path.read_text())
    ]
    assert (len(STYLESHEETS) > 20, found) == (True, [])
