"""The Jinja environment, for the few templates that every roll draws.

They are the `*.html.jinja` files, and Jinja draws them several times as quickly as Django's engine.
"""

from collections.abc import MutableMapping
from typing import Any

from django.utils.text import capfirst
from jinja2 import Environment
from jinja2.ext import Extension

from birg_site.lib.markup import unindented
from rules.templatetags import birg, dice, icons
from tables.rendering import panels


class Unindent(Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return unindented(source)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return self.globals  # not a ChainMap, which is slow to copy for every drawing


def environment(**options: Any) -> Environment:
    made = _Environment(**options, extensions=[Unindent], keep_trailing_newline=True)
    made.filters |= dice.register.filters | birg.register.filters | {"capfirst": capfirst}
    made.globals = {
        "command": dice.command,
        "term": dice.term,
        "icon": icons.icon,
        "part": panels.part,
        "fragment": panels.fragment,
        "fragments": panels.fragments,
    }
    return made
