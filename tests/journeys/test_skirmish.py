"""A fighter built from nothing, a wall, a trap and a crowd. stage_others.py has a whole fight."""

from playwright.sync_api import expect

from tests.journeys.board_steps import add_blank, choose, drag, expect_at, show, tap, token, touch
from tests.journeys.crowding import HEBREW, LONG, NAMES, crowded_table
from tests.journeys.steps import (
    button,
    card,
    host,
    join,
    live,
    log,
    menu,
    say,
    shoot,
    step,
    strip,
    tab,
)


def go(page):
    return page.get_by_role("region", name="The fight")


def lay_out(gm):
    add_blank(gm)
    show(gm)


def add_foes(gm, number=1):
    button(go(gm), "Add foes").click()
    gm.get_by_label("How many").fill(str(number))
    button(gm, "Add").click()
    expect(gm.locator("#p-foes li")).to_have_count(number)
    tab(gm, "Play")


def end_go(page, whose):
    expect(go(page)).to_contain_text(whose)
    button(go(page), "End go").click()


def test_a_player_builds_a_fighter_and_prints_them(browser, server):
    _, invite = host(browser, server, game="Skirmish")
    phone = join(browser, invite, "Ann", pick=False)
    phone.get_by_text("Build your own").tap()
    button(phone, "Veteran, 6").tap()
    expect(phone.get_by_label("BD, body")).to_have_value("6")
    phone.get_by_label("BD, body").fill("8")
    shoot(phone, "skirmish-build-stats")
    phone.get_by_role("link", name="Next: arms").tap()
    phone.get_by_text("Compose a weapon").tap()
    phone.get_by_label("Weapon’s name").fill("Billhook")
    for name in ("Sharp", "Lever", "Two-handed"):
        phone.get_by_role("checkbox", name=name).check()
    button(phone, "Add this weapon").tap()
    expect(phone.locator("#items")).to_contain_text("Billhook")
    shoot(phone, "skirmish-build-arms")
    phone.get_by_role("link", name="Next: skills").tap()
    button(phone, "Add skill").tap()
    expect(phone.locator("#trained")).to_contain_text("Athletic")
    shoot(phone, "skirmish-build-skills")
    phone.get_by_role("link", name="Next: name").tap()
    phone.get_by_label("Name", exact=True).fill("Wren")
    button(phone, "Finish").tap()
    live(phone)
    tab(phone, "Sheet")
    phone.get_by_role("link", name="Edit and history").tap()
    expect(phone.get_by_text("Edit or mend arms")).to_be_visible()
    phone.get_by_role("link", name="Print").tap()
    expect(phone.locator(".paper")).to_contain_text("AT 6 · 1D + 16 sharp")
    shoot(phone, "skirmish-print")


def test_a_wall_is_broken_with_real_dice_on_a_small_light_phone(browser, server):
    gm, invite = host(browser, server, game="Skirmish")
    phone = join(browser, invite, "Ann")
    phone.set_viewport_size({"width": 360, "height": 740})
    phone.emulate_media(color_scheme="light")
    lay_out(gm)
    expect_at(gm, "Ysolde Marr", 11, 8)
    choose(gm, "Walls")
    drag(gm, (11, 5), (11, 10))
    # The wall is sent first, so it is there by the time that this is logged.
    menu(gm).get_by_label("Allow real dice").check()
    expect(log(phone)).to_contain_text("Setting on")
    gm.keyboard.press("Escape")
    button(phone, "Other actions").tap()
    button(phone, "Aim at walls and doors").tap()
    expect(phone.locator("#deeds")).to_contain_text("Leave walls and doors alone")
    tap(phone, (11, 7.5))
    wall = phone.locator("#map-card")
    expect(wall).to_contain_text("Wall or heavy door: AR 8, 8 hits left, KB 14")
    wall.get_by_text("I rolled real dice").tap()
    # Keys typed into the card are not the map's, which would zoom and undo.
    faces = wall.get_by_label("Faces")
    faces.press_sequentially("9-")
    expect(faces).to_have_value("9-")
    faces.press("Control+z")
    faces.fill("9 1 5")
    say(gm, "Put your back into it.")
    expect(log(phone)).to_contain_text("Put your back into it.")
    expect(phone.get_by_text("nothing to undo on this map")).to_have_count(0)
    shoot(phone, "skirmish-wall")
    button(wall, "Enter").tap()
    expect(go(phone)).to_contain_text("straight through")
    expect(log(gm)).to_contain_text("real dice, typed in")


