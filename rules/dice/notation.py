"""The dice notation, for the command line and the Message box alike. See docs/players.md."""

from collections.abc import Callable

from rules.dice.expression import Expression, Noted
from rules.dice.obstacle_notation import read_test
from rules.dice.pool_notation import read_mettle, read_move
from rules.dice.scanner import Scanner, refusal_at
from rules.dice.sums import read_sum
from rules.refusal import Refusal

MAX_LENGTH = 500

_READERS: dict[str, Callable[[Scanner], Expression]] = {
    "move": read_move,
    "mettle": read_mettle,
    "test": read_test,
}


def parse(text: str) -> Expression:
    """Read all of `text`, or raise a Refusal that says where it went wrong."""
    if len(text) > MAX_LENGTH:
        raise refusal_at(MAX_LENGTH, f"a roll is {MAX_LENGTH} characters long at most.")
    scanner = Scanner(text)
    if scanner.at_end:
        raise Refusal("Say what to roll, such as 2d6+3 or move 2d6+1d8 vs 1d6.")
    keyword = scanner.take(*_READERS)
    expression = _READERS.get(keyword, read_sum)(scanner)
    # Within a sum, each term has already taken its own label.
    notes = [scanner.label() if keyword else "", scanner.comment()]
    if not scanner.at_end:
        raise scanner.expected(f"{'' if keyword else '+, -, *, / or '}the end (# starts a comment)")
    note = " ".join(filter(None, notes))
    return Noted(expression, note) if note else expression
