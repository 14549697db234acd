from django.contrib.staticfiles import finders
from PIL import Image

from tests.journeys.steps import host, join, live


def picture(url):
    return Image.open(finders.find(url.removeprefix("/static/")))


def test_each_icon_is_the_size_that_is_claimed(client):
    icons = client.get("/site.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        with picture(icon["src"]) as found:
            assert icon["sizes"] == f"{found.width}x{found.height}"
    with picture(client.get("/favicon.ico").url) as found:
        assert found.size == (48, 48)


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
