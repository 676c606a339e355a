"""An in-memory channel layer that the worker's thread can send through."""

import asyncio
from typing import Any

from channels.layers import InMemoryChannelLayer


class ThreadSafeChannelLayer(InMemoryChannelLayer):
    """Hands sends from other threads to the listeners' event loop.

    The stock layer would touch that loop's queues from the wrong thread, and the loop
    would sleep on until something else woke it.
    """

    _loop: asyncio.AbstractEventLoop | None = None

    async def group_add(self, group: str, channel: str) -> None:
        self._loop = asyncio.get_running_loop()
        await super().group_add(group, channel)

    async def group_send(self, group: str, message: dict[str, Any]) -> None:
        if self._loop is asyncio.get_running_loop():
            await super().group_send(group, message)
        elif self._loop is not None and self._loop.is_running():
            # Waiting for the result would hang at exit, once that loop has stopped.
            asyncio.run_coroutine_threadsafe(super().group_send(group, message), self._loop)
