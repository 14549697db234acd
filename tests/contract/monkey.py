"""Finds the commands that a page offers, and fills in their forms at random."""

import json
import re
from functools import lru_cache
from html import unescape
from itertools import chain

WORDS = ["ford", "the old mill", "<b>&'\"", "שלום", "5 1 7", "/roll 2d6", "x" * 79]
# Enough for what our templates write, and several times as quick as html.parser.
TAG = re.compile(r"""<(/?)([a-z][\w-]*)((?:[^>"']+|"[^"]*"|'[^']*')*+)>([^<]*)""")
ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
VOID = {"input", "img", "br", "meta", "link", "hr"}
WANTED = re.compile(r"\b(?:data-command|id|name|value)\b")


class SeededRoller:
    def __init__(self, random):
        self.random = random

    def roll(self, sides):
        return self.random.randint(1, sides)


@lru_cache(maxsize=20_000)
def _attributes(text):
    if not WANTED.search(text):
        return {}
    found = {name: unescape("".join(value)) for name, *value in ATTRIBUTE.findall(text)}
    if "data-command" in found:
        found["data-command"] = json.loads(found["data-command"])
    return found


class Offers:
    """`offers` holds (command, controls, the selector of more controls) for each one."""

    def __init__(self, markup):
        self.offers, self.by_id, self._open = [], {}, []
        if "data-command" not in markup:
            return
        for closes, tag, attributes, text in TAG.findall(markup):
            if closes:
                self._end(tag)
            else:
                self._start(tag, attributes, text)

    def _start(self, tag, attributes, text):
        attrs, controls = {"tag": tag, **_attributes(attributes)}, []
        if "data-command" in attrs:
            self.offers.append((attrs["data-command"], controls, attrs.get("data-with")))
        if "id" in attrs:
            self.by_id["#" + attrs["id"]] = controls
        if "name" in attrs and tag in ("input", "select", "textarea", "button"):
            attrs["options"] = []
            for _, _, enclosing in self._open:
                enclosing.append(attrs)
        if tag == "option":
            select = next(a for t, a, _ in reversed(self._open) if t in ("select", "datalist"))
            select.get("options", []).append(attrs.get("value", unescape(text)))
        if tag not in VOID and not attributes.endswith("/"):
            self._open.append((tag, attrs, controls))

    def _end(self, tag):
        if self._open and self._open[-1][0] == tag:
            self._open.pop()
        elif any(open_tag == tag for open_tag, _, _ in reversed(self._open)):
            while self._open.pop()[0] != tag:
                pass


@lru_cache(maxsize=256)
def _offers(markup):
    parsed = Offers(markup)
    return [
        (command, [*controls, *parsed.by_id.get(shared, ())])
        for command, controls, shared in parsed.offers
    ]


def offers_in(markups):
    """(command, the controls that go with it) for each button and form."""
    return list(chain.from_iterable(map(_offers, markups)))


def pick(panels, random, weight):
    """A command, choosing among types by `weight` and then evenly within the type."""
    offers = offers_in(panels)
    kinds = sorted({command["type"] for command, _ in offers})
    [kind] = random.choices(kinds, [weight(kind) for kind in kinds])
    command, controls = random.choice([offer for offer in offers if offer[0]["type"] == kind])
    return command | filled(random, controls)


def filled(random, controls):
    fields, one_of = {}, {}
    for control in controls:
        if control["tag"] == "button" or control.get("type") == "radio":
            one_of.setdefault(control["name"], []).append(control.get("value", ""))
        elif (value := _value(random, control)) is not None:
            _put(fields, control["name"], value)
    for name, values in one_of.items():
        _put(fields, name, random.choice(values))
    return fields


def _put(fields, name, value):
    if name.endswith("[]"):
        fields.setdefault(name[:-2], []).append(value or "0")
    elif value:
        fields[name] = value


def _value(random, control):
    kind = control.get("type")
    if control["tag"] == "select":
        return random.choice(control["options"] or [""])
    if kind == "checkbox":
        return control.get("value", "on") if random.random() < 0.55 else None
    if kind == "hidden" or (random.random() < 0.4 and (control.get("value") or kind == "number")):
        return control.get("value", "")
    if kind == "number":
        return str(random.choice([0, 1, 1, 2, 3, 5, 12, -20]))
    return random.choice(WORDS)
