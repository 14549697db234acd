"""A catalog's ready-made adventurers, as sheets."""

import re
import tomllib

from rules.games.catalog import on_offer
from rules.games.copies import once_named
from rules.games.torchbearer import conditions, inventory, magic
from rules.games.torchbearer.catalog import READY_MADES_FILE, Catalog, Gear, ReadyMade, Spell
from rules.games.torchbearer.catalog import Skill as CatalogSkill
from rules.games.torchbearer.sheet import Item, Known, Rating, Sheet, Skill, Trait, Wise
from rules.games.torchbearer.terms import ABILITIES

_AS_THEY_ARE = {"name", "face", "stock", "calling", "alignment", "home", "descriptors"}
_AS_THEY_ARE |= {"relations", "belief", "goal", "instinct", "spell_slots"}

_USUAL = tuple(
    ReadyMade(name=name, **fields)
    for name, fields in tomllib.loads(READY_MADES_FILE.read_text("utf-8"))["ready_mades"].items()
)


def ready_mades(catalog: Catalog) -> dict[str, Sheet]:
    """A setting that has none, as all from release 0.2.0 do, offers the starter's."""
    return {ready.key: _sheet(ready, catalog) for ready in on_offer(catalog.ready_mades or _USUAL)}


def _trait(written: str) -> Trait:
    """From “Dogged 2”. With no number, it is at level 1."""
    match = re.fullmatch(r"(.+?)\s+([123])", written)
    name, level = (match[1], int(match[2])) if match else (written, 1)
    return Trait(id=name.lower(), name=name, level=level)


def _sheet(ready: ReadyMade, catalog: Catalog) -> Sheet:
    """Without the skills, gear and spells that this catalog lacks."""
    abilities = {key: Rating(rating=getattr(ready, key)) for key in ABILITIES}
    words = ready.model_dump(include=_AS_THEY_ARE)
    sheet = Sheet(**words | abilities, notes=ready.text, fate=1, persona=1)
    for name, rating in sorted(ready.skills.items()):
        if skill := once_named(CatalogSkill, name, catalog):
            sheet.skills[skill.key] = Skill(name=skill.name, rating=rating)
    sheet.traits = list({trait.id: trait for trait in map(_trait, ready.traits)}.values())
    sheet.wises = list({w.lower(): Wise(id=w.lower(), name=w) for w in ready.wises}.values())
    found = on_offer(filter(None, (once_named(Gear, name, catalog) for name in ready.gear)))
    # Containers first, so that the rest can go in them.
    for gear in sorted(found, key=lambda gear: not (gear.holds and gear.worn)):
        inventory.stow(sheet, Item(id=f"own-{gear.key}"[:100], gear=gear, place="", uses=gear.uses))
    for spell in on_offer(
        filter(None, (once_named(Spell, name, catalog) for name in ready.spells))
    ):
        known = Known(id=f"own-{spell.key}"[:100], spell=spell)
        known.memorized = not magic.no_room(sheet, known)
        sheet.repertoire.append(known)
    if fresh := conditions.of_kind(catalog, "fresh"):
        conditions.gain(sheet, catalog, fresh)
    return sheet
