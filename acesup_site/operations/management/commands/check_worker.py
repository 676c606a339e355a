"""`acesup check_worker`: a health check for beat and the workers together."""

from typing import Any

from django.core.management import BaseCommand, CommandError

from acesup_site.operations import heartbeat


class Command(BaseCommand):
    help = "Fail unless a worker has answered beat within the last minute."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if (answered := heartbeat.last()) is None:
            raise CommandError("No worker has ever answered.")
        silence = heartbeat.since(answered)
        words = f"A worker last answered {silence.total_seconds():.0f} s ago."
        if silence > heartbeat.LATE:
            raise CommandError(words)
        self.stdout.write(words)
