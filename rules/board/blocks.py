"""Finding the segments that lie near a line, among thousands."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from itertools import product
from math import dist, floor
from typing import Generic, TypeVar

from rules.board.board import Wall
from rules.board.geometry import Box, Segment, along, crossing, shares_in
from rules.board.patched import Recent
from rules.memo import memoized

T = TypeVar("T")
Block = tuple[int, int]

_HAIR, _FAR = 1e-6, 1e6
_CROWDED = 12  # things in a block
_FINER = 16  # parts along the side of a crowded block


def _passed(segment: Segment, side: float, margin: float = _HAIR) -> Iterator[Block]:
    """The blocks that a segment passes through, or within `margin` of."""
    (ax, ay), (bx, by) = sorted(segment)
    first, last = floor((ax - margin) / side), floor((bx + margin) / side)
    slope = (by - ay) / (bx - ax) if bx - ax > _HAIR else None
    for column in range(first, last + 1):
        top, bottom = ay, by
        if slope is not None and first != last:
            top = ay + slope * (max(ax, column * side - margin) - ax)
            bottom = ay + slope * (min(bx, (column + 1) * side + margin) - ax)
        if top > bottom:
            top, bottom = bottom, top
        for row in range(floor((top - margin) / side), floor((bottom + margin) / side) + 1):
            yield column, row


class Blocks(Generic[T]):
    """Things that lie along segments, sorted into blocks so that a line soon finds those near."""

    SIDE = 4

    def __init__(self, things: Iterable[tuple[Segment, T]]) -> None:
        self._blocks: dict[Block, list[tuple[Segment, T]]] = {}
        self._finer: dict[Block, dict[Block, list[tuple[Segment, T]]]] = {}
        for thing in things:
            for block in _passed(thing[0], self.SIDE):
                self._blocks.setdefault(block, []).append(thing)

    def changed(
        self, gone: Iterable[tuple[Segment, T]], new: Iterable[tuple[Segment, T]]
    ) -> "Blocks[T]":
        """A copy, which shares the blocks that are the same."""
        lost, won = Blocks(gone)._blocks, Blocks(new)._blocks
        made = copy(self)
        made._blocks, made._finer = self._blocks.copy(), self._finer.copy()
        for block in lost.keys() | won.keys():
            leaving = set(lost.get(block, ()))
            kept = self._blocks.get(block, [])
            kept = [thing for thing in kept if thing not in leaving] if leaving else kept
            made._blocks[block] = kept + won.get(block, [])
            made._finer.pop(block, None)
        return made

    def near(self, line: Segment, margin: float) -> set[T]:
        """All that lie within `margin` of the line, and some more."""
        blocks = _passed(line, self.SIDE, margin)
        return {thing for block in blocks for _, thing in self._blocks.get(block, ())}

    def within(self, box: Box) -> set[T]:
        """All that pass through the box."""
        left, top, right, bottom = (floor(max(-_FAR, min(edge, _FAR)) / self.SIDE) for edge in box)
        columns, rows = range(left, right + 1), range(top, bottom + 1)
        if len(columns) * len(rows) > len(self._blocks):
            blocks = [block for block in self._blocks if block[0] in columns and block[1] in rows]
        else:
            blocks = list(product(columns, rows))
        found = {thing for block in blocks for thing in self._blocks.get(block, ())}
        return {thing for segment, thing in found if shares_in(segment, box)}

    def crossed_by(self, path: Segment) -> Iterator[tuple[float, T]]:
        """Each thing that the path meets, and how far along it does. One may come twice."""
        for block in _passed(path, self.SIDE) if self._blocks else ():
            things = self._blocks.get(block, [])
            if len(things) > _CROWDED and dist(*path) < 1:
                parts = self._parts_of(block)
                passed = _passed(path, self.SIDE / _FINER)
                things = [thing for part in passed for thing in parts.get(part, ())]
            for segment, thing in things:
                if (share := crossing(path, segment)) is not None:
                    yield share, thing

    def _parts_of(self, block: Block) -> dict[Block, list[tuple[Segment, T]]]:
        if block not in self._finer:
            x, y = (n * self.SIDE for n in block)
            box = x - _HAIR, y - _HAIR, x + self.SIDE + _HAIR, y + self.SIDE + _HAIR
            parts: dict[Block, list[tuple[Segment, T]]] = {}
            for thing in self._blocks[block]:
                if shares := shares_in(thing[0], box):
                    inside = along(thing[0], shares[0]), along(thing[0], shares[1])
                    for part in _passed(inside, self.SIDE / _FINER):
                        parts.setdefault(part, []).append(thing)
            self._finer[block] = parts
        return self._finer[block]


@memoized(1)
def _recent() -> Recent[Wall, Blocks[str]]:
    return Recent()


def blocks_of(walls: Mapping[str, Wall]) -> Blocks[str]:
    """The walls' ids, by where they lie. After a small change, only that is sorted in."""
    recent = _recent()
    if (found := recent.nearest(walls)) is None:
        return recent.keep(walls, Blocks((wall.ends, id) for id, wall in walls.items()))
    old, blocks, ids = found
    if old is walls:
        return blocks
    gone, new = ([(side[id].ends, id) for id in ids if id in side] for side in (old, walls))
    return recent.keep(walls, blocks.changed(gone, new))
