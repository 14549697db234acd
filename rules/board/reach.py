"""Distance, line of sight and movement. Walls and shut doors block both, windows only movement."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import product

from rules.board.blocks import blocks_of
from rules.board.board import Board, Token, Wall
from rules.board.geometry import TINY, Point, Square, along, rounded
from rules.board.grid import SIDES as SIDES
from rules.board.grid import SQUARES, Grid
from rules.board.grid import STEPS as STEPS
from rules.board.sight import Sight


def _crossings(board: Board, start: Square, end: Square) -> Iterator[tuple[float, Wall]]:
    """The walls that a line between two cells meets, and how far along it does."""
    crossed = blocks_of(board.walls).crossed_by((Grid.middle(start), Grid.middle(end)))
    # Whoever is put right on a wall can step off it.
    walls = ((share, board.walls[id]) for share, id in crossed if share > TINY)
    return ((share, wall) for share, wall in walls if not wall.open)


def _squares(place: Token | Square) -> list[Square]:
    return place.squares if isinstance(place, Token) else [place]


def distance(one: Token | Square, other: Token | Square) -> int:
    """The steps between their nearest squares, whatever is in the way. Neighbours are 1 apart."""
    return min(SQUARES.distance(*pair) for pair in product(_squares(one), _squares(other)))


def _joined_by_a_line(
    board: Board, one: Token | Square, other: Token | Square, through: Collection[str]
) -> bool:
    return any(
        all(share > 1 - TINY or wall.kind in through for share, wall in _crossings(board, *ends))
        for ends in product(_squares(one), _squares(other))
    )


def in_sight(board: Board, one: Token | Square, other: Token | Square) -> bool:
    """Whether a clear line joins the middles of any squares of theirs. Tokens don't block it."""
    return _joined_by_a_line(board, one, other, through=["window"])


def unbarred(board: Board, one: Token | Square, other: Token | Square) -> bool:
    """Whether they are in sight with no window between them either."""
    return _joined_by_a_line(board, one, other, through=[])


def reachable(
    board: Board,
    token: Token,
    steps: int,
    others: Collection[Token] | None = None,
    through_fog: bool = True,
) -> dict[Square, int]:
    """Where the token's corner can get to, and in how many steps, with its own square at 0.

    It passes no wall's corner and none of `others`: by default, every token but the markers.
    """
    if others is None:
        others = [other for other in board.tokens.values() if not other.marker]
    grid, sight = board.grid, Sight(board, sees_all=through_fog)

    def under(one: Token) -> list[Square]:
        return grid.cells_under(one.at, one.size)

    taken = {square for other in others if other.id != token.id for square in under(other)}

    def clear(start: Square, end: Square) -> bool:
        return not any(_crossings(board, start, end))

    def fits(moved: Token) -> bool:
        squares = under(moved)
        return sight.shows_place(moved) and all(
            grid.holds(square)
            and square not in taken
            and all(clear(square, s) for s in grid.neighbours(square, grid.sides) if s in squares)
            for square in squares
        )

    start = grid.cell_of(token.at, token.size)
    found, edge = {start: 0}, [(start, under(token))]
    for taken_so_far in range(1, steps + 1):
        last, edge = edge, []
        for (corner, squares), step in product(last, grid.steps):
            there = grid.neighbour(corner, step)
            if there in found or not all(clear(s, grid.neighbour(s, step)) for s in squares):
                continue
            if fits(moved := replace(token, at=grid.place_of(there, token.size))):
                found[there] = taken_so_far
                edge.append((grid.cell_of(moved.at, moved.size), under(moved)))
    return found


def walls_beside(board: Board, token: Token) -> dict[Point, Wall]:
    """The walls, windows and shut doors that bar a straight step, by the point where they do."""
    grid = board.grid
    return {
        rounded(along((grid.middle(square), grid.middle(beside)), share)): wall
        for square in token.squares
        for beside in grid.neighbours(square, SIDES)
        for share, wall in _crossings(board, square, beside)
    }


def free_squares(board: Board, near: Point, count: int, through_fog: bool = True) -> list[Square]:
    """Where to put new tokens: as close as can be, and in the same room if they fit there."""
    probe = Token("", board.grid.settled(near))
    taken = {s for t in board.tokens.values() for s in board.grid.cells_under(t.at, t.size)}
    free: list[Square] = []
    for steps in (2, 6, 20):
        around = reachable(board, probe, steps, (), through_fog)
        free = [square for square in around if square not in taken]
        if len(free) >= count:
            break
    return (free + [board.grid.cell_of(probe.at)] * count)[:count]


def square_by(board: Board, party: Iterable[str]) -> Square | None:
    """Where one more joins the party. With none of them on a fogged map, only the GM knows."""
    places = [board.tokens[id].at for id in party if id in board.tokens]
    if not places and not Sight(board).unfogged:
        return None
    return free_squares(board, places[0] if places else board.grid.centre, 1, through_fog=False)[0]
