"""What each ability is for, for a player who has never seen the book."""

from rules.games.birg.terms import Ability

USES: dict[Ability, str] = {
    "aim": "shooting straight",
    "arms": "handling weapons",
    "artifice": "making things",
    "bypass": "getting past things",
    "care": "healing, tending",
    "charisma": "winning people",
    "configuration": "intricate systems",
    "decoding": "making out meaning",
    "detection": "noticing",
    "dynamics": "machinery",
    "expression": "getting it across",
    "fauna": "wild animals",
    "fiddling": "quick fingers",
    "flora": "wild plants",
    "force": "hitting hard",
    "initiative": "acting first",
    "mass": "size; seldom rolled",
    "motion": "speed, agility",
    "naturalism": "the sciences",
    "performance": "playing to a crowd",
    "reckoning": "sums, estimates",
    "resistance": "enduring harm",
    "seat": "riding",
    "statics": "building",
    "strength": "lifting, hauling",
    "vehicles": "driving, piloting",
    "vitality": "recovering",
    "water": "swimming, boats",
}
