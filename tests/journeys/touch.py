"""Taps at a person's pace."""

from tests.journeys.steps import button


def tap(within, name, exact=True):
    """The page ignores the second half of a double tap, and a test is quick enough to make one
    on two buttons that take turns at the same spot. A touch elsewhere comes between them."""
    found = button(within, name, exact)
    found.page.touchscreen.tap(1, 1)
    found.tap()
