"""What a sheet opens on, in every game: the face, and what is carried."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from rules.dice.shown import Phrase
from rules.faces import icons
from rules.games.scene import Avatar
from rules.memo import shared
from rules.words import capitalised

BEST_ROLLS = 4
MAX_CARRIED = 6


@dataclass(frozen=True, slots=True)
class Carried:
    name: str
    note: str
    icon: str  # its address


@dataclass(frozen=True)
class Glance:
    id: str
    avatar: Avatar
    line: str
    chips: tuple[Phrase, ...]
    may_edit: bool
    carried: tuple[Carried, ...]
    more: int  # things that are carried but not listed
    money: str

    @classmethod
    def of(
        cls,
        id: str,
        avatar: Avatar,
        line: str,
        chips: Iterable[Phrase],
        may_edit: bool,
        things: Iterable[tuple[str, str]],
        money: str = "",
    ) -> "Glance":
        """`things` are names with notes, the handiest first. Equal ones share a row."""
        tally = list(Counter(things).items())
        carried = tuple(
            shared(
                Carried(
                    capitalised(name) + (f" × {n}" if n > 1 else ""), note, icons.of_thing(name)
                )
            )
            for (name, note), n in tally[:MAX_CARRIED]
        )
        more = sum(n for _, n in tally[MAX_CARRIED:])
        return cls(id, avatar, line, tuple(chips), may_edit, carried, more, money)
