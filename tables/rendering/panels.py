"""Drawing views. A panel that changes is drawn again only in the fragments that changed."""

import hashlib
import sys
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.template import Context, Engine, TemplateDoesNotExist
from django.template.loader import get_template
from django.utils.safestring import SafeString

from rules.memo import memoized, shared

Fragments = dict[tuple[str, Hashable], SafeString]  # by template and view

# While a panel is drawn: the fragments that it had last time, and those that it has used so far.
_fragments: ContextVar[tuple[Fragments, Fragments]] = ContextVar("fragments")


@dataclass(frozen=True)
class Panel:
    """A drawn view."""

    html: SafeString
    digest: str  # what a browser names it by, to say that it has it already
    fragments: Fragments


@cache
def _renderer(template: str) -> Callable[[dict[str, Any]], str]:
    """With no request and no localising, which would be most of the cost."""
    with suppress(TemplateDoesNotExist):
        return get_template(f"{template}.jinja", using="jinja2").render
    found = Engine.get_default().get_template(template)
    return lambda values: found.render(Context(values, use_l10n=False, use_tz=False))


def draw(template: str, values: dict[str, Any]) -> SafeString:
    """A template's output. Its file's name may have `.jinja` added; see `jinja.py`."""
    return SafeString(_renderer(template)(values))


def part(template: str, **values: Any) -> SafeString:
    """For one template to include another, whichever engine each is for."""
    return draw(template, values)


def _draw_view(template: str, view: Hashable) -> SafeString:
    return SafeString("" if view is None else draw(template, {"v": view}).strip())


def fragment(template: str, view: Hashable) -> SafeString:
    """The template gets the view as `v`, and nothing else."""
    return fragments(template, [view])


def fragments(template: str, views: Iterable[Hashable]) -> SafeString:
    earlier, used = _fragments.get(({}, {}))
    drawn = []
    for view in views:
        if view is not None:
            key = template, view
            html = used[key] = earlier.get(key) or _draw_view(template, view)
            drawn.append(html)
    return SafeString("\n".join(drawn))


def name_of(template: str) -> str:
    return sys.intern(template.rpartition("/")[2].removesuffix(".html"))  # every socket keeps it


def redraw(template: str, view: Hashable, earlier: Fragments) -> Panel:
    used: Fragments = {}
    token = _fragments.set((earlier, used))
    try:
        inner = _draw_view(template, view)
    finally:
        _fragments.reset(token)
    digest = hashlib.sha256(inner.encode()).hexdigest()[:12]
    html = f'<div id="p-{name_of(template)}" class="panel" data-digest="{digest}">{inner}</div>'
    return Panel(SafeString(html), digest, used)


@memoized(1)  # it is asked for again if its digest is not the browser's
def panel(template: str, view: Hashable) -> Panel:
    drawn = redraw(template, view, {})
    return Panel(drawn.html, shared(drawn.digest), drawn.fragments)  # every socket keeps that


@memoized(32)  # all of one page's panels, which a page that polls asks about each time
def digest(template: str, view: Hashable) -> str:
    return panel(template, view).digest


def for_page(views: Mapping[str, Hashable]) -> dict[str, SafeString]:
    """Each panel by its name, for a page to put in its place."""
    page = {}
    for template, view in views.items():
        digest(template, view)  # the page's hello is about to ask for it
        page[name_of(template)] = panel(template, view).html
    return page
