import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import tafel.models


class Migration(migrations.Migration):
    dependencies = [
        ("tafel", "0005_stored_line"),
    ]

    operations = [
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("date", models.DateField()),
                ("cents", models.PositiveIntegerField()),
                ("note", models.CharField(blank=True, max_length=200)),
            ],
        ),
        migrations.CreateModel(
            name="Score",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("total", models.IntegerField()),
                ("won", models.PositiveSmallIntegerField(null=True)),
                ("lost", models.PositiveSmallIntegerField(null=True)),
                ("games", models.PositiveSmallIntegerField(null=True)),
                ("share", models.PositiveIntegerField()),
                ("from_others", models.BigIntegerField(default=0)),
                ("into_kitty", models.BigIntegerField(default=0)),
                ("feats_data", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Sitting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.UUIDField(default=uuid.uuid4)),
                ("series", models.PositiveSmallIntegerField(null=True)),
                ("date", models.DateField()),
                ("games", models.PositiveSmallIntegerField(null=True)),
                ("stakes_data", models.JSONField(default=dict)),
            ],
        ),
        migrations.AddField(
            model_name="partie",
            name="counted",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "write_key",
                    models.CharField(default=tafel.models.new_key, max_length=22, unique=True),
                ),
                (
                    "watch_key",
                    models.CharField(default=tafel.models.new_key, max_length=22, unique=True),
                ),
                ("name", models.CharField(max_length=60)),
                ("version", models.PositiveIntegerField(default=1)),
                ("touched", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("rules_data", models.JSONField(default=dict)),
                ("length", models.PositiveSmallIntegerField(null=True)),
                ("stakes_data", models.JSONField(default=dict)),
                ("table_data", models.JSONField(default=dict)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("write_key", models.F("watch_key")), _negated=True),
                        name="group_keys_differ",
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("name", ""), _negated=True), name="group_has_a_name"
                    ),
                ],
            },
        ),
        migrations.AddField(
            model_name="partie",
            name="group",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="partien",
                to="tafel.group",
            ),
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("name", models.CharField(max_length=30)),
                ("spellings", models.JSONField(default=list)),
                ("is_guest", models.BooleanField(default=False)),
                ("is_retired", models.BooleanField(default=False)),
                (
                    "group",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="tafel.group",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="seat",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to="tafel.member",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("partie", "member"), name="one_seat_a_member"
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="payments",
                to="tafel.group",
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="payee",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="received",
                to="tafel.member",
            ),
        ),
        migrations.AddField(
            model_name="payment",
            name="payer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="paid",
                to="tafel.member",
            ),
        ),
        migrations.AddField(
            model_name="score",
            name="member",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scores",
                to="tafel.member",
            ),
        ),
        migrations.AddField(
            model_name="sitting",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sittings",
                to="tafel.group",
            ),
        ),
        migrations.AddField(
            model_name="sitting",
            name="partie",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="sittings",
                to="tafel.partie",
            ),
        ),
        migrations.AddField(
            model_name="score",
            name="sitting",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scores",
                to="tafel.sitting",
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                fields=("group", "number"), name="one_member_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("group", "name"), name="one_member_a_name"),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(fields=("group", "uid"), name="one_payment_a_uid"),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(("cents__gt", 0)), name="payment_has_an_amount"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("payee__isnull", True),
                    models.Q(
                        ("payer__isnull", False),
                        models.Q(("payer", models.F("payee")), _negated=True),
                    ),
                    _connector="OR",
                ),
                name="payment_has_two_sides",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitting",
            constraint=models.UniqueConstraint(fields=("group", "uid"), name="one_sitting_a_uid"),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.UniqueConstraint(
                fields=("sitting", "member"), name="one_score_a_member"
            ),
        ),
        migrations.AddConstraint(
            model_name="score",
            constraint=models.CheckConstraint(
                condition=models.Q(("share__gt", 0)), name="score_has_a_share"
            ),
        ),
    ]
