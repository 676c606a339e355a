import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0010_puzzle_mode"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Sifted",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="sifted",
                        serialize=False,
                        to="play.game",
                    ),
                ),
            ],
            options={
                "verbose_name": "game searched for mistakes",
                "verbose_name_plural": "games searched for mistakes",
            },
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("position", models.TextField()),
                ("cost", models.PositiveSmallIntegerField()),
                ("tried_at", models.DateTimeField(null=True)),
                ("mended", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="play.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                ("position", models.TextField()),
                (
                    "rules",
                    models.CharField(
                        choices=[
                            ("standard", "Standard"),
                            ("full-stock", "Full stock"),
                            ("aces-only", "Aces only"),
                        ],
                        max_length=16,
                    ),
                ),
                ("moves", models.TextField()),
                ("themes", models.CharField(max_length=80)),
                ("first_rating", models.SmallIntegerField()),
                ("rating", models.FloatField()),
                ("deviation", models.FloatField(default=120)),
                ("tries", models.PositiveIntegerField(default=0)),
                ("solves", models.PositiveIntegerField(default=0)),
                ("fresh", models.BooleanField(default=True)),
                ("retired", models.BooleanField(default=False)),
                ("daily_date", models.DateField(null=True)),
                ("daily_slot", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "permissions": [("retire_puzzle", "Can retire and restore puzzles")],
                "default_permissions": ["view"],
                "indexes": [
                    models.Index(
                        fields=["rating", "themes", "retired", "daily_date", "id"],
                        name="puzzles_by_rating",
                    ),
                    models.Index(
                        condition=models.Q(("fresh", True)), fields=["rating"], name="fresh_puzzles"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("daily_date", "daily_slot"), name="one_puzzle_a_slot"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("solved", models.PositiveIntegerField(default=0)),
                ("ended", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzle_runs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("lesson", models.CharField(blank=True, max_length=16)),
                ("is_first", models.BooleanField(default=False)),
                ("is_next", models.BooleanField(default=False)),
                ("theme", models.CharField(blank=True, max_length=16)),
                (
                    "outcome",
                    models.CharField(
                        blank=True,
                        choices=[("solved", "Solved"), ("missed", "Missed"), ("helped", "Helped")],
                        max_length=8,
                    ),
                ),
                ("decided_at", models.DateTimeField(null=True)),
                ("saw_solution", models.BooleanField(default=False)),
                ("finished", models.BooleanField(default=False)),
                ("puzzle_rating", models.FloatField(null=True)),
                ("puzzle_deviation", models.FloatField(null=True)),
                ("rating", models.FloatField(null=True)),
                ("deviation", models.FloatField(null=True)),
                ("change", models.SmallIntegerField(null=True)),
                (
                    "game",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="attempt",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "mistake",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="puzzles.mistake",
                    ),
                ),
                (
                    "puzzle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="puzzles.puzzle",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempts",
                        to="puzzles.run",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="mistake",
            constraint=models.UniqueConstraint(
                fields=("game", "round"), name="one_mistake_a_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="run",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended", False)), fields=("player",), name="one_run_at_a_time"
            ),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "puzzle"], name="attempts_of_player"),
        ),
        migrations.AddIndex(
            model_name="attempt",
            index=models.Index(fields=["player", "decided_at"], name="attempts_in_order"),
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_first", True)),
                fields=("player", "puzzle"),
                name="one_first_try",
            ),
        ),
    ]
