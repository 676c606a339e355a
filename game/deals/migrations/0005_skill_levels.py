from typing import Any

from django.db import migrations, models


def retire_generated_deals(apps: Any, schema_editor: Any) -> None:
    """Days are only marked. The server replaces each before it is played, and leaves past ones."""
    apps.get_model("deals", "Day").objects.filter(pinned=False, started=False).update(outdated=True)
    apps.get_model("deals", "Spare").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0004_planning"),
    ]

    operations = [
        migrations.AddField(
            model_name="day",
            name="key_decisions",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="day",
            name="novice_share",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="day",
            name="outdated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="day",
            name="sound_share",
            field=models.FloatField(null=True),
        ),
        migrations.RunPython(retire_generated_deals, migrations.RunPython.noop),
    ]
