"""Turns an upload into the files that are kept, in a process of its own and without Django.

    python -m tables.board.image_worker scene|handout|backdrop|prop FOLDER [PAGES] < upload

Each map, handout or backdrop gets a numbered folder inside FOLDER. Only a PDF makes more than one.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from io import BytesIO
from itertools import product
from math import sqrt
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from pydantic_core import to_jsonable_python

from birg_site.lib import plain_json, workers
from rules.board.board import BLANK_SQUARE, MAX_SQUARES, TILE, Board, Layout
from rules.pictures.kinds import is_json_object, kind_of
from rules.pictures.pdf import PagesNeeded, Pdf
from rules.pictures.picture import DARK, Picture
from rules.pillow import Image
from rules.refusal import Refusal
from rules.words import count, listed

# Importing it is half of a worker's start, and a plain picture has no use for it.
if TYPE_CHECKING:
    from rules.board.uvtt import Reading

STORED_KINDS = ("PNG", "JPEG", "WebP")
MAX_MEGAPIXELS = 150
MAX_MAP_VALUES = 3_000_000  # in a Universal VTT file: about 250,000 corners
HANDOUT_FILE = "picture.webp"
HANDOUT_MEGAPIXELS = 16
HANDOUT_SHORT_SIDE = 2560
BACKDROP_SIDE = 1920
PROP_SIDE = 1024
FOG_COLOUR = DARK
QUALITY = 85
_WEBP_SIDE, _JPEG_SIDE = 16_383, 65_500  # the most that each format holds
_DOTS_PER_INCH = {"scene": 300, "handout": 200, "backdrop": 200, "prop": 100}  # for a PDF


@dataclass
class Piece:
    """One map or handout of an upload."""

    page: int  # in a PDF of several, and otherwise 0
    board: Board | None


@dataclass
class Cut:
    """What was made of an upload."""

    pieces: list[Piece] = field(default_factory=list)
    read: str = ""  # a sentence on what the file held
    notes: list[str] = field(default_factory=list)  # sentences on what was left out or changed
    aligned: bool = False  # whether it brought its own grid


def tile_name(layout: Layout, level: int, x: int, y: int) -> str:
    # JPEG packs each block of 8×8 pixels by itself, if colour is not subsampled. Where a cell of
    # fog is smaller than a block, only a lossless file keeps what is hidden out of what is shown.
    return f"{level}-{x}-{y}.{'jpg' if layout.levels - 1 - level >= 3 else 'png'}"


def _cut_level(picture: Picture, layout: Layout, level: int, folder: Path) -> None:
    """Save one level's tiles, and halve the picture. Going by tiles spares a second copy of it."""
    width, height = picture.size
    half = Image.new("RGB", ((width + 1) // 2, (height + 1) // 2))
    for left, top in product(range(0, width, TILE), range(0, height, TILE)):
        tile = picture.part((left, top, min(left + TILE, width), min(top + TILE, height)))
        name = tile_name(layout, level, left // TILE, top // TILE)
        tile.save(folder / name, quality=QUALITY, subsampling=0, compress_level=3)
        half.paste(tile.reduce(2), (left // 2, top // 2))
    picture.become(half)


def _save_tiles(picture: Picture, layout: Layout, folder: Path) -> None:
    for level in range(layout.levels):
        _cut_level(picture, layout, level, folder)


def _save_handout(picture: Picture, folder: Path) -> None:
    width, height = picture.size
    scale = min(
        1,
        sqrt(HANDOUT_MEGAPIXELS * 10**6 / (width * height)),
        HANDOUT_SHORT_SIDE / min(width, height),
        _JPEG_SIDE / max(width, height),
    )
    size = max(1, int(width * scale)), max(1, int(height * scale))
    if scale < 1:
        picture.notes.append(f"It is kept at {_pixels(size)}.")
    # A strip too long for WebP is a JPEG under the same name.
    kind = "WEBP" if max(size) <= _WEBP_SIDE else "JPEG"
    picture.scaled(size).save(folder / HANDOUT_FILE, kind, quality=QUALITY)


def _save_backdrop(picture: Picture, folder: Path) -> None:
    scale = min(1, BACKDROP_SIDE / max(picture.size))
    width, height = (max(1, round(side * scale)) for side in picture.size)
    picture.scaled((width, height)).save(folder / HANDOUT_FILE, "WEBP", quality=QUALITY)


def _save_prop(picture: Picture, folder: Path) -> None:
    scale = min(1, PROP_SIDE / max(picture.size))
    width, height = (max(1, round(side * scale)) for side in picture.size)
    picture.cut_out((width, height)).save(folder / HANDOUT_FILE, "WEBP", quality=QUALITY)


def _pixels(size: tuple[int, int]) -> str:
    return f"{size[0]:,} × {size[1]:,} pixels"


def _guessed_board(picture: Picture) -> Board:
    """A board over a plain picture, until the GM aligns its grid."""
    square = max(BLANK_SQUARE, min(picture.size) / 30, max(picture.size) / MAX_SQUARES)
    return Board(Layout(*picture.size, round(square, 3), pictured=True))


def _read_universal(file: IO[bytes]) -> tuple[Picture, Reading]:
    from rules.board.uvtt import UniversalMap

    content = file.read()
    plain_json.check_size(content, MAX_MAP_VALUES)
    universal = UniversalMap.read(content)
    inner = BytesIO(universal.picture())
    try:
        picture = next(_pictures(inner, "scene", "1", Cut()))[1]
    except Refusal as refusal:
        raise Refusal(f"The picture in that Universal VTT file can’t be used. {refusal}") from None
    return picture, universal.reading(*picture.size)


def _pictures(file: IO[bytes], purpose: str, pages: str, cut: Cut) -> Iterator[tuple[int, Picture]]:
    """Each picture in a file, with its page. It tells `cut` what the file holds."""
    if (kind := kind_of(file)) != "PDF":
        picture = Picture.read(file, kind, MAX_MEGAPIXELS)
        cut.read = f"{kind}, {_pixels(picture.size)}."
        yield 0, picture
        return
    pdf = Pdf(file)
    numbers = pdf.chosen(pages)
    cut.read = f"PDF, {count(pdf.pages, 'page')}."
    if len(numbers) < pdf.pages:
        which = "page" if len(numbers) == 1 else "pages"
        cut.read = f"PDF, {which} {listed(map(str, numbers))} of {pdf.pages}."
    for number in numbers:
        yield number if pdf.pages > 1 else 0, pdf.page(number, _DOTS_PER_INCH[purpose])


def read_map(file: IO[bytes]) -> Reading:
    """What an upload would keep of a map's file. Of a PDF, that is of its first page."""
    from rules.board.uvtt import Reading

    if is_json_object(file):
        picture, reading = _read_universal(file)
    else:
        picture = next(_pictures(file, "scene", "1", Cut()))[1]
        reading = Reading(_guessed_board(picture))
    return replace(reading, notes=(*reading.notes, *picture.notes))


def cut_up(file: IO[bytes], purpose: str, folder: Path, pages: str = "") -> Cut:
    """Save what is kept of a file, for a "scene", a "handout", a "backdrop" or a "prop"."""
    cut = Cut()

    def keep(page: int, picture: Picture, board: Board | None) -> None:
        own = folder / str(len(cut.pieces))
        own.mkdir(exist_ok=True)
        if board:
            _save_tiles(picture, board.layout, own)
        elif purpose == "backdrop":
            _save_backdrop(picture, own)
        elif purpose == "prop":
            _save_prop(picture, own)
        else:
            _save_handout(picture, own)
        cut.pieces.append(Piece(page, board))
        cut.notes += [note for note in picture.notes if note not in cut.notes]

    if purpose == "scene" and is_json_object(file):
        picture, reading = _read_universal(file)
        cut.read, cut.aligned = f"Universal VTT, {reading.summary}", True
        cut.notes += [*reading.problems, *reading.notes]
        keep(0, picture, reading.board)
    else:
        for page, picture in _pictures(file, purpose, pages, cut):
            keep(page, picture, _guessed_board(picture) if purpose == "scene" else None)
    return cut


def _work(file: IO[bytes], purpose: str, folder: str, pages: str = "") -> dict[str, Any]:
    try:
        return {"cut": to_jsonable_python(cut_up(file, purpose, Path(folder), pages))}
    except PagesNeeded as refusal:
        return {"refused": str(refusal), "pages_needed": True}


if __name__ == "__main__":
    workers.serve(_work)
