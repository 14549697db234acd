"""What a table expects: a co-GM, a TV, the pause card, a chime and the GM's keys."""

import pytest
from playwright.sync_api import expect

from tests.journeys.board_steps import add_blank, expect_colour, show, upload
from tests.journeys.book_steps import add_page
from tests.journeys.steps import (
    button,
    character_of,
    host,
    join,
    live,
    log,
    menu,
    say,
    shoot,
    step,
    tab,
)
from tests.support import maps

# Counts what would be heard and felt.
EARS = """
window.heard = { notes: 0, buzzes: 0 };
navigator.vibrate = () => (heard.buzzes += 1);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) { heard.notes += 1; start.call(this, at); };
"""


def expect_handout_aside(tv):
    """Well before it would have gone by itself."""
    expect(tv.locator("body.spotlit")).to_have_count(0, timeout=10_000)
    handout, stage = (tv.locator(part).bounding_box() for part in ("#exhibit", "#stage"))
    assert handout["x"] >= stage["width"]


def television(browser, gm):
    button(menu(gm), "Make a link for a TV").click()
    link = gm.get_by_label("Link for the shared screen").input_value()
    button(gm, "Close").click()
    tv = browser.desktop(viewport={"width": 1280, "height": 720})
    return tv, link


def expect_true(page, condition):
    """Playwright's own wait needs eval, which the CSP forbids."""
    page.evaluate(
        f"async () => {{ for (let n = 0; n < 600; n++) {{ if ({condition}) return;"
        " await new Promise(done => setTimeout(done, 25)); } throw Error('It never came.'); }"
    )


def test_a_co_gm_lowers_the_pause_card_and_is_a_player_again(browser, server):
    gm, invite = host(browser, server)
    ann, ben = join(browser, invite, "Ann"), join(browser, invite, "Ben")
    character = character_of(ann)
    say(gm, "/gmroll d6 # an ambush")
    expect(log(gm)).to_contain_text("an ambush")
    anns_seat = menu(gm).get_by_role("listitem").filter(has_text="Ann")
    anns_seat.locator("summary").click()
    button(anns_seat, "Make co-GM").click()
    expect(button(ann, "Foes")).to_be_visible()
    live(ann)
    expect(log(ann)).to_contain_text("an ambush")
    expect(button(anns_seat, "Make a player")).to_be_visible()
    shoot(gm, "co-gm-menu")

    button(ben, "Pause card").tap()
    shoot(ben, "pause-asking")
    button(ben, "Raise the pause card").tap()  # two taps from anywhere
    for page in (gm, ann, ben):
        expect(page.locator("#pause")).to_contain_text("Someone has raised the pause card")
        expect(page.locator("dialog[open]")).to_have_count(0)
    expect(ben.locator(":focus, [data-busy]:visible")).to_have_count(0)
    expect(button(ben, "Lower the card")).to_have_count(0)
    shoot(ann, "pause-raised")
    button(ann, "Lower the card").tap()
    for page in (gm, ben):
        expect(page.locator("#pause")).to_have_count(0)

    button(menu(gm), "Make a player").click()
    expect(ann.locator("h1")).to_have_text(character)
    expect(log(ann)).to_contain_text("Ann is a player again.")
    expect(log(ann)).not_to_contain_text("an ambush")


def test_a_tv_follows_the_table_by_socket_and_by_polling_until_it_is_switched_off(browser, server):
    browser.allow("status of 403")
    browser.allow_network_errors()
    gm, invite = host(browser, server)
    ann = join(browser, invite, "Ann")
    tv, link = television(browser, gm)
    tv.goto(link)
    live(tv)
    expect(tv.get_by_role("region", name="Party")).to_contain_text(character_of(ann))

    say(gm, "/gmroll d6 # an ambush")
    expect(log(gm)).to_contain_text("an ambush")
    server.script_dice(3, 4)
    say(ann, "/roll 2d6 # over the wall")
    expect(log(tv)).to_contain_text("over the wall")
    expect(log(tv)).not_to_contain_text("an ambush")
    tab(gm, "Scene")
    gm.get_by_text("Pose a challenge").click()
    gm.get_by_label("The challenge").fill("Cross the ford")
    button(gm, "Pose").click()
    expect(tv.get_by_role("region", name="Scene")).to_contain_text("Cross the ford")

    upload(gm, "Rooms.dd2vtt", maps.universal())
    show(gm)
    expect_colour(tv, (3.5, 2.5), maps.WEST)
    add_page(gm, "The toll").get_by_label("Everyone").check()
    expect(tv.get_by_role("region", name="Handout")).to_contain_text("The toll")
    expect(tv.locator("button:visible:not(.token, .face, #tap-for-sound)")).to_have_count(0)
    shoot(tv, "tv")
    tab(gm, "Foes")
    button(gm.locator(".bestiary"), "Thicket boar", exact=False).click()
    tab(gm, "Scene")
    button(gm, "Fray").click()
    expect_handout_aside(tv)

    tv.route_web_socket("**/socket", lambda socket: socket.close())
    tv.reload()
    expect(tv.locator("#status")).to_have_attribute("data-state", "polling")
    button(ann, "Pause card").tap()
    button(ann, "Raise the pause card").tap()
    expect(tv.locator("#pause")).to_be_visible()
    shoot(tv, "tv-paused")

    expect(gm.locator("#pause")).to_be_visible()
    button(menu(gm), "Switch it off").click()
    expect(tv.locator("h1")).to_have_text("This shared screen is off")


