import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("encounters", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Simulation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("capped", "Capped"),
                            ("cancelled", "Cancelled"),
                            ("interrupted", "Interrupted"),
                            ("failed", "Failed"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("fights", models.PositiveIntegerField()),
                ("round", models.PositiveIntegerField()),
                ("step", models.PositiveIntegerField()),
                ("lineup", models.JSONField(default=list)),
                ("result", models.BinaryField(default=b"{}")),
                ("progress", models.FloatField(default=0)),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="simulations",
                        to="encounters.encounter",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
    ]
