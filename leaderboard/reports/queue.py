"""Adding a report to the moderators' queue, and taking reports off it."""

from datetime import timedelta

from django.contrib.admin.models import CHANGE, LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.common import rate_limits
from game.common.refusals import RefusedError
from game.play.models import Game
from game.players.models import Player
from leaderboard.reports.models import Report

#: How long a report is kept after a moderator has closed it.
KEPT_FOR = timedelta(days=90)


def waiting() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


@transaction.atomic
def add(reporter: Player, player: Player, game: Game | None, reason: str, note: str) -> None:
    """Reporting the same thing again updates the report that is waiting."""
    if reporter == player:
        raise RefusedError(_("You can't report yourself."), 403)
    # Lock the reporter, or a double click would make two.
    Player.objects.select_for_update(no_key=True).get(pk=reporter.pk)
    about = {"reporter": reporter, "player": player, "game": game, "reason": reason}
    if earlier := waiting().filter(**about).first():
        waiting().filter(pk=earlier.pk).update(note=note or earlier.note)
        return
    rate_limits.count("10/hour", "reports", reporter.pk, _("You may send ten reports an hour."))
    Report.objects.create(**about, name=player.name, note=note)


def alike(report: Report) -> QuerySet[Report]:
    """The waiting reports that one decision answers. A name is the same in every game."""
    same = waiting().filter(player=report.player_id, reason=report.reason)
    if report.reason == Report.Reason.OTHER:
        return same.filter(pk=report.pk)
    return same if report.reason == Report.Reason.NAME else same.filter(game=report.game_id)


@transaction.atomic
def close(moderator: Player, reports: QuerySet[Report], outcome: str) -> int:
    """Close those of ``reports`` that are waiting. Returns how many were."""
    closing = list(reports.filter(closed_at=None).select_related("player"))
    moderator.check_may_rule_on(*(report.player for report in closing))
    chosen = waiting().filter(pk__in=[report.pk for report in closing])
    if closed := chosen.update(closed_at=timezone.now(), outcome=outcome):
        LogEntry.objects.log_actions(moderator.pk, closing, CHANGE, f"Closed: {outcome}")
    return closed


def transfer_reports(guest: Player, account: Player) -> None:
    Report.objects.filter(reporter=guest).update(reporter=account)
    Report.objects.filter(player=guest).update(player=account)
