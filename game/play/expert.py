"""The expert bot's own game of each daily deal.

It goes through the same log and verification as anyone's. It doesn't count as beginning the day,
so staff can still replace a deal that only the expert has played.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from game.bot import Expert
from game.deals import calendar
from game.deals.models import Day
from game.play.models import Game
from game.play.progress import Closing, Progress
from game.play.write_path import store
from game.players.bots import EXPERT_USERNAME, ensure_bot

#: It needs no time to think, so its clock is given a brisk person's pace.
PACE = timedelta(seconds=1.5)


def play_day(day: Day) -> None:
    """Play the day's deal, unless the expert has."""
    played = Game.objects.filter(day=day, player__username=EXPERT_USERNAME)
    if played.exists():
        return
    actions = day.line_of(Expert())
    ended_at = min(timezone.now(), calendar.ends_at(day.date))
    game = Game.of_day(ensure_bot(Expert.name), day, started_at=ended_at - PACE * len(actions))
    steps = [Progress.opening(game)]
    for number, action in enumerate(actions, 1):
        steps.append(steps[-1].play(action, game.started_at + PACE * number))
    steps.append(steps[-1].play(Closing.FINISH, game.started_at + PACE * len(actions)))

    with transaction.atomic():
        # The lock makes us take turns with other workers, and with staff replacing the deal.
        unchanged = Day.objects.filter(pk=day.pk, deck=day.deck, rules=day.rules)
        if unchanged.select_for_update(no_key=True).first() and not played.exists():
            game.save()
            store(steps)
