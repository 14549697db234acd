"""Versus tests: two handfuls of dice against each other."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from rules.dice.obstacle import SUCCESS, Obstacle
from rules.memo import memoized


def hits(faces: Iterable[int]) -> int:
    return sum(face >= SUCCESS for face in faces)


@dataclass(frozen=True)
class Hand:
    count: int  # of dice before the roll, and of successes after it
    minus: int = 0
    plus: int = 0


def totals(ours: Hand, theirs: Hand) -> tuple[int, int]:
    """Each side's successes. A side gains its +s only if it has matched the other after −s."""

    def total(one: Hand, other: Hand) -> int:
        return Obstacle(max(0, other.count - other.minus), one.minus, one.plus).successes(one.count)

    return total(ours, theirs), total(theirs, ours)


@memoized(1024)
def versus_odds(ours: Hand, theirs: Hand, rolled: bool = False) -> tuple[Fraction, Fraction]:
    """The chances of a win and of a tie. With `rolled`, theirs is already a count of successes."""
    their_ways = {theirs.count: 1} if rolled else _ways(theirs.count)
    wins = ties = 0
    for own, ways in _ways(ours.count).items():
        for other, other_ways in their_ways.items():
            a, b = totals(Hand(own, ours.minus, ours.plus), Hand(other, theirs.minus, theirs.plus))
            if a > b:
                wins += ways * other_ways
            elif a == b:
                ties += ways * other_ways
    rolls = 2**ours.count * sum(their_ways.values())
    return Fraction(wins, rolls), Fraction(ties, rolls)


def _ways(dice: int) -> dict[int, int]:
    """How many rolls give each number of successes. A die succeeds half the time."""
    return {successes: comb(dice, successes) for successes in range(dice + 1)}
