"""What a game is handed: a `Scene` to look at, or a `Turn` in which to change it."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar, cast

from rules.board.board import Board
from rules.dice.rollers import Roller, ScriptedRoller
from rules.dice.shown import Die, Phrase, Shown
from rules.faces import icons
from rules.games.base import BaseSheet, BaseState
from rules.kept import kept
from rules.memo import memoized
from rules.refusal import Refusal

T = TypeVar("T")
StateT = TypeVar("StateT", bound=BaseState)
SheetT = TypeVar("SheetT", bound=BaseSheet)
CatalogT = TypeVar("CatalogT")

Audience = tuple[str, ...]
EVERYONE: Audience = ("all",)
GM_ONLY: Audience = ("gm",)
REAL_DICE = "real_dice"


def only_seat(seat: int) -> Audience:
    return (f"seat:{seat}",)


@dataclass(frozen=True)
class Viewer:
    """The seat that looks or acts."""

    seat: int
    name: str
    is_gm: bool = False
    character: str | None = None
    focus: str | None = None  # the character whose sheet they have open, if not their own

    @property
    def groups(self) -> set[str]:
        """Those that it belongs to, of which audiences are made."""
        return {*EVERYONE, *only_seat(self.seat), *(GM_ONLY if self.is_gm else ())}

    def hears(self, audience: Audience | list[str]) -> bool:
        return not self.groups.isdisjoint(audience)

    def plays(self, character: str) -> bool:
        """The GM may act for anyone."""
        return self.is_gm or character == self.character


# It has no seat and plays nobody, so it is told only what every player is.
ONLOOKER = Viewer(0, "An onlooker")


# For seats that have no character, by colour.
_MASCOTS = ("cat", "rabbit", "turtle", "squirrel", "snail", "panda", "fish", "bird")
UPLOADED = "face/"  # how the address of a foe's or a marker's own picture begins


@dataclass(frozen=True)
class Avatar:
    """How someone is drawn."""

    name: str
    colour: int | None = None  # None for those whom no player plays
    # A picture's address. An upload's is relative to the table's page, or to the shared screen's.
    portrait: str = ""
    foe: bool = False

    def __post_init__(self) -> None:
        if self.portrait:
            return
        if self.foe:
            portrait = _pictured("", self.name, "swords", "foe")
        elif self.colour is None:
            portrait = icons.address("drama")
        else:
            portrait = icons.address(_MASCOTS[self.colour % len(_MASCOTS)])
        object.__setattr__(self, "portrait", portrait)

    @classmethod
    def of_foe(cls, name: str, face: str = "") -> "Avatar":
        """`face` is an upload's address or an icon's word. With none, the name finds an icon."""
        return cls(name, None, _pictured(face, name, "swords", "foe"), foe=True)

    @classmethod
    def of_marker(cls, name: str, colour: int | None, face: str = "") -> "Avatar":
        return cls(name, colour, _pictured(face, name, "map-pin", "plain"))


@memoized(512)
def _pictured(face: str, name: str, otherwise: str, side: str) -> str:
    if face.startswith(UPLOADED):
        return face
    return icons.address(icons.chosen(face) or icons.for_name(name) or otherwise, side)


@dataclass(frozen=True, eq=False)
class Member(Generic[SheetT]):
    """A character in the party. A new sheet makes a new `Member`, so views may be cached by it."""

    id: str
    seat: int
    sheet: SheetT
    colour: int = 0
    portrait: str = ""  # the address of an upload, which takes the drawn face's place

    @property
    def name(self) -> str:
        return self.sheet.name or "Unnamed"

    @kept
    def avatar(self) -> Avatar:
        return Avatar(self.name, self.colour, self.portrait or self.sheet.portrait)

    @property
    def in_private(self) -> Audience:
        return GM_ONLY + only_seat(self.seat)


@dataclass(frozen=True)
class Line:
    """One source of dice in a pool."""

    label: str
    dice: tuple[Die, ...]
    removed: bool = False


@dataclass(frozen=True)
class Entry:
    """An item in the log. `templates/log/<kind>.html` draws it; `text` says it in a sentence."""

    kind: str
    text: str
    audience: Audience = EVERYONE
    data: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Moment:
    """Something for the session's page. See `rules.games.memory`."""

    topic: str
    text: str
    about: str = ""


def roll_entry(
    who: str,
    shown: Shown,
    audience: Audience = EVERYONE,
    *,
    reason: str = "",
    lines: tuple[Line, ...] = (),
    real: bool = False,
) -> Entry:
    text = f"{who}, {shown.sentence}" + (f" — {reason}" if reason else "")
    data = {
        "who": who,
        "reason": reason,
        "real": real,
        "lines": [vars(line) | {"dice": _stored(line.dice)} for line in lines],
        "title": shown.title,
        "dice": _stored(shown.dice),
        "phrases": _stored(shown.phrases),
    }
    return Entry("roll", text + (" (real dice)" if real else ""), audience, data)


