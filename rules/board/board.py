"""A board, as stored. Each field of `Board` is a layer, which is saved and sent by itself."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from math import ceil, floor
from typing import Literal

from rules.board.geometry import Point, Segment, Square, rounded
from rules.refusal import Refusal

TILE = 512  # pixels along a tile's side
BLANK_SQUARE = 64
MAX_SQUARES = 500  # along a side
MAX_TOKENS = 500
MAX_WALLS = 20_000


@dataclass(frozen=True)
class Layout:
    """The picture's size and where the grid lies on it, in pixels."""

    width: int
    height: int
    square: float
    left: float = 0
    top: float = 0
    grid: bool = True  # off, it is not drawn and nothing snaps to it
    pictured: bool = False
    version: Literal[1] = 1

    @property
    def columns(self) -> int:
        return max(1, round((self.width - self.left) / self.square))

    @property
    def rows(self) -> int:
        return max(1, round((self.height - self.top) / self.square))

    @property
    def levels(self) -> int:
        """Each level of tiles is half the size of the one before. The last is a single tile."""
        return ((max(self.width, self.height) - 1) // TILE).bit_length() + 1

    def tiles(self) -> Iterator[tuple[int, int, int]]:
        """The level, column and row of each."""
        for level in range(self.levels):
            columns, rows = (ceil(side / (TILE << level)) for side in (self.width, self.height))
            yield from product([level], range(columns), range(rows))

    def pixel(self, point: Point) -> Point:
        return self.left + point[0] * self.square, self.top + point[1] * self.square

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.left) / self.square, (pixel[1] - self.top) / self.square

    def settled(self, at: Point, size: int = 1) -> Point:
        """Where a token comes to rest: on the board, and on a square if there is a grid."""
        x, y = max(0, min(at[0], self.columns - size)), max(0, min(at[1], self.rows - size))
        return (floor(x + 0.5), floor(y + 0.5)) if self.grid else rounded((x, y))


@dataclass(frozen=True)
class Token:
    """One of the game's pieces, whose id it shares, or else a marker with a name of its own."""

    id: str
    at: Point  # its top left corner
    size: int = 1
    hidden: bool = False
    marker: str = ""
    colour: int | None = None

    @property
    def square(self) -> Square:
        return floor(self.at[0] + 0.5), floor(self.at[1] + 0.5)

    @property
    def squares(self) -> list[Square]:
        x, y = self.square
        return [(x + dx, y + dy) for dx in range(self.size) for dy in range(self.size)]


@dataclass(frozen=True)
class Wall:
    ends: Segment
    # An object, such as a pillar, blocks as a wall does but is no side of a room.
    kind: Literal["wall", "door", "object"] = "wall"
    open: bool = False
    locked: bool = False
    hidden: bool = False  # players take a hidden door for wall, and aren't shown a hidden wall


@dataclass(frozen=True)
class Mark:
    """A freehand line; or a ping or a measurement, of one point or two."""

    seat: int
    colour: int | None
    points: tuple[Point, ...]


@dataclass(eq=False)
class Board:
    """A layer is replaced and never changed in place, so copies of a board share the rest."""

    layout: Layout
    fog: str = ""  # see rules.board.fog
    tokens: Mapping[str, Token] = field(default_factory=dict)
    walls: Mapping[str, Wall] = field(default_factory=dict)
    marks: Mapping[str, Mark] = field(default_factory=dict)
    signals: Mapping[str, Mark] = field(default_factory=dict)  # each seat's last

    @classmethod
    def blank(cls, columns: int, rows: int) -> "Board":
        return cls(Layout(columns * BLANK_SQUARE, rows * BLANK_SQUARE, BLANK_SQUARE))

    def token(self, id: str) -> Token:
        if id not in self.tokens:
            raise Refusal("That token is not on the map.")
        return self.tokens[id]

    def put(self, token: Token) -> None:
        """Add a token, or replace the one with its id."""
        if token.id not in self.tokens and len(self.tokens) >= MAX_TOKENS:
            raise Refusal(f"A scene holds up to {MAX_TOKENS} tokens. Remove one first.")
        settled = replace(token, at=self.layout.settled(token.at, token.size))
        self.tokens = {**self.tokens, token.id: settled}

    def move(self, id: str, to: Point) -> None:
        self.put(replace(self.token(id), at=to))

    def remove(self, id: str) -> None:
        self.tokens = {key: token for key, token in self.tokens.items() if key != id}

    def set_walls(self, changes: Mapping[str, Wall | None]) -> None:
        """Add or replace walls by id. None takes one away."""
        walls = {id: wall for id, wall in {**self.walls, **changes}.items() if wall}
        if len(walls) > MAX_WALLS:
            raise Refusal(f"A scene holds up to {MAX_WALLS:,} walls and doors.")
        self.walls = walls

    def open_door(self, id: str, open: bool = True) -> None:
        self.set_walls({id: replace(self.walls[id], open=open)})

    def align(self, square: float, left: float, top: float, grid: bool) -> None:
        """Lay the grid anew. Everything stays over the same part of the picture."""
        old = self.layout
        if max(old.width, old.height) / square > MAX_SQUARES:
            raise Refusal(f"Those squares are too small: a side has up to {MAX_SQUARES}.")
        left, top = rounded(((left + square / 2) % square, (top + square / 2) % square))
        new = replace(old, square=square, left=left - square / 2, top=top - square / 2, grid=grid)

        def moved(point: Point) -> Point:
            return rounded(new.point(old.pixel(point)))

        def recentred(token: Token) -> Token:
            half = token.size / 2
            x, y = moved((token.at[0] + half, token.at[1] + half))
            return replace(token, at=new.settled((x - half, y - half), token.size))

        self.layout = new
        self.tokens = {id: recentred(token) for id, token in self.tokens.items()}
        self.walls = {
            id: replace(wall, ends=(moved(wall.ends[0]), moved(wall.ends[1])))
            for id, wall in self.walls.items()
        }
        self.marks = {
            id: replace(mark, points=tuple(map(moved, mark.points)))
            for id, mark in self.marks.items()
        }
