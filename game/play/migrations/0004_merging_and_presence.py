from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0003_salt"),
        ("play", "0003_past_day"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("process", models.UUIDField(primary_key=True, serialize=False)),
                ("playing", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="game",
            name="one_game_a_day",
        ),
        migrations.AddField(
            model_name="game",
            name="set_aside",
            field=models.BooleanField(default=False),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["player", "day"], name="games_of_player"),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                condition=models.Q(("day__isnull", False), ("set_aside", False)),
                fields=("player", "day"),
                name="one_game_a_day",
            ),
        ),
    ]
