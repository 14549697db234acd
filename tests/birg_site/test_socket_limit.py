import subprocess
import sys

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

ECHO_SERVER = """
from birg_site.server.daphne import run

async def echo(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while text := (await receive()).get("text"):
        if text == "flood":
            for letter in "aébc":
                scope["send_at_once"](letter.encode() * 700_000)
            scope["send_at_once"](b"end")
        else:
            scope["send_at_once"](text.encode() * 2)

run(echo, "127.0.0.1", 0, lambda port: print(port, flush=True))
"""


@pytest.fixture(scope="module")
def address():
    with subprocess.Popen([sys.executable, "-c", ECHO_SERVER], stdout=subprocess.PIPE) as server:
        try:
            yield f"ws://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            server.terminate()


def test_a_message_over_64_kib_closes_the_socket_but_the_server_may_send_more(address):
    with connect(address, proxy=None) as socket:
        socket.send("x" * 65536)
        assert len(socket.recv(60)) == 2 * 65536
        socket.send("x" * 65537)
        with pytest.raises(ConnectionClosed):
            socket.recv(60)


def test_messages_that_the_socket_has_no_room_for_arrive_whole_and_in_order(address):
    with connect(address, proxy=None, max_size=None) as socket:
        socket.send("flood")
        for letter in "aébc":
            assert socket.recv(60) == letter * 700_000
        assert socket.recv(60) == "end"
