from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe

from leaderboard.board import Entry
from leaderboard.standings import Standing

register = template.Library()

_NO_RANK = mark_safe('<span aria-hidden="true">&ndash;</span><span class="unseen">No rank</span>')


@register.filter
def clock(time_ms: int) -> str:
    """A result's time, like 2:07.4 or 1:02:07.4."""
    minutes, tenths = divmod(time_ms // 100, 600)
    hours, minutes = divmod(minutes, 60)
    start = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{start}:{tenths // 10:02}.{tenths % 10}"


@register.filter
def as_list(entry: Entry) -> list[Entry]:
    return [entry]


@register.filter
def rank_and_name(entry: Entry | Standing) -> str:
    """A row's first two cells. As a template, a hundred of them would double a page's cost."""
    tags = ["bot"] * entry.bot + ["peeked"] * (isinstance(entry, Entry) and entry.peeked)
    return format_html(
        '<td>{}</td><th scope="row" class="player"><a href="{}"><bdi>{}</bdi></a>'
        ' <span class="tag you">you</span>{}</th>',
        format_html('<span class="rank rank-{0}">{0}</span>', entry.rank)
        if entry.rank
        else _NO_RANK,
        reverse("profile", args=[entry.player]),
        entry.name,
        format_html_join("", ' <span class="tag">{}</span>', zip(tags)),
    )


@register.filter
def replay_link(entry: Entry) -> str:
    link = '<a href="{0}" aria-label="{1}, watch the replay">{1}</a>'
    return format_html(link, reverse("replay", args=[entry.game]), clock(entry.time_ms))
