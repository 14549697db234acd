"""A pool's odds, as templates/games/parts/odds.html.jinja shows them above the Roll button."""

from dataclasses import dataclass
from fractions import Fraction


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that isn't one."""
    rounded = round(chance * 100)
    if rounded in (0, 100) and chance not in (0, 1):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"


@dataclass(frozen=True)
class Odds:
    success: str
    goal: str
    aside: str
    exact: str
    widths: tuple[int, int]  # of the meter's faint bar and its solid one

    @classmethod
    def of(
        cls, chance: Fraction, goal: str, aside: str = "", other: Fraction | None = None
    ) -> "Odds":
        """`other` is a second chance for the meter, which `aside` explains."""
        widths = [round(part * 100) for part in (chance, chance if other is None else other)]
        return cls(percent(chance), goal, aside, str(chance), (max(widths), min(widths)))
