"""`acesup createsuperuser`, which also works before the site has ever been served."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from acesup_site.terminal.database import migrate


class Command(createsuperuser.Command):
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        super().handle(*args, **options)
