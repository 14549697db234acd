"""What can be seen from a point, by an angular depth buffer. Only a map with sight on imports it.

A bin holds the least distance to any wall within its angle. So nothing is ever seen through a
joint between two walls, and a wall that others hide changes no bin.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import atan2, ceil, floor, hypot, inf, pi, tau

import numpy as np
from numpy.typing import NDArray

from rules.board.fog import Fog
from rules.board.geometry import TINY, Point, Segment
from rules.kept import kept

Lines = NDArray[np.float64]  # four rows: the x and y of the starts, and of the ends
Mask = NDArray[np.bool_]
Window = tuple[slice, slice]

SEAL = 0.02  # squares added to each end of a wall, since map makers leave hairline gaps
BINS = 2048
_STEP = tau / BINS
_TURN = 3 * pi + 0.37 * _STEP  # added to angles: they are then positive, and none on a bin's edge
_BEYOND = 1024  # cells off the picture, past which a line is not followed
_SECTOR = 32  # bins, for the coarse pass
_ANGLES = (np.arange(BINS) + 0.5) * _STEP - _TURN
_COS, _SIN = np.cos(_ANGLES), np.sin(_ANGLES)


@dataclass(frozen=True)
class Raster:
    """The fog's cells, as they lie among the squares."""

    corner: Point
    side: float
    size: tuple[int, int]

    @classmethod
    def of(cls, fog: Fog) -> "Raster":
        return cls(fog.layout.point((0, 0)), fog.cell / fog.layout.square, fog.size)

    def empty(self) -> Mask:
        return np.zeros(self.size[::-1], bool)

    def window(self, low: Point, high: Point) -> Window:
        """The rows and columns that hold a box."""
        columns, rows = (
            slice(
                min(max(floor((first - start) / self.side), 0), most),
                min(max(ceil((last - start) / self.side), 0), most),
            )
            for first, last, start, most in zip(low, high, self.corner, self.size, strict=True)
        )
        return rows, columns

    def offsets(self, window: Window, origin: Point) -> list[NDArray[np.float32]]:
        """From the origin to the middles of a window's cells: a row of x and a column of y."""
        x, y = (
            ((np.arange(span.start, span.stop) + 0.5) * self.side + (start - at)).astype(np.float32)
            for span, start, at in zip(window[::-1], self.corner, origin, strict=True)
        )
        return [x[None, :], y[:, None]]

    def rim(self) -> list[Segment]:
        """Four lines a square outside the picture, which end every ray."""
        left, top = (n - 1 for n in self.corner)
        right, bottom = (n + k * self.side + 1 for n, k in zip(self.corner, self.size, strict=True))
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return [(corners[n - 1], corners[n]) for n in range(4)]


def lines_of(segments: Iterable[Segment]) -> Lines:
    lines = np.array([(*a, *b) for a, b in segments if a != b], float).reshape(-1, 4).T
    return np.ascontiguousarray(lines)


def sealed(lines: Lines) -> Lines:
    way = lines[2:] - lines[:2]
    way *= SEAL / np.hypot(*way)
    return np.vstack([lines[:2] - way, lines[2:] + way])


