"""Telling a game's sockets, in whichever process they are, of what a task has done.

Each server process listens once for all its games. So a socket costs the channel layer
nothing, and play goes on when the layer is down. A notice may be lost: it only saves
the client from asking.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

_logger = logging.getLogger(__name__)
_GROUP = "games"
_WAIT_SECONDS = 1
# A channel layer forgets a group's members after a day.
_REJOIN_SECONDS = 3600

#: A message for the game's sockets, or None to say that its log has grown.
Notice = dict[str, Any] | None
_Deliver = Callable[[int, Notice], Awaitable[None]]


def send(notices: Mapping[int, Notice]) -> None:
    """Send a notice to each of these games. Call it after the commit."""
    if notices:
        _send({"notices": [list(each) for each in notices.items()]})


def doubt_sessions(player: int) -> None:
    """Say that some of this player's sessions may have ended. Call it after the commit."""
    _send({"notices": [], "doubted": player})


def _send(fields: dict[str, Any]) -> None:
    try:
        async_to_sync(_publish)(fields)
    except Exception as error:
        _logger.warning("Couldn't send a notice: %r", error)


async def _publish(fields: dict[str, Any]) -> None:
    layer: Any = get_channel_layer()
    async with asyncio.timeout(_WAIT_SECONDS):
        await layer.group_send(_GROUP, {"type": "notices", **fields})


async def listen(deliver: _Deliver, doubt: Callable[[int], None]) -> None:
    """Pass on each notice and each doubted player, through any outage, until cancelled."""
    layer: Any = get_channel_layer()
    while True:
        try:
            await _listen_for_a_while(layer, deliver, doubt)
        except Exception as error:
            _logger.warning("Can't listen for notices, and will try again: %r", error)
            await asyncio.sleep(5 * _WAIT_SECONDS)


async def _listen_for_a_while(layer: Any, deliver: _Deliver, doubt: Callable[[int], None]) -> None:
    channel = await layer.new_channel()
    try:
        await layer.group_add(_GROUP, channel)
        with suppress(TimeoutError):
            async with asyncio.timeout(_REJOIN_SECONDS):
                while True:
                    message = await layer.receive(channel)
                    if "doubted" in message:
                        doubt(message["doubted"])
                    for game_id, notice in message["notices"]:
                        await deliver(game_id, notice)
    finally:
        # An error here would hide a cancellation, and the listener would never stop.
        with suppress(Exception):
            await layer.group_discard(_GROUP, channel)
