from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0006_showdowns")]

    operations = [
        migrations.AddField(
            "racer", "reason_code", models.TextField(blank=True, db_default="", default="")
        ),
    ]
