"""Lucide's icons, found by a word."""

import re
from collections.abc import Iterator
from importlib.resources import files
from io import BytesIO
from typing import Annotated
from zipfile import ZipFile

from pydantic import Field

from rules.faces.words import ICON_OF, ICON_OF_THING

MAX_FOUND = 48
PLAIN = "user-round"
# The stylesheet gives a foe and a marker a background. A thing is drawn on either theme's.
STROKES = {"foe": "#ffd9d3", "plain": "#14181d", "thing": "#7f8a98"}


# Opened once, since that takes far longer than reading an icon. A fork would share a file's place.
_ARCHIVE = ZipFile(BytesIO(files("lucide").joinpath("lucide.zip").read_bytes()))
NAMES = frozenset(name.removesuffix(".svg") for name in _ARCHIVE.namelist())


def source(name: str) -> str:
    """An icon's SVG file, on one line."""
    return " ".join(_ARCHIVE.read(f"{name}.svg").decode().split())


def svg(name: str, side: str) -> str:
    drawn = source(name)
    if side != "thing":  # a margin, to sit inside a circle
        drawn = drawn.replace('viewBox="0 0 24 24"', 'viewBox="-7 -7 38 38"')
    return drawn.replace("currentColor", STROKES[side])


def address(name: str, side: str = "plain") -> str:
    return f"/games/icons/{side}/{name}.svg"


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z]+", text.lower())


def _meant(word: str) -> Iterator[str]:
    """The icons that a word, or its singular, stands for."""
    for form in (word, word.removesuffix("s"), word.removesuffix("es")):
        if form in ICON_OF:
            yield ICON_OF[form]
        elif len(form) > 2 and form in NAMES:
            yield form


def for_name(name: str) -> str:
    """The icon that suits a name, if any. A "Bandit archer" is an archer, and so is an "Archer of
    the Crown"."""
    what, *rest = re.split(r"(?i)\b(?:of|with|in|from|on)\b|[,(]", name)
    words = [*reversed(_words(what)), *_words(" ".join(rest))]
    return next((icon for word in words for icon in _meant(word)), "")


def for_thing(name: str) -> str:
    """The icon that suits a piece of gear."""
    words = [form for word in reversed(_words(name)) for form in (word, word.removesuffix("s"))]
    ours = [ICON_OF_THING[word] for word in words if word in ICON_OF_THING]
    return [*ours, *(word for word in words if word in NAMES), "package"][0]


def of_thing(name: str) -> str:
    """The address of that icon."""
    return address(for_thing(name), "thing")


def chosen(word: str) -> str:
    """The icon that a curator means, by its name or by any word that finds one."""
    return word if word in NAMES else for_name(word)


def search(text: str) -> list[str]:
    """The best first. With no text, those that suit foes."""
    words = _words(text)
    if not words:
        return list(dict.fromkeys(ICON_OF.values()))[:MAX_FOUND]
    found = [chosen(text.strip().lower())]
    for word in reversed(words):
        found += _meant(word)
        found += (icon for ours, icon in ICON_OF.items() if ours.startswith(word))
        begun = (name for name in NAMES if f"-{word}" in f"-{name}")
        found += sorted(begun, key=lambda name: (len(name), name))
    return list(dict.fromkeys(filter(None, found)))[:MAX_FOUND]


# As a catalog gives it. It isn't looked up here, so that a catalog opens whatever Lucide renames.
IconWord = Annotated[str, Field(max_length=40)]
