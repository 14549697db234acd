"""The real application, with two yardsticks beside it.

`/relay` is a bare Channels relay, which stores nothing and sends in daphne's usual way. `/floor` is
the least that a server on daphne can do for a stored command: one synced SQLite write, and then a
broadcast by `send_at_once`.
"""

import sqlite3

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from birg_site.asgi import application as site


class Relay(AsyncWebsocketConsumer):
    groups = ["relay"]

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send("relay", {"type": "relayed", "text": text_data})

    async def relayed(self, message):
        await self.send(message["text"])


class Floor:
    def __init__(self):
        self.sends, self.database = [], None

    def open(self):
        self.database = sqlite3.connect(settings.DATA_DIR / "floor.sqlite3", isolation_level=None)
        self.database.executescript(
            "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE IF NOT EXISTS said (text);"
            # A log that has reached its full size syncs sooner than one that is still growing.
            "INSERT INTO said VALUES (zeroblob(4200000));"
        )

    async def __call__(self, scope, receive, send):
        await receive()
        if self.database is None:
            self.open()
        await send({"type": "websocket.accept"})
        self.sends.append(send_at_once := scope["send_at_once"])
        try:
            while text := (await receive()).get("text"):
                self.database.execute("INSERT INTO said VALUES (?)", [text])
                for each in self.sends:
                    each(text.encode())
        finally:
            self.sends.remove(send_at_once)


YARDSTICKS = {"/relay": Relay.as_asgi(), "/floor": Floor()}


async def application(scope, receive, send):
    await YARDSTICKS.get(scope["path"], site)(scope, receive, send)
