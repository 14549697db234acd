"""The top of a sheet: the face, the best rolls and what is carried."""

from dataclasses import dataclass

from rules.dice.pool import Pool
from rules.dice.shown import Phrase
from rules.games.birg import packing, ratings
from rules.games.birg.outfit import BACK, HANDS, TUCKED, WORN, Item, Outfit
from rules.games.birg.sheet import Sheet
from rules.games.birg.terms import ABILITIES, Ability, usual_measure
from rules.games.glance import BEST_ROLLS, Glance
from rules.games.scene import Member
from rules.memo import shared
from rules.words import capitalised, count

_PLACES = {HANDS: "in hand", BACK: "on the back", TUCKED: "tucked away", WORN: "worn"}


@dataclass(frozen=True, slots=True)
class Best:
    ability: Ability
    measure: str
    pool: Pool


def best_rolls(sheet: Sheet, ranked: list[str]) -> tuple[Best, ...]:
    """The first of the `ranked` abilities, each with its usual measure and the dice they give."""

    def best(ability: Ability) -> Best:
        measure = usual_measure(ability)
        rated = ratings.measure_rating(sheet, measure), ratings.ability_rating(sheet, ability)
        return shared(Best(ability, measure, ratings.aptitude(*rated)))

    first = ranked[:BEST_ROLLS]
    return tuple(best(a) for name in first for a in ABILITIES if a == name)


def _note(outfit: Outfit, item: Item) -> str:
    if item.is_container:
        return f"{packing.load(outfit, item)} of {packing.capacity(item)} filled"
    if item.gear.meals:
        return count(item.meals, "meal")
    if item.gear.draughts:
        return count(item.draughts, "draught")
    holder = outfit.item(item.place)
    return holder.gear.name if holder else _PLACES.get(item.place, "")


def _things(outfit: Outfit) -> list[tuple[str, str]]:
    """What is in hand, then weapons, then the rest. Clothes are worn, and not carried."""
    carried = [item for item in outfit.brought() if item.place != WORN]
    carried.sort(key=lambda item: (item.place != HANDS, not item.gear.danger))
    return [(item.name, _note(outfit, item)) for item in carried]


def glance(member: Member[Sheet], chips: tuple[Phrase, ...], may_edit: bool) -> Glance:
    sheet = member.sheet
    line = capitalised(sheet.concept or (sheet.background.name if sheet.background else ""))
    if sheet.career.in_hand:
        chips = (*chips, Phrase(f"{sheet.career.in_hand} xp"))
    return Glance.of(
        member.id, member.avatar, line, chips, may_edit, _things(sheet.outfit), sheet.purse
    )
