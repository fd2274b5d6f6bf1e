"""Filling in a page's form as a browser would: by the labels of its fields and the words on its buttons."""

from html.parser import HTMLParser

from werkzeug.datastructures import MultiDict


class Page(HTMLParser):
    """The fields and buttons of a page that has one form."""

    def __init__(self, device, response):
        super().__init__()
        self.device, self.response = device, response
        self.fields, self.names, self.buttons, self.options = MultiDict(), {}, {}, {}
        self._select = self._open = None
        self._names_by_id = {}
        self.feed(response.text)
        self.names = {label: self._names_by_id.get(name, name) for label, name in self.names.items()}

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag in ("button", "label", "option"):
            self._open, self._text = (tag, given), ""
        if tag == "select":
            self._select = name
        if tag == "option" and ("selected" in given or self._select not in self.fields):
            self.fields[self._select] = given["value"]
        if tag == "input" and name and given.get("type") != "file":
            if given.get("type") not in ("checkbox", "radio") or "checked" in given:
                self.fields.add(name, given.get("value", ""))
            if self._open and self._open[0] == "label":
                self._open[1]["for"] = name
        if "id" in given and name:
            self._names_by_id[given["id"]] = name
        if "aria-label" in given and name:
            self.names[given["aria-label"]] = name

    def handle_data(self, data):
        if self._open:
            self._text += data

    def handle_endtag(self, tag):
        if self._open and self._open[0] == tag:
            given, text, self._open = self._open[1], " ".join(self._text.split()), None
            if tag == "button":
                self.buttons[text] = {given["name"]: given.get("value", "")} if "name" in given else {}
            elif tag == "option":
                self.options[self._select, text] = given["value"]
            else:
                self.names[text] = given.get("for")

    def __getitem__(self, label):
        return self.fields.get(self.names[label])

    def fill(self, typed):
        for label, value in typed.items():
            name = self.names[label]
            self.fields[name] = self.options.get((name, value), value)
        return self

    def tap(self, words):
        data = MultiDict([*self.fields.items(multi=True), *self.buttons[words].items()])
        reply = self.device.post(self.response.request.full_path, data=data, follow_redirects=True)
        return Page(self.device, reply)

    @property
    def text(self):
        return self.response.text
