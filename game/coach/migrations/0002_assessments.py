import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("coach", "0001_initial"),
        ("play", "0008_challenges"),
    ]

    operations = [
        migrations.CreateModel(
            name="Assessment",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="assessment",
                        serialize=False,
                        to="play.game",
                    ),
                ),
                ("ready", models.BooleanField(default=False)),
                ("accuracy", models.PositiveSmallIntegerField(null=True)),
                ("choices", models.JSONField(default=dict)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("ready", False)),
                        fields=["game"],
                        name="unassessed_games",
                    )
                ],
            },
        ),
    ]
