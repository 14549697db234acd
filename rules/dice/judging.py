"""BIRG's two kinds of roll: what the faces of a move or a mettle come to."""

from dataclasses import dataclass, replace

from rules.dice.pool import Pool
from rules.dice.shown import Die, Phrase, Shown
from rules.words import count, signed

HIGH = 5  # the least face that is a hit on a full die, or a threat on a pale one
DEFAULT_NEED = 2


def _is_high(die: Die) -> bool:
    return (die.face or 0) >= HIGH


@dataclass(frozen=True)
class Move:
    dice: tuple[Die, ...]
    pale_ones: bool = True  # whether pale dice count towards snake-eyes

    @property
    def hits(self) -> int:
        return sum(_is_high(die) and not die.pale for die in self.dice)

    @property
    def snake_eyes(self) -> int:
        return sum(die.face == 1 and (self.pale_ones or not die.pale) for die in self.dice) // 2

    @property
    def threats(self) -> int:
        return self.snake_eyes + sum(_is_high(die) and die.pale for die in self.dice)

    @property
    def openings(self) -> Pool:
        sides = [die.sides for die in self.dice if die.face == 1 and not die.pale]
        return Pool(sides.count(6), sides.count(8))

    def shown(self, title: str) -> Shown:
        threats = count(self.threats, "threat")
        if self.snake_eyes:
            threats += f" ({self.snake_eyes} from snake-eyes)"
        phrases = [
            Phrase(count(self.hits, "hit"), "good" if self.hits else ""),
            Phrase(threats, "bad" if self.threats else ""),
        ]
        if self.openings:
            phrases.append(Phrase(count(len(self.openings), "opening")))
        dice = tuple(
            replace(die, mark="bad" if die.pale else "good") if _is_high(die) else die
            for die in self.dice
        )
        return Shown(title, dice, tuple(phrases))


@dataclass(frozen=True)
class Mettle:
    dice: tuple[Die, ...]

    @property
    def result(self) -> int:
        # Taking the number of dice from a total is the same as taking 1 from each face.
        return sum(((die.face or 1) - 1) * (-1 if die.pale else 1) for die in self.dice)

    @property
    def passed(self) -> bool:
        return self.result > 0

    def shown(self, title: str) -> Shown:
        verdict = Phrase("in the clear", "good") if self.passed else Phrase("failed", "bad")
        return Shown(title, self.dice, (Phrase(signed(self.result), verdict.tone), verdict))
