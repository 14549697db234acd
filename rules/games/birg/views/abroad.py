"""What is strange here, for a phone and for the GM; and the descriptors that the GM can grant."""

from collections.abc import Hashable
from dataclasses import dataclass

from rules.dice.pool import Pool
from rules.games.birg.building.keys import matched
from rules.games.birg.catalog import Danger
from rules.games.birg.customs import Strangeness, has_customs, strangeness
from rules.games.birg.needs import Deprivation
from rules.games.birg.play.crossing import GM
from rules.games.birg.sheet import Sheet
from rules.games.birg.state import BirgScene, BirgTurn
from rules.games.birg.views.phases import is_led
from rules.games.catalog import on_offer
from rules.games.commands import Commands, Id, Label
from rules.games.scene import Member, Viewer
from rules.names import folded

previews = Commands()

MAX_FOUND = 200


@dataclass(frozen=True)
class Stranger:
    """One character in the present world."""

    id: str
    name: str
    world: str
    strange: Strangeness
    # Each is a need, and what going without it is called.
    to_deprive: tuple[tuple[str, str], ...]
    to_relieve: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Abroad:
    """The present world, as the GM is offered it."""

    world: str
    party: tuple[Stranger, ...]
    present: tuple[str, ...]
    dangers: tuple[tuple[str, Pool], ...]


@dataclass(frozen=True)
class NeedOffers:
    """The question that the GM is asked after a crossing."""

    world: str
    party: tuple[Stranger, ...]
    can_wait: bool  # behind a challenge, or an adventure's next step


def stranger(scene: BirgScene, member: Member[Sheet]) -> Stranger:
    catalog, wants = scene.catalog, member.sheet.wants
    strange = strangeness(member.sheet, catalog)
    before = {need.lower() for need in scene.state.unmet_before}
    met_again = (w for w in wants.deprivations if w.need.lower() in before)
    return Stranger(
        member.id,
        member.name,
        catalog.visit.name if catalog.visit else catalog.name,
        strange,
        tuple((n, Deprivation(need=n).name) for n in strange.unmet if not wants.stage(n)),
        tuple((want.need, want.name) for want in met_again if want.need not in strange.unmet),
    )


def _abroad(scene: BirgScene) -> Abroad | None:
    if not scene.party:
        return None
    party = tuple(scene.once(("stranger", m.id), stranger, m) for m in scene.party.values())
    found = (scene.catalog.find(Danger, key) for key in scene.catalog.world.dangers)
    return Abroad(
        party[0].world,
        party,
        tuple(id for id in scene.party if id not in scene.state.away),
        tuple((d.name, sum((part.dice for part in d.damage), Pool())) for d in found if d),
    )


def _need_offers(scene: BirgScene, abroad: Abroad) -> NeedOffers | None:
    if not any(one.to_deprive or one.to_relieve for one in abroad.party):
        return None
    state = scene.state
    until_rest = is_led(scene) and state.phase.kind != "players"
    if any(one.to_relieve for one in abroad.party):
        until_rest = False  # or they would go on rolling a die that they are rid of
    return NeedOffers(abroad.world, abroad.party, bool(state.challenges) or until_rest)


def panels(scene: BirgScene, viewer: Viewer) -> dict[str, Hashable]:
    """`arrival` is asked once after each crossing. `strange` and `customs` stay."""
    views: dict[str, Hashable] = {"arrival": None, "strange": None}
    if viewer.is_gm:
        views = {"arrivals": None, "strange": None, "customs": None}
    if not has_customs(scene.catalog):
        return views
    if member := scene.in_focus(viewer):
        views["strange"] = scene.once(("stranger", member.id), stranger, member)
    if viewer.is_gm:
        views["customs"] = abroad = _abroad(scene)
        if abroad and GM not in scene.state.settled:
            views["arrivals"] = _need_offers(scene, abroad)
    elif (own := scene.party.get(viewer.character or "")) and own.id not in scene.state.settled:
        view = scene.once(("stranger", own.id), stranger, own)
        views["arrival"] = view if view.strange or scene.catalog.visit else None
    return views


@dataclass(frozen=True)
class Grantable:
    found: tuple[tuple[str, str, str, str], ...]  # key, name, cost, text
    more: int


@previews.gm
def grant(turn: BirgTurn, character: Id, query: Label = "") -> Grantable:
    """What this world expects comes first, then the newest, which are the table's inventions."""
    sheet, words = matched(turn.member(character).sheet, turn.catalog), folded(query).split()
    held, expected = (
        {taken.descriptor.id for taken in sheet.descriptors},
        turn.catalog.world.expected,
    )
    found = [
        descriptor
        for descriptor in reversed(on_offer(turn.catalog.descriptors))
        if descriptor.id not in held
        and all(
            word in folded(" ".join((descriptor.name, descriptor.group, *descriptor.raises)))
            for word in words
        )
    ]
    found.sort(key=lambda d: (d.key not in expected, bool(d.group), d.group and folded(d.name)))
    rows = (
        (d.key, d.name, f"{d.points} → {d.measure[0].upper()}", d.text) for d in found[:MAX_FOUND]
    )
    return Grantable(tuple(rows), max(0, len(found) - MAX_FOUND))
