"""Seats, calls, whispers and the other three action sequences, in the browser."""

from playwright.sync_api import expect

from tests.journeys.steps import (
    button,
    card,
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


def test_called_rolls_opposed_moves_and_real_dice(browser, server):
    gm, invite = host(browser, server)
    ann, ben = join(browser, invite, "Ann"), join(browser, invite, "Ben")

    tab(gm, "Roll")
    button(gm, "Everyone").click()
    gm.get_by_label("Opposed").check()
    gm.get_by_label("What for").fill("First to the boat")
    expect(gm.locator(".for-roll .preview")).to_contain_text("78% for at least 1 hit")
    button(gm, "Ask").click()
    expect(ann.locator(".call")).to_contain_text(f"opposed by {character_of(ben)}")
    button(ann, "Roll").tap()  # one tap
    expect(log(gm).locator(".landed")).to_have_count(1)

    menu(gm)
    gm.get_by_label("Allow real dice").check()
    shoot(gm, "menu")
    button(gm, "Close").click()
    ben.get_by_text("I rolled real dice").tap()
    ben.get_by_label("Faces, in this order").fill("5 7 3 3")
    button(ben, "Enter").tap()
    expect(ben.get_by_role("alert")).to_contain_text("Die 2 is a d6")
    ben.get_by_label("Faces, in this order").fill("5 6 3 3")
    expect(button(ben, "Roll")).to_have_count(0)  # which would throw those faces away
    shoot(ben, "real-dice")
    button(ben, "Enter").tap()
    expect(log(ann)).to_contain_text("real dice, typed in")
    expect(log(gm).locator(".sides > div")).to_have_count(2)
    shoot(ben, "opposed")

    for tap in (
        lambda: tab(ann, "Sheet"),
        ann.locator("#p-sheet [data-command*=start_roll]").first.tap,
    ):
        tap()
    button(ann, "Roll").tap()  # three from anywhere
    expect(log(gm).locator(".landed")).to_have_count(3)


def test_whispers_and_a_refused_message(browser, server):
    gm, invite = host(browser, server)
    ann, ben = join(browser, invite, "Ann"), join(browser, invite, "Ben")
    say(ann, "/roll 6d10>8")
    expect(ann.get_by_role("alert")).to_contain_text(">=")
    expect(ann.get_by_label("Message")).to_have_value("/roll 6d10>8")

    ann.get_by_label("To", exact=True).select_option(label="Whisper to GM")
    say(ann, "I still have the keys")
    say(gm, "/gmroll d20 # the warden’s hearing")
    for n in range(32):
        say(gm, f"line {n}")
    expect(log(ben)).to_contain_text("line 31")
    expect(log(gm)).to_contain_text("whispers to GM: I still have the keys")
    ben.reload()
    tab(ben, "Log")
    button(ben, "Show earlier").tap()
    expect(log(ben)).to_contain_text("Ann takes a seat.")
    assert "the keys" not in ben.content()
    assert "hearing" not in ben.content() + log(ann).inner_html()


def test_a_seat_moves_to_a_new_phone_and_is_then_removed(browser, server):
    browser.allow("status of 403")
    gm, invite = host(browser, server)
    old = join(browser, invite, "Ann")
    character = character_of(old)
    menu(gm)
    gm.locator(".seating summary").click()
    button(gm, "Move to a new phone").click()
    new = browser.phone()
    new.goto(gm.get_by_label("Link for the new phone").input_value())
    button(new, "Take this seat").tap()
    live(new)
    assert character_of(new) == character
    expect(old.get_by_role("heading")).to_have_text("You have no seat at this table")

    button(gm.get_by_role("dialog"), "Remove").click()
    expect(new.get_by_role("heading")).to_have_text("You have no seat at this table")
    button(gm, "Show the invite").click()
    button(gm, "Renew the link").click()
    expect(gm.get_by_label("Invite link")).not_to_have_value(invite)


def test_a_chase_turns_into_a_duel_and_then_mayhem(browser, server):
    gm, invite = host(browser, server)
    ann = join(browser, invite, "Ann")
    hero = character_of(ann)
    gm.set_viewport_size({"width": 390, "height": 844})  # the GM's screen works on a phone too
    tab(gm, "Foes")
    gm.get_by_label("Foe’s name").fill("Toll warden")
    gm.locator("#add-foe").get_by_label("Hidden").check()
    button(gm.locator("#add-foe"), "Add").click()
    gm.locator(".foe-list .foe-row").click()
    expect(card(gm)).to_be_visible()
    shoot(gm, "gm-phone-card")
    assert "Toll warden" not in ann.content()
    button(card(gm), "Reveal").click()
    expect(log(ann)).to_contain_text("Toll warden appears.")
    button(gm, "Close the card").click()

    tab(gm, "Scene")
    button(gm, "Chase").click()
    server.script_dice(2, 1, 1, 6, 8)
    button(gm, "Toss up").click()
    expect(ann.locator("#cue")).to_contain_text("Toll warden may still react")
    button(gm, "Toll warden reacts").click()
    shoot(gm, "gm-phone-chase")
    button(step(gm), f"Ask {hero.split()[0]}").click()
    server.script_dice(6, 6, 6, 6)
    button(ann, "Roll").tap()
    expect(log(gm)).to_contain_text("in the clear")

    expect(gm.locator("#toss-up")).to_be_disabled()
    button(gm, "Toll warden fails").click()
    tab(gm, "Scene")
    gm.get_by_label("Change the kind").select_option("duel")
    tab(gm, "Play")
    server.script_dice(2, 1, 1, 6, 8)
    button(gm, "Toss up").click()
    expect(button(ann, "React")).to_be_visible()
    button(gm, "Go on without them").click()
    expect(button(ann, "React")).to_have_count(0)

    button(gm, "The full table").click()
    gm.get_by_label("Change the kind").select_option("mayhem")
    gm.locator("summary.fighter", has_text="Toll warden").click()
    button(gm.locator("#sequence"), "Mark down").click()
    expect(ann.locator(".fighter .name")).to_have_text([hero, "The mayhem"])


def test_where_websockets_are_blocked_play_goes_on_by_polling(browser, server):
    gm, invite = host(browser, server)
    phone = browser.phone()
    phone.route_web_socket("**/socket", lambda socket: socket.close())
    phone.goto(invite)
    phone.get_by_label("Your name").fill("Ann")
    button(phone, "Join").tap()
    expect(phone.locator("#notice")).to_contain_text("Websockets are blocked")
    phone.locator(".picks button").first.tap()
    tab(gm, "Party")
    expect(gm.get_by_text("Ann, connected")).to_be_visible()
    say(gm, "Welcome")
    expect(log(phone)).to_contain_text("Welcome")


def test_a_rules_term_opens_the_searchable_quick_reference(browser, server):
    _, invite = host(browser, server)
    ann = join(browser, invite, "Ann")
    button(ann, "Make a move").tap()
    step(ann).locator("a[href='#term-measure']").tap()
    expect(ann.locator("#reference .asked dt")).to_have_text("Measures")
    expect(ann.locator("#reference .asked")).to_be_in_viewport()
    shoot(ann, "reference")
    ann.get_by_label("Search the rules").fill("pair of 1s")
    expect(ann.locator("#reference dt:visible")).to_have_text(["Threats and snake-eyes"])


def test_a_whisper_stays_a_whisper_through_a_reload_and_its_listeners_leaving(browser, server):
    browser.allow("status of 403")
    gm, invite = host(browser, server)
    join(browser, invite, "Cy", pick=False)
    ann = join(browser, invite, "Ann")
    tab(ann, "Log")
    ann.get_by_label("To", exact=True).select_option(label="Whisper to Cy")
    ann.get_by_label("Message").fill("The secret plan")
    ann.reload()
    live(ann)
    menu(gm)
    gm.locator(".seating summary").first.click()
    button(gm.get_by_role("dialog"), "Remove").first.click()
    expect(log(ann)).to_contain_text("Cy leaves the table.")
    ann.get_by_label("Message").press("Enter")
    expect(ann.get_by_role("alert")).to_contain_text("That seat has been removed")
    expect(ann.get_by_label("Message")).to_have_value("The secret plan")
    assert "secret plan" not in gm.content()


def test_taps_made_offline_all_count_and_every_refusal_is_shown(browser, server):
    browser.allow_network_errors()
    gm, invite = host(browser, server)
    ann = join(browser, invite, "Ann")
    button(ann, "Make a move").tap()
    expect(button(ann, "Roll")).to_be_visible()
    ann.context.set_offline(True)
    expect(ann.locator("#status")).to_have_text("Offline")
    for name in ("Frame 4", "Craft 2", "Frame 4", "Roll"):
        button(ann, name).tap()
    for text in ("/w Bob first", "/w Bob second", "Hello"):
        say(ann, text)
    ann.context.set_offline(False)
    expect(log(ann)).to_contain_text("Hello")
    expect(log(gm)).to_contain_text("Frame/motion")
    expect(ann.get_by_label("Message")).to_have_value("/w Bob first")
    expect(ann.get_by_role("alert")).to_contain_text("You wrote: /w Bob second")


def test_a_switch_that_was_touched_still_follows_the_server(browser, server):
    gm, _ = host(browser, server)
    menu(gm)
    gm.get_by_label("Allow real dice").check()
    button(gm, "Close").click()
    button(gm, "Undo", exact=False).first.click()
    expect(log(gm)).to_contain_text("The GM undoes")
    expect(gm.get_by_label("Allow real dice")).not_to_be_checked()
