"""What a table needs to know of a game's adventure. The story itself is the game's business."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rules.board.board import Token
from rules.board.geometry import Point, Segment


@dataclass(frozen=True)
class Plan:
    """A map. Its places are in squares."""

    name: str
    picture: Path
    columns: int
    walls: tuple[tuple[Point, ...], ...] = ()  # each is a line through its points
    doors: tuple[Segment, ...] = ()
    locked_doors: tuple[Segment, ...] = ()
    fogged: tuple[Segment, ...] = ()  # rectangles, by their corners


@dataclass(frozen=True)
class Paper:
    """A handout."""

    title: str
    text: str  # Markdown


@dataclass(frozen=True)
class Adventure:
    name: str
    pitch: str
    maps: Mapping[str, Plan]
    handouts: Mapping[str, Paper]


@dataclass(frozen=True)
class Staging:
    """What the table shows for one part of an adventure. Maps and handouts go by their ids."""

    map: str = ""  # with none, players are shown none
    entrance: Point = (0, 0)  # where those of the party who are not on that map come in
    tokens: tuple[Token, ...] = ()
    opens: Segment | None = None  # a rectangle in which the fog lifts and the doors open
    handout: str = ""
