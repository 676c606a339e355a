from typing import Any

from django.core.management import BaseCommand

from leaderboard import placing
from leaderboard.models import Result


class Command(BaseCommand):
    help = "Work out every board and all standings afresh from the stored results."

    def handle(self, *args: Any, **options: Any) -> None:
        placing.rebuild()
        self.stdout.write(f"Rebuilt from {Result.objects.count():,} results.")
