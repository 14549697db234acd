"""Which dice a log entry threw, and whose they were, for the dice page.

What an entry draws won't do: a reroll or a summary shows old dice again.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from rules.dice.shown import Die, FudgeDie
from rules.games.scene import Entry, Member

KEY = "thrown"
FUDGE = 0  # in place of the number of sides


@dataclass(frozen=True)
class Throw:
    """Dice of one size from one hand."""

    by: str  # a character's id, if it was a character's
    who: str  # empty for the GM's own dice and those of foes
    real: bool
    sides: int
    faces: list[int]


def thrown(by: Member[Any] | str | None, dice: Iterable[Die], real: bool = False) -> list[Throw]:
    """`by` is a character, the name of a player who has none, or None for the GM and foes."""
    id, who = (by.id, by.name) if isinstance(by, Member) else ("", by or "")
    faces: dict[int, list[int]] = {}
    for die in dice:
        if die.face is not None:
            faces.setdefault(FUDGE if isinstance(die, FudgeDie) else die.sides, []).append(die.face)
    return [Throw(id, who, real, sides, each) for sides, each in faces.items()]


def counted(entry: Entry, throws: list[Throw]) -> Entry:
    """The entry, with the dice that it is the first to show. Whoever hears it may count them."""
    stored = [vars(throw) for throw in throws]
    return replace(entry, data={**entry.data, KEY: stored}) if stored else entry
