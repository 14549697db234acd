"""Finding, building and breaking walls.

Commands name a wall by a point on it, since players are never told walls' ids.
"""

from collections.abc import Callable
from dataclasses import replace
from math import dist

from rules.board.board import Board, Wall
from rules.board.geometry import Point, Segment, along, gap, part, share_of
from rules.refusal import Refusal

NEAR = 0.12  # squares


def wall_at(board: Board, point: Point) -> str:
    """The id of the wall or door at the point."""
    gaps = ((gap(wall.ends, point), wall.kind != "door", id) for id, wall in board.walls.items())
    away, _, id = min(gaps, default=(NEAR, False, ""))
    if away >= NEAR:
        raise Refusal("There is no wall or door there.")
    return id


def _cut(board: Board, opening: Segment, new_id: Callable[[], str]) -> None:
    """Take away whatever runs along the opening."""
    changes: dict[str, Wall | None] = {}
    for id, wall in sorted(board.walls.items()):
        shares = [share_of(wall.ends, end) for end in opening]
        start, end = sorted(shares)
        beside = (dist(along(wall.ends, s), p) for s, p in zip(shares, opening, strict=True))
        if start < 1 and end > 0 and max(beside) < NEAR:
            changes[id] = None
            for rest in ((0, start), (end, 1)):
                if (rest[1] - rest[0]) * dist(*wall.ends) > 0.01:
                    changes[new_id()] = replace(wall, ends=part(wall.ends, *rest))
    board.set_walls(changes)


def build(board: Board, wall: Wall, new_id: Callable[[], str]) -> None:
    """It takes the place of what it is drawn over, so a door in a wall opens a way through."""
    if dist(*wall.ends) < NEAR:
        raise Refusal("That is too short. Drag from one end to the other.")
    _cut(board, wall.ends, new_id)
    board.set_walls({new_id(): wall})


def breach(board: Board, point: Point, new_id: Callable[[], str]) -> None:
    """Break the door at the point, or a hole one square wide in the wall there."""
    wall = board.walls[id := wall_at(board, point)]
    if wall.kind == "door":
        board.set_walls({id: None})
    else:
        middle, half = share_of(wall.ends, point), 0.5 / dist(*wall.ends)
        _cut(board, part(wall.ends, middle - half, middle + half), new_id)
