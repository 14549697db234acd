"""Dice of one size within a sum, such as `4d6kh3`, `3d6!` or `6d10>=8`."""

from dataclasses import dataclass, field, replace

from rules.dice.expression import MAX_DICE
from rules.dice.rollers import Roller, roll_fudge
from rules.dice.scanner import Scanner, refusal_at
from rules.dice.shown import Die, FudgeDie
from rules.words import count

MAX_SIDES = 1000


@dataclass
class Tray:
    """The dice of one roll, in the order in which they landed."""

    roller: Roller
    dice: list[Die] = field(default_factory=list)


@dataclass(frozen=True)
class Selection:
    kind: str  # kh, kl, dh or dl: keep or drop, the highest or the lowest
    number: int

    def dropped(self, faces: list[int]) -> set[int]:
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.kind[1] == "h")
        return set(ranked[self.number :] if self.kind[0] == "k" else ranked[: self.number])

    def __str__(self) -> str:
        return f"{self.kind}{self.number}"


@dataclass(frozen=True)
class Target:
    sign: str  # >= or <=
    number: int

    def met_by(self, face: int) -> bool:
        return face >= self.number if self.sign == ">=" else face <= self.number

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


@dataclass(frozen=True)
class Handful:
    index: int = field(compare=False)
    number: int
    sides: int
    fudge: bool
    explodes: bool
    selection: Selection | None
    target: Target | None

    def total(self, tray: Tray) -> int:
        faces = self._faces(tray)
        dropped = self.selection.dropped(faces) if self.selection else set()
        total = 0
        for i, face in enumerate(faces):
            die = (FudgeDie if self.fudge else Die)(self.sides, face)
            if i in dropped:
                die = replace(die, mark="dropped")
            elif not self.target:
                total += face
            elif self.target.met_by(face):
                die = replace(die, mark="good")
                total += 1
            tray.dice.append(die)
        return total

    def _faces(self, tray: Tray) -> list[int]:
        faces: list[int] = []
        wanted = self.number
        while len(faces) < wanted:
            if len(tray.dice) + wanted > MAX_DICE:
                raise refusal_at(self.index, f"explosions took this roll past {MAX_DICE} dice.")
            faces.append(roll_fudge(tray.roller) if self.fudge else tray.roller.roll(self.sides))
            wanted += self.explodes and faces[-1] == self.sides
        return faces

    def __str__(self) -> str:
        dice = f"{self.number}d{'F' if self.fudge else self.sides}"
        return f"{dice}{'!' * self.explodes}{self.selection or ''}{self.target or ''}"


def read_handful(scanner: Scanner, number: int, start: int) -> Handful:
    """Read on from just after the "d"."""
    scanner.count_dice(number, start)
    index = scanner.index
    letter = scanner.take("f", "%")
    sides = {"f": 3, "%": 100}.get(letter) or scanner.required_number("the number of sides")
    if not 1 <= sides <= MAX_SIDES:
        raise refusal_at(index, f"a die has from 1 to {MAX_SIDES:,} sides.")
    index = scanner.index
    explodes = bool(scanner.take("!"))
    if explodes and letter == "f":
        raise refusal_at(index, "Fudge dice don't explode.")
    if explodes and sides == 1:
        raise refusal_at(index, "a d1 would explode for ever.")
    selection = _read_selection(scanner, MAX_DICE if explodes else number)
    return Handful(start, number, sides, letter == "f", explodes, selection, _read_target(scanner))


def _read_selection(scanner: Scanner, dice: int) -> Selection | None:
    index = scanner.index
    kind = scanner.take("kh", "kl", "k", "dh", "dl")
    if not kind:
        return None
    number = scanner.number()
    selection = Selection("kh" if kind == "k" else kind, 1 if number is None else number)
    if selection.number > dice:
        verb = "keep" if kind[0] == "k" else "drop"
        raise refusal_at(index, f"can't {verb} {selection.number} of {count(dice, 'die', 'dice')}.")
    return selection


def _read_target(scanner: Scanner) -> Target | None:
    index = scanner.index
    sign = scanner.take(">=", "<=", "≥", "≤", ">", "<")
    if sign in (">", "<"):
        raise refusal_at(
            index,
            f"tabletops disagree on whether “{sign}” counts the number itself. "
            f"Write “{sign}=”, as in 6d10{sign}=8.",
        )
    if not sign:
        return None
    return Target({"≥": ">=", "≤": "<="}.get(sign, sign), scanner.required_number("a number"))
