"""A decoded picture, and how it becomes the plain pixels that are kept: upright, sRGB, opaque."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO

from rules.pictures import metadata, opened, pixels_of
from rules.pillow import Image, ImageChops, ImageCms, ImageFilter
from rules.refusal import Refusal

MAX_SIDE = 65_535
DARK, GREY, WHITE = (12, 15, 19), (128, 128, 128), (255, 255, 255)
_SAMPLE_SIDE = 1500

Box = tuple[int, int, int, int]


class Picture:
    """Pixels in their file's own mode, since a plain copy of a huge map would double its memory."""

    def __init__(self, image: Image.Image, profile: bytes = b"") -> None:
        self.image = image
        self.notes: list[str] = []  # what was changed or left out, in sentences
        self._to_srgb = None
        if profile:
            try:
                self._to_srgb = _transform(profile, image.mode)
            except (ImageCms.PyCMSError, OSError, ValueError):
                self.notes.append("Its colour profile can’t be used, so its colours may be off.")

    @classmethod
    def read(cls, file: IO[bytes], kind: str, megapixels: int, side: int = 0) -> Picture:
        """From a file of any kind but PDF. `side` is all of its size that is needed."""
        if kind == "HEIC":
            import pi_heif  # type: ignore[import-untyped]

            pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        with SpooledTemporaryFile(2**22) as bare:
            found = metadata.strip(kind, file, bare)
            with opened(bare, [kind], megapixels, side) as image:
                if max(image.size) > MAX_SIDE:
                    raise Refusal(f"That picture has a side of over {MAX_SIDE:,} pixels.")
                with suppress(Exception):  # damage to a later frame does the first no harm
                    found.animated = found.animated or getattr(image, "is_animated", False)
                image.load()
        profile = found.profile or image.info.get("icc_profile") or b""
        turn = metadata.turn_needed(found.exif or image.info.get("exif") or b"")
        picture = cls(image if turn is None else image.transpose(turn), profile)
        if found.animated:
            picture.notes.append("It holds several frames, of which only one is kept.")
        return picture

    @property
    def size(self) -> tuple[int, int]:
        return self.image.size

    def become(self, plain: Image.Image) -> None:
        """Hold these plain pixels from now on, and let go of its own."""
        self.image, self._to_srgb = plain, None

    def part(self, box: Box) -> Image.Image:
        """Some of it, as plain pixels."""
        return self._plain(self.image.crop(box))

    def scaled(self, size: tuple[int, int], box: Box | None = None) -> Image.Image:
        """All or some of it at another size, as plain pixels."""
        image = self.image
        if image.mode == "1":
            image = image.convert("L")
        if image.mode not in ("L", "RGB", "RGBA", "CMYK") or "transparency" in image.info:
            image = pixels_of(image)  # not every mode scales well
        return self._plain(image.resize(size, box=box, reducing_gap=3))

    def cut_out(self, size: tuple[int, int]) -> Image.Image:
        """As `scaled`, but what is transparent stays so."""
        if not self.image.has_transparency_data:
            return self.scaled(size)
        pixels = pixels_of(self.image).resize(size, reducing_gap=3)
        solid = self._plain(pixels.convert("RGB"))
        solid.putalpha(pixels.getchannel("A"))
        return solid

    def _plain(self, image: Image.Image) -> Image.Image:
        colours = pixels = pixels_of(image)
        if self._to_srgb:
            own = image if image.mode == "CMYK" else pixels.convert(self._to_srgb.input_mode)
            colours = self._to_srgb.apply(own)
        plain = Image.new("RGB", image.size, self._backdrop)
        plain.paste(colours, mask=pixels)
        return plain

    @cached_property
    def _backdrop(self) -> tuple[int, int, int]:
        """What goes behind its transparent parts: a shade on which the ink beside them shows."""
        if not self.image.has_transparency_data:
            return DARK
        size = min(self.image.width, _SAMPLE_SIDE), min(self.image.height, _SAMPLE_SIDE)
        sample = pixels_of(self.image.resize(size, Image.Resampling.NEAREST))
        alpha = sample.getchannel("A")
        beside_a_gap = alpha.filter(ImageFilter.MinFilter(3)).point(_full_if_faint)
        edges = ImageChops.multiply(alpha, beside_a_gap)
        shades = sample.convert("L").histogram(edges)
        dark, light = sum(shades[:110]), sum(shades[190:])
        if dark <= sum(shades) / 10:
            return DARK
        return GREY if light > sum(shades) / 4 else WHITE


def _full_if_faint(alpha: int) -> int:
    return 255 if alpha < 224 else 0


def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform:
    own = ImageCms.ImageCmsProfile(BytesIO(profile))
    if mode != "CMYK":
        mode = "L" if own.profile.xcolor_space == "GRAY" else "RGB"
    return ImageCms.buildTransform(own, ImageCms.createProfile("sRGB"), mode, "RGB")
