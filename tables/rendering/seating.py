"""The panels about seats: picking a character, the GM's controls, and requests for a seat."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.functional import cached_property

from birg_site.lib.addresses import Address
from characters.models import Character
from rules.games.game import AnyGame
from rules.games.scene import Avatar
from rules.memo import memoized
from rules.same import Same
from tables.book.scenes.current import cast
from tables.commands.party import waiting_for
from tables.engine.snapshot import LoadedSeat, Snapshot
from tables.models.seat import Seat, claim_number


@dataclass(frozen=True)
class Choice:
    key: str
    name: str
    summary: str
    avatar: Avatar
    text: str = ""


@dataclass(frozen=True)
class Picker:
    table: str
    setting: str
    ready_mades: tuple[Choice, ...]
    own: tuple[Choice, ...]
    elsewhere: tuple[tuple[Choice, str], ...]  # their own, each with the table where it is seated


@dataclass(frozen=True)
class SeatControls:
    id: int
    player: str
    character: str
    handover: str = ""
    is_co_gm: bool = False
    has_phone: bool = True
    may_change: bool = True
    put_aside: tuple[Choice, ...] = ()  # those that it can be given


@dataclass(frozen=True)
class Seating:
    address: Address
    seats: tuple[SeatControls, ...]
    ready_mades: tuple[Choice, ...]
    may_appoint: bool  # a co-GM


@dataclass(frozen=True)
class Claim:
    """A browser's request for a seat, which waits for the GM."""

    seat: int
    player: str
    key: str
    number: int  # shown on that browser too
    is_co_gm: bool
    connected: bool  # the seat is in use on another


@memoized(1)
def _ready_mades(game: AnyGame, sheets: Same[dict[str, Any]]) -> tuple[Choice, ...]:
    return tuple(
        Choice(key, s.name, game.summary(s), Avatar(s.name, None, s.portrait), s.notes)
        for key, s in sheets.value.items()
    )


def _character(seat: LoadedSeat) -> str:
    return seat.member.name if seat.member else ""


def _may_change(gm: LoadedSeat, seat: LoadedSeat) -> bool:
    return gm.owns_table or not seat.is_gm or seat.id == gm.id


class SeatPanels:
    """One snapshot's panels about seats."""

    def __init__(self, snapshot: Snapshot, connected: frozenset[int]) -> None:
        self.snapshot, self.connected = snapshot, connected
        self.table, self.game = snapshot.table, snapshot.game

    def for_player(self, seat: LoadedSeat) -> dict[str, Hashable]:
        picker = None if seat.member else self._picker(seat)
        own_seat = SeatControls(seat.id, seat.name, _character(seat))
        return {"picker": picker, "own_seat": own_seat}

    def _picker(self, seat: LoadedSeat) -> Picker:
        owned = Character.objects.filter(
            owner=seat.user, finished=True, setting__game=self.game.slug
        )
        own = self._choices(owned) if seat.user else ()
        seated = Seat.at_live_tables().filter(character__in=[UUID(choice.key) for choice in own])
        tables = {str(pk): name for pk, name in seated.values_list("character", "table__name")}
        return Picker(
            self.table.pk,
            self.table.setting.slug,
            self._free_ready_mades,
            tuple(choice for choice in own if choice.key not in tables),
            tuple((choice, tables[choice.key]) for choice in own if choice.key in tables),
        )

    def for_gm(self, gm: LoadedSeat, address: Address) -> dict[str, Hashable]:
        players = [seat for seat in self.snapshot.seats if not seat.owns_table]
        controls = tuple(self._controls(seat, gm) for seat in players)
        ready_mades = () if all(s.member for s in players) else self._free_ready_mades
        claims = tuple(
            Claim(s.id, s.name, s.claim, claim_number(s.claim), s.is_gm, s.user in self.connected)
            for s in players
            if s.claim and _may_change(gm, s)
        )
        return {
            "seating": Seating(address, controls, ready_mades, gm.owns_table),
            "claims": claims or None,
        }

    def _controls(self, seat: LoadedSeat, gm: LoadedSeat) -> SeatControls:
        may_change = _may_change(gm, seat)
        put_aside: tuple[Choice, ...] = ()
        if may_change and not seat.member:
            put_aside = self._choices(waiting_for(self.table.pk, seat.id))
        return SeatControls(
            seat.id,
            seat.name,
            _character(seat),
            seat.handover if may_change else "",
            seat.is_co_gm,
            has_phone=seat.user is not None,
            may_change=may_change,
            put_aside=put_aside,
        )

    def _choices(self, characters: QuerySet[Character]) -> tuple[Choice, ...]:
        return tuple(map(self._choice, characters))

    def _choice(self, character: Character) -> Choice:
        sheet = self.game.sheet_type.model_validate(character.sheet)
        name = sheet.name or "Unnamed"
        avatar = Avatar(name, None, character.face_url)
        return Choice(str(character.pk), name, self.game.summary(sheet), avatar)

    @cached_property
    def _free_ready_mades(self) -> tuple[Choice, ...]:
        scene = self.snapshot.scene
        taken = {member.name for member in scene.party.values()}
        choices = _ready_mades(self.game, cast(self.snapshot.table, scene))
        return tuple(choice for choice in choices if choice.name not in taken)
