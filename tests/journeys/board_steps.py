"""Fingers and a mouse on the map. Places are in squares."""

import re

from playwright.sync_api import expect

from tests.journeys.steps import tab


def pane(page):
    return page.get_by_role("region", name="Map", exact=True)


def open_map(page):
    tab(page, "Map")
    expect(page.locator("#map-view:visible, #map-empty:visible")).to_have_count(1)


def choose(page, *names):
    for name in names:
        pane(page).get_by_role("radio", name=name, exact=True).check()


def token(page, name):
    return page.locator(f'.token[aria-label^="{name},"]')


def expect_at(page, name, column, row):
    positions = page.get_by_role("list", name="Positions")
    expect(positions).to_contain_text(f"{name}, column {column}, row {row}")


def spot(page, point):
    """On the screen, once the map has been drawn as it now stands."""
    # The tab's controls come before its first scene does, and a tap between the two finds nothing.
    expect(page.locator("#map-view")).to_be_visible()
    expect(page.locator("#map-tokens")).to_have_attribute("style", re.compile("scale"))
    return page.evaluate(
        """async ([x, y]) => {
            for (let n = 0; n < 3; n++) await new Promise(requestAnimationFrame);
            const layer = document.getElementById("map-tokens");
            const { left, top } = layer.getBoundingClientRect();
            const square = 64 * new DOMMatrix(layer.style.transform).a;
            return { x: left + x * square, y: top + y * square };
        }""",
        list(point),
    )


def click(page, point):
    page.mouse.click(**spot(page, point))


def tap(page, point):
    page.touchscreen.tap(**spot(page, point))


def drag(page, start, end):
    start, end = spot(page, start), spot(page, end)
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=4)
    page.mouse.up()


class Fingers:
    def __init__(self, page):
        self.page, self._devtools = page, page.context.new_cdp_session(page)

    def _send(self, kind, spots):
        points = [at | {"id": n} for n, at in enumerate(spots)]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def slide(self, *paths):
        """Each path is a finger's (start, end). They stay down until `lift`."""
        ends = [[spot(self.page, point) for point in path] for path in paths]
        for step in range(6):
            spots = [{k: a[k] + (b[k] - a[k]) * step / 5 for k in "xy"} for a, b in ends]
            self._send("touchMove" if step else "touchStart", spots)

    def lift(self):
        self._send("touchEnd", [])


def expect_colour(page, point, colour):
    """Of the map's canvas."""
    script = """([{ x, y }, colour]) => {
        const canvas = document.querySelector("#map-view canvas");
        const box = canvas.getBoundingClientRect();
        const at = [x - box.left, y - box.top].map((n) => n * canvas.width / box.width);
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(canvas, ...at, 1, 1, 0, 0, 1, 1);
        const found = copy.getImageData(0, 0, 1, 1).data;
        return colour.every((level, i) => Math.abs(level - found[i]) < 8);
    }"""
    for _ in range(150):
        if page.evaluate(script, [spot(page, point), list(colour)]):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"The map is not {colour} at {point}.")
