"""The yardstick: a stock Channels consumer that sends back what it gets."""

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

settings.configure()


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data)


application = Echo.as_asgi()
