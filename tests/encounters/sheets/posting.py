"""What a browser would post for a piece of HTML."""

from html.parser import HTMLParser

from django.http import QueryDict


class _Controls(HTMLParser):
    def __init__(self):
        super().__init__()
        self.data = QueryDict(mutable=True)
        self.templates = 0
        self.select = self.textarea = None

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        name = attributes.get("name")
        self.templates += tag == "template"
        if self.templates:
            return
        if tag == "input" and name:
            ticks = attributes.get("type") in {"checkbox", "radio"}
            if "disabled" not in attributes and (not ticks or "checked" in attributes):
                self.data.appendlist(name, attributes.get("value", "on" if ticks else ""))
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attributes or self.select not in self.data):
            self.data[self.select] = attributes["value"]
        elif tag == "textarea":
            self.textarea = name

    def handle_data(self, data):
        if self.textarea:
            self.data[self.textarea] = data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.templates -= tag == "template"
        self.textarea = None


def posted(html, changes=None):
    """The controls of `html` as they stand, with `changes` typed in. `None` unticks."""
    parser = _Controls()
    parser.feed(str(html))
    for name, value in (changes or {}).items():
        if value is None:
            del parser.data[name]
        else:
            parser.data.setlist(name, value if isinstance(value, list) else [value])
    return parser.data
