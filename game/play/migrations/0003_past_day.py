import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("deals", "0002_levels"),
        ("play", "0002_levels"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="past_day",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="deals.day",
            ),
        ),
    ]
