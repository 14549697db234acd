"""The named parts that a pool is made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.dice.pool import Pool


@dataclass(frozen=True)
class Source:
    key: str
    label: str
    dice: Pool = Pool()  # noqa: RUF009 (it is frozen)
    # Changes the pool after every source has added its dice, as gloves do.
    effect: Callable[[Pool], Pool] | None = None
    offered: bool = False  # left out unless the player takes it

    def counts(self, toggled: Iterable[str]) -> bool:
        return (self.key in toggled) == self.offered


def total(sources: Iterable[Source], toggled: Iterable[str] = ()) -> Pool:
    counted = [source for source in sources if source.counts(toggled)]
    pool = sum((source.dice for source in counted), Pool())
    for source in counted:
        if source.effect:
            pool = source.effect(pool)
    return pool
