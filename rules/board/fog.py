"""Fog is a bitmap over the picture, stored as a base64 PNG; the empty text means no fog.

A cell of it is one pixel of the smallest level of tiles. So at every level a pixel is made from
one cell alone, and nothing that is hidden can tint what is shown.
"""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import groupby, pairwise
from math import ceil, dist, floor, inf
from typing import NamedTuple

from rules.board import masks
from rules.board.board import Board, Layout, Token, Wall
from rules.board.geometry import TINY, Box, Point, Segment, along, joined, part, rounded
from rules.board.grid import Grid
from rules.kept import kept
from rules.memo import memoized
from rules.pillow import Image, ImageChops, ImageDraw
from rules.refusal import Refusal

HIDDEN, SHOWN = 0, 255
BESIDE = 1.02  # cells: how far from a wall the clear may lie
_SHORT = 8  # cells along a stretch that is followed cell by cell
_BLOCK = 16  # cells along the side of a block, by which a large area is judged


class _Stretch(NamedTuple):
    """Part of a segment, by how far along that it starts and ends."""

    start: float
    end: float
    to_clear: Segment | None  # a line from it to the clear, if it is in that or beside it


def _edges(first: float, last: float, start: float, end: float) -> list[float]:
    """The shares of the way from first to last that are whole numbers, between these two shares
    and just beyond."""
    way = last - first
    one, other = sorted((first + way * start, first + way * end))
    least, most = sorted((first, last))
    edges = range(max(floor(one), floor(least) + 1), min(ceil(other) + 1, ceil(most)))
    return [(edge - first) / way for edge in edges]


@memoized(1)
def _just_made() -> dict[str, bytes]:
    return {}


def made_from(text: str, cells: bytes) -> None:
    """Spare whoever next opens this fog from reading its cells out of the text."""
    _just_made().clear()
    _just_made()[text] = cells


