from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("play", "0005_in_race"),
    ]

    operations = [
        migrations.AddField(
            model_name="ending",
            name="stored_at",
            field=models.DateTimeField(null=True),
        ),
    ]
