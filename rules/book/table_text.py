"""Finding a table's lines in typed or pasted text: Markdown, a spreadsheet's cells or a list."""

import csv
import re
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from rules.book.secrets import shared_text
from rules.names import tidy_text

OPEN_END = 10**6  # the far end of a range such as "12+"

_RULE = re.compile(r"[-:| ]*-[-:| ]*")
_CELL_END = re.compile(r"\[\[[^\[\]]{1,200}\]\]|\\\||(\|)")
_BULLET = re.compile(r"[-*+•]\s+")
_BLOCK_ID = re.compile(r"\^[\w-]+")  # Obsidian's name for the table above it
_DEFINITION = re.compile(r"\[\^[^\]]+\]:.*|\[[^\[\]]+\]: *\S+(?: +[\"'(].*)?")  # footnote or link
_NUMBER = r"[-−]?\d{1,4}"
_RANGE = (
    rf"(?:(?P<low>{_NUMBER})\s*(?:[-–—−]|\.\.|to)\s*(?P<high>{_NUMBER})(?![\dd])"
    rf"|(?:≤|<=)\s*(?P<at_most>{_NUMBER})|(?:≥|>=)\s*(?P<at_least>{_NUMBER})"
    rf"|(?P<one>{_NUMBER})(?:(?P<up>\+|\s+or (?:more|higher))|(?P<down>\s+or (?:less|lower)))?)"
)
_RANGE_CELL = re.compile(rf"{_RANGE}(?:[.,]0{{1,2}}|[.):])?")
_RANGED_LINE = re.compile(rf"{_RANGE}(?:(?P<mark>[.):]|\s+[-–—])?\s+)(?P<text>\S.*)")
_DICE = re.compile(r"(?<![\w])\d{0,2}d(?:\d{1,4}|%)(?:\s*[-+]\s*\d{0,2}d?\d{1,3})*(?!\w)", re.I)
_WEIGHED = re.compile(r"(?P<text>.*\S) +(?:\^(?P<a>\d{1,4})|\(weight (?P<b>\d{1,4})\))", re.I)
_LONGEST = 2000  # of a line that is searched for a weight
_WEIGHT_CELL = re.compile(r"(\d{1,4})(?:[.,]0{1,2})?")
_MOST_ABOVE = 3  # rows of titles over a heading


@dataclass(frozen=True)
class Line:
    text: str
    span: tuple[int, int] | None = None
    weight: int = 1


@dataclass(frozen=True)
class Found:
    """A table's lines, and what stood around them."""

    lines: tuple[Line, ...]
    dice: str = ""  # as its heading names them
    alone: bool = False  # nothing but headings stands around it
    problems: tuple[str, ...] = ()  # in sentences


def find(text: str) -> Found:
    """No secret is part of a line, since any line may be rolled aloud."""
    lines = [line.strip(" ") for line in tidy_text(shared_text(text)).split("\n")]
    headings = " ".join(line for line in lines if line.startswith("#"))
    body = [line for line in lines if line.strip() and not _is_dress(line)]
    grid, used = _grid(body, lines)
    found = _of_grid(grid) if grid else _of_list(body)
    ranged = any(line.span for line in found.lines)
    dice = found.dice or (_dice_in(headings) if ranged else "")
    quoted = any(line.startswith("> ") for line in lines)
    alone = not quoted and (used == len(body) if grid else found.alone)
    return replace(found, dice=dice, alone=alone)


def _is_dress(line: str) -> bool:
    if line.startswith(("#", "```", "> ")) or line in (">", "sep=,", "sep=;"):
        return True
    return bool(_RULE.fullmatch(line) or _BLOCK_ID.fullmatch(line) or _DEFINITION.fullmatch(line))


def _dice_in(text: str) -> str:
    named = _DICE.search(text[:_LONGEST])
    return "".join(named[0].lower().split()) if named else ""


def _cells(line: str) -> list[str]:
    """Of a Markdown row. A bar that is escaped, or inside a link, ends no cell."""
    ends = [found.start() for found in _CELL_END.finditer(line) if found[1]]
    cells = [line[a + 1 : b] for a, b in zip([-1, *ends], [*ends, len(line)], strict=True)]
    cells = [cell.strip().replace("\\|", "|") for cell in cells]
    return cells[1:] if line.startswith("|") else cells


def _has_bars(line: str) -> bool:
    return any(found[1] for found in _CELL_END.finditer(line))


def _grid(body: list[str], lines: list[str]) -> tuple[list[list[str]], int]:
    """The first block of cells, with an empty first row if it has no heading; and its lines."""
    block = list(takewhile(_has_bars, dropwhile(lambda line: not _has_bars(line), lines)))
    rows = [_cells(line) for line in block if not _is_dress(line)]
    if len(rows) > 1:
        return (rows if _RULE.fullmatch(block[1]) else _headed(rows)), len(rows)
    if len(tabbed := [line for line in body if "\t" in line.strip()]) > 1:
        first, last = body.index(tabbed[0]), len(body) - body[::-1].index(tabbed[-1])
        return _headed(_split(body[first:last], "\t")), last - first
    for mark in ",;":
        rows = _split(body, mark)
        if len(rows) < 2 or any(len(row) < 2 for row in rows):
            continue
        heading, *below = grid = _headed(rows)
        if _weight_column(heading) is not None or _are_ranged(below):
            return grid, len(body)
    return [], 0


def _split(lines: list[str], mark: str) -> list[list[str]]:
    try:
        rows = list(csv.reader((f"{line}\n" for line in lines), delimiter=mark, strict=True))
    except csv.Error:  # quotation marks that are part of the words
        rows = [line.split(mark) for line in lines]
    return [[" ".join(cell.split()) for cell in row] for row in rows]


