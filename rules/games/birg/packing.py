"""What fits where (4.2, 4.3). Too much, or the wrong thing, is a warning and never a refusal."""

from collections import Counter
from collections.abc import Iterable

from rules.games.birg.catalog import Gear
from rules.games.birg.outfit import BACK, DOWN, HANDS, TUCKED, WORN, Item, Outfit
from rules.games.birg.terms import Size
from rules.words import listed

PACK_SPACES = 4
_SPACES: dict[Size, int] = {"small": 0, "ordinary": 1, "bulky": 2, "long": 2, "unwieldy": 2}


def size(item: Item) -> Size:
    """A waterskin is bulky only while there is water in it."""
    return "bulky" if item.draughts and item.gear.size == "ordinary" else item.gear.size


def _is_load(item: Item) -> bool:
    """A pack, or something that travels in the place of one, such as a rolled tent."""
    return item.gear.size == "bulky" and not item.gear.packable and not item.gear.slot


def capacity(holder: Item) -> int:
    """In spaces; a belt's is in places."""
    gear = holder.gear
    packs = (gear.bears_packs_ridden or 0) if holder.ridden else gear.bears_packs
    return gear.spaces or packs * PACK_SPACES


def room_taken(item: Item, holder: Item) -> int:
    gear = holder.gear
    if gear.slot == "belt":
        return int(size(item) != "small")
    if gear.bears_packs and _is_load(item):
        return max(1, gear.spaces // gear.bears_packs) if gear.spaces else PACK_SPACES
    return _SPACES[size(item)]


def load(outfit: Outfit, holder: Item) -> int:
    return sum(room_taken(item, holder) for item in outfit.at(holder.id))


def hands_taken(item: Item) -> int:
    """To use it, for a weapon; anything else is only being carried."""
    return 2 if item.gear.two_handed and item.gear.danger else 1


def _misfit(item: Item, holder: Item) -> str:
    gear, found = holder.gear, size(item)
    if gear.slot == "belt":
        return "can’t hang from a belt" if found == "unwieldy" or _is_load(item) else ""
    if gear.bears_packs:
        return "must be carried or set down" if found == "unwieldy" and gear.slot else ""
    if found in ("long", "unwieldy") or not item.gear.packable:
        return f"doesn’t fit in the {gear.name}"
    return f"is too bulky for the {gear.name}" if found == "bulky" and not gear.holds_bulky else ""


def _misplaced(item: Item) -> str:
    if item.place == WORN and not item.gear.slot:
        return "is not something to wear"
    if item.place == TUCKED and size(item) != "small":
        return "is too large to tuck away"
    if item.place == BACK and size(item) != "long" and not (_is_load(item) and item.gear.cooks):
        return "needs a harness to go on the back"
    return "can’t be carried" if item.is_mount and item.place != DOWN else ""


def warnings(outfit: Outfit) -> list[str]:
    by_id = {item.id: item for item in outfit.items}
    found = []
    for item in outfit.items:
        holder = by_id.get(item.place)
        if fault := _misfit(item, holder) if holder else _misplaced(item):
            found.append(f"The {item.gear.name} {fault}.")
        if item.is_container and (taken := load(outfit, item)) > capacity(item):
            found.append(f"The {item.gear.name} is overloaded: {taken} of {capacity(item)}.")
    worn = outfit.worn()
    for slot, number in Counter(gear.slot for gear in worn).items():
        if number > 1 and slot not in (None, "ornament"):
            names = listed(gear.name for gear in worn if gear.slot == slot)
            found.append(f"Only one of these can be worn at a time: {names}.")
    if (hands := sum(map(hands_taken, outfit.at(HANDS)))) > 2:
        found.append(f"That takes {hands} hands.")
    return found


def has_room(outfit: Outfit, item: Item, holder: Item) -> bool:
    fits = load(outfit, holder) + room_taken(item, holder) <= capacity(holder)
    return fits and not _misfit(item, holder)


def _place_for(outfit: Outfit, item: Item) -> str:
    gear, found = item.gear, size(item)
    if item.is_mount:
        return DOWN
    if gear.slot == "ornament" or (gear.slot and all(g.slot != gear.slot for g in outfit.worn())):
        return WORN
    if found == "small":
        return TUCKED
    holders = [h for h in outfit.brought() if h.is_container and has_room(outfit, item, h)]
    belts = [holder for holder in holders if holder.gear.slot == "belt"]
    if found == "long":
        return belts[0].id if belts and not gear.two_handed else BACK
    if belts and (gear.danger or gear.draughts or item.is_container):
        return belts[0].id
    # The fullest first, to keep room for bulky things; a harness last, to keep it for a pack.
    holders.sort(
        key=lambda h: (bool(h.gear.bears_packs), h in belts, capacity(h) - load(outfit, h))
    )
    if holders:
        return holders[0].id
    return HANDS if sum(map(hands_taken, [*outfit.at(HANDS), item])) <= 2 else DOWN


def stow(outfit: Outfit, item: Item) -> None:
    """Add something where a sensible traveller would put it."""
    item.place = _place_for(outfit, item)
    outfit.items.append(item)


def packing_order(gear: Iterable[Gear]) -> list[Gear]:
    """Clothes, then containers, then the rest from the most awkward down."""
    return sorted(gear, key=lambda g: (not g.slot, not g.spaces, not g.draughts, -_SPACES[g.size]))
