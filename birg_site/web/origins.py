"""Which pages may open a socket. Channels' own check is off when ALLOWED_HOSTS is "*"."""

from typing import Any

from channels.security.websocket import WebsocketDenier
from django.conf import settings


def origin_allowed(origin: str, host: str) -> bool:
    """Whether an Origin header names the request's own Host, or the public URL."""
    own = [f"{scheme}://{host.lower()}" for scheme in ("http", "https") if host]
    return bool(origin) and origin.lower() in (*own, settings.PUBLIC_URL)


def _header(scope: dict[str, Any], name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b""), "latin-1")


class OriginCheck:
    """ASGI middleware that refuses a socket opened by another site's page, or by no page."""

    def __init__(self, application: Any) -> None:
        self.application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        allowed = origin_allowed(_header(scope, b"origin"), _header(scope, b"host"))
        await (self.application if allowed else WebsocketDenier())(scope, receive, send)
