from django.db import migrations


class Migration(migrations.Migration):
    """A new name in the code alone: the table stays as it is."""

    dependencies = [("tafel", "0004_cut_series")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Game", "StoredLine"),
                migrations.AlterModelTable("StoredLine", "tafel_game"),
            ]
        ),
    ]
