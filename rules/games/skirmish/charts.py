"""The reference sheet's tables that are plain numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.games.skirmish.terms import Grade, Stat

LEVELS = {
    6: "Simple",
    8: "Easy",
    10: "Average",
    12: "Difficult",
    14: "Very Difficult",
    16: "Extremely Difficult",
    18: "Minor Heroic",
    20: "Moderate Heroic",
    22: "Major Heroic",
    24: "Superheroic",
}
Level = Annotated[int, Field(ge=min(LEVELS), le=max(LEVELS), multiple_of=2)]

SHOCKING = 10  # hits in one blow
HURT: Mapping[Stat, int] = {"BD": -2, "AG": -2, "AT": -2, "DF": -2}

RECOVERS_ON = 9
EARLY_TURNS, EARLY_BONUS = 3, 3
LAST_TURN_TO_RECOVER = 12


@dataclass(frozen=True)
class MortalWound:
    name: str
    changes: Mapping[Stat, int]
    halves_agility: bool = False


MORTAL_WOUNDS = {
    1: MortalWound("leg destroyed", {"BD": -2, "AT": -2, "DF": -2}, halves_agility=True),
    2: MortalWound("leg damaged", {"AG": -1, "BD": -1, "DF": -1}),
    3: MortalWound("arm destroyed", {"BD": -2, "AT": -1}),
    4: MortalWound("arm damaged", {"AT": -1}),
    5: MortalWound("grave head injury", {"IN": -2, "CH": -2}),
    6: MortalWound("head injury", {"IN": -1, "CH": -1}),
    7: MortalWound("grave chest injury", {"BD": -3}),
    8: MortalWound("chest injury", {"BD": -2}),
    9: MortalWound("grave abdomen injury", {"DF": -2, "AG": -2, "BD": -1}),
    10: MortalWound("abdomen injury", {"DF": -1, "AG": -1}),
}


@dataclass(frozen=True)
class Building:
    name: str
    defence: int
    armour: int
    hits: int
    interior_hits: int
    knock_through: int


BUILDINGS: dict[Grade, Building] = {
    "thin": Building("Thin wall or door", 6, 6, 5, 5, 11),
    "ordinary": Building("Wall or heavy door", 8, 8, 8, 6, 14),
    "thick": Building("Thick wall or armoured door", 10, 10, 10, 7, 17),
}

OpenGain = Literal[
    "ability", "ability table", "lowest stat", "skill", "trait", "spell", "chosen stat"
]
# By the highest roll that gives each.
_EXPERIENCE: dict[int, Stat | OpenGain] = {
    4: "BD",
    8: "AG",
    12: "IN",
    16: "CH",
    20: "AT",
    24: "DF",
    30: "PW",
    34: "AC",
    36: "SE",
    38: "RE",
    43: "ability",
    75: "ability table",
    85: "lowest stat",
    88: "skill",
    91: "trait",
    95: "spell",
    100: "chosen stat",
}


def experience(roll: int) -> Stat | OpenGain:
    return next(gain for highest, gain in _EXPERIENCE.items() if roll <= highest)
