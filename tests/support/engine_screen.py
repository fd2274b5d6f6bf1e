"""Driving WebKit or Firefox as a player would: by the names on the buttons."""

from itertools import count

from selenium.common import exceptions
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

PASSING = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
    exceptions.NoSuchFrameException,
    exceptions.StaleElementReferenceException,
    AssertionError,
)
# Asking the driver for each control's name would take a second a tap. A test taps faster than anyone could,
# so its last tap is forgotten.
CONTROL_NAMED = """
    const [selector, name] = arguments;
    const said = (node) => node.nodeType === Node.TEXT_NODE ? node.data
        : node.nodeType !== Node.ELEMENT_NODE || node.matches("[aria-hidden=true], select") ? ""
        : node.getAttribute("aria-label") ?? [...node.childNodes].map(said).join("");
    const isNamed = (control) => [control, ...control.labels ?? []]
        .some((each) => said(each).replace(/\\s+/g, " ").trim() === name);
    const inReach = (control) => control.getClientRects().length && !control.disabled
        && !control.closest("[inert], details:not([open]) > :not(summary)");
    const isSliding = document.querySelector(".pad")?.getAnimations().length;
    if (document.readyState !== "complete" || isSliding) return null;
    const within = document.querySelector("dialog:modal") ?? document;
    const found = [...within.querySelectorAll(selector)].filter(isNamed).find(inReach);
    found?.scrollIntoView({ block: "center" });
    sessionStorage.removeItem("last tap");
    return found;
"""
_hosts = count(1)


class Screen:
    """One device. It has a host name of its own, and so its own cookies and storage."""

    def __init__(self, driver):
        self.driver, self.origin = driver, f"http://tablet-{next(_hosts)}.test"
        self.run = driver.execute_script

    def open(self, path):
        self.driver.get(self.origin + path)
        self.expect_path(bool)  # WebKit's driver may come back before the scripts have loaded.

    def resize(self, width, height):
        """What is left for the page inside the window."""

        def fits():
            window, (across, down) = (
                self.driver.get_window_rect(),
                self.run("return [innerWidth, innerHeight]"),
            )
            if (across, down) == (width, height):
                return True
            wider, taller = width - across, height - down
            self.driver.set_window_rect(width=window["width"] + wider, height=window["height"] + taller)
            return False

        self.until(fits, f"The window would not be {width} by {height}", every=0.2)

    def until(self, holds, otherwise="", every=0.03):
        try:
            return WebDriverWait(self.driver, 15, every, PASSING).until(lambda _: holds())
        except exceptions.TimeoutException:
            raise AssertionError(f"{otherwise}. {self.driver.current_url} says: {self.words()}") from None

    def words(self):
        # Firefox answers None from a page that is being left.
        return " ".join((self.run("return document.body.innerText") or "").split())

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent.trim())"
        return self.run(script, selector)

    def expect(self, words):
        self.until(lambda: words in self.words(), f"“{words}” did not show")

    def expect_path(self, matches):
        """Of a page that has loaded. Gives the path."""
        script = "return document.readyState === 'complete' ? location.pathname : ''"
        return self.until(
            lambda: matches(path := self.run(script) or "") and path, "The next page did not come"
        )

    def _use(self, selector, name, act):
        def attempt():
            control = self.run(CONTROL_NAMED, selector, name)
            assert control
            act(control)
            return True

        self.until(attempt, f"“{name}” was not within reach")

    def tap(self, *names):
        for name in names:
            self._use("button, a, summary, input", name, lambda control: control.click())

    def fill(self, name, text):
        self._use("input, textarea", name, lambda field: (field.clear(), field.send_keys(text)))

    def choose(self, name, option):
        self._use("select", name, lambda field: Select(field).select_by_visible_text(option))

    def seat(self, name):
        self.fill("Player name", name)
        self.tap("Add player")
        self.until(lambda: name in self.texts(".seat b"), f"{name} got no seat")

    def enter_round(self, names, hands):
        """Type each total; the 0 went out."""
        self.tap(f"{names[hands.index(0)]} went out")
        held = [(name, hand) for name, hand in zip(names, hands, strict=True) if hand]
        for index, (name, hand) in enumerate(held):
            self.tap(*([f"Next: {name}"] if index else []), *str(hand))
        self.tap("Save round")

    def expect_totals(self, totals, saved=True):
        cells = f".sheet{':not(.unsaved)' if saved else '.unsaved'} td.total b"
        self.until(lambda: self.texts(cells) == list(map(str, totals)), f"The totals are not {totals}")

    def back(self):
        self.driver.back()
