"""A socket that only sends."""

import logging

from game.common.consumers import CloseCode, SocketConsumer

_logger = logging.getLogger(__name__)


class FeedConsumer(SocketConsumer):
    _open = True

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.hang_up(CloseCode.FLOODING)

    async def tell(self, text: str) -> None:
        try:
            await self.send(text)
        except Exception as error:  # the other sockets must go on
            if "closed protocol" not in str(error):  # Daphne's word for one that is closing
                _logger.error("Couldn't send %d characters: %r", len(text), error)
            await self.hang_up(CloseCode.UNAVAILABLE)

    async def hang_up(self, code: CloseCode) -> None:
        self.leave()
        if self._open:
            self._open = False
            await self.close(code.value)
