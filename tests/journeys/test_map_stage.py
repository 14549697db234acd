"""The map as the stage's backdrop: preparing one while another is played, signs, and the TV."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.journeys import board_steps as on_map
from tests.journeys.board_steps import choose, command, drawer, listed, pane, token, undo_button
from tests.journeys.book_steps import open_page
from tests.journeys.steps import button, card, character_of, host, join, live, shoot, tab
from tests.journeys.test_company import television
from tests.support import maps

ON_THE_STAGE = "(one) => one.offsetLeft < innerWidth / 2 && one.dataset.page"


def label(page, name):
    return token(page, name).locator("small")


def is_whole(locator):
    return locator.evaluate("(one) => one.scrollWidth <= one.clientWidth")


def test_the_gm_places_pings_undoes_and_prepares_another_map(browser, server):
    gm, invite = host(browser, server)
    ann = join(browser, invite, "Ann")
    hero = character_of(ann)
    on_map.add_blank(gm)
    on_map.show(gm)
    scene = on_map.open_id(gm)
    for name in ("Bandit", "Bandit archer", "Lurker"):
        command(gm, type="add_foe", name=name)

    ben = join(browser, invite, "Ben")
    late = character_of(ben)
    expect(token(ben, late)).to_be_in_viewport()
    on_map.touch(gm, late)
    expect(card(gm)).to_contain_text(late)
    button(card(gm), "Off the map").click()
    expect(token(ann, late)).to_have_count(0)
    button(card(gm), "Close the card").click()

    choose(gm, "Place")
    gm.get_by_label("Place hidden").check()
    for name, at in [
        ("Lurker", (2, 2)),
        (late, (9, 7)),
        ("Bandit", (9, 5)),
        ("Bandit archer", (11, 5)),
    ]:
        on_map.click(gm, (at[0] + 0.5, at[1] + 0.5))
        button(pane(gm), name).click()
        on_map.expect_at(gm, name, at[0] + 1, at[1] + 1)
    expect(token(ann, "Bandit archer")).to_be_visible()
    expect(ann.locator(".token")).to_have_count(4)
    expect(token(ann, "Lurker")).to_have_count(0)
    for name in ("Bandit", "Bandit archer"):
        expect(label(ann, name)).to_be_visible()
        expect(label(ann, name)).to_have_text(name)
        assert is_whole(label(ann, name))

    expect(undo_button(gm, "Place Bandit archer")).to_be_visible()
    tab(gm, "Party")
    gm.keyboard.press("Control+z")
    expect(token(ann, "Bandit archer")).to_have_count(0)
    expect(undo_button(gm, "Place Bandit")).to_be_visible()
    tab(gm, "Play")

    command(
        gm,
        type="paint_fog",
        scene=scene,
        shape="rectangle",
        reveal=False,
        points=[(16, 0), (20, 15)],
    )
    choose(gm, "Ping")
    on_map.click(gm, (17.5, 7.5))
    expect(gm.locator("#map-caption")).to_have_text("Only you saw that: it is under the fog.")
    tab(ann, "Sheet")
    on_map.click(gm, (2.5, 9.5))
    button(ann, "The GM pinged the map. Look").tap()
    expect(ann.get_by_role("img", name="A ping at column 3, row 10").last).to_be_in_viewport()

    # A spot under a phone's row of buttons is not in view.
    fit = button(ann, "Fit the map")
    fit.tap()
    for _ in range(3):
        ann.locator("#map-view").press("+")
    row, ground = fit.bounding_box(), on_map.spot(ann, (11.5, 9.5))
    ann.mouse.move(**ground)
    ann.mouse.down()
    ann.mouse.move(ground["x"], row["y"] + row["height"] - 5, steps=4)
    ann.mouse.up()
    assert on_map.spot(ann, (11.5, 9.5))["y"] < row["y"] + row["height"]
    on_map.click(gm, (11.5, 9.5))
    expect(ann.get_by_role("img", name="A ping at column 12, row 10")).to_be_attached()
    assert on_map.spot(ann, (11.5, 9.5))["y"] > row["y"] + row["height"] + 10

    on_map.add_blank(gm)
    gm.reload()
    live(gm)
    expect(gm.locator("#map-private")).to_contain_text("Preparing Map 2. Players see Map 1.")
    expect(gm.locator(".token")).to_have_count(0)
    on_map.open_map(gm)
    listed(gm, "Map 2").get_by_text("Rename or delete").click()
    shoot(gm, "map-preparing")
    # Another map opens under the hand that is about to delete this one.
    button(gm, "Back to the table").click()
    expect(token(gm, hero)).to_be_visible()
    delete = button(drawer(gm), "Delete “Map 2”")
    expect(delete).to_have_attribute("data-confirm", re.compile("^Delete “Map 2”"))
    delete.click()
    expect(gm.locator(".map-name")).to_have_text(["Map 1"])
    button(gm, "Put away Map 1").click()
    for page in (gm, ann):
        expect(pane(page)).to_be_hidden()


def test_the_tv_frames_the_action_and_turns_a_long_handouts_pages(browser, server):
    gm, invite = host(browser, server)
    hero = character_of(join(browser, invite, "Ann"))
    tv, link = television(browser, gm)
    tv.clock.install()
    tv.goto(link)
    live(tv)
    command(gm, type="add_scene", columns=60, rows=40)
    on_map.show(gm)
    scene = on_map.open_id(gm)
    command(gm, type="paint_fog", scene=scene, shape="all", reveal=False)
    room = [(27, 17), (34, 23)]
    command(gm, type="paint_fog", scene=scene, shape="rectangle", reveal=True, points=room)

    def expect_square_over(pixels):
        expect(token(tv, hero)).to_be_in_viewport(ratio=1)
        expect(label(tv, hero)).to_be_visible()
        assert label(tv, hero).bounding_box()["height"] >= 18
        assert token(tv, hero).bounding_box()["width"] > pixels

    on_map.expect_colour(tv, (26, 20), (12, 15, 19))
    expect_square_over(70)
    left, right = (on_map.spot(tv, corner)["x"] for corner in room)
    assert 0 < left < right < tv.locator("#stage").bounding_box()["width"]

    command(gm, type="paint_fog", scene=scene, shape="all", reveal=True)
    id = token(gm, hero).get_attribute("data-token")
    command(gm, type="move_token", scene=scene, token=id, to=(3, 3))
    on_map.expect_at(tv, hero, 4, 4)
    expect_square_over(48)

    tab(gm, "Book")
    scroll = maps.encoded(Image.new("RGB", (600, 2400), "wheat"))
    file = {"name": "Scroll.png", "mimeType": "image/png", "buffer": scroll}
    gm.get_by_label("Upload a picture or a PDF").set_input_files(file)
    open_page(gm, "Scroll").get_by_label("Everyone").check()
    handout = tv.get_by_role("region", name="Handout")
    expect(handout).to_have_attribute("data-page", re.compile("of [5-9]$"))
    assert handout.get_by_role("img").bounding_box()["width"] >= 600
    last = handout.get_attribute("data-page")[-1]
    # It keeps the stage to its last page, and then steps aside. The clock also runs by itself.
    turns = []
    while len(turns) < 12 and (place := handout.evaluate(ON_THE_STAGE)):
        turns.append(place)
        tv.clock.fast_forward(12_000)
    assert turns[-1] == f"{last} of {last}"
    assert handout.bounding_box()["x"] >= tv.locator("#stage").bounding_box()["width"]
