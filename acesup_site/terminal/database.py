"""Bringing the database up to date before a command uses it."""

from django.contrib.auth.models import Group
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader


def migrate() -> None:
    """Apply any new migrations. With none, this is a second quicker than Django's command."""
    loader = MigrationLoader(connection)
    # The staff groups are made last, so if there are none the last run was cut short.
    if set(loader.graph.nodes) - set(loader.applied_migrations) or not Group.objects.exists():
        call_command("migrate", interactive=False, verbosity=0)
