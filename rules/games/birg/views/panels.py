"""Which views each seat gets."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

from rules.games.birg import turns
from rules.games.birg.catalog import Catalog
from rules.games.birg.ratings import first_ability
from rules.games.birg.sheet import Sheet
from rules.games.birg.state import BirgScene, Call, State
from rules.games.birg.views import (
    abroad,
    bar,
    experience,
    foes,
    gear,
    gm_forms,
    journeys,
    phases,
    rolls,
    sequences,
)
from rules.games.birg.views.sheet import SheetView, sheet_panels, status_line
from rules.games.game import Status
from rules.games.scene import Member, Scene, Viewer
from rules.memo import memoized
from rules.same import Same

_ROLLS: dict[str, Any] = {
    "calls": True,
    "bargains": True,
    "unpriced": True,
    "opposed": True,
    "strike": True,
    "phase": {"successes"},
}


@dataclass(frozen=True)
class FreshRoll:
    """The buttons that begin a roll, for a player who has none waiting."""

    character: str
    ability: str  # that a move starts on; empty for someone who may make none


@dataclass(frozen=True)
class Prompts:
    """What is waiting on this seat. The GM sees what is waiting on everyone."""

    for_gm: bool
    cue: sequences.Cue | None
    harms: tuple[rolls.HarmView, ...]
    bargains: tuple[rolls.BargainView, ...]
    calls: tuple[rolls.CallView, ...]
    fresh: FreshRoll | None
    real_toss: sequences.RealToss | None

    @property
    def bargain_ids(self) -> list[str]:
        return [bargain.id for bargain in self.bargains]


def _fresh_roll(scene: BirgScene, character: str) -> FreshRoll:
    if turns.sidelined(scene, character):
        return FreshRoll(character, "")
    return FreshRoll(character, first_ability(scene.member(character).sheet, fighting=False))


def _call_view(scene: BirgScene, call: Call, for_gm: bool) -> rolls.CallView:
    view = scene.once(("call", call.id), rolls.call_view, call)
    if for_gm:
        return replace(view, for_gm=True, own_clocks=rolls.own_clocks(scene, call))
    return view


def _prompts(scene: BirgScene, viewer: Viewer) -> Prompts:
    state, gm = scene.state, viewer.is_gm
    own = viewer.character if viewer.character in scene.party else None
    calls = [call for call in state.calls.values() if viewer.plays(call.character)]
    if gm:
        every = state.all_bargains()
        bargains = [b for who in scene.party for b in every if b.character == who]
    else:
        calls = [call for call in calls if not turns.barred(scene, call)]
        bargains = [b for b in state.all_bargains() if b.character == own and not b.accepted]
    # A player's own roll comes first: they have just asked for it.
    calls.sort(key=lambda call: (call.by_gm and not gm, call.order, call.id))
    cue = sequences.cue(scene, own) if own else None
    busy = calls or (cue and cue.ask in ("act", "react"))
    return Prompts(
        for_gm=gm,
        cue=None if cue and cue.ask == "act" and calls else cue,
        harms=tuple(
            rolls.harm_view(scene, harm, gm)
            for _, harm in sorted(state.harms.items())
            if viewer.plays(harm.character)
        ),
        bargains=tuple(rolls.bargain_view(scene, bargain, gm) for bargain in bargains),
        calls=tuple(_call_view(scene, call, gm) for call in calls),
        fresh=backdrop_of(scene).once(("fresh", own), _fresh_roll, own)
        if own and not busy
        else None,
        real_toss=sequences.real_toss(scene, own) if own and not gm else None,
    )


def panels(scene: BirgScene, viewer: Viewer) -> dict[str, Hashable]:
    member = scene.in_focus(viewer)
    seen_by = ("steady", viewer.is_gm, viewer.character, member)
    views = backdrop_of(scene).once(seen_by, steady_panels, viewer)
    flags = scene.once(("flags", viewer.is_gm), phases.flags, viewer)
    views = views | {"flags": flags, "prompts": _prompts(scene, viewer)}
    if viewer.is_gm:
        views["offers"] = phases.offers(scene)
        views["round"] = scene.once("round", bar.round_view)
    return views


def status(scene: BirgScene, member: Member[Sheet]) -> Status:
    return backdrop_of(scene).once(("status", member), _status, member)


def _status(scene: BirgScene, member: Member[Sheet]) -> Status:
    return Status(status_line(member.sheet), phases.chips(scene, member))


def backdrop_of(scene: BirgScene) -> BirgScene:
    """The scene without its rolls. Most commands change only those, so its views are kept."""
    return scene.once("backdrop", _without_rolls)


def _without_rolls(scene: BirgScene) -> BirgScene:
    state = scene.state.model_dump_json(exclude=_ROLLS)
    return _backdrop(state, tuple(scene.party.values()), Same(scene.catalog))


@memoized(2)
def _backdrop(state: str, party: tuple[Member[Sheet], ...], catalog: Same[Catalog]) -> BirgScene:
    return Scene(State.model_validate_json(state), {m.id: m for m in party}, catalog.value)


def steady_panels(scene: BirgScene, viewer: Viewer) -> dict[str, Hashable]:
    """The views that no roll in the making, bargain or count of successes affects."""
    member = scene.in_focus(viewer)
    sequence = scene.once("sequence", sequences.sequence_view)
    views: dict[str, Hashable] = {
        "phase": phases.phase_view(scene, viewer),
        "foes": scene.once(("foes", viewer.is_gm), foes.foes_view, viewer.is_gm),
        "condition": member and phases.condition_view(scene, member, viewer),
        "gear": member and gear.gear_view(scene, member, viewer),
        "outfitting": member and gear.outfitting(scene, member, viewer),
        "experience": member and experience.experience(scene, member, viewer),
        **sheet_panels(scene, viewer),
        **abroad.panels(scene, viewer),
    }
    sheet = views["sheet"]
    if isinstance(sheet, SheetView) and not viewer.is_gm and turns.sidelined(scene, sheet.id):
        views["sheet"] = views["descriptors"] = replace(sheet, may_roll=False)
    if not viewer.is_gm:
        return views | {"sequence": sequence, "road": journeys.on_the_road(scene, viewer)}
    return views | {
        "conducting": sequences.conducting(scene, sequence),
        "journey": journeys.guiding(scene, gm_forms.danger_menu(Same(scene.catalog))),
        "call_form": gm_forms.call_form(scene),
        "foe_form": foes.foe_form(scene),
        "start_form": gm_forms.start_form(scene),
    }
