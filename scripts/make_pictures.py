"""Screenshots of the sample family for the manual, and the icon as the PNG files that tablets want."""

import subprocess
import tempfile
from pathlib import Path

from helpers import EIGHT
from playwright.sync_api import Browser, Page, sync_playwright
from screens import LANDSCAPE, UNHURRIED, launch, link, tap
from servers import COMMAND, Caller, Server

ROOT = Path(__file__).parent.parent
PICTURES = ROOT / "docs" / "pictures"
SAMPLE_ROUNDS = [
    [27, 14, 70, 31, 0, 26, 9, 52],
    [6, 0, 22, 30, 20, 10, 41, 17],
    [33, 29, 0, 5, 89, 16, 38, 48],
]


def icons(browser: Browser) -> None:
    for size in (180, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((ROOT / "static" / "images" / "icon.svg").as_uri())
        page.screenshot(path=ROOT / "static" / "images" / f"icon-{size}.png")


def picture(page: Page, name: str) -> None:
    page.wait_for_load_state("load")
    page.wait_for_timeout(500)
    page.screenshot(path=PICTURES / f"{name}.png", animations="disabled", caret="initial")


def album(page: Page, _: Server) -> None:
    page.goto("/history")
    page.locator("a.line").first.tap()
    picture(page, "result")
    page.goto("/records")
    picture(page, "records")


def table(page: Page, server: Server) -> None:
    laptop = Caller(server)
    game = laptop.start("sample", EIGHT)
    for number, hands in enumerate(SAMPLE_ROUNDS, 1):
        laptop.score(game, number, hands)
    page.goto(game)
    tap(page, "Buy for Grandma Josephine", "Buy for Grandma Josephine", "Buy for Bob")
    picture(page, "table")
    tap(page, "Ann went out", "2", "5", "Next: Great Uncle Richard")
    tap(page, "King", "King", "Queen", "Nine", "Ace")
    picture(page, "pad")
    link(page, "Rules").tap()
    tap(page, "Sets and runs")
    picture(page, "topics")
    laptop.move(game, kind="finish", round=4)
    page.goto("/#game/sample")
    page.get_by_role("button", name="Rematch").wait_for()
    picture(page, "ending")
    page.goto("/#new")
    picture(page, "seats")


def rule_card(scratch: Path) -> None:
    pdf = scratch / "rules.pdf"
    subprocess.run(
        [*COMMAND, "--data", scratch, "print", "rules", "--rules", "runs-and-sets", "-o", pdf], check=True
    )
    subprocess.run(["pdftoppm", "-png", "-singlefile", "-r", "80", pdf, PICTURES / "rule-card"], check=True)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = launch(playwright)
        icons(browser)
        for command, take in (("demo", album), ("serve", table)):
            with Server(Path(scratch, command), command, "--no-code") as server:
                page = browser.new_page(viewport=LANDSCAPE, has_touch=True, base_url=server.url)
                page.add_init_script(UNHURRIED)
                take(page, server)
        rule_card(Path(scratch))


if __name__ == "__main__":
    main()
