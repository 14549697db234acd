"""The game's fixed vocabulary."""

from typing import Literal, get_args

Stat = Literal["BD", "AG", "IN", "CH", "AT", "DF", "PW", "AC", "SE", "RE"]
Trait = Literal["Brave", "Cautious", "Inclusive", "Traditional", "Cunning"]
Head = Literal["sharp", "blunt", "pick"]
Length = Literal["small", "melee", "long", "very long"]
Flight = Literal["", "thrown", "missile", "composite bow", "crossbow"]
Material = Literal["wood", "bronze", "iron", "rune metal"]  # weakest first
PowerKind = Literal["standard ability", "ability", "spell", "spirit", "attribute"]
Grade = Literal["thin", "ordinary", "thick"]

D = 10  # the sides of "1D"
STATS: tuple[Stat, ...] = get_args(Stat)
HEADS: tuple[Head, ...] = get_args(Head)
LENGTHS: tuple[Length, ...] = get_args(Length)
FLIGHTS: tuple[Flight, ...] = get_args(Flight)
MATERIALS: tuple[Material, ...] = get_args(Material)
POWER_KINDS: tuple[PowerKind, ...] = get_args(PowerKind)

STAT_NAMES: dict[Stat, str] = {
    "BD": "body",
    "AG": "agility",
    "IN": "intelligence",
    "CH": "charisma",
    "AT": "attack",
    "DF": "defence",
    "PW": "power",
    "AC": "action",
    "SE": "senses",
    "RE": "recovery",
}
# The saves that each trait helps.
TRAITS: dict[Trait, str] = {
    "Brave": "fear",
    "Cautious": "caution",
    "Inclusive": "relationships",
    "Traditional": "ties to one’s own people, and resisting inclusion",
    "Cunning": "persuasion",
}
