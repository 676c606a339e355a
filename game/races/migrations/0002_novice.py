from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("races", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="member",
            name="bot",
            field=models.CharField(
                blank=True,
                choices=[
                    ("novice", "Novice bot"),
                    ("casual", "Casual bot"),
                    ("expert", "Expert bot"),
                ],
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="racer",
            name="bot",
            field=models.CharField(
                blank=True,
                choices=[
                    ("novice", "Novice bot"),
                    ("casual", "Casual bot"),
                    ("expert", "Expert bot"),
                ],
                max_length=8,
            ),
        ),
    ]
