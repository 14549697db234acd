"""Every game, in the order in which they are offered."""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.games.game import AnyGame

NAMES = {"birg": "BIRG", "torchbearer": "Torchbearer", "skirmish": "Skirmish"}


class _Games(Mapping[str, "AnyGame"]):
    """By slug. A game takes megabytes, so it is imported when it is first asked for."""

    def __init__(self) -> None:
        self._loaded: dict[str, AnyGame] = {}

    def __getitem__(self, slug: str) -> "AnyGame":
        if slug in NAMES and slug not in self._loaded:
            self._loaded[slug] = import_module(f"rules.games.{slug}.game").GAME
        return self._loaded[slug]

    def __contains__(self, slug: object) -> bool:
        return slug in NAMES

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)


GAMES = _Games()


def game_choices() -> list[tuple[str, str]]:
    return list(NAMES.items())


def first_game() -> str:
    """The slug of the game that is meant where none is named. A migration refers to this."""
    return next(iter(NAMES))
