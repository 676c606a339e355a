from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0004_planning"),
        ("play", "0005_in_race"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="ending",
            name="stored_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("day", None), ("in_race", False), ("past_day", None)),
                fields=["started_at"],
                name="practice_by_age",
            ),
        ),
    ]
