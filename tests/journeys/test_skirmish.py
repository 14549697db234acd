"""Two against two on a walled map, and a fighter built from nothing."""

from playwright.sync_api import expect

from tests.journeys.board_steps import choose, click, drag, expect_at, open_map, pane, tap, token
from tests.journeys.crowding import HEBREW, LONG, NAMES, crowded_table
from tests.journeys.steps import button, host, join, live, log, say, shoot, tab


def go(page):
    return page.get_by_role("region", name="The fight")


def card(page):
    return page.locator("#map-card")


def aim(page, target, press):
    """The first tap on a target, which shows the odds."""
    expect(token(page, target)).to_contain_class("target")
    press(token(page, target))
    expect(card(page)).to_contain_text("to hit")


def touch(locator):
    locator.tap()


def end_go(page, whose):
    expect(go(page)).to_contain_text(whose)
    button(go(page), "End go").click()


def test_two_against_two_on_a_walled_map(browser, server):
    gm, invite = host(browser, server, "The Ford", game="Skirmish")
    ysolde, tamsin = join(browser, invite, "Ann"), join(browser, invite, "Ben")
    open_map(gm)
    button(gm, "Blank grid").click()
    gm.locator("#map-show").click()
    expect_at(gm, "Ysolde Marr", 11, 8)
    button(go(gm), "Add foes").click()
    gm.get_by_label("How many").fill("2")
    shoot(gm, "skirmish-add-foes")
    button(gm, "Add").click()
    expect(token(gm, "Bandit 2")).to_be_visible()
    for name, (x, y) in {"Bandit": (13, 7), "Bandit 2": (13, 4)}.items():
        box, size = token(gm, name).evaluate("t => t.style.translate"), 64
        start = [float(part.removesuffix("px")) / size + 0.5 for part in (*box.split(), "0px")[:2]]
        drag(gm, start, (x + 0.5, y + 0.5))
        expect_at(gm, name, x + 1, y + 1)
    choose(gm, "Walls")
    drag(gm, (12, 2), (12, 6))
    choose(gm, "Move")
    button(go(gm), "Start fight").click()

    # Tamsin has the highest AC. The wall hides one bandit from her bow.
    expect(go(tamsin)).to_contain_text("Your go")
    expect(go(ysolde)).to_contain_text("You are next")
    aim(tamsin, "Bandit", touch)
    expect(token(tamsin, "Bandit 2")).not_to_contain_class("target")
    expect(card(tamsin)).to_contain_text("55% to hit")
    button(card(tamsin), "Precision").tap()
    expect(card(tamsin)).to_contain_text("72% to hit")
    shoot(tamsin, "skirmish-preview")
    server.script_dice(9, 2, 5)
    button(card(tamsin), "Attack").tap()
    expect(log(gm)).to_contain_text("a hit · 8 damage · bleeding 1")
    expect(go(tamsin)).to_contain_text("follow up")
    end_go(tamsin, "Your go")

    # Ysolde closes in, wounds the bandit with her sword and follows up with a kick.
    expect(go(ysolde)).to_contain_text("Two actions")
    expect(token(ysolde, "Ysolde Marr")).to_contain_class("acts")
    shoot(ysolde, "skirmish-move")
    tap(ysolde, (12.5, 7.5))
    expect_at(gm, "Ysolde Marr", 13, 8)
    aim(ysolde, "Bandit", touch)
    server.script_dice(8, 1, 1)
    button(card(ysolde), "Attack").tap()
    expect(go(ysolde)).to_contain_text("follow up")
    aim(ysolde, "Bandit", touch)
    button(card(ysolde), "Punch or kick").tap()
    expect(card(ysolde)).to_contain_text("It costs 1 AC")
    shoot(ysolde, "skirmish-follow-up")
    button(card(ysolde), "Follow up").tap()
    expect(log(gm)).to_contain_text("will follow up on Bandit at count 5")

    # The bandit fumbles. The GM takes it back, and he fumbles again.
    for taken_back in (True, False):
        expect(go(gm)).to_contain_text("Bandit’s go")
        aim(gm, "Ysolde Marr", lambda target: target.click())
        shoot(gm, "skirmish-gm")
        server.script_dice(1, 9, 1)
        click(gm, (12.5, 7.5))
        expect(go(ysolde)).to_contain_text("a fumble, drops Club")
        expect(token(ysolde, "Club")).to_have_count(1)
        expect(gm.locator("#p-undo")).to_contain_text("a fumble")
        if taken_back:
            gm.locator("#p-undo button").click()
            for page in (gm, ysolde):
                expect(token(page, "Club")).to_have_count(0)
    end_go(gm, "The move action is left")
    end_go(gm, "Bandit 2’s go")

    # The kick's count has come.
    aim(ysolde, "Bandit", touch)
    server.script_dice(9, 1, 3)
    button(card(ysolde), "Follow up").tap()
    expect(log(gm)).to_contain_text("taken out")

    expect(go(tamsin)).to_contain_text("Turn 2")
    button(tamsin, "Other actions").tap()
    shoot(tamsin, "skirmish-actions")
    button(tamsin, "Take up Dagger", exact=False).tap()
    end_go(tamsin, "One action")
    end_go(ysolde, "Your go")
    server.script_dice(1)
    button(go(gm), "Try to recover").click()
    expect(log(gm)).to_contain_text("back in the fight")
    expect(pane(ysolde).get_by_role("list", name="Positions")).to_contain_text("5 of 20 hits")

    tab(gm, "Scene")
    button(gm, "End fight").click()
    expect(gm.locator("#cue")).to_contain_text("No fight")
    gm.get_by_text("Experience and rest").click()
    gm.locator("#award").get_by_label("Ysolde Marr").check()
    button(gm, "Give an experience roll").click()
    button(go(ysolde), "Roll…").tap()
    server.script_dice(100)
    button(ysolde, "Roll for experience").tap()
    expect(button(ysolde, "AT")).to_be_visible()
    shoot(ysolde, "skirmish-experience")
    button(ysolde, "AT").tap()
    expect(log(gm)).to_contain_text("Ysolde Marr’s AT rises to 7")
    for part in ("Call for a skill or save", "Change a fighter", "Bandit 2"):
        gm.locator("[data-pane=play] summary", has_text=part).click()
    shoot(gm, "skirmish-scene")

    # A roll from the sheet is three taps.
    tab(ysolde, "Sheet")
    button(ysolde, "Leadership").tap()
    expect(ysolde.locator("[data-preview]")).to_contain_text("90% for Average 10")
    shoot(ysolde, "skirmish-sheet")
    server.script_dice(2)
    button(ysolde, "Roll").tap()
    expect(log(gm)).to_contain_text("10 against Average 10")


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
    open_map(gm)
    button(gm, "Blank grid").click()
    gm.locator("#map-show").click()
    expect_at(gm, "Ysolde Marr", 11, 8)
    choose(gm, "Walls")
    drag(gm, (11, 5), (11, 10))
    # The wall is sent first, so it is there by the time that this is logged.
    button(gm, "Table ▾").click()
    gm.get_by_label("Allow real dice").check()
    expect(log(phone)).to_contain_text("Setting on")
    gm.keyboard.press("Escape")
    open_map(phone)
    button(phone, "Other actions").tap()
    button(phone, "Aim at walls and doors").tap()
    expect(phone.locator("#deeds")).to_contain_text("Leave walls and doors alone")
    tap(phone, (11, 7.5))
    expect(card(phone)).to_contain_text("Wall or heavy door: AR 8, 8 hits left, KB 14")
    card(phone).get_by_text("I rolled real dice").tap()
    # Keys typed into the card are not the map's, which would zoom and undo.
    faces = card(phone).get_by_label("Faces")
    faces.press_sequentially("9-")
    expect(faces).to_have_value("9-")
    faces.press("Control+z")
    faces.fill("9 1 5")
    say(gm, "Put your back into it.")
    expect(log(phone)).to_contain_text("Put your back into it.")
    expect(phone.get_by_text("nothing to undo on this map")).to_have_count(0)
    shoot(phone, "skirmish-wall")
    button(card(phone), "Enter").tap()
    expect(go(phone)).to_contain_text("straight through")
    expect(log(gm)).to_contain_text("real dice, typed in")


