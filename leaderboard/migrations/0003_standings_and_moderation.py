import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0003_salt"),
        ("leaderboard", "0002_bots_take_no_rank"),
        ("play", "0004_merging_and_presence"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("approved_to", models.PositiveIntegerField(default=0)),
                ("disqualified_for", models.CharField(blank=True, max_length=200)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ruling",
                        to="play.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                (
                    "day",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="deals.day",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "day_id",
                        "view",
                        "cards_left",
                        "from_ms",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("view", models.CharField(max_length=10)),
                ("cards_left", models.SmallIntegerField()),
                ("from_ms", models.IntegerField()),
                ("people", models.IntegerField()),
                ("bots", models.IntegerField()),
                (
                    "day",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="deals.day",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Total",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id",
                        "period",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("period", models.CharField(max_length=8)),
                ("points", models.IntegerField()),
                ("days", models.IntegerField()),
                ("wins", models.IntegerField()),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AlterModelOptions(
            name="result",
            options={
                "permissions": [
                    ("moderate", "Can watch, approve and disqualify games, and ban players")
                ]
            },
        ),
        migrations.AddField(
            model_name="result",
            name="flag",
            field=models.CharField(
                blank=True,
                help_text="Why it is worth a look. Only moderators see this.",
                max_length=200,
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="points",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="result",
            name="reason",
            field=models.CharField(blank=True, help_text="Why it isn't verified.", max_length=200),
        ),
        migrations.AlterField(
            model_name="result",
            name="status",
            field=models.CharField(
                choices=[
                    ("verified", "Verified"),
                    ("rejected", "Rejected"),
                    ("held", "Held"),
                    ("disqualified", "Disqualified"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("status", "held")), fields=["id"], name="held_results"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("flag", ""), _negated=True),
                fields=["id"],
                name="flagged_results",
            ),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("player", "day"), name="one_sighting"),
        ),
        migrations.AddIndex(
            model_name="total",
            index=models.Index(fields=["period", "-points", "player"], name="standings"),
        ),
    ]
