"""A Torchbearer test: d6s that succeed on 4 to 6, counted against an obstacle."""

from dataclasses import dataclass

SUCCESS = 4


@dataclass(frozen=True)
class Obstacle:
    ob: int
    minus: int = 0  # −s, taken from the successes first
    plus: int = 0  # +s, added only to a roll that has passed without it

    def successes(self, rolled: int) -> int:
        left = max(0, rolled - self.minus)
        return left + self.plus if left >= self.ob else left

    def margin(self, rolled: int) -> int:
        """Negative on a failure."""
        return self.successes(rolled) - self.ob
