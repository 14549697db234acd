"""Shapes in bitmaps of the fog's size, in which a cell is 0 or 255. Places are in cells."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from rules.board.geometry import Segment
from rules.pillow import Image, ImageChops, ImageFilter

_GRAZE = 1e-6  # a line along a cell's edge touches the cells on both sides
_AT_ONCE = 250  # lines


def grown(area: Image.Image, cells: int) -> Image.Image:
    return area.filter(ImageFilter.BoxBlur(cells)).point([0] + [255] * 255)


def without(area: Image.Image, other: Image.Image) -> Image.Image:
    return ImageChops.subtract(area, other)


def seams(area: Image.Image) -> Image.Image:
    """The area and its gaps of one or two cells."""
    return ImageChops.invert(grown(ImageChops.invert(grown(area, 1)), 1))


def touched(lines: Iterable[Segment], size: tuple[int, int]) -> Image.Image:
    """Every cell that a line touches. Pillow's own lines leave some out, and stray into others."""
    import numpy as np  # it takes 16 MB

    def spans(one: Any, other: Any, most: int) -> tuple[Any, Any]:
        """The cells that stretches of one axis touch. Off the bitmap, that is the nearest."""
        first = np.floor(np.minimum(one, other) - _GRAZE).clip(0, most - 1)
        return first.astype(int), np.ceil(np.maximum(one, other) + _GRAZE).clip(1, most).astype(int)

    width, height = size
    every = np.array(list(lines), float).reshape(-1, 4)
    steps = np.zeros(height * (width + 1), int)  # 1 where a run of cells starts, and -1 after it
    for start in range(0, len(every), _AT_ONCE):
        some = every[start : start + _AT_ONCE]
        top, end = spans(some[:, 1], some[:, 3], height)
        # An item for each row that each line passes.
        ax, ay, bx, by = some.repeat(end - top, axis=0).T
        y = np.arange(len(ax)) - ((end - top).cumsum() - end).repeat(end - top)
        rise = np.where(ay == by, 1, by - ay)
        enters = np.where(ay == by, 0, ((y - ay) / rise).clip(0, 1))
        leaves = np.where(ay == by, 1, ((y + 1 - ay) / rise).clip(0, 1))
        first, after = spans(ax + (bx - ax) * enters, ax + (bx - ax) * leaves, width)
        steps += np.bincount(y * (width + 1) + first, minlength=len(steps))
        steps -= np.bincount(y * (width + 1) + after, minlength=len(steps))
    cells = steps.reshape(height, -1).cumsum(axis=1)[:, :width] > 0
    return Image.frombytes("L", size, (cells * np.uint8(255)).tobytes())


def flooded(plan: Image.Image, start: tuple[int, int]) -> Image.Image:
    """The empty cells joined to the start. Pillow's own fill goes cell by cell, far too slowly."""
    cells, width = bytearray(plan.tobytes()), plan.width
    found = bytearray(len(cells))
    seeds = [start[1] * width + start[0]]
    while seeds:
        if cells[seed := seeds.pop()]:
            continue
        row = seed - seed % width
        first = max(cells.rfind(255, row, seed) + 1, row)
        end = stop if (stop := cells.find(255, seed, row + width)) >= 0 else row + width
        cells[first:end] = found[first:end] = b"\xff" * (end - first)
        for step in (-width, width):
            at = first + step
            while at >= 0 and (at := cells.find(0, at, end + step)) >= 0:
                seeds.append(at)
                at = cells.find(255, at, end + step)
    return Image.frombytes("L", plan.size, bytes(found))


def enclosed(plan: Image.Image, start: tuple[int, int], slack: int) -> Image.Image:
    """The empty cells around the start, up to the plan's lines and gaps of twice `slack` cells."""
    thick = grown(plan, slack)
    area = grown(flooded(thick, start), slack)
    # Then into sharp corners and the gaps themselves, but not into the open beyond them.
    beyond = without(grown(ImageChops.invert(thick), slack), area)
    barred = ImageChops.lighter(plan, beyond)
    for _ in range(2 * slack):
        area = without(grown(area, 1), barred)
    return area
