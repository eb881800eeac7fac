from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tafel", "0008_mend_lines"),
    ]

    operations = [
        migrations.AddField(
            model_name="storedline",
            name="entered",
            field=models.DateTimeField(null=True),
        ),
    ]
