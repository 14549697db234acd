"""One client that floods, stalls or multiplies costs the others nothing."""

import json
import socket as sockets
import subprocess
import sys
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tables.realtime.consumer import MAX_SOCKETS
from tests.faults.players import seat_talkers
from tests.support.server import Server

# Sends far more than the kernel and daphne will hold, then says whether the reader was dropped.
FIREHOSE = """
import asyncio
from contextlib import suppress
from birg_site.server.daphne import run

async def firehose(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    await receive()
    for _ in range(40):
        scope["send_at_once"](b"x" * 2**20)
    with suppress(TimeoutError):
        print((await asyncio.wait_for(receive(), 20))["type"], end="")
    print(flush=True)

run(firehose, "127.0.0.1", 0, lambda port: print(port, flush=True))
"""


def test_a_client_that_stops_reading_is_dropped():
    with subprocess.Popen([sys.executable, "-c", FIREHOSE], stdout=subprocess.PIPE) as server:
        try:
            port = int(server.stdout.readline())
            with connect(
                f"ws://127.0.0.1:{port}", proxy=None, max_size=None, max_queue=1, close_timeout=0
            ) as stalled:
                stalled.send("Go")
                assert server.stdout.readline() == b"websocket.disconnect\n"
        finally:
            server.terminate()


def test_a_flood_waits_its_turn_and_loses_nothing_while_others_play(server):
    _, (ann, ben, _) = seat_talkers(server)
    with ann.person.socket(max_queue=None) as anns, ben.person.socket() as bens:
        sent = [anns.send({"type": "say", "text": "x" * 3000}) for _ in range(170)]
        ben.say_next(bens)
        anns.until(lambda frame: frame.get("ack") == sent[-1])
    assert [frame["ack"] for frame in anns.frames if "ack" in frame] == sent
    assert not any("refused" in frame for frame in anns.frames)


def test_the_server_stops_reading_a_flood_that_it_cannot_keep_up_with(server):
    _, (ann, ben, _) = seat_talkers(server)
    with ann.person.socket(max_queue=None, close_timeout=0) as anns:
        # A masked text frame of 60,000 spaces, written past the library so that it can time out.
        frame = b"\x81\xfe" + (60_000).to_bytes(2) + bytes(4) + b" " * 60_000
        with anns.wire.socket.dup() as raw:
            raw.settimeout(3)
            with pytest.raises(TimeoutError):
                raw.sendall(frame * 2000)
            raw.shutdown(sockets.SHUT_RDWR)
    with ben.person.socket() as bens:
        ben.say_next(bens)


def test_a_seat_has_only_so_many_sockets(server):
    _, (ann, ben, _) = seat_talkers(server)
    with ExitStack() as held:
        for _ in range(MAX_SOCKETS):
            held.enter_context(ann.person.socket())
        with pytest.raises(InvalidStatus, match="403"):
            held.enter_context(ann.person.socket())
        ben.say_next(held.enter_context(ben.person.socket()))


def test_a_polling_seat_that_is_too_fast_keeps_its_command_for_later(cast, settings):
    settings.RATES = {"message": (1, 0.001)}
    first, second = ({"id": text, "type": "say", "text": text} for text in ("one", "two"))
    assert cast.ann.sync(command=first)["ack"] == "one"
    assert cast.ann.sync(command=second).keys() == {"refused"}
    assert cast.ben.sync(command=second)["ack"] == "two"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a\0", "NUL"),
        ("\ud83c", "half of a character"),
        (json.loads("[" * 40 + "]" * 40), "32 deep"),
    ],
    ids=["NUL", "surrogate", "nesting"],
)
def test_what_cannot_be_stored_is_refused_and_acknowledged(cast, text, cause):
    frame = cast.ann.sync(command={"id": "tap", "type": "say", "text": text})
    assert (frame["ack"], cause in frame["refused"]) == ("tap", True)


def test_a_full_disk_refuses_the_command_and_says_so(data_dir):
    with Server(data_dir) as server:
        gm, _ = seat_talkers(server)
    pages = (data_dir / "birg.sqlite3").stat().st_size // 4096 + 10
    full = Server(data_dir, settings="tests.faults.small_disk", BIRG_TEST_PAGES=str(pages))
    with full, gm.at(full).socket() as socket:
        frames = (socket.do({"type": "say", "text": f"{n} " + "x" * 3900}) for n in range(100))
        assert "disk is full" in next(frame["refused"] for frame in frames if "refused" in frame)
    with Server(data_dir) as roomy, gm.at(roomy).socket() as again:
        assert again.log == socket.log[-len(again.log) :]
        assert "refused" not in again.do({"type": "say", "text": "Room again"})
