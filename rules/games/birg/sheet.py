"""A BIRG character, as stored."""

from typing import Any, Literal, Self

from pydantic import Field

from rules.games.base import BaseSheet, Stored
from rules.games.birg.career import MOST, Career
from rules.games.birg.catalog import Arc, Aspect, Background, Descriptor
from rules.games.birg.needs import FOOD, SLEEP, Wants
from rules.games.birg.outfit import Outfit
from rules.games.birg.terms import Ability, ArcKind
from rules.games.catalog import Copied

MAX_DESCRIPTORS = 300
MAX_INJURIES = 50
MAX_PREPARATIONS = 50


class Taken(Stored):
    """A descriptor as it read when it was chosen, so that catalog edits leave the sheet alone."""

    descriptor: Copied[Descriptor]
    explanation: str = Field("", max_length=500)
    waiver: Literal["", "asked", "granted"] = ""
    learned: bool = False  # bought with experience, so outside the rules of creation

    def __hash__(self) -> int:
        """For `compact`."""
        return hash((self.descriptor.id, self.explanation))

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Its descriptor never changes."""
        return self.model_copy()


class Injury(Stored):
    id: str = Field(max_length=40)
    cause: str = Field(max_length=200)
    treated: bool = False


class Preparation(Stored):
    id: str = Field(max_length=40)
    text: str = Field(max_length=500)


def _each_descriptor_once(sheet: dict[str, Any]) -> dict[str, Any]:
    """Version 1 to 2. A renamed descriptor could get on a sheet again, under its new name."""
    kept: dict[str, Any] = {}
    doubles = []
    listed = sheet.get("descriptors", [])
    # A change of background put its copy first, and experience bought one last.
    chosen = [taken for taken in reversed(listed) if not taken.get("learned")]
    for taken in [*chosen, *(taken for taken in listed if taken.get("learned"))]:
        descriptor = taken["descriptor"]
        first = kept.setdefault(descriptor.get("key") or descriptor["name"], taken)
        if first["descriptor"]["name"] != descriptor["name"]:
            doubles.append(taken)
    if not doubles:
        return sheet
    sheet = sheet | {"descriptors": [taken for taken in listed if taken not in doubles]}
    if paid := sum(taken["descriptor"]["points"] for taken in doubles if taken.get("learned")):
        career = sheet.get("career", {})
        sheet["career"] = career | {"points": min(MOST, career.get("points", 0) + paid)}
    return sheet


class Sheet(BaseSheet):
    """A character's choices, gear, harm and experience. Ratings are derived from it."""

    upgrades = (_each_descriptor_once,)

    concept: str = Field("", max_length=80)
    background: Copied[Background] | None = None
    aspect: Copied[Aspect] | None = None
    arc: Copied[Arc] | None = None
    descriptors: list[Taken] = Field([], max_length=MAX_DESCRIPTORS)
    raises: list[Ability] = Field([], max_length=2)
    injuries: list[Injury] = Field([], max_length=MAX_INJURIES)
    shock: bool = False
    lingering: list[Literal["fire", "acid"]] = Field([], max_length=2)
    preparations: list[Preparation] = Field([], max_length=MAX_PREPARATIONS)
    outfit: Outfit = Outfit()
    career: Career = Career()
    wants: Wants = Wants()

    def taken(self, name: str) -> Taken | None:
        """By the name that it has on this sheet, which a catalog may have changed since."""
        return next((t for t in self.descriptors if t.descriptor.name == name), None)

    def holding(self, id: str) -> Taken | None:
        return next((t for t in self.descriptors if t.descriptor.id == id), None)

    @property
    def arc_kind(self) -> ArcKind:
        return self.arc.kind if self.arc else "rogue"

    @property
    def needs(self) -> list[str]:
        """Everyone eats and sleeps, unless a descriptor says otherwise."""
        held = [taken.descriptor for taken in self.descriptors]
        freed = {need for descriptor in held for need in descriptor.frees_from}
        needs = (FOOD, SLEEP, *(need for descriptor in held for need in descriptor.needs))
        return [need for need in dict.fromkeys(needs) if need not in freed]
