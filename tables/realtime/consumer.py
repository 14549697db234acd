"""A table's websockets: a seat's, and the shared screen's."""

import asyncio
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from birg_site.lib import rate_limits
from birg_site.lib.addresses import address_for_phones
from rules.refusal import Refusal
from tables.models import Seat
from tables.realtime import sign_ins
from tables.realtime.client import GONE, HANG_UP, READ_ONLY, Client, Frame, encoded
from tables.realtime.messages import read_message
from tables.realtime.room import Room
from tables.rendering import screen

SEAT_GONE, TRY_AGAIN = 4403, 4503
# For one seat, or all of a table's screens, in one process. A page that is turned away polls.
MAX_SOCKETS = 10


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A seat's socket. It has no channel, since its room listens for the whole table."""

    room: Room | None = None
    ended = False

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Channels' own loop makes a task for each message, and queues it behind a thread.
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while message := await receive():
                    await getattr(self, get_handler_name(message))(message)
        finally:
            # Not in disconnect(), which is skipped when the consumer is cancelled or fails.
            sign_ins.unwatch(self.end)
            if self.room:
                await self.room.leave(self.client)

    async def admit(self) -> tuple[str, Client] | None:
        """The table's id and a watcher of it, if this browser may have one."""
        table_id = self.scope["url_route"]["kwargs"]["table_id"]
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        sign_in = await database_sync_to_async(sign_ins.of)(headers.get(b"cookie", ""))
        if sign_in is None:
            return None
        seats = Seat.at_live_tables().filter(table=table_id, user=sign_in.user)
        if not await database_sync_to_async(seats.exists)():
            return None
        self.sign_in, origin = sign_in, headers.get(b"origin", "")
        return table_id, Client(sign_in.user, address_for_phones(origin), origin=origin)

    async def connect(self) -> None:
        admitted = await self.admit()
        if not admitted or Room.sockets_of(admitted[0], admitted[1].user) >= MAX_SOCKETS:
            await self.close()
            return
        table_id, self.client = admitted
        await self.accept()
        self.room = Room.enter(table_id, self.client, self.send_frame)
        if not self.client.screen:
            sign_ins.watch(self.sign_in, self.end)

    async def end(self) -> None:
        await self.send_frame(GONE)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room is None:
            return
        # Held back, not refused, so that a page that was offline loses none of its waiting taps.
        while wait := rate_limits.wait_for("message", (self.room.table_id, self.client.user)):
            await asyncio.sleep(wait)
        if self.ended:
            return
        try:
            message = read_message(text_data)
        except Refusal as refusal:
            await self.send_frame({"refused": str(refusal)})
            return
        if message.get("type") == "ping":
            await self.send_frame({"pong": True})
        elif message.get("type") in ("hello", "look"):
            await self.room.greet(self.client, message)
        elif self.client.screen:
            await self.send_frame({"refused": READ_ONLY})
        elif message.get("type") == "trace":
            await self.room.trace(self.client, message)
        else:
            await self.room.command(self.client, message)

    async def send_frame(self, frame: Frame, text: bytes = b"") -> None:
        if self.ended:
            return
        self.ended = "gone" in frame or frame is HANG_UP
        try:
            if send_at_once := self.scope.get("send_at_once"):  # only under `birg serve`
                send_at_once(text or encoded(frame))
            else:
                await self.send((text or encoded(frame)).decode())
            if self.ended:
                await self.close(TRY_AGAIN if frame is HANG_UP else SEAT_GONE)
        except Disconnected:
            pass  # a socket that is closing must not cost the rest of the room their frames


class ScreenConsumer(TableConsumer):
    async def admit(self) -> tuple[str, Client] | None:
        token = self.scope["url_route"]["kwargs"]["token"]
        table_id = await database_sync_to_async(screen.table_with)(token)
        return (table_id, Client.for_screen(token)) if table_id else None
