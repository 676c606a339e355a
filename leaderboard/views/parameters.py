"""Reading a day, a period and a page number from a URL, for the pages and the API alike."""

from datetime import date

from django.http import Http404, HttpRequest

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
        raise Http404(f"That is not a date. Write it like {today}, or use today.") from None
    if when > today:
        raise Http404(f"{when} hasn't come yet.")
    if when < today and not Day.objects.filter(date=when).exists():
        raise Http404(f"There was no challenge on {when}.")
    return when


def read_period(text: str) -> Period:
    today = calendar.today()
    current = {str(kind): Period.holding(today, kind) for kind in KINDS}
    try:
        period = current.get(text) or Period.parse(text)
    except ValueError:
        like = f"{current['week'].key} or {current['month'].key}"
        raise Http404(f"That is not a period. Use week, month, all, {like}.") from None
    if period.first > today:
        raise Http404(f"{period.key} hasn't come yet.")
    if period.last < first_date():
        raise Http404(f"{period.key} is before the first challenge.")
    return period


def read_month(text: str) -> Period:
    """A month of the site's life, or this one if ``text`` is empty."""
    today, first = calendar.today(), first_date()
    month = Period.parse_month(text, today)
    if month.last < first or month.first > today:
        raise Http404(f"The calendar runs from {first:%B %Y} to {today:%B %Y}.")
    return month


def page_number(request: HttpRequest) -> int:
    try:
        return int(request.GET.get("page", 1))
    except ValueError:
        raise Http404("That is not a page number.") from None
