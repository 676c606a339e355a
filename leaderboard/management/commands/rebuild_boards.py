from typing import Any

from django.core.management import BaseCommand

from leaderboard.boards import tallies
from leaderboard.models import Result


class Command(BaseCommand):
    help = "Work out every board and all standings afresh from the stored results."

    def handle(self, *args: Any, **options: Any) -> None:
        tallies.rebuild()
        self.stdout.write(f"Rebuilt from {Result.objects.count():,} results.")
