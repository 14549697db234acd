"""A Torchbearer setting's catalog as plain values."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.faces.features import Face
from rules.faces.icons import IconWord
from rules.games.catalog import BaseCatalog, Entry, Linked, Name, Names, Small
from rules.games.torchbearer.bonuses import Bonus
from rules.games.torchbearer.stances import Stances
from rules.games.torchbearer.terms import ACTIONS, Armor, Raw, Worn

READY_MADES_FILE = Path(__file__).with_name("ready_mades.toml")  # the starter's four

Positive = Annotated[int, Field(ge=1, le=20)]
Circle = Annotated[int, Field(ge=1, le=10)]
Short = Annotated[str, Field(max_length=80)]
Sentence = Annotated[str, Field(max_length=500)]


class Skill(Entry):
    ability: Raw = "will"  # for beginner's luck
    needs_light: bool = False
    hampered: bool = False  # by a backpack


class Condition(Entry):
    kind: Literal["ailment", "fresh", "death"] = "ailment"
    grind_order: Small | None = None
    recovery_order: Small = 0
    recovery: Literal["", "meal", "will", "health"] = ""
    recovery_ob: Small = 0
    bonus: Small = 0  # dice
    penalty: Small = 0  # dice
    factor: Small = 0
    disposition: Small = 0  # lost once by a team in which anyone has it
    bars_wises: bool = False
    bars_traits: bool = False
    bars_helping: bool = False
    bars_luck: bool = False
    bars_advancement: bool = False


class Light(Entry):
    turns: Positive
    lit: Small  # people
    dim: Small


class Gear(Linked):
    target = Light
    link_fields = ("light",)

    # Slots that it takes in each place. None: it can't go there.
    packed: Positive | None = None
    carried: Positive | None = None
    worn: Worn = ""
    worn_slots: Positive = 1
    holds: Small = 0
    hampers: bool = False
    uses: Small = 0
    refills: bool = False  # it is kept when its uses run out
    food: bool = False
    light: Name | None = None
    treasure: Small = 0  # dice for a Resources test, which spends it

    weapon: bool = False
    attack: Bonus = ""
    defend: Bonus = ""
    feint: Bonus = ""
    maneuver: Bonus = ""
    any_action: Bonus = ""  # to one that its wielder picks, for the whole conflict
    bypasses: Armor = ""

    armor: Armor = ""
    absorbs: Small = 0  # points of a blow
    absorbs_on: int = Field(1, ge=1, le=6)  # this face of a d6, or a higher one
    damaged_on: int = Field(0, ge=0, le=6)  # this face of that d6, or a lower one
    once_a_conflict: bool = False
    unconfirmed: bool = False  # its numbers as a weapon, armor or treasure


class ConflictType(Linked):
    target = Skill
    link_fields = ("disposition", *ACTIONS)

    disposition: Names = ()  # skills, any one of which will do
    disposition_ability: Raw = "health"
    # An action is rolled with one of its skills or, if it has one, its ability.
    attack: Names = ()
    attack_ability: Literal["", "will", "health"] = ""
    defend: Names = ()
    defend_ability: Literal["", "will", "health"] = ""
    feint: Names = ()
    feint_ability: Literal["", "will", "health"] = ""
    maneuver: Names = ()
    maneuver_ability: Literal["", "will", "health"] = ""
    might_counts: bool = False
    # How far above the party's Might the foes' may be. None: any distance.
    might_reach: Small | None = None
    unconfirmed: bool = False

    @property
    def armed(self) -> bool:
        """Whether characters' weapons and anyone's armor count. They do where Might does."""
        return self.might_counts

    @model_validator(mode="after")
    def _every_action_is_rolled(self) -> Self:
        for action in ACTIONS:
            if not (getattr(self, action) or getattr(self, f"{action}_ability")):
                raise ValueError(f"{action} needs a skill or an ability")
        return self


class Spell(Linked):
    """A spell or a prayer. A bonus to an action is its caster's for the rest of a conflict."""

    target = Skill
    link_fields = ("skill",)

    skill: Name
    prayer: bool = False
    circle: Circle = 1  # the slots that it takes
    ob: Small = 2
    attack: Bonus = ""
    defend: Bonus = ""
    feint: Bonus = ""
    maneuver: Bonus = ""


class Level(Entry):
    """The fate and persona that must have been spent, in all, to reach a level."""

    level: int = Field(ge=2, le=20)
    fate: int = Field(0, ge=0, le=999)
    persona: int = Field(0, ge=0, le=999)
    unconfirmed: bool = False


class Monster(Entry):
    icon: IconWord = ""
    nature: Small = 4  # the dice that it rolls
    descriptors: Short = ""
    might: Small = 3
    armor: Armor = ""
    instinct: Sentence = ""
    conflicts: Stances = ()


class ReadyMade(Entry):
    """An adventurer for a player to pick."""

    face: Face = ""
    stock: Short = ""
    calling: Short = ""  # the class
    alignment: Short = ""
    home: Short = ""
    relations: Sentence = ""
    belief: Sentence = ""
    goal: Sentence = ""
    instinct: Sentence = ""
    will: int = Field(4, ge=1, le=6)
    health: int = Field(4, ge=1, le=6)
    nature: int = Field(3, ge=0, le=7)
    resources: int = Field(0, ge=0, le=10)
    circles: int = Field(1, ge=1, le=10)
    descriptors: Short = ""
    skills: dict[Name, Annotated[int, Field(ge=1, le=6)]] = Field({}, max_length=60)
    traits: tuple[Name, ...] = Field((), max_length=12)  # each with its level, as in "Dogged 2"
    wises: tuple[Name, ...] = Field((), max_length=12)
    gear: tuple[Name, ...] = Field((), max_length=40)
    spells: tuple[Name, ...] = Field((), max_length=40)
    spell_slots: Small = 0


class Catalog(BaseCatalog):
    skills: tuple[Skill, ...] = ()
    conditions: tuple[Condition, ...] = ()
    lights: tuple[Light, ...] = ()
    gear: tuple[Gear, ...] = ()
    conflict_types: tuple[ConflictType, ...] = ()
    spells: tuple[Spell, ...] = ()
    levels: tuple[Level, ...] = ()
    monsters: tuple[Monster, ...] = ()
    ready_mades: tuple[ReadyMade, ...] = ()

    @cached_property
    def skill(self) -> dict[str, Skill]:
        """By key."""
        return {skill.key: skill for skill in self.skills}

    @cached_property
    def conditions_in_order(self) -> list[Condition]:
        return sorted(self.conditions, key=lambda condition: condition.recovery_order)
