from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("maps", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="battlemap",
            name="format",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
