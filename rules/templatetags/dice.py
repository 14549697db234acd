"""Dice, avatars and commands, as every game's templates draw them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.template.defaultfilters import stringfilter
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import slugify

from rules import words
from rules.dice.pool import Pool
from rules.dice.shown import Die
from rules.directions import isolated
from rules.games.scene import Avatar

register = template.Library()
register.filter("signed", words.signed)
register.filter("isolated", stringfilter(isolated))

SHAPES = {
    4: '<path d="M20 3 38 35H2z"/>',
    6: '<rect x="4" y="4" width="32" height="32" rx="6"/>',
    8: '<path d="M20 1 39 20 20 39 1 20z"/>',
}
ROUND = '<path d="M20 2 36 11v18L20 38 4 29V11z"/>'


@lru_cache(maxsize=2048)
def _svg(die: Die) -> str:
    label = "" if die.face is None else str(die.face).replace("-", "−")
    classes = ["die", "pale" if die.pale else "", die.mark, "wide" if len(label) > 2 else ""]
    label = escape(label)  # an imported campaign's dice may hold anything
    text = f'<text x="20" y="{30 if die.sides == 4 else 26}">{label}</text>' if label else ""
    # A mark is a shape as well as a colour.
    mark = '<path class="mark" d="M12 44h16"/>' if die.mark in ("good", "bad") else ""
    shape = SHAPES.get(die.sides, ROUND)
    names = escape(" ".join(filter(None, classes)))
    return f'<svg class="{names}" viewBox="0 0 40 40">{shape}{text}{mark}</svg>'


def _spoken(die: Die) -> str:
    name = f"pale d{die.sides}" if die.pale else f"d{die.sides}"
    return name if die.face is None else f"{name} {die.face}"


@register.filter
def dice(value: Pool | str | Iterable[Die | Mapping[str, Any]]) -> SafeString:
    """A pool, or dice as they are in views or in the stored log."""
    if isinstance(value, Pool | str):
        return _pool(value)
    return _row([die if isinstance(die, Die) else Die(**die) for die in value])


@register.filter
def dice_in_words(stored: Iterable[Mapping[str, Any]]) -> str:
    """For a list of rolls that is too long to draw."""
    return ", ".join(_spoken(Die(**die)) for die in stored) or "no dice"


@lru_cache(maxsize=256)
def _pool(pool: Pool | str) -> SafeString:
    return _row((Pool.of(pool) if isinstance(pool, str) else pool).dice)


def _row(each: Sequence[Die]) -> SafeString:
    if not each:
        return mark_safe('<span class="dim">no dice</span>')
    label, drawn = escape(", ".join(map(_spoken, each))), "".join(map(_svg, each))
    return mark_safe(f'<span class="dice" role="img" aria-label="{label}">{drawn}</span>')


@register.filter
def phrases(value: Iterable[Mapping[str, str]]) -> SafeString:
    each = [f'<b class="{escape(str(one["tone"]))}">{isolated(one["text"])}</b>' for one in value]
    return SafeString(" · ".join(each))


@register.filter
def minus(number: int) -> str:
    return str(number).replace("-", "−")


@register.filter
def sources(lines: Iterable[Mapping[str, Any]]) -> SafeString:
    """Where a logged roll's dice came from, and which were removed."""
    glyphs = {(6, False): "■", (8, False): "◆", (6, True): "□", (8, True): "◇"}

    def said(line: Mapping[str, Any]) -> str:
        drawn = "".join([glyphs.get((d["sides"], d["pale"]), "●") for d in line["dice"]])
        source = f"{isolated(line['label'])} {drawn}"
        return f"<del>{source}</del> (removed)" if line["removed"] else source

    return SafeString(" · ".join(map(said, lines)))


@register.simple_tag
@lru_cache(maxsize=256)
def term(name: str, words: str = "") -> SafeString:
    """A rules term, which opens the quick reference at its entry."""
    return format_html('<a class="term" href="#term-{}">{}</a>', slugify(name), words or name)


@register.filter
def avatar(who: Avatar | Mapping[str, Any], size: str = "") -> SafeString:
    """Someone's face, as it is in views or in the stored log. An upload has a "large" size too."""
    if not isinstance(who, Avatar):
        who = Avatar(**who)
    classes = "avatar foe" if who.foe else "avatar"
    if who.colour is not None:
        classes += f" c{who.colour}"
    query = f"?{size}" if size and who.portrait.startswith("portrait/") else ""
    return SafeString(
        f'<img class="{escape(classes)}" src="{escape(str(who.portrait))}{query}" alt="">'
    )


@register.simple_tag
def command(kind: str, /, **fields: object) -> SafeString:
    """The attribute that makes a button or a form send a command."""
    message = json.dumps({"type": kind, **fields})
    return SafeString(f'data-command="{escape(message)}"')


@register.simple_tag(takes_context=True)
def options(context: template.Context) -> SafeString:
    """For `games/parts/options.html`. A loop in the template is slower."""
    chosen, drawn = context.get("chosen"), []
    for value, label in context.get("options") or ():
        selected = " selected" if value == chosen else ""
        attribute, text = conditional_escape(value), conditional_escape(label)
        drawn.append(f'<option value="{attribute}"{selected}>{text}</option>')
    return SafeString("".join(drawn))
