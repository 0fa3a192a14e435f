from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("imports", "0001_initial"),
    ]

    # A new column first takes the version of the rows that are already there.
    operations = [
        migrations.AddField(
            model_name="candidate",
            name="format",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="candidate",
            name="format",
            field=models.PositiveSmallIntegerField(default=2),
        ),
    ]
