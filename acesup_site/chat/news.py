"""What there is to tell, and when. Nothing is stored: it all follows from days and events."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from game.deals import calendar
from game.deals.models import Day
from game.events.models import Event
from game.play.models import Ending, Game
from leaderboard.boards.periods import Period

#: How long before its start an event is announced.
NOTICE = timedelta(minutes=10)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class News:
    subject: Day | Period | Event
    #: It names the news for good, in deliveries and in the feed.
    key: str
    at: datetime
    #: From then on it is too old to post.
    until: datetime

    def is_for(self, league: int | None) -> bool:
        """Whether a league may hear it, or with None the whole site."""
        return not isinstance(self.subject, Event) or self.subject.league_id in (None, league)


def current_news() -> list[News]:
    return [news for news in news_since(calendar.today()) if timezone.now() < news.until]


def news_since(first: date) -> list[News]:
    """From the start of that date until now, oldest first."""
    found = [*_of_days(first), *_of_events(first)]
    return sorted(found, key=lambda news: (news.at, news.key))


def _of_days(first: date) -> list[News]:
    today = calendar.today()
    last = today if _has_final_results(today - _DAY) else today - _DAY
    found = []
    for day in Day.objects.filter(date__range=(first, last)):
        yesterday = day.date - _DAY
        times = calendar.closes_at(yesterday), calendar.ends_at(day.date)
        if not day.void_notice:
            found.append(News(day, f"deal-{day.date}", *times))
        if (week := Period.holding(yesterday, "week")).last == yesterday:
            found.append(News(week, f"week-{week.key}", *times))
    return found


def _has_final_results(when: date) -> bool:
    """A day's last games are closed and verified a little after it closes."""
    overdue = Game.objects.filter(closed=False, closes_at__lte=calendar.closes_at(when))
    return (
        calendar.has_closed(when)
        and not overdue.filter(day__date=when).exists()
        and not Ending.objects.filter(game__day__date=when, pending=True).exists()
    )


def _of_events(first: date) -> list[News]:
    events = Event.objects.filter(
        Q(is_on=True) | Q(dealt__gt=0),
        starts_at__range=(calendar.ends_at(first - _DAY), timezone.now() + NOTICE),
    )
    # The key has the time, because a repeating event that nobody came to moves to its next date.
    return [
        News(
            event,
            f"event-{event.public_id}-{event.starts_at.timestamp():.0f}",
            event.starts_at - NOTICE,
            event.starts_at,
        )
        for event in events.exclude(outcome=Event.Outcome.MISSED)
    ]