def gaps(lines: Lines, origin: Point) -> NDArray[np.float64]:
    """The distance from the origin to each line."""
    x, y = lines[0] - origin[0], lines[1] - origin[1]
    dx, dy = lines[2] - lines[0], lines[3] - lines[1]
    share = np.clip(-(x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
    return np.asarray(np.sqrt((x + share * dx) ** 2 + (y + share * dy) ** 2))


def _counted(first: NDArray[np.intp], counts: NDArray[np.intp]) -> NDArray[np.intp]:
    """Runs of whole numbers, one after another: so many from each first."""
    shifts: NDArray[np.intp] = np.repeat(first - (np.cumsum(counts) - counts), counts)
    return np.arange(len(shifts)) + shifts


def stretches(raster: Raster, lines: Lines) -> tuple[NDArray[np.intp], Lines]:
    """Lines cut at the cells' edges: each stretch's line, and its middle's x and y in cells."""
    placed = (lines - np.array([*raster.corner, *raster.corner])[:, None]) / raster.side
    start, way, each = placed[:2], placed[2:] - placed[:2], np.arange(lines.shape[1])
    owners, shares = [each, each], [np.zeros(len(each)), np.ones(len(each))]
    for axis in (0, 1):
        ends = np.clip(np.sort(placed[axis::2], axis=0), -_BEYOND, 2 * _BEYOND)
        first = np.floor(ends[0]).astype(np.intp) + 1
        counts = np.maximum(np.ceil(ends[1]).astype(np.intp) - first, 0)
        owners.append(of := np.repeat(each, counts))
        shares.append((_counted(first, counts) - start[axis, of]) / way[axis, of])
    of, share = np.concatenate(owners), np.concatenate(shares)
    order = np.argsort(2 * of + share, kind="stable")
    of, share = of[order], share[order]
    real = (of[1:] == of[:-1]) & (share[1:] - share[:-1] > TINY)
    of, middle = of[1:][real], (share[1:] + share[:-1])[real] / 2
    return of, start[:, of] + way[:, of] * middle


def cuts(raster: Raster, lines: Lines) -> NDArray[np.int16]:
    """How many lines pass through each cell. One along a cell's edge doesn't."""
    found = stretches(raster, lines)[1]
    inside = (np.abs(found - np.round(found)) > 1e-6) & (found > 0)
    x, y = found[:, (inside & (found < np.array(raster.size)[:, None])).all(axis=0)].astype(np.intp)
    width, height = raster.size
    counts = np.bincount(y * width + x, minlength=width * height)
    return counts.astype(np.int16).reshape(height, width)


def _bins(lines: Lines) -> tuple[Lines, NDArray[np.intp], NDArray[np.intp]]:
    """For lines around (0, 0): their first angle, sweep and signed area; their first, last bin."""
    ax, ay, bx, by = lines
    area = ax * by - ay * bx
    start = np.where(area > 0, np.arctan2(ay, ax), np.arctan2(by, bx)) + _TURN
    sweep = np.arctan2(np.abs(area), ax * bx + ay * by)
    first, last = (start / _STEP).astype(np.intp), ((start + sweep) / _STEP).astype(np.intp)
    return np.vstack([start, sweep, area]), first, last


def _draw(depths: NDArray[np.float64], lines: Lines) -> None:
    (start, sweep, area), first, last = _bins(lines)
    dx, dy = (lines[2:] - lines[:2]) * np.sign(area)
    height = np.abs(area) / np.maximum(np.hypot(dx, dy), TINY)
    # A wall that is seen edge on hides nothing, and whoever stands on one sees both its sides.
    counts = np.where(height > TINY, last - first + 1, 0)
    foot = start + (np.arctan2(-dx, dy) + _TURN - start + pi) % tau - pi
    bins = _counted(first, counts)
    edge = bins * _STEP
    start, end, foot, height = np.repeat([start, start + sweep, foot, height], counts, axis=1)
    nearest = np.minimum(np.maximum(foot, np.maximum(edge, start)), np.minimum(edge + _STEP, end))
    np.minimum.at(depths, bins & (BINS - 1), height / np.maximum(np.cos(nearest - foot), 1e-15))


def _depths(lines: Lines, origin: Point, reach: float) -> NDArray[np.float64]:
    """Draw the nearest walls, drop those that they hide, and go on with the rest."""
    depths, away, batch = np.full(BINS, float(reach)), gaps(lines, origin), 384
    left, shift = np.flatnonzero(away < reach), np.array([*origin, *origin])[:, None]
    while len(left) > batch:
        order = left[np.argpartition(away[left], batch)]
        _draw(depths, lines[:, order[:batch]] - shift)
        sectors = depths.reshape(-1, _SECTOR).max(axis=1)
        left = order[batch:][away[order[batch:]] < sectors.max()]
        first, last = (bins // _SECTOR for bins in _bins(lines[:, left] - shift)[1:])
        deepest = np.maximum(sectors[first % len(sectors)], sectors[last % len(sectors)])
        left, batch = left[(last - first > 1) | (away[left] < deepest)], 512
    if len(left):
        _draw(depths, lines[:, left] - shift)
    return depths


class Viewshed:
    """All that a straight line from one point gets to, within a reach."""

    def __init__(self, raster: Raster, lines: Lines, origin: Point, reach: float = inf) -> None:
        self.raster, self.lines, self.origin, self.reach = raster, lines, origin, reach
        self._depths = np.minimum(_depths(lines, origin, reach), 1e4)
        self._answers: dict[Point, bool] = {}
        self._last_reached: tuple[frozenset[Point], list[Point]] = frozenset(), []
        self._nearer: dict[float, tuple[Window, Mask]] = {}

    @kept
    def _cells(self) -> tuple[Window, Mask]:
        (ox, oy), depths = self.origin, self._depths
        x, y, slack = depths * _COS, depths * _SIN, depths.max() * _STEP
        low = ox + x.min() - slack, oy + y.min() - slack
        window = self.raster.window(low, (ox + x.max() + slack, oy + y.max() + slack))
        dx, dy = self.raster.offsets(window, self.origin)
        bins = ((np.arctan2(dy, dx) + np.float32(_TURN)) * np.float32(1 / _STEP)).astype(np.intp)
        limits = (depths * depths * (1 - 1e-5)).astype(np.float32)
        return window, dx * dx + dy * dy < limits[bins & (BINS - 1)]

    def paint(self, mask: Mask, within: float = inf) -> None:
        """Set the cells whose middles it gets to."""
        window, cells = self._cells if within >= self.reach else self._near(within)
        mask[window] |= cells

    def _near(self, within: float) -> tuple[Window, Mask]:
        if within not in self._nearer:
            (x, y), (whole, cells) = self.origin, self._cells
            wanted = self.raster.window((x - within, y - within), (x + within, y + within))
            rows, columns = (
                slice(start := max(one.start, other.start), max(start, min(one.stop, other.stop)))
                for one, other in zip(whole, wanted, strict=True)
            )
            top, left = whole[0].start, whole[1].start
            part = cells[
                rows.start - top : rows.stop - top, columns.start - left : columns.stop - left
            ]
            dx, dy = self.raster.offsets((rows, columns), self.origin)
            self._nearer[within] = (rows, columns), part & (dx * dx + dy * dy <= within * within)
        return self._nearer[within]

    def reaches(self, point: Point) -> bool:
        """Exactly, where the bins leave a doubt. A line that grazes a wall's end is stopped."""
        if (answer := self._answers.get(point)) is None:
            if len(self._answers) > 10_000:
                self._answers.clear()
            answer = self._answers[point] = self._reaches(point)
        return answer

    def reached_of(self, points: frozenset[Point]) -> list[Point]:
        """Those that it `reaches`. It keeps the answer for the largest set: the map's lights."""
        asked, reached = self._last_reached
        if points is not asked:
            reached = [point for point in points if self.reaches(point)]
            if len(points) >= len(asked):
                self._last_reached = points, reached
        return reached

    def _reaches(self, point: Point) -> bool:
        dx, dy = point[0] - self.origin[0], point[1] - self.origin[1]
        away, at = hypot(dx, dy), int((atan2(dy, dx) + _TURN) / _STEP)
        depth = self._depths.item
        if away < depth(at % BINS):
            return True
        if away > self.reach or away > 0.1 + 1.1 * max(depth((at + n) % BINS) for n in (-2, 0, 2)):
            return False
        x, y = self.lines[0] - self.origin[0], self.lines[1] - self.origin[1]
        across, down = self.lines[2:] - self.lines[:2]
        slant = dx * down - dy * across
        slant[np.abs(slant) < TINY] = np.nan
        on_ray, on_wall = (x * down - y * across) / slant, (x * dy - y * dx) / slant
        between = (on_ray > TINY) & (on_ray < 1 - TINY)
        return not (between & (on_wall >= 0) & (on_wall <= 1)).any()
