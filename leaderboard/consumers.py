"""The socket that keeps an open day's board up to date.

A process reads each watched board once a second, and sends it only if it has changed. So the cost
depends neither on how many finish nor on how many watch, and needs no channel layer.
"""

import asyncio
import json
import logging
from datetime import date
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async

from game.common.consumers import CloseCode
from game.common.feeds import FeedConsumer
from game.deals import calendar
from leaderboard.boards.daily import Board
from leaderboard.boards.pages import BoardSheet, board_sheet
from leaderboard.models import View
from leaderboard.templatetags.boards import rows_html

INTERVAL_SECONDS = 1.0

_logger = logging.getLogger(__name__)
_feeds: dict[tuple[date, View], "_Feed"] = {}


class _Feed:
    def __init__(self, when: date, view: View) -> None:
        self._key = when, view
        #: Each with the sheet that it was last sent.
        self.watchers: dict[BoardConsumer, BoardSheet | None] = {}
        self._sheet: BoardSheet | None = None
        self._html = ""
        self._running = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            while self.watchers:
                try:
                    await database_sync_to_async(self._read, thread_sensitive=False)()
                    await self._send()
                except Exception:  # or its sockets would stay open, and look live
                    _logger.exception("Couldn't read a live board.")
                for watcher in list(self.watchers) if calendar.has_closed(self._key[0]) else []:
                    await watcher.hang_up(CloseCode.GONE)
                await asyncio.sleep(INTERVAL_SECONDS)
        finally:
            del _feeds[self._key]

    def _read(self) -> None:
        sheet = board_sheet(Board(*self._key), 1, None)
        if self._sheet is None or sheet.entries != self._sheet.entries:
            self._html = rows_html(sheet.entries)
        else:
            sheet.entries = self._sheet.entries  # so that `is` can tell, for every watcher
        if sheet != self._sheet:
            self._sheet = sheet

    async def _send(self) -> None:
        if (sheet := self._sheet) is None:
            return
        texts: dict[str, str] = {}
        for watcher, seen in list(self.watchers.items()):
            if seen is not sheet and watcher in self.watchers:
                rows = "" if seen and seen.entries is sheet.entries else watcher.rows_as
                texts[rows] = texts.get(rows) or self._message(sheet, rows)
                self.watchers[watcher] = sheet
                await watcher.tell(texts[rows])
                await asyncio.sleep(0)  # moves go in between

    def _message(self, sheet: BoardSheet, rows: str) -> str:
        left_out = {"me", "around"} | (set() if rows == "json" else {"entries"})
        html = {"html": self._html} if rows == "html" else {}
        return json.dumps(
            {"type": "board", **sheet.model_dump(mode="json", exclude=left_out), **html},
            ensure_ascii=False,
        )


class BoardConsumer(FeedConsumer):
    _feed: _Feed | None = None

    async def connect(self) -> None:
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        text, today = self.scope["url_route"]["kwargs"]["date"], calendar.today()
        self.rows_as = "html" if query.get("rows") == "html" else "json"
        await self.accept()
        try:
            key = (
                today if text == "today" else date.fromisoformat(text),
                View(query.get("view", View.EVERYONE)),
            )
            if key[0] > today or calendar.has_closed(key[0]):
                raise ValueError
        except (ValueError, OverflowError):
            await self.hang_up(CloseCode.GONE)
            return
        self._feed = _feeds[key] = _feeds.get(key) or _Feed(*key)
        self._feed.watchers[self] = None

    def leave(self) -> None:
        if self._feed is not None:
            self._feed.watchers.pop(self, None)
            self._feed = None
