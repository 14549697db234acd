"""What people do on the way in, shared by the journeys."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.journeys import screens
from tests.support.remote import PASSWORD

expect.set_options(timeout=15_000)


def button(within, name, exact=True):
    return within.get_by_role("button", name=name, exact=exact)


def tab(page, name):
    """Open a tab, unless the screen is wide enough to show that pane always."""
    found = button(page.get_by_role("navigation", name="Parts of the table"), name)
    if found.is_visible():
        found.click()


def live(page):
    expect(page.locator("#status")).to_have_text("Live")


def link(page, name):
    return page.get_by_role("link", name=name)


def sign_up(gm, server):
    gm.goto(server.setup_url)
    gm.get_by_label("Username").fill("rivka")
    gm.get_by_label("Password").fill(PASSWORD)
    button(gm, "Create account").click()


def host(browser, server, name="The Salt Road", game=None):
    """From the set-up link to a new table. Returns the GM's page and the invite link."""
    gm = browser.desktop()
    gm.on("dialog", lambda dialog: dialog.accept())
    sign_up(gm, server)
    gm.get_by_label("Table name").fill(name)
    if game:
        gm.get_by_label("Game").select_option(label=game)
    button(gm, "Create table").click()
    live(gm)
    return gm, gm.get_by_label("Invite link").input_value()


def join(browser, invite, name, pick=True):
    """A phone takes a seat and the first ready-made character that is left."""
    phone = browser.phone()
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.goto(invite)
    phone.get_by_label("Your name").fill(name)
    button(phone, "Join").tap()
    live(phone)
    if pick:
        phone.locator(".picks button").first.tap()
        expect(phone.locator(".picks")).to_have_count(0)
    return phone


def character_of(phone):
    return phone.locator("h1").inner_text()


def say(page, text):
    tab(page, "Log")
    page.get_by_label("Message").fill(text)
    page.get_by_label("Message").press("Enter")


def log(page):
    return page.locator("#log")


def entries(page):
    """The log as it reads, in order."""
    script = "items => items.map(li => li.id + li.textContent.replace(/\\s+/g, ' '))"
    return page.locator("#log > ol > li").evaluate_all(script)


def shoot(page, name, within=None):
    """Check the screen, or the part of it that `within` selects: see `screens`.

    With BIRG_SCREENSHOTS set, it saves a picture in that folder. With BIRG_EVERY_LOOK set too, it
    saves another that has four widths in both themes, for which it resizes the page.
    """
    page.wait_for_load_state()
    faults = screens.faults(page, within)
    if folder := os.environ.get("BIRG_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", animations="disabled")
        if os.environ.get("BIRG_EVERY_LOOK"):
            screens.save_every_look(page, Path(folder) / f"{name}-every-look.png")
    assert not faults, "\n".join([f"On the screen “{name}”:", *faults])
