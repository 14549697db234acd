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
        await send({"type": "websocket.send", "text": text * 2})

run(echo, "127.0.0.1", 0, lambda port: print(port, flush=True))
"""


def test_a_message_over_64_kib_closes_the_socket_but_the_server_may_send_more():
    with subprocess.Popen([sys.executable, "-c", ECHO_SERVER], stdout=subprocess.PIPE) as server:
        try:
            with connect(f"ws://127.0.0.1:{int(server.stdout.readline())}", proxy=None) as socket:
                socket.send("x" * 65536)
                assert len(socket.recv(60)) == 2 * 65536
                socket.send("x" * 65537)
                with pytest.raises(ConnectionClosed):
                    socket.recv(60)
        finally:
            server.terminate()
