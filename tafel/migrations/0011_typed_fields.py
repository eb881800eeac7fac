"""The JSON fields drop `_data` from their names. Their columns stay as they are."""

from django.db import migrations, models

# By model and column: the field's name, and whether it may be null.
FIELDS = {
    ("partie", "rules_data"): ("rules", False),
    ("partie", "stakes_data"): ("stakes", False),
    ("partie", "step_data"): ("last_mend", True),
    ("series", "rules_data"): ("rules", False),
    ("series", "stakes_data"): ("stakes", False),
    ("group", "rules_data"): ("rules", False),
    ("group", "stakes_data"): ("stakes", False),
    ("group", "table_data"): ("table_rules", False),
    ("sitting", "stakes_data"): ("stakes", False),
    ("score", "feats_data"): ("feats", True),
    ("tournament", "terms_data"): ("terms", False),
    ("table", "paper_data"): ("paper", True),
}


class Migration(migrations.Migration):
    dependencies = [("tafel", "0010_links")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveField(model, column),
                migrations.AddField(model, name, models.JSONField(db_column=column, null=null)),
            ]
        )
        for (model, column), (name, null) in FIELDS.items()
    ]
