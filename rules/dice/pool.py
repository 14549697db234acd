"""A BIRG pool: six- and eight-sided dice, full or pale."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from rules.dice.rollers import Roller
from rules.dice.shown import Die

GLYPHS = "■◆□◇"
_BLANKS = (Die(6), Die(8), Die(6, pale=True), Die(8, pale=True))


@dataclass(frozen=True)
class Pool:
    full6: int = 0
    full8: int = 0
    pale6: int = 0
    pale8: int = 0

    @classmethod
    def of(cls, glyphs: str) -> "Pool":
        """Read a pool written as in the book: `Pool.of("■◆◆□")`."""
        if strays := set(glyphs) - set(GLYPHS + " "):
            raise ValueError(f"“{min(strays)}” is not one of the dice {GLYPHS}")
        return cls(*(glyphs.count(glyph) for glyph in GLYPHS))

    @property
    def counts(self) -> tuple[int, int, int, int]:
        return (self.full6, self.full8, self.pale6, self.pale8)

    @property
    def dice(self) -> tuple[Die, ...]:
        """Unrolled, in the order in which faces are read: ■, ◆, □, ◇."""
        return tuple(die for die, n in zip(_BLANKS, self.counts, strict=True) for _ in range(n))

    def roll(self, roller: Roller) -> tuple[Die, ...]:
        return tuple(Die(die.sides, roller.roll(die.sides), die.pale) for die in self.dice)

    def __add__(self, other: "Pool") -> "Pool":
        return Pool(*(a + b for a, b in zip(self.counts, other.counts, strict=True)))

    def __len__(self) -> int:
        return sum(self.counts)

    def __str__(self) -> str:
        return "".join(glyph * n for glyph, n in zip(GLYPHS, self.counts, strict=True))


def _read(value: object) -> Pool:
    if isinstance(value, Pool):
        return value
    if not isinstance(value, str) or len(value) > 200:
        raise ValueError(f"dice are written with {GLYPHS}, 200 at most")
    return Pool.of(value)


# A pool in stored data, where it is written in glyphs.
Dice = Annotated[Pool, PlainValidator(_read), PlainSerializer(str, return_type=str)]
