"""Conditions, as the catalog describes them."""

from typing import Literal

from rules.games.catalog import on_offer
from rules.games.torchbearer.catalog import Catalog, Condition
from rules.games.torchbearer.sheet import Sheet

Barred = Literal["wises", "traits", "helping", "luck", "advancement"]


def held(sheet: Sheet, catalog: Catalog) -> list[Condition]:
    """In the order of recovery."""
    return [c for c in catalog.conditions_in_order if c.key in sheet.conditions]


def ailments(sheet: Sheet, catalog: Catalog) -> list[Condition]:
    return [condition for condition in held(sheet, catalog) if condition.kind == "ailment"]


def is_dead(sheet: Sheet, catalog: Catalog) -> bool:
    return any(condition.kind == "death" for condition in held(sheet, catalog))


def barring(sheet: Sheet, catalog: Catalog, what: Barred) -> str:
    """The name of a condition that rules this out, if there is one."""
    bars = (c for c in held(sheet, catalog) if c.kind == "death" or getattr(c, f"bars_{what}"))
    return next((condition.name.lower() for condition in bars), "")


def gain(sheet: Sheet, catalog: Catalog, condition: Condition) -> None:
    fresh = {c.key for c in catalog.conditions if c.kind == "fresh"}
    sheet.conditions = sorted(set(sheet.conditions) - fresh | {condition.key})


def lose(sheet: Sheet, key: str) -> None:
    sheet.conditions = [other for other in sheet.conditions if other != key]


def next_in_grind(sheet: Sheet, catalog: Catalog) -> Condition | None:
    lacking = (
        condition
        for condition in on_offer(catalog.conditions)
        if condition.grind_order is not None and condition.key not in sheet.conditions
    )
    return min(lacking, key=lambda condition: condition.grind_order or 0, default=None)


def of_kind(catalog: Catalog, kind: Literal["fresh", "death"]) -> Condition | None:
    return next((c for c in on_offer(catalog.conditions) if c.kind == kind), None)


def hunger(sheet: Sheet, catalog: Catalog) -> Condition | None:
    return next((c for c in held(sheet, catalog) if c.recovery == "meal"), None)
