"""What a character wears and carries, as stored (4.2, 4.3)."""

from typing import Any, Self

from pydantic import Field, model_validator

from rules.games.base import Stored
from rules.games.birg.catalog import Gear
from rules.games.catalog import Copied
from rules.words import listed, times

WORN, HANDS, BACK, TUCKED, DOWN = PLACES = ("worn", "hands", "back", "tucked", "down")
MAX_ITEMS = 300
MAX_STACK = 10**9
_FULL_DRESS = {"upper": "upper garment", "lower": "lower garment", "feet": "shoes"}


class Item(Stored):
    """One thing that a character or the party has."""

    id: str = Field(min_length=1, max_length=40)
    gear: Copied[Gear]  # as it read when it was taken
    place: str = Field(WORN, max_length=40)  # one of PLACES, or the id of what holds it
    used: int = Field(0, ge=0, le=20)  # meals eaten, or draughts drunk
    number: int = Field(1, ge=1, le=MAX_STACK)  # only small things lie together
    ridden: bool = False
    rider: str = Field("", max_length=100)  # the character's id, where it is known

    def __hash__(self) -> int:
        """For `compact`."""
        return hash((self.id, self.gear.id, self.place))

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Its gear never changes, and copying that would be most of the cost of an edit."""
        return self.model_copy()

    @property
    def name(self) -> str:
        return times(self.gear.name, self.number)

    @property
    def meals(self) -> int:
        return max(0, self.gear.meals - self.used)

    @property
    def draughts(self) -> int:
        return 0 if self.gear.meals else max(0, self.gear.draughts - self.used)

    @property
    def is_container(self) -> bool:
        return bool(self.gear.spaces or self.gear.bears_packs)

    @property
    def is_mount(self) -> bool:
        """Whether it is a mount or a vehicle."""
        return self.gear.bears_packs_ridden is not None


class Outfit(Stored):
    """A character's things, or the party's baggage."""

    items: list[Item] = Field([], max_length=MAX_ITEMS)
    heavy_pack: bool = False
    unwieldy_burden: bool = False

    @model_validator(mode="after")
    def _everything_is_somewhere(self) -> Self:
        """Set down what is in no container that exists, or is inside itself."""
        by_id = {item.id: item for item in self.items}
        if len(by_id) < len(self.items) or by_id.keys() & PLACES:
            raise ValueError("each item needs an id of its own, which is not the name of a place")
        placed = set(PLACES)
        for item in self.items:
            trail: list[str] = []
            while item.id not in placed:
                trail.append(item.id)
                if item.place in PLACES:
                    break
                holder = by_id.get(item.place)
                if holder is None or not holder.is_container or holder.id in trail:
                    item.place = DOWN
                    break
                item = holder
            placed.update(trail)
        return self

    def item(self, id: str) -> Item | None:
        return next((item for item in self.items if item.id == id), None)

    def at(self, place: str) -> list[Item]:
        return [item for item in self.items if item.place == place]

    def with_contents(self, item: Item) -> list[Item]:
        found = [item]
        for holder in found:
            if holder.is_container:
                found += self.at(holder.id)
        return found

    def brought(self) -> list[Item]:
        """All but what has been set down. A mount walks along by itself."""
        left = (item for item in self.at(DOWN) if not item.is_mount)
        behind = {inside.id for item in left for inside in self.with_contents(item)}
        return [item for item in self.items if item.id not in behind]

    def worn(self) -> list[Gear]:
        return [item.gear for item in self.at(WORN)]

    @property
    def undressed(self) -> str:
        """A sentence on what its wearer lacks to be fully dressed (4.2), if anything."""
        slots = {gear.slot for gear in self.worn()}
        lacking = [garment for slot, garment in _FULL_DRESS.items() if slot not in slots]
        return f"Not fully dressed: no {listed(lacking, 'or')}." if lacking else ""

    def weapons(self) -> list[Item]:
        """The weapons that have been brought, with those in hand first."""
        armed = (item for item in self.brought() if item.gear.danger)
        return sorted(armed, key=lambda item: item.place != HANDS)
