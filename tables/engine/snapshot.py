"""A table as it stands, loaded once for all the seats that look at it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.utils.functional import cached_property

from characters.models import Character
from rules.games.base import BaseSheet, compact
from rules.games.game import AnyGame, AnyScene
from rules.games.pieces import Piece
from rules.games.scene import Member, Scene, Viewer
from rules.memo import Memo
from tables.engine import queries
from tables.engine.assets import TableAssets
from tables.engine.atlas import catalog_at
from tables.models import Seat, Table

NONE_SAVED: Mapping[str, BaseSheet] = {}
# With more than these, a command may take longer than other tables should wait for the lock.
MANY_SEATS, MANY_PIECES, MANY_PARTS = 12, 40, 100


@dataclass(frozen=True, eq=False)
class LoadedSeat:
    """A seat in use. A change to it or its sheet makes a new one, so views may be cached by it."""

    id: int
    user: int | None
    name: str
    is_gm: bool
    colour: int
    handover: str
    member: Member[Any] | None
    is_co_gm: bool
    claim: str  # the key of a request for it that waits for the GM
    row: queries.SeatRow
    parts: int  # of its sheet, such as items

    @property
    def owns_table(self) -> bool:
        """Of exactly one seat at each table: the GM who made it."""
        return self.is_gm and not self.is_co_gm

    def update(self, **columns: object) -> None:
        """Write its row, within a command, which must then call `reseated`."""
        Seat.objects.filter(pk=self.id).update(**columns)

    def viewer(self, focus: str | None = None) -> Viewer:
        return replace(self._viewer, focus=focus) if focus else self._viewer

    @cached_property
    def _viewer(self) -> Viewer:
        return Viewer(self.id, self.name, self.is_gm, self.member.id if self.member else None)


@dataclass
class Snapshot:
    """A table at one moment. Only a command's own `working_copy` may be changed."""

    table: Table
    seats: list[LoadedSeat]
    assets: TableAssets
    memo: Memo  # its `LiveTable`'s, for whoever builds views of it

    @cached_property
    def game(self) -> AnyGame:
        return self.table.game

    @cached_property
    def head(self) -> queries.Head:
        revisions = self.table.revision, self.table.setting.revision
        return queries.Head(revisions, [seat.row for seat in self.seats])

    @cached_property
    def state(self) -> Any:
        return self.game.state_type.model_validate(self.table.state)

    @cached_property
    def stored_state(self) -> dict[str, Any]:
        """The state as it would be stored today, whatever version its row holds."""
        return dict(self.scene.state.model_dump(mode="json"))

    @property
    def party(self) -> dict[str, Member[Any]]:
        return {seat.member.id: seat.member for seat in self.seats if seat.member}

    @cached_property
    def scene(self) -> AnyScene:
        with self.memo.in_use():
            catalog = catalog_at(self.table, self.state.world, self.state.worlds_seen)
        shown = self.table.shown
        scene = Scene(self.state, self.party, catalog, board=self.assets.board(shown), map_id=shown)
        self.game.follow_tokens(scene)
        return scene

    @cached_property
    def pieces(self) -> list[Piece]:
        return self.steady.once("pieces", self.game.pieces)

    @cached_property
    def steady(self) -> AnyScene:
        """See `Director.steady`."""
        with self.memo.in_use():
            return self.game.director.steady(self.scene)

    @cached_property
    def basis(self) -> object:
        """The same object for two snapshots only if they give the same panels."""
        return object()

    def keep_panels_of(self, before: "Snapshot") -> None:
        """Call where the two differ in nothing but boards, which the game's views don't read."""
        self.basis, self.steady = before.basis, before.steady

    def map_of(self, viewer: Viewer) -> str:
        """The id of the map that they see: the shown one, unless their character is elsewhere."""
        if viewer.is_gm or not viewer.character:
            return self.table.shown
        return str(self.state.elsewhere.get(viewer.character, self.table.shown))

    @property
    def maps_in_play(self) -> set[str]:
        return {self.table.shown, *self.state.elsewhere.values()}

    @property
    def may_be_slow(self) -> bool:
        """Whether it is crowded, or has a long sheet, or a map with sight or many walls, or the
        shown one has yet to be read."""
        if len(self.seats) > MANY_SEATS or len(vars(self).get("pieces", ())) > MANY_PIECES:
            return True
        if any(seat.parts > MANY_PARTS for seat in self.seats):
            return True
        boards, shown = self.assets.boards, self.table.shown
        is_unread = bool(shown) and shown not in boards
        return is_unread or any(board.is_demanding for board in list(boards.values()))

    def seat_of(self, user: int | None) -> LoadedSeat | None:
        return next((s for s in self.seats if user is not None and s.user == user), None)

    def working_copy(self) -> "Snapshot":
        return Snapshot(queries.copied(self.table), self.seats, self.assets, self.memo)

    def reload_seats(self, saved: Mapping[str, BaseSheet] = NONE_SAVED) -> None:
        """`saved` has sheets that this transaction has written, by character."""
        head = queries.head(self.table.pk)
        self.seats = load_seats(head.seats if head else [], self.seats, saved)


def load_seats(
    rows: list[queries.SeatRow],
    known: list[LoadedSeat],
    saved: Mapping[str, BaseSheet] = NONE_SAVED,
) -> list[LoadedSeat]:
    """A row holds its sheet's revision, so a sheet is read and parsed once for each."""
    by_row = {seat.row: seat for seat in known}
    return [by_row.get(row) or _load_seat(row, saved) for row in rows]


def _load_seat(row: queries.SeatRow, saved: Mapping[str, BaseSheet]) -> LoadedSeat:
    member, parts = None, 0
    if row.character:
        rows, id = Character.with_deleted, str(UUID(str(row.character)))
        if sheet := saved.get(id):
            character = rows.only("portrait").get(pk=id)
        else:
            character = rows.select_related("setting").get(pk=id)
            sheet = character.game.sheet_type.model_validate(character.sheet)
        parts = compact(sheet)
        upload = character.portrait_name and f"portrait/{character.pk}/{character.portrait_name}"
        member = Member(str(character.pk), row.id, sheet, row.colour, upload)
    return LoadedSeat(
        row.id,
        row.user,
        row.name,
        bool(row.is_gm),
        row.colour,
        row.handover,
        member,
        bool(row.is_co_gm),
        row.claim if row.claimant else "",
        row,
        parts,
    )
