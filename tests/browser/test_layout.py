"""What fits where, and for whom."""

from axe_playwright_python.sync_playwright import Axe
from helpers import FOUR, worked_game
from playwright.sync_api import expect
from screens import LANDSCAPE, PHONE, button, tap
from snapshots import snapshot

from scorekeeper.store.photos import add_photos, set_portrait

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
LOOKS = WCAG | {"runOnly": ["color-contrast", "link-in-text-block", "target-size"]}
"""The rules whose verdict depends on the theme or the screen."""
TALL_PHONE = PHONE | {"height": 8000}
"""So that a bar which sticks to the foot of the screen covers nothing."""
TOO_WIDE = "document.documentElement.scrollWidth > document.documentElement.clientWidth"
PATHS = """
    /games/a /games/a/evening /history /history?q=ann /history/add /history/bin
    /records /players/1 /players/1/change /players/1/portrait/square
    /settings /restore /import /rules /rules/kalooki /rules/new/edit?copy=liverpool
    /print /print?what=sheet /print?game=a&what=game /nowhere
"""
SCREENS = {
    "": "Lately",
    "new": "Start game",
    "game/g/menu": "Guests’ phones",
    "game/g/rules": "Going out",
    "game/g": "Total",
}
"""The table's, each with some words that show once it is drawn."""


def every_page(device, laptop, **options):
    """Yields the same browser page, showing each screen in turn."""
    page = device("/code", paired=False, **options)
    yield page
    for game_id in ("a", "b"):
        for number, hands in enumerate(worked_game(1)[1], 1):
            laptop.score(laptop.start(game_id, FOUR), number, hands)
    laptop.post(f"{laptop.start('binned', FOUR)}/bin", {})
    laptop.score(laptop.start("g", FOUR), 1, [0, 25, 40, 7])
    set_portrait(1, snapshot())
    add_photos("a", [snapshot()])
    page = device(**options)
    for path in PATHS.split():
        page.goto(path)
        page.locator("details").evaluate_all("(all) => all.forEach((each) => each.open = true)")
        yield page
    page.goto("/#game/b")
    expect(button(page, "Rematch")).to_be_visible()
    yield page
    for screen, words in SCREENS.items():
        page.goto(f"/#{screen}")
        expect(page.get_by_text(words).first).to_be_visible()
        yield page
    tap(page, "Ann went out", "King")
    yield page
    page.goto(laptop.guest_link("/games/g"))
    yield page
    tap(page, "Bob", "Count my hand", "King")
    yield page


def faults_of(page, size, theme, options):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=theme)
    page.wait_for_function("() => document.getAnimations().length === 0")  # The pad fades in.
    violations = Axe().run(page, options=options).response["violations"]
    found = [(each["id"], node["html"][:120]) for each in violations for node in each["nodes"][:2]]
    return [(page.url, theme, fault) for fault in found + ["too wide"] * page.evaluate(TOO_WIDE)]


def test_every_page_passes_axe_in_both_themes_and_is_no_wider_than_a_phone(app, device, laptop):
    found = []
    for page in every_page(device, laptop, reduced_motion="reduce"):
        found += faults_of(page, TALL_PHONE, "dark", LOOKS) + faults_of(page, LANDSCAPE, "light", WCAG)
    assert found == []


def test_the_home_screen_icon_opens_full_screen(laptop, device):
    page = device()
    address = page.locator("[rel=manifest]").get_attribute("href")
    manifest = page.evaluate("async (address) => (await fetch(address)).json()", address)
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {laptop.get(address.replace("manifest.json", icon["src"]))[0] for icon in manifest["icons"]} == {
        200
    }