def call_in_birg(gm):
    gm.keyboard.press("c")
    expect(gm.locator("#call-who input")).to_be_focused()
    gm.keyboard.press("Space")
    button(gm.locator("[data-pane=roll]"), "Ask").click()


def call_in_torchbearer(gm):
    gm.keyboard.press("c")
    expect(gm.get_by_role("radiogroup", name="Who tests").get_by_role("radio")).to_be_focused()
    button(gm, "Call the test").click()


def start_a_skirmish(gm):
    add_blank(gm)
    show(gm)
    expect(gm.locator(".token")).to_have_count(1)
    button(gm.locator("#go"), "Add foes").click()
    button(gm, "Add").click()
    expect(gm.locator(".token")).to_have_count(2)
    gm.keyboard.press("n")
    expect(gm.locator("#go")).to_contain_text("Turn 1")


@pytest.mark.parametrize(
    ("game", "ask"),
    [(None, call_in_birg), ("Torchbearer", call_in_torchbearer), ("Skirmish", start_a_skirmish)],
)
def test_a_phone_chimes_once_when_it_is_asked(browser, server, game, ask):
    gm, invite = host(browser, server, game=game)
    ann = join(browser, invite, "Ann")
    ann.add_init_script(EARS)
    ann.reload()
    live(ann)
    fetched = "performance.getEntriesByType('resource').map(entry => entry.name).join()"
    assert not {"chime", "shortcuts"} & set(ann.evaluate(fetched).replace(".", "/").split("/"))
    menu(ann).get_by_label("Sound and vibrate").check()
    expect_true(ann, "heard.buzzes == 1 && heard.notes == 2")  # a sample
    button(ann, "Close").tap()

    expect(gm.locator("#p-party button.seat")).to_have_count(1)
    ask(gm)
    expect_true(ann, "heard.buzzes == 2 && heard.notes == 4")

    ann.reload()
    live(ann)
    expect(menu(ann).get_by_label("Sound and vibrate")).to_be_checked()
    button(gm, "Pause card").click()
    button(gm, "Raise the pause card").click()
    expect(ann.locator("#pause")).to_be_visible()
    assert ann.evaluate("heard") == {"notes": 0, "buzzes": 0}


def test_the_gm_runs_the_table_by_keys(browser, server):
    gm, invite = host(browser, server)
    join(browser, invite, "Ann")
    press = gm.keyboard.press
    expect(button(step(gm), "Start session 1")).to_be_visible()
    press("i")
    expect(gm.locator("#invite")).to_be_hidden()

    press("2")
    expect(button(gm, "Party")).to_have_attribute("aria-current", "true")
    press("n")  # the next step is in view beside any drawer
    expect(gm.locator(".undo")).to_contain_text("Session 1 begins")
    press("u")
    expect(log(gm)).to_contain_text("The GM undoes: Session 1 begins")

    press("m")
    gm.keyboard.type("nu 2?")
    expect(gm.get_by_label("Message")).to_have_value("nu 2?")
    press("Escape")
    press("p")
    press("Enter")
    expect(gm.locator("#pause")).to_be_visible()
    press("p")
    expect(gm.locator("#pause")).to_have_count(0)
    expect(log(gm).get_by_text("Session 1 begins", exact=True)).to_have_count(1)

    press("?")
    expect(gm.get_by_role("dialog", name="Keyboard shortcuts")).to_be_visible()
    shoot(gm, "shortcuts")
    gm.get_by_label("Use these keys").uncheck()
    gm.reload()
    live(gm)
    button(menu(gm), "Keyboard shortcuts").click()
    expect(gm.get_by_label("Use these keys")).not_to_be_checked()
    press("Escape")
    press("1")
    expect(button(gm, "Scene")).to_have_attribute("aria-current", "false")
