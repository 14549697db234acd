"""Daphne, with limits on what it takes in and an error when it can't listen."""

import asyncio
import errno
import re
from collections.abc import Callable
from io import BytesIO
from typing import IO, Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.core.signals import request_finished
from django.db import connections

from birg_site.lib import upload_token
from rules.refusal import Refusal

MAX_BODY_MB = 12
MAX_MESSAGE_BYTES = 64 * 1024
MAX_UPLOAD_MB = 100
UPLOAD_ROUTE = re.compile(rb"/t/\w+/upload(\?.*)?")
MAX_UNSENT_MB = 4
_MOST_QUEUED = 32
_CHUNK = 256 * 1024
_DRAIN_SECONDS = 0.02


def run(application: Any, interface: str, port: int, ready: Callable[[int], None]) -> None:
    """Serve until a signal stops it. `ready` gets the real port once it is listening."""
    request_finished.connect(_close_database)
    server: _Server = _Server(
        _streaming(application),
        endpoints=[f"tcp:port={port}:interface={interface}"],
        websocket_max_message_size=MAX_MESSAGE_BYTES,
        websocket_max_frame_size=MAX_MESSAGE_BYTES,
        ready_callable=lambda: ready(server.listening_addresses[0][1]),
    )
    server.run()
    if server.abort_start:
        error = server.listen_failure
        cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise Refusal(f"Can't listen on port {port}: {cause}. Choose another with --port.")


def _close_database(**kwargs: object) -> None:
    # The sockets' thread keeps its connection, but each HTTP request has a thread that now ends.
    connections.close_all()


def _streaming(application: Any) -> Any:
    """Feeds an upload to the application from its file, and a download to the browser as fast as
    it reads. Daphne would queue all of either in memory."""

    async def serve(scope: dict[str, Any], receive: Any, send: Any) -> None:
        upload, transport = scope.pop("upload", None), scope.pop("transport", None)

        async def send_in_turn(message: dict[str, Any]) -> None:
            await send(message)
            while message.get("more_body") and transport.connected and _unsent(transport) > _CHUNK:
                await asyncio.sleep(_DRAIN_SECONDS)

        if upload is None:
            await application(scope, receive, send_in_turn if transport else send)
            return

        async def receive_upload() -> Any:
            if chunk := await asyncio.to_thread(upload.read, _CHUNK):
                return {"type": "http.request", "body": chunk, "more_body": True}
            return await receive()

        with upload:
            await application(scope, receive_upload, send)

    return serve


class _Server(Server):  # type: ignore[misc]
    listen_failure: OSError

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        scope["upload"] = getattr(protocol, "upload", None)
        if scope["type"] == "http":
            scope["transport"] = protocol.channel.transport
        else:
            scope["send_at_once"] = protocol.send_at_once
        return super().create_application(protocol, scope)

    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        self.ws_factory.protocol = _Socket
        build = self.http_factory.buildProtocol

        # Daphne has no setting for its request class.
        def build_capped(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = _CappedRequest
            return protocol

        self.http_factory.buildProtocol = build_capped

    def listen_error(self, failure: Any) -> None:
        self.listen_failure = failure.value.socketError
        self.stop()


def _unsent(transport: Any) -> int:
    """Bytes that the other end has not made room for. Twisted has no public way to ask."""
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    """A websocket with limits on what may queue in either direction."""

    _paused = False

    def onOpen(self) -> None:
        super().onOpen()
        # Nothing reads the handshake again. The producer is the HTTP channel that began it.
        self.transport.unregisterProducer()
        self.http_headers.clear()
        self.clean_headers.clear()
        self.http_request_data = self.http_response_data = b""

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        # Daphne would queue without limit. This way, a sender who floods has to wait.
        if not self._paused and self.application_queue.qsize() > _MOST_QUEUED:
            self._paused = True
            self.transport.pauseProducing()
            self._resume_when_read()

    def _resume_when_read(self) -> None:
        if self.state != self.STATE_OPEN:
            return
        if self.application_queue.empty():
            self._paused = False
            self.transport.resumeProducing()
        else:
            asyncio.get_running_loop().call_later(0.05, self._resume_when_read)

    def send_at_once(self, text: bytes) -> None:
        """Send a message of UTF-8 text, of any length.

        ASGI's `send` has the event loop watch each socket for room, which takes several times as
        long as writing to it.
        """
        transport = self.transport
        if self.state != self.STATE_OPEN:
            return
        if (unsent := _unsent(transport)) > MAX_UNSENT_MB * 2**20:
            self.dropConnection(abort=True)  # if the page wakes, it reconnects and catches up
            return
        data = self.factory.prepareMessage(text).payloadHybi
        if not unsent and isinstance(written := transport.writeSomeData(data), int):
            data = data[written:]
        if data:  # Twisted sends the rest, or finds that the connection is lost
            transport.write(data)


class _CappedRequest(WebRequest):  # type: ignore[misc]
    """A request with a limit on its body, which Daphne stores whole before any middleware runs.

    The rest of a refused body is read and thrown away: hanging up on a browser that is still
    sending makes it show a network error in place of the answer.
    """

    _received = 0
    _refused = False
    _most_mb = MAX_BODY_MB
    content: IO[bytes]
    upload: IO[bytes] | None = None

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        # A request is not told its own path until its body has come.
        if UPLOAD_ROUTE.fullmatch(self.channel._path):
            self._most_mb = MAX_UPLOAD_MB
        elif self.channel._path == upload_token.ROUTE.encode() and upload_token.is_good(
            self.getCookie(upload_token.COOKIE.encode())
        ):
            self._most_mb = MAX_UPLOAD_MB + settings.TABLE_QUOTA_MB
        self._check(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        self._check(self._received)
        if not self._refused:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
            return
        if self._most_mb > MAX_BODY_MB:
            self.upload, self.content = self.content, BytesIO()
            self.upload.seek(0)
        super().requestReceived(command, path, version)

    def _check(self, size: int) -> None:
        most = self._most_mb
        if self._refused or size <= most * 1024 * 1024:
            return
        self._refused = True
        body = f"That is too large. This server takes up to {most} MB at a time.\n"
        self.channel.write(
            "HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
