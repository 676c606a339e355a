from collections.abc import Sequence
from html import escape
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils.safestring import mark_safe

from leaderboard.boards.daily import Entry
from leaderboard.boards.standings import Standing

register = template.Library()

Row = Entry | Standing

_NO_GAME = UUID(int=0)
_NO_RANK = '<span aria-hidden="true">&ndash;</span><span class="unseen">No rank</span>'


@register.filter
def clock(time_ms: int) -> str:
    """A result's time, like 2:07.4 or 1:02:07.4."""
    minutes, tenths = divmod(time_ms // 100, 600)
    hours, minutes = divmod(minutes, 60)
    start = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{start}:{tenths // 10:02}.{tenths % 10}"


@register.filter
def among(entry: Row, entries: Sequence[Row]) -> bool:
    return any(each.player == entry.player for each in entries)


@register.simple_tag(takes_context=True)
def rows(context: template.Context, entries: Sequence[Row] | Row) -> str:
    """Table rows. With ``is_closed`` in the context, each time is a link to its replay."""
    visitor = getattr(context.get("user"), "pk", None)
    listed = entries if isinstance(entries, Sequence) else [entries]
    return rows_html(listed, visitor, bool(context.get("is_closed")))


def rows_html(entries: Sequence[Row], visitor: int | None = None, replays: bool = False) -> str:
    """Built in Python: as a template, a hundred rows cost more than all of a page's queries.

    The player's name is the only text here that needs escaping.
    """
    profile = reverse("profile", args=[0]).replace("0", "{}")
    replay = reverse("replay", args=[_NO_GAME]).replace(str(_NO_GAME), "{}")
    report_player = reverse("report_player", args=[0]).replace("0", "{}")
    report_game = reverse("report_game", args=[_NO_GAME]).replace(str(_NO_GAME), "{}")
    lines = []
    for entry in entries:
        tags, name = ["bot"] * entry.bot, escape(entry.name)
        if isinstance(entry, Standing):
            cells = f"<td><b>{entry.points}</b></td><td>{entry.days}</td><td>{entry.wins}</td>"
            report = report_player.format(entry.player)
        else:
            tags += ["peeked"] * entry.peeked
            time = clock(entry.time_ms)
            if replays:
                label = f"{time}, watch the replay"
                time = f'<a href="{replay.format(entry.game)}" aria-label="{label}">{time}</a>'
            accuracy = "&ndash;" if entry.accuracy is None else f"{entry.accuracy}%"
            cells = (
                f"<td>{entry.cards_left}</td><td>{time}</td><td class=accuracy>{accuracy}</td>"
                f"<td class=undos>{entry.undos}</td>"
            )
            report = report_game.format(entry.game)
        kind = "mine" if entry.player == visitor else "" if entry.rank else "bot"
        rank = f'<span class="rank rank-{entry.rank}">{entry.rank}</span>'
        lines.append(
            f'<tr data-player="{entry.player}" class="{kind}">'
            f'<td>{rank if entry.rank else _NO_RANK}</td><th scope="row" class="player">'
            f'<a href="{profile.format(entry.player)}"><bdi>{name}</bdi></a>'
            ' <span class="tag you">you</span>'
            + "".join(f' <span class="tag">{tag}</span>' for tag in tags)
            + f'</th>{cells}<td class=report><a href="{report}" rel=nofollow title=Report'
            f' aria-label="Report {name}"></a></td></tr>'
        )
    return mark_safe("\n".join(lines))
