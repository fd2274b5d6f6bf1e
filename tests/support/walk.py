"""Finds the pages by their links and the controls by looking, and taps one control of each kind twice."""

import re
from collections import deque
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from flask import Flask
from helpers import CASES
from werkzeug.exceptions import HTTPException

from scorekeeper import web

CONTROLS = "button, summary, [type=submit], [type=checkbox], [type=radio], [role=button], td.round"
DESCRIBE = """(all) => all.map((control, index) => {
  const { form, name, value, ariaLabel, innerText, labels } = control;
  const label = (ariaLabel || innerText || labels?.[0]?.innerText || value || "").trim();
  const address = control.getAttribute("formaction") ?? form?.getAttribute("action") ?? "";
  const action = form ? new URL(address, location).pathname : "";
  const type = control.type ?? control.className;
  const purpose = [type, form?.getAttribute("id"), form?.dataset.form, name, control.dataset.does].join();
  const unwanted = ":disabled, [aria-hidden=true], [data-repeats], [type=radio]:checked";
  return {
    index, label, action, purpose,
    identity: [action, purpose, name && value || label, control.closest("[role=group]")?.ariaLabel].join(),
    usable: control.checkVisibility() && !control.matches(unwanted),
    named: !!name && name !== "do" || control.matches("td, [form]"),
  };
})"""
UNCOVERED = """(control) => {
  control.scrollIntoView({ block: "center" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const onTop = document.elementFromPoint(x + width / 2, y + height / 2);
  return (control.closest("label") ?? control).contains(onTop);
}"""
READY = """(control) => {
  if (control.matches("summary")) control.parentElement.open = false;
  control.scrollIntoView({ block: "center" });
  scrollBy(0, -innerHeight / 8); // Leaves room above it for a row that it adds.
  window.tappedHere = true;
}"""
IS_NEW = "!window.tappedHere"
UNFOLD = "(all) => all.forEach((fold) => fold.open = true)"
LINKS = "(all) => all.filter((a) => a.origin === location.origin).map((a) => a.pathname + a.search)"
NAMES = re.compile(r"\b(Ann|Bob|Cy|Di|Ed|Flo|Zoe)\b|\d+")

SHEET = b"Date,Rules,Round,Ann,Bob\n2019-02-01,May I,1,0,25\n2019-02-01,May I,2,31,0\n"
TYPED = {
    "name": "Zoe",
    "name-1": "Ann",
    "name-2": "Bob",
    "date": "1999",
    "note": "At the lake",
    "points": "25",
}
TYPED |= {"total": "70", "total-1": "80", "total-2": "90"}
"""What goes in an empty box, by its name, so that its form is accepted."""
CHOSEN = {"into": "Flo"}


def _routes():
    app = Flask(__name__)
    web.init_app(app)
    return app.url_map


