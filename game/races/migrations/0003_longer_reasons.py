from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0002_novice")]

    operations = [
        migrations.AlterField("racer", "reason", models.CharField(blank=True, max_length=250)),
    ]
