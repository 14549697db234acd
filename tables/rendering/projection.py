"""The panels that every table has, built for each seat from what that seat may know."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter

from django.utils.functional import cached_property

from birg_site.lib.addresses import Address
from rules.games.game import Status, Switch
from rules.games.scene import ONLOOKER, Avatar, Viewer
from rules.memo import EACH_SEAT, memoized
from rules.same import Same
from tables.commands.options import switches_of
from tables.engine.snapshot import LoadedSeat, Snapshot
from tables.models import Table
from tables.rendering import atmosphere, screen, story
from tables.rendering.character_panel import character_view
from tables.rendering.seating import SeatPanels
from tables.rendering.stage import StagePanels
from tables.rendering.stash import loot_view

_EACH_ROLL = ("state", "seq", "revision", "undo_key", "undo_label")
_steady_columns = attrgetter(*(f.attname for f in Table._meta.fields if f.name not in _EACH_ROLL))


@dataclass(frozen=True, eq=False)  # `_seat` makes one for each value, so identity will do
class SeatView:
    id: int
    player: str
    is_gm: bool
    connected: bool
    avatar: Avatar
    character: str = ""
    status: Status | None = None
    is_co_gm: bool = False


@dataclass(frozen=True)
class Heading:
    table: str
    session: int | None
    me: SeatView | None
    world: str  # its name, once the party has crossed over


@dataclass(frozen=True)
class Invite:
    address: Address
    token: str
    alone: bool  # nobody has joined yet


@dataclass(frozen=True)
class ScreenLink:
    address: Address
    token: str  # empty while there is none


@dataclass(frozen=True)
class Pause:
    card: str  # given only to those who may lower it


@dataclass(frozen=True)
class Options:
    table: str
    name: str
    setting: str
    switches: tuple[tuple[Switch, bool], ...]
    in_session: bool
    sessions: range


# A command changes few of a table's views. Those that are kept need neither building nor comparing.
@memoized(64)
def _seat(seat: LoadedSeat, connected: bool, status: Status | None) -> SeatView:
    member, colour = seat.member, None if seat.is_gm else seat.colour
    return SeatView(
        seat.id,
        seat.name,
        seat.is_gm,
        connected,
        member.avatar if member else Avatar(seat.name, colour),
        member.id if member else "",
        status,
        seat.is_co_gm,
    )


@memoized(EACH_SEAT)
def _company(
    seats: tuple[SeatView, ...], seat: int, table: str, session: int | None, world: str
) -> dict[str, Hashable]:
    me = next((s for s in seats if s.id == seat and not s.is_gm), None)
    return {
        "heading": Heading(table, session, me, world),
        "party": seats,
        "listeners": tuple((s.id, s.player) for s in seats if s.id != seat),
    }


@cache  # every socket keeps these names
def _templates(folder: str, *panels: str) -> tuple[str, ...]:
    return tuple(f"{folder}/panels/{panel}.html" for panel in panels)


class Projection:
    """One snapshot's panels. What all seats share is worked out once."""

    def __init__(self, snapshot: Snapshot, connected: frozenset[int]) -> None:
        self.snapshot, self.connected = snapshot, connected
        self._stage = StagePanels(snapshot)
        self._seating = SeatPanels(snapshot, connected)
        self.table, self.game, self.scene = snapshot.table, snapshot.game, snapshot.scene

    def panels(
        self, seat: LoadedSeat, viewer: Viewer, address: Address, selected: str = ""
    ) -> dict[str, Hashable]:
        """Views by the name of their template."""
        return self.steady_panels(seat, viewer, address) | self.changing_panels(viewer, selected)

    @cached_property
    def steady_source(self) -> object:
        """Equal for two projections only if their `steady_panels` are."""
        snapshot = self.snapshot
        row = _steady_columns(self.table), self.table.setting.revision
        return Same(snapshot.steady), snapshot.assets, tuple(snapshot.seats), row, self.connected

    def steady_panels(
        self, seat: LoadedSeat, viewer: Viewer, address: Address
    ) -> dict[str, Hashable]:
        """Those that no roll can change, unless it changes `Director.steady` too."""
        pause = None
        if self.table.pause:
            pause = Pause(self.table.pause if viewer.is_gm else "")
        company = _company(self._seats, viewer.seat, self.table.name, self._session, self._world)
        views = company | {"pause": pause, "character": character_view(self.snapshot, viewer)}
        views["loot"] = loot_view(self.snapshot, viewer)
        views |= self._stage.steady_panels(viewer) | atmosphere.panels(self.snapshot, viewer)
        if viewer.is_gm:
            views |= self._gm_panels(seat, address)
        else:
            views |= self._seating.for_player(seat)
        return self._by_template(views, {})

    def changing_panels(self, viewer: Viewer, selected: str = "") -> dict[str, Hashable]:
        table = self.table
        views = self._stage.changing_panels(viewer, selected) | story.panels(self.snapshot, viewer)
        if viewer.is_gm:
            undo = (table.undo_key, table.undo_label) if table.undo_key else None
            views |= {"undo": undo, "keep": undo}
        games = self.game.panels(self.scene, viewer) | story.games_panels(self.snapshot, viewer)
        return self._by_template(views, games)

    def screen_panels(self) -> dict[str, Hashable]:
        views: dict[str, Hashable] = {
            "heading": Heading(self.table.name, self._session, None, self._world),
            "company": tuple((s.avatar, s.status) for s in self._seats if s.status),
            "pause": Pause("") if self.table.pause else None,
            "exhibit": screen.exhibit(self.snapshot),
            **self._stage.steady_panels(ONLOOKER),
            **self._stage.changing_panels(ONLOOKER),
            **atmosphere.panels(self.snapshot, ONLOOKER),
        }
        return self._by_template(views, self.game.screen_panels(self.scene))

    def _by_template(
        self, own: dict[str, Hashable], games: dict[str, Hashable]
    ) -> dict[str, Hashable]:
        names = _templates("tables", *own) + _templates(f"games/{self.game.slug}", *games)
        return dict(zip(names, (*own.values(), *games.values()), strict=True))

    @property
    def _world(self) -> str:
        visit = self.scene.catalog.visit
        return visit.name if visit else ""

    @property
    def _session(self) -> int | None:
        return self.scene.state.session if self.scene.state.in_session else None

    @cached_property
    def _seats(self) -> tuple[SeatView, ...]:
        return tuple(
            _seat(
                s,
                s.user in self.connected,
                self.game.status(self.scene, s.member) if s.member else None,
            )
            for s in self.snapshot.seats
        )

    def _gm_panels(self, gm: LoadedSeat, address: Address) -> dict[str, Hashable]:
        table, state = self.table, self.scene.state
        switches = tuple((s, s.key in state.switches) for s in switches_of(self.game))
        return self._seating.for_gm(gm, address) | {
            "invite": Invite(address, table.invite, len(self.snapshot.seats) == 1),
            "screen_link": ScreenLink(address, table.screen),
            "options": Options(
                table.pk,
                table.name,
                table.setting.name,
                switches,
                state.in_session,
                range(state.session, 0, -1),
            ),
        }
