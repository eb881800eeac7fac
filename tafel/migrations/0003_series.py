import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tafel", "0002_phone_and_arrival"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="series",
            field=models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        ),
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("length", models.PositiveSmallIntegerField()),
                ("ended", models.BooleanField(default=False)),
                ("rules_data", models.JSONField(default=dict)),
                ("stakes_data", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="partie",
            name="length_chosen",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="partie",
            name="note",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="partie",
            name="step_data",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="partie",
            name="title",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="partie",
            name="revanche_watch_key",
            field=models.CharField(blank=True, max_length=22),
        ),
        migrations.AddField(
            model_name="partie",
            name="withdrawn",
            field=models.JSONField(default=list),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("series__gte", 1)), name="game_in_a_series"
            ),
        ),
        migrations.AddField(
            model_name="series",
            name="partie",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="series",
                to="tafel.partie",
            ),
        ),
        migrations.AddConstraint(
            model_name="series",
            constraint=models.UniqueConstraint(
                fields=("partie", "number"), name="one_series_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="series",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__gte", 1)), name="series_count_from_one"
            ),
        ),
    ]
