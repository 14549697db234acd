"""The choices in the GM's forms, and the previews of what those forms would call for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from rules.games import clocks
from rules.games.birg.catalog import Catalog
from rules.games.birg.customs import has_customs
from rules.games.birg.house_rules import METRIC
from rules.games.birg.play import calls, dangers, journeys
from rules.games.birg.play.sequences import able
from rules.games.birg.state import BirgScene, BirgTurn, Call, name_for_gm, name_of
from rules.games.birg.terms import ABILITIES, BODY_PARTS, DAMAGE_TYPES, MEASURES
from rules.games.birg.views import abroad, experience, foes, gear
from rules.games.birg.views.journeys import Progress, progress
from rules.games.birg.views.rolls import PoolView, pool_view
from rules.games.catalog import on_offer
from rules.games.commands import Commands
from rules.games.menus import Option
from rules.memo import memoized, shared
from rules.same import Same

DangerMenu = tuple[tuple[str, str, str], ...]  # group, name, dice
MAX_WEAPONS = 30  # that get a button of their own


@dataclass(frozen=True)
class CallForm:
    party: tuple[Option, ...]
    away: frozenset[str]  # whom "Everyone" leaves out
    foes: tuple[Option, ...]
    clocks: tuple[Option, ...]
    dangers: DangerMenu
    weapons: tuple[str, ...]
    metric: bool
    abroad: bool  # the table is in a world that has customs
    measures: tuple[str, ...] = MEASURES
    abilities: tuple[str, ...] = ABILITIES
    damage_types: tuple[str, ...] = DAMAGE_TYPES
    parts: tuple[str, ...] = BODY_PARTS


@memoized(1)
def danger_menu(catalog: Same[Catalog]) -> DangerMenu:
    offered = on_offer(catalog.value.dangers)
    groups = list(dict.fromkeys(danger.group for danger in offered))
    menu = tuple(
        (d.group or "Other", d.name, ", ".join(f"{part.dice} {part.type}" for part in d.damage))
        for d in sorted(offered, key=lambda danger: groups.index(danger.group))
    )
    return shared(menu)


@memoized(1)
def _weapons(catalog: Same[Catalog]) -> tuple[str, ...]:
    wielded = (d.name for d in on_offer(catalog.value.dangers) if d.delivery != "other")
    return tuple(sorted(list(wielded)[:MAX_WEAPONS]))


def call_form(scene: BirgScene) -> CallForm | None:
    if not scene.party:
        return None
    return CallForm(
        party=tuple((member.id, member.name) for member in scene.party.values()),
        away=frozenset(scene.state.away),
        foes=tuple((foe.id, name_for_gm(scene.state, foe)) for foe in scene.state.foes),
        clocks=tuple((c.id, c.name) for c in clocks.in_order(scene.state) if not c.piece),
        dangers=danger_menu(Same(scene.catalog)),
        weapons=_weapons(Same(scene.catalog)),
        metric=scene.switched_on(METRIC.key),
        abroad=has_customs(scene.catalog),
    )


def start_form(scene: BirgScene) -> tuple[tuple[str, str, bool], ...] | None:
    """Who could take part in a new sequence, and whether to suggest them."""
    if scene.state.sequence or not scene.party:
        return None
    unlikely = {*scene.state.away, *(foe.id for foe in scene.state.foes if foe.entry.mayhem)}
    return tuple((id, name_of(scene, id), id not in unlikely) for id in able(scene))


def _previewing(handler: Callable[..., list[Call]]) -> Callable[..., tuple[PoolView, ...]]:
    def preview(turn: BirgTurn, **fields: Any) -> tuple[PoolView, ...]:
        return tuple(pool_view(turn, call) for call in handler(turn, **fields))

    return preview


_calls = Commands(
    (name, replace(command, handler=_previewing(command.handler)))
    for name, command in {"call": calls.commands["call"], **dangers.commands}.items()
)


def _set_out(turn: BirgTurn, **fields: Any) -> Progress:
    return progress(turn, journeys.set_out(turn, **fields))


_journeys = Commands(set_out=replace(journeys.commands["set_out"], handler=_set_out))
previews = Commands.of(
    _calls, _journeys, abroad.previews, experience.previews, foes.previews, gear.previews
)
