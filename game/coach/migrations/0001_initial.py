import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0002_levels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Advice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("hint", "Hint"),
                            ("can-win", "Can I still win?"),
                            ("watch", "Watch a bot"),
                            ("retry", "Retry from here"),
                        ],
                        max_length=8,
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=8)),
                ("version", models.PositiveIntegerField()),
                ("asked_at", models.DateTimeField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("working", "Working"),
                            ("answered", "Answered"),
                            ("unproved", "Unproved"),
                        ],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("answer", models.JSONField(default=dict)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="advice",
                        to="play.game",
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
            options={
                "verbose_name_plural": "advice",
                "indexes": [
                    models.Index(fields=["player", "asked_at"], name="advice_of_player"),
                    models.Index(
                        condition=models.Q(("status", "waiting")),
                        fields=["asked_at"],
                        name="waiting_advice",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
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
                        choices=[("waiting", "Waiting"), ("ready", "Ready"), ("failed", "Failed")],
                        default="waiting",
                        max_length=8,
                    ),
                ),
                ("wanted_at", models.DateTimeField(null=True)),
                ("begun_at", models.DateTimeField(db_index=True, null=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("cards_left", models.PositiveSmallIntegerField(null=True)),
                ("expert_cards_left", models.PositiveSmallIntegerField(null=True)),
                ("line", models.TextField(blank=True)),
                ("reachable", models.JSONField(default=list)),
                ("later_mistakes", models.JSONField(default=list)),
                ("turning_step", models.PositiveIntegerField(null=True)),
                ("turning_round", models.PositiveSmallIntegerField(null=True)),
                ("verdict", models.CharField(blank=True, max_length=8)),
                ("expert_plan", models.TextField(blank=True)),
                ("expert_keeps_best", models.BooleanField(default=False)),
                ("better_line", models.TextField(blank=True)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review",
                        to="play.game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "waiting")),
                        fields=["id"],
                        name="waiting_reviews",
                    )
                ],
            },
        ),
    ]
