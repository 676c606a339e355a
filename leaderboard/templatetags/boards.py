from collections.abc import Sequence
from html import escape
from uuid import UUID

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from leaderboard.boards.daily import Entry
from leaderboard.boards.standings import Standing

register = template.Library()

Row = Entry | Standing

_NO_GAME = UUID(int=0)
_NO_RANK = '<span aria-hidden="true">&ndash;</span><span class="unseen">{}</span>'
_TAG = ' <span class="tag">{}</span>'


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
    """Built in Python: as a template, a hundred rows cost more than all of a page's queries."""
    profile, report_player = _address("profile", 0), _address("report_player", 0)
    replay, report_game = _address("replay", _NO_GAME), _address("report_game", _NO_GAME)
    you = format_html(' <span class="tag you">{}</span>', _("you"))
    bot, peeked = (format_html(_TAG, tag) for tag in (_("bot"), _("peeked")))
    no_rank = format_html(_NO_RANK, _("No rank"))
    watch, report_name = escape(_("%(time)s, watch the replay")), escape(_("Report %(name)s"))
    report_title = escape(pgettext("verb, to moderators", "Report"))
    # Translators: Under a bot's name. The owner is the player who made it.
    by_owner = escape(_("by %(owner)s"))

    def link(player: int, name: str) -> str:
        return f'<a href="{profile.format(player)}"><bdi>{escape(name)}</bdi></a>'

    lines = []
    for entry in entries:
        who = link(entry.player, entry.name) + you + bot * entry.bot
        if isinstance(entry, Standing):
            cells = f"<td><b>{entry.points}</b></td><td>{entry.days}</td><td>{entry.wins}</td>"
            report = report_player.format(entry.player)
        else:
            who += peeked * entry.peeked
            if owner := entry.owner:
                made = by_owner % {"owner": link(owner.player, owner.name)}
                who += f' <small class="owner">{made}</small>'
            time = clock(entry.time_ms)
            if replays:
                label = watch % {"time": time}
                time = f'<a href="{replay.format(entry.game)}" aria-label="{label}">{time}</a>'
            accuracy = "&ndash;" if entry.accuracy is None else f"{entry.accuracy}%"
            cells = (
                f"<td>{entry.cards_left}</td><td>{time}</td><td class=accuracy>{accuracy}</td>"
                f"<td class=undos>{entry.undos}</td>"
            )
            report = report_game.format(entry.game)
        kind = "mine" if entry.player == visitor else "" if entry.rank else "bot"
        rank = f'<span class="rank rank-{entry.rank}">{entry.rank}</span>'
        label = report_name % {"name": escape(entry.name)}
        lines.append(
            f'<tr data-player="{entry.player}" class="{kind}">'
            f'<td>{rank if entry.rank else no_rank}</td><th scope="row" class="player">{who}</th>'
            f'{cells}<td class=report><a href="{report}" rel=nofollow title="{report_title}"'
            f' aria-label="{label}"></a></td></tr>'
        )
    return mark_safe("\n".join(lines))


def _address(route: str, sample: object) -> str:
    """The route's path with ``{}`` for its argument. The site's prefix may hold ``sample`` too."""
    return "{}".join(reverse(route, args=[sample]).rsplit(str(sample), 1))
