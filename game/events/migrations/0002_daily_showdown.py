from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def schedule(apps: Any, schema_editor: Any) -> None:
    """Only once, so that it stays gone if staff delete it."""
    now = timezone.localtime()
    start = now.replace(hour=19, minute=0, second=0, microsecond=0)
    apps.get_model("events", "Event").objects.using(schema_editor.connection.alias).create(
        title="Daily showdown",
        starts_at=start if start > now else start + timedelta(days=1),
        repeats=1,
        deals=3,
    )


class Migration(migrations.Migration):
    dependencies = [("events", "0001_initial")]

    operations = [migrations.RunPython(schedule, migrations.RunPython.noop)]
