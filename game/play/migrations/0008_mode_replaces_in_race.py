"""Apart from 0007, since PostgreSQL may refuse to alter a table in the transaction that updated it."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("play", "0007_mode")]

    operations = [
        migrations.RemoveIndex(model_name="game", name="practice_by_age"),
        migrations.RemoveField(model_name="game", name="in_race"),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(mode__in=["practice"]),
                fields=["started_at"],
                name="practice_by_age",
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(mode="daily", day__isnull=False)
                | (models.Q(day=None) & ~models.Q(mode__in=["daily", ""])),
                name="mode_fits_day",
            ),
        ),
    ]
