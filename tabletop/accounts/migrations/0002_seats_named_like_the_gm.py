from django.db import migrations

from encounters.store import seat_names


def rename(apps, schema_editor):
    entries = apps.get_model("encounters", "LogEntry").objects
    for campaign in apps.get_model("encounters", "Campaign").objects.all():
        seat_names.mend(campaign.seats.all(), entries.filter(encounter__campaign=campaign))


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("encounters", "0001_initial")]
    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
