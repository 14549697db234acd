"""What is in view on a map with sight on: all that some eye gets to, if it is lit or near."""

import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping
from itertools import product
from math import dist
from struct import pack
from typing import Any, NamedTuple

import numpy as np

from rules.board.blockers import Blockers, blockers_of
from rules.board.board import MAX_SHINING, Board, Layout, Light, Token
from rules.board.fog import HIDDEN, SHOWN, Fog, made_from
from rules.board.geometry import Point, along
from rules.board.viewshed import Mask, Raster, Viewshed
from rules.kept import kept
from rules.memo import memoized
from rules.same import Same

TOUCH = 1.5  # squares: in the deepest dark, anyone knows what is next to them


class Eye(NamedTuple):
    at: Point
    darksight: float


@memoized(48)
def _from_eye(blockers: Blockers, at: Point) -> Viewshed:
    return Viewshed(blockers.raster, blockers.lines, at)


class Glow:
    """The ground that some lights fall on."""

    def __init__(self, raster: Raster, beams: list[tuple[Light, Viewshed]]) -> None:
        self.beams, self.mask = beams, raster.empty()
        self.flames = frozenset(light.at for light, _ in beams)
        for light, shed in beams:
            shed.paint(self.mask, light.reach)

    def falls_on(self, point: Point) -> bool:
        return any(
            dist(light.at, point) <= light.reach and shed.reaches(point)
            for light, shed in self.beams
        )


@memoized(4)
def _glow(blockers: Blockers, lights: tuple[Light, ...]) -> Glow:
    return Glow(blockers.raster, [(light, blockers.beam_of(light)) for light in lights])


@memoized(3)
def _standing(blockers: Blockers, lights: Same[Mapping[str, Light]]) -> Glow:
    burning = (light for _, light in sorted(lights.value.items()) if light.reach * light.intensity)
    return _glow(blockers, tuple(burning)[:MAX_SHINING])


@memoized(3)
def _borne(blockers: Blockers, lights: tuple[Light, ...]) -> Glow:
    """The party's lights, which shine from where their bearers look."""
    return Glow(blockers.raster, [(light, _from_eye(blockers, light.at)) for light in lights])


class View:
    """What some eyes see together."""

    def __init__(
        self, blockers: Blockers, eyes: tuple[Eye, ...], glows: tuple[Glow, ...], dark: bool
    ) -> None:
        self._blockers, self._glows, self._dark = blockers, glows, dark
        self._eyes = [(eye, _from_eye(blockers, eye.at)) for eye in eyes]
        self._answers: dict[Point, bool] = {}

    def _makes_out(self, eye: Eye, point: Point) -> bool:
        if not self._dark or dist(eye.at, point) <= eye.darksight:
            return True
        return any(glow.falls_on(point) for glow in self._glows)

    def sees(self, point: Point) -> bool:
        if (answer := self._answers.get(point)) is None:
            answer = any(s.reaches(point) and self._makes_out(e, point) for e, s in self._eyes)
            if len(self._answers) < 10_000:
                self._answers[point] = answer
        return answer

    def notices(self, point: Point) -> bool:
        """Whether it sees the near side of a point on a wall."""
        for eye, shed in self._eyes:
            near = along((point, eye.at), 0.1 / max(dist(point, eye.at), 0.1))
            if shed.reaches(near) and self._makes_out(eye, near):
                return True
        return False

    @kept
    def mask(self) -> Mask:
        """The fog's cells that are in view. One that a wall passes through never is."""
        mask = self._blockers.raster.empty()
        for _, shed in self._eyes:
            shed.paint(mask)
        if self._dark:
            mask &= np.logical_or.reduce([glow.mask for glow in self._glows])
            for eye, shed in self._eyes:
                shed.paint(mask, eye.darksight)
        mask &= self._blockers.uncut
        return mask

    @kept
    def picture(self) -> dict[str, Any]:
        """For a browser: a PNG that is opaque where the mask is set, and its first cell."""
        rows, columns = (np.flatnonzero(self.mask.any(axis=axis)) for axis in (1, 0))
        if not len(rows):
            return {"png": "", "at": (0, 0)}
        part = self.mask[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        return {"png": _png(part, transparent=0), "at": (int(columns[0]), int(rows[0]))}

    @property
    def all_lights(self) -> list[Light]:
        return [light for glow in self._glows for light, _ in glow.beams]

    @kept
    def lights(self) -> list[Light]:
        """Those whose flames are in view. Of any other, only the ground that it lights shows."""
        pairs = product((shed for _, shed in self._eyes), self._glows)
        seen = set[Point]().union(*(shed.reached_of(glow.flames) for shed, glow in pairs))
        return [light for light in self.all_lights if light.at in seen]


_view = memoized(24)(View)


@memoized(48)
def _eyes_of(layout: Layout, token: Token) -> list[Eye]:
    """A large token looks from its outermost cells."""
    middles = layout.cells.middles(token.at, token.size)
    if len(middles) > 4:
        ways = (1, 1), (1, -1), (-1, 1), (-1, -1)
        middles = [max(middles, key=lambda at: at[0] * x + at[1] * y) for x, y in ways]
    return [Eye(at, max(token.darksight, TOUCH)) for at in middles]


def view_of(board: Board, tokens: Iterable[str]) -> View:
    blockers = blockers_of(board.layout, Same(board.walls))
    looking = (board.tokens[id] for id in tokens if id in board.tokens)
    eyes, grid = [eye for token in looking for eye in _eyes_of(board.layout, token)], board.grid
    ours: list[Light] = []
    theirs: list[Light] = []
    for id, (reach, colour) in sorted(board.seen.carried.items()):
        if token := board.tokens.get(id):
            light = Light(grid.middle(token.at, token.size), reach, colour)
            (ours if id in board.seen.eyes else theirs).append(light)
    standing = _standing(blockers, Same(board.lights))
    glows = standing, _borne(blockers, tuple(ours)), _glow(blockers, tuple(theirs))
    return _view(blockers, tuple(eyes), glows, board.vision.light == "dark")


def _png(mask: Mask, transparent: int) -> str:
    """In base64, at one bit to a cell. Pillow takes four times as long, and a step makes two."""
    height, width = mask.shape
    rows = np.zeros((height, 1 + (width + 7) // 8), np.uint8)  # each starts with its filter: none
    rows[:, 1:] = np.packbits(mask, axis=1)
    chunks = (
        b"IHDR" + pack(">II5B", width, height, 1, 0, 0, 0, 0),
        b"tRNS" + pack(">H", transparent),
        b"IDAT" + zlib.compress(rows.tobytes(), 2),
        b"IEND",
    )
    body = b"".join(pack(">I", len(one) - 4) + one + pack(">I", zlib.crc32(one)) for one in chunks)
    return b64encode(b"\x89PNG\r\n\x1a\n" + body).decode()


def uncovered(fog: Fog, views: Iterable[View]) -> str | None:
    """The text of the fog with all that these see taken out of it, if they see anything new."""
    after = np.frombuffer(fog.cells_shown, np.uint8).reshape(fog.size[::-1]) > 0
    for view in views:
        after |= view.mask
    if (cells := (after.view(np.uint8) * np.uint8(SHOWN)).tobytes()) == fog.cells_shown:
        return None
    if HIDDEN not in cells:
        return ""
    made_from(text := _png(after, transparent=1), cells)
    return text
