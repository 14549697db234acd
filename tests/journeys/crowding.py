"""A full table: eight players, some with names that are very long or read right to left."""

import json
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.journeys.steps import host, live
from tests.support.remote import Remote

LONG = "Wilhelmina Ottoline Fairweather-Strangeways, Warden of the Nine Drowned Caverns."
UNBROKEN = "Grimbold" * 10
HEBREW, ARABIC = "דבורה בת אברהם", "عبد الرحمن الخوارزمي"
NAMES = (LONG, HEBREW, UNBROKEN, ARABIC, "Jo", "Pell", "Sunniva", "Tam")


def crowded_table(browser, server, game):
    """The GM's page, and the phone of the first player, whose character is called `LONG`."""
    gm, invite = host(browser, server, "The Long Table", game=game)
    first, *_ = [_seat(server, invite, number, name) for number, name in enumerate(NAMES, 1)]
    phone = browser.phone()
    cookies = [{"name": c.name, "value": c.value, "url": server.url} for c in first.cookies]
    phone.context.add_cookies(cookies)
    phone.goto(server.url + first.table)
    live(phone)
    expect(gm.locator("#p-party button.seat .name")).to_have_text(list(NAMES))
    return gm, phone


def _seat(server, invite, number, name):
    """Renaming a ready-made character leaves it free to be picked again."""
    player = Remote(server.local_url).invited(urlsplit(invite).path, f"Player {number}")
    with player.socket() as socket:
        socket.do(socket.offered("pick_ready_made")[0])
    page = player.get(player.table)
    character = re.search(r"/characters/[0-9a-f-]{36}/", page)[0]
    typed = {"path": ["name"], "was": re.search(r"<h1[^>]*>([^<]+)", page)[1], "value": name}
    with player.open(f"{character}field", json.dumps(typed).encode()) as answer:
        assert json.load(answer) == {}
    return player
