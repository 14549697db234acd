"""What every page asks of the browser: which scripts to run, and what a home screen opens."""

from tests.journeys.steps import host, join, live


def test_an_inline_script_is_blocked_and_the_browser_fixture_notices(server, browser):
    page = browser.phone()
    page.goto(server.setup_url)
    with page.expect_console_message():
        page.evaluate(
            "document.body.append(Object.assign(document.createElement('script'),"
            " {text: 'window.ran = true'}))"
        )
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in browser.errors[0]
    browser.allow("Content Security Policy")


def test_the_icon_opens_the_players_own_table_in_their_own_browser(server, browser):
    _, invite = host(browser, server)
    phone = join(browser, invite, "Ann", pick=False)
    read = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (read["errors"], read["manifest"]["display"]) == ([], "kBrowser")
    assert read["manifest"]["startUrl"] == phone.url
    again = phone.context.new_page()
    again.goto(read["manifest"]["startUrl"])
    live(again)
    again.goto(server.url + again.locator("[rel=apple-touch-icon]").get_attribute("href"))
    assert again.title().endswith("(180×180)")
