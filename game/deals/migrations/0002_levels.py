from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Spare",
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
                        max_length=16,
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[
                            ("easy", "Easy"),
                            ("medium", "Medium"),
                            ("hard", "Hard"),
                            ("random", "Random"),
                        ],
                        max_length=8,
                    ),
                ),
                ("seed", models.CharField(max_length=200)),
            ],
        ),
        migrations.AddField(
            model_name="day",
            name="level",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("random", "Random"),
                ],
                max_length=8,
            ),
        ),
    ]