def test_a_gm_on_a_phone_springs_a_trap_and_a_latecomer_appears_and_rallies(browser, server):
    gm, invite = host(browser, server, game="Skirmish")
    phone = join(browser, invite, "Ann")
    gm.set_viewport_size({"width": 390, "height": 844})
    gm.get_by_text("Call for a skill or save").click()
    gm.locator("#call-form").get_by_label("Ysolde Marr").check()
    gm.get_by_label("Against a trap").check()
    shoot(gm, "skirmish-gm-phone-call")
    button(gm, "Call").click()
    server.script_dice(9)
    phone.locator(".ask button.roll").tap()
    expect(log(gm).locator(".die")).to_have_count(1)
    expect(gm.locator("#called")).to_have_count(0)

    gm.get_by_text("Change a fighter").click()
    gm.locator("#rulings details > summary").click()
    gm.locator("#rulings").get_by_label("Hits").fill("11")
    shoot(gm, "skirmish-gm-phone-ruling")
    button(gm, "Set health").click()
    expect(phone.locator("#p-party")).to_contain_text("11 of 24 hits")

    open_map(gm)
    button(gm, "Blank grid").click()
    gm.locator("#map-show").click()
    button(go(gm), "Add foes").click()
    button(gm, "Add").click()
    expect(token(gm, "Bandit")).to_be_visible()
    token(gm, "Ysolde Marr").click()
    button(card(gm), "Remove").click()
    expect(token(gm, "Ysolde Marr")).to_have_count(0)
    button(go(gm), "Start fight").click()
    expect(go(phone)).to_contain_text("Tap a lit square on the edge")
    shoot(gm, "skirmish-gm-phone-map")
    expect(token(phone, "Bandit")).to_be_visible()
    shoot(phone, "skirmish-edge")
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
    open_map(gm)
    button(gm, "Blank grid").click()
    gm.locator("#map-show").click()
    expect(token(gm, HEBREW)).to_be_visible()
    button(go(gm), "Add foes").click()
    gm.get_by_label("How many").fill("15")
    button(gm, "Add").click()
    expect(token(gm, "Bandit 15")).to_be_visible()
    button(go(gm), "Start fight").click()
    expect(go(phone)).to_contain_text("Your go")
    expect(go(gm)).to_contain_text("Turn 1")

    tab(gm, "Scene")
    expect(gm.locator("#order li")).to_have_count(len(NAMES) + 15)
    gm.get_by_text("Call for a skill or save").click()
    button(gm.locator("#call-form"), "Everyone").click()
    button(gm, "Call").click()
    expect(gm.locator("#called form")).to_have_count(len(NAMES))
    shoot(gm, "skirmish-crowd-gm")

    # A called roll is one tap, even on the map.
    expect(go(phone)).to_contain_text("BD save: 70% for Average 10")
    expect(token(phone, "Bandit 15")).to_have_count(1)
    shoot(phone, "skirmish-crowd")
    server.script_dice(4)
    button(go(phone), "Roll").tap()
    expect(log(gm).locator("article", has_text=LONG)).to_contain_text("10 against Average 10")
