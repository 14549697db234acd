"""The loot on the stage, and the drawer of money, loot and the party's stash."""

from dataclasses import dataclass
from typing import Any

from rules.faces import icons
from rules.games import loot, piles
from rules.games.base import Lot
from rules.games.carrying import Packed
from rules.games.game import AnyGame, AnyScene
from rules.games.menus import Options
from rules.games.scene import Member, Viewer
from rules.memo import EACH_SEAT, memoized
from rules.names import folded
from rules.refusal import Refusal
from rules.words import capitalised
from tables.book import store
from tables.book.outline import outline_of
from tables.engine.snapshot import Snapshot

ON_STAGE = 4  # lots; the drawer has the rest
MAX_SUGGESTED = 500


@dataclass(frozen=True)
class Row:
    """So many of a thing, in a pile or on a sheet."""

    id: str
    name: str
    number: int
    is_money: bool
    note: str = ""

    @property
    def words(self) -> str:
        return capitalised(piles.amount(self.name, self.number, self.is_money))

    @property
    def icon(self) -> str:
        return icons.of_thing("coins" if self.is_money else self.name)


@dataclass(frozen=True)
class Pile:
    rows: tuple[Row, ...]
    character: str  # who takes from it

    @property
    def ids(self) -> list[str]:
        return [row.id for row in self.rows]

    @property
    def first(self) -> tuple[Row, ...]:
        return self.rows[:ON_STAGE]


@dataclass(frozen=True)
class Own:
    id: str
    name: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class StashView:
    loot: Pile
    stash: Pile
    own: Own | None
    party: Options
    moneys: tuple[str, ...]
    suggested: tuple[str, ...] | None  # what the GM may hand out


def _note(game: AnyGame, item: Packed | None) -> str:
    try:
        return game.carrying.describe(item) if item else ""
    except Refusal:  # an imported campaign may hold anything, and the GM can still remove it
        return ""


def _rows(scene: AnyScene, game: AnyGame, pile: dict[str, Lot]) -> tuple[Row, ...]:
    return tuple(
        Row(lot.id, lot.name, lot.number, lot.is_money, _note(game, lot.item))
        for lot in piles.in_order(pile)
    )


def _loot_rows(snapshot: Snapshot) -> tuple[Row, ...]:
    return snapshot.scene.once("loot", _rows, snapshot.game, snapshot.scene.state.loot)


def loot_view(snapshot: Snapshot, viewer: Viewer) -> Pile | None:
    if not snapshot.scene.state.loot:
        return None
    return Pile(_loot_rows(snapshot), "" if viewer.is_gm else viewer.character or "")


@memoized(EACH_SEAT)
def _own(game: AnyGame, member: Member[Any]) -> Own:
    rows = [
        Row(folded(name).encode().hex(), name, number, True)
        for name, number in piles.purse(member.sheet)
    ]
    for group in reversed(loot.alike(game.carrying.held(member.sheet))):  # the newest first
        places = ", ".join(dict.fromkeys(one.place for one in group if one.place))
        rows.append(
            Row(group[0].id, group[0].name, sum(one.number for one in group), False, places)
        )
    return Own(member.id, member.name, tuple(rows))


def suggested(snapshot: Snapshot) -> tuple[str, ...]:
    """The names of the Book's things and the catalog's gear, for the GM alone."""
    pages = outline_of(snapshot.table, store.GM).of_kind("thing")
    gear = snapshot.game.carrying.offered(snapshot.scene.catalog).values()
    return tuple(dict.fromkeys([*(page.title for page in pages), *gear]))[:MAX_SUGGESTED]


def stash_view(snapshot: Snapshot, viewer: Viewer) -> StashView:
    game, scene = snapshot.game, snapshot.scene
    member = scene.in_focus(viewer) if viewer.is_gm else scene.party.get(viewer.character or "")
    taker = member.id if member else ""
    return StashView(
        Pile(_loot_rows(snapshot), taker),
        Pile(scene.once("stash", _rows, game, scene.state.stash), taker),
        _own(game, member) if member else None,
        tuple((one.id, one.name) for one in scene.party.values()),
        tuple(loot.moneys(scene)),
        suggested(snapshot) if viewer.is_gm else None,
    )
