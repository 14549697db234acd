"""What players never get of a page's text: front matter, comments and secret callouts.

Where it is unclear whether something is meant as a secret, it is taken for one. So a comment's
marks count inside code too, and one that is never closed hides all that follows.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.memo import memoized
from rules.refusal import Refusal

_DOTS = re.DOTALL | re.MULTILINE | re.IGNORECASE
# With no closing line, it is front matter only if it starts with a key.
_FRONT_MATTER = re.compile(
    r"\A[\s\u200b\ufeff]*(?:---[^\S\n]*(?:\n.*?^(?:---|\.\.\.)[^\S\n]*$|\n+[\w \"'-]+:.*)"
    r"|\+\+\+[^\S\n]*\n.*?^\+\+\+[^\S\n]*$)",
    _DOTS,
)
_NAMES = r"(?:secret|gm|spoiler|(?:dm|hidden|private)s?(?![a-z]))"
_COMMENTS = (
    r"%%.*?(?:%%|\Z)",
    r"<!--.*?(?:-->|\Z)",
    r"<![—–].*?(?:(?:--|[—–])>|\Z)",  # as a phone's keyboard turns two hyphens into a dash
    r"\{>>.*?(?:<<\}|\Z)",
    r"^ {0,3}\[(?://|comment|_)?\]:[ \t]*(?:#|<>)[^\n]*",  # a link that nothing uses
    # The blocks of Obsidian's Admonition plug-in, and of other editors.
    rf"(?<![`~])(?P<ticks>`{{3,}}|~{{3,}})[ \t]*(?:ad-)?{_NAMES}.*?(?:^[ \t>]*(?P=ticks)[`~]*|\Z)",
    rf"^[ \t>]*(?P<colons>:{{3,}})[ \t{{.]*{_NAMES}.*?(?:^[ \t>]*(?P=colons)[ \t]*$|\Z)",
)
_COMMENT = f"(?P<comment>{'|'.join(_COMMENTS)})"
# A mark inside code may or may not be meant to open one, and each reading pairs the rest anew.
_READINGS = (
    re.compile(_COMMENT, _DOTS),
    re.compile(rf"{_COMMENT}|(?P<fence>```|~~~).*?(?P=fence)|`[^`\n]+`", _DOTS),
)
# HTML that its author could not see on the page, or that another tabletop keeps from players.
_HIDDEN_TAG = re.compile(
    rf"<(div|span|section|p|aside|details)(?=\s)[^<>]{{0,300}}?(?:\shidden\b|display:\s*none"
    rf"|class=[\"']?(?:[\w -]{{0,80}}[ -])?{_NAMES})[^<>]{{0,300}}>",
    re.IGNORECASE,
)
_GAP = "\0"  # stands for a comment until the space around it has gone too
# Unicode keeps these two for a program's own use.
STAND_IN = re.compile("\ufdd0([0-9]+)\ufdd1")
_SPACE = r"[\s\u200b-\u200f\u2060\ufeff\\]*"
_SECRET_MARK = rf"\[{_SPACE}!{_SPACE}(?:[\w -]{{1,40}}\|(?:[\w-]{{1,40}} ){{0,5}})?{_NAMES}"
# Before the callout's own mark come those of the quotes and lists that it is in.
_SECRET_CALLOUT = re.compile(
    rf"(?:^[\s\u200b-\u200f\u2060\ufeff\\>*_#+\-\d.)]*|(?<!`)>{_SPACE}){_SECRET_MARK}",
    re.IGNORECASE,
)
_WHOLE_MARK = re.compile(rf"{_SECRET_MARK}[^\]\n]*\]?[+-]?", re.IGNORECASE)


@dataclass(frozen=True)
class Secret:
    """A secret callout. Its key comes from its words, so it outlives edits around it."""

    key: str
    title: str
    lines: range


def split_front_matter(text: str) -> tuple[str, str]:
    """The front matter, which may be empty, and the rest."""
    text = re.sub("[\0\ufdd0\ufdd1]", "", re.sub(r"\r\n?", "\n", text)).lstrip("\ufeff")
    end = found.end() if (found := _FRONT_MATTER.match(text)) else 0
    return text[:end], text[end:]


def _hidden_tags(text: str) -> Iterator[tuple[int, int]]:
    at = 0
    while opening := _HIDDEN_TAG.search(text, at):
        depth, at = 1, len(text)
        for tag in re.compile(rf"<(/?){opening[1]}\b[^<>]*>", re.I).finditer(text, opening.end()):
            depth += -1 if tag[1] else 1
            if not depth:
                at = tag.end()
                break
        yield opening.start(), at


def _split_at_comments(text: str) -> tuple[list[str], list[str]]:
    """What lies between the comments, and the comments."""
    found = (match for reading in _READINGS for match in reading.finditer(text))
    spans = [match.span() for match in found if match["comment"]]
    kept: list[str] = []
    comments: list[str] = []
    at = 0
    for start, end in sorted([*spans, *_hidden_tags(text)]):
        if start < at:
            comments[-1] += text[at:end]
        else:
            kept.append(text[at:start])
            comments.append(text[start:end])
        at = max(at, end)
    return [*kept, text[at:]], comments


def masked(text: str) -> tuple[str, list[str]]:
    """The text with a `STAND_IN` for each comment, and the comments."""
    (first, *others), comments = _split_at_comments(text)
    return first + "".join(f"\ufdd0{n}\ufdd1{other}" for n, other in enumerate(others)), comments


def unmasked(text: str, comments: list[str]) -> str:
    return STAND_IN.sub(lambda found: comments[int(found[1])], text)


def without_comments(text: str) -> str:
    """The text as it would have been typed without them, so that no gap shows where one was."""
    lines = []
    for line in _GAP.join(_split_at_comments(text.replace(_GAP, ""))[0]).split("\n"):
        first, *others = line.split(_GAP)
        for other in others:
            if not first or first[-1] == " ":
                other = other.lstrip(" ")
            first += other
        if not others:
            lines.append(line)
        elif first.strip(" \t>*+-"):  # more than the mark of a quote or a list
            lines.append(first.rstrip())
    return "\n".join(lines)


def secrets_in(text: str) -> list[Secret]:
    """The outermost secret callouts of a text whose comments are gone or masked."""
    lines = STAND_IN.sub("", text).split("\n")
    starts = [n for n, line in enumerate(lines) if "!" in line and _SECRET_CALLOUT.search(line)]
    if not starts:
        return []
    from rules.book.syntax import blocks

    # The parser knows where a quote ends: it may run on over lines that have no mark.
    ends: dict[int, int] = {}
    for token in blocks.parse(text):
        if token.type == "blockquote_open" and token.map:
            ends |= dict.fromkeys(range(*token.map), token.map[1])
    found: list[Secret] = []
    typed = text.split("\n")
    for start in starts:
        if found and start in found[-1].lines:
            continue
        # Indented too far, or without its ">", it is no quote to the parser.
        blanks = (number for number in range(start, len(lines)) if not typed[number].strip())
        end = ends.get(start) or next(blanks, len(lines))
        words = " ".join(" ".join(lines[start:end]).split()).encode(errors="replace")
        title = _WHOLE_MARK.split(lines[start], maxsplit=1)[-1].strip()
        key = hashlib.blake2b(words, digest_size=6).hexdigest()
        found.append(Secret(key, title, range(start, end)))
    return found


@memoized(256)
def shared_text(text: str) -> str:
    """A page's Markdown, as players get it."""
    front_matter, body = split_front_matter(text)
    body = without_comments(body)
    if not front_matter:  # a comment above it doesn't make it public
        body = split_front_matter(body)[1]
    hidden = {number for secret in secrets_in(body) for number in secret.lines}
    kept = (line for number, line in enumerate(body.split("\n")) if number not in hidden)
    return "\n".join(kept).strip("\n").rstrip()


def defused(text: str) -> str:
    """The text with a space in each mark that could open or close a comment, so as to quote it."""
    return re.sub(r"([%`~:])(?=\1)|<(?=[!/A-Za-z])|[-—–](?=>)|\{(?=>>)|<(?=<\})", r"\g<0> ", text)


def shared_title(title: str) -> str:
    return without_comments(title).strip() or "A note"


def secrets(text: str) -> list[Secret]:
    """The callouts of a page that can be revealed."""
    return secrets_in(masked(split_front_matter(text)[1])[0])


def reveal(text: str, key: str) -> str:
    """The text with one secret callout made an open one. Secrets inside it stay secret."""
    front_matter, body = split_front_matter(text)
    body, comments = masked(body)
    secret = next((secret for secret in secrets_in(body) if secret.key == key), None)
    if secret is None:
        raise Refusal("That secret has been changed or revealed since you opened the page.")
    lines = body.split("\n")
    first = secret.lines[0]
    lines[first] = _WHOLE_MARK.sub("[!revealed]", lines[first], count=1)
    return front_matter + unmasked("\n".join(lines), comments)
