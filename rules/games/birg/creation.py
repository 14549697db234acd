"""The rules of making a character (1.2). A broken one is a warning, never a refusal."""

from dataclasses import dataclass
from typing import Literal

from rules.games.birg.catalog import Catalog, Descriptor, Gear, Origin, ReadyMade
from rules.games.birg.outfit import MAX_ITEMS, Item, Outfit
from rules.games.birg.packing import packing_order, stow
from rules.games.birg.sheet import Sheet, Taken
from rules.games.birg.terms import Ability
from rules.words import listed

Standing = Literal["expected", "ordinary", "extraordinary", "learned"]


def origins(sheet: Sheet) -> list[Origin]:
    return [origin for origin in (sheet.background, sheet.aspect, sheet.arc) if origin]


def expected(sheet: Sheet) -> list[str]:
    dropped = sheet.aspect.unexpected if sheet.aspect else ()
    names = (name for origin in origins(sheet) for name in origin.expected)
    return [name for name in dict.fromkeys(names) if name not in dropped]


def standings(sheet: Sheet) -> dict[str, Standing]:
    """The standing of each descriptor that the sheet's origins or waivers speak of."""
    found: dict[str, Standing] = {}
    for origin in origins(sheet):
        found |= dict.fromkeys((*origin.ordinary, *origin.expected), "ordinary")
    found |= dict.fromkeys(expected(sheet), "expected")
    for taken in sheet.descriptors:
        if taken.learned:
            found[taken.descriptor.name] = "learned"
        elif taken.waiver or taken.descriptor.name not in found:
            found[taken.descriptor.name] = "extraordinary"
    return found


@dataclass(frozen=True)
class Lack:
    descriptors: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.descriptors or self.abilities)

    def __str__(self) -> str:
        return listed([*self.descriptors, *(f"{ability} 1" for ability in self.abilities)])


def lack(descriptor: Descriptor, held: list[Descriptor]) -> Lack:
    """The requirements that `held` leaves unmet. A descriptor can't meet its own."""
    others = [other for other in held if other.name != descriptor.name]
    names = {other.name for other in others}
    abilities = {ability for other in others for ability in other.raises}
    return Lack(
        tuple(name for name in descriptor.requires_descriptors if name not in names),
        tuple(ability for ability in descriptor.requires_abilities if ability not in abilities),
    )


def _approved(taken: Taken) -> bool:
    return taken.learned or taken.waiver == "granted"


def unsupported(descriptors: list[Taken]) -> dict[str, Lack]:
    """Descriptors that could not have been taken in any order, as two that need each other."""
    held = [taken.descriptor for taken in descriptors if _approved(taken)]
    waiting = [taken.descriptor for taken in descriptors if not _approved(taken)]
    while ready := [descriptor for descriptor in waiting if not lack(descriptor, held)]:
        held += ready
        waiting = [descriptor for descriptor in waiting if descriptor not in ready]
    return {descriptor.name: lack(descriptor, held) for descriptor in waiting}


def points_spent(sheet: Sheet) -> int:
    free = expected(sheet)
    chosen = (taken.descriptor for taken in sheet.descriptors if not taken.learned)
    return sum(descriptor.points for descriptor in chosen if descriptor.name not in free)


def faults(sheet: Sheet) -> list[str]:
    """Why the character is not legal; nothing if it is."""
    found = [] if sheet.background else ["Choose a background."]
    found += [f"{name} requires {gap}." for name, gap in unsupported(sheet.descriptors).items()]
    standing = standings(sheet)
    kinds = [standing[taken.descriptor.name] for taken in sheet.descriptors]
    if (rare := kinds.count("extraordinary")) > (usual := kinds.count("ordinary")):
        found.append(f"Extraordinary descriptors ({rare}) outnumber ordinary ones ({usual}).")
    found += [
        f"{taken.descriptor.name} is extraordinary: explain how you came by it."
        for taken, kind in zip(sheet.descriptors, kinds, strict=True)
        if kind == "extraordinary" and not taken.explanation.strip()
    ]
    rated = {ability for taken in sheet.descriptors for ability in taken.descriptor.raises}
    if len(set(sheet.raises)) < 2:
        found.append("Raise two different abilities.")
    found += [
        f"{ability} can't be raised: no descriptor gives it."
        for ability in sheet.raises
        if ability not in rated
    ]
    if not sheet.name.strip():
        found.append("Pick a name.")
    return found


def kit(ready: ReadyMade, catalog: Catalog) -> list[Gear]:
    """A ready-made character's gear, in the order in which to stow it."""
    named = {gear.name: gear for gear in catalog.gear}
    return packing_order(named[name] for name in ready.gear[:MAX_ITEMS] if name in named)


def ready_made_sheet(ready: ReadyMade, catalog: Catalog) -> Sheet:
    outfit = Outfit()
    for number, gear in enumerate(kit(ready, catalog), 1):
        stow(outfit, Item(id=f"kit{number}", gear=gear))
    return Sheet(
        name=ready.name,
        concept=ready.concept,
        notes=ready.text,
        background=next((b for b in catalog.backgrounds if b.name == ready.background), None),
        aspect=next((a for a in catalog.aspects if a.name == ready.aspect), None),
        arc=next((a for a in catalog.arcs if a.name == ready.arc), None),
        descriptors=[
            Taken(descriptor=descriptor, explanation=ready.explanations.get(name, ""))
            for name in ready.descriptors
            if (descriptor := catalog.descriptor_named.get(name))
        ],
        raises=list(ready.raises),
        outfit=outfit,
    )