class Walk:
    def __init__(self, bench):
        self.bench, self.page, self.routes = bench, bench.page, _routes()
        self.scenes, self.pages_seen, self.tried = deque(), set(), set()
        self.refused = {}
        """Controls whose forms were turned down. Each is tried again wherever it is next seen."""
        self.reached, self.faults = set(), {}

    def through(self, *scenes):
        self._follow("/")
        last = deque(scenes)
        while self.scenes or last:
            scene = (self.scenes or last).popleft()
            self.bench.set(scene)
            if self.bench.is_as_furnished():  # Otherwise a link may be to something that the scene has made.
                for path in self.page.locator("a[href]:not([download], [data-download])").evaluate_all(LINKS):
                    self._follow(path)
            for number, (kind, control) in enumerate(self._controls_but(self.tried).items()):
                if number:
                    self.bench.set(scene)
                self._try(scene, kind, control)

    def routes_not_reached(self):
        return {rule.endpoint for rule in self.routes.iter_rules() if "POST" in rule.methods} - self.reached

    def _route(self, path, method="GET"):
        with suppress(HTTPException):
            return self.routes.bind("").match(urlsplit(path).path, method)
        return "", {}

    def _follow(self, path):
        """One page of each route is enough, except that each game and our own rules are of their own kind."""
        endpoint, values = self._route(path)
        game = values.get("game_id", "")
        asked = frozenset(dict(parse_qsl(urlsplit(path).query)))
        kind = endpoint, NAMES.search(game) is None and game, values.get("rules_id") == "ours", asked
        if (
            kind not in self.pages_seen
            and "." not in urlsplit(path).path
            and endpoint != "settings.download_backup"
        ):
            self.pages_seen.add(kind)
            self.scenes.append(lambda bench: self._arrive(lambda: bench.go(path)))

    def _arrive(self, go):
        go()
        self.page.locator("details").evaluate_all(UNFOLD)
        for box in self.page.locator("[method=post] [type=file]:not([name=photo])").all():
            box.set_input_files(self._file())
        for name, text in TYPED.items():
            for box in self.page.locator(
                f":is([method=post], [data-entry]) [type=text][name={name}]:visible"
            ).all():
                if not box.input_value():
                    box.fill(text)
        for choice in self.page.locator("[method=post] select:visible").all():
            if choice.get_attribute("name") in CHOSEN:
                choice.select_option(label=CHOSEN[choice.get_attribute("name")])
        if self.page.locator("[data-live]").count():
            self.page.wait_for_timeout(400)  # A live form is sent after a pause in the typing.
        self.bench.rest()

    def _file(self):
        return {
            "/import": {"name": "old.csv", "mimeType": "text/csv", "buffer": SHEET},
            "/restore": next((self.bench.spare / "backups").iterdir()),
            "/rules": CASES / "card-words.toml",
        }[urlsplit(self.page.url).path]

    def _controls(self):
        return [each for each in self.page.locator(CONTROLS).evaluate_all(DESCRIBE) if each["usable"]]

    def _controls_but(self, kinds):
        found = {}
        for kind, control in self._kinds():
            if kind not in kinds and kind not in found and self._find(control).evaluate(UNCOVERED):
                found[kind] = control
        return found

    def _kinds(self):
        """A row of buttons that differ only in whom or what they name is one kind."""
        for control in self._controls():
            words = control["purpose"] + ("" if control["named"] else f" {control['label']}")
            yield (self._route(control["action"], "POST")[0], NAMES.sub("", words)), control

    def _find(self, described):
        return self.page.locator(CONTROLS).nth(described["index"])

    def _try(self, scene, kind, described):
        bench, control = self.bench, self._find(described)
        control.evaluate(READY)
        [address], known = bench.state()["address"], {*self.tried, *self.refused, *dict(self._kinds())}
        point = bench.first_tap(control)
        once, name = bench.state(), f"{described['label']} on {address}"
        answers = [line.split() for line in once["sent"]]
        refused = described["action"] and any(status != "200" for status, _ in answers)
        # A new page starts at its top, and a refused form goes to its mistake.
        found = {"moved": not refused and not self.page.evaluate(IS_NEW) and self._moved(described, point)}
        found["late"] = bench.late_second_tap(point)
        if self._controls_but(known):  # Only now, since looking for them scrolls the page.
            self.scenes.append(lambda bench: self._arrive(lambda: (scene(bench), bench.tap(control))))
        if answers:  # Otherwise there is no answer for a tap to come before.
            found["at once"] = bench.quick_second_tap(scene, control, once)
        if any(found.values()):
            self.faults[name] = found
        if refused:
            self.refused[kind] = name
        else:
            self.tried.add(kind)
            self.refused.pop(kind, None)
            self.reached.update(self._route(path, "POST")[0] for _, path in answers)

    def _moved(self, described, point):
        """Where the control is now, if it is still on the page but no longer under the finger."""
        twins = [each for each in self._controls() if each["identity"] == described["identity"]]
        boxes = [self._find(twin).bounding_box() for twin in twins]
        return boxes and not any(_holds(box, point) for box in boxes) and {"from": point, "to": boxes}


def _holds(box, point):
    return 0 <= point["x"] - box["x"] <= box["width"] and 0 <= point["y"] - box["y"] <= box["height"]
