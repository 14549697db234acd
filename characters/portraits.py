"""Portraits. Only pixels are kept from an upload, so nothing else in it can reach anyone."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.pictures import opened, pixels_of
from rules.refusal import Refusal

KINDS = ("JPEG", "PNG", "WebP", "GIF")
MAX_MB = 10
MAX_MEGAPIXELS = 30
SIDE = 512
AVATAR_SIDE = 96


def prepared(content: bytes) -> bytes:
    """An upright square PNG. It is lossless, so that export and import leave it as it was."""
    if len(content) > MAX_MB * 2**20:
        raise Refusal(f"That picture is over {MAX_MB} MB. Choose a smaller one.")
    with opened(BytesIO(content), KINDS, MAX_MEGAPIXELS, SIDE) as image:
        upright = pixels_of(ImageOps.exif_transpose(image))
    side = min(SIDE, *upright.size)
    # Faces are above the middle more often than below it.
    return _encoded(ImageOps.fit(upright, (side, side), centering=(0.5, 0.3)), "PNG")


def for_browser(stored: bytes, side: int) -> bytes:
    with Image.open(BytesIO(stored)) as image:
        image.thumbnail((side, side))
        return _encoded(image, "WEBP")


def _encoded(image: Image.Image, kind: str) -> bytes:
    output = BytesIO()
    image.save(output, kind)
    return output.getvalue()
