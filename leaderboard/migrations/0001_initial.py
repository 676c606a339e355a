import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("deals", "0001_initial"),
        ("play", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("verified", "Verified"), ("rejected", "Rejected")], max_length=8
                    ),
                ),
                (
                    "reason",
                    models.CharField(blank=True, help_text="Why it was rejected.", max_length=200),
                ),
                ("cards_left", models.PositiveSmallIntegerField()),
                ("time_ms", models.PositiveBigIntegerField()),
                ("peeked", models.BooleanField(default=False)),
                ("undos", models.PositiveIntegerField(default=0)),
                ("is_best", models.BooleanField(default=False)),
                ("is_best_unpeeked", models.BooleanField(default=False)),
                ("checked_at", models.DateTimeField(auto_now_add=True)),
                (
                    "day",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="deals.day",
                    ),
                ),
                (
                    "ending",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="result",
                        to="play.ending",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="play.game",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("is_best", True)),
                        fields=["day", "cards_left", "time_ms", "id"],
                        name="board_everyone",
                    ),
                    models.Index(
                        condition=models.Q(("is_best_unpeeked", True)),
                        fields=["day", "cards_left", "time_ms", "id"],
                        name="board_no_peeking",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_best", True)),
                        fields=("game",),
                        name="one_best_a_game",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("is_best_unpeeked", True)),
                        fields=("game",),
                        name="one_best_unpeeked_a_game",
                    ),
                ],
            },
        ),
    ]
