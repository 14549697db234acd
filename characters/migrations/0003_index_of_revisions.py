from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("characters", "0002_deleted_characters_hold_up_no_setting")]

    operations = [
        migrations.AddIndex(
            model_name="character",
            index=models.Index(fields=["id", "revision"], name="revisions_of_sheets"),
        ),
    ]
