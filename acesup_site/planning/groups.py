"""The ready-made groups of staff. Once made, they are the operator's to change."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction

GROUPS = {
    "Seed editors": [
        *(f"{verb}_day" for verb in ("view", "add", "change", "delete")),
        "see_deck",
        "change_weekday",
        "view_job",
    ],
    "Event hosts": [f"{verb}_event" for verb in ("view", "add", "change", "delete")],
    "Puzzle editors": ["view_puzzle", "retire_puzzle"],
    "Moderators": [
        "moderate",
        "view_day",
        "view_job",
        *(f"{verb}_league" for verb in ("change", "delete")),
    ],
}


@transaction.atomic
def install(**_: object) -> None:
    if "planning_job" not in connection.introspection.table_names():  # migrated only part way
        return
    for name, codenames in GROUPS.items():
        group, is_new = Group.objects.get_or_create(name=name)
        if is_new:
            # Django makes each app's permissions in turn, and some come after this app's.
            for label in ("deals", "events", "leaderboard", "leagues", "planning", "puzzles"):
                create_permissions(apps.get_app_config(label), verbosity=0)
            group.permissions.set(Permission.objects.filter(codename__in=codenames))
