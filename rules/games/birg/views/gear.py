"""What a character wears and carries, drawn place by place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.games.birg import packing
from rules.games.birg.catalog import Catalog, Gear
from rules.games.birg.outfit import BACK, DOWN, HANDS, TUCKED, WORN, Item, Outfit
from rules.games.birg.play import gear as play
from rules.games.birg.sheet import Sheet
from rules.games.birg.state import BirgScene, BirgTurn
from rules.games.birg.terms import BODY_PARTS, DAMAGE_TYPES, Slot
from rules.games.catalog import on_offer
from rules.games.commands import Commands, Id, Label
from rules.games.scene import Member, Viewer
from rules.memo import EACH_SEAT, memoized, shared
from rules.same import Same
from rules.words import count, listed

previews = Commands()

SLOTS: dict[Slot, str] = {
    "head": "Head",
    "over": "Over all",
    "upper": "Upper body",
    "under": "Underneath",
    "lower": "Lower body",
    "feet": "Feet",
    "gloves": "Gloves",
    "belt": "Belt",
    "harness": "Harness",
    "ornament": "Ornament",
}
MAX_FOUND = 40
MAX_CHOICES = 200


@dataclass(frozen=True, slots=True)
class Thing:
    id: str  # empty for a bare slot of the body
    name: str
    note: str
    width: int = 1


@dataclass(frozen=True, slots=True)
class Place:
    to: str
    title: str
    things: tuple[Thing, ...]
    room: str = ""
    free: int = 0
    over: bool = False


@dataclass(frozen=True)
class OutfitView:
    worn: tuple[Thing, ...]
    places: tuple[Place, ...]
    warnings: tuple[str, ...]


def _left(item: Item) -> str:
    if item.gear.meals:
        return count(item.meals, "meal")
    if item.gear.draughts == 1:
        return "full" if item.draughts else "empty"
    if item.gear.draughts:
        return count(item.draughts, "draught")
    return "ridden" if item.ridden else ""


def _thing(item: Item, width: int = 1) -> Thing:
    return Thing(item.id, item.name, _left(item), min(width, packing.PACK_SPACES))


def _counted(to: str, title: str, things: list[Thing], taken: int, of: int, unit: str) -> Place:
    room = f"{taken} of {count(of, unit)}"
    return Place(to, title, tuple(things), room, min(max(0, of - taken), 4), taken > of)


def _unit(gear: Gear) -> str:
    """What a container's room is counted in."""
    if gear.capacity_in == "small things":
        return "small thing"
    return "place" if packing.counts_things(gear) else "space"


def _containers(outfit: Outfit) -> list[Place]:
    places = []
    for holder in (item for item in outfit.items if item.is_container):
        things = [_thing(item, packing.room_taken(item, holder)) for item in outfit.at(holder.id)]
        load, capacity = packing.load(outfit, holder), packing.capacity(holder)
        places.append(
            _counted(holder.id, holder.gear.name, things, load, capacity, _unit(holder.gear))
        )
    return places


def _loose(outfit: Outfit, place: str, title: str) -> Place:
    return Place(place, title, tuple(map(_thing, outfit.at(place))))


def _worn(item: Item, label: str) -> Thing:
    headwear = item.gear.headwear
    return Thing(item.id, item.gear.name, f"{label}, with {headwear}" if headwear else label)


def outfit_view(outfit: Outfit) -> OutfitView:
    worn: list[Thing] = []
    taken = {None, "ornament", *(slot for gear in outfit.worn() for slot in packing.slots(gear))}
    for slot, label in (*SLOTS.items(), (None, "Draped on")):
        worn += [_worn(item, label) for item in outfit.at(WORN) if item.gear.slot == slot]
        if slot not in taken:
            worn.append(Thing("", "", label))
    held = [_thing(item, packing.hands_taken(item)) for item in outfit.at(HANDS)]
    places = (
        _counted(HANDS, "In hand", held, sum(thing.width for thing in held), 2, "hand"),
        *_containers(outfit),
        _loose(outfit, BACK, "On the back"),
        _loose(outfit, TUCKED, "Tucked away"),
        _loose(outfit, DOWN, "Set down"),
    )
    return OutfitView(
        tuple(map(shared, worn)), tuple(map(shared, places)), tuple(packing.warnings(outfit))
    )


@memoized(EACH_SEAT)
def _own(member: Member[Sheet]) -> OutfitView:
    outfit = member.sheet.outfit
    view = outfit_view(outfit)
    riding = (packing.rider_warning(item, outfit, member.name) for item in outfit.items)
    return replace(view, warnings=(*view.warnings, *filter(None, riding)))


def _baggage(scene: BirgScene) -> OutfitView | None:
    baggage = scene.state.baggage
    if not baggage.items:
        return None
    things = tuple(map(_thing, baggage.at(DOWN)))
    places = (Place(play.BAGGAGE, "With the party", things), *_containers(baggage))
    warnings = packing.warnings(baggage)
    if heaped := [item.gear.name for item in baggage.at(DOWN) if not item.is_mount]:
        names = listed(dict.fromkeys(heaped))
        warnings.append(f"With no mount or vehicle to bear it, this stays behind: {names}.")
    for mount in baggage.items:
        if rider := scene.party.get(mount.rider):
            warnings.append(packing.rider_warning(mount, rider.sheet.outfit, rider.name))
    return OutfitView((), places, tuple(filter(None, warnings)))


