"""Drop a group's copies of results that may be out of date.

Format 2 renewed them only when somebody looked. They are made anew after migrating; see `apps`.
"""

from typing import Any

from django.db import migrations
from django.db.models import F


def drop_stale_copies(apps: Any, schema_editor: Any) -> None:
    sittings = apps.get_model("tafel", "Sitting").objects
    sittings.filter(partie__isnull=False).exclude(partie__counted=F("partie__version")).delete()
    sittings.filter(table__isnull=False).delete()


class Migration(migrations.Migration):
    dependencies = [("tafel", "0011_typed_fields")]

    operations = [migrations.RunPython(drop_stale_copies, migrations.RunPython.noop)]
