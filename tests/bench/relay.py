"""The real application, with a bare Channels relay beside it as the yardstick."""

from channels.generic.websocket import AsyncWebsocketConsumer

from birg_site.asgi import application as site


class Relay(AsyncWebsocketConsumer):
    groups = ["relay"]

    async def receive(self, text_data=None, bytes_data=None):
        await self.channel_layer.group_send("relay", {"type": "relayed", "text": text_data})

    async def relayed(self, message):
        await self.send(message["text"])


relay = Relay.as_asgi()


async def application(scope, receive, send):
    await (relay if scope["path"] == "/relay" else site)(scope, receive, send)
