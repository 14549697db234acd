"""Reading an uploaded picture. What kind it is comes from its bytes, never from its name."""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import IO

from rules.pillow import Image
from rules.refusal import Refusal
from rules.words import listed


class Unreadable(Refusal):
    """A file that is damaged, or is not of the kinds asked for."""


@contextmanager
def opened(
    file: IO[bytes], kinds: Sequence[str], megapixels: int, side: int = 0
) -> Iterator[Image.Image]:
    """The picture, to be decoded inside the block, where damage becomes a refusal.

    `side` is all of its size that is needed.
    """
    # Every caller has a limit of its own, and a refusal that names it.
    warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
    too_many = f"That picture has over {megapixels} million pixels. Choose a smaller one."
    try:
        image = Image.open(file, formats=[kind.upper().replace("HEIC", "HEIF") for kind in kinds])
        if side:
            image.draft(None, (side, side))  # a JPEG is then decoded at a fraction of its size
        if image.width * image.height > megapixels * 10**6:
            raise Refusal(too_many)
        yield image
    except Image.DecompressionBombError:
        raise Refusal(too_many) from None
    except (Refusal, MemoryError):
        raise
    except Exception:  # each decoder has errors of its own
        raise Unreadable(f"That {listed(kinds, 'or')} picture is damaged or cut short.") from None


def pixels_of(image: Image.Image) -> Image.Image:
    """The picture as RGBA, with none of the file's metadata."""
    if image.mode == "I;16":  # converting would clip it to white
        image = image.point(lambda level: level / 256)
    pixels = image.convert("RGBA")
    pixels.info = {}
    return pixels