def test_a_gm_on_a_phone_springs_a_trap_and_a_latecomer_appears_and_rallies(browser, server):
    gm, invite = host(browser, server, game="Skirmish")
    phone = join(browser, invite, "Ann")
    gm.set_viewport_size({"width": 390, "height": 844})
    expect(gm.locator("#map-options")).to_have_css("display", "none")
    expect(gm.locator("#next")).to_have_css("max-height", "422px")  # no map tool is in use
    tab(gm, "Roll")
    gm.locator("#call-form").get_by_label("Ysolde Marr").check()
    gm.get_by_label("Against a trap").check()
    shoot(gm, "skirmish-gm-phone-call")
    button(gm, "Call").click()
    server.script_dice(9)
    phone.locator(".ask button.roll").tap()
    expect(log(gm).locator(".die")).to_have_count(1)
    expect(gm.locator("#called")).to_have_count(0)

    tab(gm, "Scene")
    gm.get_by_text("Change a fighter").click()
    gm.locator("#rulings details > summary").click()
    gm.locator("#rulings").get_by_label("Hits").fill("11")
    shoot(gm, "skirmish-gm-phone-ruling")
    button(gm, "Set health").click()
    expect(phone.locator("#p-party")).to_contain_text("11 of 24 hits")

    lay_out(gm)
    add_foes(gm)
    expect(token(gm, "Bandit")).to_be_visible()
    touch(gm, "Ysolde Marr")
    button(card(gm), "Off the map").click()
    expect(token(gm, "Ysolde Marr")).to_have_count(0)
    button(card(gm), "Close the card").click()
    button(go(gm), "Start fight").click()
    expect(go(phone)).to_contain_text("Tap a lit square on the edge")
    shoot(gm, "skirmish-gm-phone-map")
    expect(token(phone, "Bandit")).to_be_visible()
    shoot(phone, "skirmish-edge")
    button(phone, "Fit the map").tap()
    tap(phone, (0.85, 7.8))
    expect_at(gm, "Ysolde Marr", 1, 8)

    end_go(phone, "The move action is left")
    end_go(gm, "Bandit’s go")
    expect(go(phone)).to_contain_text("Turn 2")
    button(phone, "Other actions").tap()
    button(phone, "Rallying cry", exact=False).tap()
    expect(log(gm)).to_contain_text("Rallying cry")


def test_eight_players_face_fifteen_foes(browser, server):
    gm, phone = crowded_table(browser, server, "Skirmish")
    lay_out(gm)
    expect(token(gm, HEBREW)).to_be_visible()
    add_foes(gm, 15)
    expect(token(gm, "Bandit 15")).to_be_visible()
    button(go(gm), "Start fight").click()
    expect(go(phone)).to_contain_text("Your go")
    expect(go(gm)).to_contain_text("Turn 1")

    expect(strip(gm).locator("li")).to_have_count(len(NAMES) + 15)
    expect(gm.locator("#order li")).to_have_count(len(NAMES) + 15)
    tab(gm, "Roll")
    button(gm.locator("#call-form"), "Everyone").click()
    button(gm, "Call").click()
    expect(gm.locator("#called form")).to_have_count(len(NAMES))
    shoot(gm, "skirmish-crowd-gm")

    # A called roll is one tap, even on the map.
    expect(step(phone).get_by_role("heading", name="BD save")).to_be_in_viewport()
    expect(step(phone)).to_contain_text("70% for Average 10")
    expect(token(phone, "Bandit 15")).to_have_count(1)
    shoot(phone, "skirmish-crowd")
    server.script_dice(4)
    button(step(phone), "Roll").tap()
    expect(log(gm).locator("article", has_text=LONG)).to_contain_text("10 against Average 10")
