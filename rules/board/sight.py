"""Sight: all that is known about who sees what on a board."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from rules.board import memory
from rules.board.board import Board, Layout, Token, Wall
from rules.board.clipping import marks_in_the_clear, walls_in_the_clear
from rules.board.fog import Fog, fog_of
from rules.board.geometry import Point, Square
from rules.board.patched import Recent, mapped
from rules.kept import kept
from rules.memo import memoized
from rules.same import Same

if TYPE_CHECKING:
    from rules.board.view import View


@memoized(1024)
def _from_outside(token: Token) -> Token:
    """With nothing of what it sees or carries."""
    return Token(token.id, token.at, token.size, False, token.marker, token.colour, token.face)


@memoized(2)
def _known_tokens(
    layout: Layout, fog: str, pieces: frozenset[str]
) -> Recent[Token, Mapping[str, Token]]:
    """The arguments are all that decides, without sight, whether players get a token."""
    return Recent(2)


class Sight:
    """What a viewer may know of a board: by default a player, or with `sees_all` the GM.

    What is explored is the party's, and `shows`. With sight on, only some of it is in view, which
    is what the viewer `sees`: through the whole party's eyes or, where the map doesn't share them,
    those of the token that `eyes` names. Make a new one after changing the board.
    """

    def __init__(self, board: Board, sees_all: bool = False, eyes: str | None = None) -> None:
        self.board, self.sees_all, self.eyes = board, sees_all, eyes

    @kept
    def explored(self) -> Fog:
        """The fog through which the viewer gets the picture."""
        return fog_of(Board(self.board.layout) if self.sees_all else self.board)

    @kept
    def view(self) -> "View":
        """What is in view, on a map with sight on."""
        from rules.board.view import view_of  # numpy takes 16 MB

        board, eyes = self.board, self.board.seen.eyes
        if self.eyes and not board.vision.shared:
            eyes = (self.eyes,) if self.eyes in eyes else ()
        return view_of(board, eyes)

    @property
    def remembered_walls(self) -> Mapping[str, Wall]:
        """As they were last seen, secrets and unexplored ones included."""
        return self.board.walls if self.sees_all else memory.remembered(self.board)

    @property
    def unfogged(self) -> bool:
        """Whether the viewer gets the whole picture."""
        return self.sees_all or not self.board.fog

    @property
    def _has_view(self) -> bool:
        return self.board.vision.on and not self.sees_all

    def shows(self, point: Point) -> bool:
        return self.unfogged or self.explored.shows(point)

    def touches(self, point: Point) -> bool:
        """Whether the point is explored or on the very edge of that, as one on a room's wall is."""
        return self.unfogged or self.explored.touches(point)

    def shows_cell(self, cell: Square) -> bool:
        return self.shows(self.board.grid.middle(cell))

    def shows_place(self, token: Token) -> bool:
        """Whether any of the ground on which the token stands is explored."""
        return self.unfogged or self.explored.shows_token(token)

    def sees(self, point: Point) -> bool:
        return self.view.sees(point) if self._has_view else self.shows(point)

    def sees_cell(self, cell: Square) -> bool:
        return self.sees(self.board.grid.middle(cell))

    def sees_place(self, token: Token) -> bool:
        """Whether any of the ground on which the token stands is in view."""
        if not self._has_view:
            return self.shows_place(token)
        return any(map(self.view.sees, self.board.grid.middles(token.at, token.size)))

    def shows_token(self, token: Token) -> bool:
        """Whether the viewer gets the token. The party always knows where its own are."""
        if self.sees_all:
            return True
        if token.hidden:
            return False
        return (self._has_view and token.id in self.board.seen.eyes) or self.sees_place(token)

    def knows_of(self, token: Token) -> bool:
        """Whether the viewer gets the token, or has seen it before and lost sight of it."""
        remembers = self._has_view and token.sighting == "seen" and not token.hidden
        return remembers or self.shows_token(token)

    def shows_more_than(self, other: "Sight") -> bool:
        """Whether the viewer gets any part of the same picture that the other doesn't."""
        return self.explored.shows_more_than(other.explored)

    def known(self, pieces: Collection[str] = ()) -> Board:
        """The board as the viewer may know it. Nothing in it depends on what they may not.

        `pieces` has the ids of the game's pieces that players know of.
        """
        board = self.board
        if self.sees_all:
            return board

        def as_known(token: Token) -> Token | None:
            if not ((token.marker or token.id in pieces) and self.shows_token(token)):
                return None
            is_plain = not (token.sighting or token.light or token.darksight)
            return token if is_plain else _from_outside(token)

        recent: Recent[Token, Mapping[str, Token]] = Recent()
        if not board.vision.on:  # with it, one token's step may show or hide any other
            there = frozenset(id for id in pieces if id in board.tokens)
            recent = _known_tokens(board.layout, board.fog, there)
        tokens = mapped(board.tokens, as_known, recent)
        walls = walls_in_the_clear(Same(self.remembered_walls), self.explored, board.vision.on)
        marks = marks_in_the_clear(Same(board.marks), self.explored)
        signals = board.signals
        if self.eyes and (witnesses := board.seen.witnesses):
            missed = {id for id, eyes in witnesses.items() if self.eyes not in eyes}
            signals = {id: signal for id, signal in signals.items() if id not in missed}
        return Board(board.layout, board.fog, tokens, walls, marks, signals)


def spots(board: Board, watcher: Token, other: Token) -> bool:
    """Whether there is light enough for one to see the other. The party may share its eyes."""
    if not board.vision.on:
        return True
    if watcher.id in board.seen.eyes:
        return Sight(board, eyes=watcher.id).sees_place(other)
    from rules.board.view import view_of

    return any(map(view_of(board, [watcher.id]).sees, board.grid.middles(other.at, other.size)))