class Fog:
    """One state of a board's fog. The methods that paint return the text of a new one.

    Only `Sight` asks it what is shown.
    """

    def __init__(self, layout: Layout, text: str) -> None:
        self.layout = layout
        self.cell = 1 << (layout.levels - 1)  # pixels along a cell's side
        self.size = ceil(layout.width / self.cell), ceil(layout.height / self.cell)
        self.cells_shown = _just_made().get(text) or self._read(text)  # row by row
        self._hair = BESIDE * self.cell / layout.square  # just over a cell, in squares
        self.margin = 2 * self._hair  # no wall is cut by anything that is further from it
        self._tokens: dict[tuple[Point, int], bool] = {}

    def _read(self, text: str) -> bytes:
        if not text:
            return bytes([SHOWN]) * (self.size[0] * self.size[1])
        return Image.open(BytesIO(b64decode(text)), formats=["PNG"]).convert("L").tobytes()

    @kept
    def mask(self) -> Image.Image:
        return Image.frombytes("L", self.size, self.cells_shown)

    def _place(self, point: Point) -> Point:
        x, y = self.layout.pixel(point)
        return x / self.cell, y / self.cell

    def _cell(self, point: Point) -> tuple[int, int]:
        """The cell under a point, or the nearest for one that is off the picture."""
        layout, (width, height) = self.layout, self.size
        x = floor((layout.left + point[0] * layout.square) / self.cell)
        y = floor((layout.top + point[1] * layout.square) / self.cell)
        if 0 <= x < width and 0 <= y < height:
            return x, y
        return min(max(x, 0), width - 1), min(max(y, 0), height - 1)

    def shows(self, point: Point) -> bool:
        x, y = self._cell(point)
        return self.cells_shown[y * self.size[0] + x] == SHOWN

    def _beside(self, point: Point, dx: float, dy: float) -> Point | None:
        """The point or one to either side of it, whichever is the first in the clear."""
        (x, y), cells, width = point, self.cells_shown, self.size[0]
        for side in point, (x - dx, y - dy), (x + dx, y + dy):
            column, row = self._cell(side)
            if cells[row * width + column] == SHOWN:
                return side
        return None

    def touches(self, point: Point) -> bool:
        """Whether the point is in the clear, or within a cell of it."""
        hair = self._hair
        ways = (hair, 0), (0, hair), (hair, hair), (hair, -hair)
        return any(self._beside(point, *way) for way in ways)

    def shows_token(self, token: Token) -> bool:
        """Whether the middle of any square of it is in the clear."""
        key = token.at, token.size
        if key not in self._tokens:
            self._tokens[key] = any(map(self.shows, Grid.middles(*key)))
        return self._tokens[key]

    def shows_more_than(self, other: Fog) -> bool:
        return masks.without(self.mask, other.mask).getbbox() is not None

    def changed_from(self, other: Fog) -> Box | None:
        """Where a wall or a mark may be cut otherwise than by another fog of this layout."""
        if other is self or not (box := ImageChops.difference(self.mask, other.mask).getbbox()):
            return None
        left, top, right, bottom = box
        near, far = (
            self.layout.point((x * self.cell, y * self.cell))
            for x, y in ((left, top), (right, bottom))
        )
        # The cells at the picture's edge stand for all that is beyond it.
        return (
            near[0] - self.margin if left else -inf,
            near[1] - self.margin if top else -inf,
            far[0] + self.margin if right < self.size[0] else inf,
            far[1] + self.margin if bottom < self.size[1] else inf,
        )

    def along_the_edge(self, segment: Segment) -> list[Segment]:
        """Stretches that hold all of the segment that is near both fog and clear."""
        pieces = self._pieces(segment, 0, 1, self.margin, self.margin)
        return [(along(segment, a), along(segment, b)) for a, b, shown in pieces if shown is None]

    def clip_roughly(self, segment: Segment) -> list[Segment]:
        """As `clip`, but soon done, since it judges by the ends and misses what is between."""
        first, last = map(self.shows, segment)
        if first == last:
            return [segment] if first else []
        start, fogged = segment if first else segment[::-1]
        clear = start
        while dist(clear, fogged) > max(self._hair, 0.01):
            middle = (clear[0] + fogged[0]) / 2, (clear[1] + fogged[1]) / 2
            clear, fogged = (middle, fogged) if self.shows(middle) else (clear, middle)
        if (end := rounded(clear)) == start:
            return []
        return [(start, end) if first else (end, start)]

    def clip(self, segment: Segment) -> list[Segment]:
        """The parts in the clear. They end at the fog's edge, wherever the whole one ends."""
        return self._clip(segment, 0, 0, lambda line: False)

    def clip_wall(self, wall: Segment, barred: Callable[[Segment], bool]) -> list[Segment]:
        """The parts of a wall that are in the clear or run along its edge, as a room's do.

        `barred` says whether another wall lies on a line from this one to the clear beside it.
        """
        (ax, ay), (bx, by) = wall
        if not (length := dist(*wall)):
            return []
        across, down = (ay - by) / length, (bx - ax) / length
        # Far enough to leave every cell that the wall touches.
        reach = self._hair * (abs(across) + abs(down))
        return self._clip(wall, across * reach, down * reach, barred)

    def _clip(
        self, segment: Segment, dx: float, dy: float, barred: Callable[[Segment], bool]
    ) -> list[Segment]:
        if (shown := self._all_around(segment, abs(dx), abs(dy))) is not None:
            return [segment] if shown else []
        parts = []
        stretches = self._stretches(segment, dx, dy)
        for _, group in groupby(stretches, key=lambda stretch: stretch.to_clear is None):
            run = [(start, end, line) for start, end, line in group if line]
            # A wall that starts behind a room's own comes within a cell of the clear, too.
            for end in (0, -1):
                while run and barred(run[end][2]):
                    run.pop(end)
            if run:
                parts.append(part(segment, run[0][0], run[-1][1]))
        return [(start, end) for start, end in parts if start != end]

    @kept
    def _blocks(self) -> bytes:
        """For each block: HIDDEN or SHOWN if all of its cells are, and else something between."""
        # Two steps, since one cell in 256 would be rounded away.
        kinds = [HIDDEN] + [128] * 254 + [SHOWN]
        return self.mask.reduce(4).point(kinds).reduce(_BLOCK // 4).point(kinds).tobytes()

    def _all_around(self, segment: Segment, dx: float, dy: float) -> bool | None:
        """Whether the box round a segment is all clear or all fog. None: neither, or too large."""
        (ax, ay), (bx, by) = segment
        left, top = self._cell((min(ax, bx) - dx, min(ay, by) - dy))
        right, bottom = self._cell((max(ax, bx) + dx, max(ay, by) + dy))
        cells, width = self.cells_shown, self.size[0]
        if bottom - top > 2 * _BLOCK:
            cells, width = self._blocks, ceil(width / _BLOCK)
            left, top, right, bottom = (n // _BLOCK for n in (left, top, right, bottom))
        starts = range(top * width, (bottom + 1) * width, width)
        around = b"".join([cells[s + left : s + right + 1] for s in starts])
        if around[0] in (HIDDEN, SHOWN) and around.count(around[0]) == len(around):
            return around[0] == SHOWN
        return None

    def _pieces(
        self, segment: Segment, start: float, end: float, dx: float, dy: float
    ) -> Iterator[tuple[float, float, bool | None]]:
        """The segment between two shares, halved until each piece is short or all of a kind."""
        ends = along(segment, start), along(segment, end)
        shown = self._all_around(ends, dx, dy)
        if shown is None and dist(*ends) > _SHORT * self._hair:
            yield from self._pieces(segment, start, (start + end) / 2, dx, dy)
            yield from self._pieces(segment, (start + end) / 2, end, dx, dy)
        else:
            yield start, end, shown

    def _stretches(self, segment: Segment, dx: float, dy: float) -> Iterator[_Stretch]:
        """The segment in stretches that are each all of a kind, and end at the edges of cells."""
        shares, (one, other) = {0.0, 1.0}, map(self._place, segment)
        for start, end, shown in self._pieces(segment, 0, 1, abs(dx), abs(dy)):
            if shown is None:
                shares.update(_edges(one[0], other[0], start, end))
                shares.update(_edges(one[1], other[1], start, end))
        for start, end in pairwise(sorted(shares)):
            if end - start > TINY:
                middle = along(segment, (start + end) / 2)
                clear = self._beside(middle, dx, dy)
                yield _Stretch(start, end, (middle, clear) if clear else None)

    def everywhere(self, reveal: bool) -> str:
        return self._painted(Image.new("L", self.size, 255), reveal)

    def rectangle(self, corners: Segment, reveal: bool) -> str:
        # Rounded, or a float's last digit would move an edge by a whole cell.
        axes = zip(*map(self._place, corners), strict=True)
        (left, right), (top, bottom) = (sorted(round(n, 6) for n in axis) for axis in axes)
        inside, rim = Image.new("L", self.size), Image.new("L", self.size)
        inside.paste(255, (ceil(left), ceil(top), floor(right), floor(bottom)))
        rim.paste(255, (floor(left), floor(top), ceil(right), ceil(bottom)))
        return self._painted_up_to(inside, rim, reveal)

    def brush(self, points: Sequence[Point], radius: float, reveal: bool) -> str:
        area = Image.new("L", self.size)
        draw, places = ImageDraw.Draw(area), [self._place(point) for point in points]
        reach = radius * self.layout.square / self.cell
        draw.line(places, 255, round(2 * reach))
        for place in places:
            draw.circle(place, reach, 255)
        return self._painted(area, reveal)

    def cells(self, points: Sequence[Point], reveal: bool) -> str:
        """Paint each of the grid's cells that a line through the points passes over."""
        grid, area = self.layout.cells, Image.new("L", self.size)
        passed = {grid.cell_at(points[0])}
        for segment in pairwise(points):
            steps = min(ceil(3 * dist(*segment)), 60) or 1
            passed |= {grid.cell_at(along(segment, (n + 1) / steps)) for n in range(steps)}
        draw = ImageDraw.Draw(area)
        for cell in passed:
            corners = map(self._place, grid.outline(cell))
            draw.polygon([(round(x - 0.5), round(y - 0.5)) for x, y in corners], 255)
        return self._painted(area, reveal)

    def room(self, point: Point, walls: Iterable[Wall], reveal: bool) -> str:
        """Paint as far as the walls, windows and doors around the point, open or not."""
        plan = _plan(self.layout, tuple(wall.ends for wall in walls if wall.kind != "object"))
        # Map makers leave hairline gaps.
        slack = min(3, round(0.05 * self.layout.square / self.cell))
        inside = masks.enclosed(plan, self._cell(point), slack)
        if inside.getbbox() is None:
            raise Refusal("That is on a wall. Tap inside the room.")
        if inside.getbbox() == (0, 0, *self.size):
            raise Refusal("No walls close that area in. Draw them, or use the brush or rectangle.")
        return self._painted_up_to(inside, ImageChops.darker(masks.grown(inside, 2), plan), reveal)

    def _painted_up_to(self, inside: Image.Image, rim: Image.Image, reveal: bool) -> str:
        """Paint a shape. A cell of its rim is partly outside, and shows only if both sides do."""
        if reveal:
            rim = ImageChops.darker(rim, masks.seams(ImageChops.lighter(self.mask, inside)))
        return self._painted(ImageChops.lighter(inside, rim), reveal)

    def _painted(self, area: Image.Image, reveal: bool) -> str:
        mask = self.mask.copy()
        mask.paste(SHOWN if reveal else HIDDEN, mask=area)
        if mask.getextrema()[0] == SHOWN:
            return ""
        # With the clear part transparent, browsers draw this very file over the map.
        output = BytesIO()
        mask.convert("1", dither=Image.Dither.NONE).save(output, "PNG", transparency=1)
        return b64encode(output.getvalue()).decode()


_fog = memoized(4)(Fog)


@memoized(1)
def _plan(layout: Layout, sides: tuple[Segment, ...]) -> Image.Image:
    """The cells that walls touch."""
    fog = Fog(layout, "")
    return masks.touched(((fog._place(a), fog._place(b)) for a, b in joined(sides)), fog.size)


def fog_of(board: Board) -> Fog:
    return _fog(board.layout, board.fog)
