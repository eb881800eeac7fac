from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tafel", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="arrived",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="phone",
            field=models.CharField(blank=True, max_length=16),
        ),
    ]
