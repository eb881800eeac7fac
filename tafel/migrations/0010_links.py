"""A group gets a public link, a Partie's link to watch can be replaced, and a scored Partie is
known as such after it is reopened."""

from typing import Any

from django.db import migrations, models

from tafel.models import new_key


def fill(apps: Any, schema_editor: Any) -> None:
    groups = apps.get_model("tafel", "Group").objects
    for pk in list(groups.values_list("pk", flat=True)):
        groups.filter(pk=pk).update(public_key=new_key())
    scored = models.Q(closed=True) | models.Q(counted__gt=0)
    apps.get_model("tafel", "Partie").objects.filter(scored).update(was_scored=True)


class Migration(migrations.Migration):
    dependencies = [("tafel", "0009_entry_time")]

    operations = [
        migrations.AddField("group", "public_key", models.CharField(max_length=22, default="")),
        migrations.AddField(
            "partie", "first_watch_key", models.CharField(max_length=22, blank=True, db_index=True)
        ),
        migrations.AddField("partie", "was_scored", models.BooleanField(default=False)),
        migrations.RunPython(fill, migrations.RunPython.noop),
        migrations.AlterField(
            "group", "public_key", models.CharField(max_length=22, unique=True, default=new_key)
        ),
    ]
