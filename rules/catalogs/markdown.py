"""Plain text from what a chat or a Markdown editor has dressed up. Line numbers are kept."""

import re
from collections.abc import Iterator
from typing import Any

from rules.memo import memoized

_FENCE = re.compile(r"^[ >]*(?:```+|~~~+) ?[\w+-]* *$")
_QUOTE = re.compile(r"^\s*(?:> ?)+")
_MARKUP = re.compile(r"[*_`~\\&]|\]\(")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
_LONGEST = 10_000  # of a line that is parsed. No entry can hold more.
# A line across a table, in Markdown or drawn with box characters.
_TABLE_RULE = re.compile(r"(?=.*[-─━═])(?=.*[|│┃║┌-╋╔-╬])[-:+| \t─-╋═-╬]+")
_BARS = "|│┃║"
_BAR = re.compile(rf"(?<!\\)[{_BARS}]")


def fenced(text: str) -> tuple[str, str]:
    """What is inside code fences and what is outside, each with the other's lines left empty."""
    if "```" not in text and "~~~" not in text:
        return "", text
    inside: list[str] = []
    outside: list[str] = []
    is_open = False
    for line in text.split("\n"):
        if _FENCE.match(line):
            is_open, line = not is_open, ""
        inside.append(line if is_open else "")
        outside.append("" if is_open else line)
    return "\n".join(inside), "\n".join(outside)


def is_fence(line: str) -> bool:
    return bool(_FENCE.match(line))


def unquoted(line: str) -> str:
    return _QUOTE.sub("", line)


@memoized(1)
def _parser() -> Any:
    from markdown_it import MarkdownIt  # slow to load, and few runs need it

    return MarkdownIt("zero").enable(
        ["emphasis", "strikethrough", "backticks", "escape", "entity", "link"]
    )


def plain(line: str) -> str:
    """A line without its emphasis, code marks, links and escapes. A `<br>` is a new line."""
    line = _WIKI_LINK.sub(r"\1", line)
    if len(line) <= _LONGEST and _MARKUP.search(line):
        [parsed] = _parser().parseInline(line.rstrip().removesuffix("\\"))
        # Chats also make bold what Markdown would not, as in "**Raises:**water".
        line = "".join(token.content for token in parsed.children).replace("**", "")
    return _BREAK.sub("\n", line)


def is_table_rule(line: str) -> bool:
    return len(line) <= _LONGEST and bool(_TABLE_RULE.fullmatch(unquoted(line)))


def is_table(lines: list[str]) -> bool:
    """Whether a table is drawn among these lines, with bars at its edge or a rule across it."""
    return any(is_table_rule(line) or unquoted(line).lstrip()[:1] in [*_BARS] for line in lines)


def cells(line: str) -> list[str]:
    """The cells of a table's row. None, for a rule or a line that is no row."""
    line = unquoted(line).strip()
    if is_table_rule(line) or not _BAR.search(line):
        return []
    found = _BAR.split(line)
    if not found[0]:
        del found[0]
    return [plain(cell.strip()) for cell in found]


def table_rows(text: str, notes: list[str]) -> Iterator[list[str]]:
    """A row for each line. Whatever is said around a table gives empty ones."""
    skipped = []
    for number, line in enumerate(text.split("\n"), start=1):
        row = cells(line)
        is_dress = is_table_rule(line) or is_fence(line) or line.startswith("#")
        if not (row or is_dress) and unquoted(line).strip():
            skipped.append(str(number))
        yield row
    if skipped:
        notes.append(f"Ignored what is outside the table, at line {', '.join(skipped[:20])}.")
