import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import game.races.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("play", "0005_in_race"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Race",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("public_id", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("number", models.PositiveIntegerField()),
                ("starts_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("settled", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[("casual", "Casual bot"), ("expert", "Expert bot")],
                        max_length=8,
                    ),
                ),
                ("here_until", models.DateTimeField()),
                ("score", models.PositiveIntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Racer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[("casual", "Casual bot"), ("expert", "Expert bot")],
                        max_length=8,
                    ),
                ),
                ("script", models.JSONField(default=list)),
                ("next_ms", models.PositiveIntegerField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("playing", "Playing"),
                            ("stuck", "Stuck"),
                            ("won", "Won"),
                            ("finished", "Finished"),
                        ],
                        default="playing",
                        max_length=8,
                    ),
                ),
                ("cards_left", models.PositiveSmallIntegerField(default=52)),
                ("round", models.PositiveSmallIntegerField(default=1)),
                ("undos", models.PositiveIntegerField(default=0)),
                ("peeked", models.BooleanField(default=False)),
                ("time_ms", models.PositiveIntegerField(null=True)),
                (
                    "verdict",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("verified", "Verified"),
                            ("rejected", "Rejected"),
                            ("held", "Held"),
                        ],
                        max_length=8,
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("rank", models.PositiveSmallIntegerField(null=True)),
                ("points", models.PositiveSmallIntegerField(default=0)),
                ("track", models.JSONField(default=list)),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racer",
                        to="play.game",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="races.member",
                    ),
                ),
                (
                    "race",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="racers",
                        to="races.race",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Room",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(default=game.races.models.new_code, max_length=8, unique=True),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
                        default="easy",
                        max_length=8,
                    ),
                ),
                (
                    "rules",
                    models.CharField(
                        choices=[
                            ("standard", "Standard"),
                            ("full-stock", "Full stock"),
                            ("aces-only", "Aces only"),
                        ],
                        default="standard",
                        max_length=16,
                    ),
                ),
                ("used_at", models.DateTimeField(db_index=True)),
                ("fills_at", models.DateTimeField(null=True)),
                ("quick_seed", models.CharField(blank=True, max_length=200)),
                ("gathering", models.BooleanField(default=False)),
                (
                    "race",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="races.race",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="race",
            name="room",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="races",
                to="races.room",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="room",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="members", to="races.room"
            ),
        ),
        migrations.AddConstraint(
            model_name="room",
            constraint=models.UniqueConstraint(
                condition=models.Q(("gathering", True)), fields=("gathering",), name="one_gathering"
            ),
        ),
        migrations.AddIndex(
            model_name="race",
            index=models.Index(
                condition=models.Q(("settled", False)), fields=["id"], name="unsettled_races"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("room", "player"), name="one_seat"),
        ),
    ]
