"""Eating, drinking and sleeping, and what comes of going without (3.3, 4.3)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.games.birg import travel
from rules.games.birg.needs import FOOD, MAX_DEPRIVATIONS, MAX_UNDERFED, SLEEP, WATER
from rules.games.birg.outfit import Item, Outfit
from rules.games.birg.play.gear import find
from rules.games.birg.state import BirgScene, BirgTurn, chronicle
from rules.games.birg.travel import Journey
from rules.games.commands import Commands, Id, Name
from rules.refusal import Refusal
from rules.words import listed

commands = Commands()


def supplies(scene: BirgScene, who: Iterable[str]) -> list[Item]:
    """The party's baggage, then what these characters have with them."""
    carried = (item for id in who for item in scene.party[id].sheet.outfit.brought())
    return [*scene.state.baggage.items, *carried]


def can_cook(items: list[Item]) -> bool:
    return any(item.gear.cooks for item in items)


@dataclass(frozen=True)
class Larder:
    meals: int
    uncooked: int  # more meals, for want of a vessel
    draughts: int
    meals_a_day: int
    drinkers: int


def larder(scene: BirgScene, journey: Journey, strenuous: bool) -> Larder:
    items = supplies(scene, journey.who)
    sheets = [scene.party[id].sheet for id in journey.who]
    meals = sum(item.meals for item in travel.edible(items, can_cook(items)))
    return Larder(
        meals=journey.meals_from(meals),
        uncooked=sum(item.meals for item in items) - meals,
        draughts=sum(item.draughts for item in items),
        meals_a_day=sum(travel.meals_a_day(sheet, strenuous) for sheet in sheets),
        drinkers=sum(WATER in sheet.needs for sheet in sheets),
    )


def _clear_away(outfit: Outfit) -> None:
    outfit.items = [i for i in outfit.items if i.meals or not i.gear.meals or i.is_container]


def _share_out(
    turn: BirgTurn, who: list[str], wanted: dict[str, int], take: Callable[[list[Item]], bool]
) -> list[str]:
    """Each draws on their own pack, and then on everyone's. Gives those who go short."""
    shared = supplies(turn, who)
    for own in (True, False):
        for id in wanted:
            items = turn.edit(id).outfit.brought() if own else shared
            while wanted[id] and take(items):
                wanted[id] -= 1
    return [id for id, short in wanted.items() if short]


def _deprive(turn: BirgTurn, who: Iterable[str], need: str) -> list[str]:
    """The news, if it is new to anyone."""
    newly = [id for id in who if not turn.edit(id).wants.stage(need)]
    for id in newly:
        turn.edit(id).wants.deprive(need)
    if not newly:
        return []
    name = turn.edit(newly[0]).wants.deprivations[0].name
    return [f"{name.capitalize()} sets in for {listed(turn.party[id].name for id in newly)}."]


def feed(turn: BirgTurn, journey: Journey, strenuous: bool, rest: bool, fed: bool) -> list[str]:
    """One day's meals. On a day of rest, only those who have gone short need any."""
    sheets = {id: turn.edit(id) for id in journey.who}
    cooking = can_cook(supplies(turn, journey.who))

    def take(items: list[Item]) -> bool:
        if journey.stretched and journey.half_meals >= 2:
            journey.half_meals -= 2
            return True
        if not (food := travel.edible(items, cooking)):
            return False
        food[0].used += 1
        journey.half_meals += journey.stretched
        return True

    wanted = {
        id: 0 if fed else travel.meals_a_day(sheet, strenuous)
        for id, sheet in sheets.items()
        if not rest or sheet.wants.underfed or sheet.wants.stage(FOOD)
    }
    short = _share_out(turn, journey.who, wanted, take)
    for outfit in (turn.state.baggage, *(sheet.outfit for sheet in sheets.values())):
        _clear_away(outfit)
    for id in wanted:
        wants = sheets[id].wants
        if id not in short:
            wants.meet(FOOD)
        elif not rest:
            wants.underfed = min(MAX_UNDERFED, wants.underfed + 1)
    hungry = (i for i in short if sheets[i].wants.underfed >= travel.days_until_hunger(sheets[i]))
    return _deprive(turn, hungry, FOOD)


def water(turn: BirgTurn, who: list[str], dry: bool) -> list[str]:
    """A draught each. Where there is water to be had, every skin is filled."""

    def take(items: list[Item]) -> bool:
        if skin := next((item for item in items if item.draughts), None):
            skin.used += 1
        return skin is not None

    wanted = {id: int(dry) for id in who if WATER in turn.edit(id).needs}
    short = _share_out(turn, who, wanted, take)
    for id in wanted.keys() - short:
        turn.edit(id).wants.meet(WATER)
    for item in () if dry else supplies(turn, who):
        item.used = item.used if item.gear.meals else 0
    return _deprive(turn, short, WATER)


def sleep(turn: BirgTurn, who: list[str], badly: bool, rest: bool) -> list[str]:
    """Only a day of rest is long enough to pay off lost sleep."""
    sleepers = {id: turn.edit(id).wants for id in who if SLEEP in turn.edit(id).needs}
    for wants in sleepers.values():
        wants.bad_nights = [*wants.bad_nights, badly][-5:]
        if rest and not badly and wants.stage(SLEEP):
            wants.meet(SLEEP)
    return _deprive(turn, (id for id, w in sleepers.items() if badly and w.short_of_sleep), SLEEP)


@commands.anyone
def consume(turn: BirgTurn, character: Id, item: Id) -> None:
    """A meal or a draught, away from a journey's reckoning."""
    name = turn.played(character).name
    outfit, found = find(turn, character, item)
    if not found.meals and not found.draughts:
        raise Refusal(f"There is nothing to eat or drink in the {found.gear.name}.")
    if found.gear.needs_cooking and not can_cook(supplies(turn, turn.party)):
        raise Refusal(f"Nobody has a vessel in which to cook the {found.gear.name}.")
    turn.edit(character).wants.meet(FOOD if found.meals else WATER)
    turn.say(f"{name} {'eats a meal of' if found.meals else 'drinks from the'} {found.gear.name}.")
    found.used += 1
    _clear_away(outfit)


@commands.anyone
def fill(turn: BirgTurn, character: Id, item: Id) -> None:
    name, (_, found) = turn.played(character).name, find(turn, character, item)
    if found.gear.meals or not found.gear.draughts:
        raise Refusal(f"The {found.gear.name} doesn’t hold water.")
    found.used = 0
    turn.say(f"{name} fills the {found.gear.name}.")


@commands.gm
def deprive(
    turn: BirgTurn, character: Id, need: Name, stage: Annotated[int, Field(ge=0, le=2)] = 1
) -> None:
    """Stage 0 means that the need is met."""
    name, wants = turn.member(character).name, turn.edit(character).wants
    need = need if need in turn.member(character).sheet.needs else need.lower()[:80]
    if not stage:
        wants.meet(need)
        turn.say(f"{name} has enough {need}.")
        return
    if not wants.stage(need) and len(wants.deprivations) >= MAX_DEPRIVATIONS:
        raise Refusal(f"{name} already goes without {MAX_DEPRIVATIONS} things.")
    wants.deprive(need, 2 if stage == 2 else 1)
    line = f"{name} suffers from {wants.deprivations[0].name}"
    turn.say(f"{line}: {wants.deprivations[0].dice} on every roll.")
    chronicle(turn, f"{line}.")
