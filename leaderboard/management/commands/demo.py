"""`acesup demo`: fill an empty site with bots' games. leaderboard/demo.py plays them."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import transaction

from acesup_site.terminal import arguments
from acesup_site.terminal.database import migrate
from acesup_site.terminal.progress import progress_bar
from game.deals import calendar
from game.deals.models import Day
from game.play.models import Game
from game.players.bots import EXPERT_USERNAME
from leaderboard.demo import Demo


class Command(BaseCommand):
    help = "Fill an empty data folder with real games by marked bots, to see the site populated."

    def add_arguments(self, parser: CommandParser) -> None:
        count = arguments.count_up_to
        parser.add_argument("--days", type=count(100), default=21, help="default: %(default)s")
        parser.add_argument("--players", type=count(200), default=30, help="default: %(default)s")

    def handle(self, *args: Any, days: int, players: int, **options: Any) -> None:
        migrate()
        played = Game.objects.exclude(player__username=EXPERT_USERNAME)
        if played.exists() or Day.objects.filter(pinned=True).exists():
            raise CommandError(
                f"The site in {settings.DATA_DIR} is in use, and the demo would mix with it."
                " Set ACESUP_DATA_DIR to a new folder."
            )
        today = calendar.today()
        with transaction.atomic(), progress_bar("Playing", days) as advance:
            demo = Demo(players)
            for ago in reversed(range(days)):
                demo.play_day(today - timedelta(days=ago))
                advance(1)
        self.stdout.write(
            f"{len(demo.players)} bots played {played.count()} games over {days} days,"
            f" in {settings.DATA_DIR}.\nRun `acesup serve` on that folder to see them."
            f" To join their league, open {demo.league.invitation_path} there."
        )
