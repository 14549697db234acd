import os
from typing import Any

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "birg_site.settings")
# This loads the apps, which the imports below need.
pages = get_asgi_application()

from channels.routing import URLRouter
from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from birg_site.web.origins import OriginCheck
from tables.realtime import pubsub
from tables.realtime.routing import websocket_urlpatterns

# Without the last route, a socket to an unknown path is a server error.
sockets = OriginCheck(URLRouter([*websocket_urlpatterns, re_path("", WebsocketDenier.as_asgi())]))
routes: dict[str, Any] = {"http": pages, "websocket": sockets}


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    pubsub.start()  # daphne sends no lifespan events
    await routes[scope["type"]](scope, receive, send)
