from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Day",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                ("deck", models.CharField(max_length=155)),
                ("seed", models.CharField(blank=True, max_length=200)),
                ("shuffle_version", models.PositiveSmallIntegerField(null=True)),
                ("date", models.DateField(unique=True)),
                ("pinned", models.BooleanField(default=False, help_text="Staff chose this seed.")),
                (
                    "started",
                    models.BooleanField(
                        default=False,
                        help_text="Someone has begun this deal, so it can no longer change.",
                    ),
                ),
                (
                    "graded",
                    models.BooleanField(default=False, help_text="The solver has had its go."),
                ),
                (
                    "best",
                    models.PositiveSmallIntegerField(
                        help_text="The fewest cards that can be left, if the solver proved it.",
                        null=True,
                    ),
                ),
            ],
            options={
                "ordering": ["-date"],
            },
        ),
    ]
