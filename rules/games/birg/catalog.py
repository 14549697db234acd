"""A setting's catalog as plain values. Entries refer to each other by name."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from rules.dice.pool import Dice, Pool
from rules.games.birg.terms import Ability, ArcKind, BodyPart, DamageType, Measure, Size, Slot
from rules.games.catalog import BaseCatalog, Entry, Name, Small, Value


class Descriptor(Entry):
    points: Small
    measure: Measure
    group: str = Field("", max_length=40)
    requires_descriptors: tuple[Name, ...] = ()
    requires_abilities: tuple[Ability, ...] = ()
    raises: tuple[Ability, ...] = ()  # an ability named twice is raised twice
    needs: tuple[Name, ...] = ()  # beyond food and sleep, such as air or water
    frees_from: tuple[Name, ...] = ()  # needs that it does away with


class Origin(Entry):
    """What backgrounds, aspects and arcs share: they say which descriptors are usual."""

    expected: tuple[Name, ...] = ()
    ordinary: tuple[Name, ...] = ()


class Background(Origin):
    pass


class Aspect(Origin):
    unexpected: tuple[Name, ...] = ()  # no longer expected, whatever the background says


class Arc(Origin):
    kind: ArcKind = "rogue"


class Damage(Value):
    type: DamageType
    dice: Dice  # pale dice only


class Danger(Entry):
    group: str = Field("", max_length=40)
    damage: tuple[Damage, ...] = ()
    # A firearm has its own might, and ignores the cap for mass. A bow limits its archer's force.
    delivery: Literal["hand", "bow", "firearm", "other"] = "other"
    might: Small | None = None  # a firearm's own, where the wielder's does not count
    can_be_set: bool = False  # against a charge
    lingers: Literal["", "fire", "acid"] = ""

    @field_validator("damage")
    @classmethod
    def _once_a_type(cls, damage: tuple[Damage, ...]) -> tuple[Damage, ...]:
        pools: dict[DamageType, Pool] = {}
        for part in damage:
            if part.dice.full6 or part.dice.full8:
                raise ValueError("a danger has only the pale dice □ and ◇")
            pools[part.type] = pools.get(part.type, Pool()) + part.dice
        return tuple(Damage(type=name, dice=pools[name]) for name in sorted(pools) if pools[name])


class Gear(Entry):
    group: str = Field("", max_length=40)
    size: Size = "ordinary"
    slot: Slot | None = None
    packable: bool = True
    two_handed: bool = False
    # Armour
    covers: tuple[BodyPart, ...] = ()
    protects: tuple[DamageType, ...] = ()
    proofs: tuple[DamageType, ...] = ()
    # Proof against these where something else that is worn already protects: plates over mail.
    reinforces: tuple[DamageType, ...] = ()
    ballistic: bool = False
    # Containers, mounts and vehicles
    spaces: Small = 0
    holds_bulky: bool = True
    bears_packs: Small = 0
    bears_packs_ridden: Small | None = None  # None: it can't be ridden
    # Weapons
    danger: Name | None = None
    might: Small | None = None  # of a bow or a firearm
    # Provisions
    meals: Small = 0
    needs_cooking: bool = False
    cooks: bool = False
    draughts: Small = 0  # of water, when full; full, it is bulky
    # Dice that it offers
    clumsy: bool = False  # sturdy gloves
    kicks: bool = False  # hard toes


class Foe(Entry):
    mayhem: bool = False
    might: Small = 2
    toss_up: Dice = Pool(1, 1)
    protected: tuple[DamageType, ...] = ()
    proof: tuple[DamageType, ...] = ()
    attacks: tuple[Name, ...] = ()  # dangers


class ReadyMade(Entry):
    """A finished character, given as its choices so that its ratings are derived."""

    concept: str = Field("", max_length=80)
    background: Name
    aspect: Name | None = None
    arc: Name | None = None
    descriptors: tuple[Name, ...] = ()  # all of them, the expected ones included
    # By extraordinary descriptor.
    explanations: dict[Name, Annotated[str, Field(min_length=1, max_length=500)]] = {}
    raises: tuple[Ability, ...] = Field((), max_length=2)
    gear: tuple[Name, ...] = ()

    @model_validator(mode="after")
    def _explains_its_own(self) -> Self:
        if strays := self.explanations.keys() - set(self.descriptors):
            raise ValueError(f"“{min(strays)}” is explained, but is not among the descriptors")
        return self


class Catalog(BaseCatalog):
    budget: int = Field(10, ge=0, le=1000)  # advisory points beyond the expected descriptors
    descriptors: tuple[Descriptor, ...] = ()
    backgrounds: tuple[Background, ...] = ()
    aspects: tuple[Aspect, ...] = ()
    arcs: tuple[Arc, ...] = ()
    dangers: tuple[Danger, ...] = ()
    gear: tuple[Gear, ...] = ()
    foes: tuple[Foe, ...] = ()
    ready_mades: tuple[ReadyMade, ...] = ()

    @cached_property
    def descriptor_named(self) -> dict[str, Descriptor]:
        return {descriptor.name: descriptor for descriptor in self.descriptors}
