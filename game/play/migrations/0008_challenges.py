from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0007_mode"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="cards_to_beat",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="ms_to_beat",
            field=models.PositiveBigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="test_play",
            field=models.BooleanField(default=False),
        ),
    ]
