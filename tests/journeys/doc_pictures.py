"""The screens that the docs show. Only `scripts/screenshots` runs this."""

from playwright.sync_api import expect

from tests.journeys.board_steps import token
from tests.journeys.book_steps import leaf, open_page, to_the_tree, tree
from tests.journeys.steps import (
    button,
    character_of,
    face,
    join,
    live,
    log,
    shoot,
    sign_up,
    step,
    tab,
)

ADVENTURE = "The Tide Is Out"
FADING_MS = 8000  # until the cards and lines that pass over a stage have gone


def play(gm, phones, scene):
    open_page(gm, ADVENTURE)
    button(leaf(gm), f"Play {scene}").click()
    for phone in phones:
        expect(log(phone)).to_contain_text(scene)
        button(phone, "Got it").tap()
    tab(gm, "Play")


def test_the_pictures(browser, server):
    gm = browser.desktop()
    sign_up(gm, server)
    gm.locator("form", has_text=ADVENTURE).get_by_role("button").click()
    live(gm)
    invite = gm.get_by_label("Invite link").input_value()
    phones = ada, bo, _ = [join(browser, invite, name) for name in ("Ada", "Bo", "Cleo")]

    to_the_tree(gm)
    button(tree(gm), f"Inside {ADVENTURE}", exact=False).click()
    forecast = open_page(gm, "The Dreaming Room").get_by_role("region", name="Forecast")
    gm.set_viewport_size({"width": 1440, "height": 1000})
    leaf(gm).locator("fight-forecast").scroll_into_view_if_needed()
    expect(forecast).to_contain_text("fights", timeout=60_000)
    forecast.scroll_into_view_if_needed()
    shoot(gm, "book")
    gm.set_viewport_size({"width": 1280, "height": 720})

    play(gm, phones, "The Drowned Palace")
    expect(token(ada, character_of(ada))).to_be_visible()
    for page in (gm, ada):
        button(page, "Fit the map").click()
    gm.wait_for_timeout(FADING_MS)
    shoot(gm, "map")
    shoot(ada, "map-phone")

    play(gm, phones, "The Dreaming Room")
    server.script_dice(6, 6, *[1] * 40)  # the first character wins
    button(step(gm), "Toss up").click()
    expect(face(ada, character_of(ada))).to_contain_text("you act")
    gm.wait_for_timeout(FADING_MS)
    face(ada, "Mr Lull").tap()
    expect(button(ada, "Roll")).to_be_visible()
    shoot(gm, "stage")
    shoot(ada, "attack")

    ada.locator("[data-whole] > summary").tap()
    expect(ada.locator(".source").first).to_be_visible()
    shoot(ada, "pool")
    tab(bo, "Sheet")
    shoot(bo, "sheet")
