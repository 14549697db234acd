"""A page's text as HTML. All that was typed is escaped, and nothing is fetched from elsewhere."""

from __future__ import annotations

import re
from html import escape
from typing import TYPE_CHECKING

from rules.book.links import Link
from rules.book.secrets import (
    STAND_IN,
    Secret,
    masked,
    secrets_in,
    shared_text,
    split_front_matter,
    unmasked,
)
from rules.dice import notation
from rules.dice.expression import Noted
from rules.names import folded
from rules.refusal import Refusal

if TYPE_CHECKING:
    from markdown_it.token import Token

_READ_ALOUD = ("quote", "cite", "read-aloud", "readaloud", "read aloud", "read_aloud")
_COMMENT_MARKS = re.compile(r"\A(?:%%|<!--)|(?:%%|-->)\Z")
_WEB = re.compile(r"https?://|mailto:", re.IGNORECASE)


class Resolver:
    """What links, pictures and rolls become for one reader. Each method returns safe HTML."""

    def link(self, link: Link) -> str | None:
        """None if this reader has no such page."""
        return None

    def missing(self, link: Link) -> str:
        return escape(link.words)

    def file(self, link: Link) -> str:
        """A picture, a sound or another attachment."""
        return escape(link.words)

    def roll(self, dice: str, words: str) -> str:
        return escape(words)

    def call(self, words: str) -> str | None:
        """For "N/motion". None if the game has no such roll."""
        return None

    def reveal(self, secret: Secret) -> str:
        """The button at the foot of a secret callout."""
        return ""


def is_roll(words: str) -> bool:
    """Whether this is dice notation, and not just a number or a title that starts like one."""
    if not re.search(r"(?<![a-z])d[0-9%f]|[■□◆◇]|^test\s+[0-9]", words, re.IGNORECASE):
        return False
    try:
        return not isinstance(notation.parse(words), Noted)
    except Refusal:
        return False


def _markup(html: str) -> Token:
    from markdown_it.token import Token

    return Token("html_inline", "", 0, content=html)


def parse(text: str, inline: bool = False) -> list[Token]:
    from rules.book import syntax

    return syntax.parse(text, inline)


def _written(tokens: list[Token]) -> str:
    from rules.book.syntax import markdown

    return str(markdown.renderer.render(tokens, markdown.options, {}))


