from playwright.sync_api import expect

from tests.journeys.steps import host, join, live, log, say, shoot


def test_a_player_who_doubts_the_dice_looks_at_them(server, browser):
    gm, invite = host(browser, server)
    ann = join(browser, invite, "Ann")
    fair = [face for face, times in enumerate([8, 12, 9, 11, 6, 14], 1) for _ in range(times)]
    server.script_dice(*fair, *[8] * 30, *range(1, 9), 1, 2, 20, 7, 7, 55, 3, 4)
    for page, text in (
        (ann, "/roll 60d6+40d8 # first"),
        (gm, "/roll 3d20+d%+1d4 # second"),
        (gm, "/gmroll 1d12 # third"),
    ):
        say(page, text)
        expect(log(page)).to_contain_text(text.partition("# ")[2])

    ann.locator("[data-open=menu]").first.tap()
    ann.get_by_role("link", name="Are the dice fair?").tap()
    expect(ann.locator("h3")).to_have_text(["60 × d6", "40 × d8", "1 × d4", "3 × d20", "1 × d100"])
    six, eight, four = (ann.locator(".charts section").nth(at) for at in range(3))
    expect(six).to_contain_text("What fair dice do.")
    expect(eight).to_contain_text("Very uneven.")
    expect(four).to_contain_text("Too few to tell. It takes 20 dice.")
    shoot(ann, "dice")
    six.get_by_text("The numbers").tap()
    expect(six.get_by_role("row").last.get_by_role("cell")).to_have_text(["14", "10"])
    shoot(ann, "dice-numbers")
    ann.get_by_role("link", name="Table", exact=True).tap()
    live(ann)
