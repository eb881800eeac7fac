"""What makes the steps from a phone's outbox safe to repeat."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tafel", "0013_journal")]

    operations = [
        migrations.AddField("partie", "applied", models.JSONField(default=list)),
        migrations.CreateModel(
            "TakenKey",
            [("digest", models.CharField(max_length=64, primary_key=True, serialize=False))],
        ),
    ]
