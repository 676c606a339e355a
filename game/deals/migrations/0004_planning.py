from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0003_salt"),
    ]

    operations = [
        migrations.CreateModel(
            name="Weekday",
            fields=[
                (
                    "number",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (0, "Monday"),
                            (1, "Tuesday"),
                            (2, "Wednesday"),
                            (3, "Thursday"),
                            (4, "Friday"),
                            (5, "Saturday"),
                            (6, "Sunday"),
                        ],
                        primary_key=True,
                        serialize=False,
                        verbose_name="weekday",
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")],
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
            ],
            options={
                "verbose_name_plural": "weekly ramp",
                "ordering": ["number"],
            },
        ),
        migrations.AlterModelOptions(
            name="day",
            options={
                "ordering": ["-date"],
                "permissions": [("see_deck", "Can see the deck of a day that hasn't closed")],
            },
        ),
        migrations.AddField(
            model_name="day",
            name="casual_share",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="day",
            name="displaced_deck",
            field=models.CharField(blank=True, max_length=155),
        ),
        migrations.AddField(
            model_name="day",
            name="expert_leaves",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="day",
            name="line",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="day",
            name="may_be_unwinnable",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="day",
            name="title",
            field=models.CharField(blank=True, help_text="Players see it.", max_length=80),
        ),
        migrations.AddField(
            model_name="day",
            name="unconfirmed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="day",
            name="void_notice",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AlterField(
            model_name="day",
            name="pinned",
            field=models.BooleanField(default=False, help_text="Staff chose this seed or deck."),
        ),
    ]