class _Writer:
    def __init__(self, resolver: Resolver, comments: list[str], top: int) -> None:
        self.resolver, self.comments, self.top = resolver, comments, top

    def page(self, link: Link) -> str:
        if not link.target:
            return escape(link.words)
        if (html := self.resolver.link(link)) is not None:
            return html
        if is_roll(link.target):
            return self.resolver.roll(link.target, link.label or link.target)
        return self.resolver.missing(link)

    def comment(self, number: int) -> str:
        words = _COMMENT_MARKS.sub("", self.comments[number]).strip()
        lines = (parse(line.strip(), inline=True) for line in words.split("\n"))
        writer = _Writer(self.resolver, [], self.top)
        html = "<br>".join(writer.inline(line[0].children or []) for line in lines)
        return f'<span class="comment" title="Never sent to players">{html}</span>'

    def text(self, words: str) -> str:
        parts = enumerate(STAND_IN.split(words))
        return "".join(self.comment(int(part)) if n % 2 else escape(part) for n, part in parts)

    def piece(self, token: Token) -> Token:
        match token.type:
            case "text":
                return _markup(self.text(token.content))
            case "code_inline":
                return _markup(f"<code>{self.text(token.content)}</code>")
            case "page":
                return _markup(self.page(token.meta["link"]))
            case "file":
                return _markup(self.resolver.file(token.meta["link"]))
            case "dice" if is_roll(token.content):
                return _markup(self.resolver.roll(token.content, token.content))
            case "dice":
                return _markup(f"<code>{escape(token.content)}</code>")
            case "call":
                return _markup(self.resolver.call(token.content) or escape(f"[{token.content}]"))
            case "image":  # from another host, which would learn who had read the page
                address, words = str(token.attrs["src"]), self.text(token.content) or "A picture"
                if not _WEB.match(address):
                    return _markup(words)
                where = f'href="{escape(address)}" target="_blank" rel="noreferrer"'
                return _markup(f"<a {where}>{words}</a>")
            case "link_open":
                address = str(token.attrs["href"])
                web = {"href": address, "target": "_blank", "rel": "noreferrer"}
                token.attrs = {**web} if _WEB.match(address) else {}
            case "footnote_ref":
                return _markup(f"<sup>{token.meta['id'] + 1}</sup>")
        return token

    def inline(self, tokens: list[Token]) -> str:
        pieces = [self.piece(token) for token in tokens]
        return _written(pieces)

    def title(self, token: Token) -> str:
        kind = token.meta["callout"]
        usual = "Read aloud" if kind in _READ_ALOUD else STAND_IN.sub("", kind).capitalize()
        words = self.inline(token.children or []) or escape("GM" if kind == "gm" else usual)
        return f'<p class="callout-title">{words}</p>'

    def blocks(self, tokens: list[Token], secrets: list[Secret]) -> str:
        starts = {secret.lines[0]: secret for secret in secrets}
        hidden = {number: secret for secret in secrets for number in secret.lines}
        quotes: list[Secret | None] = []
        levels: list[str] = []
        written: list[Token] = []
        for number, token in enumerate(tokens):
            token.attrs.pop("style", None)  # a table's alignment, which the CSP forbids
            line = token.map[0] if token.map else -1
            match token.type:
                case "blockquote_open":
                    kind = token.meta.get("callout")
                    quotes.append(starts.pop(line, None) if kind else None)
                    if quotes[-1]:
                        token.attrs["class"] = "callout secret"
                    elif kind in _READ_ALOUD:
                        token.attrs["class"] = "callout read-aloud"
                    elif kind:
                        token.attrs["class"] = (
                            "callout revealed" if kind == "revealed" else "callout"
                        )
                case "blockquote_close":
                    if secret := quotes.pop():
                        written.append(_markup(self.resolver.reveal(secret)))
                case "paragraph_open" | "paragraph_close":
                    inside = tokens[number + token.nesting]
                    token.hidden |= inside.type == "inline" and not inside.content
                    # A secret whose mark is out of place is no callout, but is kept all the same.
                    if token.map and not any(quotes) and hidden.keys() & range(*token.map):
                        token.attrs["class"] = "secret"
                case "heading_open":
                    # Levels follow on from the page's own, and skip none.
                    levels = [*(level for level in levels if level < token.tag), token.tag]
                    token.tag = tokens[number + 2].tag = f"h{min(6, self.top + len(levels) - 1)}"
                    words = STAND_IN.sub("", tokens[number + 1].content)
                    token.attrs["data-heading"] = folded(words)
                case "inline" if "callout" in token.meta:
                    token = _markup(self.title(token))
                case "inline":
                    token = _markup(self.inline(token.children or []))
                case "fence" | "code_block":
                    code = escape(unmasked(token.content, self.comments))
                    token = _markup(f"<pre><code>{code}</code></pre>\n")
                case "footnote_open":
                    token = _markup("<li>")
                case "footnote_anchor":
                    continue
            written.append(token)
        return _written(written)


def render(
    text: str, resolver: Resolver, *, secrets: bool = False, title: str = "", top: int = 3
) -> str:
    """The players' copy, or with `secrets` the whole text. Its headings start at level `top`.

    A first heading that only repeats the page's `title` is left out.
    """
    front_matter, body = split_front_matter(text) if secrets else ("", shared_text(text))
    body, comments = masked(body) if secrets else (body, [])
    tokens = parse(body)
    if tokens and tokens[0].tag == "h1" and title and folded(tokens[1].content) == folded(title):
        del tokens[:3]
    html = _Writer(resolver, comments, top).blocks(tokens, secrets_in(body) if secrets else [])
    if lines := front_matter.strip().removesuffix("---").strip().split("\n")[1:]:
        kept = escape("\n".join(lines))
        return f'<pre class="front-matter" title="Never sent to players">{kept}</pre>\n{html}'
    return html
