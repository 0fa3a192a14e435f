import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import encounters.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="Name")),
                ("system", models.CharField(max_length=40, verbose_name="Game")),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "own_dice",
                    models.CharField(
                        choices=[
                            ("nobody", "The server rolls for everyone"),
                            ("players", "Players may type their own dice"),
                            ("everyone", "Players and the GM type their own dice"),
                        ],
                        default="nobody",
                        max_length=10,
                        verbose_name="Dice",
                    ),
                ),
                (
                    "auto_reveal",
                    models.BooleanField(default=True, verbose_name="Reveal the declarations once all are in"),
                ),
                (
                    "auto_confirm",
                    models.BooleanField(default=False, verbose_name="Confirm automatically, for solo play"),
                ),
                (
                    "secret_rolls",
                    models.BooleanField(default=False, verbose_name="Keep the enemies’ rolls secret"),
                ),
                (
                    "open_odds",
                    models.BooleanField(
                        default=False, verbose_name="Open odds: show players their full chances"
                    ),
                ),
                (
                    "join_token",
                    models.CharField(default=encounters.models.new_token, max_length=40, unique=True),
                ),
                (
                    "spectator_token",
                    models.CharField(default=encounters.models.new_token, max_length=40, unique=True),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="campaigns",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=80, verbose_name="Name")),
                (
                    "stage",
                    models.CharField(
                        choices=[("setup", "Being set up"), ("running", "In progress"), ("ended", "Ended")],
                        default="setup",
                        max_length=10,
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("position", models.BinaryField()),
                ("round", models.PositiveIntegerField(default=0)),
                ("first_step", models.PositiveIntegerField(default=0)),
                ("entry_count", models.PositiveIntegerField(default=0)),
                ("awaited", models.JSONField(blank=True, default=dict)),
                ("epoch", models.CharField(default=encounters.models.new_uid, max_length=12)),
                ("streams", models.BinaryField(default=b"{}")),
                ("languages", models.JSONField(blank=True, default=list)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="encounters",
                        to="encounters.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["-created_at"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, verbose_name="Name")),
                ("token", models.CharField(default=encounters.models.new_token, max_length=40, unique=True)),
                ("away", models.BooleanField(default=False)),
                ("own_dice", models.BooleanField(default=True)),
                ("seen_at", models.DateTimeField(blank=True, null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="encounters.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.PositiveIntegerField()),
                ("position", models.BinaryField()),
                ("deliberate", models.BooleanField()),
                ("edit", models.BooleanField()),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checkpoints",
                        to="encounters.encounter",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "step"), name="one_checkpoint_per_step")
                ],
            },
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("command", models.CharField(max_length=64)),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="encounters.encounter",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "command"), name="one_receipt_per_command")
                ],
            },
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("uid", models.CharField(db_index=True, default=encounters.models.new_uid, max_length=12)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("card", "Card"),
                            ("narration", "Narration"),
                            ("chat", "Chat"),
                            ("roll", "Roll"),
                        ],
                        max_length=10,
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("step", models.PositiveIntegerField(blank=True, null=True)),
                ("words", models.TextField(blank=True)),
                ("detail", models.BinaryField(default=b"")),
                ("public", models.BooleanField(default=True)),
                ("for_gm", models.BooleanField(default=True)),
                ("author_name", models.CharField(blank=True, max_length=40)),
                ("recipient_name", models.CharField(blank=True, max_length=40)),
                ("undone", models.BooleanField(default=False)),
                ("edited", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="encounters.seat",
                    ),
                ),
                (
                    "recipient",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="encounters.seat",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["encounter", "step"], name="encounters__encount_1a09e0_idx")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "number"), name="one_entry_per_number")
                ],
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("uid", models.CharField(default=encounters.models.new_uid, max_length=12)),
                ("name", models.CharField(max_length=80, verbose_name="Name")),
                (
                    "kind",
                    models.CharField(
                        choices=[("player", "Player character"), ("enemy", "Enemy template")],
                        default="player",
                        max_length=10,
                        verbose_name="Kind",
                    ),
                ),
                ("format", models.PositiveSmallIntegerField(default=1)),
                ("sheet", models.JSONField(blank=True, default=dict)),
                ("start", models.JSONField(blank=True, default=dict)),
                ("orders", models.JSONField(blank=True, default=dict)),
                ("archived", models.BooleanField(default=False)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to="encounters.campaign",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="heroes",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="characters",
                        to="encounters.seat",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "uid"), name="one_character_per_uid")
                ],
            },
        ),
        migrations.CreateModel(
            name="StoredSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=24)),
                ("sheet", models.BinaryField()),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sheets",
                        to="encounters.encounter",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "key"), name="one_sheet_per_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_entry", models.PositiveIntegerField()),
                (
                    "encounter",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="encounters.encounter",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="encounters.seat"
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("encounter", "seat"), name="one_visit_per_seat")
                ],
            },
        ),
    ]
