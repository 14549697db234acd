"""Universal VTT files (.dd2vtt, .uvtt, .df2vtt): JSON in squares, with the picture inside."""

import json
from base64 import b64decode
from dataclasses import replace
from itertools import pairwise
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from rules.board.board import MAX_SQUARES, Board, Layout, Wall
from rules.board.geometry import Point, cropped
from rules.refusal import Refusal

Number = Annotated[float, Field(ge=-1e6, le=1e6)]
Side = Annotated[float, Field(ge=1, le=MAX_SQUARES)]


class _Point(BaseModel):
    x: Number = 0
    y: Number = 0


class _Corner(BaseModel):
    x: Number
    y: Number


class _Size(BaseModel):
    x: Side
    y: Side


class _Resolution(BaseModel):
    map_origin: _Point = _Point()
    map_size: _Size


class _Portal(BaseModel):
    bounds: tuple[_Corner, _Corner]
    closed: bool = True


class UniversalMap(BaseModel):
    """Lights are left out: what players see is the GM's to reveal."""

    resolution: _Resolution
    line_of_sight: list[list[_Corner]] | None = None
    objects_line_of_sight: list[list[_Corner]] | None = None
    portals: list[_Portal] | None = None
    image: str = Field(min_length=1)

    @classmethod
    def read(cls, content: bytes) -> "UniversalMap":
        try:
            return cls.model_validate(json.loads(content))
        except ValidationError as error:
            fault = error.errors(include_url=False, include_input=False)[0]
            where = ".".join(map(str, fault["loc"])) or "the file"
            problem = "it is missing" if fault["type"] == "missing" else fault["msg"].lower()
            raise Refusal(f"That Universal VTT file has a fault at {where}: {problem}.") from None
        except (ValueError, RecursionError) as error:
            raise Refusal(f"That Universal VTT file is damaged or cut short ({error}).") from None

    def picture(self) -> bytes:
        try:
            return b64decode(self.image.rpartition(",")[2] + "==")  # bare, or a data: address
        except ValueError:
            raise Refusal("The picture in that Universal VTT file is not base64.") from None

    def board(self, width: int, height: int) -> Board:
        """Over a picture of this size, which may have been scaled since `pixels_per_grid`."""
        origin, size = self.resolution.map_origin, self.resolution.map_size
        square = width / size.x
        if abs(height / square - size.y) > 0.5:
            raise Refusal(
                f"That Universal VTT file says it is {size.x:g} by {size.y:g} squares,"
                f" but its picture is {width} by {height} pixels."
            )

        def placed(corner: _Corner) -> Point:
            return corner.x - origin.x, corner.y - origin.y

        walls = [Wall(e) for line in self.line_of_sight or () for e in pairwise(map(placed, line))]
        for line in self.objects_line_of_sight or ():
            walls += [Wall(ends, "object") for ends in pairwise(map(placed, line))]
        for portal in self.portals or ():
            start, end = map(placed, portal.bounds)
            walls.append(Wall((start, end), "door", open=not portal.closed))
        # A cropped export keeps the walls of the whole map.
        corner = size.x, size.y
        kept = (replace(w, ends=ends) for w in walls if (ends := cropped(w.ends, corner)))
        board = Board(Layout(width, height, square, pictured=True))
        board.set_walls({f"w{n}": wall for n, wall in enumerate(dict.fromkeys(kept))})
        return board
