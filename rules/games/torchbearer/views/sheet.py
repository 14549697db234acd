"""A sheet in parts, for the table, the builder, its own page and paper."""

from dataclasses import dataclass

from rules.dice.shown import Phrase
from rules.games.catalog import on_offer
from rules.games.glance import BEST_ROLLS, Glance
from rules.games.menus import Options
from rules.games.scene import Member
from rules.games.torchbearer import conditions, inventory, ratings
from rules.games.torchbearer.catalog import Catalog, Condition
from rules.games.torchbearer.sheet import Sheet, Skill
from rules.games.torchbearer.terms import ABILITIES
from rules.games.torchbearer.views.inventory import InventoryView, inventory_view
from rules.games.torchbearer.views.magic import Levels, Repertoire, levels_view, repertoire
from rules.memo import EACH_SEAT, memoized
from rules.same import Same
from rules.words import count

_WORDS = ("belief", "goal", "instinct", "alignment", "home", "relations", "spells")
_WISE_USES = ("pass", "fail", "fate", "persona")


@dataclass(frozen=True)
class Access:
    id: str
    may_edit: bool
    at_table: bool


@dataclass(frozen=True)
class RatingRow:
    key: str
    name: str
    rating: int
    shown: str
    allowed: range
    passes: int = 0
    fails: int = 0
    tries: int = 0
    goal: tuple[int, int] | None = None  # the passes and fails that advance it


@dataclass(frozen=True)
class RatingsView:
    access: Access
    abilities: tuple[RatingRow, ...]
    skills: tuple[RatingRow, ...]  # those that are known or being learned
    others: tuple[RatingRow, ...]
    nature: int
    current_nature: int
    descriptors: str
    might: int


@dataclass(frozen=True)
class Quirks:
    access: Access
    traits: tuple[tuple[str, str, int, int], ...]  # id, name, level, uses this session
    wises: tuple[tuple[str, str, tuple[tuple[str, bool], ...]], ...]  # id, name, marks


@dataclass(frozen=True)
class Standing:
    access: Access
    points: tuple[tuple[str, int, int | None], ...]  # name, held, spent
    conditions: tuple[tuple[Condition, str, bool], ...]  # with its effects, and whether it is held


@dataclass(frozen=True)
class Identity:
    access: Access
    glance: Glance
    abilities: tuple[RatingRow, ...]
    best: tuple[RatingRow, ...]
    words: Options


@dataclass(frozen=True)
class SheetView:
    identity: Identity
    ratings: RatingsView
    standing: Standing
    quirks: Quirks
    inventory: InventoryView
    magic: Repertoire | None
    levels: Levels


def summary(sheet: Sheet) -> str:
    who = f"{sheet.stock} {sheet.calling.lower() if sheet.stock else sheet.calling}".strip()
    return f"{who or 'Adventurer'}, level {sheet.level}"


def rating_row(sheet: Sheet, catalog: Catalog, key: str) -> RatingRow:
    record, allowed = ratings.record(sheet, key), ratings.allowed(key)
    name = ratings.name_of(sheet, catalog, key)
    if record is None or (isinstance(record, Skill) and not record.rating):
        return RatingRow(key, name, 0, "–", allowed, tries=record.tries if record else 0)
    taxed = f"{sheet.current_nature}/" if key == "nature" and sheet.tax else ""
    goal = ratings.needed(record.rating) if record.rating < allowed[-1] else None
    shown = f"{taxed}{record.rating}"
    return RatingRow(key, name, record.rating, shown, allowed, record.passes, record.fails, 0, goal)


def effects(condition: Condition) -> str:
    """A condition in words, made from its numbers so that it follows an admin's corrections."""
    parts = {
        f"+{condition.bonus}D": condition.bonus,
        f"−{condition.penalty}D": condition.penalty,
        f"+{condition.factor} Ob": condition.factor,
        f"−{condition.disposition} disposition": condition.disposition,
        "no wises": condition.bars_wises,
        "no helpful traits": condition.bars_traits,
        "no helping": condition.bars_helping,
        "no beginner’s luck": condition.bars_luck,
        "no advancement": condition.bars_advancement,
    }
    return ", ".join(text for text, applies in parts.items() if applies)


def _glance(member: Member[Sheet], held: list[Condition], may_edit: bool) -> Glance:
    sheet, places = member.sheet, inventory.places(member.sheet)
    chips = [Phrase(c.name.lower(), "good" if c.kind == "fresh" else "bad") for c in held]
    chips += [Phrase(f"{sheet.fate} fate"), Phrase(f"{sheet.persona} persona")]
    items = [item for item in sheet.items if item.place in places.keys() - {inventory.GROUND}]
    items.sort(key=lambda item: (item.place != inventory.CARRIED, item.place != inventory.BELT))
    things = (
        (i.gear.name, count(i.uses, "use") if i.gear.uses else places[i.place].name.lower())
        for i in items
    )
    return Glance.of(member.id, member.avatar, summary(sheet), chips, may_edit, things, sheet.purse)


@memoized(EACH_SEAT)
def sheet_view(
    member: Member[Sheet], same: Same[Catalog], may_edit: bool, others: Options | None
) -> SheetView:
    """A whole sheet. `others` are the rest of the party, and None away from a table."""
    sheet, catalog = member.sheet, same.value
    access = Access(member.id, may_edit, others is not None)

    def rows(keys: set[str]) -> tuple[RatingRow, ...]:
        found = (rating_row(sheet, catalog, key) for key in keys)
        return tuple(sorted(found, key=lambda row: (row.name.casefold(), row.key)))

    held = conditions.held(sheet, catalog)
    abilities = tuple(rating_row(sheet, catalog, key) for key in ABILITIES)
    skills = rows(set(sheet.skills))
    best = sorted((row for row in skills if row.rating), key=lambda row: -row.rating)
    return SheetView(
        Identity(
            access,
            _glance(member, held, may_edit),
            abilities,
            tuple(best[:BEST_ROLLS]),
            tuple((field, text) for field in _WORDS if (text := getattr(sheet, field))),
        ),
        RatingsView(
            access,
            abilities,
            skills,
            rows({skill.key for skill in on_offer(catalog.skills)} - set(sheet.skills)),
            sheet.nature.rating,
            sheet.current_nature,
            sheet.descriptors,
            sheet.might,
        ),
        Standing(
            access,
            (
                ("fate", sheet.fate, sheet.fate_spent),
                ("persona", sheet.persona, sheet.persona_spent),
                ("checks", sheet.checks, None),
            ),
            tuple(
                (condition, effects(condition), condition in held)
                for condition in catalog.conditions_in_order
                if condition in held or not condition.retired
            ),
        ),
        Quirks(
            access,
            tuple((trait.id, trait.name, trait.level, trait.used) for trait in sheet.traits),
            tuple(
                (wise.id, wise.name, tuple((use, use in wise.uses) for use in _WISE_USES))
                for wise in sheet.wises
            ),
        ),
        inventory_view(member, catalog, may_edit, others or ()),
        repertoire(member, catalog, may_edit, access.at_table),
        levels_view(member, catalog, may_edit),
    )
