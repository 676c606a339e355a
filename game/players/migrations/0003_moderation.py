from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0002_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="ban_reason",
            field=models.CharField(
                blank=True, help_text="Shown when they sign in, if Active is off.", max_length=200
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="barred_name",
            field=models.CharField(
                blank=True,
                help_text="A moderator took it, so they can't have it back.",
                max_length=40,
            ),
        ),
    ]
