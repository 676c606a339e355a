from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0004_merging_and_presence"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="in_race",
            field=models.BooleanField(default=False),
        ),
    ]
