"""A short cut through Autobahn for the usual message: a small text, whole in one frame.

Its general path costs more than all that the game does with a move. Anything else takes that path.
"""

from typing import Any

from daphne.ws_protocol import WebSocketProtocol

_FINAL_TEXT, _MASKED = 0x81, 0x80
_HEADER_BYTES, _LONGEST_SMALL = 6, 125


def small_text(data: bytes) -> bytes | None:
    """The payload, if ``data`` is exactly one small, masked frame of ASCII text."""
    size = len(data) - _HEADER_BYTES
    if not (0 < size <= _LONGEST_SMALL and data[0] == _FINAL_TEXT and data[1] == _MASKED | size):
        return None
    mask = (data[2:_HEADER_BYTES] * 32)[:size]
    payload = (int.from_bytes(data[_HEADER_BYTES:]) ^ int.from_bytes(mask)).to_bytes(size)
    return payload if payload.isascii() else None


class QuickProtocol(WebSocketProtocol):
    def dataReceived(self: Any, data: bytes) -> None:  # noqa: N802
        is_between_messages = self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )
        if is_between_messages and (payload := small_text(data)):
            self.onMessage(payload, False)
        else:
            super().dataReceived(data)

    def serverSend(self: Any, content: Any, binary: bool = False) -> None:  # noqa: N802
        payload = b"" if binary else content.encode()
        is_clear = self.state == self.STATE_OPEN and not self.send_queue
        if is_clear and _LONGEST_SMALL < len(payload) < 2**16:
            self.transport.write(b"\x81\x7e" + len(payload).to_bytes(2) + payload)
        else:
            super().serverSend(content, binary)
