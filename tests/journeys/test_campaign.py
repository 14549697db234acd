"""The Tide Is Out, from a fresh server through two sessions a week apart.

The GM has a laptop, and Ada, Bo and Dov have phones. Cleo has a keyboard and a screen reader: she
finds things by role and name, and learns of events from live regions. A TV looks on.
"""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.journeys.board_steps import expect_at, token
from tests.journeys.inputs import Keyboard, pointers
from tests.journeys.steps import button, join, live, log, shoot, stage, step, strip, tab
from tests.journeys.test_company import television
from tests.journeys.test_taps import double_tap
from tests.support.dice_script import FILE_NAME
from tests.support.remote import PASSWORD

ODILE, TESHI, AMBROSE = "Odile Harrowgate", "Teshi Two-Rivers", "Ambrose Quill"
JUNO = "Juno Okafor-Pike"
LIVE_REGIONS = "[aria-live], [role=log], [role=status], [role=alert]"
SLOWLY = {"timeout": 60_000}  # for an adventure's maps to be cut, or a lost server to be found


class Campaign:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    def dice(self, *faces):
        """These, and then twos, in place of any that were left over."""
        (self.server.data_dir / FILE_NAME).write_text("")
        self.server.script_dice(*faces, *[2] * 40)

    def twice(self, control, logs):
        """A double click, whose second half lands on whatever the first has brought."""
        page = control.page
        lines = log(page).locator("> ol > li", has_text=logs)
        count = lines.count() + 1
        touch = page.evaluate("navigator.maxTouchPoints > 0")
        double_tap(control, lambda: expect(lines).to_have_count(count), touch)
        expect(page.locator("[data-busy]")).to_have_count(0)
        expect(lines).to_have_count(count)
        expect(page.locator("#refusal")).to_be_hidden()

    def told(self, text):
        regions = self.cleo.locator(LIVE_REGIONS).filter(has_text=text, visible=True)
        expect(regions.first).to_be_visible()

    def go_on(self, title):
        self.twice(button(self.gm, f"Next: {title}"), title)
        expect(self.gm.locator("#story-title")).to_have_text(title)
        self.told(title)

    def succeed(self):
        self.twice(button(self.gm, "Success"), "Success: ")

    def ask(self, way, who):
        choice = self.gm.get_by_label(f"Who tries: {way}")
        choice.select_option(choice.locator("option", has_text=who).get_attribute("value"))
        waiting = expect(self.gm.locator(".waiting"))
        double_tap(button(self.gm, f"Ask: {way}"), waiting.to_be_visible)
        waiting.to_have_count(1)

    def the_way_in(self):
        """Every tap counts, even one that only puts the cursor in a field."""
        self.gm, self.ada = gm, ada = self.browser.desktop(), self.browser.phone()
        clicks, taps = pointers(gm), pointers(ada)
        gm.goto(self.server.setup_url)
        expect(gm.get_by_label("Username")).to_be_focused()
        gm.keyboard.type("rivka")
        gm.get_by_label("Password").click()
        gm.keyboard.type(PASSWORD)
        button(gm, "Create account").click()
        gm.locator("form", has_text="The Tide Is Out").get_by_role("button").click(**SLOWLY)
        live(gm)
        for unneeded in (".flags .chip", "#say-to", ".undo", "#strip", "#map-tools", "#loot"):
            expect(gm.locator(f"{unneeded}:visible")).to_have_count(0)

        self.invite = gm.get_by_label("Invite link").input_value()
        ada.goto(self.invite)
        ada.get_by_label("Your name").tap()  # an iPhone raises its keyboard for nothing less
        ada.keyboard.type("Ada")
        button(ada, "Join").tap()
        live(ada)
        button(ada, ODILE, exact=False).tap()
        button(gm, "Begin: Low Water").click()
        expect(gm.locator(".story .aloud")).to_be_in_viewport(ratio=1)
        expect(ada.locator("#arrival")).to_contain_text("Agnes Pell")
        assert not ada.locator("#latest").get_by_text("Agnes Pell").is_visible()  # said once
        button(gm, "Ask: See which way the gutters are running").click()
        self.dice(5, 5)
        button(ada, "Roll").tap()
        expect(log(gm)).to_contain_text("2 hits")
        assert 0 < len(clicks) <= 5
        assert 0 < len(taps) <= 4

    def the_others_sit_down(self):
        self.bo = join(self.browser, self.invite, "Bo")
        self.cleo = cleo = self.browser.desktop()
        self.keys = keys = Keyboard(cleo)
        cleo.goto(self.invite)
        keys.enter(cleo.get_by_role("textbox", name="Your name"), "Cleo")
        self.told("Live")
        keys.press(button(cleo, AMBROSE, exact=False))
        self.told(f"Cleo plays {AMBROSE}")
        expect(log(self.gm)).to_contain_text(f"Cleo plays {AMBROSE}")
        self.tv, link = television(self.browser, self.gm)
        self.tv.goto(link)
        expect(self.tv.get_by_role("region", name="Scene")).to_contain_text("Convince the steeple")
        shown = self.tv.get_by_role("region", name="Handout")
        expect(shown).to_contain_text("Verger of St Orrin’s steeple")
        expect(shown.locator("img")).to_have_js_property("naturalWidth", 256)  # her own face
        assert "grandmother" not in self.tv.content()  # the GM's notes on her

    def a_mistake(self):
        gm = self.gm
        expect(gm.locator("#need-offers")).to_be_attached()
        expect(gm.locator("#need-offers")).to_be_hidden()  # it waits for a rest
        self.twice(button(gm, "Failure"), "Failure: ")
        expect(button(gm, "Next: Sentenced to High Water")).to_be_visible()
        for part in ("h1", ".flags"):  # the bar is at its fullest, and only Undo's words are cut
            assert gm.locator(f".bar {part}").evaluate("one => one.scrollWidth <= one.clientWidth")
        button(gm, "Undo: Failure", exact=False).click()
        self.told("The GM undoes: Failure")
        expect(step(self.ada)).to_contain_text("Convince the steeple")
        self.succeed()
        expect(gm.locator(".flags")).not_to_contain_text("Tempo lost")

    def a_crash_on_the_road(self):
        gm, bo = self.gm, self.bo
        self.go_on("The Long Mud")
        self.ask("Track the stilt holes", TESHI)
        expect(button(bo, "Roll")).to_be_visible()
        self.server.kill()
        self.told("No connection")
        self.dice(5, 5, 5)
        button(bo, "Roll").tap()
        expect(bo.locator("#notice")).to_contain_text("1 waiting")
        self.server.start()
        for page in (gm, self.ada, bo, self.cleo, self.tv):
            expect(page.locator("#status")).to_have_text("Live", **SLOWLY)
            expect(log(page).locator("> ol > li", has_text="3 hits")).to_have_count(1)
        tab(gm, "Journey")
        self.twice(button(gm, "Travel one day"), "Day 1")
        expect(self.ada.locator("#road")).to_contain_text("end of day 1")
        self.twice(button(gm, "Travel one day"), "reach the drowned palace")
        self.succeed()

    def a_latecomer_in_the_dark(self):
        gm, cleo = self.gm, self.cleo
        self.go_on("The Drowned Palace")
        self.dov = join(self.browser, self.invite, "Dov")
        for page in (gm, self.dov, self.tv):
            expect(token(page, JUNO)).to_be_visible()
        self.keys.reach(button(cleo, re.compile(f"^{AMBROSE}, column 4, row 7")), back=True)
        cleo.keyboard.press("ArrowDown")
        expect_at(gm, AMBROSE, 4, 8)
        expect(token(gm, "Cellar eel")).to_be_visible()
        for page in (self.dov, cleo, self.tv):
            assert "Cellar eel" not in page.content()
        finds = gm.get_by_role("region", name="To be found")
        self.twice(button(finds, "Tide bell"), "There is loot to take")
        self.twice(button(self.dov, "Take Tide bell"), f"{JUNO} takes: Tide bell")
        shoot(gm, "campaign-palace")
        self.succeed()

    def goodnight(self):
        self.go_on("An Audience")
        for shown in (self.tv.locator("#exhibit"), self.ada.locator("#arrival")):
            expect(shown).to_contain_text("King Osric")  # the first of the scene's two pages
        double_tap(button(self.gm, "Not now"), expect(button(self.gm, "Award")).to_be_visible)
        self.keys.enter(self.cleo.get_by_role("textbox", name="What you prepare"), "A lullaby")
        expect(log(self.gm)).to_contain_text("prepares: A lullaby")
        for _ in ("won the bell", "held on to it"):  # the second offer takes the first one's place
            self.twice(button(self.gm, "Award"), f"1 xp for {JUNO}")
        self.twice(button(self.gm, "End the session"), "Session 1 ends")
        self.told("Session 1 ends")

    def a_week_passes(self):
        """Every tab is closed, and the server is next started with its clock a week on."""
        week_on = datetime.now(UTC) + timedelta(weeks=1)
        pages = (self.gm, self.ada, self.bo, self.cleo, self.dov, self.tv)
        addresses = [page.url for page in pages]
        assert self.keys.pointed == []
        for page in pages:
            assert all(one["expires"] > week_on.timestamp() for one in page.context.cookies())
            page.close()
        self.server.settings = "tests.support.next_week_settings"
        self.server.restart()
        pages = [page.context.new_page() for page in pages]
        self.gm, self.ada, self.bo, self.cleo, self.dov, self.tv = pages
        self.keys = Keyboard(self.cleo)
        for page, address in zip(pages, addresses, strict=True):
            page.goto(address)
            live(page)

        self.twice(button(self.gm, "Start the session"), "Session 2 begins")
        for page in (self.ada, self.tv):
            expect(log(page)).to_contain_text(f"Tide bell, for {JUNO}")
        self.told("Last time")
        at = log(self.gm).locator("time").last.get_attribute("datetime")
        assert datetime.fromisoformat(at) > week_on
        shoot(self.ada, "campaign-last-time")

    def a_dead_phone_at_customs(self):
        gm = self.gm
        self.go_on("Anything to Declare")
        expect(step(self.bo)).to_contain_text("You are in Vigil")
        expect(button(gm, "Success")).to_be_visible()
        self.ask("Ask him why his trousers are wet", TESHI)
        expect(button(self.bo, "Roll")).to_be_visible()
        expect(self.bo.get_by_text("You are in Vigil")).to_be_hidden()  # until he has rolled
        self.bo.context.close()

        self.bo = bo = self.browser.phone()
        bo.goto(self.invite)
        bo.get_by_text("Played here before?").tap()
        button(bo, f"Bo ({TESHI})").tap()
        let_in = button(gm, "Let them in")
        double_tap(let_in, expect(let_in).to_be_hidden)
        live(bo)
        self.dice(6, 6)
        self.twice(button(bo, "Roll"), "his trousers are wet")
        expect(gm.locator(".waiting")).to_have_count(0)
        self.succeed()

    def the_ball(self):
        self.go_on("Lady Marchbanks Is At Sea")
        self.ask("Tell her whose child it is", AMBROSE)
        self.told(re.compile(r"The GM calls for a\s+move\s+Tell her whose child it is"))
        self.dice(5)
        self.keys.press(button(self.cleo, "Roll"))
        self.told(re.compile("whose child it is.*1 hit", re.DOTALL))
        expect(self.gm.locator(".waiting")).to_have_count(0)
        self.succeed()

    def the_attic(self):
        gm, cleo, keys = self.gm, self.cleo, self.keys
        self.go_on("The Dreaming Room")
        expect(self.tv.locator("body.spotlit #exhibit")).to_be_visible()  # shown with the scene
        self.dice(*[2] * 7, 6, 6)  # Odile's three dice and Teshi's four, then Ambrose's
        self.twice(button(gm, "Toss up"), f"{AMBROSE} wins")
        expect(strip(self.tv)).to_contain_text("toss-up 1")
        expect(self.tv.locator("#exhibit")).to_be_hidden()  # so many fighters leave it no room
        self.told(f"{AMBROSE} wins")
        shoot(gm, "campaign-fray")
        for face in strip(gm).locator(".avatar").all()[:6]:  # with the drawer open
            expect(face).to_be_in_viewport(ratio=1)
        keys.press(button(cleo, "Mr Lull", exact=False).first, back=True)
        self.told("Strike Mr Lull")
        self.dice(5)
        keys.press(button(cleo, "Roll"))
        expect(log(gm).locator("> ol > li").last).to_contain_text("1 hit")
        expect(log(self.tv).locator(".lead").get_by_text("1 hit").first).to_be_in_viewport(ratio=1)
        shoot(self.tv, "campaign-tv")
        expect(gm.locator("#backdrop-title")).to_have_css("opacity", "0")  # faces would lie on it
        # Or a face that takes the focus would scroll it.
        assert stage(gm).evaluate("one => one.scrollHeight === one.clientHeight")
        self.twice(button(gm, "End the fray"), "The fray ends")

    def high_water(self):
        gm = self.gm
        self.go_on("Rise and Shine")
        self.succeed()
        self.go_on("High Water")
        expect(gm.locator("#world-name")).to_have_text("The Brine")
        double_tap(button(gm, "Not now"), expect(gm.locator("#need-offers")).to_be_hidden)
        self.twice(button(gm, "Award"), "still standing")
        self.twice(button(gm, "End the session"), "Session 2 ends")
        self.told(re.compile("Session 2 ends.*Success: Wake her slowly", re.DOTALL))
        assert self.keys.pointed == []


def test_newcomers_play_two_sessions_whatever_goes_wrong(browser, server):
    browser.allow_network_errors()
    campaign = Campaign(browser, server)
    campaign.the_way_in()
    campaign.the_others_sit_down()
    campaign.a_mistake()
    campaign.a_crash_on_the_road()
    campaign.a_latecomer_in_the_dark()
    campaign.goodnight()
    campaign.a_week_passes()
    campaign.a_dead_phone_at_customs()
    campaign.the_ball()
    campaign.the_attic()
    campaign.high_water()
