"""The Atom feed of the last week's posts, for the site or for a league's members."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache, partial
from typing import Any

from django.contrib.syndication.views import Feed
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import format_html_join
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from acesup_site.chat.news import News, news_since
from acesup_site.chat.posts import Post, Writer
from acesup_site.chat.quoting import one_line
from game.common.links import absolute_url
from game.deals import calendar
from leaderboard.leagues.membership import own_league
from leaderboard.leagues.models import League

_SPAN = timedelta(days=7)


@dataclass(frozen=True)
class _Item:
    news: News
    post: Post


@require_safe
@cache_control(private=True, no_cache=True)
@conditional_page
def feed(request: HttpRequest, league_id: str | None = None) -> HttpResponse:
    league = own_league(request, league_id) if league_id else None
    response = _NewsFeed(request, league)(request)
    # A ruling changes a podium and not its date, so only the ETag can tell that nothing is new.
    del response["Last-Modified"]
    return response


@lru_cache(maxsize=256)
def recent_items(league: League | None, language: str, minute: datetime) -> list[_Item]:
    """Newest first. The last two arguments only key the cache."""
    writer = Writer(league, one_line)
    return [
        _Item(news, post)
        for news in reversed(news_since(calendar.today() - _SPAN))
        if news.is_for(league.pk if league else None) and (post := writer.post(news))
    ]


class _NewsFeed(Feed[_Item, Any]):
    feed_type = Atom1Feed

    def __init__(self, request: HttpRequest, league: League | None) -> None:
        self._league, self._absolute = league, partial(absolute_url, request)
        self.title = self.author_name = Writer(league, one_line).sender
        self.subtitle = _("New deals, winners and events")
        self.link = self._absolute(league.get_absolute_url() if league else reverse("home"))
        self.feed_url = self.feed_guid = self._absolute(request.path)

    def items(self) -> list[_Item]:
        minute = timezone.now().replace(second=0, microsecond=0)
        return recent_items(self._league, get_language(), minute)

    def item_title(self, item: _Item) -> str:
        return item.post.title

    def item_description(self, item: _Item) -> str:
        return format_html_join("", "<p>{}</p>", zip(item.post.lines or [item.post.title]))

    def item_link(self, item: _Item) -> str:
        return self._absolute(item.post.path)

    def item_guid(self, item: _Item) -> str:
        return f"{self.feed_guid}#{item.news.key}"

    def item_pubdate(self, item: _Item) -> datetime:
        return item.news.at

    item_updateddate = item_pubdate
