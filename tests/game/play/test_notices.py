"""A server's listener, on a real Redis."""

import asyncio

from game.play import notices
from tests.support import services
from tests.support.processes import free_port


async def test_a_listener_stops_while_redis_is_down(settings):
    """One that went on would deliver every notice a second time, beside its successor."""
    port, heard = free_port(), asyncio.Event()
    settings.CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [f"redis://127.0.0.1:{port}"]},
        }
    }

    async def deliver(*_):
        heard.set()

    with services.redis(port):
        listener = asyncio.create_task(notices.listen(deliver, print))
        async with asyncio.timeout(60):
            while not heard.is_set():
                await asyncio.to_thread(notices.send, {1: None})
    await asyncio.sleep(0.2)  # until it has noticed

    listener.cancel()
    await asyncio.wait([listener], timeout=30)
    assert listener.cancelled()
