from typing import Any

from django.db import migrations, models

import game.deals.seeds


def salt_each_day(apps: Any, _: Any) -> None:
    """Adding the field gave every day the same one, which the first to close would reveal."""
    for day in apps.get_model("deals", "Day").objects.all():
        day.salt = game.deals.seeds.secret_seed()
        day.save()


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0002_levels"),
    ]

    operations = [
        migrations.AddField(
            model_name="day",
            name="salt",
            field=models.CharField(default=game.deals.seeds.secret_seed, max_length=32),
        ),
        migrations.RunPython(salt_each_day, migrations.RunPython.noop),
    ]
