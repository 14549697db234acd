"""A page's Markdown: what it says, what it names, and what players get of it. See docs/book.md."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rules.book.front_matter import aliases, properties
from rules.book.html import Resolver, is_roll, parse, render
from rules.book.links import Link, Names, distance
from rules.book.merging import Merged, merge
from rules.book.secrets import (
    STAND_IN,
    Secret,
    masked,
    reveal,
    secrets,
    shared_text,
    shared_title,
    split_front_matter,
)

if TYPE_CHECKING:
    from markdown_it.token import Token

__all__ = [
    "Link",
    "Merged",
    "Names",
    "Reading",
    "Resolver",
    "Secret",
    "aliases",
    "distance",
    "is_roll",
    "merge",
    "properties",
    "read",
    "render",
    "reveal",
    "secrets",
    "shared_text",
    "shared_title",
    "split_front_matter",
]


@dataclass(frozen=True)
class Reading:
    plain: str  # the words, without their markup
    links: tuple[Link, ...]  # to other pages, or dice in double brackets: see `is_roll`
    files: tuple[Link, ...]  # pictures and other attachments


def _words(token: "Token") -> str:
    match token.type:
        case "page":
            return str(token.meta["link"].words)
        case "file":
            return str(token.meta["link"].label)
        case "call":
            return f"[{token.content}]"
        case "softbreak" | "hardbreak":
            return "\n"
    return token.content


def read(text: str, *, secrets: bool = False) -> Reading:
    """What the players' copy holds, or with `secrets` the whole text."""
    if secrets:
        front_matter, body = split_front_matter(text)
        body, comments = masked(body)
        tokens = parse(STAND_IN.sub("", body))
        for aside in filter(None, (front_matter, *comments)):
            tokens += parse(re.sub(r"%%|<!--|-->|---", "", aside).strip(), inline=True)
    else:
        tokens = parse(shared_text(text))
    words = []
    for token in tokens:
        if token.type == "inline":
            words.append("".join(map(_words, token.children or ())))
            words.append("\n" if "callout" in token.meta or not token.level else "")
        elif token.type in ("td_close", "th_close"):
            words.append(" ")
        elif token.block:
            words.append(f"{token.content}\n" if token.tag not in ("td", "th") else "")
    lines = (line.strip() for line in "".join(words).split("\n"))
    inline = [child for token in tokens for child in token.children or ()]

    def links(kind: str) -> tuple[Link, ...]:
        found = (token.meta["link"] for token in inline if token.type == kind)
        return tuple(dict.fromkeys(link for link in found if link.target))

    return Reading("\n".join(filter(None, lines)), links("page"), links("file"))
