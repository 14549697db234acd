"""A command in progress, for those commands that reach beyond the game."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from rules.board.board import Board
from rules.games.game import AnyTurn
from rules.games.scene import EVERYONE, Audience, Entry
from rules.refusal import Refusal
from tables.engine import live
from tables.engine.snapshot import LoadedSeat, Snapshot
from tables.models import Table


class Undo(Enum):
    """Which undo, if any, can take a command back."""

    # A step of the table's Undo if it has a label, and else part of the step that it adjusts.
    TABLE = auto()
    # A step of one map's own undo. It becomes TABLE if it logs, or changes more than boards.
    MAP = auto()
    # Both pass over it.
    NEVER = auto()


@dataclass
class CommandContext:
    """A command's working copies of its table and its turn."""

    snapshot: Snapshot
    turn: AnyTurn
    undo: Undo = Undo.TABLE
    undoes: int | None = None  # the `seq` of the event that it takes back
    reply: dict[str, str] = field(default_factory=dict)  # for the sender, with the acknowledgement
    # Working copies of boards that are not shown; the turn holds the one that is.
    boards: dict[str, Board] = field(default_factory=dict)
    looked_at: set[str] = field(default_factory=set)  # those of them that sight has dealt with
    map: str = ""  # the one that `Undo.MAP` means
    assets_changed: bool = False
    # By key, the audiences before and after of the pages that go back if it is undone.
    pages_shown: dict[str, tuple[list[str], list[str]]] = field(default_factory=dict)
    # Writes that nothing in the command reads. Left until it is stored, they need no lock before.
    writes: list[Callable[[], object]] = field(default_factory=list)

    @property
    def table(self) -> Table:
        return self.snapshot.table

    def seat(self, seat: int) -> LoadedSeat:
        for chosen in self.snapshot.seats:
            if chosen.id == seat:
                return chosen
        raise Refusal("That seat has been removed.")

    def player(self, seat: int | None = None) -> LoadedSeat:
        """A player's or a co-GM's seat that the actor may act for: by default their own."""
        actor = self.turn.actor
        chosen = self.seat(actor.seat if seat is None else seat)
        if chosen.id != actor.seat and not actor.is_gm:
            raise Refusal("Only the GM can do that for another seat.")
        if chosen.owns_table:
            raise Refusal("That can’t be done to the GM’s seat.")
        if chosen.is_gm and chosen.id != actor.seat and not self.seat(actor.seat).owns_table:
            raise Refusal("Only the table’s own GM can do that to another co-GM.")
        return chosen

    def step_on_map(self, map_id: str) -> None:
        self.map = map_id
        if self.undo is Undo.TABLE:
            self.undo = Undo.MAP

    def reload_assets(self) -> None:
        """Call after writing a map's, a backdrop's or a sound's row."""
        self.assets_changed, self.undo = True, Undo.NEVER
        live.distrust(self.table.pk)

    def announce(self, what: str, text: str, audience: Audience = EVERYONE) -> None:
        """Log that something is shown, with a button that opens it."""
        self.turn.log(Entry("shown", text, audience, {"what": what}))

    def reseated(self, news: str = "") -> None:
        """Call after writing a seat's row."""
        self.snapshot.reload_seats()
        self.turn.party = self.snapshot.party
        self.undo = Undo.NEVER
        if news:
            self.turn.log(Entry("note", news))