@dataclass(frozen=True)
class GearView:
    character: str
    may_edit: bool
    own: OutfitView
    baggage: OutfitView | None
    others: tuple[tuple[str, str], ...]  # to whom things can be given
    heavy_pack: bool
    unwieldy_burden: bool
    undressed: str


def gear_view(scene: BirgScene, member: Member[Sheet], viewer: Viewer) -> GearView:
    outfit = member.sheet.outfit
    return GearView(
        character=member.id,
        may_edit=viewer.plays(member.id),
        own=_own(member),
        baggage=scene.once("baggage", _baggage),
        others=tuple((play.GIVE + m.id, m.name) for m in scene.party.values() if m is not member),
        heavy_pack=outfit.heavy_pack,
        unwieldy_burden=outfit.unwieldy_burden,
        undressed=outfit.undressed,
    )


@dataclass(frozen=True)
class Outfitting:
    character: str
    bare: bool
    groups: tuple[str, ...]
    kits: tuple[tuple[str, str], ...]  # a ready-made's name, and their concept
    dangers: tuple[str, ...]
    slots: tuple[tuple[str, str], ...] = tuple(SLOTS.items())
    parts: tuple[str, ...] = BODY_PARTS
    damage_types: tuple[str, ...] = DAMAGE_TYPES


@memoized(EACH_SEAT)
def _outfitting(catalog: Same[Catalog], character: str, bare: bool, is_gm: bool) -> Outfitting:
    groups = dict.fromkeys(g.group or "Other" for g in on_offer(catalog.value.gear))
    ready = (r for r in on_offer(catalog.value.ready_mades) if bare and r.gear)
    kits = tuple((r.name, r.concept or r.name) for r in ready)
    # What the GM invents may be a hidden foe's attack, or a trap.
    secret = frozenset() if is_gm else catalog.value.invented
    dangers = tuple(d.name for d in on_offer(catalog.value.dangers) if d.key not in secret)
    return Outfitting(
        character, bare, tuple(groups)[:MAX_CHOICES], kits[:12], dangers[:MAX_CHOICES]
    )


def outfitting(scene: BirgScene, member: Member[Sheet], viewer: Viewer) -> Outfitting | None:
    if not viewer.plays(member.id):
        return None
    return _outfitting(Same(scene.catalog), member.id, not member.sheet.outfit.items, viewer.is_gm)


def _defences(gear: Gear) -> Iterator[str]:
    if gear.ballistic:
        yield "ballistic"
    if gear.protects:
        yield f"protects against {listed(gear.protects)}"
    if gear.warm:
        yield "keeps out the cold"
    if gear.proofs:
        yield f"proof against {listed(gear.proofs)}"
    if gear.covers and (gear.protects or gear.proofs or gear.ballistic):
        yield f"covers {listed(gear.covers)}"
    if gear.headwear:
        yield f"with a {gear.headwear}"


def _facts(gear: Gear) -> Iterator[str]:
    if gear.bears_packs_ridden is None:
        yield gear.size
    if gear.two_handed:
        yield "two hands"
    yield from _defences(gear)
    if gear.danger:
        yield f"strikes as {gear.danger}"
    if gear.might is not None:
        yield f"might {gear.might}"
    if gear.spaces:
        yield count(gear.spaces, _unit(gear))
    if gear.bears_packs:
        yield f"bears {count(gear.bears_packs, 'pack')}"
    if gear.meals:
        yield count(gear.meals, "meal")
    if gear.needs_cooking:
        yield "needs a cooking vessel"


def facts(gear: Gear) -> str:
    """What the rules make of a thing, in a line."""
    return " · ".join(_facts(gear))


@dataclass(frozen=True)
class Found:
    gear: tuple[tuple[str, str], ...]  # name, facts
    more: int
    asked: bool


@previews.anyone
def take_gear(turn: BirgTurn, query: Label = "", group: Label = "") -> Found:
    found = play.matching(turn.catalog, query, group)
    shown = tuple((gear.name, facts(gear)) for gear in found[:MAX_FOUND])
    return Found(shown, len(found) - len(shown), bool(query or group))


@dataclass(frozen=True)
class Picked:
    character: str
    id: str
    gear: Gear
    facts: str
    consume: str  # the verb, if there is anything to eat or drink
    may_fill: bool
    ridden: bool | None  # None for what can't be


def _consuming(item: Item) -> str:
    if item.meals:
        return "Eat a meal"
    return "Drink" if item.draughts else ""


@previews.anyone
def move_item(turn: BirgTurn, character: Id, item: Id = "") -> Picked | None:
    """The thing that has been tapped."""
    turn.played(character)
    if not item:
        return None
    _, found = play.find(turn, character, item)
    return Picked(
        character=character,
        id=found.id,
        gear=found.gear,
        facts=facts(found.gear.model_copy(update={"size": packing.size(found)})),
        consume=_consuming(found),
        may_fill=bool(found.used and not found.gear.meals and found.gear.draughts),
        ridden=found.ridden if found.is_mount else None,
    )
