"""The choices that make a character."""

from collections.abc import Iterable
from typing import TypeVar

from rules.games.birg import creation
from rules.games.birg.building.index import index_of
from rules.games.birg.building.requirements import Planner, dependents
from rules.games.birg.catalog import Catalog, Descriptor, Origin
from rules.games.birg.sheet import MAX_DESCRIPTORS, Sheet, Taken
from rules.games.birg.terms import Ability
from rules.games.commands import Commands, Id, Name
from rules.games.editing import Edit
from rules.games.limits import check_room
from rules.refusal import Refusal
from rules.words import listed

BirgEdit = Edit[Sheet, Catalog]
OriginT = TypeVar("OriginT", bound=Origin)

commands = Commands()


def _origin(offered: Iterable[OriginT], name: str) -> OriginT:
    for origin in offered:
        if origin.name == name and not origin.retired:
            return origin
    raise Refusal(f"“{name}” is no longer in this setting.")


def set_origins(edit: BirgEdit, **origins: Origin | None) -> None:
    """Swaps what was expected for what now is. What the player chose stays, with what it needs."""
    sheet, offered = edit.sheet, index_of(edit.catalog).offered
    before = creation.expected(sheet)
    for part, origin in origins.items():
        setattr(sheet, part, origin)
    now = creation.expected(sheet)
    fresh = (name for name in now if name not in before and not sheet.taken(name))
    sheet.descriptors[:0] = [Taken(descriptor=offered[name]) for name in fresh if name in offered]
    going = [n for n in before if n not in now and (t := sheet.taken(n)) and not t.learned]
    while spare := next((name for name in going if not dependents(sheet, name)[0]), None):
        going.remove(spare)
        _remove(sheet, [spare])


def _remove(sheet: Sheet, names: list[str]) -> None:
    sheet.descriptors = [t for t in sheet.descriptors if t.descriptor.name not in names]


@commands.anyone
def choose_background(edit: BirgEdit, name: Name) -> None:
    set_origins(edit, background=_origin(edit.catalog.backgrounds, name))
    edit.summary = f"Chose the background {name}."


@commands.anyone
def choose_aspect(edit: BirgEdit, name: Id = "") -> None:
    set_origins(edit, aspect=_origin(edit.catalog.aspects, name) if name else None)
    edit.summary = f"Chose the aspect {name}." if name else "Chose no aspect."


@commands.anyone
def choose_arc(edit: BirgEdit, name: Id = "") -> None:
    set_origins(edit, arc=_origin(edit.catalog.arcs, name) if name else None)
    edit.summary = f"Chose the arc {name}." if name else "Chose no special arc."


def _wanted(edit: BirgEdit, name: str) -> Descriptor:
    found = index_of(edit.catalog).offered.get(name)
    if found is None:
        raise Refusal(f"“{name}” is no longer in this setting.")
    if any(t.descriptor.name == name or id_of(t) == found.key for t in edit.sheet.descriptors):
        raise Refusal(f"You already have {name}, perhaps under an older name.")
    check_room(edit.sheet.descriptors, MAX_DESCRIPTORS, "descriptors")
    return found


def id_of(taken: Taken) -> str:
    return taken.descriptor.key or taken.descriptor.name


def held(sheet: Sheet, name: str) -> Taken:
    if (taken := sheet.taken(name)) is None:
        raise Refusal(f"“{name}” is no longer on the sheet.")
    return taken


@commands.anyone
def take(edit: BirgEdit, name: Name, with_requirements: bool = False) -> None:
    wanted, planner = _wanted(edit, name), Planner(edit.sheet, edit.catalog)
    gap, plan = creation.lack(wanted, planner.held), planner.plan(wanted)
    if plan is None or (gap and not with_requirements):
        raise Refusal(f"{name} requires {gap}. Take that first, or ask the GM for a waiver.")
    edit.sheet.descriptors += [Taken(descriptor=_wanted(edit, step.name)) for step in plan]
    unmet = creation.unsupported(edit.sheet.descriptors)
    for taken in edit.sheet.descriptors:
        if taken.waiver == "asked" and taken.descriptor.name not in unmet:
            taken.waiver = ""
    edit.summary = f"Took {listed(step.name for step in plan)}."


@commands.anyone
def ask_waiver(edit: BirgEdit, name: Name) -> None:
    """Takes a descriptor whose requirements aren't met, for the GM to allow or refuse."""
    if not edit.sheet.taken(name):
        edit.sheet.descriptors.append(Taken(descriptor=_wanted(edit, name)))
    if name not in creation.unsupported(edit.sheet.descriptors):
        raise Refusal(f"{name} needs no waiver.")
    held(edit.sheet, name).waiver = "asked"
    edit.summary = f"Asked for a waiver for {name}."


@commands.gm
def rule_on_waiver(edit: BirgEdit, name: Name, granted: bool) -> None:
    taken = held(edit.sheet, name)
    if taken.waiver != "asked":
        raise Refusal(f"No waiver for {name} is waiting.")
    if granted:
        taken.waiver = "granted"
        edit.summary = f"The GM granted a waiver for {name}."
    else:
        _remove(edit.sheet, [name])
        edit.summary = f"The GM refused a waiver for {name}, so it leaves the sheet."


@commands.anyone
def drop(edit: BirgEdit, name: Name) -> None:
    """Whatever depends on it goes too."""
    sheet = edit.sheet
    if held(sheet, name).learned and not edit.actor.is_gm:
        raise Refusal(f"{name} was bought with experience. Only the GM can remove it.")
    others, raises = dependents(sheet, name)
    _remove(sheet, [name, *others])
    sheet.raises = [ability for ability in sheet.raises if ability not in raises]
    edit.summary = f"Removed {listed([name, *others, *(f'the raise to {a}' for a in raises)])}."


@commands.anyone
def set_raise(edit: BirgEdit, ability: Ability, on: bool) -> None:
    """A third raise takes the place of the first."""
    sheet = edit.sheet
    if on and not any(ability in taken.descriptor.raises for taken in sheet.descriptors):
        raise Refusal(f"{ability} can’t be raised: no descriptor of yours gives it.")
    others = [other for other in sheet.raises if other != ability]
    sheet.raises = [*others[-1:], ability] if on else others
    edit.summary = f"Starting raises: {listed(sheet.raises) or 'none'}."
