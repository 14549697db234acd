"""A GM writes scenes and people, and plays them with a phone, in each game."""

from playwright.sync_api import expect

from tests.journeys import book_steps as book
from tests.journeys import scene_steps as scenes
from tests.journeys.book_steps import leaf
from tests.journeys.steps import button, face, host, join, live, log, shoot, sign_up, step, tab

# A list takes two taps, one to open it and one to choose, and Playwright makes neither.
COUNT_TAPS = """() => {
  window.taps = 0;
  addEventListener("pointerdown", () => { window.taps += 1; }, true);
  addEventListener("change", ({ target }) => { if (target.options) window.taps += 2; }, true);
}"""


def drawer(gm):
    tab(gm, "Scene")
    return gm.locator("[data-pane=scene]")


def test_a_gm_writes_a_scene_in_few_taps_plays_it_and_keeps_what_was_improvised(browser, server):
    gm, invite = host(browser, server)
    ada = join(browser, invite, "Ada")
    book.add_page(gm, "The Flood", kind="adventure")
    tab(gm, "Scene")

    gm.evaluate(COUNT_TAPS)
    tab(gm, "Book")
    scenes.add_scene(gm, "The Ford", "Brown water, and a toll bar.")
    swim = scenes.add_way(gm, "Swim for it", "water")
    scenes.add_way(gm, "Talk the toll down", "charisma")
    scenes.add_foes(gm, "Toll bandit", "Toll bandit", "Mother Eel")
    assert gm.evaluate("taps") <= 15
    expect(leaf(gm).locator(".scene-foes")).to_contain_text("× 2")

    odds = swim.locator(".best-odds").inner_text()
    swim.locator("summary").click()
    swim.get_by_label("Help ■").fill("3")
    expect(swim.locator(".best-odds")).not_to_have_text(odds)
    swim.get_by_label("Offer it to the phones").check()
    expect(swim.get_by_role("img", name="On the phones")).to_be_visible()
    shoot(gm, "scene-way")
    book.text_area(gm).fill(
        "[[Mother Eel]] waits under the [[Hot poker]]. Spot her by [N/detection]."
    )
    button(leaf(gm), "Done").click()
    book.saved(gm)
    shoot(gm, "scene-written")

    scenes.play(gm)
    expect(face(ada, "Mother Eel")).to_be_visible()
    button(step(ada), "Swim for it", exact=False).tap()
    expect(step(ada)).to_contain_text("Circumstances")
    shoot(gm, "scene-played")
    button(drawer(gm), "Hot poker", exact=False).first.click()
    shoot(gm, "scene-who-rolls")
    gm.locator("#rollers .roller").click()
    expect(step(ada)).to_contain_text("Hot poker")

    drawer(gm).get_by_text("Someone turns up").click()
    drawer(gm).get_by_label("Who turns up").fill("The ferryman")
    button(drawer(gm), "Open their page").click()
    leaf(gm).get_by_label("What players know").fill("He knows the river.")
    button(leaf(gm), "Change their face").click()
    gm.locator("#faces [type=search]").fill("anchor")
    gm.locator("#faces [type=search]").press("Enter")
    expect(leaf(gm).locator(".likeness img[src*=anchor]")).to_be_visible()
    leaf(gm).get_by_label("Start from a catalog entry").select_option(label="Toll bandit")
    leaf(gm).get_by_label("Attacks: add").select_option(label="pike")
    expect(button(leaf(gm), "Attacks: remove pike")).to_be_visible()
    leaf(gm).get_by_label("What they say").fill("Two coins.")
    button(leaf(gm), "Say").click()
    expect(log(ada)).to_contain_text("Two coins.")
    button(leaf(gm), "Show").click()
    shoot(gm, "person-beside-the-stage")
    button(leaf(gm), "Put in the fight").click()
    expect(face(gm, "The ferryman")).to_be_visible()
    ada.keyboard.press("Escape")
    expect(book.open_page(ada, "The ferryman")).to_contain_text("He knows the river.")
    shoot(ada, "person-on-a-phone")

    drawer(gm).get_by_text("Keep this for later").click()
    drawer(gm).get_by_label("The scene’s title").fill("The Ford again")
    button(drawer(gm), "Save as a scene").click()
    expect(leaf(gm).locator(".scene-foes")).to_contain_text("The ferryman")
    shoot(gm, "scene-beside-the-stage")


