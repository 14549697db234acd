"""The sockets that one process holds for one table."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError

from tables.realtime import batches, messages, presence, pubsub
from tables.realtime.client import HANG_UP, Client, Frame, encoded
from tables.realtime.threads import Worker

logger = logging.getLogger(__name__)

# Seconds. A nudge can be lost, so a quiet room looks for itself.
HEARTBEAT = 10.0
REST = 10  # times as long as a trace took

Frames = dict[Client, Frame]
Send = Callable[[Frame, bytes], Awaitable[None]]  # a frame, and its JSON

_rooms: dict[str, "Room"] = {}
_worker = Worker("looks")  # for all that is no command


class Room:
    """Loads the table once for each change, and sends every socket its frame in order."""

    def __init__(self, table_id: str) -> None:
        self.table_id = table_id
        self.sockets: dict[Client, Send] = {}
        self._turn = asyncio.Lock()
        self._stale = asyncio.Event()
        self._looked = time.monotonic()  # when it last looked, for all of its sockets
        pubsub.rooms[table_id] = self._stale.set
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    def enter(cls, table_id: str, client: Client, send: Send) -> "Room":
        room = _rooms[table_id] = _rooms.get(table_id) or cls(table_id)
        room.sockets[client] = send
        room._count_heads()
        return room

    @staticmethod
    def sockets_of(table_id: str, user: int) -> int:
        room = _rooms.get(table_id)
        return sum(client.user == user for client in room.sockets) if room else 0

    def _count_heads(self) -> None:
        presence.set_sockets(self.table_id, [client.user for client in self.sockets])
        pubsub.tell_others(self.table_id)

    async def leave(self, client: Client) -> None:
        del self.sockets[client]
        self._count_heads()
        if self.sockets:
            await self.refresh()
        else:
            del _rooms[self.table_id], pubsub.rooms[self.table_id]
            self._listener.cancel()
            with suppress(asyncio.CancelledError):
                await self._listener

    async def greet(self, client: Client, hello: dict[str, Any]) -> None:
        def work(clients: list[Client]) -> Frames:
            client.greet(self.table_id, hello)
            frames = messages.refresh(self.table_id, clients)
            if client.outdated:  # with no greeting, it holds its commands for its next page
                return frames
            return frames | {client: frames[client] | {hello["type"]: True}}

        await self._run(work)

    async def refresh(self, nudged: bool = True) -> None:
        look = messages.refresh if nudged else messages.heartbeat
        await self._run(lambda clients: look(self.table_id, clients))

    async def command(self, sender: Client, message: dict[str, Any]) -> None:
        await self._in_turn(
            lambda clients: batches.run(messages.Sent(self.table_id, sender, message, clients))
        )
        pubsub.tell_others(self.table_id)

    async def trace(self, sender: Client, message: dict[str, Any]) -> None:
        """Finding a path can be slow, so after each the sender's are passed over for a while."""
        if message.get("points") and time.monotonic() < sender.traces_from:
            return

        def work(clients: list[Client]) -> Frames:
            began = time.thread_time()
            frames = messages.trace(self.table_id, sender, message, clients)
            sender.traces_from = time.monotonic() + REST * (time.thread_time() - began)
            return frames

        await self._run(work)

    async def _run(self, work: Callable[[list[Client]], Frames]) -> None:
        await self._in_turn(lambda clients: _worker.run(partial(work, clients)))

    async def _in_turn(self, work: Callable[[list[Client]], Awaitable[Frames]]) -> None:
        async with self._turn:
            try:
                await self._send(await work(list(self.sockets)))
            except (OperationalError, InterfaceError) as error:
                logger.warning("Can't reach the database (%s). Its pages reconnect.", error)
                await self._hang_up()
            except asyncio.CancelledError:  # by daphne, ten seconds after the sender has gone
                await self._hang_up()
                raise

    async def _hang_up(self) -> None:
        """When frames may have been built and not sent, only a page knows what it has."""
        for send in list(self.sockets.values()):
            await send(HANG_UP, b"")

    async def _send(self, frames: Frames) -> None:
        if frames.keys() >= self.sockets.keys():
            self._looked = time.monotonic()
        last, text = None, b""
        for client, frame in frames.items():
            if frame and client in self.sockets:
                if frame != last:  # most players get the same
                    last, text = frame, encoded(frame)
                await self.sockets[client](frame, text)

    def _until_heartbeat(self) -> float:
        return self._looked + HEARTBEAT - time.monotonic()

    async def _listen(self) -> None:
        while True:
            while not self._stale.is_set() and (wait := self._until_heartbeat()) > 0:
                with suppress(TimeoutError):
                    async with asyncio.timeout(wait):
                        await self._stale.wait()
            nudged = self._stale.is_set()
            self._stale.clear()
            self._looked = time.monotonic()  # a look that fails counts too, or it would spin
            try:
                await self.refresh(nudged)
            except Exception:
                logger.exception("Could not refresh a table")
                await asyncio.sleep(1)
