from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("players", "0003_moderation")]

    operations = [
        migrations.RenameField("player", "barred_name", "barred_names"),
        migrations.AlterField(
            "player",
            "barred_names",
            models.TextField(
                blank=True,
                help_text="One a line. Moderators took them, so they can't have them back.",
            ),
        ),
        migrations.AlterField(
            "player",
            "ban_reason",
            models.CharField(
                blank=True, help_text="Shown to them while Active is off.", max_length=200
            ),
        ),
    ]
