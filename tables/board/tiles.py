"""A map's tiles, with the fog painted in. A tile's version says only how much of it is shown."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import product

from django.core.files.storage import default_storage

from rules.board.board import TILE, Layout
from rules.board.fog import HIDDEN, SHOWN, Fog
from rules.memo import memoized
from rules.pillow import Image, ImageChops
from tables.board.image_worker import FOG_COLOUR, QUALITY, tile_name

WHOLE = "all"
BLOCK = 32  # pixels along the side of the least part of a tile that is sent
_ACROSS = TILE // BLOCK


def _cells(fog: Fog, level: int, x: int, y: int) -> Image.Image:
    (width, height), side = fog.size, TILE << level
    left, top = x * side // fog.cell, y * side // fog.cell
    span = side // fog.cell
    return fog.mask.crop((left, top, min(left + span, width), min(top + span, height)))


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=6).hexdigest()


def _finest(fog: Fog, x: int, y: int) -> str:
    """The version of a tile at the first level, which is empty if nothing of it is shown."""
    (width, height), span = fog.size, TILE // fog.cell
    left, right = x * span, min((x + 1) * span, width)
    starts = range(y * span * width, min((y + 1) * span, height) * width, width)
    cells = b"".join([fog.cells_shown[start + left : start + right] for start in starts])
    if SHOWN not in cells:
        return ""
    return _digest(cells) if HIDDEN in cells else WHOLE


def _coarser(layout: Layout, found: dict[str, str], level: int, x: int, y: int) -> str:
    """The version of any other, from those of the tiles that it was halved from."""
    side = TILE << (level - 1)
    parts = [
        found.get(f"{level - 1}/{column}/{row}", "")
        for column, row in product((2 * x, 2 * x + 1), (2 * y, 2 * y + 1))
        if column * side < layout.width and row * side < layout.height
    ]
    if set(parts) in ({""}, {WHOLE}):
        return parts[0]
    return _digest(" ".join(parts).encode())


def _between(old: bytes, new: Fog) -> Iterator[tuple[int, int]]:
    """The first level's tiles in which the fog's cells have changed."""
    (width, _), span = new.size, TILE // new.cell
    for y, start in enumerate(range(0, len(new.cells_shown), span * width)):
        was, now = (cells[start : start + span * width] for cells in (old, new.cells_shown))
        if was == now:
            continue
        changed = 0 if was else 256**width - 1  # a byte for each column of cells
        for at in range(0, len(was), width):
            if (before := was[at : at + width]) != (after := now[at : at + width]):
                changed |= int.from_bytes(before) ^ int.from_bytes(after)
        columns = changed.to_bytes(width)
        yield from ((at // span, y) for at in range(0, width, span) if any(columns[at : at + span]))


@memoized(4)
def _latest(layout: Layout) -> list[tuple[bytes, dict[str, str]]]:
    """Holds a map's last cells and versions, since a step changes few of them."""
    return []


@memoized(4)
def versions(fog: Fog) -> dict[str, str]:
    """By "level/x/y", for each tile of which anything is shown."""
    layout, latest = fog.layout, _latest(fog.layout)
    old, known = latest[0] if latest else (b"", {})
    found, due = dict(known), set(_between(old, fog))
    for level in range(layout.levels):
        changed = set()
        for x, y in due:
            new = _coarser(layout, found, level, x, y) if level else _finest(fog, x, y)
            if found.pop(key := f"{level}/{x}/{y}", "") != new:
                changed.add((x // 2, y // 2))
            if new:
                found[key] = new
        due = changed
    latest[:] = [(fog.cells_shown, found)]
    return found


def blocks_of(text: str) -> list[int]:
    """The blocks that a browser asks for: each hex digit stands for four, lowest bit first."""
    if not re.fullmatch(f"[0-9a-f]{{{_ACROSS**2 // 4}}}", text):
        return []
    return [n for n in range(_ACROSS**2) if int(text[n // 4], 16) >> n % 4 & 1]


def _packed(tile: Image.Image, blocks: Sequence[int]) -> Image.Image:
    """Those blocks side by side."""
    strip = Image.new("RGB", (BLOCK * len(blocks), BLOCK), FOG_COLOUR)
    for place, block in enumerate(blocks):
        left, top = block % _ACROSS * BLOCK, block // _ACROSS * BLOCK
        strip.paste(tile.crop((left, top, left + BLOCK, top + BLOCK)), (place * BLOCK, 0))
    return strip


def jpeg(folder: str, fog: Fog, level: int, x: int, y: int, blocks: Sequence[int] = ()) -> bytes:
    """A tile, or just some blocks of it for a browser that has the rest."""
    name = tile_name(fog.layout, level, x, y)
    with default_storage.open(f"{folder}/{name}") as file:
        stored: bytes = file.read()
    cells = _cells(fog, level, x, y)
    if name.endswith(".jpg") and HIDDEN not in cells.tobytes() and not blocks:
        return stored
    tile, scale = Image.open(BytesIO(stored)), fog.cell >> level
    shown = cells.resize((cells.width * scale, cells.height * scale), Image.Resampling.NEAREST)
    tile.paste(FOG_COLOUR, mask=ImageChops.invert(shown).crop((0, 0, *tile.size)))
    output = BytesIO()
    if blocks:
        # Subsampled, a block's colours would run into the next one's.
        _packed(tile, blocks).save(output, "JPEG", quality=QUALITY, subsampling=0, optimize=True)
    else:
        tile.save(output, "JPEG", quality=QUALITY)
    return output.getvalue()
