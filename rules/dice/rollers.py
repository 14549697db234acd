"""Where faces come from."""

import re
import secrets
from collections.abc import Iterable
from typing import Protocol

from rules.refusal import Refusal


class Roller(Protocol):
    def roll(self, sides: int) -> int:
        """The face, from 1 to `sides`, of one die."""


class SystemRoller:
    """The operating system's secure generator."""

    def roll(self, sides: int) -> int:
        return secrets.randbelow(sides) + 1


class ScriptedRoller:
    """Faces known beforehand, left to right: real dice that someone typed in."""

    def __init__(self, faces: Iterable[int]) -> None:
        self.faces = list(faces)
        self.used = 0

    @classmethod
    def from_text(cls, text: str) -> "ScriptedRoller":
        words = re.sub("[,;.]", " ", text).replace("−", "-").split()  # number pads lack a space
        for word in words:
            if not re.fullmatch(r"[-+]?\d{1,5}", word):
                raise Refusal(f"“{word[:20]}” is not a face. Type numbers, such as 5 1 7 or 5.1.7.")
        return cls(int(word) for word in words)

    def roll(self, sides: int) -> int:
        return self.take(f"d{sides}", range(1, sides + 1))

    def take(self, die: str, possible: range) -> int:
        if self.used == len(self.faces):
            raise Refusal(f"Too few faces: after the {self.used} given, a {die} is missing.")
        face = self.faces[self.used]
        self.used += 1
        if face not in possible:
            raise Refusal(f"Die {self.used} is a {die}, which can't show {face}.")
        return face

    def finish(self) -> None:
        """Refuse faces that no die took."""
        if self.used < len(self.faces):
            raise Refusal(f"Too many faces: {len(self.faces)} given, {self.used} needed.")


def roll_fudge(roller: Roller) -> int:
    """−1, 0 or 1. Real Fudge dice are typed in as they read, not as a d3."""
    if isinstance(roller, ScriptedRoller):
        return roller.take("Fudge die (-1, 0 or 1)", range(-1, 2))
    return roller.roll(3) - 2