def _headed(rows: list[list[str]]) -> list[list[str]]:
    """From the heading on, without a spreadsheet's titles and empty rows."""
    rows = [row for row in rows if any(row)] or rows
    for at, row in enumerate(rows[1 : _MOST_ABOVE + 1], start=1):
        if _span_of(rows[at - 1][0]) or _weight_column(rows[at - 1]) is not None:
            break
        if not _span_of(row[0]) and _is_heading_of(row, rows[at + 1 :]):
            return rows[at:]
    first, second = rows[0], rows[min(1, len(rows) - 1)]
    over_ranges = not _span_of(first[0]) and _span_of(second[0])
    named = _DICE.fullmatch(first[0]) or _weight_column(first) is not None
    return rows if over_ranges or named else [[], *rows]


def _is_heading_of(row: list[str], below: list[list[str]]) -> bool:
    if (weights := _weight_column(row)) is not None:
        return any(_WEIGHT_CELL.fullmatch(_cell(one, weights)) for one in below)
    return bool(_DICE.fullmatch(row[0]) or row[0].lower() == "roll") and _are_ranged(below)


def _are_ranged(rows: list[list[str]]) -> bool:
    return 2 * sum(bool(_span_of(row[0])) for row in rows) > len(rows)


def _cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def _weight_column(heading: list[str]) -> int | None:
    names = [cell.strip("*_").lower() for cell in heading]
    return next((names.index(name) for name in ("weight", "weights") if name in names), None)


def _span(found: re.Match[str]) -> tuple[int, int]:
    def number(name: str) -> int:
        return 100 if found[name] == "00" else int(found[name].replace("−", "-"))

    if found["low"]:
        return number("low"), number("high")
    if found["at_most"]:
        return -OPEN_END, number("at_most")
    if found["at_least"]:
        return number("at_least"), OPEN_END
    one = number("one")
    return -OPEN_END if found["down"] else one, OPEN_END if found["up"] else one


def _span_of(cell: str) -> tuple[int, int] | None:
    found = _RANGE_CELL.fullmatch(cell.strip("*_ "))
    return _span(found) if found else None


def _of_grid(grid: list[list[str]]) -> Found:
    heading, rows = grid[0], [row for row in grid[1:] if any(row)]
    weights = _weight_column(heading)
    ranged = weights is None and _are_ranged(rows)
    skipped = 0 if ranged else weights
    names = {n: name for n, name in enumerate(heading) if name and n != skipped}
    lines, problems = [], []
    for row in rows:
        parts = [(n, cell) for n, cell in enumerate(row) if cell and n != skipped]
        if len(names) > 1:
            parts = [(n, f"{names[n]}: {cell}" if n in names else cell) for n, cell in parts]
        text = " · ".join(cell for _, cell in parts)
        typed = _cell(row, weights).strip("*_")
        weight = _WEIGHT_CELL.fullmatch(typed)
        if typed and not weight:
            problems.append(f"“{text[:40]}” counts as 1, since “{typed[:20]}” is no whole weight.")
        span = _span_of(row[0]) if ranged else None
        lines.append(Line(text, span, int(weight[1]) if weight else 1))
    if weights is not None and _ends_in_a_total(lines):
        lines.pop()
    dice = _dice_in(heading[0]) if heading and ranged else ""
    return Found(tuple(lines), dice, problems=tuple(problems))


def _ends_in_a_total(lines: list[Line]) -> bool:
    if not lines or lines[-1].text.strip("*_:").lower() not in ("total", "sum"):
        return False
    return lines[-1].weight == sum(line.weight for line in lines[:-1])


def _of_list(body: list[str]) -> Found:
    dice = ""
    if len(body) > 2 and not _is_item(body[0]) and all(map(_is_item, body[1:3])):
        dice = _dice_in(body[0])
    if dice:
        body = body[1:]
    marked = [line for line in body if _is_item(line)]
    listed = any(_BULLET.match(line) for line in marked) or 2 * len(marked) > len(body)
    items = [_without_bullet(line) for line in (marked if listed else body)]
    ranges = [found for item in items if (found := _RANGED_LINE.fullmatch(item))]
    alone = len(items) == len(body)
    if len(ranges) == len(items) and _are_rolls(ranges, dice):
        if all(found["one"] == "1" for found in ranges):  # Markdown numbers these by itself
            return Found(tuple(_weighed(found["text"]) for found in ranges), "", alone)
        return Found(tuple(Line(found["text"], _span(found)) for found in ranges), dice, alone)
    if not any(_BULLET.match(line) for line in marked):
        items, alone = body, True
    return Found(tuple(map(_weighed, items)), "", alone)


def _is_item(line: str) -> bool:
    return bool(_BULLET.match(line) or _RANGED_LINE.fullmatch(line))


def _without_bullet(line: str) -> str:
    return line[bullet.end() :] if (bullet := _BULLET.match(line)) else line


def _are_rolls(ranges: list[re.Match[str]], dice: str) -> bool:
    """Whether the numbers that begin these lines are rolls, and not as in "3 goblins"."""
    if dice or all(found["mark"] for found in ranges):
        return True
    lows = [_span(found)[0] for found in ranges]
    if lows != sorted(set(lows)):
        return False
    return any(not found["one"] for found in ranges) or lows[-1] - lows[0] == len(lows) - 1


def _weighed(item: str) -> Line:
    found = _WEIGHED.fullmatch(item) if len(item) <= _LONGEST else None
    return Line(found["text"], None, int(found["a"] or found["b"])) if found else Line(item)
