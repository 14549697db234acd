"""Points and straight lines."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from math import dist

Point = tuple[float, float]
Square = tuple[int, int]
Segment = tuple[Point, Point]
Box = tuple[float, float, float, float]  # left, top, right and bottom

TINY = 1e-9


def rounded(point: Point) -> Point:
    # Adding zero turns −0.0, which would be written differently, into 0.0.
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0


def along(segment: Segment, share: float) -> Point:
    (ax, ay), (bx, by) = segment
    return ax + (bx - ax) * share, ay + (by - ay) * share


def part(segment: Segment, start: float, end: float) -> Segment:
    return rounded(along(segment, start)), rounded(along(segment, end))


def share_of(segment: Segment, point: Point) -> float:
    """How far along the segment's endless line the point lies: 0 at its start, 1 at its end."""
    (ax, ay), (bx, by) = segment
    dx, dy = bx - ax, by - ay
    return ((point[0] - ax) * dx + (point[1] - ay) * dy) / (dx * dx + dy * dy or 1)


def nearest(segment: Segment, point: Point) -> Point:
    return along(segment, min(1, max(0, share_of(segment, point))))


def gap(segment: Segment, point: Point) -> float:
    return dist(nearest(segment, point), point)


def crossing(path: Segment, wall: Segment) -> float | None:
    """How far along the path it meets the wall. Touching counts; running alongside does not."""
    (ax, ay), (bx, by) = path
    (cx, cy), (dx, dy) = wall
    slant = (bx - ax) * (dy - cy) - (by - ay) * (dx - cx)
    if abs(slant) < TINY:
        return None
    on_path = ((cx - ax) * (dy - cy) - (cy - ay) * (dx - cx)) / slant
    on_wall = ((cx - ax) * (by - ay) - (cy - ay) * (bx - ax)) / slant
    return on_path if -TINY <= on_path <= 1 + TINY and -TINY <= on_wall <= 1 + TINY else None


def box_of(points: Sequence[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def overlap(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def shares_in(segment: Segment, box: Box) -> tuple[float, float] | None:
    """How far along the segment it enters and leaves the box, if it touches it."""
    (ax, ay), (bx, by) = segment
    start, end = 0.0, 1.0
    for first, way, least, most in ((ax, bx - ax, box[0], box[2]), (ay, by - ay, box[1], box[3])):
        if way:
            enters, leaves = (least - first) / way, (most - first) / way
            if way < 0:
                enters, leaves = leaves, enters
            start, end = max(start, enters), min(end, leaves)
        elif not least <= first <= most:
            return None
    return (start, end) if start <= end else None


def cropped(segment: Segment, corner: Point) -> Segment | None:
    """What lies in the rectangle from the origin to the corner."""
    if (shares := shares_in(segment, (0, 0, *corner))) is None:
        return None
    start, end = shares
    inside = part(segment, start, end)
    return inside if inside[0] != inside[1] else None


def _first_x(segment: Segment) -> float:
    return segment[0][0]


def joined(segments: Iterable[Segment]) -> list[Segment]:
    """Straight runs as one piece each, however they were cut up or drawn twice."""
    level: dict[tuple[int, float], list[Segment]] = {}  # by the axis that is fixed, and its value
    slanted: dict[Point, list[Point]] = {}  # the starts of those that so far end at a point
    distinct = {(min(ends), max(ends)) for ends in segments}
    # In two steps, since no other thread runs during a sort, and one by floats is quick.
    columns = groupby(sorted(distinct, key=_first_x), _first_x)
    for start, end in (ends for _, column in columns for ends in sorted(column)):
        if start[0] == end[0] or start[1] == end[1]:
            axis = 0 if start[0] == end[0] else 1
            line = level.setdefault((axis, start[axis]), [])
            if line and start <= line[-1][1]:
                line[-1] = line[-1][0], max(line[-1][1], end)
            else:
                line.append((start, end))
        else:
            before = slanted.get(start, [])
            first = next((p for p in before if gap((p, end), start) < 0.003), start)
            if first != start:
                before.remove(first)
            slanted.setdefault(end, []).append(first)
    runs = [run for line in level.values() for run in line]
    return runs + [(start, end) for end, starts in slanted.items() for start in starts]