def _stored(flat: tuple[Die | Phrase, ...]) -> tuple[dict[str, Any], ...]:
    """As `asdict` would have them, in a tenth of its time."""
    return tuple(dict(vars(one)) for one in flat)


@dataclass
class Scene(Generic[StateT, SheetT, CatalogT]):
    state: StateT
    party: dict[str, Member[SheetT]]  # by character id, in seating order
    catalog: CatalogT
    # The map that the GM is showing, secrets and all. See `Game.guide` for what players know.
    board: Board | None = field(default=None, kw_only=True)
    map_id: str = field(default="", kw_only=True)  # tells that board from the table's others
    _views: dict[Hashable, Any] = field(default_factory=dict, init=False, repr=False)

    def once(self, key: Hashable, build: Callable[..., T], *args: object) -> T:
        """`build(scene, *args)`, worked out once for all the seats that look at this scene."""
        if key not in self._views:
            self._views[key] = build(self, *args)
        return cast(T, self._views[key])

    def member(self, character: str) -> Member[SheetT]:
        if character not in self.party:
            raise Refusal("That character is no longer at the table.")
        return self.party[character]

    def foe_avatar(self, piece: str, name: str, icon: str = "") -> Avatar:
        """With the face that the GM gave this foe, or else the icon that its catalog did."""
        return Avatar.of_foe(name, self.state.faces.get(piece, icon))

    def switched_on(self, switch: str) -> bool:
        return switch in self.state.switches

    def in_focus(self, viewer: Viewer) -> Member[SheetT] | None:
        """Whose sheet the viewer has open."""
        first = next(iter(self.party), None) if viewer.is_gm else None
        choices = (viewer.focus, viewer.character, first)
        return next((self.party[choice] for choice in choices if choice in self.party), None)


@dataclass
class Turn(Scene[StateT, SheetT, CatalogT]):
    """One command's working copy of the scene. If the command is refused, it is thrown away."""

    actor: Viewer
    roller: Roller
    key: str  # unique to this command
    entries: list[Entry] = field(default_factory=list)
    moments: list[Moment] = field(default_factory=list)
    edited: set[str] = field(default_factory=set)
    # What the Undo button calls this command. One with no label is not a step of its own.
    label: str = ""
    ids_made: int = 0
    _owns_board: bool = field(default=False, init=False, repr=False)

    def new_id(self) -> str:
        # Not a counter in the state, which would tell players how much the GM has hidden.
        self.ids_made += 1
        return f"{self.key[:10]}{self.ids_made}"

    def copy_face(self, piece: str, to: str) -> None:
        if piece in self.state.faces:
            self.state.faces[to] = self.state.faces[piece]
        if piece in self.state.people:
            self.state.people[to] = self.state.people[piece]

    def log(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.label = self.label or entry.text

    def say(self, text: str, audience: Audience = EVERYONE) -> None:
        self.log(Entry("note", text, audience))

    def played(self, character: str) -> Member[SheetT]:
        """A character that the actor may act for."""
        member = self.member(character)
        if not self.actor.plays(character):
            raise Refusal(f"Only {member.name}’s player or the GM can do that.")
        return member

    def edit(self, character: str) -> SheetT:
        """A character's sheet, to be changed. Sheets reached in any other way are read-only."""
        if character not in self.edited:
            self.rewrite(character, self.member(character).sheet.model_copy(deep=True))
        return self.party[character].sheet

    def rewrite(self, character: str, sheet: SheetT) -> None:
        self.party[character] = replace(self.member(character), sheet=sheet)
        self.edited.add(character)

    @contextmanager
    def visiting(self, map_id: str, board: Board) -> Iterator[None]:
        """Take another board for the shown one, for a moment."""
        shown = self.map_id, self.board, self._owns_board, self._views
        self.map_id, self.board, self._owns_board, self._views = map_id, board, False, {}
        try:
            yield
        finally:
            self.map_id, self.board, self._owns_board, self._views = shown

    def edit_board(self) -> Board:
        """The shown board, to be changed. Reached in any other way, it is read-only."""
        if self.board is None:
            raise Refusal("No map is being shown. The GM can show one, under Maps.")
        if not self._owns_board:
            self.board, self._owns_board = replace(self.board), True
        return self.board

    def put_board_away(self) -> Board | None:
        """Before another map is shown. Gives the board if this command has changed it."""
        edited, self._owns_board = self.board if self._owns_board else None, False
        return edited

    @contextmanager
    def dice(self, faces: str | None) -> Iterator[Roller]:
        """The server's dice, or the faces of real ones where the table allows them."""
        if faces is None:
            yield self.roller
            return
        if not self.switched_on(REAL_DICE):
            raise Refusal("This table doesn’t allow real dice. The GM can, in the Table menu.")
        typed = ScriptedRoller.from_text(faces)
        yield typed
        typed.finish()
