"""Draws the pictures in static/icons from static/icon.svg: see scripts/icons."""

from io import BytesIO

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import Browser, find_chromium
from tests.support.server import ROOT

STATIC = ROOT / "static"
GROUND = "#14181d"  # the drawing's own


def main():
    with sync_playwright() as playwright:
        page = Browser(playwright, find_chromium(playwright)).desktop(
            viewport={"width": 1024, "height": 1024}
        )
        page.goto((STATIC / "icon.svg").as_uri())
        drawing = Image.open(BytesIO(page.screenshot(omit_background=True)))

    def save(picture, name, size):
        small = picture.resize((size, size), Image.Resampling.LANCZOS)
        small.save(STATIC / "icons" / name, optimize=True)

    def filled(margin):
        """To its corners, since the phone cuts its own shape."""
        square = Image.new("RGB", (1024 + 2 * margin,) * 2, GROUND)
        square.paste(drawing, (margin, margin), drawing)
        return square

    save(drawing, "favicon.png", 48)
    save(drawing, "192.png", 192)
    save(drawing, "512.png", 512)
    save(filled(64), "apple-touch-icon.png", 180)
    save(filled(224), "maskable-512.png", 512)


if __name__ == "__main__":
    main()
