"""The journal, the mark on a corrected result, and numbers for people that are not reused."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tafel", "0012_stale_results"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="partie",
            name="counted",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="counted",
        ),
        migrations.AddField(
            model_name="group",
            name="highest_removed",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="partie",
            name="is_corrected",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="sitting",
            name="is_corrected",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="highest_removed",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="number",
            field=models.PositiveIntegerField(),
        ),
        migrations.AlterField(
            model_name="member",
            name="number",
            field=models.PositiveIntegerField(),
        ),
        migrations.CreateModel(
            name="JournalEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("time", models.DateTimeField(default=django.utils.timezone.now)),
                ("link", models.CharField(max_length=20)),
                ("topic", models.CharField(blank=True, max_length=50)),
                ("titles", models.JSONField()),
                ("changes", models.JSONField()),
                ("why", models.CharField(blank=True, max_length=200)),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="journal",
                        to="tafel.group",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="journal",
                        to="tafel.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("group__isnull", True), ("tournament__isnull", True), _connector="XOR"
                        ),
                        name="journal_has_one_owner",
                    )
                ],
            },
        ),
    ]
