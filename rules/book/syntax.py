"""The Book's Markdown as tokens: CommonMark with tables, and what Obsidian adds to it.

It takes 2 MB, so others import it only when they have a text to read.
"""

import re
from collections.abc import Iterator
from itertools import takewhile
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from rules.book.links import Link
from rules.book.secrets import STAND_IN

_WIKI = re.compile(r"(!?)\[\[((?:[^\[\]\n]|\[[^\[\]\n]{0,100}\]){1,500})\]\]")
_CALL = re.compile(r"\[([^\[\]/\n]{1,20}/[^\[\]/\n]{1,60})\](?![(\[])")
_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^\n]{1,1000}?)(?<=[^\s=])==")
_DICE = re.compile(r"dice(?:[+-]|-mod)?:\s*(\[\[.+?\]\]|[^|]+)", re.IGNORECASE)
_SIZE = re.compile(r"(?:^|\|)\s*([0-9]{1,4})(?:x[0-9]{1,4})?\s*$")
_CALLOUT = re.compile(r"\[!([^\]\n]{1,60})\]([+-]?)[ \t]*([^\n]*)\n?")
_TASK = re.compile(r"\[([ xX/-])\][ \t]+")
_BLOCK_ID = re.compile(r"(?:^|(?<=\s))\^[A-Za-z0-9-]+$")
ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)


def _link_token(address: str, label: str, embedded: bool) -> Token:
    address, label = STAND_IN.sub("", address), STAND_IN.sub("", label)
    link = Link.to(address, label)
    if not link.is_file:
        return Token("page", "", 0, meta={"link": link})
    size = _SIZE.search(label) if embedded else None
    if size:
        link = Link.to(address, label[: size.start()], int(size[1]))
    return Token("file", "", 0, meta={"link": link})


def _wiki_token(inside: str, embedded: bool = False) -> Token:
    address, _, label = inside.replace("\\|", "|").partition("|")
    # The Dice Roller plug-in names a block without the "#".
    return _link_token(re.sub(r"(?<!#)\^(?=[\w-]+$)", "#^", address), label, embedded)


def _inline(state: StateInline, silent: bool) -> bool:
    # It is silent while a link's words are measured, and brackets in those are only brackets.
    if silent or state.src[state.pos] not in "![<=":
        return False
    where = (state.src, state.pos, state.posMax)
    if (found := _WIKI.match(*where)) and found[2].strip(" |#"):
        token = _wiki_token(found[2], bool(found[1]))
        state.push(token.type, "", 0).meta = token.meta
    elif found := _CALL.match(*where):
        if STAND_IN.search(found[1]):
            return False
        state.push("call", "", 0).content = found[1]
    elif found := _BREAK.match(*where):
        state.push("hardbreak", "br", 0)
    elif found := _HIGHLIGHT.match(*where):
        state.push("mark_open", "mark", 1)
        end = state.posMax
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.posMax = end
        state.push("mark_close", "mark", -1)
    else:
        return False
    state.pos = found.end()
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"breaks": True, "linkify": True, "maxNesting": 40})
    assert parser.linkify
    parser.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # "Boathouse.md" is no site
    parser.use(footnote_plugin)
    parser.inline.ruler.before("link", "book", _inline)
    return parser


markdown = _parser()
blocks = MarkdownIt("js-default").disable("inline")


def _words(tokens: list[Token]) -> str:
    return "".join(t.meta["link"].words if "link" in t.meta else t.content for t in tokens)


def _with_links(tokens: list[Token]) -> Iterator[Token]:
    """Markdown's own links and pictures, and the Dice Roller's code, as the Book's tokens."""
    remaining = iter(tokens)
    for token in remaining:
        address = str(token.attrs.get("href") or token.attrs.get("src") or "")
        if token.type == "link_open" and not ELSEWHERE.match(address):
            inside = list(takewhile(lambda inner: inner.type != "link_close", remaining))
            yield _link_token(unquote(address), _words(inside), embedded=False)
        elif token.type == "image" and not ELSEWHERE.match(address):
            yield _link_token(unquote(address), _words(token.children or []), embedded=True)
        elif token.type == "code_inline" and (dice := _DICE.match(token.content.strip())):
            if wiki := _WIKI.fullmatch(dice[1]):
                yield _wiki_token(wiki[2])
            else:
                yield Token("dice", "", 0, content=STAND_IN.sub("", dice[1]).strip())
        else:
            yield token


def _mark_blocks(state: StateCore) -> None:
    """Take the marks of callouts, tasks and block ids out of the text, before it is read."""
    tokens: list[Token] = []
    for token in state.tokens:
        if token.type == "inline":
            token.content = _BLOCK_ID.sub("", token.content).rstrip()
            opened = [before.type for before in tokens[-2:]]
            if opened == ["blockquote_open", "paragraph_open"]:
                if callout := _CALLOUT.match(token.content):
                    kind = callout[1].partition("|")[0].strip().lower()
                    tokens[-2].meta["callout"] = kind
                    title = Token("inline", "", 0, content=callout[3], children=[])
                    title.meta["callout"] = kind
                    tokens.insert(-1, title)
                    token.content = token.content[callout.end() :]
            elif opened == ["list_item_open", "paragraph_open"] and (
                task := _TASK.match(token.content)
            ):
                box = "☑" if task[1] in "xX" else "☐"
                token.content = f"{box} {token.content[task.end() :]}"
        tokens.append(token)
    state.tokens[:] = tokens


markdown.core.ruler.before("inline", "book_blocks", _mark_blocks)


def parse(text: str, inline: bool = False) -> list[Token]:
    """Beside markdown-it's own, inline tokens may be a `page`, a `file`, `dice` or a `call`."""
    tokens = markdown.parseInline(text) if inline else markdown.parse(text)
    for token in tokens:
        if token.children:
            token.children = list(_with_links(token.children))
    return tokens
