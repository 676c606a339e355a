from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("players", "0005_owner"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="banned_with_owner",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("owner", None),
                    models.Q(
                        ("is_bot", True),
                        ("is_demo", False),
                        ("is_guest", False),
                        ("is_staff", False),
                        ("is_superuser", False),
                    ),
                    _connector="OR",
                ),
                name="named_bot_stays_a_bot",
            ),
        ),
    ]
