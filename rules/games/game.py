"""The interface between a game and the table that runs it."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic

from rules.board import paths
from rules.board.board import Board, Token
from rules.board.geometry import Point
from rules.dice.expression import Expression
from rules.dice.rollers import Roller
from rules.dice.shown import Phrase, Shown
from rules.games.adventure import Adventure, shipped_with
from rules.games.carrying import Carrying
from rules.games.catalog import Entry
from rules.games.commands import Commands
from rules.games.directing import AnyDirector
from rules.games.editing import Editor
from rules.games.menus import Use
from rules.games.pieces import Guide, Piece, Strip, Tap
from rules.games.registry import NAMES
from rules.games.scene import CatalogT, Member, Scene, SheetT, StateT, Turn, Viewer


@dataclass(frozen=True)
class Switch:
    """A table's setting, off until the GM turns it on."""

    key: str
    label: str
    house_rule: bool = True


@dataclass(frozen=True)
class Status:
    """What everyone sees of a character at a glance."""

    line: str
    chips: tuple[Phrase, ...] = ()


class Game(ABC, Generic[StateT, SheetT, CatalogT]):
    slug: str  # also its folder under templates/games/
    state_type: type[StateT]
    sheet_type: type[SheetT]
    switches: tuple[Switch, ...] = ()
    # Whether a piece is hidden just when players don't know of its token, with no other switch.
    hides_by_place = False
    # Whether its panels or pieces look at the board. If not, a step on a map builds none of them.
    reads_board = True
    needs_squares = False  # its tables get no hexes
    # Each takes a Turn and changes it, or raises Refusal.
    commands: Commands
    # Each takes a Turn that is never saved, and returns a view for previews/<its name>.html.
    previews: Commands
    # Builds, edits and prints its characters, at a table or away from one.
    editor: Editor[SheetT, CatalogT]
    # Prepares and plays the Book's scenes and people.
    director: AnyDirector
    # Puts loot and the Book's things on its sheets.
    carrying: Carrying[StateT, SheetT, CatalogT]

    @abstractmethod
    def ready_mades(self, catalog: CatalogT) -> dict[str, SheetT]:
        """Finished characters to pick from, by key."""

    @abstractmethod
    def summary(self, sheet: SheetT) -> str:
        """A character in one short line."""

    @abstractmethod
    def status(self, scene: Scene[StateT, SheetT, CatalogT], member: Member[SheetT]) -> Status: ...

    @abstractmethod
    def panels(self, scene: Scene[StateT, SheetT, CatalogT], viewer: Viewer) -> dict[str, Hashable]:
        """A frozen view for each of panels/<name>.html, holding only what the viewer may know.

        A viewer always gets the same names. The view of an empty panel is None.
        """

    def screen_panels(self, scene: Scene[StateT, SheetT, CatalogT]) -> dict[str, Hashable]:
        """As `panels`, for the shared screen: only what every player and the GM may all know."""
        return {}

    @abstractmethod
    def tidy(self, turn: Turn[StateT, SheetT, CatalogT]) -> None:
        """After every command: drop what refers to someone or something that has gone."""

    def start_session(self, turn: Turn[StateT, SheetT, CatalogT]) -> None:
        """Reset whatever lasts for a play session."""

    def end_session(self, turn: Turn[StateT, SheetT, CatalogT]) -> list[str]:
        """Close the play session, and give the lines of its recap. Everyone reads them."""
        return []

    def pieces(self, scene: Scene[StateT, SheetT, CatalogT]) -> list[Piece]:
        """Whoever may have a token on the board. Override it to add foes, and say who acts."""
        return [Piece(m.id, m.avatar, self.status(scene, m).chips) for m in scene.party.values()]

    def hide_piece(self, turn: Turn[StateT, SheetT, CatalogT], piece: str, hidden: bool) -> bool:
        """Hide or reveal a piece whose switch is in the game's state, and say whether it is one.

        Any other is hidden by its token alone.
        """
        return False

    def follow_tokens(self, scene: Scene[StateT, SheetT, CatalogT]) -> None:
        """Hide, in the state, each piece of that kind whose token on the shown board is hidden.

        Older releases stored the two apart. It is called on a state that has just been loaded.
        """

    def strip(self, scene: Scene[StateT, SheetT, CatalogT], viewer: Viewer) -> Strip | None:
        """The turn strip, while a fight runs. The table leaves hidden pieces out for players."""
        return None

    def taps(self, scene: Scene[StateT, SheetT, CatalogT], viewer: Viewer) -> tuple[Tap, ...]:
        """What a tap on a piece sends for this seat now, with or without a map."""
        return ()

    def card(self, scene: Scene[StateT, SheetT, CatalogT], viewer: Viewer, piece: str) -> Hashable:
        """The view for panels/card.html: the game's part of the card of a piece that they see."""
        return None

    def guide(
        self, scene: Scene[StateT, SheetT, CatalogT], viewer: Viewer, board: Board
    ) -> Guide | None:
        """What to offer a seat on the shown board. Work it out from `board`, which holds only
        what the viewer knows: the shape of a move on `scene.board` would give secrets away."""
        return None

    def places_latecomers(self, scene: Scene[StateT, SheetT, CatalogT]) -> bool:
        """Whether a character who is seated now gets a token on the shown board."""
        return True

    def move_token(self, turn: Turn[StateT, SheetT, CatalogT], token: Token, to: Point) -> None:
        """Someone who may has dragged a token on the shown board. Move it, or refuse.

        A move that has a label is a step for the table's Undo, and not for the map's own.
        """
        if turn.actor.is_gm:
            turn.edit_board().move(token.id, to)
        else:
            paths.walk(turn.edit_board(), token, to)

    def lights(self, scene: Scene[StateT, SheetT, CatalogT]) -> Mapping[str, float] | None:
        """The reach, in squares, of the light that each piece carries, if the game counts them."""
        return None

    @property
    def name(self) -> str:
        return NAMES[self.slug]

    def adventures(self) -> Mapping[str, Adventure]:
        """Those that a new table can start from, by key. Read them when asked, and no sooner."""
        return shipped_with(self.slug)

    def cross_over(self, turn: Turn[StateT, SheetT, CatalogT], left: CatalogT) -> None:
        """The party has come to the world of `turn.catalog`, from that of `left`."""

    def uses_of(self, scene: Scene[StateT, SheetT, CatalogT], kind: type[Entry]) -> tuple[Use, ...]:
        """What the form that invents this kind of entry may also do, such as give it to someone."""
        return ()

    def use_invention(
        self, turn: Turn[StateT, SheetT, CatalogT], entry: Entry, form: Mapping[str, Any]
    ) -> None:
        """Do that, with the entry that the GM has just invented and all that the form sent."""

    def kept_from_gm(self, state: StateT) -> str:
        """Name whatever in the state the GM may not know yet. No export is made until they may."""
        return ""

    def roll(self, state: StateT, expression: Expression, roller: Roller) -> Shown:
        """Roll dice typed in the Message box, under the table's house rules."""
        return expression.roll(roller).shown

    def odds(self, state: StateT, expression: Expression) -> dict[str, Fraction]:
        """The odds of such dice, under the same rules."""
        return expression.odds()


AnyGame = Game[Any, Any, Any]
AnyScene = Scene[Any, Any, Any]
AnyTurn = Turn[Any, Any, Any]
