"""Pillow's modules, each imported when first used. A table with no map does without their 4 MB."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["ExifTags", "Image", "ImageChops", "ImageCms", "ImageDraw", "ImageFilter"]


class _Later:
    def __init__(self, name: str) -> None:
        self._module = f"PIL.{name}"

    def __getattr__(self, name: str) -> Any:
        return getattr(import_module(self._module), name)


if TYPE_CHECKING:
    from PIL import ExifTags, Image, ImageChops, ImageCms, ImageDraw, ImageFilter
else:
    ExifTags, Image, ImageChops, ImageCms, ImageDraw, ImageFilter = map(_Later, __all__)
