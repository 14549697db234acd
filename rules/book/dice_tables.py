"""Tables to roll on. A table is a page's text, which is read whenever it is needed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules.book import table_text
from rules.book.table_text import OPEN_END, Line
from rules.dice import notation
from rules.dice.handful import D66, MAX_SIDES
from rules.dice.rollers import Roller
from rules.dice.shown import Die
from rules.dice.sum_odds import chances_of
from rules.dice.sums import Sum
from rules.refusal import Refusal
from rules.words import listed

MAX_ROWS = MAX_SIDES
MAX_DEPTH = 5  # tables inside the one that is rolled on
MAX_CALLS = 100  # tables and dice in one result
MAX_RESULT = 4000  # characters
_MAX_NAMED = 8  # gaps or overlaps in one sentence

_USUAL_DICE = {(2, 8): "2d4", (2, 12): "2d6", (2, 16): "2d8", (2, 20): "2d10", (3, 18): "3d6"}
_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
_CALL = re.compile(
    r"(?<!!)\[\[(?P<link>[^\[\]]{1,200})\]\]"
    r"|`dice:\s*(?P<code>[^`]{1,200})`"
    r"|(?<![\w\[`])(?P<bare>\d{0,3}d\d{1,4}(?:[-+*×x]\d{1,5})?)(?!\w)"
)


@dataclass(frozen=True)
class Row:
    low: int
    high: int
    text: str  # Markdown, which may hold dice and links
    chance: Fraction = Fraction(0)

    @property
    def rolls(self) -> str:
        """Its range as it is written, such as "4–5" or "12+"."""
        return _written(self.low, self.high)

    @property
    def words(self) -> str:
        """Its text, less the brackets of its links."""
        return _LINK.sub(r"\1", self.text)

    @property
    def percent(self) -> str:
        return f"{float(100 * self.chance):.{0 if self.chance * 10 >= 1 else 1}f}%"


@dataclass(frozen=True)
class DiceTable:
    dice: str  # such as "d6" or "2d6"; empty if it can't be rolled on
    rows: tuple[Row, ...] = ()
    problems: tuple[str, ...] = ()  # its gaps and overlaps, in sentences

    def row_for(self, total: int) -> Row | None:
        """The first that holds the total."""
        return next((row for row in self.rows if row.low <= total <= row.high), None)


@dataclass(frozen=True)
class Rolled:
    total: int
    dice: tuple[Die, ...]  # those of the first table
    text: str  # with its dice and tables rolled, and its other links as they were
    steps: tuple[str, ...] = ()  # each further roll, such as "1d4: 3"


# The text of the table that a link names; "" for a page of another kind, and None for no page.
Finder = Callable[[str], str | None]


def read(text: str) -> DiceTable:
    """A list, or a table from Markdown or a spreadsheet. What is wrong goes in `problems`."""
    found = table_text.find(text)
    if not found.lines:
        return DiceTable("", problems=("It has no rows yet.",))
    if len(found.lines) > MAX_ROWS:
        return DiceTable("", problems=(f"A table has at most {MAX_ROWS:,} rows.",))
    if not any(line.span for line in found.lines):
        table = _by_weight(found.lines)
        return replace(table, problems=table.problems + found.problems[:_MAX_NAMED])
    rows = [_ranged(line.span, line.text) for line in found.lines if line.span]
    dice = found.dice or _dice_for(rows)
    try:
        chances = chances_of(_sum(dice).term)
    except Refusal:
        return DiceTable("", tuple(rows), (f"A table can’t be rolled on with {dice}.",))
    problems = [f"“{line.text[:40]}” has no number." for line in found.lines if not line.span]
    problems = [*problems[:_MAX_NAMED], *_problems(rows, sorted(chances), dice)]
    left, weighed = dict(chances), []
    for row in rows:
        mine = [total for total in left if row.low <= total <= row.high]
        weighed.append(Row(row.low, row.high, row.text, sum(map(left.pop, mine), Fraction(0))))
    return DiceTable(dice, tuple(weighed), tuple(problems))


def is_dice_table(text: str) -> bool:
    """Whether a page is nothing but headings and a table that names its dice."""
    found = table_text.find(text)
    return found.alone and bool(found.dice) and len(found.lines) > 1 and bool(read(text).dice)


def roll(
    table: DiceTable,
    roller: Roller,
    find: Finder = lambda link: None,
    modifier: int = 0,
    total: int | None = None,
) -> Rolled:
    """A modifier, or a `total` that is rolled already, never goes past the first or last row."""
    rolling = _Rolling(roller, find)
    total, dice, text = rolling.on(table, 0, modifier, total)
    if len(text) > MAX_RESULT:
        text = f"{text[:MAX_RESULT]}…"
    return Rolled(total, dice, text, tuple(rolling.steps))


@dataclass
class _Rolling:
    roller: Roller
    find: Finder
    steps: list[str] = field(default_factory=list)
    calls: int = 0
    tables: dict[str, DiceTable | None] = field(default_factory=dict)
    pages: set[str] = field(default_factory=set)

    def on(
        self, table: DiceTable, depth: int, modifier: int = 0, total: int | None = None
    ) -> tuple[int, tuple[Die, ...], str]:
        if not table.dice:
            raise Refusal(f"That table can’t be rolled on. {table.problems[0]}")
        dice: tuple[Die, ...] = ()
        if total is None:
            result = _sum(table.dice).roll(self.roller)
            total, dice = result.values["total"], result.shown.dice
        total = landed = total + modifier
        if modifier or not dice:
            lowest, highest = min(r.low for r in table.rows), max(r.high for r in table.rows)
            landed = max(lowest, min(highest, total))
        row = table.row_for(landed)
        text = row.text[:MAX_RESULT] if row else f"nothing (no row for {total})"
        return total, dice, _CALL.sub(lambda call: self._call(call, depth), text)

    def _call(self, call: re.Match[str], depth: int) -> str:
        self.calls += 1
        if self.calls > MAX_CALLS:
            self._note(f"Stopped after {MAX_CALLS} rolls.")
            return call[0]
        named = (call["link"] or call["code"] or "").strip().strip("[]")
        link = re.split(r"[|#^]", named)[0].strip()
        if link and (table := self._table(link)):
            return self._inner(link, table, depth)
        if link in self.pages:
            return call[0]
        dice = named or re.sub("[×x]", "*", call["bare"] or "")
        try:
            total = _sum(dice).roll(self.roller).values["total"] if "d" in dice.lower() else None
        except Refusal:
            total = None
        if total is None:
            return call[0]
        self.steps.append(f"{dice}: {total}")
        return str(total)

    def _table(self, link: str) -> DiceTable | None:
        if link not in self.tables:
            text = self.find(link)
            self.tables[link] = table if text and (table := read(text)).dice else None
            if text is not None:
                self.pages.add(link)
        return self.tables[link]

    def _inner(self, link: str, table: DiceTable, depth: int) -> str:
        if depth == MAX_DEPTH:
            self._note(f"Tables call tables {MAX_DEPTH} deep at most.")
            return f"[[{link}]]"
        place = len(self.steps)
        total, _, text = self.on(table, depth + 1)
        self.steps.insert(place, f"{table.dice}: {total}")
        return text

    def _note(self, note: str) -> None:
        if note not in self.steps:
            self.steps.append(note)


def _sum(dice: str) -> Sum:
    expression = notation.parse(dice)
    if type(expression) is not Sum:
        raise Refusal(f"“{dice}” has no total.")
    return expression


def _die(sides: int) -> str:
    return "1d66" if sides == 66 else f"d{sides}"  # a plain d66 is tens and units


def _by_weight(lines: Iterable[Line]) -> DiceTable:
    kept = [line for line in lines if line.weight]
    total = sum(line.weight for line in kept)
    if not 0 < total <= MAX_SIDES:
        problem = f"The weights add up to {total:,}. They must come to 1 to {MAX_SIDES:,}."
        return DiceTable("", problems=(problem,))
    rows, low = [], 1
    for line in kept:
        rows.append(Row(low, low + line.weight - 1, line.text, Fraction(line.weight, total)))
        low += line.weight
    return DiceTable(_die(total), tuple(rows))


def _ranged(span: tuple[int, int], text: str) -> Row:
    low, high = span
    if high == 0 < low:  # a d10's "9–0"
        high = 10
    return Row(min(low, high), max(low, high), text)


def _dice_for(rows: list[Row]) -> str:
    """The dice that a table with no heading most likely means."""
    ends = [end for row in rows for end in (row.low, row.high) if abs(end) != OPEN_END]
    low, high = min(ends), max(ends)
    if (low, high) == (11, 66) and all(end in D66 for end in ends):
        return "d66"
    if low < 1:
        return f"{_die(high - low + 1)}{low - 1}"
    return _USUAL_DICE.get((low, high), _die(high))


def _written(low: int, high: int) -> str:
    if low == -OPEN_END:
        return f"{high} or less"
    if high == OPEN_END:
        return f"{low}+"
    return str(low) if low == high else f"{low}–{high}"


def _runs(numbers: list[int]) -> str:
    """Such as "4, 7–9 and 12"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    named = [_written(low, high) for low, high in runs[:_MAX_NAMED]]
    return listed([*named, "more"] if runs[_MAX_NAMED:] else named)


def _problems(rows: list[Row], totals: list[int], dice: str) -> list[str]:
    held = {total: sum(row.low <= total <= row.high for row in rows) for total in totals}
    problems = []
    if gaps := [total for total in totals if not held[total]]:
        problems.append(f"Gap: no row has {_runs(gaps)}.")
    if overlaps := [total for total in totals if held[total] > 1]:
        problems.append(f"Overlap: more than one row has {_runs(overlaps)}. The first is used.")
    beyond = [row.rolls for row in rows if row.high < totals[0] or row.low > totals[-1]]
    if beyond:
        problems.append(f"Without a modifier, {dice} never rolls {listed(beyond[:_MAX_NAMED])}.")
    return problems
