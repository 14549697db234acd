"""Parting a picture from its metadata before it is decoded.

Decoders give up on a whole picture over one odd or large tag, and cameras and editors write many.
Only two things in it matter to us: which way is up, and what its colours mean.
"""

from __future__ import annotations

import re
import shutil
import warnings
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from rules.pillow import ExifTags, Image

_MB = 2**20
_MAX_PROFILE = 16 * _MB
_PNG_PIXELS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")

warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")  # on every odd EXIF tag


@dataclass
class Metadata:
    """What was taken out of a file, and is needed."""

    exif: bytes = b""
    profile: bytes = b""  # ICC
    animated: bool = False


def strip(kind: str, file: IO[bytes], bare: IO[bytes]) -> Metadata:
    """Copy `file` to `bare`, without whatever could fail the decoder of its kind."""
    found = Metadata()
    if kind == "PNG":
        _strip_png(file, bare, found)
    elif kind == "JPEG":
        _strip_jpeg(file, bare, found)
    elif kind in ("HEIC", "AVIF"):
        # Their EXIF and XMP become items of no known type. They say which way is up elsewhere.
        bare.write(re.sub(rb"(?s)(infe.{8,10})(Exif|mime)", rb"\1skip", file.read(_MB)))
    shutil.copyfileobj(file, bare, _MB)
    bare.seek(0)
    return found


def _strip_png(file: IO[bytes], bare: IO[bytes], found: Metadata) -> None:
    bare.write(file.read(8))
    while len(head := file.read(8)) == 8:
        length, name = int.from_bytes(head[:4]), head[4:]
        data = file.read(min(length + 4, 128 * _MB))  # with its checksum
        if name in _PNG_PIXELS:
            bare.writelines((head, data))
        elif name == b"eXIf":
            found.exif = data[:-4]
        elif name == b"iCCP" and not found.profile:
            found.profile = b"unreadable"
            with suppress(zlib.error):
                packed = data.partition(b"\0")[2][1:]
                found.profile = zlib.decompressobj().decompress(packed, _MAX_PROFILE)
        elif name == b"acTL":
            found.animated = True
        if name == b"IEND":
            return


def _strip_jpeg(file: IO[bytes], bare: IO[bytes], found: Metadata) -> None:
    bare.write(file.read(2))
    profile: dict[bytes, bytes] = {}  # in numbered pieces
    # Up to the pixels, each segment is 0xFF, a marker, its own length, and data.
    while re.fullmatch(rb"(?s)\xff[\xc0-\xcf\xdb-\xfe]..", head := file.read(4)):
        marker, data = head[1], file.read(max(0, int.from_bytes(head[2:]) - 2))
        # These two say how the pixels are encoded.
        needed = data.startswith((b"JFIF\0", b"Adobe")) and len(data) >= 12
        if marker < 0xE0 or needed:
            bare.writelines((head, data))
        elif data.startswith(b"Exif\0") and not found.exif:
            found.exif = data[6:]
        elif data.startswith(b"ICC_PROFILE\0"):
            profile[data[12:13]] = data[14:]
    bare.write(head)
    found.profile = b"".join(piece for _, piece in sorted(profile.items()))


def turn_needed(exif: bytes) -> Image.Transpose | None:
    """What stands a picture upright, by its EXIF orientation."""
    try:
        tags = Image.Exif()
        tags.load(exif)
        orientation = int(tags[ExifTags.Base.Orientation])
    except Exception:  # it has none, or none that can be read
        return None
    return {
        2: Image.Transpose.FLIP_LEFT_RIGHT,
        3: Image.Transpose.ROTATE_180,
        4: Image.Transpose.FLIP_TOP_BOTTOM,
        5: Image.Transpose.TRANSPOSE,
        6: Image.Transpose.ROTATE_270,
        7: Image.Transpose.TRANSVERSE,
        8: Image.Transpose.ROTATE_90,
    }.get(orientation)
