import asyncio

from tables.realtime import batches
from tables.realtime.client import HANG_UP, Client
from tables.realtime.room import Room


def test_a_room_that_cant_look_waits_for_the_next_heartbeat(monkeypatch):
    async def fail(room, nudged):
        failed.set()
        raise OSError("The database is away")

    async def wait_after_a_failure():
        monkeypatch.setattr("tables.realtime.pubsub.rooms", {})
        room = Room("table")
        room._looked -= 1000
        await failed.wait()
        return room._until_heartbeat()

    failed = asyncio.Event()
    monkeypatch.setattr(Room, "refresh", fail)
    monkeypatch.setattr("tables.realtime.room.HEARTBEAT", 500)
    assert asyncio.run(wait_after_a_failure()) > 0


def test_a_command_that_is_cancelled_under_way_has_the_other_pages_reconnect(monkeypatch):
    async def never(sent):
        begun.set()
        await asyncio.Future()

    async def send(frame, text):
        frames.append(frame)

    async def cancel_one():
        monkeypatch.setattr("tables.realtime.pubsub.rooms", {})
        room = Room("table")
        room.sockets[Client(1, None)] = send
        command = asyncio.create_task(room.command(Client(2, None), {}))
        await begun.wait()
        command.cancel()
        await asyncio.wait([command])
        return command.cancelled()

    begun, frames = asyncio.Event(), []
    monkeypatch.setattr(batches, "run", never)
    assert asyncio.run(cancel_one())
    assert frames == [HANG_UP]