def test_foes_are_placed_on_a_scenes_map_by_tap_drag_and_keys(browser, server):
    gm = browser.desktop()
    sign_up(gm, server)
    button(gm, "Start this adventure").click()
    live(gm)
    join(browser, gm.get_by_label("Invite link").input_value(), "Ada")
    book.open_page(gm, "Lost Property")
    shoot(gm, "adventure-page")
    book.open_page(gm, "The Night Counter")
    shoot(gm, "scene-challenge")
    book.open_page(gm, "Auditor")
    shoot(gm, "person-page")
    book.open_page(gm, "The Sorting Room")
    shoot(gm, "scene-page")
    leaf(gm).locator("#scene-setup > summary").click()
    shoot(gm, "scene-setup")
    leaf(gm).locator("#scene-setup > summary").click()
    scenes.add_foes(gm, "Rat")
    button(leaf(gm), "Place the foes on The Sorting Room").click()
    sketch, rat = leaf(gm).locator("[data-places] .sketch"), button(leaf(gm), "Move Rat")
    sketch.scroll_into_view_if_needed()

    def square(column, row):
        script = "(svg, at) => new DOMPoint(...at).matrixTransform(svg.getScreenCTM()).toJSON()"
        point = sketch.evaluate(script, [80 * column + 40, 80 * row + 40])
        return point["x"], point["y"]

    gm.mouse.click(*square(3, 9))
    expect(rat).to_have_attribute("transform", "translate(280 760)")
    gm.mouse.move(*square(3, 9))
    gm.mouse.down()
    gm.mouse.move(*square(4, 2), steps=4)
    gm.mouse.up()
    expect(rat).to_have_attribute("transform", "translate(360 200)")
    rat.press("ArrowLeft")
    expect(leaf(gm).locator(".preview .marker[transform='translate(280 200)']")).to_be_attached()
    shoot(gm, "scene-places")
    scenes.play(gm)
    expect(gm.locator("#strip")).to_contain_text("Rat")
    shoot(gm, "scene-on-its-map")

    gm.set_viewport_size({"width": 390, "height": 844})
    book.open_page(gm, "The Door and the Keys")
    leaf(gm).locator(".scene-ways summary").first.click()
    shoot(gm, "scene-on-a-phone")


def test_torchbearer_has_obstacles_twists_and_a_conflict(browser, server):
    gm, invite = host(browser, server, game="Torchbearer")
    ada = join(browser, invite, "Ada")
    book.add_page(gm, "Under the Mill", kind="adventure")
    scenes.add_scene(gm, "The Sump", "Black water fills the stair.")
    wade = scenes.add_way(gm, "Wade through", "Dungeoneer", "Add an obstacle", "Skill or ability")
    wade.get_by_label("Ob", exact=True).fill("12")
    button(leaf(gm), "Add a twist").click()
    leaf(gm).get_by_label("Twists: 1").fill("The torch goes out")
    scenes.add_foes(gm, "Leech", "Leech")
    book.saved(gm)
    shoot(gm, "scene-torchbearer")
    scenes.play(gm)
    shoot(gm, "scene-torchbearer-played")
    button(gm, "Ask: Wade through").click()
    server.script_dice(4, 1, 5, 3)
    button(step(ada), "Roll", exact=False).first.tap()
    expect(log(gm)).to_contain_text("Ob 12")
    expect(log(gm)).to_contain_text("failed by 10")
    button(ada, "Let it stand").tap()
    twist = button(gm, "Twist: The torch goes out")
    expect(twist).to_be_visible()
    shoot(gm, "scene-torchbearer-twist")
    twist.click()
    expect(log(ada)).to_contain_text("The torch goes out")
    button(step(gm), "Start the conflict").click()
    expect(ada.locator("#strip")).to_contain_text("Leech 2")


def test_the_skirmish_has_a_line_up(browser, server):
    gm, invite = host(browser, server, game="Skirmish")
    ada = join(browser, invite, "Ada")
    gm.evaluate(
        """() => { const b = document.createElement("button");
        b.dataset.command = '{"type": "add_scene", "name": "The Yard"}';
        document.body.append(b); b.click(); b.remove(); }"""
    )
    book.add_page(gm, "The Raid", kind="adventure")
    scenes.add_scene(gm, "The Gate", "Spears on the wall.")
    climb = scenes.add_way(gm, "Scale the wall", "Climb", label="Skill or save")
    climb.locator("summary").click()
    climb.get_by_label("Offer it to the phones").check()
    scenes.add_foes(gm, "Sentry", "Sentry")
    leaf(gm).locator("#scene-setup > summary").click()
    leaf(gm).locator("[data-path=map]").select_option(label="The Yard")
    expect(button(leaf(gm), "Place the foes on The Yard")).to_be_visible()
    shoot(gm, "scene-skirmish")
    scenes.play(gm)
    expect(button(step(ada), "Scale the wall", exact=False)).to_be_visible()
    shoot(ada, "scene-skirmish-phone")
    shoot(gm, "scene-skirmish-played")
    button(step(gm), "Start fight").click()
    expect(ada.locator("#strip")).to_contain_text("Sentry 2")
