from typing import Any

from django.core.management import BaseCommand

from leaderboard.ratings import updates


class Command(BaseCommand):
    help = "Work out every rating afresh from the stored results of public showdowns."

    def handle(self, *args: Any, **options: Any) -> None:
        showdowns = updates.mark_all_due()
        while updates.rate_next():
            pass
        self.stdout.write(f"Rebuilt from {showdowns:,} showdowns.")
