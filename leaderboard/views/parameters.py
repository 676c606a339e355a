"""Reading a day, a period and a page number from a URL, for the pages and the API alike."""

from datetime import date

from django.http import Http404, HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from game.deals import calendar
from game.deals.models import Day, first_day
from leaderboard.boards.periods import KINDS, Period


def first_date() -> date:
    """The site's first day."""
    return min(first_day() or date.max, calendar.today())


def read_date(text: str) -> date:
    """The day that a URL names: "today", or a date that has had a challenge."""
    today = calendar.today()
    try:
        when = today if text == "today" else date.fromisoformat(text)
        if text not in ("today", when.isoformat()):  # 2031-W20-3, say
            raise ValueError
    except ValueError:
        # Translators: "today" is a word of the address, so it stays in English.
        reason = _("That is not a date. Write it like %(date)s, or use today.")
        raise Http404(reason % {"date": today}) from None
    if when > today:
        raise Http404(_("%(date)s hasn't come yet.") % {"date": when})
    if when < today and not Day.objects.filter(date=when).exists():
        raise Http404(_("There was no challenge on %(date)s.") % {"date": when})
    return when


def read_period(text: str) -> Period:
    today = calendar.today()
    current = {str(kind): Period.holding(today, kind) for kind in KINDS}
    try:
        period = current.get(text) or Period.parse(text)
    except ValueError:
        # Translators: "week", "month" and "all" are words of the address, so they stay in English.
        reason = _("That is not a period. Use week, month, all, %(week)s or %(month)s.")
        raise Http404(reason % {kind: each.key for kind, each in current.items()}) from None
    if period.first > today:
        raise Http404(_("%(date)s hasn't come yet.") % {"date": period.key})
    if period.last < first_date():
        raise Http404(_("%(date)s is before the first challenge.") % {"date": period.key})
    return period


def read_month(text: str) -> Period:
    """A month of the site's life, or this one if ``text`` is empty."""
    today, first = calendar.today(), first_date()
    month = Period.parse_month(text, today)
    if month.last < first or month.first > today:
        ends = {"first": date_format(first, _("F Y")), "last": date_format(today, _("F Y"))}
        raise Http404(_("The calendar runs from %(first)s to %(last)s.") % ends)
    return month


def page_number(request: HttpRequest) -> int:
    try:
        return int(request.GET.get("page", 1))
    except ValueError:
        raise Http404(_("That is not a page number.")) from None
