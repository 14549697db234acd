"""A character's sheet, with where each rating comes from."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, replace

from rules.dice.shown import Phrase
from rules.games import copies
from rules.games.birg import creation, ratings
from rules.games.birg.building.index import index_of
from rules.games.birg.building.keys import matched
from rules.games.birg.building.updates import MAX_UPDATES, Update, baggage_updates, updates
from rules.games.birg.catalog import Catalog
from rules.games.birg.sheet import Sheet, Taken
from rules.games.birg.state import BirgScene
from rules.games.birg.terms import ABILITIES, MEASURES
from rules.games.birg.views import phases
from rules.games.birg.views.glance import Best, best_rolls, glance
from rules.games.editing import unwaived
from rules.games.glance import Glance
from rules.games.scene import Avatar, Member, Viewer
from rules.memo import EACH_SEAT, memoized, shared
from rules.same import Same
from rules.words import capitalised, count, listed

MOVE = re.compile(rf"\[([CFNS])\s*/\s*({'|'.join(ABILITIES)})\]", re.IGNORECASE)
MEASURE_BY_LETTER = {measure[0]: measure for measure in MEASURES}


@dataclass(frozen=True, slots=True)
class MeasureView:
    name: str
    rating: int
    points: int
    next_at: int | None
    sources: str


@dataclass(frozen=True, slots=True)
class DescriptorView:
    id: str
    name: str
    points: int
    measure: str
    standing: str
    text: str
    moves: tuple[tuple[str, str], ...]  # measure and ability
    explanation: str
    waiver: str


@dataclass(frozen=True)
class SheetView:
    id: str
    avatar: Avatar
    origins: str
    may_roll: bool
    measures: tuple[MeasureView, ...]
    abilities: tuple[tuple[str, int, str], ...]  # name, rating, sources
    descriptors: tuple[DescriptorView, ...]
    missing: str  # expected descriptors that the character lacks
    updates: tuple[Update, ...]
    retired: tuple[str, ...]
    warnings: tuple[str, ...]
    may_waive: bool = False
    glance: Glance | None = None  # at a table
    best: tuple[Best, ...] = ()

    @property
    def unrated(self) -> list[str]:
        return sorted(set(ABILITIES) - {name for name, _, _ in self.abilities})

    @property
    def own(self) -> list[DescriptorView]:
        return [d for d in self.descriptors if d.standing != "expected"]

    @property
    def expected(self) -> list[DescriptorView]:
        return [d for d in self.descriptors if d.standing == "expected"]


@dataclass(frozen=True)
class WaiverView:
    """A request for a waiver, for the GM to rule on."""

    character: str
    who: str
    name: str
    text: str
    lacks: str
    explanation: str
    key: str


def summary(sheet: Sheet) -> str:
    """Who a character is and what they do best, for someone who has not read the rules."""
    best = [name for name, _, _ in _abilities(sheet) if name != "mass"]  # which is seldom rolled
    return _after_concept(sheet, f"best at {listed(best[:3])}" if best else "no abilities yet")


def status_line(sheet: Sheet) -> str:
    """Who a character is, and their measures."""
    rated = (f"{measure}\xa0{ratings.measure_rating(sheet, measure)}" for measure in MEASURES)
    return _after_concept(sheet, ", ".join(rated))


def _after_concept(sheet: Sheet, words: str) -> str:
    concept = sheet.concept or (sheet.background.name if sheet.background else "")
    return capitalised(f"{concept} · {words}" if concept else words)


def tallied(names: Iterable[str]) -> str:
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())


def _measures(sheet: Sheet) -> Iterator[MeasureView]:
    held = [taken.descriptor for taken in sheet.descriptors]
    for measure in MEASURES:
        points = ratings.points(sheet, measure)
        next_at = next((at for at in ratings.THRESHOLDS if at > points), None)
        sources = ", ".join(
            f"{d.name} {d.points}" for d in held if d.measure == measure and d.points
        )
        yield MeasureView(measure, ratings.rating_for(points), points, next_at, sources)


def _abilities(sheet: Sheet) -> list[tuple[str, int, str]]:
    """Name, rating and sources: highest first and, among equals, those that were trained."""
    expected = creation.expected_by_id(sheet)
    given = {t.descriptor.name for t in sheet.descriptors if t.descriptor.id in expected}
    rows = sorted(
        ratings.ability_sources(sheet).items(),
        key=lambda row: (-len(row[1]), given.issuperset(row[1]), row[0]),
    )
    return [(ability, len(names), tallied(names)) for ability, names in rows]


def _moves(text: str) -> tuple[tuple[str, str], ...]:
    found = ((MEASURE_BY_LETTER[m.lower()], a.lower()) for m, a in MOVE.findall(text))
    return tuple(dict.fromkeys(found))


def _descriptor(taken: Taken, standing: str) -> DescriptorView:
    d = taken.descriptor
    view = DescriptorView(
        d.id,
        d.name,
        d.points,
        d.measure,
        standing,
        d.text,
        _moves(d.text),
        taken.explanation,
        taken.waiver,
    )
    return shared(view)


def warnings(sheet: Sheet, catalog: Catalog) -> Iterator[str]:
    for fault in creation.faults(sheet):
        yield capitalised(fault)
    if (over := creation.points_spent(sheet) - catalog.budget) > 0:
        yield f"{count(over, 'point')} over the setting’s budget of {catalog.budget}."
    if asked := [t.descriptor.name for t in sheet.descriptors if t.waiver == "asked"]:
        yield f"Waiting for the GM’s waiver: {listed(asked)}."


def _missing(sheet: Sheet, catalog: Catalog) -> str:
    """What is expected, and can still be had, by the names under which it is offered."""
    offered, expected = index_of(catalog).offered, creation.expected_by_id(sheet)
    return listed(offered[id].name for id in expected if id in offered and not sheet.holding(id))


def view_of(member: Member[Sheet], catalog: Catalog, may_edit: bool, at_table: bool) -> SheetView:
    sheet = member.sheet
    standings = creation.standings(sheet)
    return SheetView(
        id=member.id,
        avatar=member.avatar,
        origins=" · ".join(origin.name for origin in creation.origins(sheet)),
        may_roll=may_edit and at_table,
        measures=tuple(map(shared, _measures(sheet))),
        abilities=tuple(map(shared, _abilities(sheet))),
        descriptors=tuple(_descriptor(t, standings[t.descriptor.id]) for t in sheet.descriptors),
        missing=_missing(matched(sheet, catalog), catalog),
        updates=updates(sheet, catalog) if may_edit else (),
        retired=copies.retired(sheet, catalog) if may_edit else (),
        # Away from a table, the page itself lists these.
        warnings=tuple(unwaived(sheet, warnings(sheet, catalog))) if may_edit and at_table else (),
    )


@memoized(EACH_SEAT)
def _at_table(
    member: Member[Sheet], catalog: Same[Catalog], plays: bool, chips: tuple[Phrase, ...]
) -> SheetView:
    view = view_of(member, catalog.value, plays, at_table=True)
    best = best_rolls(member.sheet, [name for name, _, _ in view.abilities])
    return replace(view, glance=glance(member, chips, plays), best=best)


def waivers_of(member: Member[Sheet]) -> tuple[WaiverView, ...]:
    descriptors = member.sheet.descriptors
    return tuple(
        WaiverView(
            member.id,
            member.name,
            taken.descriptor.name,
            taken.descriptor.text,
            str(creation.unsupported(descriptors).get(taken.descriptor.id, "")),
            taken.explanation,
            taken.descriptor.id,
        )
        for taken in descriptors
        if taken.waiver == "asked"
    )


def _baggage_updates(scene: BirgScene) -> tuple[Update, ...]:
    return baggage_updates(scene.state.baggage, scene.catalog)


def sheet_panels(scene: BirgScene, viewer: Viewer) -> dict[str, Hashable]:
    member = scene.in_focus(viewer)
    view = None
    if member:
        chips = phases.chips(scene, member)
        view = _at_table(member, Same(scene.catalog), viewer.plays(member.id), chips)
    if view and view.warnings and viewer.is_gm:
        view = replace(view, may_waive=True)
    if view and viewer.plays(view.id) and (shared := scene.once("updates", _baggage_updates)):
        view = replace(view, updates=(*view.updates, *shared)[:MAX_UPDATES])
    views: dict[str, Hashable] = {"sheet": view, "descriptors": view}
    if viewer.is_gm:
        views["waivers"] = tuple(w for m in scene.party.values() for w in waivers_of(m)) or None
    return views
