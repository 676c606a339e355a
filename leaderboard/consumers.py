"""The socket that keeps an open day's board up to date."""

from contextlib import suppress
from datetime import date
from functools import cache
from typing import NamedTuple

from django.db.models import Max
from django.utils import translation

from game.common.feeds import Feed, FeedConsumer, State, Watchers
from game.common.refusals import RefusedError
from game.deals import calendar
from leaderboard.boards.daily import Board
from leaderboard.boards.pages import board_sheet
from leaderboard.models import Result, View
from leaderboard.templatetags.boards import rows_html


class _Topic(NamedTuple):
    date: date
    view: View
    #: The board's own page takes its rows as HTML, in its language. None for rows as JSON.
    html_language: str | None


def _read_boards(topics: Watchers) -> dict[_Topic, State]:
    first_page = cache(lambda when, view: board_sheet(Board(when, view), 1, None))
    states = {}
    for topic in topics:
        sheet = first_page(topic.date, topic.view)
        fields = sheet.model_dump(mode="json", exclude={"me", "around"})
        if topic.html_language:
            del fields["entries"]
            with translation.override(topic.html_language):
                fields["html"] = rows_html(sheet.entries)
            # A result beyond the first page may change nothing else here.
            fields |= Result.objects.aggregate(latest=Max("pk"))
        states[topic] = State(fields, is_last=calendar.has_closed(topic.date))
    return states


class BoardConsumer(FeedConsumer):
    feed = Feed("board", _read_boards, seconds=1, bulky=["entries", "html"])

    def find_topic(self) -> _Topic:
        text, today = self.scope["url_route"]["kwargs"]["date"], calendar.today()
        with suppress(ValueError, OverflowError):
            when = today if text == "today" else date.fromisoformat(text)
            if when <= today and not calendar.has_closed(when):
                view = View(self.query.get("view", View.EVERYONE))
                as_html = self.query.get("rows") == "html"
                return _Topic(when, view, translation.get_language() if as_html else None)
        raise RefusedError("Only an open day's board has a socket.", 404)
