"""Torchbearer's catalog. Each model mirrors a value in `rules.games.torchbearer.catalog`."""

from typing import Any, get_args

from django.core.validators import MinValueValidator
from django.db import models

from rules.games.torchbearer.terms import Worn
from rules.models.entry import SMALL, Entry

RAW = {"will": "Will", "health": "Health"}
POSITIVE = [MinValueValidator(1), *SMALL]
_NOT_THERE = "Leave empty if it can’t go there."


def _number(label: str | None = None, help_text: str = "") -> Any:
    return models.PositiveSmallIntegerField(label, default=0, validators=SMALL, help_text=help_text)


class TorchbearerSkill(Entry):
    ability = models.CharField("beginner’s luck uses", max_length=6, choices=RAW, default="will")
    needs_light = models.BooleanField("can’t be tested in darkness", default=False)
    hampered = models.BooleanField("a backpack is a factor", default=False)

    class Meta(Entry.Meta):
        verbose_name = "skill"
        verbose_name_plural = "Torchbearer skills"


class TorchbearerCondition(Entry):
    kind = models.CharField(
        max_length=7,
        default="ailment",
        choices={
            "ailment": "Harmful",
            "fresh": "Fresh: gained in town, and lost to any other",
            "death": "Death: the GM confirms it",
        },
    )
    grind_order = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=SMALL,
        help_text="The grind gives the lowest that is lacking. Empty: it never gives this.",
    )
    recovery_order = _number(help_text="The lowest is recovered from first.")
    recovery = models.CharField(max_length=6, blank=True, choices={"meal": "A meal", **RAW})
    recovery_ob = _number("recovery Ob")
    bonus = _number("dice gained", "On every test.")
    penalty = _number("dice lost", "Except on Resources, Circles and recovery.")
    factor = _number("Ob added", "Except to Resources, Circles and recovery.")
    disposition = _number("disposition lost", "Once for a team, however many have it.")
    bars_wises = models.BooleanField("no wises", default=False)
    bars_traits = models.BooleanField("no helpful traits", default=False)
    bars_helping = models.BooleanField("no helping", default=False)
    bars_luck = models.BooleanField("no beginner’s luck", default=False)
    bars_advancement = models.BooleanField("no advancement", default=False)

    class Meta(Entry.Meta):
        verbose_name = "condition"
        verbose_name_plural = "Torchbearer conditions"


class TorchbearerLight(Entry):
    turns = models.PositiveSmallIntegerField(default=1, validators=POSITIVE)
    lit = models.PositiveSmallIntegerField("people lit", default=1, validators=SMALL)
    dim = models.PositiveSmallIntegerField("people in dim light", default=1, validators=SMALL)

    class Meta(Entry.Meta):
        verbose_name = "light"
        verbose_name_plural = "Torchbearer lights"


class TorchbearerGear(Entry):
    packed = models.PositiveSmallIntegerField(
        "slots when packed", null=True, blank=True, validators=POSITIVE, help_text=_NOT_THERE
    )
    carried = models.PositiveSmallIntegerField(
        "hands to carry it", null=True, blank=True, validators=POSITIVE, help_text=_NOT_THERE
    )
    worn = models.CharField(
        "worn on", max_length=6, blank=True, choices={on: on.title() for on in get_args(Worn) if on}
    )
    worn_slots = models.PositiveSmallIntegerField("slots when worn", default=1, validators=POSITIVE)
    holds = _number("slots inside it")
    hampers = models.BooleanField("is a factor when worn, as a backpack is", default=False)
    uses = _number(help_text="Such as the torches in a bundle. 0: it is never used up.")
    refills = models.BooleanField("is kept when empty", default=False)
    food = models.BooleanField("is food or drink", default=False)
    light = models.ForeignKey(TorchbearerLight, models.RESTRICT, null=True, blank=True)

    class Meta(Entry.Meta):
        verbose_name = "piece of gear"
        verbose_name_plural = "Torchbearer gear"


def _skills(roll: str) -> Any:
    return models.ManyToManyField(
        TorchbearerSkill, blank=True, related_name=f"{roll}_in", verbose_name=f"{roll} skills"
    )


def _or_ability(action: str) -> Any:
    return models.CharField(f"or {action} with", max_length=6, blank=True, choices=RAW)


class TorchbearerConflictType(Entry):
    disposition = _skills("disposition")
    disposition_ability = models.CharField("added to", max_length=6, choices=RAW, default="health")
    attack = _skills("attack")
    attack_ability = _or_ability("attack")
    defend = _skills("defend")
    defend_ability = _or_ability("defend")
    feint = _skills("feint")
    feint_ability = _or_ability("feint")
    maneuver = _skills("maneuver")
    maneuver_ability = _or_ability("maneuver")
    might_counts = models.BooleanField("greater Might adds successes", default=False)
    unconfirmed = models.BooleanField(
        default=False, help_text="Not yet checked against the book. The GM is told so."
    )

    class Meta(Entry.Meta):
        verbose_name = "conflict type"
        verbose_name_plural = "Torchbearer conflict types"
