"""The kinds of entry in a Torchbearer catalog, and what its health report looks for."""

from collections import Counter
from typing import Any

from rules.catalogs.kinds import Fields, Findings, Ids, Kind, Schema, by_section
from rules.catalogs.parts import replace_rows
from rules.games.catalog import on_offer
from rules.games.torchbearer import catalog as values
from rules.games.torchbearer import monsters
from rules.games.torchbearer.terms import ACTIONS
from rules.models import torchbearer as models


class _ReadyMades(Kind):
    """Its skills are rows of their own."""

    def finish_reading(self, entries: dict[int, Fields], rows: Any) -> None:
        rated = models.TorchbearerReadyMadeSkill.objects.filter(ready_made__in=rows)
        for pk, key, rating in rated.values_list("ready_made", "skill__key", "rating"):
            entries[pk].setdefault("skills", {})[key] = rating

    def write_parts(self, entries: dict[int, values.ReadyMade], ids: Ids) -> None:
        rated = [
            {"ready_made_id": pk, "skill_id": ids["skills"][name], "rating": rating}
            for pk, ready in entries.items()
            for name, rating in ready.skills.items()
        ]
        replace_rows(models.TorchbearerReadyMadeSkill, "ready_made_id", list(entries), rated)


def _unknown_types(catalog: values.Catalog) -> list[str]:
    return [
        f"“{monster.name}” has numbers for “{stance.conflict}”, which is no type of conflict."
        for monster in on_offer(catalog.monsters)
        for stance in monster.conflicts
        if not monsters.type_of(stance, catalog)
    ]


def _order_clashes(catalog: values.Catalog) -> list[str]:
    conditions = on_offer(catalog.conditions)
    orders = {
        "the grind": Counter(c.grind_order for c in conditions if c.grind_order is not None),
        "recovery": Counter(c.recovery_order for c in conditions if c.recovery),
    }
    return [
        f"{number} conditions share place {place} in the order of {name}."
        for name, places in orders.items()
        for place, number in places.items()
        if number > 1
    ]


def _findings(catalog: values.Catalog) -> Findings:
    gear = on_offer(catalog.gear)
    return {
        "Conditions out of order": _order_clashes(catalog),
        "Gear that nobody can take along": [
            f"“{piece.name}” can’t be packed, carried or worn."
            for piece in gear
            if not (piece.packed or piece.carried or piece.worn)
        ],
        "Monsters’ numbers that are never used": _unknown_types(catalog),
        "Lights that only the GM can give": [
            f"No gear gives the light “{light.name}”."
            for light in on_offer(catalog.lights)
            if all(piece.light != light.name for piece in gear)
        ],
    }


_ROLLS = dict.fromkeys(("disposition", *ACTIONS), "skills")
_IN_A_CONFLICT = ("weapon", *ACTIONS, "armor", "absorbs", "absorbs_on", "damaged_on")
_KIT = {section: section for section in ("skills", "gear", "spells")}

SCHEMA = Schema(
    "torchbearer",
    values.Catalog,
    by_section(
        Kind("skills", values.Skill, models.TorchbearerSkill, at_once="every test of the skill"),
        Kind(
            "conditions",
            values.Condition,
            models.TorchbearerCondition,
            at_once="everyone who has the condition",
        ),
        Kind(
            "lights",
            values.Light,
            models.TorchbearerLight,
            at_once="each light that is lit from now on",
        ),
        Kind(
            "gear",
            values.Gear,
            models.TorchbearerGear,
            {"light": "lights"},
            local=True,
            quick=("name", "packed", "carried", "worn", "text"),
            more=("uses", "food", "light", "holds", "treasure", *_IN_A_CONFLICT),
            hints=dict.fromkeys(ACTIONS, "+1D"),
        ),
        Kind("conflict_types", values.ConflictType, models.TorchbearerConflictType, _ROLLS),
        Kind("spells", values.Spell, models.TorchbearerSpell, {"skill": "skills"}),
        Kind("levels", values.Level, models.TorchbearerLevel, at_once="everyone’s next level"),
        Kind(
            "monsters",
            values.Monster,
            models.TorchbearerMonster,
            reader="the GM",
            local=True,
            quick=("name", "nature", "might", "descriptors", "text"),
            more=("instinct", "armor", "icon"),
        ),
        _ReadyMades("ready_mades", values.ReadyMade, models.TorchbearerReadyMade, _KIT),
    ),
    starter="torchbearer",
    starter_files=(values.READY_MADES_FILE,),
    findings=_findings,
    warnings=lambda catalog: _order_clashes(catalog) + _unknown_types(catalog),
)
